//! A glTF 2.0 file of flat-shaded meshes, with its buffer inside it.

use base64::prelude::{BASE64_STANDARD, Engine};
use fragmime_core::Vec3;
use fragmime_report::Colour;
use gltf_json::accessor::{ComponentType, GenericComponentType, Type};
use gltf_json::buffer::{Stride, Target, View};
use gltf_json::material::{AlphaMode, PbrBaseColorFactor, StrengthFactor};
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked::Valid;
use gltf_json::{Accessor, Buffer, Index, Material, Mesh, Node, Root, Scene};

#[derive(Default)]
pub(super) struct Document {
    root: Root,
    buffer: Vec<u8>,
}

impl Document {
    /// `None` if no triangle has an area, since glTF allows no empty mesh.
    pub fn mesh(
        &mut self,
        name: &str,
        triangles: &[[Vec3; 3]],
        colour: Colour,
        opacity: f32,
    ) -> Option<Index<Mesh>> {
        let with_normal =
            |&[a, b, c]: &[Vec3; 3]| Some(([a, b, c], [(b - a).cross(c - a).try_normalize()?; 3]));
        let (corners, normals): (Vec<_>, Vec<_>) = triangles.iter().filter_map(with_normal).unzip();
        let attributes = [
            (Valid(Semantic::Positions), self.accessor(corners.as_flattened())?),
            (Valid(Semantic::Normals), self.accessor(normals.as_flattened())?),
        ];
        let primitives = vec![Primitive {
            attributes: attributes.into(),
            material: Some(self.root.push(material(name, colour, opacity))),
            mode: Valid(Mode::Triangles),
            indices: None,
            targets: None,
            extensions: None,
            extras: None,
        }];
        let name = Some(name.into());
        Some(self.root.push(Mesh {
            name,
            primitives,
            weights: None,
            extensions: None,
            extras: None,
        }))
    }

    fn accessor(&mut self, vectors: &[Vec3]) -> Option<Index<Accessor>> {
        let bound = |pick: fn(Vec3, Vec3) -> Vec3| vectors.iter().copied().reduce(pick);
        let accessor = self.root.push(Accessor {
            buffer_view: Some(Index::new(0)),
            byte_offset: Some(self.buffer.len().into()),
            count: vectors.len().into(),
            component_type: Valid(GenericComponentType(ComponentType::F32)),
            type_: Valid(Type::Vec3),
            min: Some(bound(Vec3::min)?.to_array().into()),
            max: Some(bound(Vec3::max)?.to_array().into()),
            normalized: false,
            sparse: None,
            name: None,
            extensions: None,
            extras: None,
        });
        self.buffer.extend(vectors.iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
        Some(accessor)
    }

    pub fn node(&mut self, name: &str, node: Node) -> Index<Node> {
        self.root.push(Node { name: Some(name.into()), ..node })
    }

    pub fn group(&mut self, name: &str, children: Vec<Index<Node>>) -> Option<Index<Node>> {
        let children = Some(children).filter(|it| !it.is_empty())?;
        Some(self.node(name, Node { children: Some(children), ..Node::default() }))
    }

    pub fn finish(self, top: Index<Node>) -> String {
        let Self { mut root, buffer } = self;
        let byte_length = buffer.len().into();
        let data = BASE64_STANDARD.encode(&buffer);
        let uri = Some(format!("data:application/octet-stream;base64,{data}"));
        let buffer =
            root.push(Buffer { byte_length, uri, name: None, extensions: None, extras: None });
        root.push(View {
            buffer,
            byte_length,
            byte_offset: None,
            byte_stride: Some(Stride(size_of::<Vec3>())),
            target: Some(Valid(Target::ArrayBuffer)),
            name: None,
            extensions: None,
            extras: None,
        });
        let scene = Scene { nodes: vec![top], name: None, extensions: None, extras: None };
        root.scene = Some(root.push(scene));
        root.asset.generator = Some("fragmime".into());
        root.to_string().expect("glTF has only text keys") + "\n"
    }
}

fn material(name: &str, colour: Colour, opacity: f32) -> Material {
    let [red, green, blue] =
        [colour.0, colour.1, colour.2].map(|it| (f32::from(it) / 255.0).powf(2.2));
    let alpha_mode = Valid(if opacity < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque });
    let mut material = Material { name: Some(name.into()), alpha_mode, ..Material::default() };
    let surface = &mut material.pbr_metallic_roughness;
    surface.base_color_factor = PbrBaseColorFactor([red, green, blue, opacity]);
    surface.metallic_factor = StrengthFactor(0.0);
    material
}
