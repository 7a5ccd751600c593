//! One player in one recording, as bodies and commands.

use crate::inverse_dynamics::steps;
use fragmime_bot::weapons::{Class, is_heavy, shot_s};
use fragmime_bot::{Shooting, Style, death_kind};
use fragmime_core::{
    Cause, Event, EventKind, Inventory, ItemKind, PlayerId, Recording, Step, TICK_S, Vec3, WeaponId,
};
use fragmime_world::World;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What other people's play counts for beside the wanted person's: enough to fill gaps, and no more.
const OTHERS_WEIGHT: f32 = 0.03;
/// Kills and deaths that everybody is given, so that a short demo makes nobody a champion.
const SUCCESS_PRIOR: f32 = 10.0;
/// A new life's health can show a frame before the spawn does.
const SPAWN_SLACK_MS: u32 = 60;
const INVENTORY_STRIDE_TICKS: usize = 40;

pub struct Demonstration<'a> {
    /// The demo's file.
    pub source: &'a str,
    pub recording: &'a Recording,
    pub player: PlayerId,
    /// Unbroken stretches of living play.
    pub stretches: Vec<Vec<Step>>,
    /// By the person whose style is wanted, or by anyone if nobody's is.
    pub wanted: bool,
}

impl<'a> Demonstration<'a> {
    /// Recovers the commands where the demo lacks them. The error says why it teaches nothing.
    pub fn follow(
        (source, recording): (&'a str, &'a Recording),
        player: PlayerId,
        wanted: bool,
        world: &World,
    ) -> Result<Self, &'static str> {
        let stretches = catch_unwind(AssertUnwindSafe(|| steps(recording, player, world)))
            .map_err(|_| "a bug in fragmime kept it from following them")?;
        let it = Self { source, recording, player, stretches, wanted };
        if it.minutes() < 1.0 / 60.0 { Err("under a second of play") } else { Ok(it) }
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.stretches.iter().flatten()
    }

    pub fn weight(&self) -> f32 {
        if self.wanted { 1.0 } else { OTHERS_WEIGHT }
    }

    /// Above 1 for a player who was winning. Choices that got people killed are worth less to copy.
    pub(crate) fn success(&self) -> f32 {
        let tally = self.recording.tally(self.player);
        let kills = tally.frags.max(0) as f32;
        ((kills + SUCCESS_PRIOR) / (tally.deaths as f32 + SUCCESS_PRIOR)).clamp(0.3, 3.0)
    }

    /// A recording too short to be a match shows something on purpose.
    pub fn is_drill(&self) -> bool {
        self.recording.duration_ms < 60_000
    }

    pub fn minutes(&self) -> f32 {
        self.stretches.iter().map(Vec::len).sum::<usize>() as f32 * TICK_S / 60.0
    }

    /// What was picked up during one of the stretches, by step.
    pub(crate) fn pickups(&self, steps: &[Step]) -> Vec<(usize, ItemKind, Vec3)> {
        let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return Vec::new() };
        let pickup = |event: &Event| match event.kind {
            EventKind::Pickup { player, item, origin } if player == self.player => {
                Some((steps.partition_point(|step| step.time_ms < event.time_ms), item, origin))
            }
            _ => None,
        };
        self.recording.events_in(first.time_ms..last.time_ms).iter().filter_map(pickup).collect()
    }

    fn is_shown(&self, player: PlayerId, event: &Event) -> bool {
        player == self.player && self.recording.counts(player, event.time_ms)
    }

    pub fn shots(&self) -> Vec<(u32, WeaponId)> {
        let shot = |event: &Event| match event.kind {
            EventKind::Shot { player, weapon } if self.is_shown(player, event) => {
                Some((event.time_ms, weapon))
            }
            _ => None,
        };
        self.recording.events_in(self.recording.match_ms.clone()).iter().filter_map(shot).collect()
    }

    pub fn inventory_at(&self, time_ms: u32) -> Inventory {
        self.recording.player(self.player).inventory.at(time_ms).copied().unwrap_or_default()
    }

    /// At even intervals.
    pub fn inventories(&self) -> impl Iterator<Item = Inventory> {
        self.steps().step_by(INVENTORY_STRIDE_TICKS).map(|step| self.inventory_at(step.time_ms))
    }

    /// By [`death_kind`].
    pub fn respawn_waits_ms(&self) -> [Vec<u32>; 2] {
        let (mut died_ms, mut waits) = (None, [Vec::new(), Vec::new()]);
        for event in self.recording.events_in(self.recording.match_ms.clone()) {
            match event.kind {
                EventKind::Death { victim, .. } if victim == self.player => {
                    died_ms = self.is_shown(victim, event).then_some(event.time_ms)
                }
                EventKind::Spawn { player } if player == self.player => {
                    let kind = death_kind(
                        self.inventory_at(event.time_ms.saturating_sub(SPAWN_SLACK_MS)).health,
                    );
                    waits[kind].extend(died_ms.take().map(|died_ms| event.time_ms - died_ms))
                }
                _ => {}
            }
        }
        waits
    }

    pub fn shooting(&self) -> Shooting {
        let (recording, game) = (self.recording, self.recording.rules.game);
        let mut shooting = Shooting { minutes: self.minutes(), ..Shooting::default() };
        let hit = |event: &Event| match event.kind {
            EventKind::Damage {
                victim,
                attacker: Some(attacker),
                amount: 1..,
                cause: Cause::Weapon(weapon),
                ..
            } if self.is_shown(attacker, event)
                && victim != attacker
                && !recording.are_teammates(victim, attacker) =>
            {
                Some((event.time_ms, weapon))
            }
            _ => None,
        };
        let mut hits =
            Vec::from_iter(recording.events_in(recording.match_ms.clone()).iter().filter_map(hit));
        hits.dedup();
        for spec in self.shots().into_iter().map(|shot| game.weapon(shot.1)) {
            shooting.firing_s[Class::of(spec) as usize] += shot_s(spec);
            // A recording without any does not say who hurt whom.
            shooting.shots[Class::of(spec) as usize] += f32::from(!hits.is_empty());
        }
        hits.iter().for_each(|it| shooting.hits[Class::of(game.weapon(it.1)) as usize] += 1.0);
        shooting
    }

    pub fn style(&self) -> Style {
        let (rules, firing) = (self.recording.rules, self.shooting().firing_s);
        let has_launcher = |inventory: &Inventory| {
            let mut loaded = rules.game.weapon_ids().filter(|&it| inventory.can_fire(rules, it));
            loaded.any(|it| Class::of(rules.game.weapon(it)) == Class::Rocket)
        };
        let armed = self.inventories().filter(has_launcher);
        let heavy =
            Vec::from_iter(armed.map(|it| f32::from(is_heavy(rules.game.weapon(it.weapon)))));
        let holds_heavy = (heavy.iter().sum::<f32>() + 0.5) / (heavy.len() + 1) as f32;
        Style::measure(self.stretches.iter().map(Vec::as_slice), firing, holds_heavy)
    }
}
