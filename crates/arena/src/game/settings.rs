//! What a match is asked to be, and why it may be refused.

use fragmime_core::{Agent, Angles, Body, Game, Inventory, Rules, TICK_MS};
use fragmime_world::{Hull, World};
use std::ops::RangeInclusive;

pub const PLAYER_LIMITS: RangeInclusive<usize> = 2..=16;
/// Two hours: the whole recording is held in memory.
pub const MAX_DURATION_MS: u32 = 120 * 60_000;

pub struct Entrant<'a> {
    pub name: String,
    /// Counts only where the rules have teams.
    pub team: String,
    pub agent: Box<dyn Agent + 'a>,
}

/// Who a player is said to be.
#[derive(Clone, Debug)]
pub struct Seat {
    pub name: String,
    /// Counts only where the rules have teams.
    pub team: String,
    pub is_bot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchSettings {
    pub rules: Rules,
    pub duration_ms: u32,
    pub seed: u64,
}

/// How a player begins, in place of a spawn. Powerups in the inventory run out at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Start {
    pub body: Body,
    pub view: Angles,
    pub inventory: Inventory,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MatchError {
    #[error("a match takes {} to {} players, not {count}", PLAYER_LIMITS.start(), PLAYER_LIMITS.end())]
    PlayerCount { count: usize },
    #[error("the arena has no deathmatch mode {mode} for {}; its modes are {known:?}", game.name())]
    Mode { game: Game, mode: u8, known: &'static [u8] },
    #[error("a match must last longer than one tick of {TICK_MS} ms")]
    TooShort,
    #[error("a match lasts at most {} minutes", MAX_DURATION_MS / 60_000)]
    TooLong,
    #[error("the map is for {}, but the rules are {}'s", map.name(), rules.name())]
    WrongGame { map: Game, rules: Game },
    #[error("the map {map:?} has no spawn point")]
    NoSpawns { map: String },
    #[error("{name:?} has no team, but this is a team match")]
    NoTeam { name: String },
    #[error("a team match needs two teams, but everyone is in {team:?}")]
    OneTeam { team: String },
    #[error("the player cannot start so: {why}")]
    Start { why: &'static str },
}

impl Start {
    pub(super) fn check(&self, world: &World) -> Result<(), MatchError> {
        let Self { body, view, inventory } = self;
        let why = if !(body.origin + body.velocity + view.forward()).is_finite() {
            "the position, velocity or view is no number"
        } else if world.is_solid(Hull::Player, body.origin) {
            "the position is in a wall"
        } else if inventory.health <= 0 {
            "there is no health"
        } else if usize::from(inventory.weapon.0) >= world.game().weapons().len() {
            "the weapon in hand is not one of the game's"
        } else {
            return Ok(());
        };
        Err(MatchError::Start { why })
    }
}

impl MatchSettings {
    /// Differs for each slot, and from those of the next seed's match.
    pub fn player_seed(&self, slot: usize) -> u64 {
        self.seed.wrapping_mul(*PLAYER_LIMITS.end() as u64).wrapping_add(slot as u64)
    }

    pub(super) fn check(&self, world: &World, seats: &[Seat]) -> Result<(), MatchError> {
        let Rules { game, mode, teams, .. } = self.rules;
        let known = super::modes(game);
        if !known.contains(&mode) {
            Err(MatchError::Mode { game, mode, known })
        } else if self.duration_ms <= TICK_MS {
            Err(MatchError::TooShort)
        } else if self.duration_ms > MAX_DURATION_MS {
            Err(MatchError::TooLong)
        } else if world.game() != game {
            Err(MatchError::WrongGame { map: world.game(), rules: game })
        } else if world.layout().spawns.is_empty() {
            Err(MatchError::NoSpawns { map: world.name().to_owned() })
        } else if teams {
            check_teams(seats)
        } else {
            Ok(())
        }
    }
}

fn check_teams(seats: &[Seat]) -> Result<(), MatchError> {
    if let Some(loner) = seats.iter().find(|seat| seat.team.is_empty()) {
        return Err(MatchError::NoTeam { name: loner.name.clone() });
    }
    let team = &seats[0].team;
    if seats.iter().all(|seat| seat.team == *team) {
        return Err(MatchError::OneTeam { team: team.clone() });
    }
    Ok(())
}
