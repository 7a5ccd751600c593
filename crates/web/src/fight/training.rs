//! Learning a person's copy from their rounds.

use crate::training::Training;
use fragmime_fight::utility::Search;
use fragmime_fight::{Demonstration, Learner, Model, Recording, Side};
use std::sync::Arc;

/// The learners take less, but make a fighter that only stands about.
const MIN_MOVES: usize = 5;

pub struct TrainingJob {
    /// The oldest first, since the planner trusts the last most.
    pub rounds: Vec<Arc<Recording>>,
    pub player: String,
    pub learner: Learner,
    pub search: Search,
    pub seed: u64,
}

impl TrainingJob {
    fn demonstrations(&self) -> Vec<Demonstration<'_>> {
        let all = self.rounds.iter().flat_map(|round| Side::BOTH.map(|side| round.of(side)));
        all.filter(|shown| shown.name() == self.player).collect()
    }

    /// An error is a sentence for the player.
    pub fn begin(self) -> Result<Training<Model>, String> {
        let shown = self.demonstrations();
        if shown.is_empty() {
            return Err("There is nothing to learn from yet. Play a round, or tick one.".into());
        }
        let moves: usize = shown.iter().map(|shown| shown.moves()).sum();
        if moves < MIN_MOVES {
            return Err(format!(
                "That is too little to learn from: a copy needs {MIN_MOVES} moves, and {} made \
                 {moves}. Play another round.",
                self.player
            ));
        }
        Training::spawn(move |progress| {
            let shown = self.demonstrations();
            Model::train_watched(self.learner, &shown, self.search, self.seed, progress)
                .map_err(|cause| format!("Training failed: {cause}."))
        })
    }
}
