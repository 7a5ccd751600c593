//! What happened in some rounds of practice.

use super::habits::Tally;
use std::ops::AddAssign;

/// Every field is a sum, so reports add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Report {
    pub rounds: f32,
    /// Of play, summed over the players.
    pub hours: f32,
    /// Those of the learning players, while alive.
    pub decisions: f32,
    pub distance: f32,
    pub kills: f32,
    /// In duels, and in crowds.
    pub shooting: [Tally; 2],
    pub suicides: f32,
    pub goals_reached: f32,
    /// Kills for and against, in the matches against the bot as it was before.
    pub duels: [f32; 2],
    pub scripted_duels: [f32; 2],
    /// For each round, the share of moments in which the discriminator told bot from person.
    pub told_apart: f32,
}

impl Report {
    /// For each learning player's minute of life.
    pub fn rate(&self, count: f32) -> f32 {
        count / (self.decisions * fragmime_bot::policy::DECISION_S / 60.0).max(1e-6)
    }
}

impl AddAssign for Report {
    fn add_assign(&mut self, other: Self) {
        self.rounds += other.rounds;
        self.hours += other.hours;
        self.decisions += other.decisions;
        self.distance += other.distance;
        self.kills += other.kills;
        self.shooting.iter_mut().zip(&other.shooting).for_each(|(own, other)| own.add(other, 1.0));
        self.suicides += other.suicides;
        self.goals_reached += other.goals_reached;
        self.duels = [0, 1].map(|side| self.duels[side] + other.duels[side]);
        self.scripted_duels =
            [0, 1].map(|side| self.scripted_duels[side] + other.scripted_duels[side]);
        self.told_apart += other.told_apart;
    }
}
