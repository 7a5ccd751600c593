//! The map and the graph as a glTF scene.

mod document;

use super::picture::edge_colour;
use crate::Waypoints;
use crate::names::role_name;
use document::Document;
use fragmime_core::Vec3;
use fragmime_nav::{Edge, EdgeKind, Graph, Role};
use fragmime_report::Colour;
use fragmime_world::{Contents, Face, World};
use gltf_json::scene::UnitQuaternion;
use gltf_json::{Index, Node};
use serde_json::json;
use serde_json::value::to_raw_value;
use std::collections::{BTreeMap, BTreeSet};
use std::f32::consts::FRAC_1_SQRT_2;

/// A player, who is 56 units tall, becomes 1.75 m.
const METRES_PER_UNIT: f32 = 1.0 / 32.0;
/// From the games' Z up to glTF's Y up.
const UPRIGHT: [f32; 4] = [-FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2];

type Triangles = Vec<[Vec3; 3]>;

impl Waypoints {
    pub fn to_gltf(&self, world: Option<&World>) -> String {
        let mut document = Document::default();
        let parts = [
            world.and_then(|world| add_map(&mut document, world)),
            add_edges(&mut document, &self.graph),
            self.add_nodes(&mut document),
        ];
        let top = Node {
            children: Some(parts.into_iter().flatten().collect()),
            rotation: Some(UnitQuaternion(UPRIGHT)),
            scale: Some([METRES_PER_UNIT; 3]),
            ..Node::default()
        };
        let top = document.node(&self.map, top);
        document.finish(top)
    }

    fn add_nodes(&self, document: &mut Document) -> Option<Index<Node>> {
        let (mut meshes, mut children) = (BTreeMap::new(), Vec::new());
        for (id, node) in self.graph.nodes.iter().enumerate() {
            let (name, colour, radius) = match node.role {
                Role::Place => ("place", Colour::WHITE, 4.0),
                Role::Item { .. } => ("item", Colour::YELLOW, 12.0),
                Role::Spawn => ("spawn", Colour::GREEN, 12.0),
                Role::Exit => ("exit", edge_colour(EdgeKind::Teleport), 12.0),
                Role::Lift => ("lift", edge_colour(EdgeKind::Lift), 12.0),
            };
            let mesh = *meshes
                .entry(name)
                .or_insert_with(|| document.mesh(name, &diamond(radius), colour, 1.0));
            let name = format!("{id} {}", role_name(node.role, self.game));
            let extras = to_raw_value(&json!({"id": id, "time_share": node.time_share})).ok();
            let translation = Some(node.origin.to_array());
            children
                .push(document.node(&name, Node { mesh, translation, extras, ..Node::default() }));
        }
        document.group("nodes", children)
    }
}

fn add_object(
    document: &mut Document,
    name: &str,
    triangles: &Triangles,
    colour: Colour,
    opacity: f32,
) -> Option<Index<Node>> {
    let mesh = document.mesh(name, triangles, colour, opacity)?;
    Some(document.node(name, Node { mesh: Some(mesh), ..Node::default() }))
}

/// Ceilings and sky are objects of their own, so that they can be hidden.
fn add_map(document: &mut Document, world: &World) -> Option<Index<Node>> {
    let mut parts: BTreeMap<&str, (Colour, f32, Triangles)> = BTreeMap::new();
    for face in world.faces() {
        let (name, colour, opacity) = look(&face);
        parts.entry(name).or_insert((colour, opacity, Vec::new())).2.extend(face.triangles());
    }
    let objects = parts.iter().filter_map(|(name, (colour, opacity, triangles))| {
        add_object(document, name, triangles, *colour, *opacity)
    });
    let objects = objects.collect();
    document.group("map", objects)
}

fn look(face: &Face) -> (&'static str, Colour, f32) {
    match face.contents {
        _ if face.model > 0 => ("movers", Colour(170, 130, 90), 1.0),
        Contents::Water => ("water", Colour::SKY, 0.5),
        Contents::Slime => ("slime", Colour::GREEN, 0.7),
        Contents::Lava => ("lava", Colour::RED, 1.0),
        Contents::Sky => ("sky", Colour::SKY, 1.0),
        _ if face.normal.z >= 0.7 => ("floors", Colour(205, 205, 200), 1.0),
        _ if face.normal.z <= -0.3 => ("ceilings", Colour(140, 140, 145), 1.0),
        _ => ("walls", Colour(160, 162, 168), 1.0),
    }
}

/// One object for each kind. Width shows traffic, and a one-way edge tapers toward its end.
fn add_edges(document: &mut Document, graph: &Graph) -> Option<Index<Node>> {
    let ends: BTreeSet<_> =
        graph.edges.iter().map(|edge| (edge.from, edge.to, edge.kind)).collect();
    let busiest = graph.edges.iter().map(|edge| edge.traffic).fold(1.0, f32::max);
    let mut kinds: BTreeMap<EdgeKind, Triangles> = BTreeMap::new();
    for Edge { from, to, kind, traffic, via, .. } in &graph.edges {
        let radius = 0.75 + 4.0 * (traffic / busiest).sqrt();
        let (start, end) = (graph.origin(*from), graph.origin(*to));
        let (bend, is_two_way) = (via.unwrap_or(start), ends.contains(&(*to, *from, *kind)));
        let triangles = kinds.entry(*kind).or_default();
        triangles.extend(rod(start, bend, [radius; 2]));
        triangles.extend(rod(
            bend,
            end,
            if is_two_way { [radius; 2] } else { [radius * 1.5, 0.0] },
        ));
    }
    let objects = kinds.iter().filter_map(|(kind, triangles)| {
        add_object(document, kind.name(), triangles, edge_colour(*kind), 1.0)
    });
    let objects = objects.collect();
    document.group("edges", objects)
}

/// Three-sided, with a radius for each end.
fn rod(start: Vec3, end: Vec3, radii: [f32; 2]) -> Triangles {
    let Some(along) = (end - start).try_normalize() else { return Vec::new() };
    let across = along.any_orthonormal_vector();
    let side = along.cross(across) * 0.866;
    let spokes = [across, side - across * 0.5, -side - across * 0.5];
    let quad = |index: usize| {
        let (one, next) = (spokes[index], spokes[(index + 1) % 3]);
        let (a, b) = (start + one * radii[0], start + next * radii[0]);
        let (c, d) = (end + next * radii[1], end + one * radii[1]);
        [[a, b, c], [a, c, d]]
    };
    (0..3).flat_map(quad).collect()
}

fn diamond(radius: f32) -> Triangles {
    [Vec3::Z, Vec3::NEG_Z]
        .into_iter()
        .flat_map(|tip| rod(Vec3::ZERO, tip * radius, [radius, 0.0]))
        .collect()
}
