//! Verdicts, and what the report's short names mean.

use super::{Evaluation, Measured, Role};
use crate::{Action, Learner};

/// Shares of the similarity between two of the references' own matches.
const ALIKE: f64 = 0.9;
const UNLIKE: f64 = 0.7;
const MANY_GIVEAWAYS: usize = 4;

impl Evaluation {
    /// The whole report in a sentence.
    pub(super) fn overall_verdict(&self) -> String {
        let mut candidates = Vec::from_iter(self.in_role(Role::Candidate));
        let similarity = |it: &Measured| it.similarity.unwrap_or(0.0);
        candidates.sort_by(|a, b| similarity(b).total_cmp(&similarity(a)));
        candidates.sort_by_key(|it| it.giveaways.len());
        match candidates[..] {
            [] => "There is nobody to judge.".into(),
            [only] => self.verdict_on(only),
            [best, ..] => format!(
                "Of the {}, the nearest is {}: it {}",
                candidates.len(),
                best.name,
                self.finding(best)
            ),
        }
    }

    pub(super) fn verdict_on(&self, candidate: &Measured) -> String {
        format!("{} {}", candidate.name, self.finding(candidate))
    }

    fn finding(&self, candidate: &Measured) -> String {
        let (count, own) = (candidate.giveaways.len(), candidate.similarity.unwrap_or(0.0));
        let share = self.reference_similarity.filter(|&it| it > 0.0).map(|theirs| own / theirs);
        let likeness = match share {
            _ if count >= MANY_GIVEAWAYS => "does not play like",
            Some(..UNLIKE) => "does not play like",
            Some(ALIKE..) if count == 0 => "plays much like",
            None if count == 0 => "cannot be told, on one match, from",
            _ => "plays somewhat like",
        };
        let giveaways = match count {
            0 => "no give-away".into(),
            1 => "1 give-away".into(),
            _ => format!("{count} give-aways"),
        };
        let yardstick = self.reference_similarity.map_or(String::new(), |theirs| {
            format!(", where two recorded matches have {theirs:.2}")
        });
        format!(
            "{likeness} {}, with {giveaways} and a similarity of {own:.2}{yardstick}.",
            self.named(Role::Reference)
        )
    }

    /// The names, or their number where they are many.
    pub(super) fn named(&self, role: Role) -> String {
        match Vec::from_iter(self.in_role(role).map(|it| it.name.as_str())) {
            few if few.len() <= 3 => few.join(", "),
            many if role == Role::Candidate => format!("{} fighters", many.len()),
            many => format!("{} recorded players", many.len()),
        }
    }

    pub(super) fn scripted_note(&self) -> Option<String> {
        let scripted = self.in_role(Role::Reference).filter(|it| it.is_scripted);
        let names = Vec::from_iter(scripted.map(|it| it.name.as_str())).join(", ");
        (!names.is_empty()).then(|| {
            format!("The reference is scripted ({names}), so this measures likeness to a program and not to a person.")
        })
    }
}

/// With right meaning forward.
pub(super) fn action_phrase(action: Action) -> &'static str {
    use Action::*;
    match action {
        Stand => "Stands",
        Crouch => "Crouches",
        WalkLeft => "Walks away",
        WalkRight => "Walks forward",
        JumpNeutral => "Jumps straight up",
        JumpLeft => "Jumps away",
        JumpRight => "Jumps forward",
        Attack => "Attacks standing",
        Overhead => "Attacks overhead",
        LowAttack => "Attacks low",
        AirAttack => "Attacks in the air",
        StandBlock => "Blocks high",
        CrouchBlock => "Blocks low",
        DashLeft => "Dashes away",
        DashRight => "Dashes forward",
        AirdashLeft => "Dashes away in the air",
        AirdashRight => "Dashes forward in the air",
        Dp => "Uses the rising strike",
        TechNeutral => "Gets up on the spot",
        TechLeft => "Rolls away",
        TechRight => "Rolls forward",
    }
}

pub(super) fn learner_meaning(learner: Learner) -> &'static str {
    match learner {
        Learner::Combined => {
            "A fighter in which the planner, the graph and the utility functions bid for each action."
        }
        Learner::DeltaSearch => {
            "A fighter that plans with what its teacher's actions were seen to bring about."
        }
        Learner::Graph => "A fighter that does what its teacher did next in the same situation.",
        Learner::Utility => "A fighter that scores each action by a formula fitted to its teacher.",
        Learner::Ngram => {
            "A baseline that draws an action that followed the last two. It never sees the opponent."
        }
        Learner::Ghost => {
            "A baseline that draws actions as often as its teacher took them at that distance."
        }
        Learner::Replay => "A baseline that repeats one recorded match blindly.",
    }
}
