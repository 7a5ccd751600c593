//! Whose projectile each explosion and each nail was.

use crate::hits::Blast;
pub(super) use crate::sightings::{Launch, launches, row_near};
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quakeworld::{GRENADE_LAUNCHER, NAILGUN, ROCKET_LAUNCHER, SUPER_NAILGUN};
use fragmime_core::{EventKind, ImpactKind, ProjectileTrack, Recording, Vec3, WeaponId};

/// The server moves a new missile this far ahead at once.
const HEAD_START_MS: f32 = 50.0;
const LONGEST_FLIGHT_MS: u32 = 4000;
const FUSE_MS: u32 = 2500;
/// The largest misfit, in units or milliseconds of flight, at which a shot still explains something.
const LARGEST_MISFIT: f32 = 260.0;

impl Launch {
    /// How badly this shot explains a missile at `point` after `flight_ms`.
    pub(super) fn misfit(&self, flight_ms: u32, point: Vec3) -> Option<f32> {
        let lateness = flight_ms as f32 + HEAD_START_MS / 2.0 - self.muzzle.distance(point);
        Some(lateness.abs() + self.misaim(point)).filter(|&misfit| misfit <= LARGEST_MISFIT)
    }
}

/// The shot of one of `weapons` that a projectile's flight began with.
fn launch_of(
    track: &ProjectileTrack,
    weapons: &[WeaponId],
    launches: &Timeline<Launch>,
) -> Option<Launch> {
    let (time_ms, origin) = (track.time_ms[0], track.origin[0]);
    let recent = launches.between(time_ms.saturating_sub(600), time_ms + 50);
    cheapest(recent.filter(|found| weapons.contains(&found.value.weapon)).filter_map(|found| {
        Some((found.value.misfit(time_ms.saturating_sub(found.time_ms), origin)?, *found.value))
    }))
}

/// The list of nails does not say which gun fired them; the shots do.
pub(super) fn name_nails(recording: &mut Recording) {
    if recording.projectiles.iter().all(|track| track.weapon != NAILGUN) {
        return;
    }
    let launches = launches(recording, |weapon| [NAILGUN, SUPER_NAILGUN].contains(&weapon));
    for track in recording.projectiles.iter_mut().filter(|track| track.weapon == NAILGUN) {
        let launch = launch_of(track, &[NAILGUN, SUPER_NAILGUN], &launches);
        track.weapon = launch.map_or(NAILGUN, |launch| launch.weapon);
    }
}

pub(super) fn find(recording: &Recording, launches: &Timeline<Launch>) -> Timeline<Blast> {
    let grenades = recording.projectiles.iter().filter(|track| track.weapon == GRENADE_LAUNCHER);
    let owner = |track| launch_of(track, &[GRENADE_LAUNCHER], launches).map(|shot| shot.player);
    let last_seen: Timeline<_> = grenades
        .map(|track| (track.time_ms[track.time_ms.len() - 1], (track, owner(track))))
        .collect();
    let mut spent = vec![false; launches.len()];
    let mut blasts = Timeline::default();
    for event in &recording.events {
        let EventKind::Impact { kind: ImpactKind::Explosion, origin } = event.kind else {
            continue;
        };
        let now = event.time_ms;
        let shots = launches.between(now.saturating_sub(LONGEST_FLIGHT_MS), now);
        let by_shot = shots.filter(|found| !spent[found.row]).filter_map(|found| {
            let (launch, flight_ms) = (found.value, now - found.time_ms);
            let misfit = match launch.weapon {
                ROCKET_LAUNCHER => launch.misfit(flight_ms, origin)?,
                GRENADE_LAUNCHER if flight_ms.abs_diff(FUSE_MS) <= 120 => {
                    60.0 + flight_ms.abs_diff(FUSE_MS) as f32
                }
                GRENADE_LAUNCHER if flight_ms <= 100 => 60.0 + launch.misfit(flight_ms, origin)?,
                _ => return None,
            };
            Some((misfit, (Some(found.row), Some(launch.player), launch.weapon)))
        });
        let by_grenade = last_seen.around(now, 120).filter_map(|found| {
            let (track, owner) = *found.value;
            let miss = track.origin.last()?.distance(origin);
            let flown_ms = found.time_ms - track.time_ms[0];
            // A fuse that ran out names its shot, even of a grenade that came into sight late.
            let doubt = if owner.is_none() && flown_ms < FUSE_MS { 100.0 } else { 0.0 };
            (miss <= 80.0).then_some((miss + doubt, (None, owner, GRENADE_LAUNCHER)))
        });
        let best = cheapest(by_shot.chain(by_grenade));
        if let Some((Some(row), ..)) = best {
            spent[row] = true;
        }
        let (owner, weapon) = (best.and_then(|best| best.1), best.map(|best| best.2));
        blasts.push(now, Blast { origin, owner, weapon });
    }
    blasts
}
