//! Fighters beside the people that they should resemble, by every measure.

mod field;
mod giveaways;
mod page;
mod words;

pub use field::{Field, Trial};

use crate::measures::{Effectiveness, Fingerprint, HeatMap, mean, similarity};
use crate::{Action, Demonstration, Learner};
use field::{Player, Role};
use fragmime_report::aligned;
use giveaways::{Giveaway, giveaways, oriented_actions};
use serde_json::json;
use std::fmt;

/// Similarity takes every pair of matches, so only this many of a player's are used.
const MAX_COMPARED: usize = 100;

#[derive(Clone, Debug)]
struct Measured {
    name: String,
    role: Role,
    is_scripted: bool,
    /// Only a candidate has any.
    giveaways: Vec<Giveaway>,
    /// Liu's, as a mean over pairs of an own match and another match of the references.
    similarity: Option<f64>,
    /// Ito's, with the references pooled. A reference has that between the halves of its matches.
    cosine: Option<f64>,
    effectiveness: Effectiveness,
    /// The share of time around the opponent that is in common with the references.
    place_overlap: f64,
    on_stage: HeatMap,
    around_opponent: HeatMap,
    distances: Vec<f32>,
    /// How often each action was taken, with right meaning forward.
    actions: [usize; Action::COUNT],
}

#[derive(Clone, Debug)]
pub struct Evaluation {
    players: Vec<Measured>,
    /// Ito's cosine between every two players. On the diagonal, between the halves of one's matches.
    matrix: Vec<Vec<Option<f64>>>,
    /// Between two matches of the references, whoever played them.
    reference_similarity: Option<f64>,
    conditions: Option<String>,
    learners: Vec<Learner>,
    /// For the top of the report.
    pub warnings: Vec<String>,
}

impl Player<'_> {
    fn cosine_of_halves(&self) -> Option<f64> {
        let (early, late) = self.matches.split_at(self.matches.len().div_ceil(2));
        let [a, b] = [early, late].map(|half| Fingerprint::of(half.iter().copied()));
        (!late.is_empty()).then(|| a.cosine(&b))
    }

    fn similarity(&self, references: &[Demonstration]) -> Option<f64> {
        let others = if self.role == Role::Reference { &self.matches } else { references };
        similarity_of_pairs(&self.matches, others)
    }

    fn measured(&self, references: &[Demonstration]) -> Measured {
        let matches = || self.matches.iter().copied();
        let mut actions = [0; Action::COUNT];
        matches().flat_map(oriented_actions).for_each(|action| actions[action.index()] += 1);
        let around_opponent = HeatMap::around_opponent(&self.matches);
        let pooled = Fingerprint::of(references.iter().copied());
        Measured {
            name: self.name.into(),
            role: self.role,
            is_scripted: self.is_scripted(),
            giveaways: match self.role {
                Role::Candidate => giveaways(&self.matches, references),
                _ => Vec::new(),
            },
            similarity: self.similarity(references),
            cosine: match self.role {
                Role::Reference => self.cosine_of_halves(),
                _ => Some(Fingerprint::of(matches()).cosine(&pooled)),
            },
            effectiveness: Effectiveness::of(matches()),
            place_overlap: around_opponent.overlap(&HeatMap::around_opponent(references)),
            on_stage: HeatMap::on_stage(&self.matches),
            around_opponent,
            distances: matches().flat_map(|it| it.frames()).map(|it| it.0.distance()).collect(),
            actions,
        }
    }
}

/// No match is paired with itself.
fn similarity_of_pairs(own: &[Demonstration], others: &[Demonstration]) -> Option<f64> {
    let is_same = |a: &Demonstration, b: &Demonstration| {
        std::ptr::eq(a.recording, b.recording) && a.side == b.side
    };
    let pairs = spread(own).flat_map(|a| spread(others).map(move |b| (a, b)));
    mean(pairs.filter(|(a, b)| !is_same(a, b)).map(|(a, b)| similarity(*a, *b)))
}

fn spread<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MAX_COMPARED).max(1))
}

impl Evaluation {
    pub fn of(field: &Field) -> Self {
        let (players, references) = (field.players(), &field.references);
        let prints = Vec::from_iter(players.iter().map(|it| Fingerprint::of(it.matches.clone())));
        let cell = |a: usize, b: usize| {
            if a == b { players[a].cosine_of_halves() } else { Some(prints[a].cosine(&prints[b])) }
        };
        let all = || 0..players.len();
        Self {
            players: players.iter().map(|player| player.measured(references)).collect(),
            reference_similarity: similarity_of_pairs(references, references),
            conditions: field.conditions(),
            learners: field.learners(),
            warnings: field.warnings(),
            matrix: all().map(|a| all().map(|b| cell(a, b)).collect()).collect(),
        }
    }

    /// Scripts depend on the field names: only add to them.
    pub fn to_json(&self) -> String {
        let players = self.players.iter().enumerate().map(|(index, player)| {
            let done = player.effectiveness;
            json!({
                "name": player.name,
                "role": player.role,
                "is_scripted": player.is_scripted,
                "matches": done.matches,
                "similarity": player.similarity,
                "cosine": player.cosine,
                "hits_a_match": done.hits_a_match(),
                "hits_taken_a_match": done.hits_taken_a_match(),
                "actions_a_hit": done.actions_a_hit(),
                "place_overlap": player.place_overlap,
                "nearest": self.nearest(index).map(|nearest| &nearest.name),
                "verdict": (player.role == Role::Candidate).then(|| self.verdict_on(player)),
                "giveaways": player.giveaways,
            })
        });
        let report = json!({
            "verdict": self.overall_verdict(),
            "players": Vec::from_iter(players),
            "matrix": self.matrix,
            "warnings": self.warnings,
        });
        report.to_string()
    }

    /// The recorded player, other than itself, with whom a player has the highest cosine.
    fn nearest(&self, player: usize) -> Option<&Measured> {
        let cosine = |other: &usize| self.matrix[player][*other].unwrap_or(0.0);
        let is_recorded = |other: &usize| self.players[*other].role != Role::Candidate;
        let others = (0..self.players.len()).filter(|other| *other != player).filter(is_recorded);
        others.max_by(|a, b| cosine(a).total_cmp(&cosine(b))).map(|index| &self.players[index])
    }

    fn in_role(&self, role: Role) -> impl Iterator<Item = &Measured> {
        self.players.iter().filter(move |player| player.role == role)
    }

    /// The cells under `COLUMNS` for each player who is judged or a reference.
    fn rows(&self) -> impl Iterator<Item = (Role, Vec<String>)> {
        let shown = self.players.iter().enumerate().filter(|it| it.1.role != Role::Other);
        shown.map(|(index, player)| {
            let (done, is_judged) = (player.effectiveness, player.role == Role::Candidate);
            let nearest = self.nearest(index).filter(|_| is_judged);
            let cells = vec![
                if is_judged { player.name.clone() } else { format!("{} (recorded)", player.name) },
                figure(player.similarity, 3),
                if is_judged { player.giveaways.len().to_string() } else { "-".into() },
                figure(player.cosine, 3),
                figure(Some(done.hits_a_match()), 1),
                figure(Some(done.hits_taken_a_match()), 1),
                figure(done.actions_a_hit(), 1),
                figure(is_judged.then_some(player.place_overlap), 2),
                nearest.map_or("-".into(), |nearest| nearest.name.clone()),
                done.matches.to_string(),
            ];
            (player.role, cells)
        })
    }
}

#[rustfmt::skip]
const COLUMNS: [&str; 10] = [
    "Player", "Similarity", "Give-aways", "Cosine", "Hits a match", "Hits taken", "Actions a hit",
    "Places", "Nearest to", "Matches",
];

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let header = Vec::from(COLUMNS.map(String::from));
        let rows = Vec::from_iter([header].into_iter().chain(self.rows().map(|row| row.1)));
        let opening = [Some(self.overall_verdict()), self.scripted_note(), self.conditions.clone()];
        opening.iter().flatten().try_for_each(|line| writeln!(f, "{line}"))?;
        writeln!(f, "\n{}", aligned(&rows))?;
        f.write_str(
            "Similarity, cosine and places run from 0 to 1, and higher is more alike.\n\
             A recorded player's similarity and cosine are between its own matches.",
        )?;
        for player in self.players.iter().filter(|player| !player.giveaways.is_empty()) {
            write!(f, "\n\nWhat gives {} away, the worst first:", player.name)?;
            player.giveaways.iter().try_for_each(|it| write!(f, "\n  {}", it.text))?;
        }
        Ok(())
    }
}
