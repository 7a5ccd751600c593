//! What a player did in combat and about items, read from a recording.

mod armour;
mod shots;
mod sight;

pub(crate) use shots::{Reach, Shot};

use crate::play::most_players_at_once;
use fragmime_core::{EventKind, PlayerId, Recording, Vec3};
use fragmime_world::World;
use sight::Lookout;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default)]
pub(crate) struct Conduct {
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
    /// From an armour's return to this player taking it.
    pub armour_waits_s: Vec<f32>,
}

impl Conduct {
    pub fn of(recording: &Recording, player: PlayerId, world: Option<&World>) -> Self {
        let lookout = world.map(|world| Lookout::of(recording, player, world));
        let has_damage = shots::names_attackers(recording);
        let shots = shots::of(recording, player, lookout.as_ref(), has_damage);
        let (lives_s, last_life_s) = lives(recording, player);
        let tally = recording.tally(player);
        Self {
            has_sight: lookout.is_some(),
            has_damage,
            crowds: [most_players_at_once(recording)].into(),
            alive_s: lives_s.iter().sum::<f32>() + last_life_s,
            reactions_s: lookout.map(|lookout| lookout.reactions_s(&shots)).unwrap_or_default(),
            shots,
            lives_s,
            kills: kills(recording, player),
            suicides: tally.suicides,
            pickups: tally.pickups,
            armour_waits_s: armour::waits_s(recording, player),
        }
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
            pool.armour_waits_s.extend(&part.armour_waits_s);
        }
        pool
    }
}

/// How long each life lasted that ended in death, and then the one that did not.
fn lives(recording: &Recording, player: PlayerId) -> (Vec<f32>, f32) {
    // The player was not in the game during a longer gap.
    const LONGEST_GAP_MS: u32 = 2000;
    let track = &recording.player(player).track;
    let (mut lives_s, mut life_ms) = (Vec::new(), 0);
    for row in (1..track.len()).filter(|&row| recording.counts(player, track.time_ms[row])) {
        let step_ms = track.time_ms[row].saturating_sub(track.time_ms[row - 1]);
        if track.alive[row - 1] && step_ms <= LONGEST_GAP_MS {
            life_ms += step_ms;
        }
        if !track.alive[row] && life_ms > 0 {
            lives_s.push(seconds(std::mem::take(&mut life_ms)));
        }
    }
    (lives_s, seconds(life_ms))
}

fn kills(recording: &Recording, player: PlayerId) -> Vec<Vec3> {
    let events = recording.events_in(recording.match_ms.clone()).iter();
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
