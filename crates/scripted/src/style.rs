//! What sets the scripted players apart. Items and weapons go by their short names, and those
//! that a game lacks are passed over.

use fragmime_core::{Game, WeaponId};

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub name: &'static str,
    /// The items that it visits in turn. Without any, it takes whatever is of most use.
    pub circuit: &'static [&'static str],
    /// Best first.
    pub weapons: &'static [&'static str],
    /// Whether it puts a weapon away where the range does not suit it.
    pub picks_by_range: bool,
    /// Nearer than this, a launcher comes before them all.
    pub rocket_range: f32,
    /// Whether it jumps wherever a jump keeps it on its way.
    pub hops: bool,
    /// How far a dodge leads off its way, in degrees.
    pub dodge_degrees: f32,
    pub reaction_ms: u32,
    /// The standard deviation of its aim, in degrees.
    pub aim_error: f32,
}

impl Style {
    pub const BASELINE: Self = STYLES[2];

    /// Best first.
    pub fn weapons_in(&self, game: Game) -> impl Iterator<Item = WeaponId> {
        let named = move |name: &&str| game.weapon_ids().find(|&it| game.weapon(it).name == *name);
        self.weapons.iter().filter_map(named)
    }

    pub fn at(self, skill: f32) -> Self {
        let reaction_ms = (self.reaction_ms as f32 / skill) as u32;
        Self { reaction_ms, aim_error: self.aim_error / skill, ..self }
    }
}

pub(super) const STYLES: [Style; 3] = [
    Style {
        name: "rocketeer",
        circuit: &["ra", "ba", "rl", "rockets"],
        weapons: &["rl", "sng", "cg", "hb", "ssg", "ng", "mg", "sg", "lg", "rg", "axe", "blaster"],
        picks_by_range: false,
        rocket_range: 0.0,
        hops: true,
        dodge_degrees: 35.0,
        reaction_ms: 200,
        aim_error: 2.2,
    },
    Style {
        name: "zapper",
        circuit: &["ya", "ca", "mega", "lg", "rg"],
        weapons: &["lg", "rg", "sng", "cg", "hb", "ssg", "ng", "mg", "sg", "rl", "axe", "blaster"],
        picks_by_range: false,
        rocket_range: 0.0,
        hops: false,
        dodge_degrees: 60.0,
        reaction_ms: 200,
        aim_error: 4.6,
    },
    Style {
        name: "baseline",
        circuit: &[],
        weapons: &[
            "lg", "rg", "rl", "sng", "cg", "hb", "ssg", "ng", "mg", "sg", "gl", "axe", "blaster",
        ],
        picks_by_range: true,
        rocket_range: 0.0,
        hops: false,
        dodge_degrees: 50.0,
        reaction_ms: 150,
        aim_error: 10.5,
    },
];
