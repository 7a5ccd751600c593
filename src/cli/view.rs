use super::browser::Browser;
use super::inputs::{self, Kind};
use super::play_match::{Playing, game_parser};
use super::signals::stop_flag;
use super::{Outcome, console};
use crate::matches::{Lineup, refusal};
use crate::{Bot, Demo, Error, Map, MatchOptions, Result, Waypoints, map_search};
use fragmime_core::{Game, Recording};
use fragmime_dataset::selection::Outline;
use fragmime_web::quake::{Casting, Exhibit, Subject, Viewing};
use std::num::NonZeroUsize;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A demo, a map, a .mime file, bundled:base or scripted:NAME; two are shown side by side
    #[arg(required = true, num_args = 1..=2, value_name = "DEMO|MAP|BOT")]
    shown: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena [default: the demo's or bot's own if it is near, or else none]
    #[arg(long)]
    map: Option<PathBuf>,
    /// Which level of a demo that has several, from 1 [default: the longest on the map]
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// Whom a bot plays against; may be repeated [default: itself]
    #[arg(long, value_name = "BOT")]
    opponent: Vec<PathBuf>,
    /// The game whose rules apply [default: that of the bots' demos, or else the map's]
    #[arg(long, value_parser = game_parser())]
    game: Option<Game>,
    #[command(flatten)]
    playing: Playing,
    #[command(flatten)]
    browser: Browser,
}

/// What a pane shows, with its map if there is one.
pub(super) struct Opened {
    content: Content,
    map: Option<Arc<Map>>,
}

enum Content {
    /// With the index of the level.
    Demo(Demo, usize),
    Bot(Bot),
    /// The map alone, with the graph of its geometry.
    Map(Waypoints),
}

pub(super) fn run(args: &Args) -> Outcome {
    let named = args.map.as_ref().map(Map::open).transpose()?.map(Arc::new);
    let opened = args.shown.iter().map(|path| open(path, named.clone(), args.level));
    let opened = opened.collect::<Result<Vec<_>>>()?;
    let opponents = inputs::bots(&args.opponent)?;
    let options = MatchOptions { game: args.game, ..args.playing.options() };
    show(opened, &opponents, &options, &args.browser, stop_flag)
}

/// Serves the page until the flag is set. That is asked for only when all is ready.
pub(super) fn show<Flag: Deref<Target = AtomicBool>>(
    mut opened: Vec<Opened>,
    opponents: &[Bot],
    options: &MatchOptions,
    browser: &Browser,
    stop_flag: impl FnOnce() -> Result<Flag>,
) -> Outcome {
    share_maps(&mut opened);
    let lineups = opened.iter().map(|it| it.lineup(opponents, options));
    let lineups = lineups.collect::<Result<Vec<_>>>()?;
    let exhibits = opened.iter().zip(&lineups).map(|(it, lineup)| {
        it.exhibit(
            lineup.as_ref().map(|lineup| -> Casting { Box::new(|| lineup.cast(options.seed)) }),
        )
    });
    let viewing = Viewing(exhibits.collect::<Result<_>>()?);
    viewing.0.iter().flat_map(|exhibit| &exhibit.notes).for_each(console::warn);
    let site = viewing.site().map_err(refusal)?;
    let stop = stop_flag()?;
    viewing.serve(&browser.show(site)?, &stop);
    Ok(())
}

pub(super) fn open(
    path: &Path,
    named: Option<Arc<Map>>,
    level: Option<NonZeroUsize>,
) -> Result<Opened> {
    match Kind::of(path) {
        Kind::Bot => return Opened::bot(inputs::bot(path)?, named),
        Kind::Map => {
            let map = Map::open(path)?;
            let content = Content::Map(Waypoints::of_map(&map)?);
            return Ok(Opened { content, map: Some(Arc::new(map)) });
        }
        Kind::Demos | Kind::Waypoints => {}
    }
    if path.is_dir() {
        return Err(Error::new("this is a folder", "name one demo").in_file(path).wrong_call());
    }
    let demo = Demo::open(path)?;
    let level = choose_level(&demo, named.as_deref(), level)?;
    let played = &demo.levels()[level];
    let map = match named {
        Some(map) => Some(map),
        None => map_search::by_name(&played.map, &[path], |map| map.fits(&Outline::of(played)))?
            .map(Arc::new),
    };
    Ok(Opened { content: Content::Demo(demo, level), map })
}

fn choose_level(demo: &Demo, map: Option<&Map>, number: Option<NonZeroUsize>) -> Result<usize> {
    let levels = demo.levels();
    let wanted = |index: &usize| number.is_none_or(|number| number.get() == index + 1);
    let fits = |index: usize| map.is_none_or(|map| map.fits(&Outline::of(&levels[index])));
    let best =
        (0..levels.len()).filter(wanted).max_by_key(|&it| (fits(it), levels[it].duration_ms));
    let error = match (best, map) {
        (None, _) => {
            Error::new("it has no such level", format_args!("name one from 1 to {}", levels.len()))
                .wrong_call()
        }
        (Some(index), Some(map))
            if !fits(index) && levels[index].map.eq_ignore_ascii_case(map.name()) =>
        {
            Error::new(
                format_args!("it was played on another version of \"{}\"", map.name()),
                "name that version, or leave out --map",
            )
        }
        (Some(index), Some(map)) if !fits(index) => Error::new(
            format_args!(
                "it was played on \"{}\", and does not fit \"{}\"",
                levels[index].map,
                map.name()
            ),
            "name its own map, or leave out --map",
        ),
        (Some(index), _) => return Ok(index),
    };
    Err(error.in_file(demo.path()))
}

/// A map that was found near one of the two may be the other's too. A scripted bot plays anywhere.
fn share_maps(opened: &mut [Opened]) {
    let found = opened.iter().find_map(|it| it.map.clone());
    for each in opened.iter_mut().filter(|it| it.map.is_none()) {
        each.map = match &each.content {
            Content::Demo(demo, level) => {
                found.clone().filter(|map| map.fits(&Outline::of(&demo.levels()[*level])))
            }
            Content::Map(_) => None,
            Content::Bot(bot) => match bot.rules() {
                Some(rules) => found.clone().filter(|map| map.under(rules.game).is_ok()),
                None => found.clone().or_else(|| Some(Arc::new(Map::first_arena()))),
            },
        };
    }
}

impl Opened {
    pub fn bot(bot: Bot, named: Option<Arc<Map>>) -> Result<Self> {
        let map = if named.is_some() { named } else { map_search::for_bot(&bot)?.map(Arc::new) };
        Ok(Self { content: Content::Bot(bot), map })
    }

    fn lineup<'a>(
        &'a self,
        opponents: &'a [Bot],
        options: &MatchOptions,
    ) -> Result<Option<Lineup<'a>>> {
        let (Content::Bot(bot), Some(map)) = (&self.content, &self.map) else { return Ok(None) };
        let opponents = if opponents.is_empty() { std::slice::from_ref(bot) } else { opponents };
        Lineup::new(&Vec::from_iter([bot].into_iter().chain(opponents)), map, options).map(Some)
    }

    fn exhibit<'a>(&'a self, casting: Option<Casting<'a>>) -> Result<Exhibit<'a>> {
        let map = self.map.as_deref();
        match &self.content {
            Content::Demo(demo, level) => {
                let recording = &demo.levels()[*level];
                Ok(Exhibit {
                    title: demo.path().file_name().unwrap_or_default().display().to_string(),
                    world: map.map(|map| map.under(recording.rules.game)).transpose()?,
                    subject: Subject::Demo(recording),
                    notes: demo_notes(demo, *level, map.is_some()),
                })
            }
            Content::Map(Waypoints(waypoints)) => Ok(Exhibit {
                title: waypoints.map.clone(),
                world: map.map(Map::world),
                subject: Subject::Bot { learned: Some(waypoints.clone()), casting: None },
                notes: Vec::new(),
            }),
            Content::Bot(bot) => {
                let learned = bot.learned().is_ok().then(|| Waypoints::of_bot(bot, map));
                let missing = bot.learned().ok().filter(|_| map.is_none());
                Ok(Exhibit {
                    title: bot.name().to_owned(),
                    world: casting.as_ref().map(|casting| casting().world),
                    subject: Subject::Bot { learned: learned.transpose()?.map(|it| it.0), casting },
                    notes: Vec::from_iter(
                        missing.map(|it| no_map(it.map(), "the bot cannot play")),
                    ),
                })
            }
        }
    }
}

fn demo_notes(demo: &Demo, level: usize, has_map: bool) -> Vec<String> {
    let (Recording { map, .. }, count) = (&demo.levels()[level], demo.levels().len());
    let mut notes = demo.warnings().to_vec();
    if count > 1 {
        notes.push(format!("this is level {} of {count}; --level chooses another", level + 1));
    }
    if !has_map {
        notes.push(no_map(map, "only the tracks are shown"));
    }
    notes
}

fn no_map(name: &str, consequence: &str) -> String {
    format!("the map \"{name}\" was not found, so {consequence}; name it with --map")
}
