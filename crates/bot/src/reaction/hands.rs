//! Plays the reflexes: a decision each period, carried out tick by tick.

use super::{Prowess, Reaction, Situation, WeaponChoice};
use crate::config::Layer;
use crate::memory::{Moment, PERIOD_TICKS, Target};
use crate::proposal::{Bids, Dodge, Proposal};
use crate::strategy::might;
use crate::tactics::{Persistence, Tactics, aim};
use fragmime_core::{Angles, Game, Vec3, WeaponId};
use fragmime_learn::Rng;
use rand::Rng as _;
use std::ops::Range;

/// How long a mood lasts: drawn anew each period, chance would make attention and weapon flicker.
const MOOD_MS: Range<u32> = 700..2000;

const MOST_CAUTION: f32 = 0.6;
/// A player stays out of sight while weaker than this, or while the gun needs longer than this.
const LEAST_MIGHT_TO_STAY: f32 = 0.3;
const LONGEST_OPEN_RELOAD_S: f32 = 0.3;
/// The chance of attending that it takes to watch a doorway, from the keenest mood to the most reluctant.
/// The movement snippets already hold much of people's watching.
const INTEREST_IN_A_DOORWAY: Range<f32> = 0.4..0.9;
/// A doorway is watched in any mood if an opponent is this likely to come, by news no older than this.
const ALARMING_CHANCE: f32 = 0.25;
const ALARMING_NEWS_S: f32 = 3.0;
/// The networks time the trigger by the teachers' view and hardly notice how good the bot's own is. So
/// a shot is this much likelier when it would pass this near, and as much less likely when well wide of that.
const GOOD_SHOT_ODDS: f32 = 4.0;
const GOOD_SHOT_MISS: f32 = 40.0;
/// A weapon that fires faster is swept onto its target.
const SWEPT_REFIRE_MS: u32 = 200;
const INTEREST_FOR_A_SHOT: f32 = 0.7;
/// People's guesses are better than the belief's, so not every blind shot of theirs is worth copying.
const BLIND_FIRE: f32 = 0.7;
/// Ammunition for this long is kept for somebody in sight.
const RESERVE_S: f32 = 3.0;

pub(crate) struct Hands<'a> {
    reaction: &'a Reaction,
    tactics: Option<&'a Tactics>,
    prowess: Prowess,
    rng: Rng,
    mood: Mood,
    persistence: Persistence,
    intent: Option<Intent>,
    ticks_left: usize,
}

#[derive(Default)]
struct Mood {
    until_ms: u32,
    /// A target gets attention while its chance of that is above this.
    reluctance: f32,
    /// The same for staying in its sight.
    caution: f32,
    waver: Angles,
    whims: Vec<f32>,
}

struct Intent {
    layer: Layer,
    reason: &'static str,
    target: Vec3,
    turn_per_tick: Option<Angles>,
    trigger_down: bool,
    weapon: WeaponId,
    dodge: Option<Dodge>,
}

impl<'a> Hands<'a> {
    pub fn new(
        reaction: &'a Reaction,
        tactics: Option<&'a Tactics>,
        prowess: Prowess,
        rng: Rng,
    ) -> Self {
        Self {
            reaction,
            tactics,
            prowess,
            rng,
            mood: Mood::default(),
            persistence: Persistence::default(),
            intent: None,
            ticks_left: 0,
        }
    }

    pub fn bid(&mut self, now: Moment, bids: &mut Bids) {
        if now.seen.fired.is_some() && !WeaponChoice::is_slow(now.terrain.game()) {
            // Each shot is a choice of its own, as it was learned.
            self.mood.whims = WeaponChoice::whims(now.terrain.game(), &mut self.rng);
        }
        if self.ticks_left == 0 || now.seen.relocated {
            self.refresh_mood(now);
            (self.intent, self.ticks_left) = (self.decide(now), PERIOD_TICKS);
        }
        self.ticks_left -= 1;
        let Some(intent) = &self.intent else { return };
        let priority = if intent.layer == Layer::Reaction { 3.0 } else { 1.0 };
        let mut bid =
            |layer: Layer, proposal, reason| bids.bid(layer.name(), proposal, priority, reason);
        if let Some(turn) = intent.turn_per_tick {
            bid(
                intent.layer,
                Proposal::Look { view: now.seen.view.turned(turn), at: Some(intent.target) },
                intent.reason,
            );
        }
        if intent.trigger_down {
            bid(intent.layer, Proposal::Fire, intent.reason);
        }
        if let Some(dodge) = intent.dodge {
            bid(intent.layer, Proposal::Dodge(dodge), intent.reason);
        }
        bid(Layer::Reaction, Proposal::Weapon(intent.weapon), "what people fire here");
    }

    fn refresh_mood(&mut self, now: Moment) {
        if now.seen.time_ms < self.mood.until_ms {
            return;
        }
        self.mood = Mood {
            until_ms: now.seen.time_ms + self.rng.gen_range(MOOD_MS),
            reluctance: self.rng.r#gen(),
            caution: self.rng.r#gen(),
            waver: self.prowess.waver(&mut self.rng),
            whims: WeaponChoice::whims(now.terrain.game(), &mut self.rng),
        };
    }

    fn decide(&mut self, now: Moment) -> Option<Intent> {
        let (rules, game) = (now.terrain.rules, now.terrain.game());
        let (layer, reflex, target, reason) =
            match now.memory.sightings.target(now.seen.time_ms, now.terrain.world) {
                Some(target) => {
                    (Layer::Reaction, self.reaction.fight.as_ref()?, target, "an opponent in view")
                }
                None => {
                    let threat = now.memory.belief.as_ref()?.threat(now.seen.time_ms);
                    (
                        Layer::Tactics,
                        self.tactics?.watch.as_ref()?,
                        threat,
                        "an opponent may come from there",
                    )
                }
            };
        let situation = Situation::new(now, target);
        let chosen = self.reaction.weapons.choose(rules, &situation, &self.mood.whims);
        let weapon = WeaponChoice::at_the_ready(game, &situation, chosen);
        let handling = self.tactics.and_then(|tactics| tactics.handling.as_ref());
        self.persistence.watch(now.seen.time_ms, &target);
        let lead = self.persistence.share;
        let aim = handling.map(|handling| aim(handling, lead, &situation, weapon, now.terrain));
        let aim = aim.unwrap_or_default().turned(self.mood.waver);
        let inclination = reflex.incline(game, &situation, weapon, aim);
        let fighting = layer == Layer::Reaction;
        let (interest, needed) = (
            inclination.chance_of_attending(),
            self.interest_needed(&target, fighting, rules.teams),
        );
        // People shoot at what they attend to, so a shot is that much likelier then, and keeps the attention.
        let chance = match situation.trigger_down {
            _ if !situation.is_in_reach(game, weapon) => 0.0,
            false if interest <= needed * INTEREST_FOR_A_SHOT => 0.0,
            false if fighting => inclination.chance_of_trigger() / interest,
            _ => inclination.chance_of_trigger(),
        };
        let odds = if fighting { shot_odds(game, &situation, weapon, aim) } else { 1.0 };
        let to_spare =
            (situation.inventory.seconds_of_fire(rules, weapon) / RESERVE_S - 1.0).clamp(0.0, 1.0);
        let trigger_down = self.rng.r#gen::<f32>()
            < chance * odds * if target.in_sight { 1.0 } else { BLIND_FIRE * to_spare };
        let attending = interest > needed || trigger_down;
        let learned = inclination.turn(self.prowess.spread(reflex.spread), &mut self.rng);
        let turn = self.prowess.turn(game, &situation, aim, learned);
        let can_stand_up = might(rules, &situation.inventory) > LEAST_MIGHT_TO_STAY
            && situation.reloading_s(game) < LONGEST_OPEN_RELOAD_S;
        let dodge = Dodge {
            push: situation
                .bearing(game)
                .heading()
                .rotate(inclination.dodge(&mut self.rng).direction()),
            opponent: target.origin,
            exposed: can_stand_up
                && inclination.chance_of_exposure() > self.mood.caution * MOST_CAUTION,
        };
        Some(Intent {
            layer,
            reason,
            target: target.origin,
            turn_per_tick: attending.then(|| turn.scaled(1.0 / PERIOD_TICKS as f32)),
            trigger_down,
            weapon: chosen,
            dodge: (fighting && attending).then_some(dodge),
        })
    }

    /// The chance of attending that it takes to turn the view.
    fn interest_needed(&self, target: &Target, fighting: bool, teams: bool) -> f32 {
        // Against a team there is always fresh news of somebody.
        let is_alarming = !teams
            && self.prowess.alarm(target.confidence) > ALARMING_CHANCE
            && target.age_s < ALARMING_NEWS_S;
        let Range { start, end } = INTEREST_IN_A_DOORWAY;
        if fighting || is_alarming { 0.0 } else { start + (end - start) * self.mood.reluctance }
    }
}

fn shot_odds(game: Game, situation: &Situation, weapon: WeaponId, aim: Angles) -> f32 {
    let is_swept = game.weapon(weapon).refire_ms < SWEPT_REFIRE_MS;
    let tolerance = GOOD_SHOT_MISS * if is_swept { 1.5 } else { 1.0 };
    match situation.miss(game, aim) / tolerance {
        ..1.0 if situation.has_line => GOOD_SHOT_ODDS,
        1.5.. => 1.0 / GOOD_SHOT_ODDS,
        _ => 1.0,
    }
}
