//! Tables of states and the actions taken in them.

pub mod cells;
mod csv;

use super::examples::{Example, MAX_ACTIONS};
use super::input::PaperState;
use super::moves::Move;
use crate::Action;
use crate::measures::mean;

pub use self::csv::is_csv_table;

const DEFAULT_FOLDS: usize = 5;
const MAX_FOLDS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error(
        "no header with an \"action\" column; a table needs the columns action, {}",
        self::csv::state_columns()
    )]
    NoHeader,
    #[error("line {line}: {cause}")]
    Line { line: u64, cause: String },
    #[error("the table has no rows")]
    Empty,
    #[error("the table has {0} different actions, and may have {MAX_ACTIONS}")]
    TooManyActions(usize),
    #[error("every row has the action \"{0}\", so there is no choice to learn")]
    OneAction(String),
    #[error(
        "cross-validation needs 2 to {MAX_FOLDS} folds, and the table has {0}; \
         add rows, or leave out the fold column"
    )]
    Folds(usize),
}

/// A row as a file has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub action: String,
    pub fold: Option<String>,
    pub state: PaperState,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub action: usize,
    pub fold: usize,
    pub state: PaperState,
}

impl Row {
    pub fn example(&self) -> Example {
        Example { inputs: self.state.inputs(), action: self.action, open: u64::MAX }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// In the order in which they first appear.
    pub actions: Vec<String>,
    pub folds: Vec<String>,
    pub rows: Vec<Row>,
}

/// The entries of one file, and what was odd about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
}

impl Table {
    /// Unless every entry names a fold, the rows of each action are dealt to five folds in turn,
    /// as Chen et al. do.
    pub fn new(entries: &[Entry]) -> Result<Self, TableError> {
        let (actions, action_of) = numbered(entries.iter().map(|entry| entry.action.as_str()));
        match &actions[..] {
            [] => return Err(TableError::Empty),
            [only] => return Err(TableError::OneAction(only.clone())),
            all if all.len() > MAX_ACTIONS => return Err(TableError::TooManyActions(all.len())),
            _ => {}
        }
        let named: Option<Vec<String>> = entries.iter().map(|entry| entry.fold.clone()).collect();
        let mut seen = vec![0; actions.len()];
        let deal = |&action: &usize| {
            seen[action] += 1;
            ((seen[action] - 1) % DEFAULT_FOLDS + 1).to_string()
        };
        let names = named.unwrap_or_else(|| action_of.iter().map(deal).collect());
        let (folds, fold_of) = numbered(names.iter().map(String::as_str));
        let row =
            |at: usize| Row { action: action_of[at], fold: fold_of[at], state: entries[at].state };
        Ok(Self { rows: (0..entries.len()).map(row).collect(), actions, folds })
    }

    /// Signs that the table does not say what it seems to.
    pub fn doubts(&self) -> Vec<String> {
        let speed_in = |action: Action| {
            let is_it = |name: &String| Move::named(name) == Some(Move::Begin(action));
            let index = self.actions.iter().position(is_it)?;
            let rows = self.rows.iter().filter(|row| row.action == index);
            mean(rows.map(|row| row.state.speed[0].abs()))
        };
        let mut doubts = Vec::new();
        if let (Some(blocking), Some(backing)) =
            (speed_in(Action::StandBlock), speed_in(Action::WalkLeft))
            && blocking > 2.0 * backing + 1.0
        {
            doubts.push(format!(
                "the player moves faster in block ({blocking:.1} pixels a frame) than in \
                 move_backward ({backing:.1}); the two names may be swapped"
            ));
        }
        let is_on_stage = |x: &f64| (0.0..=PaperState::STAGE).contains(x);
        let outside = self.rows.iter().filter(|row| !row.state.x.iter().all(is_on_stage)).count();
        if outside > 0 {
            doubts.push(format!(
                "p1_x or p2_x is outside 0 to {} in {outside} of the rows; tables are in \
                 FightingICE's pixels",
                PaperState::STAGE
            ));
        }
        doubts
    }

    pub fn check_folds(&self) -> Result<(), TableError> {
        let count = self.folds.len();
        if (2..=MAX_FOLDS).contains(&count) { Ok(()) } else { Err(TableError::Folds(count)) }
    }
}

/// The different names in order of appearance, and the place of each given name among them.
fn numbered<'a>(names: impl Iterator<Item = &'a str>) -> (Vec<String>, Vec<usize>) {
    let (mut different, mut places) = (Vec::new(), std::collections::BTreeMap::new());
    let place = |name: &'a str| {
        *places.entry(name).or_insert_with(|| {
            different.push(name.to_owned());
            different.len() - 1
        })
    };
    let numbers = names.map(place).collect();
    (different, numbers)
}
