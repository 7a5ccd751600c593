//! What a recording shows of a player at one moment, for working out what happened.

use crate::timeline::Timeline;
use fragmime_core::quakeworld::PLAYER_BOX;
use fragmime_core::{
    EventKind, Inventory, PlayerId, Recording, SoundKind, Vec3, Viewpoint, WeaponId,
};

/// Whether the demo shows all that happens to the player.
pub(crate) fn is_followed(recording: &Recording, player: PlayerId) -> bool {
    [Viewpoint::Server, Viewpoint::FirstPerson(player)].contains(&recording.viewpoint)
}

/// The changes of belongings that were seen to happen, each with its time and what came before it.
pub(crate) fn inventory_changes(
    recording: &Recording,
    player: PlayerId,
) -> impl Iterator<Item = (u32, &Inventory, &Inventory)> {
    let track = &recording.player(player).inventory;
    (track.inventory.windows(2).zip(track.time_ms.iter().skip(1)))
        .map(|(pair, &time_ms)| (time_ms, &pair[0], &pair[1]))
        .filter(move |&(time_ms, ..)| {
            recording.is_followed_through(player, time_ms.saturating_sub(1)..time_ms)
        })
}

/// The row that shows the player at about this time.
pub(crate) fn row_near(recording: &Recording, player: PlayerId, time_ms: u32) -> Option<usize> {
    let times = &recording.player(player).track.time_ms;
    row_at(times, time_ms).filter(|&row| time_ms - times[row] <= 200)
}

/// The last row at or before `time_ms`. Frames come evenly, so a guess saves most of the search.
fn row_at(times: &[u32], time_ms: u32) -> Option<usize> {
    let (&first, &last) = (times.first()?, times.last()?);
    let share = time_ms.checked_sub(first)? as f32 / (last - first).max(1) as f32;
    let guess = ((share * times.len() as f32) as usize).min(times.len() - 1);
    let mut margin = 16;
    loop {
        let (from, to) = (guess.saturating_sub(margin), times.len().min(guess + margin));
        if times[from] <= time_ms && times.get(to).is_none_or(|&after| after > time_ms) {
            return Some(from + times[from..to].partition_point(|&time| time <= time_ms) - 1);
        }
        margin *= 4;
    }
}

/// From the box of a player at `origin` to a point. Both games have the same box.
pub(crate) fn gap(origin: Vec3, point: Vec3) -> f32 {
    let body = PLAYER_BOX.moved(origin);
    point.distance(point.clamp(body.min, body.max))
}

/// A shot as it was heard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Launch {
    pub player: PlayerId,
    pub weapon: WeaponId,
    pub muzzle: Vec3,
    /// Where the shooter was seen.
    aim: Option<Vec3>,
}

/// The shots of the weapons that are `wanted`.
pub(crate) fn launches(
    recording: &Recording,
    wanted: impl Fn(WeaponId) -> bool,
) -> Timeline<Launch> {
    let mut launches = Timeline::default();
    for event in &recording.events {
        if let EventKind::Sound { player: Some(player), kind: SoundKind::Shot(weapon), origin } =
            event.kind
            && wanted(weapon)
        {
            let row = row_near(recording, player, event.time_ms);
            let aim = row.map(|row| recording.player(player).track.view[row].forward());
            let muzzle = recording.rules.game.muzzle(origin);
            launches.push(event.time_ms, Launch { player, weapon, muzzle, aim });
        }
    }
    launches
}

impl Launch {
    /// How far `point` lies from the line of fire, forgiving the turn of a frame.
    pub fn misaim(&self, point: Vec3) -> f32 {
        let path = point - self.muzzle;
        let miss = |aim: Vec3| path.distance(aim * path.length()) * 100.0 / (path.length() + 100.0);
        self.aim.map_or(30.0, miss)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_guess_finds_the_row_that_a_search_does(
            mut times in prop::collection::vec(prop_oneof![5u32..40, 5u32..4000], 0..400),
            time_ms in prop_oneof![0u32..40, 0u32..5000],
        ) {
            times.sort_unstable();
            let expected = times.iter().rposition(|&time| time <= time_ms);
            prop_assert_eq!(row_at(&times, time_ms), expected);
        }
    }
}
