//! Which keys to press, and when to jump.

use super::{CLIMBING_SPEED, Course, Leg, Manner, Pilot, STUCK_MS};
use crate::graph::{CELL, Way};
use crate::keys::KEY_SPEED;
use crate::terrain::{is_supported, upright};
use fragmime_arena::Carried;
use fragmime_core::{Angles, Body, Command, Observation, Vec2, Vec3};

const LONGEST_FLIGHT_TICKS: u32 = 150;
/// A jump may land this much short of its mark, and a hop must gain this much.
const JUMP_SLACK_MS: u32 = 120;
const HOP_GAIN_MS: u32 = 450;
const HOPPING_SPEED: f32 = 270.0;
/// When it heads for the surface, well before its air runs out.
const BREATH_MS: u32 = 8000;

impl Pilot<'_> {
    /// The keys for this tick.
    pub fn drive(
        &mut self,
        seen: &Observation,
        view: Angles,
        course: &Course,
        manner: Manner,
    ) -> Command {
        let body = &seen.body;
        let direction = self.direction(seen, course, manner);
        self.keys = self.keys.steer(body, view, direction);
        let mut command = self.keys.command(view);
        if body.water_level > 0 {
            command.up = self.stroke(seen, course.target);
        }
        if body.on_ground && !body.jump_held {
            if let Some(leg) = self.take_off(seen, view, course, manner, direction) {
                (self.leg, command.jump) = (Some(leg), true);
            } else if self.is_reckless(body, &command) {
                self.keys = self.keys.steer(body, view, Vec2::ZERO);
                command = self.keys.command(view);
            } else {
                command.jump = direction != Vec2::ZERO && self.is_held_up(seen, course);
            }
        }
        upright(command, body, self.passable.world.game())
    }

    /// Whether a blind jump is worth a try.
    fn is_held_up(&self, seen: &Observation, course: &Course) -> bool {
        let is_lost = seen.time_ms < self.escape_until_ms && self.node.is_none();
        let is_slow = seen.body.speed() < 60.0
            && self.progress.is_some_and(|(_, since_ms)| seen.time_ms - since_ms > STUCK_MS / 2);
        let is_riding = self.leg.is_some_and(|leg| leg.way == Way::Lift);
        is_lost || is_slow && !is_riding && course.target.z > seen.body.origin.z + 1.0
    }

    fn direction(&self, seen: &Observation, course: &Course, manner: Manner) -> Vec2 {
        let (body, way) = (&seen.body, (course.target - seen.body.origin).truncate());
        let direction =
            if way.length() < 8.0 && body.on_ground { Vec2::ZERO } else { way.normalize_or_zero() };
        if let Some(leg) = self.leg.filter(|leg| leg.left_ground) {
            return leg.direction_in_flight(body);
        }
        if seen.time_ms < self.escape_until_ms {
            // Another way each time.
            return Vec2::from_angle(self.escape_until_ms as f32);
        }
        let dodge = manner.dodge_degrees.filter(|_| self.leg.is_none());
        let dodge = dodge.map(|degrees| Vec2::from_angle(degrees.to_radians()).rotate(direction));
        let has_room =
            |way: &Vec2| self.is_walkable(body.origin, body.origin + way.extend(0.0) * 2.0 * CELL);
        dodge.filter(has_room).unwrap_or(direction)
    }

    fn stroke(&self, seen: &Observation, target: Vec3) -> i16 {
        let needs_air = seen.time_ms - self.last_breath_ms > BREATH_MS || self.node.is_none();
        let afloat = self.passable.is_afloat(target);
        match target.z - seen.body.origin.z {
            _ if needs_air || afloat => KEY_SPEED,
            ..-8.0 => -KEY_SPEED,
            8.0.. => KEY_SPEED,
            _ => 0,
        }
    }

    /// A jump, if one is wanted and would land further along the way.
    fn take_off(
        &self,
        seen: &Observation,
        view: Angles,
        course: &Course,
        manner: Manner,
        direction: Vec2,
    ) -> Option<Leg> {
        let (goal, body) = (course.goal?, &seen.body);
        let remaining_ms =
            |origin| self.routes.remaining_ms(goal, self.routes.graph.nearest(origin)?);
        let (leg, allowed_ms) = match self.leg {
            Some(leg @ Leg { way: Way::Jump, .. }) => {
                (leg, remaining_ms(leg.target)? + JUMP_SLACK_MS)
            }
            None if manner.hops && body.speed() > HOPPING_SPEED => {
                let hop = Leg {
                    way: Way::Jump,
                    target: body.origin + direction.extend(0.0) * 8.0 * CELL,
                    heading: direction,
                    edge: None,
                    deadline_ms: seen.time_ms,
                    left_ground: false,
                };
                (hop, remaining_ms(body.origin)?.checked_sub(HOP_GAIN_MS)?)
            }
            _ => return None,
        };
        let landing = self.flight(*body, view, &leg)?;
        let keeps_pace = self.leg.is_some() || landing.speed() > HOPPING_SPEED;
        (keeps_pace && remaining_ms(landing.origin)? <= allowed_ms).then_some(leg)
    }

    /// Where the leg would come down if it began with a jump now, if that is safe.
    fn flight(&self, mut body: Body, view: Angles, leg: &Leg) -> Option<Body> {
        let mut keys = self.keys;
        for count in 0..LONGEST_FLIGHT_TICKS {
            if count > 0 {
                keys = keys.steer(&body, view, leg.direction_in_flight(&body));
            }
            let tick =
                self.passable.step(&mut body, &Command { jump: count == 0, ..keys.command(view) });
            if tick.harmful || tick.carried.is_some() {
                return None;
            }
            if is_supported(&body) {
                let brake = |body: &Body| keys.steer(body, view, Vec2::ZERO).command(view);
                let is_sure = body.speed() < CLIMBING_SPEED || self.passable.is_firm(&body);
                return (is_sure && !self.ends_in_harm(body, brake)).then_some(body);
            }
        }
        None
    }

    /// Whether, after this command, it could neither stop nor run on without harm.
    fn is_reckless(&self, body: &Body, command: &Command) -> bool {
        let mut after = *body;
        let is_burning = self.passable.step(&mut after, command).harmful;
        self.passable.step(&mut after, command);
        let brake =
            |body: &Body| self.keys.steer(body, command.view, Vec2::ZERO).command(command.view);
        let means_to_fall = self.leg.is_some_and(|leg| leg.way != Way::Jump);
        !is_burning
            && self.ends_in_harm(after, brake)
            && (!means_to_fall || self.ends_in_harm(after, |_| *command))
    }

    /// Whether harm comes before the body has stopped or landed.
    fn ends_in_harm(&self, mut body: Body, command: impl Fn(&Body) -> Command) -> bool {
        for _ in 0..LONGEST_FLIGHT_TICKS {
            let next = command(&body);
            let tick = self.passable.step(&mut body, &next);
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
