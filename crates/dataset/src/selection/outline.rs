//! A few kilobytes about a recording: enough to choose among thousands without holding them.

use super::{Sides, person};
use fragmime_core::{Game, Player, PlayerId, Recording, Rules, Vec3, Viewpoint};
use fragmime_world::World;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

const MAX_PLACES: usize = 500;
/// Of each followed player, this many moves tell one play from another.
const OPENING_MOVES: usize = 500;
/// A longer time between two rows is a gap, and not play.
const MAX_FRAME_MS: u32 = 500;
/// What one row takes in memory, roughly.
const TRACK_ROW_BYTES: usize = 56;
const OTHER_ROW_BYTES: usize = 28;

#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    pub map: String,
    pub game: Game,
    pub mode: u8,
    pub sides: Sides,
    pub powerups: bool,
    pub variant: Option<String>,
    pub is_spectated: bool,
    pub match_ms: usize,
    pub fingerprint: u64,
    pub followed: Vec<Followed>,
    /// Of the whole recording in memory, roughly.
    pub(super) bytes: usize,
    /// The fingerprint alone is the same for all who wait at one spawn for the first half minute.
    opening: u64,
    /// Where the followed players were, at even intervals.
    places: Vec<[i16; 3]>,
}

/// A player whose whole play a recording shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Followed {
    pub id: PlayerId,
    pub name: String,
    pub is_bot: bool,
    /// Alive and inside the match.
    pub minutes: f32,
    /// Horizontal, in units a second.
    pub(super) mean_speed: f32,
    /// The words of the name that are no clan tags.
    pub(super) nicks: Vec<String>,
}

impl Followed {
    pub(super) fn in_file(&self, file: &str) -> String {
        format!("{} in {file}", self.name)
    }
}

impl Outline {
    pub fn of(recording: &Recording) -> Self {
        let ids = recording.followed();
        let players = Vec::from_iter(ids.iter().map(|&id| recording.player(id)));
        let followed = |(&id, player): (&PlayerId, &&Player)| Followed {
            id,
            name: player.name.clone(),
            is_bot: player.is_bot,
            mean_speed: mean_speed(id, recording),
            nicks: person::nicks(player, recording),
            minutes: minutes_of_play(id, recording),
        };
        Self {
            map: recording.map.clone(),
            game: recording.rules.game,
            mode: recording.rules.mode,
            sides: Sides::of(recording),
            powerups: recording.rules.powerups,
            variant: recording.variant.clone(),
            is_spectated: recording.viewpoint == Viewpoint::Spectator && ids.is_empty(),
            match_ms: recording.match_ms.len(),
            fingerprint: recording.fingerprint(),
            followed: ids.iter().zip(&players).map(followed).collect(),
            bytes: bytes(recording),
            opening: opening(&players),
            places: places(&players),
        }
    }

    pub fn rules(&self) -> Rules {
        let teams = matches!(self.sides, Sides::Teams(2..));
        Rules { game: self.game, mode: self.mode, teams, powerups: self.powerups }
    }

    /// As [`World::fits`], from fewer places.
    pub fn fits(&self, world: &World) -> bool {
        let places = self.places.iter().map(|place| Vec3::from(place.map(f32::from)));
        self.game == world.game()
            && match world.is_sketch() {
                true => self.map.eq_ignore_ascii_case(world.name()),
                false => world.holds(places),
            }
    }

    /// Narrows `fits`, the test for the map called `map`, by what all the levels show.
    ///
    /// A short run in one room can fit a foreign map by chance. So a level is refused if most play
    /// under its map's name does not fit, unless that name is `map` or the one with most play that does.
    pub fn fitting<F: Fn(&Self) -> bool>(
        levels: &[(&str, &Self)],
        map: &str,
        fits: F,
    ) -> impl Fn(&Self) -> bool + use<F> {
        let mut names = BTreeMap::<String, [usize; 2]>::new();
        for (_, level) in levels.iter().filter(|(_, level)| !level.followed.is_empty()) {
            names.entry(level.map.to_lowercase()).or_default()[usize::from(fits(level))] +=
                level.match_ms;
        }
        let most = names.values().map(|[_, fit]| *fit).max().unwrap_or(0);
        names.retain(|name, [unfit, fit]| {
            fit < unfit && *fit < most && !name.eq_ignore_ascii_case(map)
        });
        move |level| fits(level) && !names.contains_key(&level.map.to_lowercase())
    }

    /// The numbers of those that repeat another's play. The longest copy is the original, or else the first.
    pub(super) fn repeats<'a>(levels: impl Iterator<Item = (usize, &'a Self)>) -> BTreeSet<usize> {
        let (mut originals, mut repeats) = (BTreeMap::new(), BTreeSet::new());
        for (number, level) in levels {
            let copy = (number, level.followed.iter().map(|player| player.minutes).sum::<f32>());
            let original = originals.entry((level.fingerprint, level.opening)).or_insert(copy);
            if copy.1 > original.1 {
                repeats.insert(std::mem::replace(original, copy).0);
            } else if original.0 != number {
                repeats.insert(number);
            }
        }
        repeats
    }
}

fn minutes_of_play(id: PlayerId, recording: &Recording) -> f32 {
    let player = recording.player(id);
    let frames = player.track.time_ms.windows(2).zip(&player.track.alive);
    let played = frames.filter(|(times, alive)| **alive && recording.counts(id, times[0]));
    let lengths = played.map(|(times, _)| times[1].saturating_sub(times[0]));
    lengths.filter(|&ms| ms <= MAX_FRAME_MS).map(u64::from).sum::<u64>() as f32 / 60_000.0
}

fn mean_speed(id: PlayerId, recording: &Recording) -> f32 {
    let track = &recording.player(id).track;
    let (mut distance, mut total_ms) = (0.0, 0.0);
    for ((times, origins), &alive) in
        track.time_ms.windows(2).zip(track.origin.windows(2)).zip(&track.alive)
    {
        let ms = times[1].saturating_sub(times[0]);
        if alive && ms <= MAX_FRAME_MS && recording.counts(id, times[0]) {
            distance += f64::from((origins[1] - origins[0]).truncate().length());
            total_ms += f64::from(ms);
        }
    }
    (distance * 1000.0 / total_ms.max(1.0)) as f32
}

fn bytes(recording: &Recording) -> usize {
    let of_player = |player: &Player| {
        let other_rows = player.commands.time_ms.len() + player.inventory.time_ms.len();
        player.track.len() * TRACK_ROW_BYTES + other_rows * OTHER_ROW_BYTES
    };
    let flights = recording.projectiles.iter().map(|flight| flight.time_ms.len());
    recording.players.iter().map(of_player).sum::<usize>()
        + (flights.sum::<usize>() + recording.events.len()) * OTHER_ROW_BYTES
}

fn opening(players: &[&Player]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for player in players {
        let rests = player.track.origin.chunk_by(|one, next| one.as_ivec3() == next.as_ivec3());
        rests.take(OPENING_MOVES).for_each(|rest| rest[0].as_ivec3().hash(&mut hasher));
    }
    hasher.finish()
}

fn places(players: &[&Player]) -> Vec<[i16; 3]> {
    let rows: usize = players.iter().map(|player| player.track.len()).sum();
    let all = players.iter().flat_map(|player| player.track.origin.iter().zip(&player.track.alive));
    let living = all.step_by(rows.div_ceil(MAX_PLACES).max(1)).filter(|(_, alive)| **alive);
    living.map(|(origin, _)| origin.round().as_i16vec3().to_array()).collect()
}
