//! Which of the recorder's commands each of their states follows.
//!
//! The recorder's row has the view of their latest command, while its position answers one sent a ping
//! earlier. Where commands are not numbered, the offset is the one at which they best explain the changes
//! of velocity.

use fragmime_core::{Command, Physics, Player, Vec2, Vec3Swizzles};

/// The most commands that can be on their way to the server and back.
const MAX_IN_FLIGHT: usize = 64;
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
    earlier: Vec<Spell>,
    pub latest: Spell,
}

/// A part of the exchange in which no command is missing.
#[derive(Debug, Default)]
pub(super) struct Spell {
    /// A command's sequence number less its row, where the demo says.
    pub stated_offset: Option<i64>,
    answers: Vec<Answer>,
    /// The row of its first command.
    first: Option<i64>,
}

impl Exchange {
    #[inline]
    pub fn sent(&mut self, row: usize, sequence: Option<u32>) {
        let spell = &mut self.latest;
        spell.first.get_or_insert(row as i64);
        if spell.stated_offset.is_none() {
            spell.stated_offset = sequence.map(|sequence| i64::from(sequence) - row as i64);
        }
    }

    #[inline]
    pub fn answered(&mut self, row: usize, ack: u32, sent: usize) {
        self.latest.answers.push(Answer { row, ack: ack.into(), sent: sent as i64 });
    }

    /// Commands are missing here, so those that follow have another offset.
    pub fn interrupt(&mut self) {
        let spell = std::mem::take(&mut self.latest);
        self.earlier.extend(Some(spell).filter(|spell| !spell.answers.is_empty()));
    }

    pub fn pair(&self, player: &mut Player, physics: Physics) {
        self.earlier.iter().chain([&self.latest]).for_each(|spell| spell.pair(player, physics));
    }
}

impl Spell {
    fn pair(&self, player: &mut Player, physics: Physics) {
        let offset = self.stated_offset.or_else(|| self.inferred_offset(player, physics));
        let (Some(offset), Some(mut earliest)) = (offset, self.first) else { return };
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
        let middle = leads.len() / 2;
        let least = *(!leads.is_empty()).then(|| leads.select_nth_unstable(middle).1)?;
        let velocity = |answer: Answer| player.track.velocity[answer.row].unwrap_or_default().xy();
        let steps: Vec<_> = (self.answers.windows(2))
            .filter(|pair| pair[1].ack == pair[0].ack + 1)
            .map(|pair| (pair[1].ack, velocity(pair[0]), velocity(pair[1])))
            .filter(|(_, before, after)| before != after)
            .collect();
        let mut fits = [0; MAX_IN_FLIGHT];
        // Each command is tried against several steps. By row modulo their number, with that row.
        let mut wishes = [None; MAX_IN_FLIGHT];
        for &(ack, before, after) in steps.iter().step_by(steps.len() / SAMPLED_STEPS + 1) {
            let change = Change::new(before, after, physics);
            for (offset, fits) in (least..).zip(&mut fits) {
                let Ok(row) = usize::try_from(ack - offset) else { continue };
                let Some(command) = player.commands.command.get(row) else { continue };
                let wish = match &mut wishes[row % MAX_IN_FLIGHT] {
                    Some((known, wish)) if *known == row => *wish,
                    other => other.insert((row, Wish::of(command, physics))).1,
                };
                *fits += usize::from(change.is_explained_by(wish, physics));
            }
        }
        let (best, &count) = fits.iter().enumerate().rev().max_by_key(|score| score.1)?;
        (count > 0).then_some(least + best as i64)
    }
}

/// Where a command wants to go.
#[derive(Clone, Copy)]
struct Wish {
    direction: Vec2,
    speed: f32,
    seconds: f32,
}

impl Wish {
    fn of(command: &Command, physics: Physics) -> Self {
        let wish = command.view.heading() * f32::from(command.forward)
            + command.view.right().xy() * f32::from(command.side);
        let (direction, speed) = (wish.normalize_or_zero(), wish.length().min(physics.max_speed));
        Self { direction, speed, seconds: f32::from(command.msec) / 1000.0 }
    }
}

/// Of horizontal velocity, in one command.
struct Change {
    before: Vec2,
    after: Vec2,
    heading: Vec2,
    speed: f32,
    /// To friction, in a second.
    loss: f32,
}

impl Change {
    fn new(before: Vec2, after: Vec2, physics: Physics) -> Self {
        let (heading, speed) = (before.normalize_or_zero(), before.length());
        Self {
            before,
            after,
            heading,
            speed,
            loss: speed.max(physics.stop_speed) * physics.friction,
        }
    }

    /// On open ground or in the air.
    #[inline]
    fn is_explained_by(&self, wish: Wish, physics: Physics) -> bool {
        let Wish { direction, speed, seconds } = wish;
        let fits = |velocity: Vec2, limit: f32| {
            let gain = (limit - velocity.dot(direction)).min(physics.accelerate * speed * seconds);
            (velocity + direction * gain.max(0.0)).distance(self.after) <= TOLERANCE
        };
        let slowed = self.heading * (self.speed - self.loss * seconds).max(0.0);
        fits(slowed, speed) | fits(self.before, speed.min(AIR_WISH_SPEED))
    }
}
