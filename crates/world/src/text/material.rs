//! What a brush's textures and flags make of it.

use super::parse::BrushText;
use crate::Contents;
use crate::brushes::Flags;

const SKY_SURFACE: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Material {
    pub flags: Flags,
    pub is_sky: bool,
}

impl Material {
    /// The first face that is drawn decides, by its name and its flags.
    pub fn of(text: &BrushText) -> Self {
        let face = text.textures.iter().position(|name| !name.ends_with("skip"));
        let (name, [written, surface]) =
            face.map_or(("", [0, 0]), |face| (text.textures[face].as_str(), text.flags[face]));
        let written = Flags(written);
        let named = match name {
            "hint" | "origin" => return Self { flags: Flags::default(), is_sky: false },
            "clip" => Flags::PLAYER_CLIP,
            _ if name.starts_with("*lava") => Flags::LAVA,
            _ if name.starts_with("*slime") => Flags::SLIME,
            _ if name.starts_with('*') => Flags::WATER,
            _ if name.starts_with("ladder") => Flags::LADDER,
            _ => Flags::default(),
        };
        let flags = written.with(named).or_solid();
        Self { flags, is_sky: name.starts_with("sky") || surface & SKY_SURFACE != 0 }
    }

    /// What a point meets.
    pub fn contents(self) -> Contents {
        if self.is_sky { Contents::Sky } else { self.flags.contents() }
    }

    /// Mist, or an instruction to other compilers.
    pub fn is_ignored(self) -> bool {
        self.contents() == Contents::Empty && !self.flags.stops_players()
    }
}
