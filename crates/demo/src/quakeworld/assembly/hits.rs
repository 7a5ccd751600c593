//! The harm that explosions and blood suggest, before it is checked against what was felt.

use super::blasts::Launch;
use super::notes::{Flash, Notes};
use super::roster::Cast;
use crate::hits::{Blast, Evidence, Hit, Strike, Targets};
use crate::quakeworld::codec::temp;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quakeworld::{LIGHTNING_GUN, ROCKET_LAUNCHER};
use fragmime_core::{Delivery, PlayerId, Recording, Vec3};

/// Splash reaches this far beyond the distance that equals its damage.
const SPLASH_MARGIN: f32 = 40.0;
/// How far a player can be shown from where they were hit, through lag and its compensation.
const DISPLACEMENT: f32 = 90.0;
/// A rocket explodes a little way back from what it struck.
const DIRECT_HIT_GAP: f32 = 12.0;
const SAME_FRAME_MS: u32 = 40;

pub(super) struct Scene<'a> {
    pub recording: &'a Recording,
    pub notes: &'a Notes,
    pub cast: &'a Cast,
    pub targets: Targets<'a>,
    pub launches: Timeline<Launch>,
    pub blasts: Timeline<Blast>,
}

impl Scene<'_> {
    pub fn hits(&self) -> Timeline<Hit> {
        let splashed = self.blasts.iter().flat_map(|(time_ms, blast)| {
            let near = self.targets.shown(time_ms);
            near.filter_map(move |at| Some((time_ms, self.splash(time_ms, blast, at)?)))
        });
        let mut bled: Vec<_> = (self.notes.flashes.iter())
            .filter_map(|(time_ms, flash)| Some((time_ms, self.wound(time_ms, flash)?)))
            .collect();
        self.targets.join(&mut bled, |(time_ms, hit)| (*time_ms, hit.attacker, hit.victim));
        splashed.chain(bled).collect()
    }

    fn splash(&self, time_ms: u32, blast: &Blast, at: (PlayerId, Vec3)) -> Option<Hit> {
        let weapon = blast.weapon.unwrap_or(ROCKET_LAUNCHER);
        let reach = self.recording.rules.game.weapon(weapon).splash + SPLASH_MARGIN;
        let beyond = Some(blast.distance(at.1) - reach).filter(|&it| it <= DISPLACEMENT)?;
        let evidence = if beyond > 0.0 { Evidence::NearMiss } else { Evidence::Explosion };
        Some(Hit { evidence, ..self.targets.splash(time_ms, (blast, weapon), at, DIRECT_HIT_GAP) })
    }

    fn wound(&self, time_ms: u32, flash: &Flash) -> Option<Hit> {
        let strike = match flash.kind {
            temp::LIGHTNING_BLOOD => self.beam_through(time_ms, flash.origin)?,
            temp::BLOOD => self.shot_at(time_ms, flash.origin)?,
            _ => return None,
        };
        let spec = self.recording.rules.game.weapon(strike.weapon);
        let count = match spec.delivery {
            Delivery::Pellets { count, .. } => flash.count.clamp(1, count),
            _ => 1,
        };
        let damage = spec.damage * f32::from(count);
        self.targets.wound(time_ms, (flash.origin, DISPLACEMENT), strike, damage)
    }

    fn beam_through(&self, time_ms: u32, point: Vec3) -> Option<Strike> {
        cheapest(self.notes.beams.around(time_ms, SAME_FRAME_MS).filter_map(|found| {
            let (beam, player) = (found.value, self.cast.id(found.value.seat)?);
            let miss = beam.miss(point);
            let misfit = miss + found.time_ms.abs_diff(time_ms) as f32;
            let strike = Strike { attacker: Some(player), weapon: LIGHTNING_GUN, from: beam.start };
            (miss <= DISPLACEMENT).then_some((misfit, strike))
        }))
    }

    /// The axe, shotgun or nail that drew blood at `point`.
    fn shot_at(&self, time_ms: u32, point: Vec3) -> Option<Strike> {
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
            Some((misfit, Strike { attacker: Some(launch.player), weapon: launch.weapon, from }))
        }))
    }
}
