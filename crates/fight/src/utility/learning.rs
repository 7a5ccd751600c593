//! From recordings, or from a table, to formulas that play.

use super::examples::{Example, Examples};
use super::formula::{Formula, Formulas};
use super::input::{Inputs, is_just_recovered};
use super::moves::Move;
use super::network::{ALL_TERMS, Network, PAPER_TERMS};
use super::search::Search;
use super::table::Table;
use crate::Demonstration;
use crate::choice::Choice;
use fragmime_learn::rng;
use std::collections::BTreeSet;

/// The frames between the choices of formulas learned from recordings.
const INTERVAL: u32 = 4;
/// Chen et al. keep their rows this many frames apart.
const TABLE_INTERVAL: u32 = 10;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownAction {
    #[error("the game has no action \"{0:.40}\"; rename it to one of {names}", names = Move::names().join(", "))]
    Name(String),
    #[error("\"{0}\" and \"{1}\" are the same action in the game; use one name")]
    Twice(String, String),
}

impl Formulas {
    /// Formulas over all inputs, under which actions are drawn as the teacher chose them.
    pub fn learn(demonstrations: &[Demonstration], search: Search, seed: u64) -> Self {
        let choices = Vec::from_iter(demonstrations.iter().flat_map(|it| decisions(it.choices())));
        let move_of = |choice: &Choice| choice.begun.map_or(Move::CarryOn, Move::Begin);
        let moves = BTreeSet::from_iter(choices.iter().map(move_of).chain([Move::CarryOn]));
        let moves = Vec::from_iter(moves);
        let example = |choice: &Choice| {
            let is_open = |of: Move| match of {
                Move::Begin(action) => choice.view.own.allows(action) || of == move_of(choice),
                Move::CarryOn => true,
            };
            Example {
                inputs: Inputs::in_game(&choice.view, choice.earlier[0]),
                action: moves.partition_point(|of| *of < move_of(choice)),
                open: moves.iter().rev().fold(0, |open, &of| open << 1 | u64::from(is_open(of))),
            }
        };
        let examples = Vec::from_iter(choices.iter().map(example));
        let examples = Examples::new(&examples, moves.len(), ALL_TERMS);
        Self::of(&moves, &search.drawing(&examples, &mut rng(seed, 0)), 1.0, INTERVAL)
    }

    /// Formulas over the paper's inputs, of which the highest is taken.
    pub fn from_table(table: &Table, search: Search, seed: u64) -> Result<Self, UnknownAction> {
        let mut moves = Vec::new();
        for name in &table.actions {
            let of = Move::named(name).ok_or_else(|| UnknownAction::Name(name.clone()))?;
            if let Some(first) = moves.iter().position(|known| *known == of) {
                return Err(UnknownAction::Twice(table.actions[first].clone(), name.clone()));
            }
            moves.push(of);
        }
        let examples = Vec::from_iter(table.rows.iter().map(|row| row.example()));
        let examples = Examples::new(&examples, moves.len(), PAPER_TERMS);
        Ok(Self::of(&moves, &search.ranking(&examples, &mut rng(seed, 0)), 0.0, TABLE_INTERVAL))
    }

    fn of(moves: &[Move], networks: &[Network], temperature: f64, interval: u32) -> Self {
        let formula = |(&of, network): (&Move, &Network)| {
            Formula::new(of, &network.to_string()).expect("a network is written as a formula")
        };
        Self { formulas: moves.iter().zip(networks).map(formula).collect(), temperature, interval }
    }
}

/// The choices that a fighter who decides every `INTERVAL` frames would have had to make: each
/// change of action, and carrying on wherever no change is nearer than half an interval.
fn decisions(mut choices: Vec<Choice>) -> Vec<Choice> {
    let mut next_change = u32::MAX;
    choices.reverse();
    choices.retain(|Choice { view, earlier, begun }| {
        if begun.is_some() {
            next_change = view.frame;
            return !view.own.finishing;
        }
        let is_due = view.own.action_frames.is_multiple_of(INTERVAL);
        (is_due || is_just_recovered(view, earlier[0])) && next_change - view.frame > INTERVAL / 2
    });
    choices.reverse();
    choices
}
