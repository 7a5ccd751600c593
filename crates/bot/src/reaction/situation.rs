//! A player facing a target, and the numbers that the networks see of it.

use crate::memory::{Moment, PERIOD_TICKS, Target};
use fragmime_core::{Angles, Body, Delivery, Game, Inventory, TICK_S, Vec2, Vec3, WeaponId};
use fragmime_world::Hull;

const PERIOD_S: f32 = PERIOD_TICKS as f32 * TICK_S;
const CLOSING_SHARE: f32 = 0.6;
/// Degrees in a period: a quick flick.
const FASTEST_TURN: f32 = 45.0;
/// The first inputs change sign in a mirror.
pub(super) const SIDED_INPUTS: usize = 14;
pub(super) const INPUTS: usize = SIDED_INPUTS + 34;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Situation {
    pub body: Body,
    pub view: Angles,
    pub inventory: Inventory,
    pub target: Target,
    /// The time-delayed inputs: the last three turns of the view.
    pub turns: [Angles; 3],
    pub wish: Vec2,
    pub trigger_down: bool,
    /// The last weapon fired, and how many seconds ago.
    pub last_shot: Option<(WeaponId, f32)>,
    pub since_hurt_s: f32,
    /// From the player to where the most dangerous missile will pass closest.
    pub near_miss: Option<Vec3>,
    /// How far the crosshair reaches before a wall.
    pub clearance: f32,
    /// Whether nothing stands between the player and where the target should be by now.
    pub has_line: bool,
}

/// A situation in which somebody fired.
pub(crate) struct Shot {
    pub situation: Situation,
    pub weapon: WeaponId,
    /// Of its player in that match.
    pub success: f32,
    pub landed: bool,
    /// By the person whose style is wanted, or by anyone if nobody's is.
    pub wanted: bool,
}

impl Situation {
    pub fn new(now: Moment, target: Target) -> Self {
        let Moment { seen, memory, terrain } = now;
        let since_s = |time_ms: u32| seen.time_ms.saturating_sub(time_ms) as f32 / 1000.0;
        let eye = terrain.game().posed_eye(seen.body.origin, seen.body.crouched);
        let sightline = terrain.world.trace(Hull::Point, eye, eye + seen.view.forward() * 2000.0);
        Self {
            body: seen.body,
            view: seen.view,
            inventory: seen.inventory,
            target,
            turns: memory.habits.turns(),
            wish: memory.habits.wish(),
            trigger_down: memory.habits.command.fire,
            last_shot: memory.habits.last_shot.map(|(weapon, time_ms)| (weapon, since_s(time_ms))),
            since_hurt_s: memory.sightings.hurt_ms.map_or(f32::INFINITY, since_s),
            near_miss: near_miss(now),
            clearance: sightline.fraction * 2000.0,
            has_line: terrain.has_line(seen.body.origin, target.origin),
        }
    }

    /// The view that looks straight at the target.
    pub fn bearing(&self, game: Game) -> Angles {
        Angles::along(self.target.origin - game.posed_eye(self.body.origin, self.body.crouched))
    }

    pub fn range(&self) -> f32 {
        self.target.origin.distance(self.body.origin)
    }

    /// Whether a shot can get as far as the near side of the target.
    pub fn is_in_reach(&self, game: Game, weapon: WeaponId) -> bool {
        self.range() < game.weapon(weapon).delivery.reach() + game.player_box().max.x
    }

    /// The turn that takes the view most of the way to `aim` in one period, and keeps up with the target.
    pub(super) fn pursuit(&self, game: Game, aim: Angles) -> Angles {
        let (bearing, closing) = (self.bearing(game), self.target.velocity - self.body.velocity);
        let later = self.target.origin - game.posed_eye(self.body.origin, self.body.crouched)
            + closing * PERIOD_S;
        let turn = self
            .error(game, aim)
            .scaled(CLOSING_SHARE)
            .turned(bearing.turn_to(Angles::along(later)));
        turn.scaled((FASTEST_TURN / turn.yaw.hypot(turn.pitch).max(1.0)).min(1.0))
    }

    /// How far from its mark a shot would pass, in units.
    pub(super) fn miss(&self, game: Game, aim: Angles) -> f32 {
        let error = self.error(game, aim);
        error.yaw.hypot(error.pitch).to_radians() * self.range()
    }

    fn error(&self, game: Game, aim: Angles) -> Angles {
        self.view.turn_to(self.bearing(game).turned(aim))
    }

    /// How long until the gun can fire again.
    pub(super) fn reloading_s(&self, game: Game) -> f32 {
        let left = |(fired, seconds)| game.weapon(fired).refire_ms as f32 / 1000.0 - seconds;
        self.last_shot.map_or(0.0, left).max(0.0)
    }

    /// `aim` is the turn from the bearing to where this weapon is best pointed.
    pub(super) fn inputs(&self, game: Game, weapon: WeaponId, aim: Angles) -> [f32; INPUTS] {
        let (target, bearing) = (&self.target, self.bearing(game));
        let offset = target.origin - game.posed_eye(self.body.origin, self.body.crouched);
        let drift = |velocity: Vec3| bearing.turn_to(Angles::along(offset + velocity * PERIOD_S));
        let (theirs, own) = (drift(target.velocity), drift(-self.body.velocity));
        let to_centre = self.view.turn_to(bearing);
        let to_aim = self.error(game, aim);
        let pursuit = to_aim.scaled(0.3).turned(theirs).turned(own);
        let (ahead, left) = (bearing.heading(), bearing.heading().perp());
        let along = |velocity: Vec3, axis: Vec2| velocity.truncate().dot(axis) / 320.0;
        let danger = self.near_miss.map_or(0.0, |miss| 1.0 / (1.0 + miss.length() / 80.0));
        let miss_side =
            self.near_miss.map_or(0.0, |miss| (miss.truncate().dot(left) / 30.0).tanh());
        let error = to_aim.yaw.hypot(to_aim.pitch);
        let since_shot_s = self.last_shot.map_or(10.0, |(_, seconds)| seconds.min(10.0));
        let shots_left = game
            .weapon(weapon)
            .ammo
            .map_or(20.0, |(ammo, _)| f32::from(self.inventory.ammo(ammo)).min(40.0));
        let [melee, pellets, beam, nails, rocket, lobbed] = weapon_class(game, weapon);
        [
            squash(to_aim.yaw),
            squash(to_centre.yaw),
            to_centre.yaw / 90.0,
            squash(pursuit.yaw),
            squash(self.turns[0].yaw),
            squash(self.turns[1].yaw),
            squash(self.turns[2].yaw),
            squash(theirs.yaw),
            squash(own.yaw),
            along(target.velocity, left),
            along(target.earlier_velocity, left),
            along(self.body.velocity, left),
            self.wish.dot(left),
            miss_side * danger,
            // The rest are the same in a mirror.
            squash(to_aim.pitch),
            squash(to_centre.pitch),
            squash(pursuit.pitch),
            self.view.pitch / 30.0,
            squash(self.turns[0].pitch),
            squash(self.turns[1].pitch),
            squash(theirs.pitch),
            squash(own.pitch),
            squash(error),
            squash(self.turns[0].yaw.abs()),
            (self.range().max(32.0) / 350.0).ln(),
            (self.clearance.max(16.0) / self.range().max(32.0)).ln().clamp(-2.0, 1.0),
            along(target.velocity, ahead),
            along(self.body.velocity, ahead),
            self.wish.dot(ahead),
            f32::from(self.body.on_ground),
            danger,
            f32::from(target.in_sight),
            f32::from(self.has_line),
            f32::from(self.is_in_reach(game, weapon)),
            (target.age_s.min(20.0) + 0.05).ln(),
            target.confidence.sqrt(),
            f32::from(self.trigger_down),
            self.reloading_s(game),
            (since_shot_s + 0.1).ln(),
            shots_left.ln_1p(),
            (self.inventory.endurance().max(10.0) / 150.0).ln(),
            (-self.since_hurt_s).exp(),
            melee,
            pellets,
            beam,
            nails,
            rocket,
            lobbed,
        ]
    }
}

/// Linear for the small angles of tracking and logarithmic for the large ones of a flick.
pub(super) fn squash(degrees: f32) -> f32 {
    degrees.asinh()
}

pub(super) fn unsquash(value: f32) -> f32 {
    value.clamp(-5.0, 5.0).sinh()
}

/// One of melee, pellets, beam, plain missile, exploding missile and lobbed.
pub(crate) fn weapon_class(game: Game, weapon: WeaponId) -> [f32; 6] {
    let spec = game.weapon(weapon);
    let class = match spec.delivery {
        Delivery::Melee { .. } => 0,
        Delivery::Pellets { .. } => 1,
        Delivery::Beam { .. } | Delivery::Rail { .. } => 2,
        Delivery::Missile { .. } => 3 + usize::from(spec.splash > 0.0),
        Delivery::Lobbed { .. } => 5,
    };
    std::array::from_fn(|index| f32::from(index == class))
}

fn near_miss(now: Moment) -> Option<Vec3> {
    let missiles = now
        .memory
        .sightings
        .missiles
        .iter()
        .filter(|missile| now.terrain.game().weapon(missile.weapon).splash > 0.0);
    let misses = missiles.filter_map(|missile| {
        let offset = missile.origin - now.seen.body.origin;
        let closest_s = -offset.dot(missile.velocity) / missile.velocity.length_squared().max(1.0);
        (closest_s >= 0.0).then(|| offset + missile.velocity * closest_s.min(1.0))
    });
    misses.min_by(|a, b| a.length().total_cmp(&b.length()))
}
