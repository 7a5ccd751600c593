//! What a recording shows of a player at one moment, for working out what happened.

use crate::timeline::Timeline;
use fragmime_core::quakeworld::PLAYER_BOX;
use fragmime_core::{EventKind, PlayerId, Recording, SoundKind, Vec3, Viewpoint, WeaponId};

/// Whether the demo shows all that happens to the player.
pub(crate) fn is_followed(recording: &Recording, player: PlayerId) -> bool {
    [Viewpoint::Server, Viewpoint::FirstPerson(player)].contains(&recording.viewpoint)
}

/// The row that shows the player at about this time.
pub(crate) fn row_near(recording: &Recording, player: PlayerId, time_ms: u32) -> Option<usize> {
    let track = &recording.player(player).track;
    track.row_at(time_ms).filter(|&row| time_ms - track.time_ms[row] <= 200)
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
    let heard = recording.events.iter().filter_map(|event| match event.kind {
        EventKind::Sound { player: Some(player), kind: SoundKind::Shot(weapon), origin }
            if wanted(weapon) =>
        {
            let row = row_near(recording, player, event.time_ms);
            let aim = row.map(|row| recording.player(player).track.view[row].forward());
            let muzzle = recording.rules.game.muzzle(origin);
            Some((event.time_ms, Launch { player, weapon, muzzle, aim }))
        }
        _ => None,
    });
    heard.collect()
}

impl Launch {
    /// How far `point` lies from the line of fire, forgiving the turn of a frame.
    pub fn misaim(&self, point: Vec3) -> f32 {
        let path = point - self.muzzle;
        let miss = |aim: Vec3| path.distance(aim * path.length()) * 100.0 / (path.length() + 100.0);
        self.aim.map_or(30.0, miss)
    }
}
