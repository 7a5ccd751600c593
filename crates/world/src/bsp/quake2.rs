//! Quake II's compiled maps: IBSP version 38. Points go through its tree, and boxes meet its brushes.

use super::{File, Lump, bounds, int, missing, short};
use crate::MapError;
use crate::brushes::{Brush, BrushSets, Flags, Side};
use crate::tree::{Link, Node, Tree};
use crate::world::{Model, Parts};
use fragmime_core::{Game, Vec3};
use md4::{Digest, Md4};

const VERSION: i32 = 38;
const LUMPS: usize = 19;
const NODES: Lump = Lump { index: 4, name: "nodes", row_bytes: [28; 2] };
const TEXTURES: Lump = Lump { index: 5, name: "textures", row_bytes: [76; 2] };
const LEAVES: Lump = Lump { index: 8, name: "leaves", row_bytes: [28; 2] };
const LEAF_BRUSHES: Lump = Lump { index: 10, name: "leaf brushes", row_bytes: [2; 2] };
const MODELS: Lump = Lump { index: 13, name: "models", row_bytes: [48; 2] };
const BRUSHES: Lump = Lump { index: 14, name: "brushes", row_bytes: [12; 2] };
const SIDES: Lump = Lump { index: 15, name: "brush sides", row_bytes: [4; 2] };

/// Nodes, leaves and sides may be shared, so a small file can describe a vast map.
/// The largest real ones take a twentieth of this.
const MAX_VISITS: usize = 4_000_000;

/// What a server announces, so that a client can tell that it has the same file.
pub(crate) fn checksum(bytes: &[u8]) -> i32 {
    Md4::digest(bytes).chunks_exact(4).fold(0, |sum, word| sum ^ int(word, 0))
}

pub(super) fn read(bytes: &[u8]) -> Result<Parts, MapError> {
    let file = File::new(bytes, 8, LUMPS, false)?;
    if int(bytes, 4) != VERSION {
        return Err(MapError::Unsupported("Other games' IBSP"));
    }
    let tables = Tables {
        planes: file.planes()?,
        nodes: file.rows(&NODES)?.collect(),
        textures: file.rows(&TEXTURES)?.collect(),
        leaves: file.rows(&LEAVES)?.collect(),
        leaf_brushes: file.rows(&LEAF_BRUSHES)?.collect(),
        brushes: file.rows(&BRUSHES)?.collect(),
        sides: file.rows(&SIDES)?.collect(),
    };
    let nodes = tables.nodes.iter().map(|row| tables.node(row)).collect::<Result<_, _>>()?;
    let (mut models, mut brushes, mut budget) = (Vec::new(), BrushSets::new(), Budget(MAX_VISITS));
    for row in file.rows(&MODELS)? {
        let root = int(row, 36);
        models.push(Model { bounds: bounds(row)?, roots: [tables.link(root)?, Link::EMPTY] });
        brushes.push(tables.brushes_under(root, &mut budget)?);
    }
    let (game, entities) = (Game::Quake2, file.entities()?);
    Ok(Parts {
        game,
        dialect: game,
        tree: Tree { nodes },
        models,
        entities,
        brushes: Some(brushes),
    })
}

struct Budget(usize);

impl Budget {
    fn spend(&mut self, visits: usize) -> Result<(), MapError> {
        let spent = || MapError::Damaged("its collision tree loops or is too large".into());
        self.0 = self.0.checked_sub(visits).ok_or_else(spent)?;
        Ok(())
    }
}

struct Tables<'a> {
    planes: Vec<(Vec3, f32)>,
    nodes: Vec<&'a [u8]>,
    textures: Vec<&'a [u8]>,
    leaves: Vec<&'a [u8]>,
    leaf_brushes: Vec<&'a [u8]>,
    brushes: Vec<&'a [u8]>,
    sides: Vec<&'a [u8]>,
}

impl Tables<'_> {
    fn node(&self, row: &[u8]) -> Result<Node, MapError> {
        let (normal, distance) = entry(&self.planes, "plane", int(row, 0))?;
        Ok(Node::new(normal, distance, [self.link(int(row, 4))?, self.link(int(row, 8))?]))
    }

    fn link(&self, child: i32) -> Result<Link, MapError> {
        if child >= 0 {
            return entry(&self.nodes, "node", child).map(|_| Link::node(child as usize));
        }
        let leaf = entry(&self.leaves, "leaf", !child)?;
        Ok(Link::leaf(Flags(int(leaf, 0) as u32).contents()))
    }

    /// Only its tree says which brushes are a model's.
    fn brushes_under(&self, root: i32, budget: &mut Budget) -> Result<Vec<Brush>, MapError> {
        let (mut pending, mut found) = (vec![root], Vec::new());
        while let Some(child) = pending.pop() {
            budget.spend(1)?;
            if child >= 0 {
                let node = entry(&self.nodes, "node", child)?;
                pending.extend([int(node, 4), int(node, 8)]);
                continue;
            }
            let leaf = entry(&self.leaves, "leaf", !child)?;
            let (first, count) = (short(leaf, 24), short(leaf, 26));
            budget.spend(count)?;
            for index in first..first + count {
                found.push(short(entry(&self.leaf_brushes, "leaf brush", index as i32)?, 0));
            }
        }
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| self.brush(index as i32, budget)).collect()
    }

    fn brush(&self, index: i32, budget: &mut Budget) -> Result<Brush, MapError> {
        let row = entry(&self.brushes, "brush", index)?;
        let (first, count) = (int(row, 0), int(row, 4).max(0));
        budget.spend(count as usize)?;
        let flags = Flags(int(row, 8) as u32);
        let sides = (0..count).map(|side| self.side(first.saturating_add(side), flags));
        Ok(Brush::new(sides.collect::<Result<_, _>>()?, flags))
    }

    fn side(&self, index: i32, flags: Flags) -> Result<Side, MapError> {
        let row = entry(&self.sides, "brush side", index)?;
        let (normal, distance) = entry(&self.planes, "plane", short(row, 0) as i32)?;
        // A bevel may have no texture.
        let finish = self.textures.get(short(row, 2)).map_or(0, |texture| int(texture, 32));
        Ok(Side { normal, distance, surface: flags.surface(finish as u32) })
    }
}

fn entry<T: Copy>(table: &[T], what: &str, index: i32) -> Result<T, MapError> {
    let found = usize::try_from(index).ok().and_then(|index| table.get(index));
    found.copied().ok_or_else(|| missing(what, index))
}
