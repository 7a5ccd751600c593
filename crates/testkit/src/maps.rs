//! The text of .map files, piece by piece.

use fragmime_core::Vec3;
use fragmime_world::World;

/// A face through `point` whose outward normal is `across` × `along`.
pub fn face(point: Vec3, across: Vec3, along: Vec3, texture: &str) -> String {
    let [a, b, c] =
        [point + across, point, point + along].map(|p| format!("( {} {} {} )", p.x, p.y, p.z));
    format!("{a} {b} {c} {texture} 0 0 0 1 1\n")
}

pub fn box_faces(min: [i32; 3], max: [i32; 3], texture: &str) -> String {
    let [min, max] = [min, max].map(|corner| Vec3::from_array(corner.map(|it| it as f32)));
    let pair = |axis: usize| {
        let (across, along) = (Vec3::AXES[(axis + 1) % 3], Vec3::AXES[(axis + 2) % 3]);
        face(max, across, along, texture) + &face(min, along, across, texture)
    };
    (0..3).map(pair).collect()
}

pub fn block(min: [i32; 3], max: [i32; 3], texture: &str) -> String {
    format!("{{\n{}}}\n", box_faces(min, max, texture))
}

pub fn entity(class: &str, pairs: &[(&str, &str)], brushes: &str) -> String {
    let pairs: String =
        pairs.iter().map(|(key, value)| format!("\"{key}\" \"{value}\"\n")).collect();
    format!("{{\n\"classname\" \"{class}\"\n{pairs}{brushes}}}\n")
}

/// An entity with nothing but a place.
pub fn point(class: &str, [x, y, z]: [i32; 3]) -> String {
    entity(class, &[("origin", &format!("{x} {y} {z}"))], "")
}

/// A floor, a ceiling and four walls, 16 thick, around the space from `min` to `max`.
pub fn shell([x, y, z]: [i32; 3], [east, north, top]: [i32; 3], ceiling: &str) -> String {
    let (outer_x, outer_y, outer_east, outer_north) = (x - 16, y - 16, east + 16, north + 16);
    let sides = [
        block([outer_x, outer_y, z - 16], [outer_east, outer_north, z], "floor"),
        block([outer_x, outer_y, top], [outer_east, outer_north, top + 16], ceiling),
        block([outer_x, outer_y, z], [x, outer_north, top], "wall"),
        block([east, outer_y, z], [outer_east, outer_north, top], "wall"),
        block([x, outer_y, z], [east, y, top], "wall"),
        block([x, north, z], [east, outer_north, top], "wall"),
    ];
    sides.concat()
}

pub fn world(name: &str, brushes: &str, entities: &str) -> World {
    let text = entity("worldspawn", &[], brushes) + entities;
    World::load(text.as_bytes(), name).unwrap()
}

/// A room 1024 wide and 256 high with its floor at 0, under the sky.
pub fn room_text(brushes: &str, entities: &str) -> String {
    let shell = shell([-512, -512, 0], [512, 512, 256], "sky1");
    entity("worldspawn", &[("message", "A  room")], &(shell + brushes)) + entities
}

pub fn room(brushes: &str, entities: &str) -> World {
    World::load(room_text(brushes, entities).as_bytes(), "room").unwrap()
}
