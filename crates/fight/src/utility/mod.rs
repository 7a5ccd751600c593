//! Utility functions as interpretable compositional networks (Chen et al. 2021).

mod examples;
mod formula;
mod input;
mod layer;
mod learning;
mod moves;
mod network;
mod search;
mod table;
mod validation;

pub use examples::{Examples, Score};
pub use formula::{FormulaError, Formulas, is_formula_file};
pub use input::{Input, PaperState};
pub use layer::UtilityLayer;
pub use learning::UnknownAction;
pub use moves::action_name;
pub use network::Network;
pub use search::Search;
pub use table::{Entry, Sheet, Table, TableError, is_csv_table};
pub use validation::{CrossValidation, Fold};
