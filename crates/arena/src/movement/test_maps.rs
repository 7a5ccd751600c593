//! A small level for the tests of movement and of steps.

use fragmime_world::World;

fn brush([x, y, z]: [i32; 3], [east, north, top]: [i32; 3], texture: &str) -> String {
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

/// A hall 2048 across with its floor at 0. East of x = 512 lie a 16-unit step (y 0..256), a 40-unit
/// ledge (y 256..512) and a 200-unit tower (y 512..768). West of x = -512 is a pool whose surface
/// is at -8. A teleporter stands at (0, 900) and a push trigger at (0, -900),
/// and a lift at (864, -836) rises to 208.
pub(crate) fn hall() -> World {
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
        entity(&[("classname", "worldspawn")], &(solid + &pool)),
        entity(&[("classname", "info_player_deathmatch"), ("origin", "0 0 24")], ""),
        entity(&[("classname", "trigger_teleport"), ("target", "exit")], &gate),
        entity(&exit, ""),
        entity(&[("classname", "func_plat")], &brush([800, -900, 0], [928, -772, 208], "steel")),
        entity(&[("classname", "trigger_push"), ("angle", "-1"), ("speed", "60")], &fan),
    ];
    World::load(text.concat().as_bytes(), "hall").unwrap()
}
