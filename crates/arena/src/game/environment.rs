//! A match that is played step by step and not written down: all observe, all act, then the game moves.

use super::recorder::Recorder;
use super::{MatchError, MatchSettings, PLAYER_LIMITS, Seat, Simulation, Start, simulation};
use crate::perception::{Scene, Senses, Viewer};
use fragmime_core::{
    Angles, Command, Event, Game, Observation, PlayerId, Recording, TICK_MS, wrap_degrees,
};
use fragmime_world::World;

pub struct Environment<'a> {
    pub(super) settings: MatchSettings,
    pub(super) game: Box<dyn Simulation + 'a>,
    senses: Vec<Senses<'a>>,
    pub(super) scene: Scene,
    /// Those of the last step, as the game took them.
    pub(super) commands: Vec<Command>,
}

impl<'a> Environment<'a> {
    pub fn new(
        world: &'a World,
        settings: &MatchSettings,
        seats: &[Seat],
    ) -> Result<Self, MatchError> {
        check(world, settings, seats)?;
        Ok(Self::begin(world, settings, Recorder::new(world, settings, seats).recording(), None))
    }

    /// `header` gives the players, and `start` is the first one's.
    pub(super) fn begin(
        world: &'a World,
        settings: &MatchSettings,
        header: &Recording,
        start: Option<&Start>,
    ) -> Self {
        let (mut game, mut scene) =
            (simulation(world, header, settings.seed), Scene::empty(world.layout()));
        if let Some(start) = start {
            game.place(PlayerId(0), start);
        }
        game.describe(&mut scene);
        let senses = header.player_ids().map(|id| Senses::new(header, world, id)).collect();
        Self { settings: *settings, game, senses, scene, commands: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.scene.time_ms + TICK_MS >= self.settings.duration_ms
    }

    /// The truth about a player.
    pub fn viewer(&self, player: PlayerId) -> Viewer {
        self.game.viewer(player)
    }

    /// The truth about everything.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What happened in the last step.
    pub fn events(&self) -> &[Event] {
        self.game.events()
    }

    /// To be called once a step for each player.
    pub fn observe(&mut self, player: PlayerId) -> Observation {
        self.senses[player.index()].observe(
            &self.scene,
            &self.game.viewer(player),
            self.game.events(),
        )
    }

    /// Runs one tick, given a command for each player.
    pub fn step(&mut self, commands: &[Command]) {
        assert_eq!(commands.len(), self.senses.len(), "each player needs a command");
        self.commands.clear();
        for (slot, &command) in (0..).zip(commands) {
            let view = self.game.viewer(PlayerId(slot)).view;
            self.commands.push(sanitised(command, view, self.settings.rules.game));
        }
        self.game.advance(&self.commands);
        self.game.describe(&mut self.scene);
        let reports =
            (0..).zip(commands).filter_map(|(slot, it)| Some((PlayerId(slot), it.report?)));
        self.scene.reports = reports.collect();
    }
}

pub(super) fn check(
    world: &World,
    settings: &MatchSettings,
    seats: &[Seat],
) -> Result<(), MatchError> {
    if !PLAYER_LIMITS.contains(&seats.len()) {
        return Err(MatchError::PlayerCount { count: seats.len() });
    }
    settings.check(world, seats)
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
