//! Quake's compiled maps: BSP version 29, and BSP2, which widens its indices.

use super::{File, Lump, bounds, int, missing, short};
use crate::tree::{Link, Node, Tree};
use crate::world::{Model, Parts};
use crate::{Contents, MapError};
use fragmime_core::{Game, Vec3};

const NODES: Lump = Lump { index: 5, name: "nodes", row_bytes: [24, 44] };
const CLIP_NODES: Lump = Lump { index: 9, name: "clip nodes", row_bytes: [8, 12] };
const LEAVES: Lump = Lump { index: 10, name: "leaves", row_bytes: [28, 44] };
const MODELS: Lump = Lump { index: 14, name: "models", row_bytes: [64, 64] };
const LUMPS: usize = 15;

pub(super) fn read(bytes: &[u8], wide: bool) -> Result<Parts, MapError> {
    let file = File::new(bytes, 4, LUMPS, wide)?;
    let tables = Tables {
        planes: file.planes()?,
        leaves: file.rows(&LEAVES)?.map(|row| leaf(int(row, 0))).collect::<Result<_, _>>()?,
        nodes: file.rows(&NODES)?.len(),
        clip_nodes: file.rows(&CLIP_NODES)?.len(),
    };
    let mut tree = Tree::default();
    for row in file.rows(&NODES)? {
        let [front, back] = children(wide, row, tables.nodes).map(|it| tables.point_link(it));
        tree.nodes.push(tables.node(int(row, 0), [front?, back?])?);
    }
    for row in file.rows(&CLIP_NODES)? {
        let [front, back] = children(wide, row, tables.clip_nodes).map(|it| tables.clip_link(it));
        tree.nodes.push(tables.node(int(row, 0), [front?, back?])?);
    }
    let models = file.rows(&MODELS)?.map(|row| tables.model(row)).collect::<Result<_, _>>()?;
    let (game, entities) = (Game::QuakeWorld, file.entities()?);
    Ok(Parts { game, dialect: game, tree, models, entities, brushes: None })
}

fn children(wide: bool, row: &[u8], count: usize) -> [i32; 2] {
    if wide {
        return [int(row, 4), int(row, 8)];
    }
    // Large maps use the sign bit for more nodes.
    [4, 6].map(|at| match short(row, at) {
        child if child < count => child as i32,
        child => i32::from(child as i16),
    })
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
        let roots = [self.point_link(int(row, 36))?, self.clip_link(int(row, 40))?];
        Ok(Model { bounds: bounds(row)?, roots })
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
