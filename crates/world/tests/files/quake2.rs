//! Quake II's maps, compiled and as text.

use super::compiled::ibsp;
use fragmime_core::{Game, Vec3, quake2 as q2, quakeworld as qw};
use fragmime_testkit::maps::{block, entity, room};
use fragmime_world::{Contents, Hull, MapError, MoverKind, World};
use glam::vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::sync::LazyLock;

#[test]
fn a_compiled_map_has_contents_clips_and_surfaces() {
    let world = World::load(&ibsp(), "pond").unwrap();
    let contents = [-1.0, 20.0, 250.0].map(|height| world.contents(Vec3::Z * height));
    assert_eq!(contents, [Contents::Solid, Contents::Water, Contents::Empty]);
    assert_eq!([20.0, 50.0].map(|height| world.current(Vec3::Z * height)), [Vec3::X, Vec3::ZERO]);
    let down = world.trace(Hull::Player, Vec3::Z * 64.0, Vec3::ZERO);
    assert!(down.end.z == 24.03125 && down.surface.is_slick());
    let up = |hull| world.trace(hull, Vec3::Z * 64.0, Vec3::Z * 320.0).end.z.round();
    assert_eq!([Hull::Player, Hull::Crouched, Hull::Point].map(up), [168.0, 196.0, 320.0]);
    assert_eq!(world.layout().items[0].origin.z, 15.03125);
    assert_eq!(world.floors().len(), 2);
    assert!(matches!(world.under(Game::QuakeWorld), Err(MapError::OtherGame { .. })));
}

#[test]
fn text_serves_both_games_with_the_nearest_items() {
    let at = |class, origin| entity(class, &[("origin", origin), ("team", "a")], "");
    let quake = room("", &[at("item_cells", "0 0 0"), at("item_armorInv", "100 0 0")].concat());
    let items = &quake.under(Game::Quake2).unwrap().layout().items;
    assert_eq!([items[0].kind, items[1].kind], [q2::SLUGS_ITEM, q2::BODY_ARMOUR]);
    assert_eq!((items[0].origin.round(), items[1].team), (vec3(16.0, 16.0, 15.0), Some(0)));

    let quake2 =
        room("", &[at("item_armor_shard", "0 0 16"), at("item_health", "100 0 16")].concat());
    assert_eq!((quake2.game(), quake2.layout().items[1].kind), (Game::Quake2, q2::HEALTH));
    let items = &quake2.under(Game::QuakeWorld).unwrap().layout().items;
    assert_eq!((items.len(), items[0].kind), (1, qw::SMALL_HEALTH));
    assert_eq!(items[0].origin.round(), vec3(84.0, -16.0, 0.0));
}

#[test]
fn entities_follow_quake2s_keys_and_flags() {
    let slab = |class, x, pairs: &[_]| {
        entity(class, pairs, &block([x, 200, 0], [x + 64, 216, 96], "metal"))
    };
    let world = room(
        "",
        &[
            entity("misc_teleporter", &[("origin", "0 0 24"), ("target", "exit")], ""),
            entity("misc_teleporter_dest", &[("origin", "200 0 24"), ("targetname", "exit")], ""),
            slab("func_door", -400, &[("team", "pair")]),
            slab("func_door", -336, &[]),
            slab("func_door", 0, &[("team", "pair")]),
            slab("func_plat", 100, &[]),
            slab("func_wall", 200, &[("spawnflags", "1")]),
            slab("trigger_hurt", 300, &[]),
        ]
        .concat(),
    );
    let layout = world.layout();
    assert_eq!(layout.teleporters[0].exit, vec3(200.0, 0.0, 34.0));
    assert_eq!(world.trace(Hull::Player, Vec3::Z * 64.0, Vec3::ZERO).end.z, 32.03125);
    assert_eq!(layout.movers.iter().map(|it| it.group).collect::<Vec<_>>(), [0, 1, 0, 3]);
    let lift = &layout.movers[3];
    assert_eq!((lift.kind, lift.speed, lift.acceleration), (MoverKind::Lift, 200.0, Some(500.0)));
    assert_eq!((layout.movers[0].speed, layout.hurts[0].interval_ms), (200.0, 100));
}

static KILN: LazyLock<World> =
    LazyLock::new(|| World::load(include_bytes!("../../../../maps/kiln.map"), "kiln").unwrap());

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 3000, ..Default::default() })]

    #[test]
    fn sweeping_brushes_agrees_with_the_tree(
        place in prop::array::uniform3(0f32..1.0),
        way in prop::array::uniform3(-1f32..1.0),
        length in prop_oneof![0f32..30.0, 0f32..900.0, Just(8000.0)],
    ) {
        let start = KILN.bounds().min + KILN.bounds().size() * Vec3::from(place);
        let end = start + Vec3::from(way) * length;
        let [tree, swept] = Game::ALL.map(|game| KILN.under(game).unwrap().trace(Hull::Player, start, end));
        prop_assert_eq!(tree.start_solid, swept.start_solid);
        prop_assert!(tree.end.distance(swept.end) < 2.0, "{tree:?} {swept:?}");
    }
}
