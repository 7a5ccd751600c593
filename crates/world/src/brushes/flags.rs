//! What Quake II's brushes are made of.

use crate::Contents;
use fragmime_core::Vec3;

/// A brush's or a leaf's contents, as Quake II's files number them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Flags(pub u32);

impl Flags {
    pub const SOLID: Self = Self(1);
    const WINDOW: Self = Self(2);
    pub const LAVA: Self = Self(8);
    pub const SLIME: Self = Self(16);
    pub const WATER: Self = Self(32);
    pub const PLAYER_CLIP: Self = Self(0x1_0000);
    pub const LADDER: Self = Self(0x2000_0000);
    /// Mist, monster clip and origin brushes stop no player.
    const GHOSTLY: Self = Self(0x40 | 0x2_0000 | 0x100_0000);
    const CURRENTS_SHIFT: u32 = 18;

    pub fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// As a compiler takes a brush that says only how it behaves, and not what it is.
    pub fn or_solid(self) -> Self {
        let said =
            self.contents() != Contents::Empty || self.has(Self::PLAYER_CLIP.with(Self::GHOSTLY));
        if said { self } else { self.with(Self::SOLID) }
    }

    /// What a point meets. Windows stop shots.
    pub fn contents(self) -> Contents {
        let kinds = [
            (Self::SOLID.with(Self::WINDOW), Contents::Solid),
            (Self::LAVA, Contents::Lava),
            (Self::SLIME, Contents::Slime),
            (Self::WATER, Contents::Water),
        ];
        kinds.into_iter().find(|kind| self.has(kind.0)).map_or(Contents::Empty, |kind| kind.1)
    }

    pub fn stops_players(self) -> bool {
        self.contents() == Contents::Solid || self.has(Self::PLAYER_CLIP)
    }

    /// That of a side whose texture has the flags `finish`.
    pub fn surface(self, finish: u32) -> Surface {
        let currents = (self.0 >> Self::CURRENTS_SHIFT) as u16 & Surface::CURRENTS;
        let ladder = if self.has(Self::LADDER) { Surface::LADDER } else { 0 };
        let finish = finish as u16 & (Surface::SLICK | Surface::SKY) >> Surface::FINISH_SHIFT;
        Surface(currents | ladder | finish << Surface::FINISH_SHIFT)
    }
}

/// What is special about the side of a brush. Only Quake II has any such thing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Surface(u16);

impl Surface {
    pub const PLAIN: Self = Self(0);
    const CURRENTS: u16 = 0x3f;
    const LADDER: u16 = 0x40;
    const FINISH_SHIFT: u32 = 8;
    const SLICK: u16 = 2 << Self::FINISH_SHIFT;
    const SKY: u16 = 4 << Self::FINISH_SHIFT;

    pub(crate) fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it is slick or a conveyor.
    pub fn changes_footing(self) -> bool {
        self.0 & (Self::SLICK | Self::CURRENTS) != 0
    }

    pub fn is_ladder(self) -> bool {
        self.0 & Self::LADDER != 0
    }

    pub fn is_slick(self) -> bool {
        self.0 & Self::SLICK != 0
    }

    pub(crate) fn is_sky(self) -> bool {
        self.0 & Self::SKY != 0
    }

    /// The way that a conveyor or a liquid flows, with -1, 0 or 1 for each axis.
    #[inline]
    pub fn current(self) -> Vec3 {
        if self.0 & Self::CURRENTS == 0 {
            return Vec3::ZERO;
        }
        let bit = |index: u16| f32::from(self.0 >> index & 1);
        Vec3::new(bit(0) - bit(2), bit(1) - bit(3), bit(4) - bit(5))
    }
}
