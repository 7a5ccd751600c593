//! The commands' work for a program that embeds this one: the Python package.
//!
//! Arguments name files and folders as on the command line, and results are the library's values.

mod data;
pub mod fight;
mod jobs;

pub use super::samples::{Samples, Track};
pub use data::{Choice, Levels};
pub use jobs::{
    Guest, MatchResult, connect, evaluate_bot, evaluate_demos, play, practise, series, view,
};

use super::{console, inputs};
use crate::output::{Output, has_ending};
use crate::{
    Bot, Error, Map, MatchOptions, Result, Spaces, WaypointFormat, Waypoints, environment,
};
use fragmime_core::Game;
use std::io::ErrorKind;
use std::path::Path;

pub type Progress<'a> = crate::Progress<'a>;

/// From now on nothing is printed. `listener` is given each line, and whether it is a warning.
pub fn listen(listener: fn(&str, bool)) {
    console::LISTENER.get_or_init(|| listener);
    crate::output::LISTENER.get_or_init(|| console::heed);
}

/// What the system said, if it was the system that refused.
pub fn io_kind(error: &Error) -> Option<ErrorKind> {
    error.io_kind()
}

pub fn is_wrong_call(error: &Error) -> bool {
    error.is_wrong_call()
}

/// A file, `scripted:NAME` or `bundled:base`.
pub fn bot(argument: &Path) -> Result<Bot> {
    inputs::bot(argument)
}

pub fn names_a_bot(argument: &Path) -> bool {
    inputs::Kind::of(argument) == inputs::Kind::Bot
}

pub fn names_a_map(argument: &Path) -> bool {
    inputs::Kind::of(argument) == inputs::Kind::Map
}

pub fn bot_to_bytes(bot: &Bot) -> Result<Vec<u8>> {
    bot.to_bytes()
}

pub fn bot_from_bytes(bytes: &[u8]) -> Result<Bot> {
    fragmime_bot::Bot::from_bytes(bytes).map(Bot::new).map_err(Error::explained)
}

pub fn renamed(bot: Bot, name: &str) -> Bot {
    bot.named(name)
}

/// `game` is one of the names that `--game` takes.
pub fn with_game(options: MatchOptions, game: &str) -> Result<MatchOptions> {
    let game = named("game", game, Game::ALL, Game::name)?;
    Ok(MatchOptions { game: Some(game), ..options })
}

pub fn deathmatch_spaces() -> &'static Spaces {
    fragmime_env::deathmatch::spaces()
}

/// Whether these are a class of each head for each of `agents`.
pub fn check_actions(spaces: &Spaces, agents: usize, actions: &[i64]) -> Result<()> {
    environment::check_actions(spaces, agents, actions)
}

pub fn write_report(path: &Path, html: &str) -> Result<()> {
    Output::ending_in(&[".html", ".htm"], path, &[])?.write(html.as_bytes())
}

/// In the format that the name's ending stands for. `nav` says which one `.nav` does.
pub fn save_waypoints(
    waypoints: &Waypoints,
    map: Option<&Map>,
    path: &Path,
    nav: Option<&str>,
    markers: Option<usize>,
) -> Result<()> {
    use WaypointFormat::{Gltf, JabotNav, Json, KexNav, Ktx};
    let output = Output::ending_in(&super::waypoints::ENDINGS, path, &[])?;
    let navs = [("kex-nav", KexNav), ("jabot-nav", JabotNav)];
    let nav = nav.map(|word| named("format", word, navs, |it| it.0)).transpose()?;
    if nav.is_some() != has_ending(path, ".nav") {
        let cause = "a .nav file needs --format kex-nav or jabot-nav, and no other file takes one";
        return Err(Error::explained(cause).wrong_call());
    }
    let others = [(".json", Json), (".gltf", Gltf), (".bot", Ktx)];
    let exported = match nav.or(others.into_iter().find(|it| has_ending(path, it.0))) {
        Some((_, format)) => waypoints.exported(format, map, markers)?,
        None => waypoints.as_text(map, markers, |it| it.to_svg(map, None))?,
    };
    exported.warnings.iter().for_each(console::warn);
    output.write(&exported.bytes)
}

/// The one of `all` that has this name. `what` says what they are.
fn named<T: Copy, const N: usize>(
    what: &str,
    word: &str,
    all: [T; N],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    all.into_iter().find(|&it| name(it).eq_ignore_ascii_case(word)).ok_or_else(|| {
        let advice = format!("name one of {}", all.map(&name).join(", "));
        Error::new(format_args!("there is no {what} \"{word}\""), advice).wrong_call()
    })
}
