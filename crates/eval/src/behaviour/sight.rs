use super::{Shot, seconds};
use fragmime_arena::ReplayObserver;
use fragmime_core::{Body, PlayerId, Recording};
use fragmime_world::World;

/// A sighting is new after this long without an opponent in view and without a shot.
const QUIET_MS: u32 = 1000;
/// A later shot is no reaction to the sighting.
const SLOWEST_REACTION_MS: u32 = 2000;
const STALE_MS: u32 = 300;
const AFTERIMAGE_MS: u32 = 100;

/// The opponent in view who is nearest to the crosshair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    pub distance: f32,
    pub degrees_off: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glance {
    time_ms: u32,
    pub target: Option<Target>,
}

/// What a player had in view at each living frame of the match.
pub(super) struct Lookout(Vec<Glance>);

impl Lookout {
    pub fn of(recording: &Recording, player: PlayerId, world: &World) -> Self {
        let (game, track) = (recording.rules.game, &recording.player(player).track);
        let mut observer = ReplayObserver::new(recording, world, player);
        let rows = (0..track.len())
            .filter(|&row| track.alive[row] && recording.counts(player, track.time_ms[row]));
        let glance = |row: usize| {
            let (time_ms, origin, view) = (track.time_ms[row], track.origin[row], track.view[row]);
            let body = Body { crouched: track.is_crouched(row), ..Body::at(origin) };
            let seen = observer.observe(time_ms, body, view).players;
            let targets = seen.iter().filter(|other| !other.teammate).map(|other| Target {
                distance: other.origin.distance(origin),
                degrees_off: (other.origin - game.posed_muzzle(origin, body.crouched))
                    .angle_between(view.forward())
                    .to_degrees(),
            });
            Glance {
                time_ms,
                target: targets.min_by(|a, b| a.degrees_off.total_cmp(&b.degrees_off)),
            }
        };
        Self(rows.map(glance).collect())
    }

    /// What a shot at this time was fired at. It looks a little back, as a killing shot's target
    /// is gone by the frame that reports it.
    pub fn at(&self, time_ms: u32) -> Option<Glance> {
        let earlier =
            self.0[..self.0.partition_point(|glance| glance.time_ms <= time_ms)].iter().rev();
        let within = |ms| earlier.clone().take_while(move |glance| glance.time_ms + ms >= time_ms);
        let aimed = within(AFTERIMAGE_MS).find(|glance| glance.target.is_some());
        aimed.or(within(STALE_MS).next()).copied()
    }

    /// For each new sighting that drew a shot, when it was and how long that took.
    pub fn reactions_s(&self, shots: &[Shot]) -> Vec<(u32, f32)> {
        let lives = self.0.chunk_by(|a, b| b.time_ms.abs_diff(a.time_ms) <= STALE_MS);
        lives.flat_map(|life| reactions_s(life, shots)).collect()
    }
}

fn reactions_s(life: &[Glance], shots: &[Shot]) -> Vec<(u32, f32)> {
    let seen = life.iter().filter(|glance| glance.target.is_some()).map(|glance| glance.time_ms);
    let times: Vec<u32> = seen.collect();
    let encounters = times.chunk_by(|a, b| b.abs_diff(*a) < QUIET_MS);
    let reaction = |encounter: &[u32]| {
        let (first_ms, last_ms) = (encounter[0], encounter[encounter.len() - 1]);
        // Who meets an opponent just after spawning had no quiet second.
        let quiet_from = first_ms.checked_sub(QUIET_MS).filter(|&ms| ms >= life[0].time_ms)?;
        let shot = shots.get(shots.partition_point(|shot| shot.time_ms < quiet_from))?;
        let delay_ms = shot.time_ms.checked_sub(first_ms)?;
        let is_answer = delay_ms <= SLOWEST_REACTION_MS && shot.time_ms <= last_ms + STALE_MS;
        is_answer.then_some((first_ms, seconds(delay_ms)))
    };
    encounters.filter_map(reaction).collect()
}
