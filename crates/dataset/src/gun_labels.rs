//! What a recorded player did with the gun, on the clock of their own commands.

use crate::Demonstration;
use fragmime_bot::memory::GunState;
use fragmime_bot::policy::{DECISION_MS, Gun, GunMask};
use fragmime_bot::weapons::{slot, switching_is_slow};
use fragmime_core::{Step, WeaponId};

/// A shot shows at most this long after the press that fired it.
const LONGEST_PING_MS: u32 = 300;
/// Shots this soon after the gun was ready again come from a held trigger. Frames make their times uneven.
const HELD_SLACK_MS: u32 = 60;
/// A weapon that is fired this soon after it is drawn was drawn by the same key.
const SCRIPT_MS: u32 = 250;

pub struct GunLabels<'a> {
    demonstration: &'a Demonstration<'a>,
    /// How long after a command the demo shows its effect.
    lag_ms: u32,
    /// Those still to come, the latest first: when each was fired, and whether the trigger was held since the last.
    shots: Vec<(u32, WeaponId, bool)>,
}

impl<'a> GunLabels<'a> {
    pub fn new(demonstration: &'a Demonstration) -> Self {
        let (shots, game) = (demonstration.shots(), demonstration.recording.rules.game);
        let is_held = |at: usize| {
            let before = at.checked_sub(1).map(|at| shots[at]);
            before.is_some_and(|(then_ms, weapon)| {
                weapon == shots[at].1
                    && shots[at].0 <= then_ms + game.weapon(weapon).refire_ms + HELD_SLACK_MS
            })
        };
        let is_press = |pair: &&[Step]| pair[1].command.fire && !pair[0].command.fire;
        let pairs = demonstration.stretches.iter().flat_map(|steps| steps.windows(2));
        let presses = Vec::from_iter(pairs.filter(is_press).map(|pair| pair[1].time_ms));
        let lag = |at: usize| {
            let press = presses.partition_point(|&it| it <= shots[at].0).checked_sub(1)?;
            Some(shots[at].0 - presses[press]).filter(|&lag| lag < LONGEST_PING_MS)
        };
        let mut lags = Vec::from_iter((0..shots.len()).filter(|&at| !is_held(at)).filter_map(lag));
        lags.sort_unstable();
        let lag_ms = lags.get(lags.len() / 2).copied().unwrap_or(0);
        let fired = |at: usize| (shots[at].0.saturating_sub(lag_ms), shots[at].1, is_held(at));
        Self { demonstration, lag_ms, shots: (0..shots.len()).rev().map(fired).collect() }
    }

    /// For the decision that begins now. Time must not go back.
    pub fn label(&mut self, now_ms: u32, gun: &GunState, mask: GunMask) -> Gun {
        if mask.allows(Gun::Busy) {
            return Gun::Busy;
        }
        let game = self.demonstration.recording.rules.game;
        let slot = |weapon| slot(game, weapon) as u8;
        while self.shots.pop_if(|shot| shot.0 + 2 * DECISION_MS < now_ms).is_some() {}
        let goes_on = |held: bool| held && gun.ready_ms + DECISION_MS > now_ms;
        let is_due = |&mut (fired_ms, _, held): &mut (u32, _, bool)| {
            fired_ms < now_ms + DECISION_MS + if goes_on(held) { HELD_SLACK_MS } else { 0 }
        };
        let wish = if let Some((_, weapon, _)) = self.shots.pop_if(is_due) {
            [Gun::Fire(slot(weapon)), Gun::Draw(slot(weapon))]
        } else {
            // A weapon shows in hand only once the last has been lowered.
            let shown_ms = now_ms + self.lag_ms + game.weapon(gun.held()).lower_ms;
            let weapon = self.demonstration.inventory_at(shown_ms).weapon;
            let is_about_to_fire =
                self.shots.last().is_some_and(|it| it.1 == weapon && it.0 < now_ms + SCRIPT_MS);
            [if is_about_to_fire && !switching_is_slow(game) {
                Gun::Idle
            } else {
                Gun::Draw(slot(weapon))
            }; 2]
        };
        wish.into_iter().find(|&it| mask.allows(it)).unwrap_or(Gun::Idle)
    }
}
