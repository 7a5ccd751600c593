//! Which of the recorder's commands each of their states follows.

use fragmime_core::{Command, Physics, Player, Vec2, Vec3Swizzles};

/// The most commands that can be on their way to the server and back.
const MOST_IN_FLIGHT: i64 = 64;
const SAMPLED_STEPS: usize = 6000;
/// Velocities are sent in whole units a second.
const TOLERANCE: f32 = 1.5;
const AIR_WISH_SPEED: f32 = 30.0;

#[derive(Clone, Copy, Debug)]
struct Answer {
    /// Of the recorder's track.
    row: usize,
    ack: i64,
    /// How many commands had been sent by then.
    sent: i64,
}

/// The sequence numbers that went between the recorder and the server.
#[derive(Debug, Default)]
pub(super) struct Exchange {
    /// A command's sequence number less its row, where the demo says.
    pub stated_offset: Option<i64>,
    answers: Vec<Answer>,
}

impl Exchange {
    pub fn sent(&mut self, row: usize, sequence: Option<u32>) {
        if self.stated_offset.is_none() {
            self.stated_offset = sequence.map(|sequence| i64::from(sequence) - row as i64);
        }
    }

    pub fn answered(&mut self, row: usize, ack: u32, sent: usize) {
        self.answers.push(Answer { row, ack: ack.into(), sent: sent as i64 });
    }

    pub fn pair(&self, player: &mut Player, physics: Physics) {
        let offset = self.stated_offset.or_else(|| self.inferred_offset(player, physics));
        let Some(offset) = offset else { return };
        let mut earliest = 0;
        for answer in &self.answers {
            let command = answer.ack - offset;
            if (earliest..answer.sent).contains(&command) {
                player.track.after_command[answer.row] = Some(command as u32);
                earliest = command + 1;
            }
        }
    }

    /// The offset at which the commands best explain the changes of velocity, among those at
    /// which no command is answered before it was sent.
    pub fn inferred_offset(&self, player: &Player, physics: Physics) -> Option<i64> {
        let mut leads: Vec<i64> = self.answers.iter().map(|a| a.ack - (a.sent - 1)).collect();
        leads.sort_unstable();
        let least = *leads.get(leads.len() / 2)?;
        let velocity = |answer: Answer| player.track.velocity[answer.row].unwrap_or_default().xy();
        let steps: Vec<_> = (self.answers.windows(2))
            .filter(|pair| pair[1].ack == pair[0].ack + 1)
            .map(|pair| (pair[1].ack, velocity(pair[0]), velocity(pair[1])))
            .filter(|(_, before, after)| before != after)
            .collect();
        let explained = |offset: i64| {
            let sample = steps.iter().step_by(steps.len() / SAMPLED_STEPS + 1);
            let fits = sample.filter(|&&(ack, before, after)| {
                let row = usize::try_from(ack - offset).ok();
                let command = row.and_then(|row| player.commands.command.get(row));
                command.is_some_and(|command| explains(command, before, after, physics))
            });
            fits.count()
        };
        let scores =
            (least..least + MOST_IN_FLIGHT).rev().map(|offset| (explained(offset), offset));
        scores.max_by_key(|score| score.0).filter(|best| best.0 > 0).map(|best| best.1)
    }
}

/// Whether the command makes this change of horizontal velocity, on open ground or in the air.
fn explains(command: &Command, before: Vec2, after: Vec2, physics: Physics) -> bool {
    let seconds = f32::from(command.msec) / 1000.0;
    let wish = command.view.heading() * f32::from(command.forward)
        + command.view.right().xy() * f32::from(command.side);
    let (direction, speed) = (wish.normalize_or_zero(), wish.length().min(physics.max_speed));
    let accelerated = |velocity: Vec2, limit: f32| {
        let gain = (limit - velocity.dot(direction)).min(physics.accelerate * speed * seconds);
        velocity + direction * gain.max(0.0)
    };
    let loss = before.length().max(physics.stop_speed) * physics.friction * seconds;
    let slowed = before.normalize_or_zero() * (before.length() - loss).max(0.0);
    [accelerated(slowed, speed), accelerated(before, speed.min(AIR_WISH_SPEED))]
        .iter()
        .any(|predicted| predicted.distance(after) <= TOLERANCE)
}
