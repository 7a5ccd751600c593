//! Telling the files of the fighting mode apart by what they hold.

use crate::fightingice::{self, Replay, ReplayError};
use crate::utility::{self, FormulaError, Formulas, Sheet, TableError};
use crate::{FileError, Model, Recording, fg, file, is_fighter_file, is_recording_file};

#[derive(Debug)]
pub enum Content {
    Match(Recording),
    Replay(Replay),
    Table(Sheet),
    Fighter(Model),
}

#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    #[error("the file is empty")]
    Empty,
    #[error(
        "not a fight recording, FG log or table, FightingICE replay, CSV table with an \"action\" \
         column, fighter or formula file"
    )]
    Unknown,
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Fg(#[from] fg::FgError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Formula(#[from] FormulaError),
}

impl Content {
    pub const LARGEST_BYTES: usize = file::LARGEST_BYTES;

    /// Reads any of the formats, gzipped or not. `name` is for a player whom the file does not name.
    pub fn read(bytes: &[u8], name: &str) -> Result<Self, ContentError> {
        let bytes = &*file::unpack(bytes)?;
        Ok(match bytes {
            [] => return Err(ContentError::Empty),
            _ if is_recording_file(bytes) => Self::Match(Recording::from_bytes(bytes)?),
            _ if is_fighter_file(bytes) => Self::Fighter(Model::from_bytes(bytes)?),
            _ if fg::is_log(bytes) => Self::Match(fg::read_log(bytes, name)?),
            _ if fg::is_table(bytes) => Self::Match(fg::read_table(bytes, name)?),
            _ if fightingice::is_replay(bytes) => Self::Replay(Replay::from_bytes(bytes)?),
            _ if utility::is_formula_file(bytes) => {
                Self::Fighter(Formulas::from_bytes(bytes)?.into())
            }
            _ if utility::is_csv_table(bytes) => Self::Table(Sheet::from_csv(bytes)?),
            _ => return Err(ContentError::Unknown),
        })
    }
}
