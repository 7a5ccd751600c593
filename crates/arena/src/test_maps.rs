//! A small level for the tests of movement and of inverse dynamics.

use fragmime_world::World;

/// A box, as the text of a .map file.
pub fn brush([x, y, z]: [i32; 3], [east, north, top]: [i32; 3], texture: &str) -> String {
    let faces = [
        [[x, 0, 0], [x, 1, 0], [x, 0, 1]],
        [[east, 0, 0], [east, 0, 1], [east, 1, 0]],
        [[0, y, 0], [0, y, 1], [1, y, 0]],
        [[0, north, 0], [1, north, 0], [0, north, 1]],
        [[0, 0, z], [1, 0, z], [0, 1, z]],
        [[0, 0, top], [0, 1, top], [1, 0, top]],
    ];
    let face = |points: [[i32; 3]; 3]| {
        let points = points.map(|[x, y, z]| format!("( {x} {y} {z} )")).join(" ");
        format!("{points} {texture} 0 0 0 1 1\n")
    };
    format!("{{\n{}}}\n", faces.map(face).concat())
}

fn entity(pairs: &[(&str, &str)], brushes: &str) -> String {
    let pairs: String =
        pairs.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n{pairs}{brushes}}}\n")
}

/// The [`hall`] for Quake II, with a ladder up the tower's west side (y 600..680), a slick floor
/// around (0, -600), a conveyor eastward around (300, -600) and a duct 32 high at x 200..300, y 200..400.
pub fn quake2_hall() -> World {
    let flagged = |min, max, flags: &str| {
        brush(min, max, "steel").replace(" 1 1\n", &format!(" 1 1 {flags} 0\n"))
    };
    let extras = [
        brush([508, 600, 0], [512, 680, 200], "ladder1"),
        flagged([-100, -700, 0], [100, -500, 1], "0 2"),
        flagged([200, -700, 0], [400, -500, 1], "262144 0"),
        brush([200, 200, 32], [300, 400, 200], "stone"),
    ];
    let shard = entity(&[("classname", "item_armor_shard"), ("origin", "0 -100 24")], "");
    World::load((hall_text(&extras.concat()) + &shard).as_bytes(), "hall").unwrap()
}

/// A hall 2048 across with its floor at 0. East of x = 512 lie a 16-unit step (y 0..256), a 40-unit
/// ledge (y 256..512) and a 200-unit tower (y 512..768). West of x = -512 is a pool whose surface
/// is at -8. A teleporter stands at (0, 900) and a push trigger at (0, -900),
/// and a lift at (864, -836) rises to 208.
pub fn hall() -> World {
    World::load(hall_text("").as_bytes(), "hall").unwrap()
}

fn hall_text(extras: &str) -> String {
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
    let solid = walls.map(|(min, max)| brush(min, max, "stone")).concat();
    let pool = brush([-1024, -1024, -256], [-512, 1024, -8], "*water");
    let gate = brush([-200, 880, 0], [200, 920, 128], "trigger");
    let fan = brush([-32, -932, 0], [32, -868, 32], "trigger");
    let exit = [
        ("classname", "info_teleport_destination"),
        ("targetname", "exit"),
        ("origin", "0 -400 0"),
        ("angle", "0"),
    ];
    let text = [
        entity(&[("classname", "worldspawn")], &(solid + &pool + extras)),
        entity(&[("classname", "info_player_deathmatch"), ("origin", "0 0 24")], ""),
        entity(&[("classname", "trigger_teleport"), ("target", "exit")], &gate),
        entity(&exit, ""),
        entity(&[("classname", "func_plat")], &brush([800, -900, 0], [928, -772, 208], "steel")),
        entity(&[("classname", "trigger_push"), ("angle", "-1"), ("speed", "60")], &fan),
    ];
    text.concat()
}
