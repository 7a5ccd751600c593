//! A match under way that is written down as it is played.

use super::environment::{Environment, check};
use super::recorder::Recorder;
use super::{MatchError, MatchSettings, Seat, Start};
use crate::perception::Viewer;
use fragmime_core::{Command, Observation, PlayerId, Recording, TICK_MS};
use fragmime_world::World;

pub struct RecordedMatch<'a> {
    environment: Environment<'a>,
    commands: Vec<Command>,
    recorder: Recorder,
}

impl<'a> RecordedMatch<'a> {
    pub fn new(
        world: &'a World,
        settings: &MatchSettings,
        seats: &[Seat],
    ) -> Result<Self, MatchError> {
        check(world, settings, seats)?;
        Ok(Self::begin(world, settings, seats, None))
    }

    /// `start` is the first player's.
    pub(super) fn begin(
        world: &'a World,
        settings: &MatchSettings,
        seats: &[Seat],
        start: Option<&Start>,
    ) -> Self {
        let mut recorder = Recorder::new(world, settings, seats);
        let environment = Environment::begin(world, settings, recorder.recording(), start);
        recorder.record_frame(&environment.scene, environment.game.as_ref());
        Self { environment, commands: Vec::with_capacity(seats.len()), recorder }
    }

    pub fn time_ms(&self) -> u32 {
        self.environment.scene.time_ms
    }

    pub fn is_over(&self) -> bool {
        self.environment.is_over()
    }

    pub fn viewer(&self, player: PlayerId) -> Viewer {
        self.environment.viewer(player)
    }

    /// `act` is asked for each player's command, in order.
    pub fn tick(&mut self, mut act: impl FnMut(&Observation) -> Command) {
        let (time_ms, Self { environment, commands, recorder }) = (self.time_ms(), self);
        commands.clear();
        commands.extend(recorder.recording().player_ids().map(|id| act(&environment.observe(id))));
        environment.step(commands);
        recorder.record_commands(time_ms, &environment.commands);
        recorder.record_frame(&environment.scene, environment.game.as_ref());
    }

    /// As it is being written: it may have empty tracks, and its length is the whole match's.
    pub fn draft(&self) -> &Recording {
        self.recorder.recording()
    }

    /// The match as if it had ended now.
    pub fn so_far(&self) -> Recording {
        let duration_ms = self.environment.settings.duration_ms.min(self.time_ms() + TICK_MS);
        Recording { duration_ms, match_ms: 0..duration_ms, ..self.recorder.clone().finish() }
    }

    pub(super) fn finish(self) -> Recording {
        self.recorder.finish()
    }
}
