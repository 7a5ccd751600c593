use super::{Outcome, console, inputs, scoreboard, series};
use crate::matches::{Explanation, Lineup};
use crate::output::Output;
use crate::{Bot, Map, Match, MatchOptions, Result, Series};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fragmime_core::Game;
use fragmime_report::aligned_by;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// 2 to 16 .mime files, bundled:base or scripted:NAME (rocketeer, zapper, baseline); one for each player
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// A .bsp or .map file, or a bundled arena
    #[arg(long)]
    map: PathBuf,
    /// The game whose rules apply [default: that of the bots' demos, or else the map's]
    #[arg(long, value_parser = game_parser())]
    game: Option<Game>,
    #[command(flatten)]
    playing: Playing,
    /// Play a series on all cores, swapping slots; each match adds 1 to the seed
    #[arg(long, value_name = "N", conflicts_with_all = ["explain", "output"])]
    matches: Option<usize>,
    /// Below 1 easier, above 1 harder than as it was learned; one for all, or one for each bot
    #[arg(long, value_name = "X", value_delimiter = ',', allow_negative_numbers = true)]
    skill: Vec<f32>,
    /// Show which layer decided what at this time of the match; may be repeated
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    explain: Vec<f64>,
    /// Write the match as a demo: .mvd for QuakeWorld, .dm2 for Quake II, with .gz or without
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let the output replace a recording of people
    #[arg(long, requires = "output")]
    force: bool,
    /// Print one JSON object instead of the scoreboard
    #[arg(long)]
    json: bool,
}

/// The flags of every command that plays matches.
#[derive(Debug, Default, PartialEq, clap::Args)]
pub(super) struct Playing {
    /// The deathmatch mode: 1, 3 (weapons stay) or, in QuakeWorld, 4 [default: that of the first bot's demos]
    #[arg(long, value_name = "N")]
    mode: Option<u8>,
    /// Set the first half of the players against the second
    #[arg(long)]
    teams: bool,
    /// Whether quad, invulnerability and ring are in play [default: as in the first bot's demos]
    #[arg(long, value_parser = switch_parser())]
    powerups: Option<bool>,
    /// The length of a match; may be a fraction [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    minutes: Option<f64>,
    /// The same seed gives the same result [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Playing {
    pub fn options(&self) -> MatchOptions {
        let default = MatchOptions::default();
        MatchOptions {
            minutes: self.minutes.unwrap_or(default.minutes),
            mode: self.mode,
            teams: self.teams,
            powerups: self.powerups,
            seed: self.seed.unwrap_or(default.seed),
            ..default
        }
    }
}

pub(super) fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::ALL.map(Game::name)).try_map(|name| {
        Game::ALL.into_iter().find(|game| game.name() == name).ok_or("no such game")
    })
}

pub(super) fn switch_parser() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off"]).map(|word| word == "on")
}

pub(super) fn run(args: &Args) -> Outcome {
    let options =
        MatchOptions { game: args.game, explain_s: args.explain.clone(), ..args.playing.options() };
    let (map, bots) = (Map::open(&args.map)?, inputs::skilled_bots(&args.bots, &args.skill)?);
    let bots = Vec::from_iter(&bots);
    if let Some(matches) = args.matches {
        let lineup = lineup(&bots, &map, &options)?;
        let played = console::with_progress(|progress| {
            Series::of(&lineup, matches, options.seed, progress)
        })?;
        return if args.json {
            console::print(played.to_json())
        } else {
            console::print_lines(series::describe(&played))
        };
    }
    let endings = Match::endings(Lineup::game(&bots, &map, &options));
    let read = [&args.bots[..], std::slice::from_ref(&args.map)].concat();
    let check = |path: &PathBuf| Output::recording(endings, path, &read, args.force);
    let output = args.output.as_ref().map(check).transpose()?;
    if !args.explain.is_empty() && bots.iter().all(|bot| bot.learned().is_err()) {
        console::warn("scripted players have no layers, so there is nothing to explain");
    }
    let played = play(&bots, &map, &options)?;
    if let Some(output) = output {
        output.write(&played.to_bytes()?)?;
    }
    if args.json {
        console::print(played.to_json())
    } else {
        console::print_lines(describe(&played))
    }
}

pub(super) fn play(bots: &[&Bot], map: &Map, options: &MatchOptions) -> Result<Match> {
    let lineup = lineup(bots, map, options)?;
    console::with_progress(|progress| {
        lineup.play(options.seed, &|share| progress(share, "playing"))
    })
}

fn lineup<'a>(bots: &[&'a Bot], map: &'a Map, options: &MatchOptions) -> Result<Lineup<'a>> {
    let lineup = Lineup::new(bots, map, options)?;
    let mode = lineup.rules().mode;
    let own_modes = bots.iter().filter_map(|bot| Some((bot.path(), bot.rules_on(map)?.mode)));
    if let (None, Some((path, own))) =
        (options.mode, own_modes.into_iter().find(|(_, own)| *own != mode))
    {
        let file = path.display();
        console::warn(format_args!(
            "{file} learned deathmatch {own}, but plays the first bot's {mode}"
        ));
    }
    Ok(lineup)
}

pub(super) fn describe(played: &Match) -> String {
    let level = played.summary();
    let length = scoreboard::clock(level.duration_s);
    let mut lines = vec![format!("{}, deathmatch {}, {length}", level.map, level.mode)];
    lines.extend(scoreboard::lines(&level));
    lines.extend(scoreboard::team_totals(&level));
    lines.extend(played.explanations.iter().flat_map(explain));
    lines.join("\n")
}

fn explain(tick: &Explanation) -> Vec<String> {
    let Explanation { time_s, player, origin: [x, y, z], .. } = tick;
    let state = if tick.alive { "at" } else { "dead at" };
    let heading = format!("\n{player}, {time_s:.3} s, {state} {x} {y} {z}");
    let rows = tick.decisions.iter().map(|it| {
        let (verdict, veto) = match it.veto {
            Some(why) => ("vetoed", format!("; but {why}")),
            None => (if it.won { "won" } else { "lost" }, String::new()),
        };
        let reason = format!("{}{veto}", it.reason);
        vec![it.channel.into(), verdict.into(), it.layer.into(), it.proposal.clone(), reason]
    });
    let table = aligned_by(&Vec::from_iter(rows), |_| true);
    [heading].into_iter().chain(table.lines().map(|line| format!("  {line}"))).collect()
}
