//! The bundled arenas.

use fragmime_core::{Angles, Game, Vec3};
use fragmime_world::{Hull, World};

const ARENAS: [&str; 2] =
    [include_str!("../../../maps/millrace.map"), include_str!("../../../maps/kiln.map")];

#[test]
fn every_item_and_spawn_has_room() {
    for (text, game) in ARENAS.into_iter().flat_map(|text| Game::ALL.map(|game| (text, game))) {
        let world = World::load(text.as_bytes(), "arena").unwrap();
        let world = world.under(game).unwrap();
        let layout = world.layout();
        let written = text.matches("\"item_").count() + text.matches("\"weapon_").count();
        assert_eq!(layout.items.len(), written, "{}", world.title());
        assert!(layout.spawns.len() >= 6 && !layout.teleporters.is_empty());
        let exits = layout.teleporters.iter().map(|teleporter| teleporter.exit);
        for origin in layout.spawns.iter().map(|spawn| spawn.origin).chain(exits) {
            let fall = world.trace(Hull::Player, origin, origin - Vec3::Z * 16.0);
            assert!(!fall.start_solid && fall.fraction < 1.0, "{} at {origin}", world.title());
        }
    }
}

#[test]
fn no_line_leads_out() {
    for text in ARENAS {
        let world = World::load(text.as_bytes(), "arena").unwrap();
        for spawn in &world.layout().spawns {
            for turn in 0..5000 {
                let view = Angles::new(turn as f32 * 0.036 - 90.0, turn as f32 * 137.5);
                let far = spawn.origin + view.forward() * 8000.0;
                assert!(world.trace(Hull::Point, spawn.origin, far).fraction < 1.0);
            }
        }
    }
}
