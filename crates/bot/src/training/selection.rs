//! Decides which players of which recordings to learn from, and says why the others are left out.

use super::{Candidate, Candidates, Outline, Skipped, TrainError};
use fragmime_core::{NameMiss, find_name};
use fragmime_world::World;

pub struct Selection<'a> {
    pub candidates: Candidates<'a>,
    /// The one whose style is wanted.
    pub(super) person: Option<String>,
}

impl<'a> Selection<'a> {
    /// `levels` are named by their files. `player` is part of the name of the one person to imitate.
    pub fn of(
        levels: &[(&'a str, &'a Outline)],
        world: &World,
        player: Option<&str>,
        budget_minutes: f32,
    ) -> Result<Self, TrainError> {
        let fits = Outline::fitting(levels, world.name(), |level| level.fits(world));
        let has_ordinary = levels.iter().any(|(_, it)| it.variant.is_none() && fits(it));
        let mut candidates = Candidates::among(levels, |file, level| {
            objection(file, level, world, fits(level), has_ordinary)
        });
        let names = candidates.chosen.iter().map(|candidate| candidate.player.name.as_str());
        let person = match player.filter(|_| !candidates.chosen.is_empty()) {
            Some(part) => Some(find_name(part, names).map_err(|miss| name_error(part, miss))?),
            None => None,
        };

        // Bots teach only when they are asked for by name, or when there is nobody else.
        if !candidates.chosen.iter().all(|candidate| candidate.player.is_bot) {
            let is_unasked = |candidate: &mut Candidate| {
                candidate.player.is_bot && (person.is_none() || !is_wanted(candidate, person))
            };
            let bots = candidates.chosen.extract_if(.., is_unasked);
            candidates.skipped.extend(bots.map(|bot| bot.skipped("a bot among people")));
        }
        candidates.keep_within(budget_minutes, |candidate| is_wanted(candidate, person));
        Ok(Self { candidates, person: person.map(str::to_owned) })
    }
}

pub(super) fn is_wanted(candidate: &Candidate, person: Option<&str>) -> bool {
    person.is_none_or(|person| candidate.player.name.eq_ignore_ascii_case(person))
}

fn objection(
    file: &str,
    level: &Outline,
    world: &World,
    fits: bool,
    has_ordinary: bool,
) -> Option<Skipped> {
    let why = if level.is_spectated {
        "a spectator recorded it, and the camera follows nobody".to_owned()
    } else if level.followed.is_empty() {
        "it shows nobody playing".to_owned()
    } else if level.game != world.game() {
        let [own, other] = [level.game, world.game()].map(|game| game.spec().title);
        format!("it is a demo of {own}, and the map {} is played as {other}", world.name())
    } else if !fits {
        return Some(Skipped::on_another_map(file, &level.map, world.name()));
    } else {
        let variant = level.variant.as_ref().filter(|_| has_ordinary)?;
        format!("it is {variant}, not ordinary deathmatch")
    };
    Some(Skipped::new(file, why))
}

fn name_error(wanted: &str, miss: NameMiss) -> TrainError {
    let wanted = wanted.to_owned();
    match miss {
        NameMiss::Nobody(found) => TrainError::NoSuchPlayer { wanted, found },
        NameMiss::Several(found) => TrainError::SeveralPlayers { wanted, found },
    }
}
