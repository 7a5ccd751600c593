//! QuakeWorld's player movement.

mod footing;
mod slide;

use super::{Movement, StepOutcome, nearby::with_nearby};
use footing::{Footing, find_footing, free_and_find_footing};
use fragmime_core::{Aabb, Body, Command, Physics, Vec2, Vec3, quakeworld::PLAYER_BOX};
use fragmime_world::{Contents, Space, Vicinity};
use slide::{along, slide, step_slide};

/// A longer command runs as two halves.
const LONGEST_COMMAND_MS: u8 = 50;
const JUMP_SPEED: f32 = 270.0;
/// In the air, keys add speed only up to this much in their own direction.
const AIR_WISH_SPEED: f32 = 30.0;
const SWIM_SPEED_SHARE: f32 = 0.7;
const SINK_SPEED: f32 = 60.0;
const HARD_LANDING_SPEED: f32 = 300.0;

pub(super) struct QuakeWorld {
    pub physics: Physics,
}

impl Movement for QuakeWorld {
    fn step(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome {
        if command.msec > LONGEST_COMMAND_MS {
            return self.step_in_halves(body, command, space);
        }
        with_nearby(space, self.reach(body, command), |space| {
            let near = &Vicinity::of(body.origin, space);
            let footing = free_and_find_footing(body, near);
            self.run(body, command, footing, near)
        })
    }

    fn step_on(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome {
        // Only a jump needs to know which floor or which liquid it pushes against.
        let pushes_off = command.jump && (body.is_swimming() || body.on_ground && !body.jump_held);
        if pushes_off || command.msec > LONGEST_COMMAND_MS {
            return self.step(body, command, space);
        }
        with_nearby(space, self.reach(body, command), |space| {
            self.run(body, command, Footing::NONE, &Vicinity::of(body.origin, space))
        })
    }

    fn settle(&self, body: &mut Body, space: Space) {
        free_and_find_footing(body, &Vicinity::of(body.origin, space));
    }
}

impl QuakeWorld {
    /// All that the player's box can touch during the command.
    fn reach(&self, body: &Body, command: &Command) -> Aabb {
        // The edge probe goes farthest ahead and down; a nudge and a stair together go farthest up.
        const PROBES: Vec3 = Vec3::new(18.0, 18.0, 60.0);
        let dt = f32::from(command.msec) / 1000.0;
        let gain = self.physics.max_speed + JUMP_SPEED + self.physics.gravity.abs() * dt;
        let travel = (body.velocity.abs().element_sum() + gain) * dt;
        PLAYER_BOX.moved(body.origin).grown(PROBES + travel)
    }

    fn step_in_halves(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome {
        let half = Command { msec: command.msec / 2, ..*command };
        let first = self.step(body, &half, space);
        let second = self.step(body, &half, space);
        StepOutcome {
            jumped: first.jumped || second.jumped,
            landing_speed: first.landing_speed.or(second.landing_speed),
            liquid: second.liquid,
            bumped: first.bumped || second.bumped,
        }
    }

    fn run(
        &self,
        body: &mut Body,
        command: &Command,
        from: Footing,
        near: &Vicinity,
    ) -> StepOutcome {
        let dt = f32::from(command.msec) / 1000.0;
        let was_airborne = !body.on_ground;
        update_water_jump(body, command, dt, near);
        let jumped = jump(body, command, from, self.physics.full_jumps);
        self.brake(body, dt, near);
        let falling_speed = (-body.velocity.z).max(0.0);
        let bumped = if body.is_swimming() {
            self.swim(body, command, dt, near)
        } else if body.on_ground {
            self.walk(body, command, dt, near)
        } else {
            self.fly(body, command, dt, near)
        };
        let footing = find_footing(body, near);
        if body.on_ground && body.velocity.z < -HARD_LANDING_SPEED {
            stop_falling_into(body, footing.floor);
        }
        let landing_speed = (was_airborne && body.on_ground).then_some(falling_speed);
        StepOutcome { jumped, landing_speed, liquid: footing.liquid, bumped }
    }

    fn brake(&self, body: &mut Body, dt: f32, near: &Vicinity) {
        if body.water_jump_s > 0.0 {
            return;
        }
        let speed = body.velocity.length();
        if speed < 1.0 {
            body.velocity = Vec3::Z * body.velocity.z;
            return;
        }
        let loss = if body.is_swimming() {
            speed * self.physics.water_friction * f32::from(body.water_level)
        } else if body.on_ground {
            let grip = if nears_edge(body, speed, near) { 2.0 } else { 1.0 };
            speed.max(self.physics.stop_speed) * self.physics.friction * grip
        } else {
            return;
        };
        body.velocity *= (speed - loss * dt).max(0.0) / speed;
    }

    fn walk(&self, body: &mut Body, command: &Command, dt: f32, near: &Vicinity) -> bool {
        body.velocity.z = 0.0;
        if let Some((direction, speed)) = self.capped(flat_wish(command)) {
            accelerate(body, direction, speed, self.physics.accelerate * speed * dt);
        }
        body.velocity != Vec3::ZERO && step_slide(body, dt, near)
    }

    fn fly(&self, body: &mut Body, command: &Command, dt: f32, near: &Vicinity) -> bool {
        if let Some((direction, speed)) = self.capped(flat_wish(command)) {
            let gain = self.physics.accelerate * speed * dt;
            accelerate(body, direction, speed.min(AIR_WISH_SPEED), gain);
        }
        body.velocity.z -= self.physics.gravity * dt;
        slide(body, dt, near).wall
    }

    fn swim(&self, body: &mut Body, command: &Command, dt: f32, near: &Vicinity) -> bool {
        let wish = if (command.forward, command.side, command.up) == (0, 0, 0) {
            Vec3::NEG_Z * SINK_SPEED
        } else {
            command.view.forward() * f32::from(command.forward)
                + command.view.right() * f32::from(command.side)
                + Vec3::Z * f32::from(command.up)
        };
        if let Some((direction, speed)) = self.capped(wish) {
            let speed = speed * SWIM_SPEED_SHARE;
            accelerate(body, direction, speed, self.physics.water_accelerate * speed * dt);
        }
        step_slide(body, dt, near)
    }

    /// The wish's direction and the speed that the server allows of it.
    fn capped(&self, wish: Vec3) -> Option<(Vec3, f32)> {
        let speed = wish.length();
        (speed > 0.0).then(|| (wish / speed, speed.min(self.physics.max_speed)))
    }
}

fn flat_wish(command: &Command) -> Vec3 {
    if (command.forward, command.side) == (0, 0) {
        return Vec3::ZERO;
    }
    let keys = Vec2::new(f32::from(command.forward), -f32::from(command.side));
    command.view.heading().rotate(keys).extend(0.0)
}

/// Adds at most `gain` along `direction`, until the body moves that way at `speed`.
fn accelerate(body: &mut Body, direction: Vec3, speed: f32, gain: f32) {
    let lacking = speed - body.velocity.dot(direction);
    if lacking > 0.0 && body.water_jump_s <= 0.0 {
        body.velocity += direction * lacking.min(gain);
    }
}

/// Whether the ground drops away just ahead, where friction doubles.
fn nears_edge(body: &Body, speed: f32, near: &Vicinity) -> bool {
    let ahead = body.origin + (body.velocity.truncate() * (16.0 / speed)).extend(PLAYER_BOX.min.z);
    // On level ground the probe starts in the floor, which a point test finds far sooner.
    !near.is_solid(ahead) && near.trace(ahead, ahead - Vec3::Z * 34.0).fraction == 1.0
}

/// Starts, runs down or ends the leap that takes a swimmer onto a bank.
fn update_water_jump(body: &mut Body, command: &Command, dt: f32, near: &Vicinity) {
    if body.water_level == 2 && body.water_jump_s <= 0.0 && body.velocity.z >= -180.0 {
        let heading = command.view.heading();
        let ahead =
            |height| near.space().world.contents(body.origin + (heading * 24.0).extend(height));
        if ahead(8.0) == Contents::Solid && ahead(32.0) == Contents::Empty {
            body.velocity = (heading * 50.0).extend(310.0);
            body.water_jump_s = 2.0;
            body.jump_held = true;
        }
    }
    body.water_jump_s = if body.velocity.z < 0.0 { 0.0 } else { (body.water_jump_s - dt).max(0.0) };
}

/// Handles the jump key; true if the body leapt off the ground.
fn jump(body: &mut Body, command: &Command, footing: Footing, full_jumps: bool) -> bool {
    body.jump_held &= command.jump;
    if !command.jump || body.water_jump_s > 0.0 {
        return false;
    }
    if body.is_swimming() {
        body.on_ground = false;
        body.velocity.z = match footing.liquid {
            Contents::Lava => 50.0,
            Contents::Slime => 80.0,
            _ => 100.0,
        };
        return false;
    }
    if !body.on_ground || body.jump_held {
        return false;
    }
    if body.velocity.z < 0.0 {
        stop_falling_into(body, footing.floor);
    }
    body.velocity.z += JUMP_SPEED;
    if full_jumps {
        body.velocity.z = body.velocity.z.max(JUMP_SPEED);
    }
    body.on_ground = false;
    body.jump_held = true;
    true
}

fn stop_falling_into(body: &mut Body, floor: Vec3) {
    if body.velocity.dot(floor) < -0.1 {
        body.velocity = along(body.velocity, floor);
    }
}
