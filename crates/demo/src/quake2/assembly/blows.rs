//! The harm that blood, sparks and explosions show, before it is checked against what was felt.

use super::blasts::{self, Blast, missile_misfit};
use super::notes::Notes;
use crate::quake2::codec::FRAME_MS;
use crate::sightings::{Launch, gap, is_followed, launches, row_near};
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quake2::{BFG, PLAYER_BOX, RAILGUN, ROCKET_LAUNCHER};
use fragmime_core::{
    Cause, Delivery, Event, EventKind, Game, PlayerId, Powerup, Recording, Vec3, Viewpoint,
    WeaponId,
};

/// An explosion is shown a little way back from where it does its harm.
const SET_BACK: f32 = 24.0;
/// How far a player can get in the rest of the frame in which they were hit.
const DISPLACEMENT: f32 = 80.0;
const DIRECT_HIT_GAP: f32 = 2.0;
const LONGEST_BOLT_FLIGHT_MS: u32 = 2000;
const BFG_LASER_DAMAGE: f32 = 5.0;
pub(super) const MOST_IN_A_SCENE: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blow {
    pub victim: PlayerId,
    pub attacker: Option<PlayerId>,
    pub cause: Cause,
    pub splash: bool,
    pub from: Vec3,
    pub expected: f32,
}

pub(super) struct Scene<'a> {
    recording: &'a Recording,
    notes: &'a Notes,
    launches: Timeline<Launch>,
    blasts: Timeline<Blast>,
    /// Those who are ever seen.
    players: Vec<PlayerId>,
    /// In a first-person duel, whatever the recorder did not fire is this player's.
    only_opponent: Option<PlayerId>,
}

impl<'a> Scene<'a> {
    pub fn new(recording: &'a Recording, notes: &'a Notes) -> Self {
        let seen = recording.player_ids().filter(|&id| !recording.player(id).track.is_empty());
        let players: Vec<_> = seen.take(MOST_IN_A_SCENE).collect();
        let only_opponent = match (recording.viewpoint, &players[..]) {
            (Viewpoint::FirstPerson(me), &[one, other]) => {
                Some(if one == me { other } else { one })
            }
            _ => None,
        };
        let launches = launches(recording, |_| true);
        let blasts = blasts::find(recording, &launches);
        Self { recording, notes, launches, blasts, players, only_opponent }
    }

    /// The rails' trails whose shooters are known.
    pub fn beams(&self) -> impl Iterator<Item = Event> {
        self.notes.rails.iter().filter_map(|(time_ms, &[start, end])| {
            let player = self.rail_owner(time_ms, start)?;
            Some(Event { time_ms, kind: EventKind::Beam { player, start, end } })
        })
    }

    /// `felt` says whether a followed player was hurt at a time.
    pub fn blows(&self, felt: impl Fn(PlayerId, u32) -> bool) -> Vec<(u32, Blow)> {
        let (mut blows, mut victims) = (Vec::new(), vec![0; self.blasts.len()]);
        for (time_ms, &point) in self.notes.wounds.iter() {
            let blasts =
                self.blasts.around(time_ms, 0).map(|it| (it.value.origin.distance(point), it.row));
            match cheapest(blasts.filter(|blast| blast.0 <= SET_BACK)) {
                Some(row) => victims[row] += 1,
                None => blows.extend(self.wound(time_ms, point).map(|blow| (time_ms, blow))),
            }
        }
        for ((time_ms, blast), count) in self.blasts.iter().zip(victims) {
            let (mut sure, mut possible): (Vec<_>, Vec<_>) = (self.shown(time_ms))
                .filter_map(|player| self.splash(time_ms, blast, player))
                .partition(|blow| is_followed(self.recording, blow.victim));
            sure.retain(|blow| felt(blow.victim, time_ms));
            possible.sort_by(|one, other| other.expected.total_cmp(&one.expected));
            possible.truncate(usize::saturating_sub(count, sure.len()));
            blows.extend(sure.into_iter().chain(possible).map(|blow| (time_ms, blow)));
        }
        joined(blows)
    }

    /// The players in sight who were alive until now, with their origins.
    fn shown(&self, time_ms: u32) -> impl Iterator<Item = (PlayerId, Vec3)> {
        self.players.iter().filter_map(move |&id| {
            let track = &self.recording.player(id).track;
            let row = row_near(self.recording, id, time_ms)?;
            (track.alive[row] || track.alive[row.saturating_sub(1)])
                .then_some((id, track.origin[row]))
        })
    }

    fn boost(&self, attacker: Option<PlayerId>, time_ms: u32) -> f32 {
        let glows = |id| {
            let row = row_near(self.recording, id, time_ms);
            row.is_some_and(|row| {
                self.recording.player(id).track.powerups[row].contains(Powerup::Damage)
            })
        };
        if attacker.is_some_and(glows) { self.recording.rules.damage_boost() } else { 1.0 }
    }

    fn splash(
        &self,
        time_ms: u32,
        blast: &Blast,
        (victim, origin): (PlayerId, Vec3),
    ) -> Option<Blow> {
        let spec = Game::Quake2.weapon(blast.weapon.unwrap_or(ROCKET_LAUNCHER));
        let wounds = self
            .notes
            .wounds
            .around(time_ms, 0)
            .map(|it| (it.value.distance(blast.origin), *it.value));
        let centre = cheapest(wounds.filter(|wound| wound.0 <= SET_BACK)).unwrap_or(blast.origin);
        let distance = centre.distance(origin + PLAYER_BOX.centre());
        if distance > spec.splash_radius + SET_BACK {
            return None;
        }
        let attacker = blast.owner.or(self.only_opponent);
        let is_own = attacker == Some(victim);
        let direct = !is_own && spec.damage > 0.0 && gap(origin, centre) <= DIRECT_HIT_GAP;
        let damage = if direct { spec.damage } else { (spec.splash - distance / 2.0).max(10.0) };
        Some(Blow {
            victim,
            attacker,
            cause: blast.weapon.map_or(Cause::Unknown, Cause::Weapon),
            splash: !direct,
            from: blast.origin,
            expected: damage * self.boost(attacker, time_ms) * if is_own { 0.5 } else { 1.0 },
        })
    }

    fn wound(&self, time_ms: u32, point: Vec3) -> Option<Blow> {
        let (attacker, weapon, from) =
            self.rail_through(time_ms, point).or_else(|| self.shot_at(time_ms, point))?;
        let others = self.shown(time_ms).filter(|(id, _)| Some(*id) != attacker);
        let gaps = others.map(|(id, origin)| (gap(origin, point), id));
        let victim = cheapest(gaps.filter(|(gap, _)| *gap <= DISPLACEMENT))?;
        let damage =
            if weapon == BFG { BFG_LASER_DAMAGE } else { Game::Quake2.weapon(weapon).damage };
        let expected = damage * self.boost(attacker, time_ms);
        Some(Blow { victim, attacker, cause: Cause::Weapon(weapon), splash: false, from, expected })
    }

    fn rail_owner(&self, time_ms: u32, start: Vec3) -> Option<PlayerId> {
        let shots = self.launches.around(time_ms, 0).filter(|found| found.value.weapon == RAILGUN);
        let gaps = shots.map(|found| (found.value.muzzle.distance(start), found.value.player));
        cheapest(gaps.filter(|(gap, _)| *gap <= 2.0 * DISPLACEMENT)).or(self.only_opponent)
    }

    fn rail_through(
        &self,
        time_ms: u32,
        point: Vec3,
    ) -> Option<(Option<PlayerId>, WeaponId, Vec3)> {
        let trails = self.notes.rails.around(time_ms, 0).map(|found| {
            let [start, end] = *found.value;
            (
                (point - start).reject_from_normalized((end - start).normalize_or_zero()).length(),
                start,
            )
        });
        let start = cheapest(trails.filter(|trail| trail.0 <= 2.0))?;
        Some((self.rail_owner(time_ms, start), RAILGUN, start))
    }

    /// The bullet, bolt or BFG laser that drew blood at `point`.
    fn shot_at(&self, time_ms: u32, point: Vec3) -> Option<(Option<PlayerId>, WeaponId, Vec3)> {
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
            Some((misfit, (Some(launch.player), launch.weapon, from)))
        }))
    }
}

/// In order of time and victim. Each pellet bleeds, but a shotgun's shot is one blow.
fn joined(mut blows: Vec<(u32, Blow)>) -> Vec<(u32, Blow)> {
    let key = |(time_ms, blow): &(u32, Blow)| (*time_ms, blow.victim, blow.attacker);
    let is_spread = |cause| match cause {
        Cause::Weapon(weapon) => {
            matches!(Game::Quake2.weapon(weapon).delivery, Delivery::Pellets { count: 2.., .. })
        }
        _ => false,
    };
    blows.sort_by_key(key);
    blows.dedup_by(|next, kept| {
        let same_shot =
            key(next) == key(kept) && next.1.cause == kept.1.cause && is_spread(next.1.cause);
        if same_shot {
            kept.1.expected += next.1.expected;
        }
        same_shot
    });
    blows
}
