use fragmime_core::{Vec3, quakeworld as qw};
use fragmime_testkit::maps::{block, entity, room};
use fragmime_world::{Layout, Mover, MoverKind};
use glam::vec3;

fn layout(entities: &[String]) -> Layout {
    room("", &entities.concat()).layout().clone()
}

/// An entity that is 64 by 16 by 96, from `x`.
fn slab(class: &str, x: i32, pairs: &[(&str, &str)]) -> String {
    entity(class, pairs, &block([x, 0, 0], [x + 64, 16, 96], "metal"))
}

fn offsets(mover: &Mover) -> Vec<Vec3> {
    mover.stops.iter().map(|stop| stop.offset).collect()
}

#[test]
fn deathmatch_items_fall_to_the_floor() {
    let layout = layout(&[
        entity("item_health", &[("origin", "200 0 100"), ("spawnflags", "2")], ""),
        entity("item_armorInv", &[("origin", "100 100 0"), ("spawnflags", "2048")], ""),
        entity("item_artifact_super_damage", &[("origin", "-200 0 100")], ""),
        entity("weapon_lightning", &[("origin", "32 8 150")], ""),
        entity("item_cells", &[("origin", "2000 0 100")], ""),
        slab("func_wall", 0, &[]),
    ]);
    let items: Vec<_> = layout.items.iter().map(|it| (it.kind, it.origin.z.round())).collect();
    assert_eq!(items, [(qw::MEGA, 0.0), (qw::QUAD, 24.0), (qw::LIGHTNING_GUN_ITEM, 96.0)]);
}

#[test]
fn volumes_teleport_push_and_hurt() {
    let layout = layout(&[
        slab("trigger_teleport", 0, &[("target", "there")]),
        slab("trigger_teleport", 0, &[("target", "nowhere")]),
        entity(
            "info_teleport_destination",
            &[("targetname", "there"), ("origin", "1 2 3"), ("angle", "270")],
            "",
        ),
        slab("trigger_push", 100, &[("angle", "-1"), ("speed", "60")]),
        slab("trigger_hurt", 200, &[]),
        slab("trigger_changelevel", 300, &[]),
    ]);
    let exits: Vec<_> = layout.teleporters.iter().map(|it| (it.exit, it.yaw)).collect();
    assert_eq!(exits, [(vec3(1.0, 2.0, 30.0), -90.0)]);
    assert_eq!(layout.pushes[0].velocity, Vec3::Z * 600.0);
    assert!(layout.hurts[0].damage == 5.0 && layout.hurts[1].damage > 1000.0);
    assert!(layout.movers.is_empty());
}

#[test]
fn doors_that_touch_open_together() {
    let movers = layout(&[
        slab("func_door", 0, &[("angle", "180")]),
        slab("func_door", 300, &[("angle", "-1"), ("spawnflags", "1"), ("targetname", "gate")]),
        slab("func_door", 64, &[]),
        slab("func_door", 128, &[("spawnflags", "4")]),
    ])
    .movers;
    assert_eq!(movers.iter().map(|door| door.group).collect::<Vec<_>>(), [0, 1, 0, 3]);
    assert_eq!(offsets(&movers[0]), [Vec3::ZERO, Vec3::X * -56.0]);
    assert_eq!(offsets(&movers[1]), [Vec3::Z * 88.0, Vec3::ZERO]);
    assert!(movers[0].zone.unwrap().contains(vec3(180.0, -50.0, 0.0)));
    assert!(movers[0].zone == movers[2].zone && movers[1].zone.is_none());
}

#[test]
fn a_lift_rests_at_the_bottom_and_a_secret_door_moves_twice() {
    let movers = layout(&[slab("func_plat", 0, &[]), slab("func_door_secret", 200, &[])]).movers;
    assert_eq!(offsets(&movers[0]), [Vec3::Z * -88.0, Vec3::ZERO]);
    let zone = movers[0].zone.unwrap();
    assert!(zone.contains(vec3(32.0, 8.0, 9.0)) && !zone.contains(vec3(8.0, 8.0, 9.0)));
    assert_eq!(offsets(&movers[1]), [Vec3::ZERO, Vec3::Y * -16.0, vec3(64.0, -16.0, 0.0)]);
    assert!(movers[1].shootable);
}

#[test]
fn a_train_puts_its_lowest_corner_on_each_point() {
    let corner = |name, target, origin| {
        entity("path_corner", &[("targetname", name), ("target", target), ("origin", origin)], "")
    };
    let train = slab("func_train", 100, &[("target", "a")]);
    let movers = layout(&[train, corner("b", "a", "100 50 0"), corner("a", "b", "0 0 0")]).movers;
    assert_eq!(movers[0].kind, MoverKind::Train);
    assert_eq!(offsets(&movers[0]), [Vec3::X * -100.0, Vec3::Y * 50.0]);
}

#[test]
fn buttons_and_triggers_pass_on_their_targets() {
    let layout = layout(&[
        slab("func_button", 0, &[("target", "count"), ("delay", "2"), ("health", "1")]),
        entity("trigger_counter", &[("targetname", "count"), ("target", "gate")], ""),
        slab("trigger_once", 200, &[("target", "count")]),
    ]);
    let ([button], [delay, counter, once]) = (&layout.movers[..], &layout.triggers[..]) else {
        panic!("{layout:?}");
    };
    assert!(button.shootable && button.zone.is_none() && button.target == delay.name);
    assert_eq!((delay.delay_s, &delay.target, counter.count), (2.0, &counter.name, 2));
    assert!(once.bounds.is_some() && once.wait_s < 0.0);
}
