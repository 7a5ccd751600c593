//! Map files built for tests.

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

/// A room 1024 wide and 256 high with its floor at 0.
pub fn room_text(brushes: &str, entities: &str) -> String {
    let shell = [
        block([-528, -528, -16], [528, 528, 0], "floor"),
        block([-528, -528, 256], [528, 528, 272], "sky1"),
        block([-528, -528, 0], [-512, 528, 256], "wall"),
        block([512, -528, 0], [528, 528, 256], "wall"),
        block([-512, -528, 0], [512, -512, 256], "wall"),
        block([-512, 512, 0], [512, 528, 256], "wall"),
    ];
    entity("worldspawn", &[("message", "A  room")], &(shell.concat() + brushes)) + entities
}

pub fn room(brushes: &str, entities: &str) -> World {
    World::load(room_text(brushes, entities).as_bytes(), "room").unwrap()
}
