//! Bots made ready for a map, once for any number of matches.

use super::explain::Explainer;
use super::{Match, MatchOptions};
use crate::bot::Brain;
use crate::{Bot, Error, Map, Result};
use fragmime_arena::{
    Entrant, MAX_DURATION_MS, MatchError, MatchSettings, PLAYER_LIMITS, play_match, scripted_at,
};
use fragmime_bot::Stage;
use fragmime_core::{Agent, Game, Rules};
use fragmime_world::World;
use std::sync::Arc;

/// Leaves room for a number within the 31 letters that the game allows.
const LONGEST_NAME: usize = 26;

pub(crate) struct Lineup<'a> {
    world: &'a World,
    rules: Rules,
    duration_ms: u32,
    explain_ms: Vec<u32>,
    names: Vec<String>,
    skills: Vec<f32>,
    seats: Vec<Seat<'a>>,
}

#[derive(Clone)]
enum Seat<'a> {
    Learned(Arc<Stage<'a>>),
    Scripted(&'static str),
}

impl<'a> Lineup<'a> {
    pub fn new(bots: &[&'a Bot], map: &'a Map, options: &MatchOptions) -> Result<Self> {
        if !PLAYER_LIMITS.contains(&bots.len()) {
            return Err(refusal(MatchError::PlayerCount { count: bots.len() }));
        }
        let duration_ms = duration_ms(options.minutes)?;
        let explain_ms = explain_ms(&options.explain_s, duration_ms)?;
        let own = bots.iter().find_map(|bot| bot.rules());
        let game = Self::game(bots, map, options);
        let rules = Rules {
            game,
            mode: options.mode.or(own.map(|own| own.mode)).unwrap_or(game.spec().usual_mode),
            teams: options.teams,
            powerups: options.powerups.or(own.map(|own| own.powerups)).unwrap_or(true),
        };
        let names = distinct_names(bots.iter().map(|bot| bot.name()));
        let (skills, seats) =
            (bots.iter().map(|bot| bot.skill()).collect(), seats(bots, map, rules)?);
        Ok(Self { world: map.under(game)?, rules, duration_ms, explain_ms, names, skills, seats })
    }

    /// The game that these bots would play.
    pub fn game(bots: &[&Bot], map: &Map, options: &MatchOptions) -> Game {
        let own = bots.iter().find_map(|bot| bot.rules()).map(|own| own.game);
        options.game.or(own).unwrap_or(map.world().game())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// `progress` is told the share that has been played.
    pub fn play(&self, seed: u64, progress: &dyn Fn(f32)) -> Result<Match> {
        let (world, rules, duration_ms) = (self.world, self.rules, self.duration_ms);
        let mut logs = vec![Vec::new(); self.seats.len()];
        let mut entrants = Vec::new();
        for (slot, (seat, log)) in self.seats.iter().zip(&mut logs).enumerate() {
            let (name, skill) = (&self.names[slot], self.skills[slot]);
            let seed = seed.wrapping_mul(*PLAYER_LIMITS.end() as u64).wrapping_add(slot as u64);
            let agent: Box<dyn Agent> = match seat {
                Seat::Learned(stage) => Box::new(Explainer::new(
                    stage.player_at(skill, seed),
                    name,
                    &self.explain_ms,
                    log,
                )),
                Seat::Scripted(kind) => scripted_at(skill, kind, world, rules, seed)
                    .expect("`Bot::scripted` checked the name"),
            };
            entrants.push(Entrant { name: name.clone(), team: self.team(slot).into(), agent });
        }
        let settings = MatchSettings { rules, duration_ms, seed };
        let mut progress = |played_ms| progress(played_ms as f32 / duration_ms as f32);
        let recording = play_match(world, &settings, entrants, &mut progress).map_err(refusal)?;
        let mut explanations = logs.concat();
        explanations.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
        Ok(Match { recording, explanations, seed })
    }

    fn team(&self, slot: usize) -> &'static str {
        match self.rules.teams {
            false => "",
            true if slot < self.seats.len() / 2 => "red",
            true => "blue",
        }
    }
}

/// Players of one bot share its stage, which is costly to build.
fn seats<'a>(bots: &[&'a Bot], map: &'a Map, rules: Rules) -> Result<Vec<Seat<'a>>> {
    let mut seats: Vec<Seat> = Vec::new();
    for bot in bots {
        let seat = match bot.brain() {
            Brain::Scripted(kind) => Seat::Scripted(kind),
            Brain::Learned(learned) => {
                let is_same =
                    |other: &Bot| other.learned().is_ok_and(|it| std::ptr::eq(it, &**learned));
                match bots.iter().zip(&seats).find(|(other, _)| is_same(other)) {
                    Some((_, seat)) => seat.clone(),
                    None => Seat::Learned(Arc::new(bot.stage(map, rules)?)),
                }
            }
        };
        seats.push(seat);
    }
    Ok(seats)
}

fn duration_ms(minutes: f64) -> Result<u32> {
    let duration_ms = (minutes * 60_000.0).round();
    if (1000.0..=f64::from(MAX_DURATION_MS)).contains(&duration_ms) {
        return Ok(duration_ms as u32);
    }
    let advice = format!("ask for between a second and {} minutes", MAX_DURATION_MS / 60_000);
    Err(Error::new(format_args!("a match cannot last {minutes} minutes"), advice).wrong_call())
}

/// In order, and no later than the last tick in which the players act.
fn explain_ms(times_s: &[f64], duration_ms: u32) -> Result<Vec<u32>> {
    let end_s = f64::from(duration_ms) / 1000.0;
    if let Some(time_s) = times_s.iter().find(|&time_s| !(0.0..=end_s).contains(time_s)) {
        let cause = format!("there is no second {time_s} to explain");
        return Err(Error::new(cause, format_args!("name one from 0 to {end_s}")).wrong_call());
    }
    let last_ms = duration_ms - 2 * fragmime_core::TICK_MS;
    let mut times: Vec<_> =
        times_s.iter().map(|s| last_ms.min((s * 1000.0).round() as u32)).collect();
    times.sort_unstable();
    Ok(times)
}

fn refusal(cause: MatchError) -> Error {
    match cause {
        MatchError::PlayerCount { .. } => {
            Error::new(cause, "name a bot once for each of its players").wrong_call()
        }
        MatchError::NoSpawns { .. } => Error::new(cause, "name a deathmatch map"),
        _ => Error::explained(cause).wrong_call(),
    }
}

/// Names that a demo can hold, numbered where they would be the same.
fn distinct_names<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let plain: Vec<String> = names.map(plain_name).collect();
    let count = |names: &[String], name: &str| {
        names.iter().filter(|other| other.eq_ignore_ascii_case(name)).count()
    };
    let mut distinct = Vec::new();
    for name in &plain {
        let numbered = (1..).map(|number| format!("{name} {number}"));
        let mut free = numbered.filter(|name| count(&plain, name) + count(&distinct, name) == 0);
        let numbered = free.next().filter(|_| count(&plain, name) > 1);
        distinct.push(numbered.unwrap_or_else(|| name.clone()));
    }
    distinct
}

pub(crate) fn plain_name(name: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " -_.+()[]".contains(letter);
    let name: String =
        name.replace(|letter| !is_plain(letter), "_").chars().take(LONGEST_NAME).collect();
    if name.contains(char::is_alphanumeric) { name.trim().into() } else { "bot".into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_get_plain_and_distinct_names() {
        let names = distinct_names(["dm6", "DM6", "dm6 1", "ёж", "a\"b\n", "zapper"].into_iter());
        assert_eq!(names, ["dm6 2", "DM6 3", "dm6 1", "bot", "a_b_", "zapper"]);
    }
}
