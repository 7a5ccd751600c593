//! The next few points of the route, as something to steer by.

use crate::strategy::{Route, is_on_ladder};
use crate::terrain::Terrain;
use fragmime_core::{Vec2, Vec3};
use fragmime_nav::{EdgeKind, NodeId, is_free};

const EDGES: usize = 8;
const LOOK_AHEAD: f32 = 130.0;

pub(super) struct Guide {
    pub marks: Vec<Mark>,
    /// The bot's node and the next ones, where fitting snippets are likeliest.
    pub nodes: Vec<NodeId>,
}

#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub point: Vec3,
    /// Jump on getting here.
    pub jump: bool,
    /// Stop here, as on a lift.
    pub halt: bool,
    /// The way here is too low to stand in.
    pub crouch: bool,
    /// The way here is a ladder.
    pub climb: bool,
}

impl Guide {
    pub fn new(origin: Vec3, node: NodeId, route: &Route, terrain: &Terrain) -> Self {
        let graph = terrain.graph;
        let mark = |point| Mark { point, jump: false, halt: false, crouch: false, climb: false };
        let mut marks = vec![mark(graph.origin(node))];
        let mut last = node;
        for edge in route.path(node, terrain).take(EDGES) {
            let is_skill = matches!(edge.kind, EdgeKind::LongJump | EdgeKind::RocketJump);
            if let Some(via) = edge.via {
                let is_up = origin.z > graph.origin(edge.to).z - 24.0;
                let halt = is_skill || (edge.kind == EdgeKind::Lift && !is_up);
                // Whoever is on the way up has left behind all that leads to the ladder.
                if edge.kind != EdgeKind::Ladder || !is_on_ladder(edge, origin, graph) {
                    marks.push(Mark { jump: edge.kind == EdgeKind::Jump, halt, ..mark(via) });
                } else {
                    marks.clear();
                }
            }
            if is_skill || edge.kind == EdgeKind::Teleport {
                break;
            }
            last = edge.to;
            let (crouch, climb) = (edge.kind == EdgeKind::Crouch, edge.kind == EdgeKind::Ladder);
            marks.push(Mark { crouch, climb, ..mark(graph.origin(edge.to)) });
        }
        if last == route.goal {
            marks.push(mark(route.point));
        }
        if marks.len() > 1
            && !marks[0].climb
            && is_free(terrain.world.into(), origin, marks[1].point)
        {
            marks.remove(0);
        }
        let neighbours = terrain.locator.nearest(origin, 3);
        Self { marks, nodes: [node, node].into_iter().chain(neighbours).collect() }
    }

    fn nearest_mark(&self, origin: Vec3) -> usize {
        let distance = |mark: &usize| self.marks[*mark].point.distance(origin);
        (0..self.marks.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
    }

    /// The mark to head for from `origin`.
    pub fn mark_after(&self, origin: Vec3) -> u8 {
        let nearest = self.nearest_mark(origin);
        let Mark { halt, jump, climb, .. } = self.marks[nearest];
        (nearest + usize::from(!(halt || jump || climb))) as u8
    }

    /// The direction to a point some way along the route.
    pub fn heading(&self, origin: Vec3) -> Vec2 {
        let offset = |mark: &Mark| (mark.point - origin).truncate();
        let ahead = &self.marks[self.nearest_mark(origin)..];
        let aim = ahead
            .iter()
            .find(|mark| offset(mark).length() > LOOK_AHEAD || mark.halt)
            .or(ahead.last());
        aim.map_or(Vec2::ZERO, |mark| offset(mark).normalize_or_zero())
    }
}
