//! A glTF 2.0 file of flat-shaded meshes, with its buffer inside it.

use base64::prelude::{BASE64_STANDARD, Engine};
use fragmime_core::Vec3;
use fragmime_report::Colour;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;

#[derive(Default)]
pub(super) struct Document {
    buffer: Vec<u8>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

impl Document {
    /// `None` if no triangle has an area, since glTF allows no empty mesh.
    pub fn mesh(
        &mut self,
        name: &str,
        triangles: &[[Vec3; 3]],
        colour: Colour,
        opacity: f32,
    ) -> Option<usize> {
        let with_normal =
            |&[a, b, c]: &[Vec3; 3]| Some(([a, b, c], [(b - a).cross(c - a).try_normalize()?; 3]));
        let (corners, normals): (Vec<_>, Vec<_>) = triangles.iter().filter_map(with_normal).unzip();
        let (position, normal) =
            (self.accessor(corners.as_flattened())?, self.accessor(normals.as_flattened())?);
        let [red, green, blue] =
            [colour.0, colour.1, colour.2].map(|it| (f32::from(it) / 255.0).powf(2.2));
        self.materials.push(json!({
            "name": name,
            "alphaMode": if opacity < 1.0 { "BLEND" } else { "OPAQUE" },
            "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, opacity], "metallicFactor": 0},
        }));
        let attributes = json!({"POSITION": position, "NORMAL": normal});
        let primitive = json!({"attributes": attributes, "material": self.materials.len() - 1});
        self.meshes.push(json!({"name": name, "primitives": [primitive]}));
        Some(self.meshes.len() - 1)
    }

    fn accessor(&mut self, vectors: &[Vec3]) -> Option<usize> {
        let (min, max) = (
            vectors.iter().copied().reduce(Vec3::min)?,
            vectors.iter().copied().reduce(Vec3::max)?,
        );
        self.accessors.push(json!({
            "bufferView": 0, "byteOffset": self.buffer.len(), "componentType": FLOAT, "type": "VEC3",
            "count": vectors.len(), "min": min.to_array(), "max": max.to_array(),
        }));
        self.buffer.extend(vectors.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        Some(self.accessors.len() - 1)
    }

    pub fn node(&mut self, node: Value) -> usize {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn group(&mut self, name: &str, children: Vec<usize>) -> Option<usize> {
        (!children.is_empty()).then(|| self.node(json!({"name": name, "children": children})))
    }

    pub fn finish(self, root: usize) -> String {
        let (length, data) = (self.buffer.len(), BASE64_STANDARD.encode(&self.buffer));
        let file = json!({
            "asset": {"version": "2.0", "generator": "fragmime"},
            "scene": 0,
            "scenes": [{"nodes": [root]}],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": [{"buffer": 0, "byteLength": length, "byteStride": 12, "target": VERTEX_BUFFER}],
            "buffers": [{"byteLength": length, "uri": format!("data:application/octet-stream;base64,{data}")}],
        });
        format!("{file}\n")
    }
}
