//! The next stretch of the way as a line, whether the field gave it or a person went it.

use crate::{Edge, EdgeKind, Graph, NodeId};
use fragmime_core::Vec3;

/// Of the line that is laid out.
const LENGTH: f32 = 640.0;
/// The player is somewhere along this much of it.
const NEAR: f32 = 200.0;
/// Where the line doubles back, the player is taken to be on the later part.
const ONWARD_BIAS: f32 = 0.1;
/// A line goes on this far into a teleporter, so that nobody stops short of it.
const OVERSHOOT: f32 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Travel,
    Fetch,
    /// Keeping to one place. People who wait seldom stand still.
    Stay,
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    pub purpose: Purpose,
    marks: Vec<Mark>,
    /// The first edges that are not walked, each with how far along it begins and ends.
    legs: Vec<(Leg, f32, f32)>,
    ends_at_goal: bool,
    /// How far along the line the player is.
    progress: f32,
}

#[derive(Clone, Copy, Debug)]
struct Mark {
    point: Vec3,
    along: f32,
    /// Of the stretch that ends here.
    kind: EdgeKind,
}

/// An edge that is not just walked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub kind: EdgeKind,
    /// The node that it leaves, its take-off, and its end.
    pub start: Vec3,
    pub from: Vec3,
    pub to: Vec3,
    /// Along the line from the player to the take-off; 0 once that is passed.
    pub distance: f32,
    pub is_untravelled: bool,
}

impl Leg {
    pub fn walk(from: Vec3, to: Vec3) -> Self {
        Self { kind: EdgeKind::Walk, start: from, from, to, distance: 0.0, is_untravelled: false }
    }
}

impl Route {
    /// Lays the line from `start` along `edges`, which end at the node nearest to `goal`.
    pub fn new(
        graph: &Graph,
        start: NodeId,
        edges: impl Iterator<Item = Edge>,
        (goal, purpose): (Vec3, Purpose),
        footing: Vec3,
    ) -> Self {
        let mut route = Self { purpose, marks: Vec::with_capacity(16), ..Self::default() };
        route.push(graph.origin(start), EdgeKind::Walk);
        route.ends_at_goal = edges.into_iter().all(|edge| {
            route.follow(edge.kind, edge.via, graph.origin(edge.to), edge.traffic == 0.0)
        });
        if route.ends_at_goal {
            route.push(goal, EdgeKind::Walk);
        }
        route.locate(footing);
        route
    }

    pub(crate) fn of_edge(kind: EdgeKind, [start, end]: [Vec3; 2], via: Option<Vec3>) -> Self {
        let mut route = Self::default();
        route.push(start, EdgeKind::Walk);
        route.follow(kind, via, end, true);
        route
    }

    pub(crate) fn locate(&mut self, footing: Vec3) {
        self.progress = self.project(footing);
    }

    pub fn straight(from: Vec3, to: Vec3) -> Self {
        let mut route = Self { purpose: Purpose::Travel, ends_at_goal: true, ..Self::default() };
        [from, to].into_iter().for_each(|point| route.push(point, EdgeKind::Walk));
        route
    }

    fn last(&self) -> Mark {
        self.marks[self.marks.len() - 1]
    }

    fn push(&mut self, point: Vec3, kind: EdgeKind) {
        let along = self.marks.last().map_or(0.0, |last| last.along + last.point.distance(point));
        self.marks.push(Mark { point, along, kind });
    }

    /// Returns whether the line goes on after this edge.
    fn follow(
        &mut self,
        kind: EdgeKind,
        via: Option<Vec3>,
        end: Vec3,
        is_untravelled: bool,
    ) -> bool {
        let Mark { point: start, along, .. } = self.last();
        self.lay(kind, via, end);
        if kind != EdgeKind::Walk {
            let from = via.unwrap_or(start);
            let leg = Leg { kind, start, is_untravelled, ..Leg::walk(from, end) };
            let level = if kind == EdgeKind::Ladder { from.with_z(start.z) } else { from };
            self.legs.push((leg, along + start.distance(level), self.last().along));
        }
        kind != EdgeKind::Teleport && self.last().along < LENGTH
    }

    fn lay(&mut self, kind: EdgeKind, via: Option<Vec3>, end: Vec3) {
        let start = self.last().point;
        match (kind, via) {
            (EdgeKind::Teleport, via) => {
                let entrance = via.unwrap_or(start);
                let inward = (entrance - start).with_z(0.0).normalize_or_zero();
                self.push(entrance, EdgeKind::Walk);
                self.push(entrance + inward * OVERSHOOT, kind);
            }
            (EdgeKind::Lift | EdgeKind::Ladder, Some(via)) => {
                self.push(via.with_z(start.z), EdgeKind::Walk);
                self.push(via.with_z(end.z), kind);
                self.push(end, EdgeKind::Walk);
            }
            (kind, via) => {
                via.into_iter().for_each(|via| self.push(via, EdgeKind::Walk));
                // Whoever drops must first get out over the edge.
                if kind == EdgeKind::Drop {
                    let brink = self.last().point;
                    self.push(brink.lerp(end, 0.7).with_z(brink.z), kind);
                }
                self.push(end, kind);
            }
        }
    }

    /// How far along the line's beginning the nearest point lies. A long edge counts whole.
    fn project(&self, point: Vec3) -> f32 {
        let stretches = self.marks.windows(2).take_while(|pair| pair[0].along < NEAR);
        let nearest = stretches.map(|pair| {
            let (start, span) = (pair[0].point, pair[1].point - pair[0].point);
            let share =
                ((point - start).dot(span) / span.length_squared().max(1.0)).clamp(0.0, 1.0);
            let offset = (start + span * share - point) * Vec3::new(1.0, 1.0, 2.0);
            let along = pair[0].along + (pair[1].along - pair[0].along) * share;
            (offset.length() - ONWARD_BIAS * along, along)
        });
        nearest.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |it| it.1)
    }

    /// The edges that are not walked, from the one that the player is on or comes to next.
    pub(crate) fn legs(&self) -> impl Iterator<Item = Leg> {
        let coming =
            self.legs.iter().filter(|it| it.2 > self.progress || it.2 >= self.last().along);
        coming.map(|&(leg, begin, _)| Leg { distance: (begin - self.progress).max(0.0), ..leg })
    }

    pub fn progress(&self) -> f32 {
        self.progress
    }

    /// The point this much farther on than the player, or the line's end.
    pub fn ahead(&self, distance: f32) -> Vec3 {
        let along = (self.progress + distance).max(0.0);
        match self.marks.windows(2).find(|pair| pair[1].along > along) {
            Some([from, to]) => {
                from.point.lerp(to.point, (along - from.along) / (to.along - from.along))
            }
            _ => self.marks.last().map_or(Vec3::ZERO, |last| last.point),
        }
    }

    /// The kind of each stretch that is not yet behind the player, and how far off it begins.
    pub fn edges(&self) -> impl Iterator<Item = (EdgeKind, f32)> {
        let coming = self.marks.windows(2).filter(|pair| pair[1].along > self.progress);
        coming.map(|pair| (pair[1].kind, (pair[0].along - self.progress).max(0.0)))
    }

    /// `None` if the goal is beyond the line.
    pub fn to_goal(&self) -> Option<f32> {
        self.ends_at_goal.then(|| self.last().along - self.progress)
    }
}
