use crate::custom::{CustomLayer, LayerFactory};
use crate::output::Output;
use crate::policy::PolicyFactory;
use crate::{Error, Map, Result, input};
use fragmime_bot::{BotPlayer, Stage, WrongMap};
use fragmime_core::{Game, Rules};
use fragmime_scripted::scripted_names;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

const MAX_BOT_BYTES: usize = 1 << 30;
const SKILLS: RangeInclusive<f32> = 0.1..=10.0;
pub(crate) const SCRIPTED_PREFIX: &str = "scripted:";
pub(crate) const BUNDLED_PREFIX: &str = "bundled:";
pub(crate) const BASE: &str = "bundled:base";

/// Something that plays: a bot learned from demos, a bundled scripted player, or a policy of your own.
///
/// Clones are cheap, and share what was learned.
#[derive(Clone)]
pub struct Bot {
    name: String,
    /// What messages call it.
    path: PathBuf,
    brain: Brain,
    skill: f32,
    custom: Vec<LayerFactory>,
}

#[derive(Clone)]
pub(crate) enum Brain {
    Learned(Arc<fragmime_bot::Bot>),
    Scripted(&'static str),
    External(PolicyFactory),
}

impl Bot {
    /// Reads a `.mime` file.
    ///
    /// # Errors
    /// If the file cannot be read, is not a bot, is damaged, or comes from a newer fragmime.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let bytes = input::read(path, "a bot", MAX_BOT_BYTES)?;
        let learned = fragmime_bot::Bot::from_bytes(&bytes)
            .map_err(|cause| Error::explained(cause).in_file(path))?;
        Ok(Self::new(learned).stored_at(path))
    }

    /// The learned bot that comes with the program, and that training starts from.
    pub fn base() -> Self {
        Self::bundled().clone()
    }

    /// A player that decides every 52 ms, in the spaces of [`Environment::deathmatch`](crate::Environment::deathmatch).
    ///
    /// `make` is called with a seed for each player of each match. What it returns is given each
    /// observation, and writes a class for each head. A class that it leaves or that does not exist does nothing.
    ///
    /// ```
    /// let runner = fragmime::Bot::from_policy("runner", |_seed| |_observation, action| action[2] = 1);
    /// ```
    pub fn from_policy<P>(name: &str, make: impl Fn(u64) -> P + Send + Sync + 'static) -> Self
    where
        P: FnMut(&[f32], &mut [u8]) + Send + 'static,
    {
        let brain = Brain::External(PolicyFactory::new(make));
        Self { name: name.into(), path: name.into(), brain, skill: 1.0, custom: Vec::new() }
    }

    /// One of the scripted players: the teachers `rocketeer` and `zapper`, or `baseline`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn scripted(name: &str) -> Result<Self> {
        let path = PathBuf::from(format!("{SCRIPTED_PREFIX}{name}"));
        let Some(&name) = scripted_names().iter().find(|known| known.eq_ignore_ascii_case(name))
        else {
            let advice = format!("name one of {}", scripted_names().join(", "));
            return Err(Error::new("no such scripted player", advice).in_file(&path).wrong_call());
        };
        Ok(Self {
            name: name.to_owned(),
            path,
            brain: Brain::Scripted(name),
            skill: 1.0,
            custom: Vec::new(),
        })
    }

    /// The same bot with slower or quicker reactions. At 1 it is as it was learned, and below that it
    /// also loses what it has practised, all of it at 0.1. The skill is not saved.
    ///
    /// # Errors
    /// If `skill` is not from 0.1 to 10.
    pub fn with_skill(self, skill: f32) -> Result<Self> {
        if !SKILLS.contains(&skill) {
            let (least, most) = SKILLS.into_inner();
            let advice = format!("name one from {least} to {most}; 1 is that of its teachers");
            return Err(Error::new(format_args!("there is no skill {skill}"), advice).wrong_call());
        }
        Ok(Self { skill, ..self })
    }

    /// The same bot with a layer of your own beside the learned ones.
    ///
    /// Each player of this bot starts with a clone of `layer`. The layer is not saved.
    ///
    /// # Errors
    /// If the bot is scripted, and so has no layers.
    pub fn with_layer(mut self, layer: impl CustomLayer) -> Result<Self> {
        self.learned()?;
        self.custom.push(LayerFactory::new(layer));
        Ok(self)
    }

    /// Writes a `.mime` file, whole or not at all.
    ///
    /// # Errors
    /// If the bot is scripted, the name has another ending, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::ending_in(Self::ENDINGS, path.as_ref(), &[])?.write(&self.to_bytes()?)
    }

    /// The name that it plays under: its file's, or else that of the person or the map it learned.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) const ENDINGS: &[&str] = &[".mime"];

    /// Its knowledge of maps is also what users' policies perceive them by.
    pub(crate) fn bundled() -> &'static Self {
        static BUNDLED: LazyLock<Bot> = LazyLock::new(|| Bot {
            path: BASE.into(),
            ..Bot::new(fragmime_bot::Bot::base().clone()).named("base")
        });
        &BUNDLED
    }

    pub(crate) fn named(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    pub(crate) fn new(learned: fragmime_bot::Bot) -> Self {
        let name = learned.person.as_deref().unwrap_or(learned.map()).to_owned();
        Self {
            path: PathBuf::from(&name),
            name,
            brain: Brain::Learned(Arc::new(learned)),
            skill: 1.0,
            custom: Vec::new(),
        }
    }

    pub(crate) fn with_learned(&self, learned: fragmime_bot::Bot) -> Self {
        Self { brain: Brain::Learned(Arc::new(learned)), ..self.clone() }
    }

    pub(crate) fn stored_at(self, path: &Path) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, path: path.to_owned(), ..self }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn skill(&self) -> f32 {
        self.skill
    }

    pub(crate) fn brain(&self) -> &Brain {
        &self.brain
    }

    pub(crate) fn learned(&self) -> Result<&fragmime_bot::Bot> {
        let cause = match &self.brain {
            Brain::Learned(learned) => return Ok(learned),
            Brain::Scripted(_) => "a scripted player has learned nothing",
            Brain::External(_) => "a policy of your own was not learned here",
        };
        Err(Error::new(cause, "name a trained bot").in_file(&self.path).wrong_call())
    }

    /// Those of its demos; a scripted player has none.
    pub(crate) fn rules(&self) -> Option<Rules> {
        self.learned().ok().map(|learned| learned.rules)
    }

    /// Those of its demos of this map, or else of most of its demos of the map's game.
    pub(crate) fn rules_on(&self, map: &Map) -> Option<Rules> {
        let learned = self.learned().ok()?;
        let world = map.under(learned.rules.game).unwrap_or(map.world());
        let of_the_game = || learned.maps.iter().find(|it| it.rules.game == world.game());
        let known = match learned.demos_of(world) {
            None if world.game() != learned.rules.game => of_the_game(),
            known => known.filter(|_| learned.maps.len() > 1),
        };
        Some(known.map_or(learned.rules, |it| Rules { teams: false, ..it.rules }))
    }

    pub(crate) fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(self.learned()?.to_bytes())
    }

    /// The learned bot whose stage it plays on; a scripted player needs none.
    pub(crate) fn senses(&self) -> Option<&Self> {
        match self.brain {
            Brain::Learned(_) => Some(self),
            Brain::Scripted(_) => None,
            Brain::External(_) => Some(Self::bundled()),
        }
    }

    pub(crate) fn player<'a>(&self, stage: &'a Stage, rules: Rules, seed: u64) -> BotPlayer<'a> {
        let mut player = stage.player_at(self.skill, seed);
        self.custom.iter().for_each(|layer| player.add_layer(layer.instantiate(rules)));
        player
    }

    pub(crate) fn stage<'a>(&'a self, map: &'a Map, rules: Rules) -> Result<Stage<'a>> {
        let refusal = |cause: WrongMap| {
            let advice = match cause {
                WrongMap::Game { wanted, .. } => {
                    format!("name a bot that was trained on {wanted} demos")
                }
                WrongMap::NoGround(_) => "name a deathmatch map".into(),
            };
            Error::new(cause, advice).in_file(&self.path)
        };
        self.learned()?.check_game(rules.game).map_err(refusal)?;
        self.learned()?.stage(map.under(rules.game)?, rules).map_err(refusal)
    }

    /// Whether it has learned from demos of this map.
    pub(crate) fn knows(&self, map: &Map) -> bool {
        let mut worlds = Game::ALL.into_iter().filter_map(|game| map.under(game).ok());
        self.learned().is_ok_and(|it| worlds.any(|world| it.demos_of(world).is_some()))
    }
}

impl fmt::Debug for Bot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Bot").field("name", &self.name).finish_non_exhaustive()
    }
}
