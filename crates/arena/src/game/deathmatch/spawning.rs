//! Arriving: by spawning or by teleporter.

use super::damage::Hit;
use super::hazards::AIR_MS;
use super::player::Life;
use super::{Deathmatch, Rulebook, id};
use fragmime_core::{
    Angles, Body, Cause, EventKind, ImpactKind, Inventory, Powerup, SoundKind, Vec3,
};
use fragmime_world::{Contents, Hull, Spawn};
use rand::seq::SliceRandom;

const FORCED_RESPAWN_MS: u32 = 5000;
/// A spawn point with a guarding player this near is avoided.
const PERSONAL_SPACE: f32 = 84.0;
/// The spacing of the places beside a spawn point that are used when all points are taken.
const CROWD_SPACING: f32 = 40.0;
/// With fewer points, a second draw would tell the opponent where the player will be.
const MIN_SPAWNS_TO_REDRAW: usize = 3;
const TELEFRAG_DAMAGE: f32 = 50_000.0;
const FLASH_AHEAD: f32 = 20.0;

impl<R: Rulebook> Deathmatch<'_, R> {
    pub(super) fn await_respawn(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let pressed = player.command.fire || player.command.jump;
        player.life.keys_released |= !pressed;
        let dead_ms = self.now_ms - player.life.died_ms;
        let may_rise =
            dead_ms >= R::TABLE.dying_ms || player.inventory.health < R::TABLE.gibbed_below;
        if dead_ms >= FORCED_RESPAWN_MS || may_rise && pressed && player.life.keys_released {
            self.spawn(slot);
        }
    }

    pub(super) fn spawn(&mut self, slot: usize) {
        let Spawn { origin, yaw } = self.choose_spawn(slot);
        let player = &mut self.players[slot];
        player.alive = true;
        player.body = Body::at(origin);
        player.inventory = Inventory::default();
        // The press that respawns is not also a shot.
        player.command.fire = false;
        player.life =
            Life { spawned_ms: self.now_ms, air_ms: self.now_ms + AIR_MS, ..Life::default() };
        R::equip(self, slot);
        self.emit(EventKind::Spawn { player: id(slot) });
        self.arrive(slot, yaw);
    }

    fn choose_spawn(&mut self, slot: usize) -> Spawn {
        let mut spawn = self.draw_spawn();
        let redraws =
            R::TABLE.redraws_spawn && self.world.layout().spawns.len() >= MIN_SPAWNS_TO_REDRAW;
        if redraws && self.players[slot].last_spawn == Some(spawn) {
            spawn = self.draw_spawn();
        }
        self.players[slot].last_spawn = Some(spawn);
        spawn
    }

    /// A random unguarded point; failing that, free ground by one; failing that, any point.
    fn draw_spawn(&mut self) -> Spawn {
        let mut spawns: Vec<Spawn> = self.world.layout().spawns.clone();
        R::shun_spawns(self, &mut spawns);
        spawns.shuffle(&mut self.random);
        let is_unguarded = |spawn: &Spawn| {
            self.living().all(|(_, each)| {
                self.now_ms - each.life.spawned_ms > R::TABLE.spawn_guard_ms
                    || each.body.origin.distance(spawn.origin) > PERSONAL_SPACE
            })
        };
        let beside = |ring: i8| {
            spawns.iter().find_map(|spawn| {
                Some(Spawn { origin: self.free_place(spawn.origin, ring)?, yaw: spawn.yaw })
            })
        };
        spawns
            .iter()
            .copied()
            .find(is_unguarded)
            .or_else(|| (0..=2).find_map(beside))
            .unwrap_or(spawns[0])
    }

    /// Safe, empty ground within `ring` steps of `centre`.
    fn free_place(&self, centre: Vec3, ring: i8) -> Option<Vec3> {
        let steps = (-ring..=ring).flat_map(|x| (-ring..=ring).map(move |y| (x, y)));
        let mut places =
            steps.map(|(x, y)| centre + Vec3::new(x.into(), y.into(), 0.0) * CROWD_SPACING);
        places.find(|&place| {
            let body = self.rules.game.player_box().moved(place).grown(Vec3::ONE);
            self.living().all(|(_, player)| !player.bounds().overlaps(body))
                && (place == centre || self.is_safe_walk(centre, place))
        })
    }

    fn is_safe_walk(&self, from: Vec3, to: Vec3) -> bool {
        let ground = self.scenery().trace(Hull::Player, to, to - Vec3::Z * 64.0);
        let feet =
            self.world.contents(ground.end + Vec3::Z * (self.rules.game.player_box().min.z + 1.0));
        self.scenery().trace(Hull::Player, from, to).fraction >= 1.0
            && ground.fraction < 1.0
            && !matches!(feet, Contents::Lava | Contents::Slime)
    }

    /// The body is already at the exit.
    pub(super) fn finish_teleport(&mut self, slot: usize, entry: Vec3, yaw: f32) {
        self.emit(EventKind::Teleport { player: id(slot) });
        self.impact(ImpactKind::TeleportFlash, entry);
        self.world_sound(SoundKind::Teleport, entry);
        self.arrive(slot, yaw);
    }

    fn arrive(&mut self, slot: usize, yaw: f32) {
        let player = &mut self.players[slot];
        player.view = Angles::new(0.0, yaw);
        player.relocated = true;
        let ahead = player.body.origin + player.view.forward() * FLASH_AHEAD;
        self.impact(ImpactKind::TeleportFlash, ahead);
        self.player_sound(slot, SoundKind::Teleport);
        self.telefrag(slot);
    }

    fn telefrag(&mut self, slot: usize) {
        let (body, is_invulnerable) =
            (self.players[slot].bounds(), self.players[slot].has(Powerup::Invulnerability));
        let hit = Hit::of_the_world(Cause::Telefrag, TELEFRAG_DAMAGE);
        let mut rebounds = false;
        for other in (0..self.players.len()).filter(|&other| other != slot) {
            let occupant = &self.players[other];
            if !occupant.alive || !occupant.bounds().overlaps(body) {
                continue;
            }
            if R::TABLE.telefrags_rebound && occupant.has(Powerup::Invulnerability) {
                rebounds = true;
                if is_invulnerable {
                    self.hurt(other, hit);
                }
            } else {
                self.hurt(other, Hit { attacker: Some(slot), ..hit });
            }
        }
        if rebounds {
            self.hurt(slot, hit);
        }
    }
}
