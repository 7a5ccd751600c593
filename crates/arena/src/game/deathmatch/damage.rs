//! Damage, knock-back, explosions and deaths.

use super::obstacles::Target;
use super::{Deathmatch, Rulebook, id};
use fragmime_core::{Cause, EventKind, Game, Powerup, Powerups, SoundKind, Vec3, WeaponId};
use fragmime_world::Hull;

const LARGEST_REPORTED: f32 = 9999.0;
const LOWEST_HEALTH: f32 = -99.0;
const PAIN_SOUND_MS: u32 = 500;

#[derive(Clone, Copy)]
pub(in crate::game) struct Hit {
    pub attacker: Option<usize>,
    pub cause: Cause,
    pub damage: f32,
    /// Where it pushes from; the world's own damage does not push.
    pub from: Option<Vec3>,
    pub splash: bool,
    /// The way that it pushes, if not away from `from`.
    pub heading: Option<Vec3>,
    /// The share of the damage that pushes.
    pub knock: f32,
    /// How many equal parts it is made of.
    pub pellets: u8,
    pub energy: bool,
}

impl Hit {
    pub fn of_the_world(cause: Cause, damage: f32) -> Self {
        Self {
            attacker: None,
            cause,
            damage,
            from: None,
            splash: false,
            heading: None,
            knock: 1.0,
            pellets: 1,
            energy: false,
        }
    }

    pub fn by(attacker: usize, cause: Cause, damage: f32, from: Vec3) -> Self {
        Self { attacker: Some(attacker), from: Some(from), ..Self::of_the_world(cause, damage) }
    }
}

pub(in crate::game) fn blast_push<R: Rulebook>(
    game: Game,
    weapon: WeaponId,
    at: Vec3,
    victim: Vec3,
    own: bool,
) -> (f32, Vec3) {
    let (spec, middle) = (game.weapon(weapon), victim + game.player_box().centre());
    let damage = splash_damage(spec.splash, spec.splash_radius, at.distance(middle), own);
    (damage, push::<R>(damage, victim - at, own))
}

fn splash_damage(power: f32, radius: f32, distance: f32, own: bool) -> f32 {
    if distance > radius {
        return 0.0;
    }
    (power - distance / 2.0).max(0.0) * if own { 0.5 } else { 1.0 }
}

fn push<R: Rulebook>(damage: f32, heading: Vec3, own: bool) -> Vec3 {
    heading.normalize_or_zero() * damage * R::TABLE.knock_back[usize::from(own)]
}

impl<R: Rulebook> Deathmatch<'_, R> {
    pub fn strike(&mut self, target: Target, hit: Hit) {
        match target {
            Target::Player(victim) => self.hurt(victim, hit),
            Target::Mover(row) if self.world.layout().movers[row].shootable => self.activate(row),
            Target::Trigger(row) => self.trip(row),
            Target::Mover(_) | Target::Wall => {}
        }
    }

    pub fn hurt(&mut self, victim: usize, hit: Hit) {
        if !self.players[victim].alive {
            return;
        }
        let booster = hit.attacker.filter(|_| R::TABLE.boosts_on_impact);
        let damage = hit.damage * booster.map_or(1.0, |slot| self.boost(slot));
        let player = &mut self.players[victim];
        if let Some(from) = hit.from {
            let heading = hit.heading.unwrap_or(player.body.origin - from);
            let own = hit.attacker == Some(victim);
            player.body.velocity += push::<R>(damage * hit.knock, heading, own);
        }
        let immune = player.has(Powerup::Invulnerability) && hit.cause != Cause::Telefrag;
        let (saved, taken) = R::absorb(player, &hit, damage, immune);
        let inventory = &mut player.inventory;
        inventory.health = (f32::from(inventory.health) - taken).max(LOWEST_HEALTH) as i16;
        let survives = inventory.health > 0;
        self.emit(EventKind::Damage {
            victim: id(victim),
            attacker: hit.attacker.map(id),
            amount: (saved + taken).min(LARGEST_REPORTED) as i16,
            cause: hit.cause,
            splash: hit.splash,
            from: hit.from,
        });
        if !survives {
            self.kill(victim, hit);
        } else if !immune && self.now_ms >= self.players[victim].life.pain_sound_ms {
            self.players[victim].life.pain_sound_ms = self.now_ms + PAIN_SOUND_MS;
            self.player_sound(victim, SoundKind::Pain);
        }
    }

    fn kill(&mut self, victim: usize, hit: Hit) {
        let player = &mut self.players[victim];
        player.alive = false;
        player.view.pitch = 0.0;
        player.life.died_ms = self.now_ms;
        player.inventory.powerups = Powerups::default();
        let killer = hit.attacker.map(id);
        self.emit(EventKind::Death { victim: id(victim), killer, cause: hit.cause });
        self.player_sound(victim, SoundKind::Death);
        self.drop_pack(victim);

        let scorer = hit.attacker.unwrap_or(victim);
        let earned = self.players[scorer].side != self.players[victim].side;
        self.players[scorer].frags += if earned { 1 } else { -1 };
        self.emit(EventKind::Score { player: id(scorer), frags: self.players[scorer].frags });
    }

    /// Splashes all but `spared`, which took the direct hit.
    pub fn explode(&mut self, at: Vec3, blast: Hit, radius: f32, spared: Option<Target>) {
        let splash = |damage| Hit { damage, from: Some(at), splash: true, ..blast };
        self.in_turn(|game, slot| {
            let player = &game.players[slot];
            let distance = at.distance(player.bounds().centre());
            let damage =
                splash_damage(blast.damage, radius, distance, blast.attacker == Some(slot));
            let target = Some(Target::Player(slot));
            if damage > 0.0 && spared != target && game.is_exposed(player.body.origin, at) {
                game.hurt(slot, splash(damage));
            }
        });
        for (target, middle) in self.switches() {
            let damage = splash_damage(blast.damage, radius, at.distance(middle), false);
            if damage > 0.0 && spared != Some(target) {
                let (trace, mover) = self.scenery().trace_hit(Hull::Point, at, middle);
                if trace.fraction >= 1.0 || mover.map(Target::Mover) == Some(target) {
                    self.strike(target, splash(damage));
                }
            }
        }
    }

    pub fn is_exposed(&self, origin: Vec3, blast: Vec3) -> bool {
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
