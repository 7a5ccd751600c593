//! Which keys to press: the follower's, or its own with dodges and hops.

use super::{Manner, Pilot};
use fragmime_arena::Carried;
use fragmime_core::{Angles, Body, Command, Observation, Vec2};
use fragmime_nav::{Control, Simulator, is_supported, is_walkable};

const LONGEST_FLIGHT_TICKS: u32 = 150;
/// A hop must bring the goal this much nearer, and takes this much plain walk.
const HOP_GAIN: f32 = 190.0;
const HOP_ROOM: f32 = 240.0;
const HOPPING_SPEED: f32 = 300.0;
const DODGE_ROOM: f32 = 64.0;

impl Pilot<'_> {
    /// The keys for this tick.
    pub fn drive(&mut self, seen: &Observation, view: Angles, manner: Manner) -> Command {
        let body = &seen.body;
        self.hop.take_if(|_| is_supported(body));
        let own = self.target.map(|it| (it - body.origin).truncate().normalize_or_zero());
        let direction = self.hop.or(own.map(|way| self.dodged(body, way, manner)));
        let command = match direction {
            Some(direction) => {
                self.keys = self.keys.steer(body, view, direction);
                self.keys.command(view)
            }
            None => self.follower.steering.command(body, view),
        };
        if !body.on_ground || command.jump {
            return command;
        }
        if self.follower.control != Control::Leaping && self.is_reckless(body, &command) {
            self.keys = self.keys.steer(body, view, Vec2::ZERO);
            return self.keys.command(view);
        }
        self.hop = direction.filter(|&it| manner.hops && self.is_good_hop(body, view, it));
        Command { jump: command.jump || self.hop.is_some(), ..command }
    }

    fn simulator(&self) -> Simulator<'_> {
        self.routes.map.simulator(self.space())
    }

    fn dodged(&self, body: &Body, direction: Vec2, manner: Manner) -> Vec2 {
        let turned = |degrees: f32| Vec2::from_angle(degrees.to_radians()).rotate(direction);
        let has_room = |way: &Vec2| {
            is_walkable(self.space(), body.origin, body.origin + way.extend(0.0) * DODGE_ROOM)
        };
        manner.dodge_degrees.map(turned).filter(has_room).unwrap_or(direction)
    }

    /// Whether a jump now would land safely, at speed and further along the way.
    fn is_good_hop(&self, body: &Body, view: Angles, direction: Vec2) -> bool {
        let Some((_, field)) = &self.goal else { return false };
        let map = &self.routes.map;
        // By the next node, since the nearest may lie behind.
        let cost = |body: &Body| {
            let near = map.locate_start(body.origin);
            let next = field.next_edge[near.index()].map_or(near, |it| map.graph.edges[it].to);
            field.cost[next.index()] + map.graph.origin(next).distance(body.origin)
        };
        let is_gain = |landing: Body| {
            landing.speed() > HOPPING_SPEED && cost(&landing) <= cost(body) - HOP_GAIN
        };
        !body.jump_held
            && body.speed() > HOPPING_SPEED
            && self.walk_ahead() > HOP_ROOM
            && self.flight(*body, view, direction).is_some_and(is_gain)
    }

    /// Where a jump now would come down, if that is safe.
    fn flight(&self, mut body: Body, view: Angles, direction: Vec2) -> Option<Body> {
        let (mut keys, sim) = (self.keys, self.simulator());
        for count in 0..LONGEST_FLIGHT_TICKS {
            if count > 0 {
                keys = keys.steer(&body, view, direction);
            }
            let tick = sim.step(&mut body, &Command { jump: count == 0, ..keys.command(view) });
            if tick.harmful || tick.carried.is_some() {
                return None;
            }
            if is_supported(&body) {
                let brake = |body: &Body| keys.steer(body, view, Vec2::ZERO).command(view);
                return (!self.ends_in_harm(body, brake)).then_some(body);
            }
        }
        None
    }

    /// Whether, after this command, it could neither stop nor run on without harm.
    fn is_reckless(&self, body: &Body, command: &Command) -> bool {
        let (mut after, sim) = (*body, self.simulator());
        let is_burning = sim.step(&mut after, command).harmful;
        sim.step(&mut after, command);
        let brake =
            |body: &Body| self.keys.steer(body, command.view, Vec2::ZERO).command(command.view);
        let means_to_fall = self.walk_ahead() < super::LEAD_IN;
        !is_burning && !means_to_fall && self.ends_in_harm(after, brake)
    }

    /// Whether harm comes before the body has stopped or landed.
    fn ends_in_harm(&self, mut body: Body, command: impl Fn(&Body) -> Command) -> bool {
        let sim = self.simulator();
        for _ in 0..LONGEST_FLIGHT_TICKS {
            let next = command(&body);
            let tick = sim.step(&mut body, &next);
            let is_over = is_supported(&body) && body.speed() < 60.0
                || tick.outcome.landing_speed.is_some()
                || matches!(tick.carried, Some(Carried::Teleported { .. }));
            if tick.harmful || is_over {
                return tick.harmful;
            }
        }
        false
    }
}
