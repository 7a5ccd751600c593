use super::{Learner, Recordings, dataset};
use crate::output::Output;
use crate::policy::PolicyFactory;
use crate::{Bot, Error, Result};
use fragmime_env::fight::PolicyFighter;
use fragmime_fight::utility::Search;
use fragmime_fight::{Contender, Content, External, Mind, Model, scripted};
use std::fmt;
use std::path::Path;
use std::sync::Arc;

/// Something that fights: learned, scripted, or a policy of your own. Clones are cheap.
#[derive(Clone)]
pub struct Fighter(pub(crate) Arc<Contender>);

/// How to train. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainOptions {
    /// By default the combined one, and for a table the utility learner.
    pub learner: Option<Learner>,
    /// Part of the name of the player to imitate. By default the first of each match.
    pub player: Option<String>,
    /// The same recordings, options and seed give the same fighter.
    pub seed: u64,
}

impl Fighter {
    /// Reads a `.mime` file or a file of formulas.
    ///
    /// # Errors
    /// If the file cannot be read or is neither.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        match dataset::read(path)? {
            Content::Fighter(model) => Ok(Self::new(&dataset::stem(path), Mind::Learned(model))),
            _ => Err(Error::new("this is no fighter", "train one from it").in_file(path)),
        }
    }

    /// One of `defender`, `rusher`, `jumper` and `counter`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn scripted(name: &str) -> Result<Self> {
        Contender::scripted(name).map(|it| Self(it.into())).ok_or_else(|| {
            let advice = format!("there are {}", scripted::NAMES.join(", "));
            Error::new(format!("no scripted fighter \"{name}\""), advice).wrong_call()
        })
    }

    /// As [`Bot::from_policy`], with the spaces of [`Environment::fight`](crate::Environment::fight).
    pub fn from_policy<P>(name: &str, make: impl Fn(u64) -> P + Send + Sync + 'static) -> Self
    where
        P: FnMut(&[f32], &mut [u8]) + Send + 'static,
    {
        let factory = PolicyFactory::new(make);
        let make = move |seed| Box::new(PolicyFighter(factory.make(seed))) as _;
        Self::new(name, Mind::External(External(Arc::new(make))))
    }

    /// Learns from matches, or utility functions from a table.
    ///
    /// # Errors
    /// If [`TrainOptions::player`] picks nobody or several, or that player does nothing.
    pub fn train(recordings: &Recordings, options: &TrainOptions) -> Result<Self> {
        let TrainOptions { learner, player, seed } = options;
        let how = (*learner, Search::default(), *seed);
        let model = recordings.0.train(player.as_deref(), how, &|_| {})?;
        Ok(Self::new(model.learner().name(), Mind::Learned(model)))
    }

    /// Writes a `.mime` file, whole or not at all.
    ///
    /// # Errors
    /// If it was not learned, the name has another ending, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::ending_in(Bot::ENDINGS, path.as_ref(), &[])?.write(&self.model()?.to_bytes())
    }

    /// The name that it plays under.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// What it has learned, as `fragmime fight explain` prints it.
    ///
    /// # Errors
    /// If it was not learned.
    pub fn explanation(&self) -> Result<String> {
        Ok(self.model()?.explanation())
    }

    pub(crate) fn new(name: &str, mind: Mind) -> Self {
        Self(Arc::new(Contender { name: name.into(), mind }))
    }

    pub(crate) fn model(&self) -> Result<&Model> {
        match &self.0.mind {
            Mind::Learned(model) => Ok(model),
            _ => {
                let cause = format!("{} was not learned here", self.name());
                Err(Error::new(cause, "name a trained fighter").wrong_call())
            }
        }
    }
}

impl fmt::Debug for Fighter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Fighter").field("name", &self.name()).finish_non_exhaustive()
    }
}
