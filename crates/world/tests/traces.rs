use fragmime_core::{Aabb, Vec3};
use fragmime_testkit::maps::{block, box_faces, entity, face, room};
use fragmime_world::{Hull, Solid, Space, Trace, Vicinity, World};
use glam::vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const CUBE: Aabb = Aabb::new(Vec3::splat(64.0), Vec3::splat(128.0));

fn cube() -> String {
    block([64; 3], [128; 3], "rock")
}

#[test]
fn a_trace_stops_just_before_a_wall_that_faces_it() {
    let (world, start) = (room("", ""), Vec3::Z * 100.0);
    let shot = world.trace(Hull::Point, start, start + Vec3::X * 1024.0);
    assert_eq!((shot.end.x, shot.normal), (512.0 - 1.0 / 32.0, Vec3::NEG_X));
    let fall = world.trace(Hull::Player, start, start - Vec3::Z * 128.0);
    assert_eq!((fall.end.z, fall.normal), (24.0 + 1.0 / 32.0, Vec3::Z));
}

#[test]
fn out_of_solid_a_point_goes_on_and_a_player_stays() {
    let (world, start, end) = (room(&cube(), ""), CUBE.centre(), vec3(300.0, 96.0, 96.0));
    let [point, player] = [Hull::Point, Hull::Player].map(|hull| world.trace(hull, start, end));
    assert!(point.start_solid && !point.all_solid && point.end == end);
    assert!(player.start_solid && !player.all_solid && player.end == start);
    assert!(world.trace(Hull::Point, start, start + 1.0).all_solid);
    assert!(!Space::from(&world).is_clear(start, end));
}

#[test]
fn the_nearest_solid_is_the_one_reported() {
    let world = room("", &entity("func_wall", &[], &cube()));
    let solids = [Solid::Box(CUBE), Solid::Model { model: 1, offset: Vec3::X * -100.0 }];
    let space = Space { world: &world, solids: &solids };
    let hit =
        |from, to| space.trace_hit(Hull::Player, vec3(from, 96.0, 96.0), vec3(to, 96.0, 96.0)).1;
    assert_eq!(
        [hit(400.0, -400.0), hit(-400.0, 400.0), hit(400.0, 900.0)],
        [Some(0), Some(1), None]
    );
}

#[test]
fn a_sharp_edge_does_not_reach_further_than_the_players_box() {
    let slope = face(vec3(0.0, 0.0, 100.0), vec3(8.0, 0.0, 1.0), Vec3::Y, "rock");
    let world =
        room(&format!("{{\n{}{slope}}}\n", box_faces([-99, -64, 100], [256, 64, 200], "rock")), "");
    let trace = world.trace(Hull::Player, vec3(-300.0, 0.0, 100.0), vec3(0.0, 0.0, 100.0));
    assert!((trace.end.x + 16.0).abs() < 0.1, "{trace:?}");
}

#[test]
fn the_quick_ways_to_a_liquid_find_what_the_contents_are() {
    let pools =
        block([-200, -90, 0], [-7, 33, 70], "*water") + &block([50, 0, 0], [130, 300, 20], "*lava");
    let (world, mut wet) = (room(&(pools + &cube()), ""), 0);
    for index in 0..40 * 40 * 12 {
        let point =
            glam::ivec3(index % 40 - 20, index / 40 % 40 - 20, index / 1600).as_vec3() * 11.0;
        let expected = Some(world.contents(point)).filter(|contents| contents.is_liquid());
        assert_eq!(world.liquid(point), expected);
        for offset in [Vec3::Z * 23.0, vec3(90.0, -60.0, 0.0)] {
            assert_eq!(Vicinity::of(point + offset, Space::from(&world)).liquid(point), expected);
        }
        wet += usize::from(expected.is_some());
    }
    assert!(wet > 1000, "{wet}");
}

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from_array)
}

/// A box with a slanted cut through its centre.
#[derive(Clone, Debug)]
struct Rock {
    centre: Vec3,
    half: Vec3,
    cut: [Vec3; 2],
}

impl Rock {
    fn text(&self) -> String {
        let [min, max] =
            [self.centre - self.half, self.centre + self.half].map(|it| it.as_ivec3().to_array());
        let cut = face(self.centre, self.cut[0], self.cut[1], "rock");
        format!("{{\n{}{cut}}}\n", box_faces(min, max, "rock"))
    }

    /// Positive inside.
    fn depth(&self, point: Vec3) -> f32 {
        let (offset, normal) = (point - self.centre, self.cut[0].cross(self.cut[1]).normalize());
        (self.half - offset.abs()).min_element().min(-normal.dot(offset))
    }
}

fn rocks() -> impl Strategy<Value = Vec<Rock>> {
    let rock =
        (point(100.0), point(70.0), point(8.0), point(8.0)).prop_map(|(centre, half, a, b)| Rock {
            centre: centre.round(),
            half: half.abs().round() + 8.0,
            cut: [a.round(), b.round()],
        });
    let has_a_cut = |rock: &Rock| rock.cut[0].cross(rock.cut[1]) != Vec3::ZERO;
    prop::collection::vec(rock.prop_filter("no plane", has_a_cut), 1..8)
}

fn world_of(rocks: &[Rock]) -> World {
    let brushes: String = rocks.iter().map(Rock::text).collect();
    World::load(entity("worldspawn", &[], &brushes).as_bytes(), "rocks").unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 128, ..Default::default() })]

    #[test]
    fn the_hulls_hold_what_the_brushes_hold(rocks in rocks(), points in prop::collection::vec(point(180.0), 100)) {
        let world = world_of(&rocks);
        let depth = |point| rocks.iter().map(|rock| rock.depth(point)).fold(f32::MIN, f32::max);
        let player = world.game().player_box();
        for point in points.into_iter().filter(|&point| depth(point).abs() > 0.01) {
            prop_assert_eq!(world.is_solid(Hull::Point, point), depth(point) > 0.0);
            // No part of the box is further than 7 units from one of these.
            let grid = (0..5 * 5 * 8).map(|it| glam::ivec3(it % 5, it / 5 % 5, it / 25).as_vec3() * 8.0);
            let deepest = grid.map(|it| depth(point + player.min + it)).fold(f32::MIN, f32::max);
            if world.is_solid(Hull::Player, point) {
                prop_assert!(deepest > -7.0);
            } else {
                prop_assert!(deepest < 0.01);
            }
        }
    }

    #[test]
    fn a_trace_ends_where_solid_begins(rocks in rocks(), lines in prop::collection::vec((point(250.0), point(250.0)), 50)) {
        let world = world_of(&rocks);
        for hull in [Hull::Point, Hull::Player] {
            for &(start, end) in &lines {
                let trace = world.trace(hull, start, end);
                prop_assert_eq!(trace.start_solid, world.is_solid(hull, start));
                if trace.start_solid {
                    continue;
                }
                prop_assert!((0..=64).all(|it| !world.is_solid(hull, start.lerp(trace.end, it as f32 / 64.0))));
                if trace.fraction < 1.0 {
                    let approach = -trace.normal.dot(end - start);
                    prop_assert!(approach > 0.0);
                    let mut beyond = (1..=64).map(|it| trace.end + (end - start) * it as f32 / 1024.0 / approach);
                    prop_assert!(beyond.any(|point| world.is_solid(hull, point)));
                }
            }
        }
    }

    #[test]
    fn a_short_trace_agrees_with_a_long_one(rocks in rocks(), lines in prop::collection::vec((point(150.0), point(40.0)), 300)) {
        let world = world_of(&rocks);
        for hull in [Hull::Point, Hull::Player] {
            for &(start, way) in &lines {
                let [short, long] = [1.0, 64.0].map(|times| world.trace(hull, start, start + way * times));
                prop_assert_eq!(short.start_solid, long.start_solid);
                if short.fraction < 1.0 && !short.start_solid {
                    prop_assert_eq!(short.normal, long.normal);
                    prop_assert!(short.normal.dot(short.end - long.end).abs() < 0.04);
                } else if !short.start_solid {
                    prop_assert!(long.fraction * 64.0 > 1.0 - 0.04 / long.normal.dot(way).abs());
                }
            }
        }
    }

    #[test]
    fn a_vicinity_answers_as_its_space_does(
        rocks in rocks(),
        lines in prop::collection::vec((point(200.0), point(40.0), point(20.0)), 300),
    ) {
        let world = world_of(&rocks);
        let boxes = [Solid::Box(CUBE)];
        for space in [Space::from(&world), Space { world: &world, solids: &boxes }] {
            for &(origin, offset, way) in &lines {
                let (near, start) = (Vicinity::of(origin, space), origin + offset);
                let (quick, plain) = (near.trace(start, start + way), space.trace(Hull::Player, start, start + way));
                prop_assert!(quick.end.distance(plain.end) < 0.04);
                prop_assert_eq!(Trace { fraction: plain.fraction, end: plain.end, ..quick }, plain);
                prop_assert_eq!(near.is_solid(start), space.is_solid(Hull::Player, start));
            }
        }
    }

    #[test]
    fn a_box_blocks_as_a_brush_does(start in point(120.0), end in point(60.0)) {
        let world = World::load(entity("worldspawn", &[], &cube()).as_bytes(), "cube").unwrap();
        let shift = Vec3::X * 512.0;
        let space = Space { world: &world, solids: &[Solid::Box(CUBE.moved(shift))] };
        let (start, end) = (start + CUBE.centre(), end + CUBE.centre());
        for hull in [Hull::Point, Hull::Player] {
            let (brush, boxed) = (world.trace(hull, start, end), space.trace(hull, start + shift, end + shift));
            prop_assert_eq!((brush.normal, brush.start_solid), (boxed.normal, boxed.start_solid));
            prop_assert!((brush.fraction - boxed.fraction).abs() < 0.01);
            prop_assert_eq!(space.is_solid(hull, start + shift), boxed.start_solid);
        }
    }
}
