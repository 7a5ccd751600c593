//! Who takes part in an evaluation, and in which role.

use crate::game::FRAMES_A_SECOND;
use crate::{
    Contender, Demonstration, Learner, Mind, Pairing, Recording, Settings, Side, TooManyFrames,
    count_matches, scripted,
};
use serde::Serialize;

/// Everybody in one evaluation.
#[derive(Clone, Debug, Default)]
pub struct Field<'a> {
    /// The fighters that are judged.
    pub trials: &'a [Trial<'a>],
    /// The recorded matches that are judged.
    pub judged: Vec<Demonstration<'a>>,
    /// What they should resemble.
    pub references: Vec<Demonstration<'a>>,
    /// The players among these who are no references take part only in the matrix.
    pub others: Vec<Demonstration<'a>>,
}

/// A fighter, and the matches that it played as the first player.
#[derive(Clone, Debug)]
pub struct Trial<'a> {
    pub mind: &'a Mind,
    pub recordings: Vec<Recording>,
    pub settings: Settings,
    /// Of the first match.
    pub seed: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Role {
    Candidate,
    Reference,
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Player<'a> {
    pub name: &'a str,
    pub role: Role,
    pub matches: Vec<Demonstration<'a>>,
}

impl<'a> Trial<'a> {
    pub const DEFAULT_MATCHES: u32 = 20;

    /// `progress` is called for each match.
    pub fn play(
        fighter: &'a Contender,
        opponent: &Contender,
        settings: Settings,
        matches: u32,
        seed: u64,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Self, TooManyFrames> {
        let pairing = Pairing::new([fighter, opponent], settings);
        let recordings = pairing.play(matches, seed, progress)?;
        Ok(Self { mind: &fighter.mind, recordings, settings: pairing.settings, seed })
    }

    /// Similarity compares counts, so a trial's matches must be as long as the recorded ones.
    pub fn frames_like(references: &[Demonstration]) -> u32 {
        let frames: usize = references.iter().map(|it| it.frames().count()).sum();
        let seconds = frames as f64 / references.len().max(1) as f64 / f64::from(FRAMES_A_SECOND);
        seconds.round() as u32 * FRAMES_A_SECOND
    }

    fn matches(&self) -> impl Iterator<Item = Demonstration<'_>> {
        self.recordings.iter().map(|recording| recording.of(Side::First))
    }
}

impl Player<'_> {
    pub fn is_scripted(&self) -> bool {
        self.name.starts_with(scripted::PREFIX)
    }
}

impl<'a> Field<'a> {
    pub(super) fn players(&self) -> Vec<Player<'a>> {
        let is_reference = |name| self.references.iter().any(|it| it.name() == name);
        let others = self.others.iter().copied().filter(|it| !is_reference(it.name()));
        let tried = self.trials.iter().flat_map(|it| by_name(it.matches(), Role::Candidate));
        let recorded = [
            by_name(self.judged.iter().copied(), Role::Candidate),
            by_name(self.references.iter().copied(), Role::Reference),
            by_name(others, Role::Other),
        ];
        tried.chain(recorded.concat()).collect()
    }

    pub(super) fn learners(&self) -> Vec<Learner> {
        let is_tried = |learner: &Learner| {
            self.trials
                .iter()
                .any(|it| matches!(it.mind, Mind::Learned(model) if model.learner() == *learner))
        };
        Learner::ALL.into_iter().filter(is_tried).collect()
    }

    /// How the fighters' matches came about.
    pub(super) fn conditions(&self) -> Option<String> {
        let trial = self.trials.iter().max_by_key(|it| it.settings.delay_frames[0])?;
        let Trial { recordings, settings, seed, .. } = trial;
        let delay = match settings.delay_frames[0] {
            0 => String::new(),
            frames => format!(", seeing it {frames} frames late"),
        };
        Some(format!(
            "Each fighter played {} of {} seconds against {}, from seed {seed}{delay}.",
            count_matches(recordings.len()),
            settings.frames / FRAMES_A_SECOND,
            recordings.first()?.names[1],
        ))
    }

    /// Of candidates that have seen, or are, the matches that they are compared with.
    pub(super) fn warnings(&self) -> Vec<String> {
        let has_seen = |trial: &&Trial| match trial.mind {
            Mind::Learned(model) => self.references.iter().any(|&it| model.has_learned_from(it)),
            Mind::Scripted(_) | Mind::External(_) => false,
        };
        let flattered = self.trials.iter().filter(has_seen).filter_map(|trial| {
            let name = trial.matches().next()?.name();
            Some(format!("{name} learned from matches that it is compared with, which flatters it"))
        });
        let is_reference = |it: &Demonstration| {
            self.references
                .iter()
                .any(|other| other.side == it.side && other.recording == it.recording)
        };
        let repeated = self.judged.iter().any(is_reference);
        let repeated = repeated.then(|| "a judged match is also among those of --against".into());
        flattered.chain(repeated).collect()
    }
}

/// A player for each name, in the order in which they first appear.
fn by_name<'a>(matches: impl Iterator<Item = Demonstration<'a>>, role: Role) -> Vec<Player<'a>> {
    let mut players: Vec<Player> = Vec::new();
    for played in matches {
        match players.iter_mut().find(|player| player.name == played.name()) {
            Some(player) => player.matches.push(played),
            None => players.push(Player { name: played.name(), role, matches: vec![played] }),
        }
    }
    players
}
