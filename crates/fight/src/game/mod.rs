//! Liu's FG, a frame at a time. It holds no chance: the same requests give the same match.

mod attacks;
mod body;
mod controls;
mod keys;

pub use attacks::{Attack, Guard, Rect};
pub use body::Contact;
pub use controls::Controls;
pub use keys::Keys;

use crate::{Action, ActionEvent, PlayerState, Side, State, Status};
use body::Body;

pub const FRAMES_A_SECOND: u32 = 60;
pub const STAGE_HALF_WIDTH: f32 = 10.0;
const FRAME_S: f32 = 1.0 / FRAMES_A_SECOND as f32;

/// Players cannot come closer than this unless one is above the other.
const BODY_WIDTH: f32 = 0.99;
const BODY_HEIGHT: f32 = 0.95;
/// Overlapping players part by this many units a frame at most.
const LARGEST_PUSH: f32 = 0.26;

#[derive(Clone, Debug)]
pub struct Game {
    frame: u32,
    bodies: [Body; 2],
    events: Vec<ActionEvent>,
}

impl Game {
    pub fn new(start_x: [f32; 2]) -> Self {
        let [first, second] = start_x.map(|x| x.clamp(-STAGE_HALF_WIDTH, STAGE_HALF_WIDTH));
        let players = [(first, first <= second), (second, first > second)];
        let bodies = players.map(|(x, right)| Body::new(PlayerState::standing(x, right)));
        Self { frame: 0, bodies, events: Vec::new() }
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn state(&self) -> State {
        State { players: self.bodies.map(|body| body.state) }
    }

    /// The box with which the player's attack can connect on this frame.
    pub fn hit_box(&self, side: Side) -> Option<Rect> {
        self.bodies[side.index()].hit_box()
    }

    /// The hit box for showing: it stays after the attack has connected, which may be at once.
    pub fn attack_box(&self, side: Side) -> Option<Rect> {
        self.bodies[side.index()].attack_box()
    }

    /// The box in which the player can be hit, unless it is invulnerable.
    pub fn hurt_box(&self, side: Side) -> Option<Rect> {
        self.bodies[side.index()].hurt_box()
    }

    /// Plays one frame. A request that the player's state does not allow is ignored.
    pub fn step(&mut self, requests: [Option<Action>; 2]) {
        for side in Side::BOTH {
            let player = self.bodies[side.index()].state;
            let rest = if player.action.is_crouched() { Action::Crouch } else { Action::Stand };
            let request = requests[side.index()].filter(|&action| player.allows(action));
            if let Some(action) = request.or(player.finishing.then_some(rest)) {
                self.begin(side, action);
            }
        }
        self.advance();
        // Both are judged before either is applied, so that two attacks can trade.
        for (side, contact) in Side::BOTH.map(|side| (side, self.contact(side))) {
            if let Some((attack, contact)) = contact {
                self.connect(side, attack, contact);
            }
        }
    }

    /// Begins an action, allowed or not.
    pub(crate) fn begin(&mut self, side: Side, action: Action) {
        self.end_action(side, false);
        self.bodies[side.index()].begin(action);
    }

    /// Moves both players, but lets no attack connect.
    pub(crate) fn advance(&mut self) {
        self.frame += 1;
        self.bodies.iter_mut().for_each(Body::advance);
        self.separate();
        let [first, second] = self.bodies.map(|body| body.state.x);
        for (body, gap) in self.bodies.iter_mut().zip([second - first, first - second]) {
            if gap != 0.0 && !body.state.status.is_attacking() {
                body.state.faces_right = gap > 0.0;
            }
        }
    }

    /// What the attack of `side` does to the opponent on this frame, if it reaches.
    pub(crate) fn contact(&self, side: Side) -> Option<(&'static Attack, Contact)> {
        let (attacker, target) = (&self.bodies[side.index()], &self.bodies[side.other().index()]);
        let attack = Attack::of(attacker.state.action)?;
        let blocked = attack.is_stopped_by(target.state.action);
        let contact = if blocked { Contact::Blocked } else { Contact::Hit };
        attacker.hit_box()?.overlaps(&target.hurt_box()?).then_some((attack, contact))
    }

    pub(crate) fn connect(&mut self, side: Side, attack: &Attack, contact: Contact) {
        let attacker = &mut self.bodies[side.index()];
        if !attacker.state.status.is_hit() {
            attacker.recoil(attack, contact);
        }
        let target = side.other();
        match contact {
            Contact::Blocked => self.bodies[target.index()].block(attack),
            Contact::Hit => {
                self.end_action(target, true);
                self.bodies[target.index()].take_hit(attack);
            }
        }
    }

    pub(crate) fn player_mut(&mut self, side: Side) -> &mut PlayerState {
        &mut self.bodies[side.index()].state
    }

    pub(crate) fn into_events(self) -> Vec<ActionEvent> {
        self.events
    }

    fn end_action(&mut self, side: Side, interrupted: bool) {
        let PlayerState { action, action_frames, status, .. } = self.bodies[side.index()].state;
        // FG logs the time between a hit and getting up as an action of no length.
        let frames = if status.is_hit() { 0 } else { action_frames.min(self.frame) };
        let start = self.frame - frames;
        self.events.push(ActionEvent { side, action, start, frames, interrupted });
    }

    /// Pushes overlapping players apart. One who is down, or at the wall, does not give way.
    fn separate(&mut self) {
        let [first, second] = &mut self.bodies;
        let gap = second.state.x - first.state.x;
        let overlap = (BODY_WIDTH - gap.abs()).min(LARGEST_PUSH);
        if overlap <= 0.0 || (first.state.y - second.state.y).abs() >= BODY_HEIGHT {
            return;
        }
        let is_down = |body: &Body| body.state.status.is_hit() || body.state.status == Status::Tech;
        let share = match (is_down(first), is_down(second)) {
            (true, false) => 0.0,
            (false, true) => 1.0,
            _ => 0.5,
        };
        let push = overlap * if gap == 0.0 { first.facing() } else { gap.signum() };
        let refused = first.shift(-push * share);
        let refused = second.shift(push * (1.0 - share) - refused);
        first.shift(-refused);
    }
}
