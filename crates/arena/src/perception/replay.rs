//! Plays a recording forward as a scene.

use super::paths::{Cursor, Path};
use super::scene::{Figure, Flight, Pack, Scene};
use fragmime_core::{
    Delivery, MoverTrack, PlayerId, ProjectileTrack, Recording, SeenProjectile, TeamStatus, Track,
    Vec3, Viewpoint,
};
use fragmime_world::Layout;

/// A player who has been in no frame for this long is out of sight, or has left.
const STALE_MS: u32 = 150;
/// Velocities are measured over this long either side. A client's clock jitters more than a server's.
const SERVER_SMOOTHING_MS: u32 = 20;
const CLIENT_SMOOTHING_MS: u32 = 80;
/// The clients of a game whose frames are this far apart glide from one to the next.
const COARSE_FRAME_MS: u32 = 50;

pub(super) struct Replay<'a> {
    recording: &'a Recording,
    me: PlayerId,
    scene: Scene,
    players: Vec<Cursor>,
    own_row: Option<usize>,
    /// Rows of the recording's projectiles that may be in the air.
    flying: Vec<(usize, Cursor)>,
    launched: usize,
    /// The latest first.
    item_changes: Vec<ItemChange>,
    /// With the row of the layout's movers.
    movers: Vec<(usize, &'a MoverTrack, Cursor)>,
}

struct ItemChange {
    time_ms: u32,
    place: Place,
    present: bool,
}

#[derive(Clone, Copy)]
enum Place {
    Spot(usize),
    Pack(Pack),
}

impl<'a> Replay<'a> {
    pub fn new(recording: &'a Recording, layout: &Layout, me: PlayerId) -> Self {
        let movers = recording.movers.iter().filter_map(|track| {
            let row = layout.movers.iter().position(|mover| mover.model == track.model)?;
            Some((row, track, Cursor::default()))
        });
        Self {
            recording,
            me,
            scene: Scene::empty(layout),
            players: vec![Cursor::default(); recording.players.len()],
            own_row: None,
            flying: Vec::new(),
            launched: 0,
            item_changes: item_changes(recording, layout),
            movers: movers.collect(),
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The latest row of the observer's own track.
    pub fn own_row(&self) -> Option<usize> {
        self.own_row
    }

    /// Time must not go back.
    pub fn seek(&mut self, time_ms: u32) {
        self.scene.time_ms = time_ms;
        self.place_players();
        self.place_projectiles();
        self.place_items();
        self.place_movers();
    }

    fn is_coarse(&self) -> bool {
        self.recording.rules.game.spec().logic_tick_ms >= COARSE_FRAME_MS
    }

    /// A server demo or a coarse one is read between its frames; other clients showed their latest
    /// packet, run forward.
    fn locate(&self, path: Path, row: usize, velocity: Vec3) -> Vec3 {
        let now_ms = self.scene.time_ms;
        match self.recording.viewpoint {
            Viewpoint::Server => path.interpolated(row, now_ms),
            _ if self.is_coarse() => path.interpolated(row, now_ms),
            _ => path.origin[row] + velocity * (now_ms - path.time_ms[row]) as f32 / 1000.0,
        }
    }

    fn velocity(&self, path: Path, row: usize) -> Option<Vec3> {
        let window_ms = match self.recording.viewpoint {
            Viewpoint::Server if !self.is_coarse() => SERVER_SMOOTHING_MS,
            _ => CLIENT_SMOOTHING_MS,
        };
        path.velocity(row, self.scene.time_ms, window_ms)
    }

    fn place_players(&mut self) {
        self.scene.figures.clear();
        for id in self.recording.player_ids() {
            let track = &self.recording.player(id).track;
            let row = self.players[id.index()].seek(&track.time_ms, self.scene.time_ms);
            if id == self.me {
                self.own_row = row;
            } else if let Some(figure) = row.and_then(|row| self.figure(id, track, row)) {
                self.scene.figures.push(figure);
            }
        }
        let status = |&Figure { id, origin, .. }: &Figure| {
            let inventory = self.recording.player(id).inventory.at(self.scene.time_ms).copied();
            TeamStatus { id, origin, inventory }
        };
        if self.recording.rules.teams {
            let track = &self.recording.player(self.me).track;
            let own = self.own_row.and_then(|row| self.figure(self.me, track, row));
            self.scene.statuses = self.scene.figures.iter().chain(&own).map(status).collect();
        }
    }

    fn figure(&self, id: PlayerId, track: &Track, row: usize) -> Option<Figure> {
        let now_ms = self.scene.time_ms;
        if !track.alive[row] || now_ms - track.time_ms[row] > STALE_MS {
            return None;
        }
        let path = Path { time_ms: &track.time_ms, origin: &track.origin, alive: &track.alive };
        let velocity = track.velocity[row].or_else(|| self.velocity(path, row)).unwrap_or_default();
        let origin = self.locate(path, row, velocity);
        Some(Figure {
            id,
            origin,
            velocity,
            crouched: track.is_crouched(row),
            powerups: track.powerups[row],
        })
    }

    fn place_projectiles(&mut self) {
        let (tracks, now_ms) = (&self.recording.projectiles, self.scene.time_ms);
        while tracks.get(self.launched).is_some_and(|t| t.time_ms.first() <= Some(&now_ms)) {
            self.flying.push((self.launched, Cursor::default()));
            self.launched += 1;
        }
        // A projectile is gone with the first frame that lacks it.
        let own_times = &self.recording.player(self.me).track.time_ms;
        let frame_ms = self.own_row.map_or(0, |row| own_times[row]);
        let oldest_ms = frame_ms.max(now_ms.saturating_sub(STALE_MS));
        self.flying.retain(|&(serial, _)| tracks[serial].time_ms.last() >= Some(&oldest_ms));

        self.scene.flights.clear();
        for index in 0..self.flying.len() {
            let (serial, cursor) = &mut self.flying[index];
            let (serial, track) = (*serial, &tracks[*serial]);
            let row = cursor.seek(&track.time_ms, now_ms);
            if let Some(projectile) = row.and_then(|row| self.projectile(track, row)) {
                self.scene.flights.push(Flight { serial, projectile });
            }
        }
    }

    fn projectile(&self, track: &ProjectileTrack, row: usize) -> Option<SeenProjectile> {
        if self.scene.time_ms - track.time_ms[row] > STALE_MS {
            return None;
        }
        let path = Path { time_ms: &track.time_ms, origin: &track.origin, alive: &[] };
        let velocity = match self.recording.rules.game.weapon(track.weapon).delivery {
            Delivery::Missile { speed } => self.velocity(path, row)?.try_normalize()? * speed,
            _ => self.velocity(path, row)?,
        };
        let origin = self.locate(path, row, velocity);
        Some(SeenProjectile { weapon: track.weapon, origin, velocity })
    }

    fn place_items(&mut self) {
        let now_ms = self.scene.time_ms;
        while let Some(change) = self.item_changes.pop_if(|change| change.time_ms <= now_ms) {
            match change.place {
                Place::Spot(row) => self.scene.spots[row] = change.present,
                Place::Pack(pack) => {
                    self.scene.packs.retain(|other| other.serial != pack.serial);
                    self.scene.packs.extend(change.present.then_some(pack));
                }
            }
        }
    }

    fn place_movers(&mut self) {
        let now_ms = self.scene.time_ms;
        for (mover, track, cursor) in &mut self.movers {
            if let Some(row) = cursor.seek(&track.time_ms, now_ms) {
                let path = Path { time_ms: &track.time_ms, origin: &track.offset, alive: &[] };
                self.scene.mover_offsets[*mover] = path.interpolated(row, now_ms);
            }
        }
    }
}

fn item_changes(recording: &Recording, layout: &Layout) -> Vec<ItemChange> {
    let mut changes = Vec::new();
    for (serial, track) in recording.items.iter().enumerate() {
        let place = match recording.rules.game.item(track.kind).effect {
            effect if effect.is_loot() => {
                Some(Place::Pack(Pack { serial, kind: track.kind, origin: track.origin }))
            }
            _ => layout.item_near(track.kind, track.origin).map(Place::Spot),
        };
        let Some(place) = place else { continue };
        let rows = track.time_ms.iter().zip(&track.present);
        changes.extend(rows.map(|(&time_ms, &present)| ItemChange { time_ms, place, present }));
    }
    // Where two tracks share a spot and change together, the one that is present counts.
    changes.sort_by_key(|change| (change.time_ms, change.present));
    changes.reverse();
    changes
}
