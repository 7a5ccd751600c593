//! A 2D match, a frame at a time.

use super::{Counts, count, decode, encode, observation, picture, write_mask};
use crate::{Episode, Picture};
use fragmime_fight::game::FRAMES_A_SECOND;
use fragmime_fight::{Duel, Fighter, Recording, Settings, Side};

pub struct Fight {
    duel: Duel,
    settings: Settings,
    /// `None` if both sides are agents.
    opponent: Option<Box<dyn Fighter>>,
    counts: [Counts; 2],
    taken: [u8; 2],
}

impl Fight {
    pub fn new(settings: Settings, opponent: Option<Box<dyn Fighter>>) -> Self {
        let (counts, taken) = Default::default();
        Self { duel: Duel::new(settings), settings, opponent, counts, taken }
    }

    /// The match as if it had ended now.
    pub fn recording(&self, names: [String; 2]) -> Recording {
        self.duel.clone().into_recording(names)
    }
}

impl Episode for Fight {
    fn step(&mut self, actions: &[u8]) {
        let (before, views) = (self.duel.game().state(), Side::BOTH.map(|it| self.duel.view(it)));
        let second = match &mut self.opponent {
            Some(opponent) => opponent.act(&views[1]),
            None => decode(&views[1], actions[1]),
        };
        self.duel.step([decode(&views[0], actions[0]), second]);
        let after = self.duel.game().state();
        for (at, side) in Side::BOTH.into_iter().enumerate() {
            count(&mut self.counts[at], [&before, &after], side, self.duel.is_over());
            self.taken[at] = encode(&views[at], after.player(side).action);
        }
    }

    fn is_over(&self) -> bool {
        self.duel.is_over()
    }

    fn is_terminated(&self) -> bool {
        let players = self.duel.game().state().players;
        self.settings.knockout && players.iter().any(|player| player.health <= 0.0)
    }

    fn time_s(&self) -> f64 {
        f64::from(self.settings.frames - self.duel.frames_left()) / f64::from(FRAMES_A_SECOND)
    }

    fn observe(&self, agent: usize, row: &mut [f32]) {
        observation::write(&self.duel.view(Side::BOTH[agent]), row);
    }

    fn action_mask(&self, agent: usize, row: &mut [bool]) {
        write_mask(&self.duel.view(Side::BOTH[agent]), row);
    }

    fn action_taken(&self, agent: usize, row: &mut [u8]) {
        row[0] = self.taken[agent];
    }

    fn counts(&self, agent: usize) -> &[f32] {
        &self.counts[agent]
    }

    fn picture(&self) -> Picture {
        picture::of(self.duel.game())
    }
}
