//! What a demo says outright but is no event yet, in order of time.

use crate::span::Mark;
use crate::timeline::Timeline;
use fragmime_core::{ItemKind, PlayerId, Powerups, Vec3, WeaponId};
use std::ops::Range;

#[derive(Debug, Default)]
pub(super) struct Notes {
    /// The lines at the level of obituaries.
    pub lines: Timeline<String>,
    pub marks: Vec<(u32, Mark)>,
    /// What the marks come to, once the level has ended.
    pub matches: Vec<Range<u32>>,
    /// Where blood or sparks show that a hit landed. An explosion shows them at its centre, once for each victim.
    pub wounds: Timeline<Vec3>,
    pub rails: Timeline<[Vec3; 2]>,
    /// A spawn or a teleport.
    pub arrivals: Timeline<PlayerId>,
    pub hard_landings: Timeline<PlayerId>,
    /// From a player's own screen, or from a scoreboard.
    pub scores: Timeline<(PlayerId, i32)>,
}

impl Notes {
    pub fn events(&self) -> usize {
        let moves = self.arrivals.len() + self.hard_landings.len();
        self.marks.len() + self.wounds.len() + self.rails.len() + moves + self.scores.len()
    }
}

/// What a player's screen shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Vitals {
    pub health: i16,
    /// The points and the share; `None` while power armour hides them.
    pub armour: Option<(i16, f32)>,
    pub weapon: Option<WeaponId>,
    /// For the weapon in hand.
    pub ammo: u16,
    /// Those that run out.
    pub powerups: Powerups,
    /// The last item taken, for a few seconds.
    pub taken: Option<ItemKind>,
    pub is_hurt: bool,
}
