//! Quake's compiled maps: BSP version 29, and BSP2, which widens its indices.

use crate::tree::{Link, MAX_COORDINATE, Node, Tree};
use crate::world::{Model, Parts};
use crate::{Contents, MapError, text};
use fragmime_core::{Aabb, Game, Vec3};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Version {
    Narrow,
    Wide,
}

impl Version {
    /// `None` if the bytes are no BSP at all.
    pub fn of(bytes: &[u8]) -> Result<Option<Self>, MapError> {
        match bytes.first_chunk() {
            Some([29, 0, 0, 0]) => Ok(Some(Self::Narrow)),
            Some(b"BSP2") => Ok(Some(Self::Wide)),
            Some([30, 0, 0, 0]) => Err(MapError::Unsupported("Half-Life")),
            Some(b"2PSB") => Err(MapError::Unsupported("2PSB")),
            Some(b"IBSP") => Err(MapError::Unsupported("Quake II and Quake III")),
            _ => Ok(None),
        }
    }
}

struct Lump {
    index: usize,
    name: &'static str,
    /// In the narrow version and in the wide one.
    row_bytes: [usize; 2],
}

const ENTITIES: Lump = Lump { index: 0, name: "entities", row_bytes: [1, 1] };
const PLANES: Lump = Lump { index: 1, name: "planes", row_bytes: [20, 20] };
const NODES: Lump = Lump { index: 5, name: "nodes", row_bytes: [24, 44] };
const CLIP_NODES: Lump = Lump { index: 9, name: "clip nodes", row_bytes: [8, 12] };
const LEAVES: Lump = Lump { index: 10, name: "leaves", row_bytes: [28, 44] };
const MODELS: Lump = Lump { index: 14, name: "models", row_bytes: [64, 64] };
const HEADER_BYTES: usize = 4 + 15 * 8;

pub(crate) fn read(bytes: &[u8], version: Version) -> Result<Parts, MapError> {
    if bytes.len() < HEADER_BYTES {
        return Err(MapError::Damaged("its header is incomplete".into()));
    }
    let file = File { bytes, version };
    let tables = Tables {
        planes: file.rows(&PLANES)?.map(plane).collect::<Result<_, _>>()?,
        leaves: file.rows(&LEAVES)?.map(|row| leaf(int(row, 0))).collect::<Result<_, _>>()?,
        nodes: file.rows(&NODES)?.len(),
        clip_nodes: file.rows(&CLIP_NODES)?.len(),
    };
    let mut tree = Tree::default();
    for row in file.rows(&NODES)? {
        let [front, back] = file.children(row, tables.nodes).map(|it| tables.point_link(it));
        tree.nodes.push(tables.node(int(row, 0), [front?, back?])?);
    }
    for row in file.rows(&CLIP_NODES)? {
        let [front, back] = file.children(row, tables.clip_nodes).map(|it| tables.clip_link(it));
        tree.nodes.push(tables.node(int(row, 0), [front?, back?])?);
    }
    let models = file.rows(&MODELS)?.map(|row| tables.model(row)).collect::<Result<_, _>>()?;
    let entities = text::entities(file.lump(&ENTITIES)?)
        .map_err(|error| MapError::Damaged(format!("its entities, {error}")))?;
    Ok(Parts { game: Game::QuakeWorld, tree, models, entities })
}

struct File<'a> {
    bytes: &'a [u8],
    version: Version,
}

impl<'a> File<'a> {
    fn lump(&self, lump: &Lump) -> Result<&'a [u8], MapError> {
        let [offset, length] =
            [4, 8].map(|at| int(self.bytes, at + lump.index * 8) as u32 as usize);
        let bytes = self.bytes.get(offset..).and_then(|rest| rest.get(..length));
        bytes.ok_or_else(|| MapError::Damaged(format!("its {} lie past its end", lump.name)))
    }

    fn rows(&self, lump: &Lump) -> Result<std::slice::ChunksExact<'a, u8>, MapError> {
        let rows = self.lump(lump)?.chunks_exact(lump.row_bytes[self.version as usize]);
        if rows.remainder().is_empty() {
            Ok(rows)
        } else {
            Err(MapError::Damaged(format!("the last of its {} is incomplete", lump.name)))
        }
    }

    fn children(&self, row: &[u8], count: usize) -> [i32; 2] {
        match self.version {
            Version::Wide => [int(row, 4), int(row, 8)],
            // Large maps use the sign bit for more nodes.
            Version::Narrow => [4, 6].map(|at| match u16::from_le_bytes([row[at], row[at + 1]]) {
                child if usize::from(child) < count => i32::from(child),
                child => i32::from(child as i16),
            }),
        }
    }
}

struct Tables {
    planes: Vec<(Vec3, f32)>,
    leaves: Vec<Link>,
    nodes: usize,
    clip_nodes: usize,
}

impl Tables {
    fn node(&self, plane: i32, children: [Link; 2]) -> Result<Node, MapError> {
        let found = usize::try_from(plane).ok().and_then(|index| self.planes.get(index));
        let &(normal, distance) = found.ok_or_else(|| missing("plane", plane))?;
        Ok(Node::new(normal, distance, children))
    }

    fn point_link(&self, child: i32) -> Result<Link, MapError> {
        match usize::try_from(child) {
            Ok(index) if index < self.nodes => Ok(Link::node(index)),
            Ok(_) => Err(missing("node", child)),
            Err(_) => {
                self.leaves.get(!child as usize).copied().ok_or_else(|| missing("leaf", !child))
            }
        }
    }

    /// The tree holds the clip nodes after the nodes.
    fn clip_link(&self, child: i32) -> Result<Link, MapError> {
        match usize::try_from(child) {
            Ok(index) if index < self.clip_nodes => Ok(Link::node(self.nodes + index)),
            Ok(_) => Err(missing("clip node", child)),
            Err(_) => leaf(child),
        }
    }

    fn model(&self, row: &[u8]) -> Result<Model, MapError> {
        let (min, max) = (vector(row, 0), vector(row, 12));
        if !(min.abs().max(max.abs()).max_element() <= MAX_COORDINATE && (min + max).is_finite()) {
            return Err(MapError::Damaged("a model has impossible bounds".into()));
        }
        // Compilers store the bounds one unit too small all round.
        let (min, max) = (min - 1.0, max + 1.0);
        let roots = [self.point_link(int(row, 36))?, self.clip_link(int(row, 40))?];
        Ok(Model { bounds: Aabb::new(min.min(max), min.max(max)), roots })
    }
}

fn missing(what: &str, index: i32) -> MapError {
    MapError::Damaged(format!("it refers to {what} {index}, which it does not have"))
}

fn plane(row: &[u8]) -> Result<(Vec3, f32), MapError> {
    let (normal, distance) = (vector(row, 0), float(row, 12));
    if (normal.length() - 1.0).abs() < 0.01 && distance.abs() <= 2.0 * MAX_COORDINATE {
        Ok((normal, distance))
    } else {
        Err(MapError::Damaged("it has an impossible plane".into()))
    }
}

fn leaf(code: i32) -> Result<Link, MapError> {
    Ok(Link::leaf(match code {
        -1 => Contents::Empty,
        -2 => Contents::Solid,
        // -14 to -9 are currents.
        -3 | -14..=-9 => Contents::Water,
        -4 => Contents::Slime,
        -5 => Contents::Lava,
        -6 => Contents::Sky,
        _ => return Err(MapError::Damaged(format!("a leaf has the unknown contents {code}"))),
    }))
}

fn int(row: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([row[at], row[at + 1], row[at + 2], row[at + 3]])
}

fn float(row: &[u8], at: usize) -> f32 {
    f32::from_bits(int(row, at) as u32)
}

fn vector(row: &[u8], at: usize) -> Vec3 {
    Vec3::from_array([0, 4, 8].map(|offset| float(row, at + offset)))
}
