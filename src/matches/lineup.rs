//! Bots made ready for a map, once for any number of matches.

use super::explain::Explainer;
use super::{Match, MatchOptions};
use crate::bot::Brain;
use crate::policy::PolicyFactory;
use crate::{Bot, Error, Map, Result};
use fragmime_arena::{
    Entrant, MAX_DURATION_MS, MatchError, MatchSettings, PLAYER_LIMITS, Seat, play_match,
};
use fragmime_bot::{Actor, Cast, Stage};
use fragmime_core::{Agent, Game, Rules};
use fragmime_env::deathmatch::PolicyPlayer;
use fragmime_scripted::scripted_at;
use fragmime_world::World;
use std::sync::Arc;

/// Leaves room for a number within the 31 letters that the game allows.
const LONGEST_NAME: usize = 26;

#[derive(Clone)]
pub(crate) struct Lineup<'a> {
    world: &'a World,
    rules: Rules,
    duration_ms: u32,
    explain_ms: Vec<u32>,
    names: Vec<String>,
    roles: Vec<Role<'a>>,
    /// For each slot, the place in `names` and `roles` of the player who takes it.
    seating: Vec<usize>,
    /// With teams, so many of the players are red, and the rest blue.
    first_team: usize,
}

#[derive(Clone)]
enum Role<'a> {
    Learned(&'a Bot, Arc<Stage<'a>>),
    Scripted(&'a Bot, &'static str),
    External(&'a PolicyFactory, Arc<Stage<'a>>),
    Person,
}

impl<'a> Lineup<'a> {
    pub fn new(bots: &[&'a Bot], map: &'a Map, options: &MatchOptions) -> Result<Self> {
        Self::against(None, bots, map, options)
    }

    /// The person of that name takes the first seat.
    pub fn against(
        person: Option<&str>,
        bots: &[&'a Bot],
        map: &'a Map,
        options: &MatchOptions,
    ) -> Result<Self> {
        let count = bots.len() + usize::from(person.is_some());
        if !PLAYER_LIMITS.contains(&count) {
            return Err(refusal(MatchError::PlayerCount { count }));
        }
        let duration_ms = duration_ms(options.minutes)?;
        let explain_ms = explain_ms(&options.explain_s, duration_ms)?;
        let own = bots.iter().find_map(|bot| bot.rules_on(map));
        let game = Self::game(bots, map, options);
        let rules = Rules {
            game,
            mode: options.mode.or(own.map(|own| own.mode)).unwrap_or(game.spec().usual_mode),
            teams: options.teams,
            powerups: options.powerups.or(own.map(|own| own.powerups)).unwrap_or(true),
        };
        let names = distinct_names(person.into_iter().chain(bots.iter().map(|bot| bot.name())));
        let roles =
            person.map(|_| Role::Person).into_iter().chain(roles(bots, map, rules)?).collect();
        let (world, seating) = (map.under(game)?, (0..count).collect());
        Ok(Self {
            world,
            rules,
            duration_ms,
            explain_ms,
            names,
            roles,
            seating,
            first_team: count / 2,
        })
    }

    /// With this many players in the first team, instead of half of them.
    pub fn with_first_team(self, size: usize) -> Self {
        Self { first_team: size, ..self }
    }

    /// The same players and teams in other slots.
    pub fn seated(&self, seating: Vec<usize>) -> Self {
        Self { seating, ..self.clone() }
    }

    /// In the order in which the players were named.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The game that these bots would play.
    pub fn game(bots: &[&Bot], map: &Map, options: &MatchOptions) -> Game {
        let own = bots.iter().find_map(|bot| bot.rules_on(map)).map(|own| own.game);
        options.game.or(own).unwrap_or(map.world().game())
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn map_name(&self) -> &str {
        self.world.name()
    }

    pub fn duration_ms(&self) -> u32 {
        self.duration_ms
    }

    /// Of the player at this place in [`Lineup::names`], if they have one.
    pub fn stage(&self, player: usize) -> Option<&Stage<'a>> {
        match &self.roles[player] {
            Role::Learned(_, stage) | Role::External(_, stage) => Some(stage),
            Role::Scripted(..) | Role::Person => None,
        }
    }

    /// Fresh players for one match.
    pub fn cast(&self, seed: u64) -> Cast<'_> {
        let (world, rules, duration_ms) = (self.world, self.rules, self.duration_ms);
        let mut cast = Cast {
            world,
            settings: MatchSettings { rules, duration_ms, seed },
            seats: Vec::new(),
            actors: Vec::new(),
        };
        for (slot, &player) in self.seating.iter().enumerate() {
            let (role, name) = (&self.roles[player], &self.names[player]);
            let seed = cast.settings.player_seed(slot);
            cast.actors.push(match role {
                Role::Learned(bot, stage) => {
                    Actor::Learned(Box::new(bot.player(stage, rules, seed)))
                }
                Role::Scripted(bot, kind) => Actor::Scripted(
                    scripted_at(bot.skill(), kind, world, rules, seed)
                        .expect("`Bot::scripted` checked the name"),
                ),
                Role::External(factory, stage) => {
                    Actor::Scripted(Box::new(PolicyPlayer::new(stage, factory.make(seed), seed)))
                }
                Role::Person => Actor::Person,
            });
            let is_bot = !matches!(role, Role::Person);
            cast.seats.push(Seat { name: name.clone(), team: self.team(player).into(), is_bot });
        }
        cast
    }

    /// Without a person. `progress` is told the share that has been played.
    pub fn play(&self, seed: u64, progress: &dyn Fn(f32)) -> Result<Match> {
        let Cast { world, settings, seats, actors } = self.cast(seed);
        let mut logs = vec![Vec::new(); seats.len()];
        let mut entrants = Vec::new();
        for ((actor, seat), log) in actors.into_iter().zip(&seats).zip(&mut logs) {
            let agent: Box<dyn Agent> = match actor {
                Actor::Learned(player) => {
                    Box::new(Explainer::new(*player, &seat.name, &self.explain_ms, log))
                }
                Actor::Scripted(agent) => agent,
                Actor::Person => continue,
            };
            entrants.push(Entrant { name: seat.name.clone(), team: seat.team.clone(), agent });
        }
        let mut progress = |played_ms| progress(played_ms as f32 / self.duration_ms as f32);
        let recording = play_match(world, &settings, entrants, &mut progress).map_err(refusal)?;
        let mut explanations = logs.concat();
        explanations.sort_by(|a, b| a.time_s.total_cmp(&b.time_s));
        Ok(Match { explanations, ..Match::recorded(recording, world, seed) })
    }

    /// Of the player at this place in [`Lineup::names`].
    pub fn team(&self, player: usize) -> &'static str {
        match self.rules.teams {
            false => "",
            true if player < self.first_team => "red",
            true => "blue",
        }
    }
}

/// Players of one bot share its stage, which is costly to build.
fn roles<'a>(bots: &[&'a Bot], map: &'a Map, rules: Rules) -> Result<Vec<Role<'a>>> {
    let mut stages: Vec<Arc<Stage>> = Vec::new();
    let mut stage_of = |bot: &'a Bot| -> Result<_> {
        let learned = bot.learned()?;
        if let Some(stage) = stages.iter().find(|stage| std::ptr::eq(stage.bot, learned)) {
            return Ok(stage.clone());
        }
        Ok(stages.push_mut(bot.stage(map, rules)?.into()).clone())
    };
    let role = |&bot: &&'a Bot| {
        Ok(match bot.brain() {
            Brain::Learned(_) => Role::Learned(bot, stage_of(bot)?),
            Brain::Scripted(kind) => Role::Scripted(bot, kind),
            Brain::External(factory) => Role::External(factory, stage_of(Bot::bundled())?),
        })
    };
    bots.iter().map(role).collect()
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

pub(crate) fn refusal(cause: MatchError) -> Error {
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
    let plain: Vec<String> = names.map(bot_name).collect();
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

/// Demos hold only ASCII, so other scripts are transliterated. `None` if nothing is left.
pub(crate) fn plain_name(name: &str) -> Option<String> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || " -_.+()[]".contains(letter);
    let name: String = deunicode::deunicode(name)
        .replace(|letter| !is_plain(letter), "_")
        .chars()
        .take(LONGEST_NAME)
        .collect();
    name.contains(char::is_alphanumeric).then(|| name.trim().into())
}

pub(crate) fn bot_name(name: &str) -> String {
    plain_name(name).unwrap_or_else(|| "bot".into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_get_plain_and_distinct_names() {
        let names = distinct_names(["dm6", "DM6", "dm6 1", "Дима", "a\"b\n", "?"].into_iter());
        assert_eq!(names, ["dm6 2", "DM6 3", "dm6 1", "Dima", "a_b_", "bot"]);
    }
}
