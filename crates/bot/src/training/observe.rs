//! Relives a lesson through the bot's own senses and memory, noting each situation and what the person did in it.

use super::Lesson;
use crate::memory::{Memory, Moment, PERIOD_TICKS, wish_of};
use crate::motion::Keys;
use crate::reaction::{Answer, EXPOSURE_TICKS, Situation};
use crate::strategy::{Errand, Goals, Preference};
use crate::terrain::Terrain;
use fragmime_arena::Witness;
use fragmime_core::{Angles, Game, InventoryTrack, Step, Vec2, Vec3, WeaponId};
use fragmime_learn::{Choice, Transitions};

/// Fights are rarer than the time between them, and matter more.
const FIGHT_STRIDE_TICKS: usize = 2;
const WATCH_STRIDE_TICKS: usize = 4;
/// Somebody attends to a target if their view is this near to it a moment later.
const ATTENTION_TICKS: usize = 24;
const ATTENTION_DEGREES_IN_CONTACT: f32 = 35.0;
const ATTENTION_DEGREES_OTHERWISE: f32 = 18.0;
const DODGE_TICKS: usize = 8;
const INTENDED_WEAPON_MS: u32 = 1000;
/// As long as a mood lasts, on average.
const HOLDING_TICKS: usize = 104;

#[derive(Default)]
pub(super) struct Findings {
    pub samples: Vec<Sample>,
    /// With whether the wanted person made them.
    pub choices: Vec<(Choice, bool)>,
    /// For each stretch and step.
    pub in_contact: Vec<Vec<bool>>,
}

pub(super) struct Sample {
    pub situation: Situation,
    pub answer: Answer,
    pub tick: usize,
    pub actual: Vec3,
    pub in_contact: bool,
    /// Taken by the clock, and not only for its shot.
    pub is_regular: bool,
    pub shot: Option<WeaponId>,
    pub landed: bool,
    pub next_weapon: Option<WeaponId>,
    /// The weapon in hand a mood later, if the life lasted.
    pub held_later: Option<WeaponId>,
    pub wanted: bool,
    pub success: f32,
}

/// What is known of the player's whole match.
struct Deeds<'a> {
    belongings: &'a InventoryTrack,
    shots: Vec<(u32, WeaponId)>,
    blows: Vec<(u32, WeaponId)>,
    wanted: bool,
    success: f32,
}

impl Deeds<'_> {
    /// Whether the weapon hurt an opponent before it could have been fired again.
    fn landed(&self, game: Game, weapon: WeaponId, fired_ms: u32) -> bool {
        let later = &self.blows[self.blows.partition_point(|blow| blow.0 < fired_ms)..];
        later
            .iter()
            .take_while(|blow| blow.0 < fired_ms + game.weapon(weapon).refire_ms)
            .any(|blow| blow.1 == weapon)
    }
}

pub(super) fn observe(
    lesson: &Lesson,
    errands: &[Vec<Errand>],
    terrain: &Terrain,
    goals: &Goals,
    preference: &Preference,
    delay_ms: u32,
    wandering: Option<&Transitions>,
) -> Findings {
    let mut witness = Witness::new(lesson.recording, terrain.world, lesson.player);
    let mut memory = Memory::new(terrain, delay_ms, wandering);
    let mut findings = Findings::default();
    let deeds = Deeds {
        belongings: &lesson.recording.player(lesson.player).inventory,
        shots: lesson.shots(),
        blows: lesson.blows(),
        wanted: lesson.wanted,
        success: lesson.success(),
    };
    let exists = |kind| {
        lesson.recording.items.iter().any(|item| item.kind == kind && item.present.contains(&true))
    };
    let in_play: Vec<bool> = (0..goals.all.len())
        .map(|goal| goals.item(goal, terrain.graph).is_none_or(exists))
        .collect();
    for (steps, errands) in lesson.stretches.iter().zip(errands) {
        let mut in_contact = Vec::with_capacity(steps.len());
        let mut errands = errands.iter().peekable();
        for (tick, step) in steps.iter().enumerate() {
            let before =
                tick.checked_sub(1).map(|tick| &steps[tick]).filter(|before| !before.teleported);
            let mut seen =
                witness.observe(step.time_ms, step.body, before.unwrap_or(step).command.view);
            seen.relocated |= before.is_none();
            memory.update(&seen, terrain);
            let now = Moment { seen: &seen, memory: &memory, terrain };
            in_contact.push(memory.sightings.in_contact());

            // Halfway too, since the bot also changes its mind on the way.
            while errands.next_if(|errand| errand.end <= tick).is_some() {}
            if let Some(errand) = errands.peek().filter(|errand| {
                tick == errand.start + 2
                    || (tick == errand.start.midpoint(errand.end)
                        && errand.end > errand.start + 120)
            }) {
                let weight = deeds.success * if tick == errand.start + 2 { 1.0 } else { 0.3 };
                findings.choices.extend(
                    choice(now, goals.of(errand, terrain), weight, preference, &in_play)
                        .map(|choice| (choice, lesson.wanted)),
                );
            }
            findings.samples.extend(sample(now, tick, &steps[tick..], &deeds));
            memory.habits.command = step.command;
        }
        findings.in_contact.push(in_contact);
    }
    findings
}

fn choice(
    now: Moment,
    goal: usize,
    weight: f32,
    preference: &Preference,
    in_play: &[bool],
) -> Option<Choice> {
    let mut candidates = preference.candidates(now);
    // Duels are played without powerups: passing over one that was not in the game says nothing.
    candidates.retain(|candidate| in_play[candidate.goal]);
    let chosen = candidates.iter().position(|candidate| candidate.goal == goal)?;
    Some(Choice {
        // Copies have no spare room, and there are millions of options.
        options: candidates.iter().map(|candidate| candidate.features.clone()).collect(),
        chosen,
        weight,
    })
}

/// `future` starts with the present step.
fn sample(now: Moment, tick: usize, future: &[Step], deeds: &Deeds) -> Option<Sample> {
    let Deeds { ref shots, wanted, success, .. } = *deeds;
    let Moment { seen, memory, terrain } = now;
    let in_contact = memory.sightings.in_contact();
    let is_regular =
        tick.is_multiple_of(if in_contact { FIGHT_STRIDE_TICKS } else { WATCH_STRIDE_TICKS });
    let next_shot = shots.get(shots.partition_point(|shot| shot.0 <= seen.time_ms));
    let shot = next_shot
        .filter(|shot| future.get(1).is_some_and(|next| shot.0 <= next.time_ms))
        .map(|shot| shot.1);
    let later = future.get(HOLDING_TICKS).and_then(|step| deeds.belongings.at(step.time_ms));
    let held_later = later.map(|inventory| inventory.weapon);
    let future = future
        .get(..=ATTENTION_TICKS.max(EXPOSURE_TICKS))
        .filter(|future| !future.iter().any(|step| step.teleported))?;
    if !is_regular && shot.is_none() {
        return None;
    }
    let target = memory
        .sightings
        .target(seen.time_ms, terrain.world)
        .or_else(|| Some(memory.belief.as_ref()?.threat(seen.time_ms)))?;
    let situation = Situation::new(now, target);

    let (later, game) = (&future[ATTENTION_TICKS], terrain.game());
    let moved = target.velocity.with_z(0.0) * (later.time_ms - seen.time_ms) as f32 / 2000.0;
    let error = later
        .command
        .view
        .turn_to(Angles::along(target.origin + moved - game.eye(later.body.origin)));
    let tolerance =
        if in_contact { ATTENTION_DEGREES_IN_CONTACT } else { ATTENTION_DEGREES_OTHERWISE };
    let unturn = situation.bearing(game).heading() * Vec2::new(1.0, -1.0);
    // Fire at somebody whom the delay still hides is no habit of shooting at doorways.
    if !target.in_sight && seen.players.iter().any(|player| !player.teammate) {
        return None;
    }
    let answer = Answer {
        turn: seen.view.turn_to(future[PERIOD_TICKS - 1].command.view),
        attending: error.yaw.abs() < tolerance && error.pitch.abs() < tolerance * 2.0,
        trigger_down: future[..PERIOD_TICKS].iter().any(|step| step.command.fire),
        exposed: terrain.has_line(future[EXPOSURE_TICKS].body.origin, target.origin),
        dodge: Keys::toward(unturn.rotate(wish_of(&future[DODGE_TICKS].command))),
        is_only_a_turn: false,
    };
    let intended = |shot: &&(u32, WeaponId)| {
        shot.0 < seen.time_ms + INTENDED_WEAPON_MS && seen.inventory.can_fire(terrain.rules, shot.1)
    };
    let opponents =
        seen.players.iter().filter(|player| !player.teammate).map(|player| player.origin);
    let actual = opponents
        .filter(|origin| origin.distance(target.origin) < 200.0)
        .min_by(|a, b| a.distance(target.origin).total_cmp(&b.distance(target.origin)));
    Some(Sample {
        situation,
        answer,
        tick,
        actual: actual.unwrap_or(target.origin),
        in_contact,
        is_regular,
        shot,
        landed: shot.is_some_and(|weapon| deeds.landed(game, weapon, seen.time_ms)),
        next_weapon: next_shot.filter(intended).map(|shot| shot.1),
        held_later,
        wanted,
        success,
    })
}
