//! What a survey keeps of one match.

use fragmime_core::{Effect, Event, EventKind, PlayerId, Recording, Vec3};
use fragmime_eval::Sample;
use fragmime_world::World;
use std::collections::BTreeSet;

/// A pickup is contested if the taker traded damage this soon before or after it, with an opponent this near.
const CONTEST_MS: u32 = 3000;
const CONTEST_REACH: f32 = 700.0;

#[derive(Default)]
pub(super) struct Play {
    /// Of every living player, at 10 Hz.
    pub positions: Vec<Vec3>,
    pub deaths: Vec<Vec3>,
    pub suicides: u32,
    pub lives: Vec<Life>,
    /// The row of the layout's item, and whether it was contested.
    pub pickups: Vec<(usize, bool)>,
    /// For each kill, the rows of the items that the killer and the victim had taken since they spawned.
    pub fights: Vec<[BTreeSet<usize>; 2]>,
}

/// The times are since the spawn.
#[derive(Default)]
pub(super) struct Life {
    /// A row of the layout's.
    pub spawn: usize,
    pub weapon_ms: Option<u32>,
    pub armour_ms: Option<u32>,
    /// `None` for one that the end of the match cut short.
    pub death_ms: Option<u32>,
}

/// A life under way.
#[derive(Clone, Default)]
struct Current {
    row: usize,
    began_ms: u32,
    taken: BTreeSet<usize>,
}

impl Play {
    pub fn of(recording: &Recording, world: &World) -> Self {
        let samples = Sample::all(recording);
        let positions = samples.iter().flat_map(Sample::origins).collect();
        let mut play = Self { positions, ..Self::default() };
        let mut current: Vec<Option<Current>> = vec![None; recording.players.len()];
        for &Event { time_ms, kind } in &recording.events {
            match kind {
                EventKind::Spawn { player } => {
                    let spawn = spawn_of(recording, player, time_ms, world);
                    let row = play.lives.len();
                    play.lives.push(Life { spawn, ..Life::default() });
                    current[player.index()] =
                        Some(Current { row, began_ms: time_ms, taken: BTreeSet::new() });
                }
                EventKind::Pickup { player, item, origin } => {
                    let spot = world.layout().item_near(item, origin);
                    let (Some(spot), Some(life)) = (spot, &mut current[player.index()]) else {
                        continue;
                    };
                    life.taken.insert(spot);
                    play.pickups.push((spot, is_contested(recording, player, time_ms, origin)));
                    let first = match world.game().item(item).effect {
                        Effect::Weapon { .. } => &mut play.lives[life.row].weapon_ms,
                        Effect::Armour { .. } => &mut play.lives[life.row].armour_ms,
                        _ => continue,
                    };
                    first.get_or_insert(time_ms - life.began_ms);
                }
                EventKind::Death { victim, killer, .. } => {
                    play.deaths.extend(origin_at(recording, victim, time_ms));
                    let Some(life) = current[victim.index()].clone() else { continue };
                    play.lives[life.row].death_ms = Some(time_ms - life.began_ms);
                    match killer.filter(|&killer| killer != victim) {
                        Some(killer) if recording.are_teammates(killer, victim) => {}
                        Some(killer) => {
                            let won = current[killer.index()].clone().unwrap_or_default();
                            play.fights.push([won.taken, life.taken]);
                        }
                        None => play.suicides += 1,
                    }
                }
                _ => {}
            }
        }
        play
    }
}

fn origin_at(recording: &Recording, player: PlayerId, time_ms: u32) -> Option<Vec3> {
    let track = &recording.player(player).track;
    Some(track.origin[track.row_at(time_ms)?])
}

/// The one nearest to where the player is next seen alive.
fn spawn_of(recording: &Recording, player: PlayerId, time_ms: u32, world: &World) -> usize {
    let (track, spawns) = (&recording.player(player).track, &world.layout().spawns);
    let mut rows = track.row_at(time_ms).unwrap_or(0)..track.len();
    let origin = rows.find(|&row| track.alive[row]).map_or(Vec3::ZERO, |row| track.origin[row]);
    (0..spawns.len()).min_by_key(|&row| spawns[row].origin.distance(origin) as u32).unwrap_or(0)
}

fn is_contested(recording: &Recording, taker: PlayerId, time_ms: u32, item: Vec3) -> bool {
    let around = recording.events_in(time_ms.saturating_sub(CONTEST_MS)..time_ms + CONTEST_MS);
    around.iter().any(|event| {
        let EventKind::Damage { victim, attacker: Some(attacker), .. } = event.kind else {
            return false;
        };
        let other = if victim == taker { attacker } else { victim };
        [victim, attacker].contains(&taker)
            && other != taker
            && !recording.are_teammates(taker, other)
            && origin_at(recording, other, event.time_ms)
                .is_some_and(|origin| origin.distance(item) < CONTEST_REACH)
    })
}
