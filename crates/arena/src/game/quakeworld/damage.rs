//! Damage, knock-back, explosions and deaths.

use super::obstacles::Target;
use super::{Deathmatch, id};
use fragmime_core::quakeworld::PLAYER_BOX;
use fragmime_core::{Cause, EventKind, Powerup, Powerups, SoundKind, Vec3};
use fragmime_world::Hull;

/// Units a second for each point of damage.
const KNOCK_BACK: f32 = 8.0;
/// How much further than its damage an explosion reaches.
const SPLASH_MARGIN: f32 = 40.0;
const LARGEST_REPORTED: f32 = 9999.0;
const LOWEST_HEALTH: f32 = -99.0;
const PAIN_SOUND_MS: u32 = 500;

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub attacker: Option<usize>,
    pub cause: Cause,
    pub damage: f32,
    /// Where it pushes from; the world's own damage does not push.
    pub from: Option<Vec3>,
    pub splash: bool,
}

impl Blow {
    pub fn of_the_world(cause: Cause, damage: f32) -> Self {
        Self { attacker: None, cause, damage, from: None, splash: false }
    }

    pub fn by(attacker: usize, cause: Cause, damage: f32, from: Vec3) -> Self {
        Self { attacker: Some(attacker), cause, damage, from: Some(from), splash: false }
    }
}

pub(in crate::game) fn blast_push(power: f32, at: Vec3, victim: Vec3, own: bool) -> (f32, Vec3) {
    let damage = splash_damage(power, at.distance(victim + PLAYER_BOX.centre()), own);
    (damage, push(damage, at, victim))
}

fn splash_damage(power: f32, distance: f32, own: bool) -> f32 {
    if distance > power + SPLASH_MARGIN {
        return 0.0;
    }
    (power - distance / 2.0).max(0.0) * if own { 0.5 } else { 1.0 }
}

fn push(damage: f32, from: Vec3, victim: Vec3) -> Vec3 {
    (victim - from).normalize_or_zero() * damage * KNOCK_BACK
}

impl Deathmatch<'_> {
    pub(super) fn strike(&mut self, target: Target, blow: Blow) {
        match target {
            Target::Player(victim) => self.hurt(victim, blow),
            Target::Mover(row) if self.world.layout().movers[row].shootable => self.activate(row),
            Target::Trigger(row) => self.trip(row),
            Target::Mover(_) | Target::Wall => {}
        }
    }

    pub(super) fn hurt(&mut self, victim: usize, blow: Blow) {
        if !self.players[victim].alive {
            return;
        }
        let boosted = blow.attacker.is_some_and(|slot| self.players[slot].has(Powerup::Damage));
        let damage = blow.damage * if boosted { self.rules.damage_boost() } else { 1.0 };
        let player = &mut self.players[victim];
        if let Some(from) = blow.from {
            player.body.velocity += push(damage, from, player.body.origin);
        }
        let immune = player.has(Powerup::Invulnerability) && blow.cause != Cause::Telefrag;
        let inventory = &mut player.inventory;
        let saved = (damage * inventory.armour_share).ceil().min(f32::from(inventory.armour));
        let taken = if immune { 0.0 } else { (damage - saved).ceil().max(0.0) };
        inventory.armour -= saved as i16;
        if inventory.armour == 0 {
            inventory.armour_share = 0.0;
        }
        inventory.health = (f32::from(inventory.health) - taken).max(LOWEST_HEALTH) as i16;
        let survives = inventory.health > 0;
        self.emit(EventKind::Damage {
            victim: id(victim),
            attacker: blow.attacker.map(id),
            amount: (saved + taken).min(LARGEST_REPORTED) as i16,
            cause: blow.cause,
            splash: blow.splash,
            from: blow.from,
        });
        if !survives {
            self.kill(victim, blow);
        } else if !immune && self.now_ms >= self.players[victim].life.pain_sound_ms {
            self.players[victim].life.pain_sound_ms = self.now_ms + PAIN_SOUND_MS;
            self.player_sound(victim, SoundKind::Pain);
        }
    }

    fn kill(&mut self, victim: usize, blow: Blow) {
        let player = &mut self.players[victim];
        player.alive = false;
        player.view.pitch = 0.0;
        player.life.died_ms = self.now_ms;
        player.inventory.powerups = Powerups::default();
        let killer = blow.attacker.map(id);
        self.emit(EventKind::Death { victim: id(victim), killer, cause: blow.cause });
        self.player_sound(victim, SoundKind::Death);
        self.drop_pack(victim);

        let scorer = blow.attacker.unwrap_or(victim);
        let earned = self.players[scorer].side != self.players[victim].side;
        self.players[scorer].frags += if earned { 1 } else { -1 };
        self.emit(EventKind::Score { player: id(scorer), frags: self.players[scorer].frags });
    }

    /// Splashes all but `spared`, which took the direct hit.
    pub(super) fn explode(&mut self, at: Vec3, blast: Blow, spared: Option<Target>) {
        let splash = |damage| Blow { damage, from: Some(at), splash: true, ..blast };
        self.in_turn(|game, slot| {
            let player = &game.players[slot];
            let distance = at.distance(player.bounds().centre());
            let damage = splash_damage(blast.damage, distance, blast.attacker == Some(slot));
            let target = Some(Target::Player(slot));
            if damage > 0.0 && spared != target && game.is_exposed(player.body.origin, at) {
                game.hurt(slot, splash(damage));
            }
        });
        for (target, middle) in self.switches() {
            let damage = splash_damage(blast.damage, at.distance(middle), false);
            if damage > 0.0 && spared != Some(target) {
                let (trace, hit) = self.scenery().trace_hit(Hull::Point, at, middle);
                if trace.fraction >= 1.0 || hit.map(Target::Mover) == Some(target) {
                    self.strike(target, splash(damage));
                }
            }
        }
    }

    fn is_exposed(&self, origin: Vec3, blast: Vec3) -> bool {
        [(0.0, 0.0), (15.0, 15.0), (-15.0, -15.0), (-15.0, 15.0), (15.0, -15.0)]
            .iter()
            .any(|&(x, y)| self.scenery().is_clear(blast, origin + Vec3::new(x, y, 0.0)))
    }

    /// The movers and triggers that a shot sets off, with their middles.
    fn switches(&self) -> Vec<(Target, Vec3)> {
        let movers = self.world.layout().movers.iter().enumerate();
        movers
            .filter(|(_, mover)| mover.shootable)
            .map(|(row, _)| (Target::Mover(row), self.mover_bounds(row).centre()))
            .chain(self.shootable_triggers().map(|(row, at)| (Target::Trigger(row), at.centre())))
            .collect()
    }
}
