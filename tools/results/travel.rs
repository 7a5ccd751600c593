//! A player's dealings with lifts, water and lava.

use fragmime_core::{Cause, EventKind, MoverTrack, PlayerId, Recording, Vec3};
use fragmime_world::{Contents, Mover, World};

/// A mover that rises less is a button or a step.
const LEAST_RISE: f32 = 48.0;
/// A rider may hop.
const HOP_HEIGHT: f32 = 48.0;
/// A shorter time in water is a splash, and a shorter time out of it a leap at the surface.
const SETTLING_MS: u32 = 1000;

#[derive(Clone, Copy, Default)]
pub struct Travel {
    /// Times on a mover while it made at least half of its rise.
    pub lift_rides: u32,
    /// Swims that ended on dry land.
    pub water_exits: u32,
    pub drownings: u32,
    pub lava_deaths: u32,
    pub longest_swim_s: f32,
}

/// A time, and where the player then was if alive.
type Moment = (u32, Option<Vec3>);

impl Travel {
    pub fn of(recording: &Recording, player: PlayerId, world: &World) -> Self {
        let track = &recording.player(player).track;
        let path: Vec<Moment> = (0..track.len())
            .map(|row| (track.time_ms[row], track.alive[row].then_some(track.origin[row])))
            .filter(|(time_ms, _)| recording.match_ms.contains(time_ms))
            .collect();
        let rides_on = |track: &MoverTrack| {
            let mover = world.layout().movers.iter().find(|mover| mover.model == track.model)?;
            Some(rides(&path, mover, track, world))
        };
        let deaths_by = |wanted: Cause| {
            let is_it = |kind| matches!(kind, EventKind::Death { victim, cause, .. } if victim == player && cause == wanted);
            recording
                .events_in(recording.match_ms.clone())
                .iter()
                .filter(|it| is_it(it.kind))
                .count() as u32
        };
        let mut travel = Self {
            lift_rides: recording.movers.iter().filter_map(rides_on).sum(),
            drownings: deaths_by(Cause::Drowning),
            lava_deaths: deaths_by(Cause::Lava),
            ..Self::default()
        };
        path.split(|(_, origin)| origin.is_none()).for_each(|life| travel.add_swims(life, world));
        travel
    }

    fn add_swims(&mut self, life: &[Moment], world: &World) {
        let Some(&(end_ms, _)) = life.last() else { return };
        let is_wet = |origin| world.contents(origin) == Contents::Water;
        let wet_ms: Vec<u32> =
            life.iter().filter(|(_, at)| at.is_some_and(is_wet)).map(|moment| moment.0).collect();
        for swim in wet_ms.chunk_by(|before, after| after - before < SETTLING_MS) {
            let (first_ms, last_ms) = (swim[0], swim[swim.len() - 1]);
            let got_out = last_ms - first_ms >= SETTLING_MS && end_ms - last_ms >= SETTLING_MS;
            self.water_exits += u32::from(got_out);
            self.longest_swim_s = self.longest_swim_s.max((last_ms - first_ms) as f32 / 1000.0);
        }
    }
}

fn rides(path: &[Moment], mover: &Mover, track: &MoverTrack, world: &World) -> u32 {
    let heights = || mover.stops.iter().map(|stop| stop.offset.z);
    let rise = heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min);
    if rise < LEAST_RISE {
        return 0;
    }
    let height_under = |&(time_ms, origin): &Moment| {
        let (offset, body) = (track.offset_at(time_ms)?, world.game().player_box().moved(origin?));
        let deck = mover.bounds.moved(offset);
        let overlaps =
            |axis: usize| body.min[axis] < deck.max[axis] && deck.min[axis] < body.max[axis];
        let is_on = overlaps(0) && overlaps(1) && (body.min.z - deck.max.z).abs() < HOP_HEIGHT;
        is_on.then_some(offset.z)
    };
    let heights: Vec<_> = path.iter().map(height_under).collect();
    let is_ride = |stay: &&[Option<f32>]| {
        let mut lowest = f32::MAX;
        stay.iter().flatten().any(|&height| {
            lowest = lowest.min(height);
            height - lowest >= rise / 2.0
        })
    };
    heights.split(Option::is_none).filter(is_ride).count() as u32
}
