//! What a player did in combat and about items, read from a recording.

mod shots;
mod sight;
mod signs;
mod team;
mod timing;

pub(crate) use shots::{Reach, Shot};
pub(crate) use signs::{Count, Signs};
pub(crate) use team::Teamwork;
pub(crate) use timing::Timing;

use crate::play::most_players_at_once;
use fragmime_core::{EventKind, PlayerId, Recording, Vec3};
use fragmime_world::World;
use sight::Lookout;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub(crate) struct Behaviour {
    /// There was a map to tell what the player saw.
    pub has_sight: bool,
    /// The recording says who hurt whom.
    pub has_damage: bool,
    /// The numbers of players in the matches.
    pub crowds: BTreeSet<usize>,
    pub alive_s: f32,
    pub shots: Vec<Shot>,
    /// From an opponent coming into view to the first shot.
    pub reactions_s: Vec<f32>,
    /// Of the lives that ended in death.
    pub lives_s: Vec<f32>,
    /// Where the player stood at each kill of an opponent.
    pub kills: Vec<Vec3>,
    pub suicides: u32,
    pub pickups: BTreeMap<&'static str, u32>,
    pub timing: Timing,
    pub signs: Signs,
    pub team: Teamwork,
}

impl Behaviour {
    /// One for each of these spans of the match. A life belongs to the span in which it ends.
    pub fn in_spans(
        recording: &Recording,
        player: PlayerId,
        world: Option<&World>,
        spans_ms: &[Range<u32>],
    ) -> Vec<Self> {
        let lookout = world.map(|world| Lookout::of(recording, player, world));
        let has_damage = shots::names_attackers(recording);
        let shots = shots::of(recording, player, lookout.as_ref(), has_damage);
        let reactions_s = lookout.as_ref().map(|it| it.reactions_s(&shots)).unwrap_or_default();
        let lives_s = lives_s(recording, player);
        let of_span = |span_ms: &Range<u32>| {
            let tally = recording.tally_in(player, span_ms.clone());
            let shots = shots.iter().filter(|shot| span_ms.contains(&shot.time_ms));
            Self {
                has_sight: lookout.is_some(),
                has_damage,
                crowds: [most_players_at_once(recording)].into(),
                alive_s: seconds(living_steps(recording, player, span_ms).map(|it| it.1).sum()),
                shots: shots.copied().collect(),
                reactions_s: within(&reactions_s, span_ms),
                lives_s: within(&lives_s, span_ms),
                kills: kills(recording, player, span_ms),
                suicides: tally.suicides,
                pickups: tally.pickups,
                timing: Timing::of(recording, player, span_ms),
                signs: Signs::of(recording, player, world.zip(lookout.as_ref()), span_ms),
                team: Teamwork::of(recording, player, world, span_ms),
            }
        };
        spans_ms.iter().map(of_span).collect()
    }

    pub fn pooled<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut pool = Self::default();
        for part in parts {
            pool.has_sight |= part.has_sight;
            pool.has_damage |= part.has_damage;
            pool.crowds.extend(&part.crowds);
            pool.alive_s += part.alive_s;
            pool.shots.extend(&part.shots);
            pool.reactions_s.extend(&part.reactions_s);
            pool.lives_s.extend(&part.lives_s);
            pool.kills.extend(&part.kills);
            pool.suicides += part.suicides;
            part.pickups.iter().for_each(|(item, n)| *pool.pickups.entry(item).or_default() += n);
            pool.timing.add(&part.timing);
            pool.signs.add(&part.signs);
            pool.team.add(&part.team);
        }
        pool
    }
}

fn within(timed: &[(u32, f32)], span_ms: &Range<u32>) -> Vec<f32> {
    timed.iter().filter(|(time_ms, _)| span_ms.contains(time_ms)).map(|it| it.1).collect()
}

/// Each row of the track that the player reached alive, and how long that took.
fn living_steps(
    recording: &Recording,
    player: PlayerId,
    span_ms: &Range<u32>,
) -> impl Iterator<Item = (usize, u32)> {
    // The player was not in the game during a longer gap.
    const LONGEST_GAP_MS: u32 = 2000;
    let track = &recording.player(player).track;
    (1..track.len())
        .filter(|&row| track.alive[row - 1] && span_ms.contains(&track.time_ms[row]))
        .filter(move |&row| recording.counts(player, track.time_ms[row]))
        .map(|row| (row, track.time_ms[row].saturating_sub(track.time_ms[row - 1])))
        .map(|(row, step_ms)| (row, if step_ms <= LONGEST_GAP_MS { step_ms } else { 0 }))
}

/// The time of each death, and how long the life had lasted.
fn lives_s(recording: &Recording, player: PlayerId) -> Vec<(u32, f32)> {
    let track = &recording.player(player).track;
    let (mut lives_s, mut life_ms) = (Vec::new(), 0);
    for (row, step_ms) in living_steps(recording, player, &recording.match_ms) {
        life_ms += step_ms;
        if !track.alive[row] && life_ms > 0 {
            lives_s.push((track.time_ms[row], seconds(std::mem::take(&mut life_ms))));
        }
    }
    lives_s
}

fn kills(recording: &Recording, player: PlayerId, span_ms: &Range<u32>) -> Vec<Vec3> {
    let events = recording.events_in(span_ms.clone()).iter();
    let places = events.filter_map(|event| match event.kind {
        EventKind::Death { victim, killer, .. }
            if killer == Some(player)
                && recording.counts(player, event.time_ms)
                && are_opponents(recording, player, victim) =>
        {
            origin_at(recording, player, event.time_ms)
        }
        _ => None,
    });
    places.collect()
}

fn are_opponents(recording: &Recording, one: PlayerId, other: PlayerId) -> bool {
    one != other && !recording.are_teammates(one, other)
}

fn origin_at(recording: &Recording, player: PlayerId, time_ms: u32) -> Option<Vec3> {
    let track = &recording.player(player).track;
    track.row_at(time_ms).map(|row| track.origin[row])
}

fn seconds(ms: u32) -> f32 {
    ms as f32 / 1000.0
}
