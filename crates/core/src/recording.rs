//! One level of play, whatever it came from.

use crate::{
    CommandTrack, Event, Inventory, InventoryTrack, ItemTrack, MoverTrack, Physics, PlayerId,
    ProjectileTrack, Rules, Track,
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
    /// Only what was near a camera is seen. It may follow players: see [`Player::watched_ms`].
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
    /// The stretches in which a spectator's camera looked through their eyes, in order of time.
    /// Outside them the track shows them only as somebody else saw them.
    pub watched_ms: Vec<Range<u32>>,
    /// The damage that they took is worked out from its effects, and not the server's own account.
    pub damage_is_inferred: bool,
}

impl Recording {
    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[id.index()]
    }

    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + use<> {
        (0..self.players.len() as u16).map(PlayerId)
    }

    /// The players whose whole play the recording shows, or, in a spectator's, whole stretches of it.
    pub fn followed(&self) -> Vec<PlayerId> {
        let shown = |id: &PlayerId| match self.viewpoint {
            Viewpoint::Server => true,
            Viewpoint::FirstPerson(recorder) => *id == recorder,
            Viewpoint::Spectator => !self.player(*id).watched_ms.is_empty(),
        };
        self.player_ids().filter(shown).filter(|&id| !self.player(id).track.is_empty()).collect()
    }

    /// Whether the recording shows all that happens to the player at this time.
    pub fn is_followed(&self, id: PlayerId, time_ms: u32) -> bool {
        self.is_followed_through(id, time_ms..time_ms)
    }

    /// From the span's start to its end, both included, without a break.
    pub fn is_followed_through(&self, id: PlayerId, span_ms: Range<u32>) -> bool {
        match self.viewpoint {
            Viewpoint::Server => true,
            Viewpoint::FirstPerson(recorder) => id == recorder,
            Viewpoint::Spectator => {
                let watched = &self.player(id).watched_ms;
                let row = watched.partition_point(|watched| watched.end <= span_ms.end);
                watched.get(row).is_some_and(|watched| watched.start <= span_ms.start)
            }
        }
    }

    /// Whether the player's play at this time is to be learned from and measured: it is inside the
    /// match, and a spectator's camera is not with somebody else.
    pub fn counts(&self, id: PlayerId, time_ms: u32) -> bool {
        self.match_ms.contains(&time_ms)
            && (self.viewpoint != Viewpoint::Spectator || self.is_followed(id, time_ms))
    }

    /// `None` while the recording does not show the player's belongings.
    pub fn inventory_at(&self, id: PlayerId, time_ms: u32) -> Option<&Inventory> {
        self.player(id).inventory.at(time_ms).filter(|_| self.is_followed(id, time_ms))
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
