//! A match under way, a tick at a time: all observe, all act, then the game moves.

use super::recorder::Recorder;
use super::{MatchError, MatchSettings, PLAYER_LIMITS, Seat, Simulation, Start, simulation};
use crate::perception::{Scene, Senses, Viewer};
use fragmime_core::{
    Angles, Command, Game, Observation, PlayerId, Recording, TICK_MS, wrap_degrees,
};
use fragmime_world::World;

pub struct Contest<'a> {
    settings: MatchSettings,
    game: Box<dyn Simulation + 'a>,
    senses: Vec<Senses<'a>>,
    scene: Scene,
    commands: Vec<Command>,
    recorder: Recorder,
}

impl<'a> Contest<'a> {
    pub fn new(
        world: &'a World,
        settings: &MatchSettings,
        seats: &[Seat],
    ) -> Result<Self, MatchError> {
        if !PLAYER_LIMITS.contains(&seats.len()) {
            return Err(MatchError::PlayerCount { count: seats.len() });
        }
        settings.check(world, seats)?;
        Ok(Self::begin(world, settings, seats, None))
    }

    /// `start` is the first player's.
    pub(super) fn begin(
        world: &'a World,
        settings: &MatchSettings,
        seats: &[Seat],
        start: Option<&Start>,
    ) -> Self {
        let recorder = Recorder::new(world, settings, seats);
        let header = recorder.recording();
        let mut contest = Self {
            settings: *settings,
            game: simulation(world, header, settings.seed),
            senses: header.player_ids().map(|id| Senses::new(header, world, id)).collect(),
            scene: Scene::empty(world.layout()),
            commands: Vec::with_capacity(seats.len()),
            recorder,
        };
        if let Some(start) = start {
            contest.game.place(PlayerId(0), start);
        }
        contest.record_frame();
        contest
    }

    pub fn time_ms(&self) -> u32 {
        self.scene.time_ms
    }

    pub fn is_over(&self) -> bool {
        self.scene.time_ms + TICK_MS >= self.settings.duration_ms
    }

    pub fn viewer(&self, player: PlayerId) -> Viewer {
        self.game.viewer(player)
    }

    /// `act` is asked for each player's command, in order.
    pub fn tick(&mut self, mut act: impl FnMut(&Observation) -> Command) {
        self.commands.clear();
        for (slot, senses) in self.senses.iter_mut().enumerate() {
            let viewer = self.game.viewer(PlayerId(slot as u16));
            let command = act(&senses.observe(&self.scene, &viewer, self.game.events()));
            self.commands.push(sanitised(command, viewer.view, self.settings.rules.game));
        }
        self.recorder.record_commands(self.scene.time_ms, &self.commands);
        self.game.advance(&self.commands);
        self.record_frame();
    }

    /// As it is being written: it may have empty tracks, and its length is the whole match's.
    pub fn draft(&self) -> &Recording {
        self.recorder.recording()
    }

    /// The match as if it had ended now.
    pub fn so_far(&self) -> Recording {
        let duration_ms = self.settings.duration_ms.min(self.scene.time_ms + TICK_MS);
        Recording { duration_ms, match_ms: 0..duration_ms, ..self.recorder.clone().finish() }
    }

    pub(super) fn finish(self) -> Recording {
        self.recorder.finish()
    }

    fn record_frame(&mut self) {
        self.game.describe(&mut self.scene);
        self.recorder.record_frame(&self.scene, self.game.as_ref());
    }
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
