//! One level of play, whatever it came from.

use crate::{
    CommandTrack, Event, InventoryTrack, ItemTrack, MoverTrack, Physics, PlayerId, ProjectileTrack,
    Rules, Track,
};
use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The map's name, without folder or extension.
    pub map: String,
    pub rules: Rules,
    /// A variant with other rules than ordinary deathmatch, such as "midair" or "ctf".
    pub variant: Option<String>,
    pub physics: Physics,
    pub viewpoint: Viewpoint,
    /// The clock starts at 0, and stands still while the game is paused.
    pub duration_ms: u32,
    /// The match without its countdown and scoreboard; the whole level where there is no match.
    pub match_ms: Range<u32>,
    /// Without spectators.
    pub players: Vec<Player>,
    pub items: Vec<ItemTrack>,
    /// In order of first appearance.
    pub projectiles: Vec<ProjectileTrack>,
    pub movers: Vec<MoverTrack>,
    /// In order of time.
    pub events: Vec<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewpoint {
    /// Everyone is seen all the time.
    Server,
    /// Only what was near this player is seen.
    FirstPerson(PlayerId),
    Spectator,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub slot: u8,
    /// Plain text, but chosen by a stranger: escape it wherever it is written.
    pub name: String,
    pub team: String,
    pub is_bot: bool,
    /// The final score.
    pub frags: i32,
    pub track: Track,
    pub inventory: InventoryTrack,
    /// Empty where the demo holds none.
    pub commands: CommandTrack,
}

impl Recording {
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    /// The players whose whole play the recording shows.
    pub fn followed(&self) -> Vec<PlayerId> {
        let shown = |id: &PlayerId| match self.viewpoint {
            Viewpoint::Server => true,
            Viewpoint::FirstPerson(recorder) => *id == recorder,
            Viewpoint::Spectator => false,
        };
        self.player_ids().filter(shown).filter(|&id| !self.player(id).track.is_empty()).collect()
    }

    pub fn are_teammates(&self, one: PlayerId, other: PlayerId) -> bool {
        let team = &self.player(one).team;
        self.rules.teams && one != other && !team.is_empty() && *team == self.player(other).team
    }

    /// Tells one play from another, whatever its file is called and however it is packed.
    /// Bot files store it, so it must stay the same from release to release.
    pub fn fingerprint(&self) -> u64 {
        let followed = self
            .followed()
            .into_iter()
            .flat_map(|id| self.player(id).track.origin.iter().take(2000));
        let words = followed.flat_map(|origin| origin.as_ivec3().to_array());
        // FNV-1a, a word at a time.
        words.fold(0xcbf2_9ce4_8422_2325, |hash, word| {
            (hash ^ u64::from(word as u32)).wrapping_mul(0x100_0000_01b3)
        })
    }

    pub fn events_in(&self, span_ms: Range<u32>) -> &[Event] {
        let before = |limit| self.events.partition_point(|event| event.time_ms < limit);
        &self.events[before(span_ms.start)..before(span_ms.end.max(span_ms.start))]
    }
}
