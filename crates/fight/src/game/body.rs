//! How one player moves through an action. Speeds are in units a second.

use super::attacks::{Attack, Rect};
use super::{FRAME_S, STAGE_HALF_WIDTH};
use crate::{Action, PlayerState, Status};

const WALK_SPEED: f32 = 3.0;
const JUMP_SPEED: f32 = 3.8;
const JUMP_S: f32 = 0.595;
const JUMP_HEIGHT: f32 = 2.83;
const NEUTRAL_JUMP_HEIGHT: f32 = 3.22;

const DASH_SPEED: f32 = 15.0;
const DASH_BURST_FRAMES: u32 = 9;
const DASH_FRAMES: u32 = 19;
/// The share of its speed that a dash keeps each frame after its burst.
const DASH_DECAY: f32 = 0.72;
const AIR_DASH_GLIDE_SPEED: f32 = 8.1;
const AIR_DASH_FALL_SPEED: f32 = 6.2;

const RISE_FRAME: u32 = 3;
const RISE_S: f32 = 0.675;
const RISE_HEIGHT: f32 = 2.55;
const RISE_SPEED: f32 = 0.71;
const RISE_INVULNERABLE_FRAMES: u32 = 15;

const TECH_SPEED: f32 = 4.45;
const TECH_FRAMES: u32 = 31;

const THROWN_GRAVITY: f32 = 26.0;
const THROWN_BRAKING: f32 = 5.3;
/// An air attack that lands keeps this share of its speed, and then slides.
const LANDING_SHARE: f32 = 0.72;
const SLIDE_BRAKING: f32 = 1.7;

const HIT_RECOIL_SPEED: f32 = 0.25;
const BLOCK_RECOIL_SPEED: f32 = 1.5;

const HURT_HALF_WIDTH: f32 = 0.6;
const HEIGHT: f32 = 2.0;
const CROUCHED_HEIGHT: f32 = 1.0;

/// What came of an attack that reached its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Hit,
    Blocked,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Body {
    pub state: PlayerState,
    gravity: f32,
    /// An attack connects once.
    contact: Option<Contact>,
}

impl Body {
    pub fn new(state: PlayerState) -> Self {
        Self { state, gravity: THROWN_GRAVITY, contact: None }
    }

    pub fn facing(&self) -> f32 {
        if self.state.faces_right { 1.0 } else { -1.0 }
    }

    pub fn begin(&mut self, action: Action) {
        let state = &mut self.state;
        (state.action, state.action_frames) = (action, 0);
        (state.status, state.finishing) = (Status::of(action), false);
        self.contact = None;
        let direction = action.direction();
        match state.status {
            Status::Moving => state.vx = direction * WALK_SPEED,
            Status::Dashing => state.vx = direction * DASH_SPEED,
            Status::Tech => state.vx = direction * TECH_SPEED,
            Status::AirDashing => {
                (state.vx, state.vy, state.air_dashed) = (direction * DASH_SPEED, 0.0, true);
            }
            Status::Air => {
                let height = if direction == 0.0 { NEUTRAL_JUMP_HEIGHT } else { JUMP_HEIGHT };
                self.leap(direction * JUMP_SPEED, height, JUMP_S);
            }
            Status::AirAttack => {}
            _ => state.vx = 0.0,
        }
    }

    fn leap(&mut self, vx: f32, height: f32, seconds: f32) {
        (self.state.vx, self.state.vy) = (vx, 4.0 * height / seconds);
        self.state.grounded = false;
        self.gravity = 8.0 * height / (seconds * seconds);
    }

    /// Moves on by one frame.
    pub fn advance(&mut self) {
        let had_landed = self.state.grounded;
        self.steer();
        self.fly();
        self.state.action_frames = self.state.action_frames.saturating_add(1);
        self.state.status = self.status();
        self.state.finishing = self.has_run_its_course(had_landed);
    }

    fn steer(&mut self) {
        let state = &mut self.state;
        let (frame, direction) = (state.action_frames, state.action.direction());
        match Status::of(state.action) {
            _ if state.status.is_hit() => brake(&mut state.vx, THROWN_BRAKING * FRAME_S),
            Status::Dashing if frame >= DASH_BURST_FRAMES => state.vx *= DASH_DECAY,
            Status::AirDashing if frame >= DASH_FRAMES => {
                state.vx = direction * AIR_DASH_FALL_SPEED;
            }
            Status::AirDashing if frame + 1 >= DASH_BURST_FRAMES => {
                state.vx = direction * AIR_DASH_GLIDE_SPEED;
            }
            Status::AirAttack if state.grounded => brake(&mut state.vx, SLIDE_BRAKING * FRAME_S),
            Status::Dp if frame == RISE_FRAME => {
                self.leap(self.facing() * RISE_SPEED, RISE_HEIGHT, RISE_S);
            }
            _ => {}
        }
    }

    fn fly(&mut self) {
        self.shift(self.state.vx * FRAME_S);
        let state = &mut self.state;
        if state.grounded || state.status == Status::AirDashing {
            return;
        }
        let fall = self.gravity * FRAME_S;
        state.y += (state.vy - fall / 2.0) * FRAME_S;
        state.vy -= fall;
        if state.y <= 0.0 {
            (state.y, state.vy, state.grounded, state.air_dashed) = (0.0, 0.0, true, false);
            if state.action == Action::AirAttack {
                state.vx *= LANDING_SHARE;
            } else if !state.status.is_hit() {
                state.vx = 0.0;
            }
        }
    }

    fn status(&self) -> Status {
        let PlayerState { action, action_frames: frame, status, grounded, .. } = self.state;
        match (Status::of(action), Attack::of(action)) {
            _ if status.is_hit() && grounded => Status::KnockdownHit,
            _ if status.is_hit() => Status::Hit,
            (_, Some(attack)) if frame >= attack.active.end => Status::Recovery,
            (Status::AirDashing, _) if frame >= DASH_FRAMES => Status::Air,
            (status, _) => status,
        }
    }

    fn has_run_its_course(&self, had_landed: bool) -> bool {
        let PlayerState { action, action_frames: frame, grounded, .. } = self.state;
        match (Status::of(action), Attack::of(action)) {
            (_, Some(attack)) => {
                let blocked = self.contact == Some(Contact::Blocked);
                grounded && frame >= if blocked { attack.blocked_frames } else { attack.frames }
            }
            (Status::Air | Status::AirDashing, _) => grounded && had_landed,
            (Status::Dashing, _) => frame >= DASH_FRAMES,
            (Status::Tech, _) => frame >= TECH_FRAMES,
            _ => false,
        }
    }

    /// Moves sideways as far as the stage allows, and returns the part that it did not.
    pub fn shift(&mut self, by: f32) -> f32 {
        let wanted = self.state.x + by;
        self.state.x = wanted.clamp(-STAGE_HALF_WIDTH, STAGE_HALF_WIDTH);
        wanted - self.state.x
    }

    pub fn hit_box(&self) -> Option<Rect> {
        self.attack_box().filter(|_| self.contact.is_none())
    }

    pub fn attack_box(&self) -> Option<Rect> {
        let PlayerState { action, action_frames, x, y, .. } = self.state;
        Attack::of(action)?.hit_box(action_frames, x, y, self.facing())
    }

    /// An invulnerable player has none.
    pub fn hurt_box(&self) -> Option<Rect> {
        let PlayerState { action, action_frames, x, y, .. } = self.state;
        let is_rising = action == Action::Dp && action_frames < RISE_INVULNERABLE_FRAMES;
        let height = if action.is_crouched() { CROUCHED_HEIGHT } else { HEIGHT };
        (!is_rising && !action.is_tech()).then_some(Rect {
            left: x - HURT_HALF_WIDTH,
            right: x + HURT_HALF_WIDTH,
            bottom: y,
            top: y + height,
        })
    }

    /// The attacker's part in a contact.
    pub fn recoil(&mut self, attack: &Attack, contact: Contact) {
        self.contact = Some(contact);
        let speed = if contact == Contact::Hit { HIT_RECOIL_SPEED } else { BLOCK_RECOIL_SPEED };
        let velocity = -self.facing() * speed;
        if self.state.grounded {
            self.state.vx = 0.0;
            self.shift(velocity * attack.recoil_s);
        } else {
            self.state.vx += velocity;
        }
    }

    pub fn block(&mut self, attack: &Attack) {
        self.state.health -= attack.chip_damage;
        self.state.status = Status::FreshBlock;
        self.shift(-self.facing() * attack.block_push);
    }

    /// Every hit knocks down. Until the player gets up, its action reads as standing.
    pub fn take_hit(&mut self, attack: &Attack) {
        self.begin(Action::Stand);
        let away = -self.facing();
        let state = &mut self.state;
        state.health -= attack.damage;
        (state.status, state.grounded) = (Status::FreshHit, false);
        (state.vx, state.vy) = (away * attack.knockback[0], attack.knockback[1]);
        self.gravity = THROWN_GRAVITY;
    }
}

fn brake(velocity: &mut f32, by: f32) {
    *velocity -= velocity.clamp(-by, by);
}
