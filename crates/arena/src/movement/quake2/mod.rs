//! Quake II's player movement.

mod footing;
mod slide;
#[cfg(test)]
mod tests;

use super::{Movement, StepOutcome, nearby::with_nearby};
use footing::{Footing, faces_bank, faces_ladder, find_footing, free_and_find_footing, pose, snap};
use fragmime_core::{Aabb, Angles, Body, Command, Game, MoveTimer, Physics, Vec2, Vec3};
use fragmime_world::{Contents, Space};
use slide::step_slide;

const GAME: Game = Game::Quake2;
/// The game has no jump button: the key wishes this speed upward, and any from `LEAST_JUMP` jumps.
const JUMP_WISH: f32 = 400.0;
const LEAST_JUMP: f32 = 10.0;
/// With `air_accelerate`, keys add speed only up to this much in their own direction.
const AIR_WISH_SPEED: f32 = 30.0;
const SINK_SPEED: f32 = 60.0;
const CLIMB_SPEED: f32 = 200.0;
/// Looking this far up or down makes the forward key climb.
const CLIMB_PITCH: f32 = 15.0;
const LADDER_SIDE_SPEED: f32 = 25.0;
const CURRENT_SPEED: f32 = 400.0;
const CONVEYOR_SPEED: f32 = 100.0;

pub(super) struct Quake2 {
    pub physics: Physics,
}

impl Movement for Quake2 {
    fn step(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome {
        with_nearby(space, self.reach(body, command), |space| {
            let was_airborne = !body.on_ground;
            pose(body, upward(command) < 0.0, space);
            let footing = free_and_find_footing(body, space);
            self.run(body, command, footing, was_airborne, space)
        })
    }

    fn step_on(&self, body: &mut Body, command: &Command, space: Space) -> StepOutcome {
        if body.water_level > 0 || body.on_ground && space.world.surfaces().changes_footing() {
            return self.step(body, command, space);
        }
        with_nearby(space, self.reach(body, command), |space| {
            pose(body, upward(command) < 0.0, space);
            self.run(body, command, Footing::PLAIN, !body.on_ground, space)
        })
    }

    fn settle(&self, body: &mut Body, space: Space) {
        free_and_find_footing(body, space);
    }
}

impl Quake2 {
    /// All that the player's box can touch during the command.
    fn reach(&self, body: &Body, command: &Command) -> Aabb {
        // The look for a bank goes farthest ahead; a nudge and a stair together go farthest up.
        const PROBES: Vec3 = Vec3::new(16.0, 16.0, 38.0);
        const LEAP: f32 = 400.0;
        let dt = seconds(command);
        let gain = self.physics.max_speed + LEAP + self.physics.gravity.abs() * dt;
        let travel = (body.velocity.abs().element_sum() + gain) * dt;
        GAME.player_box().moved(body.origin).grown(PROBES + travel)
    }

    fn run(
        &self,
        body: &mut Body,
        command: &Command,
        from: Footing,
        was_airborne: bool,
        space: Space,
    ) -> StepOutcome {
        let (previous, falling_speed) = (body.origin, (-body.velocity.z).max(0.0));
        let landed_at_once = was_airborne && body.on_ground;
        take_hold(body, command, space);
        run_timer(&mut body.timer, command.msec);
        let (mut jumped, mut bumped) = (false, false);
        if body.timer.water_jump && !body.timer.teleport {
            bumped = self.leap(body, command, space);
        } else if !body.timer.teleport {
            jumped = jump(body, command, from.liquid);
            self.brake(body, seconds(command), from);
            bumped = self.travel(body, command, from, space);
        }
        let liquid = find_footing(body, space).liquid;
        snap(body, previous, space);
        let landed = landed_at_once || was_airborne && body.on_ground;
        StepOutcome { jumped, landing_speed: landed.then_some(falling_speed), liquid, bumped }
    }

    /// Out of water, deaf to the keys until it falls.
    fn leap(&self, body: &mut Body, command: &Command, space: Space) -> bool {
        body.velocity.z -= self.physics.gravity * seconds(command);
        if body.velocity.z < 0.0 {
            body.timer = MoveTimer::default();
        }
        step_slide(body, seconds(command), space)
    }

    fn brake(&self, body: &mut Body, dt: f32, footing: Footing) {
        let speed = body.velocity.length();
        if speed < 1.0 {
            body.velocity = Vec3::Z * body.velocity.z;
            return;
        }
        let mut loss = 0.0;
        if body.on_ladder || body.on_ground && !footing.floor.is_slick() {
            loss += speed.max(self.physics.stop_speed) * self.physics.friction;
        }
        if !body.on_ladder {
            loss += speed * self.physics.water_friction * f32::from(body.water_level);
        }
        body.velocity *= (speed - loss * dt).max(0.0) / speed;
    }

    fn travel(&self, body: &mut Body, command: &Command, footing: Footing, space: Space) -> bool {
        let (dt, physics) = (seconds(command), &self.physics);
        let wish = wish(body, command) + flow(body, footing, space);
        let crouch = GAME.spec().crouch.filter(|_| body.crouched && !body.is_swimming());
        let (direction, speed) = wish.normalize_and_length();
        let speed = speed.min(crouch.map_or(physics.max_speed, |crouch| crouch.speed));
        let accelerate = |body: &mut Body, target: f32, rate: f32| {
            let lacking = target - body.velocity.dot(direction);
            body.velocity += direction * lacking.min(rate * speed * dt).max(0.0);
        };
        if body.is_swimming() {
            accelerate(body, speed / 2.0, physics.water_accelerate / 2.0);
        } else if body.on_ladder {
            accelerate(body, speed, physics.accelerate);
            if wish.z == 0.0 {
                let most = physics.gravity.abs() * dt;
                body.velocity.z -= body.velocity.z.min(most).max(-most);
            }
        } else if body.on_ground {
            body.velocity.z = 0.0;
            accelerate(body, speed, physics.accelerate);
            body.velocity.z = 0.0;
        } else {
            match physics.air_accelerate {
                0.0 => accelerate(body, speed, 1.0),
                _ => accelerate(body, speed.min(AIR_WISH_SPEED), physics.accelerate),
            }
            body.velocity.z -= physics.gravity * dt;
        }
        body.velocity != Vec3::ZERO && step_slide(body, dt, space)
    }
}

fn seconds(command: &Command) -> f32 {
    f32::from(command.msec) / 1000.0
}

fn upward(command: &Command) -> f32 {
    if command.jump { JUMP_WISH } else { f32::from(command.up) }
}

/// Takes hold of a ladder, or leaps for a bank.
fn take_hold(body: &mut Body, command: &Command, space: Space) {
    let is_free = body.timer.left == 0;
    body.on_ladder = is_free && faces_ladder(body, command, space);
    if is_free && faces_bank(body, command, space) {
        body.velocity = (command.view.heading() * 50.0).extend(350.0);
        body.timer = MoveTimer { left: u8::MAX, water_jump: true, ..body.timer };
    }
}

fn run_timer(timer: &mut MoveTimer, msec: u8) {
    timer.left = timer.left.saturating_sub((msec / 8).max(1));
    if timer.left == 0 {
        *timer = MoveTimer::default();
    }
}

/// Handles the jump key; true if the body leapt off the ground.
fn jump(body: &mut Body, command: &Command, liquid: Contents) -> bool {
    if body.timer.landing {
        return false;
    }
    let is_pressed = upward(command) >= LEAST_JUMP;
    body.jump_held &= is_pressed;
    if !is_pressed || body.jump_held {
        return false;
    }
    if body.is_swimming() {
        body.on_ground = false;
        body.velocity.z = match liquid {
            _ if body.velocity.z <= -300.0 => body.velocity.z,
            Contents::Water => 100.0,
            Contents::Slime => 80.0,
            _ => 50.0,
        };
        return false;
    }
    let jumps = std::mem::take(&mut body.on_ground);
    if jumps {
        body.velocity.z = body.velocity.z.max(0.0) + GAME.spec().jump_speed;
        body.jump_held = true;
    }
    jumps
}

/// The velocity that the keys ask for.
fn wish(body: &Body, command: &Command) -> Vec3 {
    let (pitch, up) = (GAME.clamp_pitch(command.view.pitch), upward(command));
    let (forward, side) = (f32::from(command.forward), f32::from(command.side));
    let keys = (forward, side) != (0.0, 0.0);
    let wish = match body.is_swimming() {
        true if !keys && up == 0.0 => Vec3::NEG_Z * SINK_SPEED,
        true => {
            let view = Angles { pitch, ..command.view };
            view.forward() * forward + view.right() * side + Vec3::Z * up
        }
        false if keys => {
            let ahead = forward * (pitch / 3.0).to_radians().cos();
            command.view.heading().rotate(Vec2::new(ahead, -side)).extend(0.0)
        }
        false => Vec3::ZERO,
    };
    if !body.on_ladder || body.velocity.z.abs() > CLIMB_SPEED {
        return wish;
    }
    let way = if forward > 0.0 && pitch.abs() >= CLIMB_PITCH { -pitch } else { up };
    let climb = if way == 0.0 { 0.0 } else { CLIMB_SPEED.copysign(way) };
    wish.clamp(Vec3::splat(-LADDER_SIDE_SPEED), Vec3::splat(LADDER_SIDE_SPEED)).with_z(climb)
}

/// What currents and conveyors add to the wish.
fn flow(body: &Body, footing: Footing, space: Space) -> Vec3 {
    let conveyed = if body.on_ground { footing.floor.current() } else { Vec3::ZERO };
    let speed = match body.water_level {
        0 => return conveyed * CONVEYOR_SPEED,
        1 if body.on_ground => CURRENT_SPEED / 2.0,
        _ => CURRENT_SPEED,
    };
    let feet = body.origin + Vec3::Z * (GAME.player_box().min.z + 1.0);
    conveyed * CONVEYOR_SPEED + space.world.current(feet) * speed
}
