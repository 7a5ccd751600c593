use crate::{Error, Result, input};
use fragmime_bot::ConfigError;
use fragmime_core::decode_text;
use std::path::Path;

const MAX_CONFIG_BYTES: usize = 1 << 20;

/// The sizes and rates of a bot's parts. The default suits most maps.
#[derive(Clone, Debug, Default)]
pub struct Config(pub(crate) fragmime_bot::Config);

impl Config {
    /// Reads a TOML file, which changes only what it names.
    ///
    /// # Errors
    /// If the file cannot be read, or as for [`Config::from_toml`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = input::read(path, "a configuration", MAX_CONFIG_BYTES)?;
        Self::from_toml(&decode_text(&bytes)).map_err(|error| error.in_file(path))
    }

    /// Reads the text of such a file.
    ///
    /// # Errors
    /// If it is not TOML, names an unknown key, or gives a value that is out of range.
    pub fn from_toml(text: &str) -> Result<Self> {
        fragmime_bot::Config::from_toml(text).map(Self).map_err(|cause| match cause {
            ConfigError::Syntax(cause) => {
                let start = cause.span().map_or(0, |span| span.start);
                let line = text.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
                Error::new(format_args!("line {line}: {}", cause.message()), "correct that line")
            }
            ConfigError::Retired(..) => Error::new(cause, "delete that line"),
            cause => Error::new(cause, "correct that value"),
        })
    }
}

/// A part of a bot that can be left out, to see what it contributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layer {
    /// Where to go next.
    Strategy,
    /// Timing items, and guessing where opponents and teammates are.
    Tactics,
    /// Aiming, firing and choosing weapons.
    Reaction,
    /// Moving as the teachers did.
    Motion,
    /// Knowing where teammates are and what they hold, and exchanging reports with them.
    Team,
}

impl Layer {
    pub(crate) const ALL: [Self; 5] =
        [Self::Strategy, Self::Tactics, Self::Reaction, Self::Motion, Self::Team];

    pub(crate) fn inner(self) -> fragmime_bot::Layer {
        match self {
            Self::Strategy => fragmime_bot::Layer::Strategy,
            Self::Tactics => fragmime_bot::Layer::Tactics,
            Self::Reaction => fragmime_bot::Layer::Reaction,
            Self::Motion => fragmime_bot::Layer::Motion,
            Self::Team => fragmime_bot::Layer::Team,
        }
    }
}
