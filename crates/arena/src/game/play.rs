//! The match loop: all observe, all act, then the game moves.

use super::recorder::Recorder;
use super::{Entrant, MatchError, MatchSettings, simulation};
use crate::perception::{Scene, Senses};
use fragmime_core::{Angles, Command, Game, PlayerId, Recording, TICK_MS, wrap_degrees};
use fragmime_world::World;

/// Plays a whole match. `on_progress` is told the milliseconds played, about once a game second.
pub fn play_match(
    world: &World,
    settings: &MatchSettings,
    mut entrants: Vec<Entrant>,
    on_progress: &mut dyn FnMut(u32),
) -> Result<Recording, MatchError> {
    settings.check(world, &entrants)?;
    let mut recorder = Recorder::new(world, settings, &entrants);
    let header = recorder.recording();
    let mut senses: Vec<_> = header.player_ids().map(|id| Senses::new(header, world, id)).collect();
    let mut game = simulation(world, header, settings.seed);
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
    Ok(recorder.finish())
}

/// The nearest command that a real client could have sent; an angle that is no number stays put.
fn sanitised(command: Command, view: Angles, game: Game) -> Command {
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
