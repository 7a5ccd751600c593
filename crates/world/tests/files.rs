#[path = "files/compiled.rs"]
mod compiled;
#[path = "files/limits.rs"]
mod limits;
#[path = "files/quake2.rs"]
mod quake2;

use compiled::{bsp, ibsp};
use fragmime_core::Vec3;
use fragmime_testkit::maps::{block, entity, room, room_text};
use fragmime_world::{Contents, Hull, MapError, Space, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn error(bytes: &[u8]) -> String {
    World::load(bytes, "bad").unwrap_err().to_string()
}

#[test]
fn both_versions_of_bsp_load() {
    for wide in [false, true] {
        let world = World::load(&bsp(wide, &[[-1, -2]]), "pond").unwrap();
        let contents = [-1.0, 20.0, 50.0].map(|height| world.contents(Vec3::Z * height));
        assert_eq!(contents, [Contents::Solid, Contents::Water, Contents::Empty]);
        assert_eq!(world.trace(Hull::Player, Vec3::Z * 64.0, Vec3::ZERO).end.z, 24.03125);
        assert_eq!(world.layout().items[0].origin.z, 0.03125);
        assert_eq!((world.title(), world.bounds().max), ("pond", Vec3::splat(100.0)));
        let floors: Vec<_> = world.floors().iter().map(|it| (it.centre().z, it.contents)).collect();
        assert_eq!(floors, [(0.0, Contents::Solid), (40.0, Contents::Water)]);
    }
}

#[test]
fn trees_that_loop_or_never_end_are_refused() {
    let chain = |length: i32, back: fn(i32) -> i32| -> Vec<[i32; 2]> {
        (1..length).map(|next| [next, back(next)]).chain([[-1, -2]]).collect()
    };
    assert!(error(&bsp(true, &[[1, -2], [0, -1]])).contains("loops"));
    assert!(error(&bsp(true, &chain(50_000, |_| -2))).contains("too deep"));
    assert!(error(&bsp(true, &chain(60, |next| next))).contains("too large"));
    assert!(error(&bsp(false, &[[7, -2]])).contains("clip node 7"));
}

#[test]
fn other_files_are_named_for_what_they_are() {
    assert_eq!(World::load(b"", "x").unwrap_err(), MapError::NotAMap);
    assert_eq!(World::load(b"\x89PNG", "x").unwrap_err(), MapError::NotAMap);
    assert!(error(b"IBSP\x2e\0\0\0").contains("Quake III"));
    assert!(error(b"IBSP\x26\0\0\0").contains("header is incomplete"));
    assert!(error(&bsp(false, &[[-1, -2]])[..200]).contains("cut off"));
}

#[test]
fn editors_dialects_give_the_same_world() {
    let plain = room_text(&block([0, 0, 0], [64, 64, 64], "{fence"), "");
    let valve = plain.replace(" 0 0 0 1 1\n", " [ 1 0 0 0 ] [ 0 -1 0 1e1 ] 0 1 1 // face\n");
    let windows = format!("\u{feff}// Game: Quake\n{valve}").replace('\n', "\r\n");
    let load = |text: &str| World::load(text.as_bytes(), "room").unwrap();
    assert_eq!(load(&plain).floors(), load(&windows).floors());
    assert_eq!(load(&windows).title(), "A room");
    let mac = windows.replace("\r\n", "\r");
    let utf16: Vec<u8> = mac.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(load(&plain).floors(), load(&mac).floors());
    assert_eq!(load(&plain).floors(), World::load(&utf16, "room").unwrap().floors());
}

#[test]
fn a_malformed_number_in_an_entity_is_given_its_line() {
    let first = room_text("", "").lines().count() + 1;
    let text = |class, pair| room_text("", &entity(class, &[pair], ""));
    let slips = [
        ("origin", "1,2,3"),
        ("origin", "1 2"),
        ("origin", "1 2 3 4"),
        ("origin", "1 nan 3"),
        ("angles", "(0 90 0)"),
        ("wait", "0,5"),
    ];
    for pair in slips {
        let error = error(text("item_cells", pair).as_bytes());
        assert!(
            error.starts_with(&format!("line {}: \"{}\" must be", first + 2, pair.0)),
            "{error}"
        );
        assert!(World::load(text("light", pair).as_bytes(), "room").is_ok());
    }
    let misspelt = error(text("item_cells", ("orgin", "1 2 3")).as_bytes());
    assert_eq!(misspelt, format!("line {first}: the item_cells has no \"origin\""));
}

#[test]
fn mistakes_in_text_are_given_their_line() {
    let text = entity("worldspawn", &[], &block([0, 0, 0], [64, 64, 64], "wall"));
    let with_line = |number: usize, line: &str| {
        let mut lines: Vec<_> = text.lines().collect();
        lines[number - 1] = line;
        error(lines.join("\n").as_bytes())
    };
    assert_eq!(with_line(5, "( 0 0 x )"), "line 5: expected a number, found `x`");
    assert!(
        with_line(6, "( 0 0 0 ) ( 1 0 0 ) ( 2 0 0 ) a").starts_with("line 6: the face's three")
    );
    assert_eq!(with_line(4, ""), "line 3: the brush's faces do not enclose a space");
    assert!(with_line(11, "").ends_with("found the end of the text"));
    assert!(with_line(2, "\"classname\" \"light\"").starts_with("line 1: the first entity"));
}

#[test]
fn textures_and_classes_decide_what_a_brush_is() {
    let at = |x: i32, texture| block([x, 0, 0], [x + 64, 64, 64], texture);
    let brushes = [at(-500, "*water1"), at(-400, "*SLIME"), at(-300, "*lava1"), at(-200, "clip")];
    let others = [
        entity("func_detail", &[], &at(-100, "rock")),
        entity("func_group", &[], &at(0, "rock")),
        entity("func_illusionary", &[], &at(100, "rock")),
    ];
    let world = room(&brushes.concat(), &others.concat());
    let found = [-500, -400, -300, -200, -100, 0, 100].map(|x| {
        let point = Vec3::new(x as f32 + 32.0, 32.0, 32.0);
        (world.contents(point), world.is_solid(Hull::Player, point))
    });
    use Contents::*;
    assert_eq!(found.map(|it| it.0), [Water, Slime, Lava, Empty, Solid, Solid, Empty]);
    assert_eq!(found.map(|it| it.1), [false, false, false, true, true, true, false]);

    let shot = world.trace(Hull::Point, Vec3::Z * 100.0, Vec3::Z * 999.0);
    assert!(shot.fraction < 1.0 && world.contents(shot.end) == Sky);
}

#[test]
fn floors_cover_the_ground_once_and_not_the_roof() {
    let floors = room(&block([0, 0, 0], [64, 64, 64], "rock"), "").floors();
    let area_at = |height: f32| -> f32 {
        let pieces = floors.iter().filter(|it| it.centre().z == height).map(|it| &it.corners);
        let edges = pieces.flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        edges.map(|(from, to)| from.cross(*to).z / 2.0).sum()
    };
    assert_eq!([area_at(0.0), area_at(64.0)], [1024.0 * 1024.0 - 4096.0, 4096.0]);
    assert!(floors.iter().all(|floor| floor.centre().z <= 64.0));
}

fn intact_files() -> [Vec<u8>; 4] {
    let brush = block([0, 0, 0], [64, 64, 64], "rock");
    let movers = ["func_door", "func_plat", "func_train"].map(|class| {
        entity(class, &[("target", "a"), ("targetname", "a"), ("speed", "10")], &brush)
    });
    [
        ibsp(),
        bsp(false, &[[-1, -2]]),
        bsp(true, &[[-1, -2]]),
        room_text("", &movers.concat()).into(),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_usable(
        file in 0..4usize,
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop_oneof![any::<u8>(), b'0'..=b'9']), 1..4),
        cut in prop::option::weighted(0.1, any::<prop::sample::Index>()),
    ) {
        let mut bytes = intact_files()[file].clone();
        for (at, byte) in changes {
            *at.get_mut(&mut bytes) = byte;
        }
        bytes.truncate(cut.map_or(bytes.len(), |cut| cut.index(bytes.len())));
        if let Ok(world) = World::load(&bytes, "damaged") {
            let space = Space { world: &world, solids: &world.layout().solids(&[]) };
            for hull in [Hull::Point, Hull::Player] {
                let trace = space.trace(hull, Vec3::splat(150.0), Vec3::splat(-150.0));
                prop_assert!((0.0..=1.0).contains(&trace.fraction) && trace.end.is_finite());
            }
            prop_assert!(world.floors().iter().all(|floor| floor.centre().is_finite()));
        }
    }
}
