//! An agent at the controls: the server's news goes through a player's senses, and a command comes back.

use crate::Phrasebook;
use crate::level::{Level, News};
use crate::prediction::Prediction;
use fragmime_arena::{Figure, Scene, Senses, Viewer, movement, sanitised};
use fragmime_core::{Agent, Angles, Command, Event, Game, TICK_MS, TICK_S, TeamStatus, WeaponId};
use fragmime_world::{Hull, Solid, Space, World};

const GAME: Game = Game::QuakeWorld;
/// A correction that moves the body further than this was a teleporter that was not foreseen.
const LEAP: f32 = 128.0;
/// A server that makes up for lag tests a shot against what the client was shown, this much later.
const REWOUND_AHEAD_S: f32 = 0.02;
const LONGEST_GUESS_S: f32 = 0.2;
/// The server turns the view a round trip after a teleport that we foresaw, and this is the margin.
const LATE_TURN_MS: u32 = 100;
/// A server keeps a request for a weapon until the gun is ready; each repeat would stop a beam.
const REQUEST_AGAIN_MS: u32 = 250;

pub struct Pilot<'a> {
    agent: Box<dyn Agent + 'a>,
    world: &'a World,
    pub(crate) phrasebook: Phrasebook,
    /// From the first tick, when it is known who we are.
    senses: Option<Senses<'a>>,
    scene: Scene,
    prediction: Prediction,
    view: Angles,
    was_alive: bool,
    teleported_ms: Option<u32>,
    requested: Option<(WeaponId, u32)>,
}

impl<'a> Pilot<'a> {
    pub fn new(agent: Box<dyn Agent + 'a>, world: &'a World) -> Self {
        Self {
            agent,
            world,
            phrasebook: Phrasebook::new(GAME, world.layout()),
            senses: None,
            scene: Scene::empty(world.layout()),
            prediction: Prediction::default(),
            view: Angles::default(),
            was_alive: false,
            teleported_ms: None,
            requested: None,
        }
    }

    /// The command for the packet numbered `sequence`.
    pub(crate) fn fly(&mut self, level: &Level, news: News, sequence: u32, now_ms: u32) -> Command {
        let Some(own) = level.roster.shown(level.me) else {
            self.view = news.turned_to.unwrap_or(self.view);
            return Command::idle(self.view);
        };
        let has_teleported = self.teleported_ms == Some(self.scene.time_ms);
        self.describe(level, sequence.saturating_sub(own.ack + 1), now_ms);
        let (movement, solids) = (movement(GAME, level.physics()), self.solids());
        let space = Space { world: self.world, solids: &solids };

        let expected = self.prediction.body.origin;
        self.prediction.correct(
            own.ack,
            [own.figure.origin, own.figure.velocity],
            &*movement,
            space,
        );
        let body = self.prediction.body;
        let was_moved = own.alive && (!self.was_alive || body.origin.distance(expected) > LEAP);
        self.was_alive = own.alive;
        if let Some(view) = news.turned_to.filter(|_| was_moved || !self.has_foreseen_turn()) {
            self.view = view;
        }

        let (relocated, inventory) = (was_moved || has_teleported, level.inventory());
        let viewer = Viewer { alive: own.alive, body, view: self.view, relocated, inventory };
        self.describe_team(level, &viewer, &news);
        let command = self.decide(level, &viewer, &news);
        self.view = command.view;
        let moved = if own.alive { command } else { Command::idle(command.view) };
        let exit_yaw = self.prediction.run(sequence, moved, &*movement, space);
        if let Some(yaw) = exit_yaw.filter(|_| own.alive) {
            (self.view, self.teleported_ms) = (Angles::new(0.0, yaw), Some(now_ms));
        }
        command
    }

    fn has_foreseen_turn(&self) -> bool {
        let round_trip_ms = (self.prediction.pending() as u32 + 1) * TICK_MS;
        self.teleported_ms.is_some_and(|ms| self.scene.time_ms <= ms + round_trip_ms + LATE_TURN_MS)
    }

    /// Everything that the server has sent, as the next command will find it. The news is `behind` ticks old.
    fn describe(&mut self, level: &Level, behind: u32, now_ms: u32) {
        let ahead_s = (behind as f32 * TICK_S).min(LONGEST_GUESS_S);
        self.scene.time_ms = now_ms;
        level.entities.describe(self.world.layout(), ahead_s, &mut self.scene);
        let is_rewound = level.info.is_on("sv_antilag");
        let ahead_s = if is_rewound { ahead_s.min(REWOUND_AHEAD_S) } else { ahead_s };
        let onward = |figure: Figure| {
            let end = figure.origin + figure.velocity * ahead_s;
            Figure { origin: self.world.trace(Hull::Player, figure.origin, end).end, ..figure }
        };
        self.scene.figures = level.roster.around(level.me).map(onward).collect();
    }

    fn describe_team(&mut self, level: &Level, viewer: &Viewer, news: &News) {
        let Scene { time_ms, statuses, reports, figures, .. } = &mut self.scene;
        let lines = || level.overlay.lines(*time_ms);
        statuses.clear();
        statuses.extend(lines().filter(|it| it.inventory.is_some_and(|held| held.health > 0)));
        // With it, an overlay whose players are all dead still counts as one.
        let own = TeamStatus { id: level.me, origin: viewer.body.origin, inventory: None };
        statuses.extend(lines().next().map(|_| own));
        reports.clear();
        reports.extend(news.team_messages.iter().filter_map(|(sender, text)| {
            let near = figures.iter().find(|it| it.id == *sender).map(|it| it.origin);
            let origin = near.or_else(|| lines().find(|it| it.id == *sender).map(|it| it.origin));
            Some((*sender, self.phrasebook.read(text, origin)?))
        }));
    }

    fn solids(&self) -> Vec<Solid> {
        let bodies = self.scene.figures.iter().map(|it| GAME.player_box().moved(it.origin));
        let movers = self.world.layout().solids(&self.scene.mover_offsets);
        movers.into_iter().chain(bodies.map(Solid::Box)).collect()
    }

    fn decide(&mut self, level: &Level, viewer: &Viewer, news: &News) -> Command {
        let time_ms = self.scene.time_ms;
        let senses = self.senses.get_or_insert_with(|| Senses::of(self.world, GAME, level.me));
        let (_, has_teams) = level.rules();
        senses.set_teammates(level.roster.teammates(level.me).map(|same| same && has_teams));
        let events = Vec::from_iter(news.events.iter().map(|&kind| Event { time_ms, kind }));
        let command = self.agent.act(&senses.observe(&self.scene, viewer, &events));
        let command = sanitised(command, viewer.view, GAME);
        let weapon = command.weapon.filter(|&it| self.requests(it, viewer.inventory.weapon));
        Command { weapon, ..command }
    }

    fn requests(&mut self, weapon: WeaponId, held: WeaponId) -> bool {
        let now_ms = self.scene.time_ms;
        let is_repeat =
            |(last, ms)| last == weapon && (held == weapon || now_ms < ms + REQUEST_AGAIN_MS);
        let is_news = !self.requested.is_some_and(is_repeat);
        if is_news {
            self.requested = Some((weapon, now_ms));
        }
        is_news
    }
}
