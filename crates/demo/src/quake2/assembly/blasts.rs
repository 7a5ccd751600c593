//! Whose projectile each explosion was.

use crate::hits::Blast;
use crate::quake2::codec::FRAME_MS;
use crate::sightings::Launch;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quake2::BFG;
use fragmime_core::{Delivery, EventKind, Game, ImpactKind, ProjectileTrack, Recording, Vec3};

const LONGEST_FLIGHT_MS: u32 = 6000;
/// The largest misfit, in units, at which a shot still explains something.
const LARGEST_MISFIT: f32 = 200.0;
/// How far a projectile gets after the last frame that shows it.
const LAST_STRIDE: f32 = 110.0;

/// How badly a shot explains a missile at `point` after `flight_ms`. A missile moves in the frame of its shot.
pub(super) fn missile_misfit(launch: &Launch, flight_ms: u32, point: Vec3) -> Option<f32> {
    let spec = Game::Quake2.weapon(launch.weapon);
    let Delivery::Missile { speed } = spec.delivery else { return None };
    // The BFG flashes when its trigger is pulled, and is aimed anew when it fires.
    let misaim = if spec.wind_up_ms > 0 { 0.0 } else { launch.misaim(point) };
    let flown = speed * (flight_ms.checked_sub(spec.wind_up_ms)? + FRAME_MS / 2) as f32 / 1000.0;
    let misfit = (launch.muzzle.distance(point) - flown).abs() + misaim;
    (misfit <= LARGEST_MISFIT + speed * spec.wind_up_ms as f32 / 1000.0).then_some(misfit)
}

fn grenade_misfit(
    launch: &Launch,
    flight_ms: u32,
    seen_ms: Option<u32>,
    point: Vec3,
) -> Option<f32> {
    let Delivery::Lobbed { fuse_ms, .. } = Game::Quake2.weapon(launch.weapon).delivery else {
        return None;
    };
    match flight_ms {
        _ if seen_ms.is_some_and(|seen_ms| seen_ms.abs_diff(flight_ms) <= FRAME_MS) => Some(10.0),
        _ if flight_ms.abs_diff(fuse_ms) <= FRAME_MS => Some(60.0),
        _ if flight_ms < fuse_ms && seen_ms.is_none_or(|seen_ms| seen_ms <= flight_ms) => {
            Some(120.0 + launch.misaim(point) / 4.0)
        }
        _ => None,
    }
}

pub(super) fn find(recording: &Recording, launches: &Timeline<Launch>) -> Timeline<Blast> {
    let explodes = |weapon| Game::Quake2.weapon(weapon).splash > 0.0;
    let flights = recording.projectiles.iter().filter(|track| explodes(track.weapon));
    let last_seen: Timeline<&ProjectileTrack> =
        flights.map(|track| (track.time_ms[track.time_ms.len() - 1], track)).collect();
    let mut spent = vec![false; launches.len()];
    let mut blasts = Timeline::default();
    for event in &recording.events {
        let (
            now,
            EventKind::Impact { kind: kind @ (ImpactKind::Explosion | ImpactKind::Plasma), origin },
        ) = (event.time_ms, event.kind)
        else {
            continue;
        };
        let fits = |weapon| explodes(weapon) && (weapon == BFG) == (kind == ImpactKind::Plasma);
        let ended = last_seen.between(now.saturating_sub(FRAME_MS), now.saturating_sub(1));
        let flight = cheapest(ended.filter(|found| fits(found.value.weapon)).filter_map(|found| {
            let miss = found.value.origin.last()?.distance(origin);
            (miss <= LAST_STRIDE).then_some((miss, *found.value))
        }));
        let shots = launches.between(now.saturating_sub(LONGEST_FLIGHT_MS), now);
        let shots = shots.filter(|found| !spent[found.row] && fits(found.value.weapon));
        let shot = cheapest(shots.filter_map(|found| {
            let (launch, flight_ms) = (found.value, now - found.time_ms);
            let seen_ms = flight.map(|track| now - track.time_ms[0]);
            let misfit = missile_misfit(launch, flight_ms, origin)
                .or_else(|| grenade_misfit(launch, flight_ms, seen_ms, origin))?;
            flight
                .is_none_or(|track| track.weapon == launch.weapon)
                .then_some((misfit, (found.row, launch)))
        }));
        shot.inspect(|&(row, _)| spent[row] = true);
        let weapon = shot.map(|shot| shot.1.weapon).or(flight.map(|track| track.weapon));
        blasts.push(now, Blast { origin, owner: shot.map(|shot| shot.1.player), weapon });
    }
    blasts
}
