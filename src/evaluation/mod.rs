//! Judging demos and bots against people.

mod tracks;

pub(crate) use tracks::name_error;

use crate::archive::Archive;
use crate::matches::Lineup;
use crate::{Bot, Demo, Error, Map, MatchOptions, Progress, Result};
use fragmime_arena::PLAYER_LIMITS;
use fragmime_core::PlayerId;
use fragmime_eval::{EvalError, Play};
use rayon::prelude::*;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Mutex;
use tracks::{Ground, Measured, Tracks};

const MATCH_LIMITS: RangeInclusive<usize> = 1..=1000;

/// How to judge. Start from the default, and set the fields that should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EvalOptions {
    /// Part of a name. It picks the judged player of a demo, or the person that a bot is compared with.
    pub player: Option<String>,
    /// Part of the name of the one person to compare with, in the floor too.
    pub against_player: Option<String>,
    /// More people: they give the floor and widen the habits' ranges, and the classifier trains on
    /// them, but is not tested on them. If there are none, the floor is from those compared with.
    pub floor: Vec<Demo>,
    /// The number of matches that a bot plays; 3 by default.
    pub matches: usize,
    /// The options of the first of them. Each further one adds 1 to the seed.
    pub play: MatchOptions,
    /// In each match; 2 by default.
    pub players: usize,
    /// Takes the second half of the slots, and is not scored. By default the bot plays itself.
    pub opponent: Option<Bot>,
}

impl Default for EvalOptions {
    fn default() -> Self {
        let play = MatchOptions::default();
        Self {
            player: None,
            against_player: None,
            floor: Vec::new(),
            matches: 3,
            play,
            players: 2,
            opponent: None,
        }
    }
}

/// How far somebody's play is from people's. It displays as a report, whose wording may change.
#[derive(Clone)]
pub struct Evaluation {
    verdict: fragmime_eval::Evaluation,
    title: String,
}

impl Evaluation {
    /// Judges the players of `demos`, pooled, against the people in `against`.
    ///
    /// Without a map, the measures that depend on who was in view are left out.
    ///
    /// # Errors
    /// If either side has no play on the map, or a name picks nobody or several. The candidate's
    /// own tracks do not count as play of the other side.
    pub fn of_demos(
        demos: &[Demo],
        against: &[Demo],
        map: Option<&Map>,
        options: &EvalOptions,
    ) -> Result<Self> {
        let people = People { against: &Archive::of(against), floor: &Archive::of(&options.floor) };
        of_demos(&Archive::of(demos), people, map, options)
    }

    /// Plays matches, side by side, and judges the bot's players against the people in `against`.
    ///
    /// # Errors
    /// As for [`Evaluation::of_demos`] and [`Match::play`](crate::Match::play).
    pub fn of_bot(bot: &Bot, against: &[Demo], map: &Map, options: &EvalOptions) -> Result<Self> {
        let people = People { against: &Archive::of(against), floor: &Archive::of(&options.floor) };
        of_bot(bot, people, map, options, &|_, _| {})
    }

    /// How well a classifier tells 5 s of this play from people's: 0.5 is chance, and 1 is always.
    /// `None` if there is too little play to train it on.
    pub fn auc(&self) -> Option<f32> {
        self.verdict.classifier.as_ref().map(|classifier| classifier.auc)
    }

    /// People score about 1, and higher is less like them.
    pub fn score(&self) -> f32 {
        self.verdict.yardstick.score
    }

    /// The share of 3 s windows in which the player went nowhere.
    pub fn still(&self) -> f32 {
        self.verdict.yardstick.still
    }

    /// The longest that the player kept within 300 units of one place, in seconds.
    pub fn longest_stay_s(&self) -> f32 {
        self.verdict.yardstick.longest_stay_s
    }

    /// Reasons to doubt the comparison, such as a bot judged on a demo that it was trained on.
    pub fn warnings(&self) -> &[String] {
        &self.verdict.warnings
    }

    /// The line that `fragmime eval --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.verdict).expect("an evaluation is plain data")
    }

    /// A page that needs no other file. With a map, the heat maps lie over its floor plan.
    pub fn to_html(&self, map: Option<&Map>) -> String {
        self.verdict.html(&self.title, map.map(Map::world))
    }

    fn warn_of(&mut self, files: &[&str], what: &str) {
        if !files.is_empty() {
            let warning = format!("{what}, which flatters its score: {}.", files.join(", "));
            self.verdict.warnings.insert(0, warning);
        }
    }
}

/// The demos that a candidate is measured by. `floor` stands in for [`EvalOptions::floor`].
#[derive(Clone, Copy)]
pub(crate) struct People<'a> {
    pub against: &'a Archive<'a>,
    pub floor: &'a Archive<'a>,
}

pub(crate) fn of_demos(
    demos: &Archive,
    people: People,
    map: Option<&Map>,
    options: &EvalOptions,
) -> Result<Evaluation> {
    let ground = Ground::of(demos, map);
    let judged = Tracks::on(&ground, demos)?.of_player(options.player.as_deref())?;
    let person = options.against_player.as_deref();
    let humans = Tracks::on(&ground, people.against)?.teachers(person)?;
    let floor = floor(&ground, people.floor, person, map)?;
    let name = match demos.paths()[..] {
        [only] => only.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        ref all => format!("{} demos", all.len()),
    };
    let (judged, humans) = (plays(judged, map)?, plays(humans, map)?);
    let mut evaluation = judge(&name, &judged.by_level, &humans, floor)?;
    evaluation.verdict.warnings.extend(judged.left_out);
    Ok(evaluation)
}

pub(crate) fn of_bot(
    bot: &Bot,
    people: People,
    map: &Map,
    options: &EvalOptions,
    progress: Progress,
) -> Result<Evaluation> {
    check_count("matches", options.matches, MATCH_LIMITS)?;
    check_count("players", options.players, PLAYER_LIMITS)?;
    let against = people.against;
    let person = match (&options.player, &options.against_player) {
        (Some(_), Some(_)) => {
            let cause = "for a bot, --player and --against-player both name whom to compare with";
            return Err(Error::new(cause, "leave out --player").wrong_call());
        }
        (player, against) => against.as_deref().or(player.as_deref()),
    };
    let own = bot.rules().or(options.opponent.as_ref().and_then(Bot::rules));
    let ground = own.map_or_else(|| Ground::of(against, Some(map)), |it| Ground::new(it.game, map));
    let humans = Tracks::on(&ground, against)?.teachers(person)?;

    let scored = if options.opponent.is_some() { options.players / 2 } else { options.players };
    let mut bots = vec![bot; scored];
    bots.resize(options.players, options.opponent.as_ref().unwrap_or(bot));
    let mode = options.play.mode.or(bot.rules().map(|rules| rules.mode)).or(humans.mode());
    let play = MatchOptions { mode, game: Some(ground.game), ..options.play.clone() };
    let lineup = Lineup::new(&bots, map, &play)?;
    let floor = floor(&ground, people.floor, person, Some(map))?;
    let humans = plays(humans, Some(map))?;
    let played = play_matches(&lineup, scored, map, options, progress)?;

    progress(1.0, "comparing");
    let mut evaluation = judge(bot.name(), &played, &humans, floor)?;
    let sources = bot.learned().map(|learned| &learned.sources[..]).unwrap_or_default();
    let known = humans.files_of(|print| sources.iter().any(|source| source.fingerprint == print));
    evaluation.warn_of(&known, "The bot was trained on demos that it is judged against");
    Ok(evaluation)
}

fn plays<'a>(tracks: Tracks<'a>, map: Option<&Map>) -> Result<Measured<'a, Play>> {
    tracks.measure(|recording, player| Play::of(recording, player, map.map(Map::world)))
}

fn check_count(what: &str, count: usize, limits: RangeInclusive<usize>) -> Result<()> {
    if limits.contains(&count) {
        return Ok(());
    }
    let advice = format!("ask for {} to {}", limits.start(), limits.end());
    Err(Error::new(format_args!("the number of {what} cannot be {count}"), advice).wrong_call())
}

/// The play of the first `scored` players of every match.
fn play_matches(
    lineup: &Lineup,
    scored: usize,
    map: &Map,
    options: &EvalOptions,
    progress: Progress,
) -> Result<Vec<Vec<Play>>> {
    let shares = Mutex::new(vec![0.0; options.matches]);
    let play = |number: usize| {
        let seed = options.play.seed.wrapping_add(number as u64);
        let played = lineup.play(seed, &|share| {
            let mut shares = shares.lock().expect("no holder panics");
            shares[number] = share;
            progress(shares.iter().sum::<f32>() / shares.len() as f32, "playing matches");
        })?;
        let play = |slot| Play::of(&played.recording, PlayerId(slot as u16), Some(map.world()));
        Ok((0..scored).map(play).collect())
    };
    (0..options.matches).into_par_iter().with_max_len(1).map(play).collect()
}

fn floor<'a>(
    ground: &Ground,
    demos: &'a Archive,
    person: Option<&str>,
    map: Option<&Map>,
) -> Result<Option<Measured<'a, Play>>> {
    let measure = || plays(Tracks::on(ground, demos)?.teachers(person)?, map);
    (!demos.paths().is_empty()).then(measure).transpose()
}

fn judge(
    name: &str,
    matches: &[Vec<Play>],
    humans: &Measured<Play>,
    floor: Option<Measured<Play>>,
) -> Result<Evaluation> {
    let (floor, left_out) = floor.map(|it| (it.by_level, it.left_out)).unwrap_or_default();
    let mut verdict =
        fragmime_eval::evaluate(matches, &humans.by_level, &floor).map_err(failure)?;
    for warning in humans.left_out.iter().chain(&left_out) {
        if !verdict.warnings.contains(warning) {
            verdict.warnings.push(warning.clone());
        }
    }
    Ok(Evaluation { verdict, title: format!("How human is {name}?") })
}

fn failure(cause: EvalError) -> Error {
    let advice = match cause {
        EvalError::OnlyOwnTracks => "name other demos, or pick one of the players with --player",
        EvalError::NoCandidate | EvalError::NoHumans => "name demos of play",
    };
    Error::new(cause, advice)
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.verdict.fmt(f)
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Evaluation").field("score", &self.score()).finish_non_exhaustive()
    }
}
