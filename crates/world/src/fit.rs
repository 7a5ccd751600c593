//! Whether play belongs to a map: by geometry and not by name, as map files get renamed.

use crate::{Hull, World};
use fragmime_core::{Recording, Vec3};

/// On the right map nearly every position is in open space.
const FITTING_SHARE: f32 = 0.9;

impl World {
    /// Whether the recording was played here.
    pub fn fits(&self, recording: &Recording) -> bool {
        if self.is_sketch() {
            return recording.rules.game == self.game()
                && recording.map.eq_ignore_ascii_case(self.name());
        }
        let tracks = recording.followed().into_iter().map(|player| &recording.player(player).track);
        let rows = tracks.flat_map(|track| track.origin.iter().zip(&track.alive).step_by(10));
        let living = rows.filter(|(_, alive)| **alive).map(|(origin, _)| *origin);
        recording.rules.game == self.game() && self.holds(living)
    }

    /// Whether a player can be at nearly all of these places.
    pub fn holds(&self, origins: impl Iterator<Item = Vec3>) -> bool {
        let is_open =
            |origin| self.bounds().contains(origin) && !self.is_solid(Hull::Point, origin);
        let open: Vec<bool> = origins.map(is_open).collect();
        open.iter().filter(|&&open| open).count() as f32 >= FITTING_SHARE * open.len() as f32
    }
}
