//! Deathmatch as both games play it. A [`Rulebook`] supplies what differs.

mod damage;
mod hazards;
mod items;
mod movers;
mod obstacles;
mod player;
mod projectiles;
mod pushing;
mod rulebook;
mod shots;
mod spawning;
mod triggers;

pub(super) use damage::{Hit, blast_push};
pub(super) use items::{Loot, POWERUP_MS};
pub(super) use obstacles::Target;
pub(super) use player::Player;
pub(super) use projectiles::{Payload, Projectile, missile_flight};
pub(super) use rulebook::{Burn, Rulebook, Table};
pub(super) use shots::Fan;

use super::{Simulation, Start};
use crate::movement::{Movement, StepOutcome, movement};
use crate::perception::{Figure, Flight, Scene, Viewer};
use fragmime_core::{
    Command, Event, EventKind, ImpactKind, PlayerId, Recording, Rules, SoundKind, TICK_MS,
    TeamStatus, Vec3,
};
use fragmime_world::{Solid, Space, World};
use items::SpotState;
use movers::MoverState;
use rand::{SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use triggers::Wiring;

pub(super) struct Deathmatch<'a, R: Rulebook> {
    world: &'a World,
    pub rules: Rules,
    pub gravity: f32,
    movement: Box<dyn Movement>,
    pub random: Xoshiro256PlusPlus,
    pub now_ms: u32,
    pub players: Vec<Player<R>>,
    /// Shuffled each tick, so that no slot wins the ties.
    order: Vec<usize>,
    spots: Vec<SpotState>,
    packs: Vec<Loot>,
    packs_dropped: usize,
    projectiles: Vec<Projectile>,
    projectiles_launched: usize,
    movers: Vec<MoverState>,
    /// One for each mover.
    mover_solids: Vec<Solid>,
    wiring: Wiring<'a>,
    /// When each hurt trigger can next hurt.
    hurts_ready_ms: Vec<u32>,
    events: Vec<Event>,
}

impl<'a, R: Rulebook> Deathmatch<'a, R> {
    pub fn new(world: &'a World, header: &Recording, seed: u64) -> Self {
        let (layout, rules) = (world.layout(), header.rules);
        let side = |id| header.player_ids().find(|&other| header.are_teammates(id, other));
        let player = |id| Player::new(rules.game, side(id).map_or(id, |other| other.min(id)));
        let mut game = Self {
            world,
            rules,
            gravity: header.physics.gravity,
            movement: movement(rules.game, header.physics),
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            now_ms: 0,
            players: header.player_ids().map(player).collect(),
            order: (0..header.players.len()).collect(),
            spots: layout.items.iter().map(|spot| SpotState::at_start(rules, spot.kind)).collect(),
            packs: Vec::new(),
            packs_dropped: 0,
            projectiles: Vec::new(),
            projectiles_launched: 0,
            movers: layout.movers.iter().map(MoverState::at_start).collect(),
            mover_solids: layout.solids(&layout.rest_offsets()),
            wiring: Wiring::new(layout),
            hurts_ready_ms: vec![0; layout.hurts.len()],
            events: Vec::new(),
        };
        game.draw_item_teams();
        game.order.shuffle(&mut game.random);
        game.in_turn(Self::spawn);
        game
    }

    pub fn in_turn(&mut self, mut act: impl FnMut(&mut Self, usize)) {
        for turn in 0..self.order.len() {
            act(self, self.order[turn]);
        }
    }

    /// Each phase stops once the player is dead.
    fn while_alive(&mut self, slot: usize, phases: &[fn(&mut Self, usize)]) {
        for phase in phases {
            if self.players[slot].alive {
                phase(self, slot);
            }
        }
    }

    fn run_command(&mut self, slot: usize, command: &Command) {
        self.players[slot].take_command(command);
        if !self.players[slot].alive {
            let scenery = Space { world: self.world, solids: &self.mover_solids };
            self.movement.step(&mut self.players[slot].body, &Command::idle(command.view), scenery);
            return self.await_respawn(slot);
        }
        let was_wet = self.players[slot].body.water_level > 0;
        let outcome = self.step(slot, command);
        self.feel_step(slot, &outcome, was_wet);
        self.while_alive(slot, &[Self::touch_triggers, Self::touch_items, Self::suffer_hazards]);
    }

    fn step(&mut self, slot: usize, command: &Command) -> StepOutcome {
        let obstacles = self.obstacles(slot);
        let player = &mut self.players[slot];
        let outcome = self.movement.step(&mut player.body, command, obstacles.space());
        player.liquid = outcome.liquid;
        outcome
    }

    pub fn emit(&mut self, kind: EventKind) {
        self.events.push(Event { time_ms: self.now_ms, kind });
    }

    pub fn player_sound(&mut self, slot: usize, kind: SoundKind) {
        let origin = self.players[slot].body.origin;
        self.emit(EventKind::Sound { player: Some(id(slot)), kind, origin });
    }

    fn world_sound(&mut self, kind: SoundKind, origin: Vec3) {
        self.emit(EventKind::Sound { player: None, kind, origin });
    }

    pub fn impact(&mut self, kind: ImpactKind, origin: Vec3) {
        self.emit(EventKind::Impact { kind, origin });
    }
}

impl<R: Rulebook> Simulation for Deathmatch<'_, R> {
    fn place(&mut self, player: PlayerId, start: &Start) {
        let scenery = Space { world: self.world, solids: &self.mover_solids };
        let player = &mut self.players[player.index()];
        (player.body, player.view, player.inventory) = (start.body, start.view, start.inventory);
        self.movement.settle(&mut player.body, scenery);
        // The flash and the sound were at the spawn point.
        self.events.retain(|event| matches!(event.kind, EventKind::Spawn { .. }));
    }

    fn advance(&mut self, commands: &[Command]) {
        self.now_ms += TICK_MS;
        self.events.clear();
        self.order.shuffle(&mut self.random);
        for player in &mut self.players {
            player.start_tick(self.now_ms);
        }
        // Everyone moves before anyone fires, so a shot's outcome does not depend on the order.
        self.in_turn(|game, slot| game.run_command(slot, &commands[slot]));
        self.fly_projectiles();
        self.in_turn(|game, slot| game.while_alive(slot, &[R::handle_weapon]));
        self.deliver_signals();
        self.run_movers();
        self.tend_items();
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn viewer(&self, player: PlayerId) -> Viewer {
        let &Player { alive, body, view, relocated, inventory, .. } = &self.players[player.index()];
        Viewer { alive, body, view, relocated, inventory }
    }

    fn describe(&self, scene: &mut Scene) {
        scene.time_ms = self.now_ms;
        scene.figures.clear();
        scene.figures.extend(self.living().map(|(slot, player)| Figure {
            id: id(slot),
            origin: player.body.origin,
            velocity: player.body.velocity,
            crouched: player.body.crouched,
            powerups: self.viewer(id(slot)).visible_powerups(),
        }));
        scene.statuses.clear();
        if self.rules.teams {
            scene.statuses.extend(self.living().map(|(slot, player)| TeamStatus {
                id: id(slot),
                origin: player.body.origin,
                inventory: Some(player.inventory),
            }));
        }
        scene.flights.clear();
        let flight = |each: &Projectile| Flight { serial: each.serial, projectile: each.flight };
        scene.flights.extend(self.projectiles.iter().map(flight));
        scene.spots.clear();
        scene.spots.extend(self.spots.iter().map(|spot| *spot == SpotState::Present));
        scene.packs.clear();
        scene.packs.extend(self.packs.iter().map(|dropped| dropped.pack));
        scene.mover_offsets.clear();
        scene.mover_offsets.extend(self.movers.iter().map(|mover| mover.offset));
    }
}

pub(super) fn id(slot: usize) -> PlayerId {
    PlayerId(slot as u16)
}

/// `seconds` after `now_ms`; a negative time is never.
fn after(now_ms: u32, seconds: f32) -> u32 {
    if seconds < 0.0 { u32::MAX } else { now_ms.saturating_add((seconds * 1000.0).round() as u32) }
}

/// When a repeating action that was due at `due_ms` is next due. Counting from when it was due,
/// not from the tick that noticed, keeps the rate true.
pub(super) fn next_beat(due_ms: u32, now_ms: u32, period_ms: u32) -> u32 {
    period_ms + if now_ms - due_ms < TICK_MS { due_ms } else { now_ms }
}
