//! Whole matches between agents.

use super::{Entrant, MatchError, MatchSettings, RecordedMatch, Seat, Start};
use fragmime_core::{Agent, Recording, TICK_MS};
use fragmime_world::World;

/// Plays a whole match. `on_progress` is told the milliseconds played, about once a game second.
pub fn play_match(
    world: &World,
    settings: &MatchSettings,
    entrants: Vec<Entrant>,
    on_progress: &mut dyn FnMut(u32),
) -> Result<Recording, MatchError> {
    let seated = |Entrant { name, team, agent }| (Seat { name, team, is_bot: true }, agent);
    let (seats, mut agents): (Vec<_>, Vec<_>) = entrants.into_iter().map(seated).unzip();
    let mut running = RecordedMatch::new(world, settings, &seats)?;
    while !running.is_over() {
        if running.time_ms() % 1000 < TICK_MS {
            on_progress(running.time_ms());
        }
        running.tick(|seen| agents[seen.me.index()].act(seen));
    }
    on_progress(settings.duration_ms);
    Ok(running.finish())
}

/// Lets one player loose on an empty map, as for a drill. Any later life begins as in a match.
pub fn play_alone(
    world: &World,
    settings: &MatchSettings,
    mut agent: impl Agent,
    start: &Start,
) -> Result<Recording, MatchError> {
    let seats = [Seat { name: "alone".into(), team: String::new(), is_bot: true }];
    let mut settings = *settings;
    settings.rules.teams = false;
    settings.check(world, &seats)?;
    start.check(world)?;
    let mut running = RecordedMatch::begin(world, &settings, &seats, Some(start));
    while !running.is_over() {
        running.tick(|seen| agent.act(seen));
    }
    Ok(running.finish())
}
