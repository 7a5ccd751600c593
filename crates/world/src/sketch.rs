//! A stand-in for a missing map: solid everywhere but where something is known to have been.

use crate::tree::{Link, MAX_COORDINATE, Tree};
use crate::{Layout, World};
use fragmime_core::{Aabb, Game, Vec3};
use glam::IVec2;
use std::collections::HashMap;

/// Several times the largest real map; beyond it, nothing new is carved.
const MAX_COLUMNS: usize = 1 << 20;
const MAX_STOREYS: usize = 32;

/// Heights, as sorted spans that do not touch.
#[derive(Clone, Debug, Default)]
struct Spans(Vec<[f32; 2]>);

impl Spans {
    fn add(&mut self, [low, high]: [f32; 2]) {
        let first = self.0.partition_point(|span| span[1] < low);
        let end = self.0.partition_point(|span| span[0] <= high);
        if first < end {
            self.0[first] = [self.0[first][0].min(low), self.0[end - 1][1].max(high)];
            self.0.drain(first + 1..end);
        } else if self.0.len() < MAX_STOREYS {
            self.0.insert(first, [low, high]);
        }
    }

    fn remove(&mut self, [low, high]: [f32; 2]) {
        let parts =
            self.0.iter().flat_map(|&[from, to]| [[from, to.min(low)], [from.max(high), to]]);
        self.0 = parts.filter(|part| part[0] < part[1]).collect();
    }
}

/// What is known of a piece of space. Each kind overrules those after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Open,
    Floor,
    LikelyOpen,
}

/// Space as upright columns on a square grid.
#[derive(Debug)]
pub struct Carving {
    cell: f32,
    /// By [`Finding`].
    columns: HashMap<IVec2, [Spans; 3]>,
}

impl Carving {
    pub fn new(cell: f32) -> Self {
        Self { cell, columns: HashMap::new() }
    }

    /// It holds for the columns whose middles are in the box, which should be small.
    pub fn note(&mut self, finding: Finding, bounds: Aabb) {
        let is_near = |corner: Vec3| corner.abs().cmplt(Vec3::splat(MAX_COORDINATE)).all();
        if !is_near(bounds.min) || !is_near(bounds.max) || self.columns.len() >= MAX_COLUMNS {
            return;
        }
        let [first, end] =
            [bounds.min, bounds.max].map(|it| (it.truncate() / self.cell - 0.5).ceil().as_ivec2());
        for cell in (first.x..end.x).flat_map(|x| (first.y..end.y).map(move |y| IVec2::new(x, y))) {
            self.columns.entry(cell).or_default()[finding as usize]
                .add([bounds.min.z, bounds.max.z]);
        }
    }

    fn compile(self, tree: &mut Tree) -> (Link, Aabb) {
        let open = |(cell, [sure, floors, mut open]): (IVec2, [Spans; 3])| {
            floors.0.into_iter().for_each(|floor| open.remove(floor));
            sure.0.into_iter().for_each(|span| open.add(span));
            (cell, open)
        };
        let mut columns: Vec<_> = self.columns.into_iter().map(open).collect();
        let corners = columns.iter().flat_map(|(cell, spans)| {
            spans.0.iter().flatten().map(|&height| (cell.as_vec2() * self.cell).extend(height))
        });
        let (min, max) = (corners.clone().reduce(Vec3::min), corners.reduce(Vec3::max));
        let bounds = Aabb::new(min.unwrap_or_default(), max.unwrap_or_default());
        // A rim of empty columns keeps all that lies outside solid.
        let cells = columns.iter().map(|column| column.0);
        let first = cells.clone().reduce(IVec2::min).unwrap_or_default() - 1;
        let end = cells.reduce(IVec2::max).unwrap_or_default() + 2;
        (split(tree, &mut columns, first, end, self.cell), bounds.grown(Vec3::splat(self.cell)))
    }
}

/// `columns` are those from `first` up to `end`.
fn split(
    tree: &mut Tree,
    columns: &mut [(IVec2, Spans)],
    first: IVec2,
    end: IVec2,
    cell: f32,
) -> Link {
    let size = end - first;
    match columns {
        [] => Link::SOLID,
        [(_, spans)] if size == IVec2::ONE => {
            spans.0.iter().fold(Link::SOLID, |below, &[low, high]| {
                let open = tree.join(Vec3::Z, low, [Link::EMPTY, below]);
                tree.join(Vec3::Z, high, [Link::SOLID, open])
            })
        }
        _ => {
            let axis = size.max_position();
            let (mut lower_end, mut upper_first) = (end, first);
            let middle = first[axis] + size[axis] / 2;
            (lower_end[axis], upper_first[axis]) = (middle, middle);
            columns.sort_unstable_by_key(|column| column.0[axis] >= middle);
            let (lower, upper) =
                columns.split_at_mut(columns.partition_point(|it| it.0[axis] < middle));
            let children = [
                split(tree, upper, upper_first, end, cell),
                split(tree, lower, first, lower_end, cell),
            ];
            tree.join(Vec3::AXES[axis], middle as f32 * cell, children)
        }
    }
}

impl World {
    /// A sketch of which nothing is known yet: all is open.
    pub fn blank(name: &str, game: Game) -> Self {
        Self::of_sketch(
            name,
            game,
            Tree::default(),
            [Link::EMPTY; 2],
            Aabb::default(),
            Layout::default(),
        )
    }

    /// `sight` is the space for points, and `room` that for the origins of players. Movers are not solid.
    pub fn sketch(name: &str, game: Game, sight: Carving, room: Carving, layout: Layout) -> Self {
        let mut tree = Tree::default();
        let ((points, bounds), (players, _)) = (sight.compile(&mut tree), room.compile(&mut tree));
        Self::of_sketch(name, game, tree, [points, players], bounds, layout)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Hull;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    const FINDINGS: [Finding; 3] = [Finding::Open, Finding::Floor, Finding::LikelyOpen];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 64, ..Default::default() })]

        #[test]
        fn a_point_is_as_the_strongest_finding_about_it_says(
            notes in prop::collection::vec((0usize..3, [-3i8..3, -3..3, -3..3], 1i8..4), 0..24),
            points in prop::collection::vec([-5i8..7, -5..7, -5..7], 50),
        ) {
            let place = |cell: [i8; 3]| Vec3::from(cell.map(f32::from)) * 16.0;
            let notes: Vec<_> = (notes.into_iter())
                .map(|(kind, corner, size)| (kind, Aabb::new(place(corner), place(corner) + place([size; 3]))))
                .collect();
            let mut sight = Carving::new(16.0);
            notes.iter().for_each(|&(kind, bounds)| sight.note(FINDINGS[kind], bounds));
            let world = World::sketch("a", Game::Quake2, sight, Carving::new(8.0), Layout::default());
            for point in points.into_iter().map(|cell| place(cell) + 5.0) {
                let strongest = notes.iter().filter(|note| note.1.contains(point)).map(|note| note.0).min();
                let is_solid = strongest.is_none_or(|kind| FINDINGS[kind] == Finding::Floor);
                prop_assert_eq!(world.is_solid(Hull::Point, point), is_solid);
            }
        }
    }
}
