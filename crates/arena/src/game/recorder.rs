//! Writes a match down, tick by tick.

use super::{MatchSettings, Seat, Simulation};
use crate::perception::{Scene, Viewer};
use fragmime_core::{
    Body, Command, EventKind, Footwork, ItemKind, ItemTrack, MoverTrack, Player, PlayerId,
    ProjectileTrack, Recording, Track, Vec3, Viewpoint,
};
use fragmime_world::World;

#[derive(Clone)]
pub(super) struct Recorder {
    recording: Recording,
    /// The recording's items are the layout's spots and then the packs.
    spots: usize,
    /// The serials of the packs in the last frame.
    lying: Vec<usize>,
}

impl Recorder {
    pub fn new(world: &World, settings: &MatchSettings, seats: &[Seat]) -> Self {
        let layout = world.layout();
        let player = |(slot, seat): (usize, &Seat)| Player {
            slot: slot as u8,
            name: seat.name.clone(),
            team: seat.team.clone(),
            is_bot: seat.is_bot,
            ..Player::default()
        };
        let mover = |model| MoverTrack { model, time_ms: Vec::new(), offset: Vec::new() };
        let recording = Recording {
            map: world.name().to_owned(),
            rules: settings.rules,
            variant: None,
            physics: settings.rules.game.physics(),
            viewpoint: Viewpoint::Server,
            duration_ms: settings.duration_ms,
            match_ms: 0..settings.duration_ms,
            players: seats.iter().enumerate().map(player).collect(),
            items: layout.items.iter().map(|spot| item_track(spot.kind, spot.origin)).collect(),
            projectiles: Vec::new(),
            movers: layout.movers.iter().map(|each| mover(each.model)).collect(),
            events: Vec::new(),
        };
        Self { recording, spots: layout.items.len(), lying: Vec::new() }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn record_commands(&mut self, time_ms: u32, commands: &[Command]) {
        for (player, &command) in self.recording.players.iter_mut().zip(commands) {
            player.commands.time_ms.push(time_ms);
            player.commands.command.push(Command { report: None, ..command });
        }
    }

    pub fn record_frame(&mut self, scene: &Scene, game: &dyn Simulation) {
        let has_stance = self.recording.rules.game.spec().crouch.is_some();
        for (slot, player) in self.recording.players.iter_mut().enumerate() {
            let viewer = game.viewer(PlayerId(slot as u16));
            record_player(player, scene.time_ms, &viewer);
            if has_stance {
                record_stance(&mut player.track, &viewer.body);
            }
        }
        for event in game.events() {
            if let EventKind::Score { player, frags } = event.kind {
                self.recording.players[player.index()].frags = frags;
            }
            self.recording.events.push(*event);
        }
        self.record_items(scene);
        self.record_projectiles(scene);
        for (track, &offset) in self.recording.movers.iter_mut().zip(&scene.mover_offsets) {
            if track.offset.last() != Some(&offset) {
                track.time_ms.push(scene.time_ms);
                track.offset.push(offset);
            }
        }
    }

    fn record_items(&mut self, scene: &Scene) {
        let items = &mut self.recording.items;
        for (track, &present) in items.iter_mut().zip(&scene.spots) {
            record_presence(track, scene.time_ms, present);
        }
        for serial in self.lying.drain(..) {
            let present = scene.packs.iter().any(|pack| pack.serial == serial);
            record_presence(&mut items[self.spots + serial], scene.time_ms, present);
        }
        for pack in &scene.packs {
            // A pack taken within its first tick leaves an empty track, which `finish` drops.
            while items.len() <= self.spots + pack.serial {
                items.push(item_track(pack.kind, pack.origin));
            }
            record_presence(&mut items[self.spots + pack.serial], scene.time_ms, true);
            self.lying.push(pack.serial);
        }
    }

    fn record_projectiles(&mut self, scene: &Scene) {
        let tracks = &mut self.recording.projectiles;
        for flight in &scene.flights {
            while tracks.len() <= flight.serial {
                let weapon = flight.projectile.weapon;
                tracks.push(ProjectileTrack { weapon, time_ms: Vec::new(), origin: Vec::new() });
            }
            tracks[flight.serial].time_ms.push(scene.time_ms);
            tracks[flight.serial].origin.push(flight.projectile.origin);
        }
    }

    /// Leaves out what no frame showed, as a demo would.
    pub fn finish(mut self) -> Recording {
        self.recording.items.retain(|track| !track.time_ms.is_empty());
        self.recording.projectiles.retain(|track| !track.time_ms.is_empty());
        self.recording
    }
}

fn item_track(kind: ItemKind, origin: Vec3) -> ItemTrack {
    ItemTrack { kind, origin, time_ms: Vec::new(), present: Vec::new() }
}

fn record_presence(track: &mut ItemTrack, time_ms: u32, present: bool) {
    if track.present.last().copied().unwrap_or(false) != present {
        track.time_ms.push(time_ms);
        track.present.push(present);
    }
}

fn record_player(player: &mut Player, time_ms: u32, viewer: &Viewer) {
    let track = &mut player.track;
    track.time_ms.push(time_ms);
    track.origin.push(viewer.body.origin);
    track.view.push(viewer.view);
    track.velocity.push(Some(viewer.body.velocity));
    track.alive.push(viewer.alive);
    track.powerups.push(viewer.visible_powerups());
    track.after_command.push((player.commands.command.len() as u32).checked_sub(1));
    player.inventory.record(time_ms, viewer.inventory);
}

fn record_stance(track: &mut Track, body: &Body) {
    let &Body { crouched, on_ground, jump_held, timer, .. } = body;
    track.crouched.push(crouched);
    track.footwork.push(Some(Footwork { on_ground, jump_held, timer }));
}
