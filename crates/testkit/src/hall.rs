//! A small level for the tests of movement and of inverse dynamics.

use crate::maps::{block, entity, point, world};
use fragmime_world::World;

/// The [`hall`] for Quake II, with a ladder up the tower's west side (y 600..680), a slick floor
/// around (0, -600), a conveyor eastward around (300, -600) and a duct 32 high at x 200..300, y 200..400.
pub fn quake2_hall() -> World {
    let flagged = |min, max, flags: &str| {
        block(min, max, "steel").replace(" 1 1\n", &format!(" 1 1 {flags} 0\n"))
    };
    let extras = [
        block([508, 600, 0], [512, 680, 200], "ladder1"),
        flagged([-100, -700, 0], [100, -500, 1], "0 2"),
        flagged([200, -700, 0], [400, -500, 1], "262144 0"),
        block([200, 200, 32], [300, 400, 200], "stone"),
    ];
    hall_with(&extras.concat(), &point("item_armor_shard", [0, -100, 24]))
}

/// A hall 2048 across with its floor at 0. East of x = 512 lie a 16-unit step (y 0..256), a 40-unit
/// ledge (y 256..512) and a 200-unit tower (y 512..768). West of x = -512 is a pool whose surface
/// is at -8. A teleporter stands at (0, 900) and a push trigger at (0, -900),
/// and a lift at (864, -836) rises to 208.
pub fn hall() -> World {
    hall_with("", "")
}

fn hall_with(brushes: &str, entities: &str) -> World {
    let walls = [
        ([-512, -1024, -272], [1024, 1024, 0]),
        ([-1024, -1024, -272], [-512, 1024, -256]),
        ([-1024, -1024, 512], [1024, 1024, 528]),
        ([-1040, -1040, -272], [-1024, 1040, 528]),
        ([1024, -1040, -272], [1040, 1040, 528]),
        ([-1024, -1040, -272], [1024, -1024, 528]),
        ([-1024, 1024, -272], [1024, 1040, 528]),
        ([512, 0, 0], [1024, 256, 16]),
        ([512, 256, 0], [1024, 512, 40]),
        ([512, 512, 0], [1024, 768, 200]),
    ];
    let solid = walls.map(|(min, max)| block(min, max, "stone")).concat();
    let pool = block([-1024, -1024, -256], [-512, 1024, -8], "*water");
    let gate = block([-200, 880, 0], [200, 920, 128], "trigger");
    let fan = block([-32, -932, 0], [32, -868, 32], "trigger");
    let exit = [("targetname", "exit"), ("origin", "0 -400 0"), ("angle", "0")];
    let own = [
        point("info_player_deathmatch", [0, 0, 24]),
        entity("trigger_teleport", &[("target", "exit")], &gate),
        entity("info_teleport_destination", &exit, ""),
        entity("func_plat", &[], &block([800, -900, 0], [928, -772, 208], "steel")),
        entity("trigger_push", &[("angle", "-1"), ("speed", "60")], &fan),
    ];
    world("hall", &(solid + &pool + brushes), &(own.concat() + entities))
}
