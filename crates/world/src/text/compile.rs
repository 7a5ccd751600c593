//! Building a tree by splitting space along the faces of brushes.

use super::brush::{Brush, Side};
use crate::polygon::Plane;
use crate::tree::{Link, Tree};
use crate::{Contents, MapError};

/// How many faces are tried for each split.
const CANDIDATES: usize = 48;
const MAX_DEPTH: usize = 512;
/// Faces cut, which bounds time and memory. It is enough for tens of thousands of ordinary brushes.
const MAX_WORK: usize = 50_000_000;
/// Looking at so many faces takes as long as cutting one.
const SCANS_A_CUT: usize = 8;

pub(super) struct Compiler<'a> {
    tree: &'a mut Tree,
    work: usize,
}

impl<'a> Compiler<'a> {
    pub fn new(tree: &'a mut Tree) -> Self {
        Self { tree, work: 0 }
    }

    pub fn compile(&mut self, brushes: Vec<Brush>) -> Result<Link, MapError> {
        self.build(brushes, Contents::Empty, 0)
    }

    pub fn spend(&mut self, work: usize) -> Result<(), MapError> {
        self.work += work;
        if self.work > MAX_WORK { Err(MapError::TooIntricate) } else { Ok(()) }
    }

    /// `filling` is what the space holds apart from the brushes.
    fn build(
        &mut self,
        mut brushes: Vec<Brush>,
        filling: Contents,
        depth: usize,
    ) -> Result<Link, MapError> {
        self.spend(brushes.iter().map(|brush| brush.faces.len()).sum())?;
        if depth > MAX_DEPTH {
            return Err(MapError::TooIntricate);
        }
        // A brush with no face left to split along fills the whole space.
        let whole = brushes.iter().filter(|brush| brush.faces.iter().all(|face| face.used));
        let fillings = whole.map(|brush| brush.contents).chain([filling]);
        let filling = fillings.max_by_key(|&contents| precedence(contents)).unwrap_or(filling);
        brushes.retain(|brush| precedence(brush.contents) > precedence(filling));
        let scanned = &mut 0;
        let Some(plane) = best_split(&brushes, scanned) else { return Ok(Link::leaf(filling)) };
        self.spend(*scanned / SCANS_A_CUT)?;

        let (mut front, mut back) = (Vec::new(), Vec::new());
        for [before, behind] in brushes.into_iter().map(|brush| brush.split(plane)) {
            front.extend(before);
            back.extend(behind);
        }
        let children =
            [self.build(front, filling, depth + 1)?, self.build(back, filling, depth + 1)?];
        Ok(self.tree.join(plane.normal.as_vec3(), plane.distance as f32, children))
    }
}

/// Which of two overlapping brushes counts.
fn precedence(contents: Contents) -> u8 {
    match contents {
        Contents::Empty => 0,
        Contents::Water => 1,
        Contents::Slime => 2,
        Contents::Lava => 3,
        Contents::Sky => 4,
        Contents::Solid => 5,
    }
}

fn best_split(brushes: &[Brush], scanned: &mut usize) -> Option<Plane> {
    let faces = || brushes.iter().flat_map(|brush| &brush.faces).filter(|face| !face.used);
    // An odd stride does not keep landing on the same face of each box.
    let stride = (faces().count() / CANDIDATES) | 1;
    let plane = faces()
        .step_by(stride)
        .map(|face| face.plane)
        .min_by_key(|&it| cost(it, brushes, scanned))?;
    // Axial planes are quickest when they face along their axis.
    Some(if plane.normal.element_sum() < 0.0 { plane.flipped() } else { plane })
}

/// Prefers even halves, few cuts and axial planes.
fn cost(plane: Plane, brushes: &[Brush], scanned: &mut usize) -> usize {
    let mut counts = [0usize; 3];
    for brush in brushes {
        counts[brush.side_of(plane, scanned) as usize] += 1;
    }
    let imbalance = counts[Side::Front as usize].abs_diff(counts[Side::Back as usize]);
    let slant = if plane.is_axial() { 0 } else { 2 + brushes.len() / 2 };
    imbalance + 2 * counts[Side::Both as usize] + slant
}
