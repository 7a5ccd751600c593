use crate::yard;
use base64::prelude::{BASE64_STANDARD, Engine};
use fragmime_core::Vec3;
use gltf_json::validation::Validate;
use serde_json::Value;

/// The corners of the mesh of that name, as a reader finds them.
fn corners(file: &Value, name: &str) -> Vec<Vec3> {
    let mesh =
        file["meshes"].as_array().unwrap().iter().find(|mesh| mesh["name"] == name).expect(name);
    let number = |value: &Value| value.as_u64().unwrap() as usize;
    let accessor = &file["accessors"][number(&mesh["primitives"][0]["attributes"]["POSITION"])];
    let (_, data) = file["buffers"][0]["uri"].as_str().unwrap().split_once(";base64,").unwrap();
    let bytes = &BASE64_STANDARD.decode(data).unwrap()[number(&accessor["byteOffset"])..];
    let floats = Vec::from_iter(bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)));
    floats.chunks(3).take(number(&accessor["count"])).map(Vec3::from_slice).collect()
}

#[test]
fn the_scene_has_the_maps_surfaces_an_object_for_each_kind_and_named_nodes() {
    let world = yard::world();
    let waypoints = yard::waypoints(&world);
    let file: Value = serde_json::from_str(&waypoints.to_gltf(Some(&world))).unwrap();
    let root: gltf_json::Root = serde_json::from_str(&file.to_string()).unwrap();
    root.validate(&root, gltf_json::Path::new, &mut |at, fault| panic!("{}: {fault}", at()));
    let area = |it: &[Vec3]| (it[1] - it[0]).cross(it[2] - it[0]).z / 2.0;
    let floor: f32 = corners(&file, "floors").chunks(3).map(area).sum();
    assert_eq!(floor.round(), 1024.0 * 1024.0 - 16.0 * 768.0);
    assert!(corners(&file, "movers").iter().any(|corner| corner.z == 8.0));
    assert!(corners(&file, "teleport").iter().any(|corner| corner.distance(yard::EXIT) < 1.0));
    let launcher = yard::nearest(&waypoints.graph, yard::CRATE).0;
    let node = file["nodes"]
        .as_array()
        .unwrap()
        .iter()
        .find(|node| node["name"] == format!("{launcher} rl"));
    assert_eq!(node.unwrap()["translation"][0], 256.0);

    let bare = waypoints.to_gltf(None);
    assert!(bare.contains("\"rocket jump\"") && !bare.contains("\"walls\""));
}
