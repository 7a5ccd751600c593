//! The match loop: all observe, all act, then the game moves.

use super::recorder::Recorder;
use super::{Entrant, MatchError, MatchSettings, PLAYER_LIMITS, Start, simulation};
use crate::perception::{Scene, Senses};
use fragmime_core::{Agent, Angles, Command, Game, PlayerId, Recording, TICK_MS, wrap_degrees};
use fragmime_world::World;

/// Plays a whole match. `on_progress` is told the milliseconds played, about once a game second.
pub fn play_match(
    world: &World,
    settings: &MatchSettings,
    entrants: Vec<Entrant>,
    on_progress: &mut dyn FnMut(u32),
) -> Result<Recording, MatchError> {
    if !PLAYER_LIMITS.contains(&entrants.len()) {
        return Err(MatchError::PlayerCount { count: entrants.len() });
    }
    settings.check(world, &entrants)?;
    Ok(play(world, settings, entrants, None, on_progress))
}

/// Lets one player loose on an empty map, as for a drill. Any later life begins as in a match.
pub fn play_alone<'a>(
    world: &World,
    settings: &MatchSettings,
    agent: impl Agent + 'a,
    start: &Start,
) -> Result<Recording, MatchError> {
    let entrants =
        vec![Entrant { name: "alone".into(), team: String::new(), agent: Box::new(agent) }];
    let mut settings = *settings;
    settings.rules.teams = false;
    settings.check(world, &entrants)?;
    start.check(world)?;
    Ok(play(world, &settings, entrants, Some(start), &mut |_| {}))
}

/// `start` is the first player's.
fn play(
    world: &World,
    settings: &MatchSettings,
    mut entrants: Vec<Entrant>,
    start: Option<&Start>,
    on_progress: &mut dyn FnMut(u32),
) -> Recording {
    let mut recorder = Recorder::new(world, settings, &entrants);
    let header = recorder.recording();
    let mut senses: Vec<_> = header.player_ids().map(|id| Senses::new(header, world, id)).collect();
    let mut game = simulation(world, header, settings.seed);
    if let Some(start) = start {
        game.place(PlayerId(0), start);
    }
    let mut scene = Scene::empty(world.layout());
    let mut commands = Vec::with_capacity(entrants.len());
    loop {
        game.describe(&mut scene);
        recorder.record_frame(&scene, game.as_ref());
        if scene.time_ms + TICK_MS >= settings.duration_ms {
            break;
        }
        commands.clear();
        for (slot, (entrant, senses)) in entrants.iter_mut().zip(&mut senses).enumerate() {
            let viewer = game.viewer(PlayerId(slot as u16));
            let command = entrant.agent.act(&senses.observe(&scene, &viewer, game.events()));
            commands.push(sanitised(command, viewer.view, settings.rules.game));
        }
        recorder.record_commands(scene.time_ms, &commands);
        game.advance(&commands);
        if scene.time_ms % 1000 < TICK_MS {
            on_progress(scene.time_ms);
        }
    }
    on_progress(settings.duration_ms);
    recorder.finish()
}

/// The nearest command that a real client could have sent; an angle that is no number stays put.
pub fn sanitised(command: Command, view: Angles, game: Game) -> Command {
    let finite_or = |angle: f32, fallback| if angle.is_finite() { angle } else { fallback };
    Command {
        msec: TICK_MS as u8,
        view: Angles::new(
            game.clamp_pitch(finite_or(command.view.pitch, view.pitch)),
            wrap_degrees(finite_or(command.view.yaw, view.yaw)),
        ),
        weapon: command.weapon.filter(|weapon| usize::from(weapon.0) < game.weapons().len()),
        ..command
    }
}
