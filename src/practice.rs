//! Improving a bot by self-play.

use crate::{Bot, Config, Error, Map, Result};
use fragmime_train::{Practice, Report};
use std::ops::ControlFlow;

const MAX_HOURS: f64 = 100_000.0;
/// With fewer hours, its base's included, a bot gains as fast under the whole hold, and would only lose likeness.
const VETERAN_HOURS: f32 = 200.0;

/// How to practise. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PracticeOptions {
    /// Of simulated play, summed over the players. The default takes about ten minutes on two cores.
    pub hours: f64,
    /// Its rates of practice and its rewards replace the bot's own.
    pub config: Option<Config>,
    /// The same bot, maps, options and seed give the same result.
    pub seed: u64,
}

impl Default for PracticeOptions {
    fn default() -> Self {
        Self { hours: 300.0, config: None, seed: 0 }
    }
}

impl Bot {
    /// The same bot after playing itself on these maps: stronger, and still held near its teachers' manner.
    ///
    /// # Errors
    /// If the bot is scripted, one of the maps is of another game, or the hours are out of range.
    pub fn practise(&self, maps: &[&Map], options: &PracticeOptions) -> Result<Self> {
        practise(self, maps, options, &mut |_, _| ControlFlow::Continue(()))
    }
}

pub(crate) fn checked_hours(hours: f64) -> Result<f32> {
    if (0.0..=MAX_HOURS).contains(&hours) {
        return Ok(hours as f32);
    }
    let advice = format!("ask for 0 to {MAX_HOURS}");
    Err(Error::new(format_args!("a practice cannot last {hours} hours"), advice).wrong_call())
}

/// `report` is told of each round, with the share that is done, and can end the practice there.
pub(crate) fn practise(
    bot: &Bot,
    maps: &[&Map],
    options: &PracticeOptions,
    report: &mut dyn FnMut(f32, &Report) -> ControlFlow<()>,
) -> Result<Bot> {
    let mut learned = bot.learned()?.clone();
    if let Some(Config(config)) = options.config.clone() {
        let own = &mut learned.config;
        (own.practice, own.rewards) = (config.practice, config.rewards);
        (own.person, own.veteran) = (config.person, config.veteran);
    }
    if maps.is_empty() {
        return Err(Error::new("there is no map to practise on", "name one").wrong_call());
    }
    let game = |map: &Map| bot.rules_on(map).unwrap_or(learned.rules).game;
    let worlds = maps.iter().map(|map| map.under(game(map))).collect::<Result<Vec<_>>>()?;
    let practice =
        Practice { worlds: &worlds, hours: checked_hours(options.hours)?, seed: options.seed };
    let config = learned.config.clone();
    if learned.practised_hours >= VETERAN_HOURS {
        learned.config = config.of_veteran();
    }
    let mut better = fragmime_train::practise(&learned, &practice, report)
        .map_err(|cause| Error::explained(cause).in_file(bot.path()))?;
    better.config = config;
    Ok(bot.with_learned(better))
}
