//! The harm that blood and explosions suggest, as far as it is alike in both games.

use crate::sightings::{gap, row_near};
use crate::timeline::cheapest;
use fragmime_core::quakeworld::PLAYER_BOX;
use fragmime_core::{Cause, Delivery, EventKind, PlayerId, Powerup, Recording, Vec3, WeaponId};

/// An explosion is tried against no more players than this.
pub(crate) const MAX_IN_A_SCENE: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blast {
    pub origin: Vec3,
    pub owner: Option<PlayerId>,
    pub weapon: Option<WeaponId>,
}

/// What drew blood.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strike {
    pub attacker: Option<PlayerId>,
    pub weapon: WeaponId,
    pub from: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub victim: PlayerId,
    pub attacker: Option<PlayerId>,
    pub cause: Cause,
    pub splash: bool,
    pub from: Vec3,
    pub expected: f32,
    pub evidence: Evidence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evidence {
    /// It proves a hit.
    Blood,
    /// It may have been behind a wall.
    Explosion,
    /// The victim is shown beyond an explosion's reach, but not by much.
    NearMiss,
}

impl Hit {
    pub fn event(&self, amount: f32) -> EventKind {
        let Self { victim, attacker, cause, splash, from, .. } = *self;
        let amount = (amount.round() as i16).max(1);
        EventKind::Damage { victim, attacker, amount, cause, splash, from: Some(from) }
    }
}

impl Blast {
    /// From the middle of a player at `origin`.
    pub fn distance(&self, origin: Vec3) -> f32 {
        self.origin.distance(origin + PLAYER_BOX.centre())
    }
}

/// The players who can be hit.
pub(crate) struct Targets<'a> {
    recording: &'a Recording,
    /// Those who are ever seen.
    pub players: Vec<PlayerId>,
}

impl<'a> Targets<'a> {
    pub fn new(recording: &'a Recording) -> Self {
        let seen = recording.player_ids().filter(|&id| !recording.player(id).track.is_empty());
        Self { recording, players: seen.collect() }
    }

    /// Those in sight who were alive until now, with their origins.
    pub fn shown(&self, time_ms: u32) -> impl Iterator<Item = (PlayerId, Vec3)> {
        let shown = self.players.iter().filter_map(move |&id| self.place(id, time_ms));
        shown.take(MAX_IN_A_SCENE)
    }

    fn place(&self, id: PlayerId, time_ms: u32) -> Option<(PlayerId, Vec3)> {
        let track = &self.recording.player(id).track;
        let row = row_near(self.recording, id, time_ms)?;
        (track.alive[row] || track.alive[row.saturating_sub(1)]).then_some((id, track.origin[row]))
    }

    fn boost(&self, attacker: Option<PlayerId>, time_ms: u32) -> f32 {
        let glows = |id| {
            let powerups = &self.recording.player(id).track.powerups;
            let row = row_near(self.recording, id, time_ms);
            row.is_some_and(|row| powerups[row].contains(Powerup::Damage))
        };
        if attacker.is_some_and(glows) { self.recording.rules.damage_boost() } else { 1.0 }
    }

    /// What a blast of this `weapon` does to a player in its reach. It is a direct hit within
    /// `direct_gap` of their box.
    pub fn splash(
        &self,
        time_ms: u32,
        (blast, weapon): (&Blast, WeaponId),
        (victim, origin): (PlayerId, Vec3),
        direct_gap: f32,
    ) -> Hit {
        let spec = self.recording.rules.game.weapon(weapon);
        let is_own = blast.owner == Some(victim);
        let direct = !is_own && spec.damage > 0.0 && gap(origin, blast.origin) <= direct_gap;
        let falling = (spec.splash - blast.distance(origin) / 2.0).max(10.0);
        let damage = if direct { spec.damage } else { falling };
        Hit {
            victim,
            attacker: blast.owner,
            cause: blast.weapon.map_or(Cause::Unknown, Cause::Weapon),
            splash: !direct,
            from: blast.origin,
            expected: damage * self.boost(blast.owner, time_ms) * if is_own { 0.5 } else { 1.0 },
            evidence: Evidence::Explosion,
        }
    }

    /// The hit to the player who is nearest to the blood, if any is within `reach` of it.
    pub fn wound(
        &self,
        time_ms: u32,
        (blood, reach): (Vec3, f32),
        Strike { attacker, weapon, from }: Strike,
        damage: f32,
    ) -> Option<Hit> {
        let others = self.players.iter().filter(|&&id| Some(id) != attacker);
        let shown = others.filter_map(|&id| self.place(id, time_ms));
        let gaps = shown.map(|(id, origin)| (gap(origin, blood), id));
        Some(Hit {
            victim: cheapest(gaps.filter(|(gap, _)| *gap <= reach))?,
            attacker,
            cause: Cause::Weapon(weapon),
            splash: false,
            from,
            expected: damage * self.boost(attacker, time_ms),
            evidence: Evidence::Blood,
        })
    }

    /// Each pellet bleeds, but a shotgun's shot is one hit. `order` must keep together the hits
    /// of one moment, attacker and victim.
    pub fn join<Key: Ord>(&self, hits: &mut Vec<(u32, Hit)>, order: fn(&(u32, Hit)) -> Key) {
        let is_spread = |cause| {
            let Cause::Weapon(weapon) = cause else { return false };
            let delivery = self.recording.rules.game.weapon(weapon).delivery;
            matches!(delivery, Delivery::Pellets { count: 2.., .. })
        };
        hits.sort_by_key(order);
        hits.dedup_by(|next, kept| {
            let same_shot = order(next) == order(kept)
                && next.1.cause == kept.1.cause
                && is_spread(next.1.cause);
            if same_shot {
                kept.1.expected += next.1.expected;
            }
            same_shot
        });
    }
}
