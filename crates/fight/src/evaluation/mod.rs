//! Fighters beside the people that they should resemble, by every measure.

mod page;

use crate::measures::{Effectiveness, Fingerprint, HeatMap, mean, similarity};
use crate::{Action, Demonstration};
use fragmime_report::aligned;
use std::fmt;

/// Similarity takes every pair of matches, so only this many of a player's are used.
const MOST_COMPARED: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Is judged.
    Candidate,
    /// Is what the candidates should resemble.
    Reference,
    /// Only takes part in the matrix.
    Bystander,
}

#[derive(Clone, Debug)]
pub struct Player<'a> {
    pub name: String,
    pub role: Role,
    pub matches: Vec<Demonstration<'a>>,
}

#[derive(Clone, Debug)]
pub struct Measured {
    pub name: String,
    pub role: Role,
    /// Liu's, as a mean over pairs of an own match and another match of the references.
    pub similarity: Option<f64>,
    /// Ito's, with the references pooled. A reference has that between the halves of its matches.
    pub cosine: Option<f64>,
    pub effectiveness: Effectiveness,
    /// The share of time around the opponent that is in common with the references.
    pub place_overlap: f64,
    on_stage: HeatMap,
    around_opponent: HeatMap,
    distances: Vec<f32>,
    /// How often each action was taken, with right meaning forward.
    actions: [usize; Action::COUNT],
}

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub players: Vec<Measured>,
    /// Ito's cosine between every two players. On the diagonal, between the halves of one's matches.
    pub matrix: Vec<Vec<Option<f64>>>,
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
        let is_same = |a: &Demonstration, b: &Demonstration| {
            std::ptr::eq(a.recording, b.recording) && a.side == b.side
        };
        let others = if self.role == Role::Reference { &self.matches } else { references };
        let pairs = spread(&self.matches).flat_map(|a| spread(others).map(move |b| (a, b)));
        mean(pairs.filter(|(a, b)| !is_same(a, b)).map(|(a, b)| similarity(*a, *b)))
    }

    fn measured(&self, references: &[Demonstration]) -> Measured {
        let matches = || self.matches.iter().copied();
        let mut actions = [0; Action::COUNT];
        for played in matches() {
            for event in played.events() {
                let view = played.view(event.start);
                actions[view.map_or(event.action, |it| it.oriented(event.action)).index()] += 1;
            }
        }
        let around_opponent = HeatMap::around_opponent(&self.matches);
        let pooled = Fingerprint::of(references.iter().copied());
        Measured {
            name: self.name.clone(),
            role: self.role,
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

fn spread<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MOST_COMPARED).max(1))
}

impl Evaluation {
    pub fn new(players: &[Player]) -> Self {
        let references = players.iter().filter(|player| player.role == Role::Reference);
        let references = Vec::from_iter(references.flat_map(|it| it.matches.iter().copied()));
        let prints = Vec::from_iter(players.iter().map(|it| Fingerprint::of(it.matches.clone())));
        let cell = |a: usize, b: usize| {
            if a == b { players[a].cosine_of_halves() } else { Some(prints[a].cosine(&prints[b])) }
        };
        let all = || 0..players.len();
        Self {
            players: players.iter().map(|player| player.measured(&references)).collect(),
            warnings: Vec::new(),
            matrix: all().map(|a| all().map(|b| cell(a, b)).collect()).collect(),
        }
    }

    /// The recorded player, other than itself, with whom a player has the highest cosine.
    pub fn nearest(&self, player: usize) -> Option<&Measured> {
        let cosine = |other: &usize| self.matrix[player][*other].unwrap_or(0.0);
        let is_recorded = |other: &usize| self.players[*other].role != Role::Candidate;
        let others = (0..self.players.len()).filter(|other| *other != player).filter(is_recorded);
        others.max_by(|a, b| cosine(a).total_cmp(&cosine(b))).map(|index| &self.players[index])
    }

    fn in_role(&self, role: Role) -> impl Iterator<Item = &Measured> {
        self.players.iter().filter(move |player| player.role == role)
    }

    /// The cells under `COLUMNS` for each player who is no bystander.
    fn rows(&self) -> impl Iterator<Item = (Role, Vec<String>)> {
        let shown = self.players.iter().enumerate().filter(|it| it.1.role != Role::Bystander);
        shown.map(|(index, player)| {
            let (done, is_judged) = (player.effectiveness, player.role == Role::Candidate);
            let nearest = self.nearest(index).filter(|_| is_judged);
            let cells = vec![
                if is_judged { player.name.clone() } else { format!("{} (recorded)", player.name) },
                done.matches.to_string(),
                figure(player.similarity, 3),
                figure(player.cosine, 3),
                figure(Some(done.hits_a_match()), 1),
                figure(Some(done.hits_taken_a_match()), 1),
                figure(done.actions_a_hit(), 1),
                figure(is_judged.then_some(player.place_overlap), 2),
                nearest.map_or("-".into(), |nearest| nearest.name.clone()),
            ];
            (player.role, cells)
        })
    }
}

#[rustfmt::skip]
const COLUMNS: [&str; 9] = [
    "Player", "Matches", "Similarity", "Cosine", "Hits a match", "Hits taken", "Actions a hit",
    "Places", "Nearest to",
];

fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".into(), |value| format!("{value:.decimals$}"))
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let header = Vec::from(COLUMNS.map(String::from));
        let rows = Vec::from_iter([header].into_iter().chain(self.rows().map(|row| row.1)));
        writeln!(f, "{}", aligned(&rows))?;
        f.write_str("A recorded player's similarity and cosine are between its own matches.")
    }
}
