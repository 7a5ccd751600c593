//! The harm that blood, sparks and explosions show, before it is checked against what was felt.

use super::blasts::{self, missile_misfit};
use super::notes::Notes;
use crate::hits::{Blast, Hit, Strike, Targets};
use crate::quake2::codec::FRAME_MS;
use crate::sightings::{Launch, is_followed, launches};
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quake2::{BFG, RAILGUN, ROCKET_LAUNCHER};
use fragmime_core::{Delivery, Event, EventKind, Game, PlayerId, Recording, Vec3, Viewpoint};

/// An explosion is shown a little way back from where it does its harm.
const SET_BACK: f32 = 24.0;
/// How far a player can get in the rest of the frame in which they were hit.
const DISPLACEMENT: f32 = 80.0;
const DIRECT_HIT_GAP: f32 = 2.0;
const LONGEST_BOLT_FLIGHT_MS: u32 = 2000;
const BFG_LASER_DAMAGE: f32 = 5.0;

pub(super) struct Scene<'a> {
    recording: &'a Recording,
    notes: &'a Notes,
    launches: Timeline<Launch>,
    blasts: Timeline<Blast>,
    targets: Targets<'a>,
    /// In a first-person duel, whatever the recorder did not fire is this player's.
    only_opponent: Option<PlayerId>,
}

impl<'a> Scene<'a> {
    pub fn new(recording: &'a Recording, notes: &'a Notes) -> Self {
        let targets = Targets::new(recording);
        let only_opponent = match (recording.viewpoint, &targets.players[..]) {
            (Viewpoint::FirstPerson(me), &[one, other]) => {
                Some(if one == me { other } else { one })
            }
            _ => None,
        };
        let launches = launches(recording, |_| true);
        let blasts = blasts::find(recording, &launches);
        Self { recording, notes, launches, blasts, targets, only_opponent }
    }

    /// The rails' trails whose shooters are known.
    pub fn beams(&self) -> impl Iterator<Item = Event> {
        self.notes.rails.iter().filter_map(|(time_ms, &[start, end])| {
            let player = self.rail_owner(time_ms, start)?;
            Some(Event { time_ms, kind: EventKind::Beam { player, start, end } })
        })
    }

    /// In order of time and victim. `felt` says whether a followed player was hurt at a time.
    pub fn hits(&self, felt: impl Fn(PlayerId, u32) -> bool) -> Vec<(u32, Hit)> {
        let (mut hits, mut victims) = (Vec::new(), vec![0; self.blasts.len()]);
        for (time_ms, &point) in self.notes.wounds.iter() {
            let blasts =
                self.blasts.around(time_ms, 0).map(|it| (it.value.origin.distance(point), it.row));
            match cheapest(blasts.filter(|blast| blast.0 <= SET_BACK)) {
                Some(row) => victims[row] += 1,
                None => hits.extend(self.wound(time_ms, point).map(|hit| (time_ms, hit))),
            }
        }
        for ((time_ms, blast), count) in self.blasts.iter().zip(victims) {
            let (mut sure, mut possible): (Vec<_>, Vec<_>) = (self.splashes(time_ms, blast))
                .partition(|hit| is_followed(self.recording, hit.victim));
            sure.retain(|hit| felt(hit.victim, time_ms));
            possible.sort_by(|one, other| other.expected.total_cmp(&one.expected));
            possible.truncate(usize::saturating_sub(count, sure.len()));
            hits.extend(sure.into_iter().chain(possible).map(|hit| (time_ms, hit)));
        }
        self.targets.join(&mut hits, |(time_ms, hit)| (*time_ms, hit.victim, hit.attacker));
        hits
    }

    fn splashes(&self, time_ms: u32, shown: &Blast) -> impl Iterator<Item = Hit> {
        let wounds = self.notes.wounds.around(time_ms, 0);
        let wounds = wounds.map(|wound| (wound.value.distance(shown.origin), *wound.value));
        let origin = cheapest(wounds.filter(|wound| wound.0 <= SET_BACK)).unwrap_or(shown.origin);
        let blast = Blast { origin, owner: shown.owner.or(self.only_opponent), ..*shown };
        let (weapon, from) = (blast.weapon.unwrap_or(ROCKET_LAUNCHER), shown.origin);
        let reach = Game::Quake2.weapon(weapon).splash_radius + SET_BACK;
        let near = self.targets.shown(time_ms).filter(move |at| blast.distance(at.1) <= reach);
        near.map(move |at| Hit {
            from,
            ..self.targets.splash(time_ms, (&blast, weapon), at, DIRECT_HIT_GAP)
        })
    }

    fn wound(&self, time_ms: u32, point: Vec3) -> Option<Hit> {
        let strike = self.rail_through(time_ms, point).or_else(|| self.shot_at(time_ms, point))?;
        let damage = match strike.weapon {
            BFG => BFG_LASER_DAMAGE,
            weapon => Game::Quake2.weapon(weapon).damage,
        };
        self.targets.wound(time_ms, (point, DISPLACEMENT), strike, damage)
    }

    fn rail_owner(&self, time_ms: u32, start: Vec3) -> Option<PlayerId> {
        let shots = self.launches.around(time_ms, 0).filter(|found| found.value.weapon == RAILGUN);
        let gaps = shots.map(|found| (found.value.muzzle.distance(start), found.value.player));
        cheapest(gaps.filter(|(gap, _)| *gap <= 2.0 * DISPLACEMENT)).or(self.only_opponent)
    }

    fn rail_through(&self, time_ms: u32, point: Vec3) -> Option<Strike> {
        let trails = self.notes.rails.around(time_ms, 0).map(|found| {
            let [start, end] = *found.value;
            (
                (point - start).reject_from_normalized((end - start).normalize_or_zero()).length(),
                start,
            )
        });
        let start = cheapest(trails.filter(|trail| trail.0 <= 2.0))?;
        Some(Strike { attacker: self.rail_owner(time_ms, start), weapon: RAILGUN, from: start })
    }

    /// The bullet, bolt or BFG laser that drew blood at `point`.
    fn shot_at(&self, time_ms: u32, point: Vec3) -> Option<Strike> {
        let recent = self.launches.between(time_ms.saturating_sub(LONGEST_BOLT_FLIGHT_MS), time_ms);
        cheapest(recent.filter_map(|found| {
            let (launch, flight_ms) = (found.value, time_ms - found.time_ms);
            let spec = Game::Quake2.weapon(launch.weapon);
            // The blood of a fall or of lava is at the player's own origin.
            let is_own = launch.muzzle.distance(point) < 24.0;
            let (misfit, from) = match spec.delivery {
                Delivery::Pellets { .. } if flight_ms < FRAME_MS && !is_own => {
                    (launch.misaim(point), launch.muzzle)
                }
                Delivery::Missile { .. } if spec.splash == 0.0 => {
                    (missile_misfit(launch, flight_ms, point)?, point)
                }
                _ if launch.weapon == BFG && flight_ms >= spec.wind_up_ms => (f32::MAX, point),
                _ => return None,
            };
            Some((misfit, Strike { attacker: Some(launch.player), weapon: launch.weapon, from }))
        }))
    }
}
