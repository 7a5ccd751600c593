//! Has the route follower lead to a spot, and picks where to head and look on the way.

mod drive;

use super::keys::Keys;
use super::routes::Routes;
use fragmime_core::{Angles, Observation, Vec2, Vec3};
use fragmime_nav::{
    Control, Destination, EdgeKind, Field, Follower, NodeId, Position, Purpose, Situation,
    is_walkable,
};
use fragmime_world::{Solid, Space, World};

/// The follower's steering is made for about this pace.
const DECISION_MS: u32 = 25;
/// How far along the route it tries to head straight for, the farthest first.
const SHORTCUTS: [f32; 6] = [224.0, 160.0, 112.0, 64.0, 32.0, 0.0];
/// This near to anything but a walk, the follower steers.
const LEAD_IN: f32 = 64.0;
const GAZE_AHEAD: f32 = 240.0;

pub(super) struct Pilot<'a> {
    pub routes: Routes<'a>,
    pub follower: Follower,
    position: Position,
    /// The movers as they were last seen.
    solids: Vec<Solid>,
    /// The spot, and the way to it.
    goal: Option<(usize, Field)>,
    decide_ms: u32,
    /// Where it runs in its own manner; `None` while the follower steers.
    target: Option<Vec3>,
    /// The direction of a hop under way.
    hop: Option<Vec2>,
    keys: Keys,
}

#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub hops: bool,
    pub dodge_degrees: Option<f32>,
}

impl<'a> Pilot<'a> {
    pub fn new(world: &'a World) -> Self {
        Self {
            routes: Routes::new(world),
            follower: Follower::default(),
            position: Position::default(),
            solids: Vec::new(),
            goal: None,
            decide_ms: 0,
            target: None,
            hop: None,
            keys: Keys::default(),
        }
    }

    /// Where it is, unless a new goal had better wait.
    pub fn node(&self) -> Option<NodeId> {
        (!self.follower.is_committed()).then_some(self.position.node)
    }

    pub fn space(&self) -> Space<'_> {
        Space { world: self.routes.map.world, solids: &self.solids }
    }

    pub fn relocate(&mut self) {
        (self.goal, self.hop, self.decide_ms) = (None, None, 0);
        self.follower.relocate();
    }

    pub fn locate(&mut self, seen: &Observation) {
        self.solids = self.routes.map.world.layout().solids(&seen.mover_offsets);
        self.position.update(&seen.body, self.goal.is_none(), &self.routes.map);
    }

    pub fn follow(&mut self, seen: &Observation, spot: Option<usize>, is_fighting: bool) {
        if seen.time_ms < self.decide_ms {
            return;
        }
        self.decide_ms = seen.time_ms + DECISION_MS;
        let (map, Position { node, footing, .. }) = (&self.routes.map, self.position);
        let spot = spot.filter(|&spot| self.routes.remaining_ms(spot, node).is_some());
        if self.goal.as_ref().map(|it| it.0) != spot || self.follower.is_stalled {
            self.follower.restart();
            let costs = self.follower.edge_costs(map, seen);
            let field =
                |spot: usize| Some(map.router.field_to(self.routes.spots[spot].node?, &costs));
            self.goal = spot.and_then(|spot| Some((spot, field(spot)?)));
        }
        let Some((spot, field)) = &self.goal else {
            // Another way each second, until the graph leads somewhere again.
            let way = Vec2::from_angle((seen.time_ms / 1000 * 2) as f32).extend(0.0);
            (self.target, self.follower.shot) = (Some(seen.body.origin + way * GAZE_AHEAD), None);
            return;
        };
        self.follower.advance(
            Situation { map, seen, node, footing, is_fighting },
            Destination { field, point: self.routes.spots[*spot].point, purpose: Purpose::Fetch },
        );
        self.target = self.shortcut(seen);
    }

    /// The farthest of the next points that is a straight walk away.
    fn shortcut(&self, seen: &Observation) -> Option<Vec3> {
        let (follower, walk) = (&self.follower, self.walk_ahead());
        if follower.control != Control::Free || follower.steering.needs_gaze || walk < LEAD_IN {
            return None;
        }
        let mut points = SHORTCUTS.into_iter().map(|it| follower.route.ahead(it.min(walk)));
        let footing = self.position.footing;
        let is_open = |&point: &Vec3| {
            point.distance(footing) > 12.0 && is_walkable(self.space(), footing, point)
        };
        points.find(is_open).filter(|_| !seen.body.crouched)
    }

    /// How far the route is a plain walk.
    fn walk_ahead(&self) -> f32 {
        let mut edges = self.follower.route.edges();
        edges.find(|it| it.0 != EdgeKind::Walk).map_or(f32::INFINITY, |it| it.1)
    }

    /// Along the way, and fairly level.
    pub fn gaze(&self, seen: &Observation) -> Angles {
        let sight = match (&self.goal, self.target) {
            (_, None) => return self.follower.steering.gaze,
            (None, Some(target)) => target,
            _ => self.follower.route.ahead(GAZE_AHEAD.min(self.walk_ahead())),
        };
        let way = sight - seen.body.origin;
        if way.truncate().length() < 12.0 {
            return Angles::new(0.0, seen.view.yaw);
        }
        let Angles { pitch, yaw } = Angles::along(way);
        Angles::new((pitch / 2.0).clamp(-20.0, 20.0), yaw)
    }
}
