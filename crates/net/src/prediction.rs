//! Where our own body will be when the next command reaches the server.

use fragmime_arena::{Carried, Movement, carry};
use fragmime_core::{Body, Command, Vec3};
use fragmime_world::Space;
use std::collections::VecDeque;

/// Within these the server's rounded figures only confirm our exact ones.
const SAME_ORIGIN: f32 = 0.25;
const SAME_VELOCITY: f32 = 2.0;
/// A second's worth; a server that is further behind is not there.
const MAX_PENDING: usize = 77;

#[derive(Default)]
pub(crate) struct Prediction {
    pub body: Body,
    /// The last command that the server is known to have run.
    confirmed: Option<u32>,
    pending: VecDeque<Sent>,
}

struct Sent {
    sequence: u32,
    command: Command,
    after: Body,
}

impl Prediction {
    /// The commands that are on their way, or whose results are.
    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    /// Runs a command as it is sent. Gives the new yaw if it leads through a teleporter.
    pub fn run(
        &mut self,
        sequence: u32,
        command: Command,
        movement: &dyn Movement,
        space: Space,
    ) -> Option<f32> {
        movement.step(&mut self.body, &command, space);
        let carried = carry(&mut self.body, space.world);
        if self.pending.len() == MAX_PENDING {
            self.pending.pop_front();
        }
        self.pending.push_back(Sent { sequence, command, after: self.body });
        match carried? {
            Carried::Teleported { yaw, .. } => Some(yaw),
            Carried::Pushed => None,
        }
    }

    /// Starts from what the server says of the body after command `ack`, and runs the later ones again.
    pub fn correct(
        &mut self,
        ack: u32,
        [origin, velocity]: [Vec3; 2],
        movement: &dyn Movement,
        space: Space,
    ) {
        if self.confirmed.replace(ack) == Some(ack) {
            return;
        }
        let answered = std::iter::from_fn(|| self.pending.pop_front_if(|it| it.sequence <= ack));
        let expected = answered.last().map(|sent| sent.after);
        if expected.is_some_and(|body| {
            body.origin.distance(origin) < SAME_ORIGIN
                && body.velocity.distance(velocity) < SAME_VELOCITY
        }) {
            return;
        }
        // What the server does not send, such as whether the jump key is held, is as we expected.
        self.body = Body { origin, velocity, ..expected.unwrap_or_default() };
        movement.settle(&mut self.body, space);
        for Sent { sequence, command, .. } in std::mem::take(&mut self.pending) {
            self.run(sequence, command, movement, space);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::{Angles, Game, Physics};
    use fragmime_world::World;

    const ROUND_TRIP: usize = 5;
    const KNOCKED_AT: usize = 60;

    #[test]
    fn it_is_exact_over_the_round_trip_and_wrong_only_until_a_knock_is_reported() {
        let world = World::load(include_bytes!("../../../maps/kiln.map"), "kiln").unwrap();
        let movement = &*fragmime_arena::movement(Game::QuakeWorld, Physics::default());
        let space = Space { world: &world, solids: &[] };
        let mut truth = Body::at(world.layout().spawns[0].origin);
        let mut prediction = Prediction { body: truth, ..Prediction::default() };
        let (mut reports, mut wrong) = (Vec::new(), Vec::new());
        for tick in 0..150 {
            if let Some(ack) = usize::checked_sub(tick, ROUND_TRIP).filter(|ack| ack % 7 != 3) {
                prediction.correct(ack as u32, reports[ack], movement, space);
            }
            let view = Angles::new(0.0, tick as f32 * 4.0);
            let command = Command { forward: 400, jump: tick % 50 > 40, ..Command::idle(view) };
            prediction.run(tick as u32, command, movement, space);
            truth.velocity += Vec3::Z * if tick == KNOCKED_AT { 300.0 } else { 0.0 };
            movement.step(&mut truth, &command, space);
            carry(&mut truth, &world);
            reports.push([truth.origin, truth.velocity.trunc()]);
            wrong.extend((prediction.body.origin.distance(truth.origin) > 1.0).then_some(tick));
        }
        assert_eq!(wrong, Vec::from_iter(KNOCKED_AT..KNOCKED_AT + ROUND_TRIP));
    }
}
