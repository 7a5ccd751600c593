//! The harm that explosions and blood suggest, before it is checked against what was felt.

use super::blasts::{Blast, Launch, row_near};
use super::notes::{Flash, Notes};
use super::roster::Cast;
use crate::quakeworld::codec::{SLOTS, temp};
use crate::sightings::gap;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quakeworld::{LIGHTNING_GUN, PLAYER_BOX, ROCKET_LAUNCHER};
use fragmime_core::{Cause, Delivery, EventKind, PlayerId, Powerup, Recording, Vec3, WeaponId};

/// Splash reaches this far beyond the distance that equals its damage.
const SPLASH_MARGIN: f32 = 40.0;
/// How far a player can be shown from where they were hit, through lag and its compensation.
const DISPLACEMENT: f32 = 90.0;
/// A rocket explodes a little way back from what it struck.
const DIRECT_HIT_GAP: f32 = 12.0;
const SAME_FRAME_MS: u32 = 40;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub victim: PlayerId,
    pub attacker: Option<PlayerId>,
    pub cause: Cause,
    pub splash: bool,
    pub from: Vec3,
    pub expected: f32,
    /// Blood proves a hit; an explosion may have been behind a wall, or just too far.
    pub explosion: bool,
    /// The victim is shown beyond the explosion's reach, but not by much.
    pub marginal: bool,
}

impl Blow {
    pub fn event(&self, amount: f32) -> EventKind {
        let Self { victim, attacker, cause, splash, from, .. } = *self;
        let amount = (amount.round() as i16).max(1);
        EventKind::Damage { victim, attacker, amount, cause, splash, from: Some(from) }
    }
}

pub(super) struct Scene<'a> {
    pub recording: &'a Recording,
    pub notes: &'a Notes,
    pub cast: &'a Cast,
    pub launches: Timeline<Launch>,
    pub blasts: Timeline<Blast>,
}

impl Scene<'_> {
    pub fn blows(&self) -> Timeline<Blow> {
        let splashed = self.blasts.iter().flat_map(|(time_ms, blast)| {
            let near = self.shown(time_ms).filter_map(move |at| self.splash(time_ms, blast, at));
            near.map(move |blow| (time_ms, blow))
        });
        let bled = (self.notes.flashes.iter())
            .filter_map(|(time_ms, flash)| Some((time_ms, self.wound(time_ms, flash)?)));
        splashed.chain(self.joined(bled)).collect()
    }

    /// KTX shows each pellet's blood, but a shot is one blow.
    fn joined(&self, wounds: impl Iterator<Item = (u32, Blow)>) -> Vec<(u32, Blow)> {
        let key = |(time_ms, blow): &(u32, Blow)| (*time_ms, blow.attacker, blow.victim);
        let mut wounds: Vec<_> = wounds.collect();
        wounds.sort_by_key(key);
        wounds.dedup_by(|next, kept| {
        let spread = matches!(next.1.cause, Cause::Weapon(weapon) if matches!(self.recording.rules.game.weapon(weapon).delivery, Delivery::Pellets { .. }));
        let same_shot = spread && key(next) == key(kept) && next.1.cause == kept.1.cause;
        if same_shot { kept.1.expected += next.1.expected; }
        same_shot
    });
        wounds
    }

    /// The players in sight who were alive until now, with their origins.
    pub fn shown(&self, time_ms: u32) -> impl Iterator<Item = (PlayerId, Vec3)> {
        let shown = self.recording.player_ids().filter_map(move |id| {
            let track = &self.recording.player(id).track;
            let row = row_near(self.recording, id, time_ms)?;
            let alive = track.alive[row] || track.alive[row.saturating_sub(1)];
            alive.then_some((id, track.origin[row]))
        });
        shown.take(SLOTS)
    }

    fn boost(&self, attacker: Option<PlayerId>, time_ms: u32) -> f32 {
        let boosted = attacker.is_some_and(|id| {
            let powerups = &self.recording.player(id).track.powerups;
            row_near(self.recording, id, time_ms)
                .is_some_and(|row| powerups[row].contains(Powerup::Damage))
        });
        if boosted { self.recording.rules.damage_boost() } else { 1.0 }
    }

    fn splash(
        &self,
        time_ms: u32,
        blast: &Blast,
        (victim, origin): (PlayerId, Vec3),
    ) -> Option<Blow> {
        let spec = self.recording.rules.game.weapon(blast.weapon.unwrap_or(ROCKET_LAUNCHER));
        let distance = blast.origin.distance(origin + PLAYER_BOX.centre());
        let beyond = distance - (spec.splash + SPLASH_MARGIN);
        if beyond > DISPLACEMENT {
            return None;
        }
        let own = blast.owner == Some(victim);
        let direct = !own && spec.damage > 0.0 && gap(origin, blast.origin) <= DIRECT_HIT_GAP;
        let damage = if direct { spec.damage } else { (spec.splash - distance / 2.0).max(10.0) };
        Some(Blow {
            victim,
            attacker: blast.owner,
            cause: blast.weapon.map_or(Cause::Unknown, Cause::Weapon),
            splash: !direct,
            from: blast.origin,
            expected: damage * self.boost(blast.owner, time_ms) * if own { 0.5 } else { 1.0 },
            explosion: true,
            marginal: beyond > 0.0,
        })
    }

    fn wound(&self, time_ms: u32, flash: &Flash) -> Option<Blow> {
        let (attacker, weapon, from) = match flash.kind {
            temp::LIGHTNING_BLOOD => self.beam_through(time_ms, flash.origin)?,
            temp::BLOOD => self.shot_at(time_ms, flash.origin)?,
            _ => return None,
        };
        let others = self.shown(time_ms).filter(|(id, _)| *id != attacker);
        let gaps = others.map(|(id, origin)| (gap(origin, flash.origin), id));
        let victim = cheapest(gaps.filter(|(gap, _)| *gap <= DISPLACEMENT))?;
        let spec = self.recording.rules.game.weapon(weapon);
        let count = match spec.delivery {
            Delivery::Pellets { count, .. } => flash.count.clamp(1, count),
            _ => 1,
        };
        Some(Blow {
            victim,
            attacker: Some(attacker),
            cause: Cause::Weapon(weapon),
            splash: false,
            from,
            expected: spec.damage * f32::from(count) * self.boost(Some(attacker), time_ms),
            explosion: false,
            marginal: false,
        })
    }

    fn beam_through(&self, time_ms: u32, point: Vec3) -> Option<(PlayerId, WeaponId, Vec3)> {
        cheapest(self.notes.beams.around(time_ms, SAME_FRAME_MS).filter_map(|found| {
            let (beam, player) = (found.value, self.cast.id(found.value.seat)?);
            let miss = beam.miss(point);
            let misfit = miss + found.time_ms.abs_diff(time_ms) as f32;
            (miss <= DISPLACEMENT).then_some((misfit, (player, LIGHTNING_GUN, beam.start)))
        }))
    }

    /// The axe, shotgun or nail that drew blood at `point`.
    fn shot_at(&self, time_ms: u32, point: Vec3) -> Option<(PlayerId, WeaponId, Vec3)> {
        let recent = self.launches.between(time_ms.saturating_sub(1500), time_ms);
        cheapest(recent.filter_map(|found| {
            let (launch, flight_ms) = (found.value, time_ms - found.time_ms);
            let spec = self.recording.rules.game.weapon(launch.weapon);
            let (misfit, from) = match spec.delivery {
                Delivery::Pellets { .. } if flight_ms <= SAME_FRAME_MS => {
                    (launch.misaim(point) + flight_ms as f32, launch.muzzle)
                }
                // The axe lands some frames after its swing is heard.
                Delivery::Melee { reach } if flight_ms <= 350 => {
                    let in_reach = launch.muzzle.distance(point) <= reach + DISPLACEMENT;
                    (in_reach.then_some(80.0)?, launch.muzzle)
                }
                Delivery::Missile { .. } if spec.splash == 0.0 => {
                    (launch.misfit(flight_ms, point)?, point)
                }
                _ => return None,
            };
            Some((misfit, (launch.player, launch.weapon, from)))
        }))
    }
}
