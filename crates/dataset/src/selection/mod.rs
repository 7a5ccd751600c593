//! Choosing whose play in which levels to learn from, and saying why the rest is left out.
//!
//! It works on [`Outline`]s, so only the chosen recordings need to be loaded.

mod candidates;
mod maps;
mod outline;
mod person;
mod rules;
mod sides;
mod skipped;
#[cfg(test)]
mod tests;

pub use candidates::{Candidate, Candidates};
pub use maps::{MapFinder, MapGroup, Maps};
pub use outline::{Followed, Outline};
pub use person::{Person, quoted};
pub use rules::SettledRules;
pub use sides::Sides;
pub use skipped::{MAX_LINES, Skipped};

use std::collections::BTreeSet;

/// With less play than this, bots are measurably less like their teachers.
const ENOUGH_MINUTES: f32 = 5.0;
const MIN_TRACK_MINUTES: f32 = 1.0 / 60.0;
/// A player who covers less ground than this each second was away from the keyboard.
const IDLE_SPEED: f32 = 40.0;

/// What the user asked for.
#[derive(Clone, Debug)]
pub struct Criteria {
    /// Parts of the names of the one person to imitate. With none, everybody teaches.
    pub players: Vec<String>,
    /// The deathmatch modes to take. With none, the most played, where 1 and 3 count as one.
    pub modes: Vec<u8>,
    pub sides: Option<Sides>,
    /// Only the levels that call their map this.
    pub map_name: Option<String>,
    /// Only the map on which the wanted players spent most time, by preference one that is found.
    pub single_map: bool,
    /// The most play to take, summed over the players.
    pub budget_minutes: f32,
}

impl Default for Criteria {
    fn default() -> Self {
        let (players, modes, budget_minutes) = (Vec::new(), Vec::new(), f32::INFINITY);
        Self { players, modes, sides: None, map_name: None, single_map: false, budget_minutes }
    }
}

pub struct Selection<'a> {
    /// Never empty. The wanted players' most played comes first.
    pub maps: Vec<MapGroup<'a>>,
    /// Whose style is wanted. The other players only fill gaps.
    pub person: Person,
    pub rules: SettledRules,
    pub skipped: Vec<Skipped>,
    /// Sentences for the user: too little play, and other names that may be the person's.
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum SelectionError {
    /// With the reasons that concern the wanted players.
    #[error("there is nothing to learn from{}", Skipped::in_brackets(.0))]
    NothingUsable(Vec<Skipped>),
    #[error("no player's name contains \"{wanted}\"; the players that can be followed are {}", quoted(.found))]
    NoSuchPlayer { wanted: String, found: Vec<String> },
    #[error(
        "\"{wanted}\" is part of several players' names: {}; name one, or repeat --player for each that is the same person",
        quoted(.found)
    )]
    SeveralPlayers { wanted: String, found: Vec<String> },
}

impl<'a> Selection<'a> {
    /// `levels` are named by their files.
    pub fn of(
        levels: &[(&'a str, &'a Outline)],
        mut maps: Maps<'a>,
        criteria: &Criteria,
    ) -> Result<Self, SelectionError> {
        let misplaced = maps.objection(levels, criteria.map_name.as_deref());
        let mut candidates = Candidates::among(levels, |file, level| {
            unfollowed(file, level).or_else(|| misplaced(file, level))
        });
        if candidates.chosen.is_empty() {
            return Err(SelectionError::NothingUsable(candidates.skipped));
        }
        let everybody = Vec::from_iter(levels.iter().flat_map(|(_, level)| &level.followed));
        let on_offer = Vec::from_iter(candidates.chosen.iter().map(|it| it.player));
        let person = Person::find(&criteria.players, &on_offer, &everybody)?;

        rules::keep_asked(&mut candidates, criteria);
        candidates.skip(inactive);
        skip_unasked_bots(&mut candidates, &person);
        rules::keep_one_variant(&mut candidates, &person);
        if criteria.single_map {
            maps = maps.keep_most_played(&mut candidates, levels, &person);
        }
        rules::keep_one_game(&mut candidates, &person);
        if criteria.modes.is_empty() {
            rules::keep_like_modes(&mut candidates, &person);
        }
        candidates.keep_within(criteria.budget_minutes, |it| person.is(it.player));

        let Candidates { chosen, skipped } = candidates;
        let wanted = Vec::from_iter(chosen.iter().filter(|it| person.is(it.player)).copied());
        let Some(rules) = SettledRules::of(&wanted) else {
            return Err(SelectionError::NothingUsable(concerning(&person, levels, skipped)));
        };
        let warnings =
            too_little(&wanted, &person).into_iter().chain(person.hint(levels)).collect();
        Ok(Self { maps: maps.group(&chosen, &person), person, rules, skipped, warnings })
    }

    pub fn players(&self) -> impl Iterator<Item = &Candidate<'a>> {
        self.maps.iter().flat_map(|map| &map.players)
    }

    /// The places of the chosen levels in the offer, rising.
    pub fn levels(&self) -> Vec<usize> {
        BTreeSet::from_iter(self.players().map(|it| it.level)).into_iter().collect()
    }
}

fn unfollowed(file: &str, level: &Outline) -> Option<Skipped> {
    let why = match level.is_spectated {
        true => "a spectator recorded it, and the camera follows nobody",
        false => "it shows nobody playing",
    };
    level.followed.is_empty().then(|| Skipped::new(file, why))
}

fn inactive(candidate: &Candidate) -> Option<Skipped> {
    if candidate.player.minutes < MIN_TRACK_MINUTES {
        return Some(candidate.skipped("under a second of play"));
    }
    (candidate.player.mean_speed < IDLE_SPEED).then(|| candidate.skipped("hardly moves"))
}

/// Bots teach only when they are asked for by name, or when there is nobody else.
fn skip_unasked_bots(candidates: &mut Candidates, person: &Person) {
    let has_people = candidates.chosen.iter().any(|it| !it.player.is_bot);
    candidates.skip(|it| {
        let is_asked_for = person.name().is_some() && person.is(it.player);
        (has_people && it.player.is_bot && !is_asked_for).then(|| it.skipped("a bot among people"))
    });
}

fn too_little(wanted: &[Candidate], person: &Person) -> Option<String> {
    let minutes: f32 = wanted.iter().map(|it| it.player.minutes).sum();
    let whose = person.name().map(|name| format!(" by \"{name}\"")).unwrap_or_default();
    (minutes < ENOUGH_MINUTES).then(|| {
        format!(
            "too little play{whose} to learn much from: {:.0} seconds; give at least {ENOUGH_MINUTES} minutes",
            (minutes * 60.0).floor()
        )
    })
}

/// Those of `skipped` that are about the person, or about a file that shows them.
fn concerning(
    person: &Person,
    levels: &[(&str, &Outline)],
    mut skipped: Vec<Skipped>,
) -> Vec<Skipped> {
    if person.name().is_some() {
        let mut subjects = BTreeSet::new();
        for &(file, level) in levels {
            for player in level.followed.iter().filter(|player| person.is(player)) {
                subjects.extend([file.to_owned(), player.in_file(file)]);
            }
        }
        skipped.retain(|it| subjects.contains(&it.what));
    }
    skipped
}
