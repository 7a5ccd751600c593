//! Plays the reflexes: a decision each period, carried out tick by tick.

use super::{Prowess, Reaction, Situation, WeaponChoice};
use crate::config::Layer;
use crate::memory::{Moment, PERIOD_TICKS};
use crate::proposal::{Bids, Dodge, Proposal};
use crate::tactics::Tactics;
use fragmime_core::{Angles, Vec3, WeaponId};
use fragmime_learn::Rng;
use rand::Rng as _;

/// How long a mood lasts: drawn anew each period, chance would make attention and weapon flicker.
const MOOD_MS: std::ops::Range<u32> = 700..2000;

const MOST_CAUTION: f32 = 0.6;
/// The chance of attending that it takes to turn the view, from the keenest mood to the most reluctant.
/// Doorways take more, since the movement snippets already hold much of people's watching.
const INTEREST_IN_A_FIGHT: std::ops::Range<f32> = 0.0..0.6;
const INTEREST_IN_A_DOORWAY: std::ops::Range<f32> = 0.4..0.9;
const INTEREST_FOR_A_SHOT: f32 = 0.7;
/// People's guesses are better than the belief's, so not every blind shot of theirs is worth copying.
const BLIND_FIRE: f32 = 0.7;

pub(crate) struct Hands<'a> {
    reaction: &'a Reaction,
    tactics: Option<&'a Tactics>,
    prowess: Prowess,
    rng: Rng,
    mood: Mood,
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
        Self { reaction, tactics, prowess, rng, mood: Mood::default(), intent: None, ticks_left: 0 }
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
        let aim = handling
            .map_or(Angles::default(), |handling| handling.offset(game, &situation, weapon));
        let inclination = reflex.incline(game, &situation, weapon, aim);
        let fighting = layer == Layer::Reaction;
        let interest = inclination.chance_of_attending();
        let limits = if fighting { INTEREST_IN_A_FIGHT } else { INTEREST_IN_A_DOORWAY };
        let needed = limits.start + (limits.end - limits.start) * self.mood.reluctance;
        // People shoot at what they attend to, so a shot is that much likelier then, and keeps the attention.
        let chance = match situation.trigger_down {
            _ if !situation.is_in_reach(game, weapon) => 0.0,
            false if interest <= needed * INTEREST_FOR_A_SHOT => 0.0,
            false if fighting => inclination.chance_of_trigger() / interest,
            _ => inclination.chance_of_trigger(),
        };
        let trigger_down =
            self.rng.r#gen::<f32>() < chance * if target.in_sight { 1.0 } else { BLIND_FIRE };
        let attending = interest > needed || trigger_down;
        let turn = inclination.turn(self.prowess.spread(reflex.spread), &mut self.rng);
        let dodge = Dodge {
            push: situation
                .bearing(game)
                .heading()
                .rotate(inclination.dodge(&mut self.rng).direction()),
            opponent: target.origin,
            exposed: inclination.chance_of_exposure() > self.mood.caution * MOST_CAUTION,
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
}
