//! Playing, judging and watching bots.

use super::Progress;
use super::data::survey_with_warnings;
use crate::archive::Archive;
use crate::cli::browser::Browser;
use crate::cli::maps::Asked;
use crate::cli::{Stop, connect, console, practice, view};
use crate::evaluation::{self, People};
use crate::matches::Lineup;
use crate::online::{Happening, Maps, Venue, Visit};
use crate::{
    Bot, Error, EvalOptions, Evaluation, Map, Match, MatchOptions, PracticeOptions, Result, Series,
    map_search,
};
use fragmime_net::{Identity, Password};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

pub fn play(bots: &[Bot], map: &Map, options: &MatchOptions, progress: Progress) -> Result<Match> {
    Lineup::new(&Vec::from_iter(bots), map, options)?
        .play(options.seed, &|share| progress(share, "playing"))
}

pub fn series(
    (bots, map): (&[Bot], &Map),
    options: &MatchOptions,
    matches: usize,
    progress: Progress,
) -> Result<Series> {
    Series::of(&Lineup::new(&Vec::from_iter(bots), map, options)?, matches, options.seed, progress)
}

/// `maps` are as for `--map`.
pub fn practise(
    bot: &Bot,
    maps: &[PathBuf],
    options: &PracticeOptions,
    progress: Progress,
) -> Result<Bot> {
    bot.learned()?;
    let maps = practice::maps(bot, maps)?;
    crate::practice::practise(bot, &Vec::from_iter(&maps), options, &mut |share, _| {
        progress(share, "practising");
        ControlFlow::Continue(())
    })
}

/// Gives the map too, which the report draws.
pub fn evaluate_bot(
    bot: &Bot,
    (against, floor): (&[PathBuf], &[PathBuf]),
    map: Option<&PathBuf>,
    options: &EvalOptions,
    progress: Progress,
) -> Result<(Evaluation, Option<Map>)> {
    let (asked, mut against) = (Asked::of(map)?, survey_with_warnings(against, progress)?);
    let map = asked.find(&mut against, &[bot.path()])?;
    let map = map.ok_or_else(|| map_search::not_found(&against.most_played(), &against))?;
    let people = People { against: &against, floor: &floor_of(floor, progress)? };
    let evaluation = evaluation::of_bot(bot, people, &map, options, progress)?;
    evaluation.warnings().iter().for_each(console::warn);
    Ok((evaluation, Some(map)))
}

pub fn evaluate_demos(
    demos: &[PathBuf],
    (against, floor): (&[PathBuf], &[PathBuf]),
    map: Option<&PathBuf>,
    options: &EvalOptions,
    progress: Progress,
) -> Result<(Evaluation, Option<Map>)> {
    let (asked, mut demos) = (Asked::of(map)?, survey_with_warnings(demos, progress)?);
    let against = survey_with_warnings(against, progress)?;
    let map = asked.find(&mut demos, &against.paths())?;
    let people = People { against: &against, floor: &floor_of(floor, progress)? };
    let evaluation = evaluation::of_demos(&demos, people, map.as_ref(), options)?;
    evaluation.warnings().iter().for_each(console::warn);
    Ok((evaluation, map))
}

fn floor_of(paths: &[PathBuf], progress: Progress) -> Result<Archive<'static>> {
    if paths.is_empty() { Ok(Archive::of(&[])) } else { survey_with_warnings(paths, progress) }
}

/// Serves the viewer until `stop` is set. Each pane shows a bot, or what a path names.
pub fn view(
    (shown, opponents): (Vec<Result<Bot, PathBuf>>, &[Bot]),
    map: Option<&PathBuf>,
    options: &MatchOptions,
    (port, opens): (Option<u16>, bool),
    stop: &AtomicBool,
) -> Result<()> {
    let named = map.map(Map::open).transpose()?.map(std::sync::Arc::new);
    let open = |shown| match shown {
        Ok(bot) => view::Opened::bot(bot, named.clone()),
        Err::<_, PathBuf>(path) => view::open(&path, named.clone(), None),
    };
    let opened = shown.into_iter().map(open).collect::<Result<_>>()?;
    match view::show(opened, opponents, options, &Browser { port, no_open: !opens }, || Ok(stop)) {
        Err(Stop::Failed(error)) => Err(error),
        _ => Ok(()),
    }
}

/// How a bot stays on a server.
#[derive(Clone)]
pub struct Guest {
    pub name: Option<String>,
    pub team: String,
    pub password: Option<String>,
    pub commands: Vec<String>,
    /// It leaves after so many.
    pub matches: Option<usize>,
    pub seed: u64,
}

/// The map, and each player's name and frags.
pub type MatchResult = (String, Vec<(String, i32)>);

pub fn connect(
    address: &str,
    (bot, map): (Bot, &Path),
    guest: &Guest,
    stop: &AtomicBool,
) -> Result<Vec<MatchResult>> {
    let password = guest.password.as_deref().map(Password::new).transpose();
    let identity = Identity {
        name: guest.name.clone().unwrap_or_else(|| connect::usual_name(&bot)),
        team: guest.team.clone(),
        spectator: false,
        password: password.map_err(|cause| Error::explained(cause).wrong_call())?,
    };
    let (bots, maps, commands) = (&[bot], &Maps::at(map)?, &guest.commands);
    let (venue, seed) = (&Venue::new(maps, None), guest.seed);
    let visit = Visit { address, identity, bots, venue, commands, seed, cue: None, stop };
    let mut results = Vec::new();
    visit.run(&mut |happening| {
        connect::remark_on(&happening, &visit.identity.name);
        if let Happening::MatchEnded { map, standings, .. } = happening {
            let frags = standings.iter().map(|it| (it.name.clone(), it.frags));
            results.push((map.to_owned(), frags.collect()));
        }
        match guest.matches.is_some_and(|most| results.len() >= most) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    })?;
    Ok(results)
}
