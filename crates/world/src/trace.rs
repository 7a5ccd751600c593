//! Moving a point through a tree until it meets something solid.

use crate::Surface;
use crate::tree::{Link, Node, Tree};
use fragmime_core::{Aabb, Body, Game, Vec3};
use glam::Vec3A;

/// A trace stops this far before what it hits, so that the next one does not start inside.
pub(crate) const CLEARANCE: f32 = 1.0 / 32.0;

/// The shape that is traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hull {
    Point,
    /// The player's box, placed by its origin.
    Player,
    /// A crouching player's box. In a game without crouching it is the standing one.
    Crouched,
}

impl Hull {
    #[inline]
    pub fn of(body: &Body) -> Self {
        if body.crouched { Self::Crouched } else { Self::Player }
    }

    #[inline]
    pub fn shape(self, game: Game) -> Aabb {
        match self {
            Self::Point => Aabb::default(),
            Self::Player => game.player_box(),
            Self::Crouched => game.posed_box(true),
        }
    }

    /// Which of a model's trees serves.
    #[inline]
    pub(crate) fn tree(self) -> usize {
        usize::from(self != Self::Point)
    }
}

/// A player that starts in solid does not move; a point goes on, unless it never comes out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// The share of the way that was free.
    pub fraction: f32,
    pub end: Vec3,
    /// Of the surface that was hit, facing the start; zero if there was none.
    pub normal: Vec3,
    pub surface: Surface,
    pub start_solid: bool,
    pub all_solid: bool,
}

impl Trace {
    #[inline]
    pub(crate) fn free(end: Vec3) -> Self {
        Self {
            fraction: 1.0,
            end,
            normal: Vec3::ZERO,
            surface: Surface::PLAIN,
            start_solid: false,
            all_solid: false,
        }
    }

    #[inline]
    fn hit(start: Vec3, end: Vec3, fraction: f32, normal: Vec3) -> Self {
        Self { fraction, normal, ..Self::free(start + (end - start) * fraction) }
    }

    #[inline]
    fn buried(start: Vec3) -> Self {
        Self { fraction: 0.0, start_solid: true, all_solid: true, ..Self::free(start) }
    }

    /// Applies the rule for players that start in solid.
    #[inline]
    pub(crate) fn for_hull(self, hull: Hull, start: Vec3) -> Self {
        if self.start_solid && hull != Hull::Point {
            Self { all_solid: self.all_solid, ..Self::buried(start) }
        } else {
            self
        }
    }
}

/// A trace without what follows from its line, so that little passes through memory.
#[derive(Clone, Copy)]
pub(crate) enum Passage {
    Free,
    Buried,
    /// Free, but for a start in solid.
    Escaped,
    Hit {
        fraction: f32,
        normal: Vec3A,
        start_solid: bool,
    },
}

impl Passage {
    #[inline(always)]
    pub fn along(self, start: Vec3, end: Vec3) -> Trace {
        match self {
            Self::Free => Trace::free(end),
            Self::Buried => Trace::buried(start),
            Self::Escaped => Trace { start_solid: true, ..Trace::free(end) },
            Self::Hit { fraction, normal, start_solid } => {
                Trace { start_solid, ..Trace::hit(start, end, fraction, normal.into()) }
            }
        }
    }
}

impl Tree {
    #[inline(always)]
    pub fn trace(&self, root: Link, start: Vec3A, end: Vec3A) -> Passage {
        let whole = Piece { from: start, to: end, shares: [0.0, 1.0] };
        match descend(&self.nodes, root, &whole) {
            Reached::Leaf(Link::SOLID) => Passage::Buried,
            Reached::Leaf(_) => Passage::Free,
            // Most hits are of a lone floor or wall.
            Reached::Crossing(node, from, to)
                if node.children == [Link::EMPTY, Link::SOLID] && from >= 0.0 =>
            {
                let fraction = whole.share_at((from - CLEARANCE) / (from - to));
                Passage::Hit { fraction, normal: node.normal, start_solid: false }
            }
            Reached::Crossing(node, from, to) => self.walk(node, from, to, [start, end]),
        }
    }

    #[inline(never)]
    fn walk(&self, node: &Node, from: f32, to: f32, [start, end]: [Vec3A; 2]) -> Passage {
        let mut walk = Walk { nodes: &self.nodes, was_free: false, start_solid: false };
        match walk.cross(node, from, to, Piece { from: start, to: end, shares: [0.0, 1.0] }) {
            Outcome::Hit { fraction, normal } => {
                Passage::Hit { fraction, normal, start_solid: walk.start_solid }
            }
            _ if !walk.was_free => Passage::Buried,
            _ if walk.start_solid => Passage::Escaped,
            _ => Passage::Free,
        }
    }
}

/// Part of the traced line, with where its ends lie along the whole.
#[derive(Clone, Copy)]
struct Piece {
    from: Vec3A,
    to: Vec3A,
    shares: [f32; 2],
}

impl Piece {
    fn share_at(&self, part: f32) -> f32 {
        self.shares[0] + (self.shares[1] - self.shares[0]) * part.clamp(0.0, 1.0)
    }

    fn split(&self, part: f32) -> [Self; 2] {
        let middle = self.from + (self.to - self.from) * part;
        let share = self.share_at(part);
        [
            Self { from: self.from, to: middle, shares: [self.shares[0], share] },
            Self { from: middle, to: self.to, shares: [share, self.shares[1]] },
        ]
    }
}

#[derive(Clone, Copy)]
enum Reached<'a> {
    Leaf(Link),
    /// A plane between the piece's ends, and their heights over it.
    Crossing(&'a Node, f32, f32),
}

#[inline]
fn descend<'a>(nodes: &'a [Node], mut link: Link, piece: &Piece) -> Reached<'a> {
    while let Some(node) = nodes.get(link.index()) {
        let (from, to) = (node.height(piece.from), node.height(piece.to));
        link = match (from < 0.0, to < 0.0) {
            (false, false) => node.children[0],
            (true, true) => node.children[1],
            _ => return Reached::Crossing(node, from, to),
        };
    }
    Reached::Leaf(link)
}

enum Outcome {
    Passed,
    /// The piece begins in a solid that was entered from free space, by a plane further up.
    Entered,
    Hit {
        fraction: f32,
        normal: Vec3A,
    },
}

struct Walk<'a> {
    nodes: &'a [Node],
    was_free: bool,
    start_solid: bool,
}

impl Walk<'_> {
    #[inline(always)]
    fn visit(&mut self, link: Link, piece: Piece) -> Outcome {
        match descend(self.nodes, link, &piece) {
            Reached::Leaf(leaf) => self.enter(leaf),
            Reached::Crossing(node, from, to) => self.cross(node, from, to, piece),
        }
    }

    #[inline]
    fn enter(&mut self, leaf: Link) -> Outcome {
        match leaf {
            Link::SOLID if self.was_free => return Outcome::Entered,
            Link::SOLID => self.start_solid = true,
            _ => self.was_free = true,
        }
        Outcome::Passed
    }

    fn cross(&mut self, node: &Node, from: f32, to: f32, piece: Piece) -> Outcome {
        let behind = from < 0.0;
        let [near, far] = piece.split(from / (from - to));
        match self.visit(node.children[usize::from(behind)], near) {
            Outcome::Passed => {}
            stopped => return stopped,
        }
        match self.visit(node.children[usize::from(!behind)], far) {
            Outcome::Entered => {
                let facing = if behind { -1.0 } else { 1.0 };
                let fraction = piece.share_at((from - facing * CLEARANCE) / (from - to));
                Outcome::Hit { fraction, normal: node.normal * facing }
            }
            outcome => outcome,
        }
    }
}

/// Like a leaf of a tree, a box holds its lower faces and not its upper ones.
#[inline]
pub(crate) fn box_holds(bounds: Aabb, point: Vec3) -> bool {
    bounds.min.cmple(point).all() && point.cmplt(bounds.max).all()
}

pub(crate) fn trace_box(bounds: Aabb, start: Vec3, end: Vec3) -> Trace {
    if box_holds(bounds, start) {
        let escapes = !box_holds(bounds, end);
        let left = Trace { start_solid: true, ..Trace::free(end) };
        return if escapes { left } else { Trace::buried(start) };
    }
    let (mut entry, mut exit, mut face) = (-1.0f32, 1.0f32, None);
    for axis in 0..3 {
        for (plane, facing) in [(bounds.min[axis], -1.0), (bounds.max[axis], 1.0f32)] {
            let outside = |at: f32| (at >= plane) == (facing > 0.0);
            let share = (plane - start[axis]) / (end[axis] - start[axis]);
            match (outside(start[axis]), outside(end[axis])) {
                (true, true) => return Trace::free(end),
                (true, false) if share > entry => (entry, face) = (share, Some((axis, facing))),
                (false, true) => exit = exit.min(share),
                _ => {}
            }
        }
    }
    match face {
        Some((axis, facing)) if entry <= exit => {
            let fraction = (entry - CLEARANCE / (end[axis] - start[axis]).abs()).max(0.0);
            Trace::hit(start, end, fraction, Vec3::AXES[axis] * facing)
        }
        _ => Trace::free(end),
    }
}
