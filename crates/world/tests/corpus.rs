use fragmime_core::Vec3;
use fragmime_testkit::corpus;
use fragmime_world::{Hull, World};

fn maps(game: &str) -> Vec<World> {
    let files = corpus::files(format!("{game}/maps"));
    let maps = files.iter().filter(|path| path.extension().is_some_and(|it| it == "bsp"));
    maps.map(|path| corpus::map(game, path.file_stem().unwrap().to_str().unwrap())).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn every_map_loads_with_free_spawns_over_its_floors() {
    let maps = [maps("quakeworld"), maps("quake2")];
    assert!(maps.iter().all(|maps| !maps.is_empty()));
    // The test box is no deathmatch map.
    for world in maps.iter().flatten().filter(|world| world.name() != "testbox") {
        let (name, layout, floors) = (world.name(), world.layout(), world.floors());
        assert!(layout.spawns.len() >= 2 && !layout.items.is_empty(), "{name}");
        for spawn in &layout.spawns {
            assert!(!world.is_solid(Hull::Player, spawn.origin), "{name}: {spawn:?}");
            let ground = world.trace(Hull::Point, spawn.origin, spawn.origin - Vec3::Z * 512.0).end;
            let is_under = |corners: &[Vec3]| {
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                corners.iter().any(|corner| corner.z < ground.z + 1.0)
                    && corners.iter().any(|corner| corner.z > ground.z - 1.0)
                    && edges.into_iter().all(|(a, b)| (*b - *a).cross(ground - *a).z > -1.0)
            };
            assert!(floors.iter().any(|floor| is_under(&floor.corners)), "{name}: {spawn:?}");
        }
        for teleporter in &layout.teleporters {
            assert!(!world.is_solid(Hull::Player, teleporter.exit), "{name}: {teleporter:?}");
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_duel_maps_have_all_their_items_and_the_checksums_of_their_demos() {
    let maps = maps("quake2");
    for (name, checksum) in [("koldduel1", -233_052_587), ("q2rdm2", 150_481_707)] {
        let world = maps.iter().find(|world| world.name() == name).unwrap();
        let is_item =
            |class: &str| ["item_", "weapon_", "ammo_"].iter().any(|it| class.starts_with(it));
        let written = world.entities().iter().filter(|entity| is_item(&entity.class)).count();
        assert_eq!(world.layout().items.len(), written, "{}", world.name());
        assert_eq!(world.checksum(), Some(checksum));
    }
}
