//! Choosing a target and a weapon, aiming, and deciding to fire.

use super::style::Style;
use super::view::Head;
use fragmime_core::{
    Angles, Delivery, Observation, PlayerId, Rules, SeenPlayer, SoundSource, TICK_S, Vec2, Vec3,
    WeaponId,
};
use fragmime_world::{Hull, Space};
use rand::Rng;
use rand_distr::StandardNormal;
use std::collections::VecDeque;

/// How long it keeps looking at where an opponent was, or was heard.
const WATCH_MS: u32 = 600;
const TEAMMATE_MEMORY_MS: u32 = 500;
/// How long an error of aim lasts.
const TREMOR_S: f32 = 0.25;
/// It fires when the view is this near to where it means to aim, in degrees.
const TRIGGER_DEGREES: f32 = 7.0;
/// It sets off no explosion nearer than this to itself or a teammate.
const OWN_BLAST_GAP: f32 = 110.0;
const TEAMMATE_BLAST_GAP: f32 = 220.0;
const TEAMMATE_LINE_GAP: f32 = 56.0;

pub(super) struct Gunner {
    rules: Rules,
    style: Style,
    weapon: WeaponId,
    /// What it has perceived and has not yet had time to react to.
    pending: VecDeque<Percept>,
    opponent: Option<SeenPlayer>,
    /// A place worth watching, and until when.
    watched: Option<(Vec3, u32)>,
    teammates: Vec<(SeenPlayer, u32)>,
    tremor: Vec2,
}

struct Percept {
    time_ms: u32,
    opponents: Vec<SeenPlayer>,
    noises: Vec<Vec3>,
    died: Vec<PlayerId>,
}

#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub view: Angles,
    /// What to shoot at; `None` when it only watches.
    mark: Option<Vec3>,
}

impl Gunner {
    pub fn new(rules: Rules, style: Style) -> Self {
        Self {
            rules,
            style,
            weapon: WeaponId::default(),
            pending: VecDeque::new(),
            opponent: None,
            watched: None,
            teammates: Vec::new(),
            tremor: Vec2::ZERO,
        }
    }

    pub fn forget(&mut self) {
        self.pending.clear();
        (self.opponent, self.watched) = (None, None);
    }

    pub fn weapon(&self) -> WeaponId {
        self.weapon
    }

    pub fn is_fighting(&self) -> bool {
        self.opponent.is_some()
    }

    /// `obstacle` is something to shoot at when there is no one to fight.
    pub fn aim(
        &mut self,
        seen: &Observation,
        space: Space,
        obstacle: Option<Vec3>,
        random: &mut impl Rng,
    ) -> Option<Aim> {
        let muzzle = self.rules.game.muzzle(seen.body.origin);
        self.perceive(seen);
        while let Some(percept) =
            self.pending.pop_front_if(|it| it.time_ms + self.style.reaction_ms <= seen.time_ms)
        {
            self.react(percept, seen, space);
        }
        let range = self.opponent.map(|it| it.origin).or(obstacle).map(|it| it.distance(muzzle));
        self.weapon =
            self.choose_weapon(seen, range, self.opponent.is_none() && obstacle.is_some());
        let noise = Vec2::new(random.sample(StandardNormal), random.sample(StandardNormal));
        self.tremor += noise * (2.0 * TICK_S / TREMOR_S).sqrt() - self.tremor * TICK_S / TREMOR_S;

        let Some(opponent) = self.opponent else {
            let watched = self.watched.filter(|it| seen.time_ms < it.1).map(|it| it.0);
            return Some(Aim {
                view: Angles::along(obstacle.or(watched)? - muzzle),
                mark: obstacle,
            });
        };
        let mark = self.lead(opponent, muzzle, space);
        let drift = (opponent.velocity - seen.body.velocity).with_z(0.0) * Head::AIMING_LAG_S;
        let error = Angles::new(self.tremor.y / 2.0, self.tremor.x).scaled(self.style.aim_error);
        Some(Aim { view: Angles::along(mark + drift - muzzle).turned(error), mark: Some(mark) })
    }

    fn perceive(&mut self, seen: &Observation) {
        let (teammates, opponents): (Vec<_>, Vec<_>) =
            seen.players.iter().partition(|it| it.teammate);
        self.teammates.retain(|(known, time_ms)| {
            seen.time_ms < time_ms + TEAMMATE_MEMORY_MS
                && teammates.iter().all(|it: &SeenPlayer| it.id != known.id)
        });
        self.teammates.extend(teammates.into_iter().map(|teammate| (teammate, seen.time_ms)));
        let heard = seen.sounds.iter().filter(|sound| sound.source == SoundSource::Opponent);
        let felt = seen.damage.and_then(|damage| damage.from);
        let noises = heard.map(|sound| sound.origin).chain(felt).collect();
        let died = seen.opponents_died.clone();
        self.pending.push_back(Percept { time_ms: seen.time_ms, opponents, noises, died });
    }

    fn react(&mut self, percept: Percept, seen: &Observation, space: Space) {
        let (eye, current) = (self.rules.game.eye(seen.body.origin), self.opponent.map(|it| it.id));
        let remoteness = |it: &&SeenPlayer| {
            (it.origin.distance(eye) * if current == Some(it.id) { 0.5 } else { 1.0 }) as u32
        };
        self.opponent = percept.opponents.iter().min_by_key(remoteness).copied();
        let in_sight = |noise: &Vec3| noise.distance(eye) > 48.0 && space.is_clear(eye, *noise);
        let place =
            self.opponent.map(|it| it.origin).or_else(|| percept.noises.into_iter().find(in_sight));
        self.watched = place.map(|place| (place, seen.time_ms + WATCH_MS)).or(self.watched);
        if current.is_some_and(|id| percept.died.contains(&id)) {
            self.watched = None;
        }
    }

    fn choose_weapon(&self, seen: &Observation, range: Option<f32>, at_a_door: bool) -> WeaponId {
        let game = self.rules.game;
        let suits = |weapon: &WeaponId| {
            let spec = game.weapon(*weapon);
            let is_beam = matches!(spec.delivery, Delivery::Beam { .. });
            let in_range = range.is_none_or(|range| {
                range < reach(spec.delivery) && (spec.splash == 0.0 || range > OWN_BLAST_GAP)
            });
            // A beam under water kills whoever fires it.
            seen.inventory.can_fire(self.rules, *weapon)
                && !(is_beam && seen.body.water_level > 0)
                && (in_range || !(self.style.picks_by_range || at_a_door))
        };
        let held = seen.inventory.weapon;
        let is_close = range.is_some_and(|it| it < self.style.rocket_range);
        let launcher = game.weapon_ids().filter(|&it| is_close && game.weapon(it).name == "rl");
        let best = launcher.chain(self.style.weapons_in(game)).find(suits).unwrap_or(held);
        // A slow switch is not worth the fire that it draws, unless from the weakest weapon.
        let is_pressed = self.is_fighting() && game.switch_ms(held, best) > 0;
        if is_pressed && game.weapon(held).ammo.is_some() && suits(&held) { held } else { best }
    }

    /// Where to shoot so as to meet an opponent who keeps going as last seen.
    fn lead(&self, opponent: SeenPlayer, muzzle: Vec3, space: Space) -> Vec3 {
        let (spec, gravity) =
            (self.rules.game.weapon(self.weapon), self.rules.game.physics().gravity);
        let flight_s = match spec.delivery {
            Delivery::Missile { speed } | Delivery::Lobbed { speed, .. } => {
                opponent.origin.distance(muzzle) / speed
            }
            _ => 0.0,
        };
        let ahead_s = self.style.reaction_ms as f32 / 1000.0 + flight_s.min(0.6);
        let slide = |from: Vec3, way: Vec3| space.trace(Hull::Player, from, from + way).end;
        let rise = opponent.velocity.z * ahead_s - gravity * ahead_s * ahead_s / 2.0;
        let place =
            slide(slide(opponent.origin, opponent.velocity.with_z(0.0) * ahead_s), Vec3::Z * rise);
        let feet = place + Vec3::Z * self.rules.game.player_box().min.z * 0.9;
        match spec.delivery {
            Delivery::Lobbed { lift, .. } => {
                place + Vec3::Z * flight_s * (gravity * flight_s / 2.0 - lift)
            }
            // A near miss at the feet still hurts.
            _ if spec.splash > 0.0 && space.is_clear(muzzle, feet) => feet,
            _ => place + Vec3::Z * if opponent.crouched { -8.0 } else { 8.0 },
        }
    }

    pub fn should_fire(&self, seen: &Observation, space: Space, aim: Aim, view: Angles) -> bool {
        let Some(mark) = aim.mark.filter(|_| seen.inventory.weapon == self.weapon) else {
            return false;
        };
        let (spec, muzzle) =
            (self.rules.game.weapon(self.weapon), self.rules.game.muzzle(seen.body.origin));
        let (range, forward) = (mark.distance(muzzle), view.forward());
        let impact = space.trace(Hull::Point, muzzle, muzzle + forward * reach(spec.delivery)).end;
        let clear = impact.distance(muzzle);
        let tolerance = TRIGGER_DEGREES.to_radians() + 32.0 / range.max(1.0);
        let endangers = |&(teammate, seen_ms): &(SeenPlayer, u32)| {
            let place =
                teammate.origin + teammate.velocity * (seen.time_ms - seen_ms) as f32 / 1000.0;
            let along = (place - muzzle).dot(forward).clamp(0.0, clear);
            // The further off, the more the shot spreads and the teammate moves.
            place.distance(muzzle + forward * along) < TEAMMATE_LINE_GAP + 0.3 * along
                || spec.splash > 0.0
                    && place.distance(mark).min(place.distance(impact)) < TEAMMATE_BLAST_GAP
        };
        forward.angle_between(aim.view.forward()) < tolerance
            && range < reach(spec.delivery)
            && clear > range * 0.7
            && (spec.splash == 0.0 || clear.min(range) > OWN_BLAST_GAP)
            && !self.teammates.iter().any(endangers)
    }
}

/// Beyond this a shot is wasted.
fn reach(delivery: Delivery) -> f32 {
    match delivery {
        Delivery::Melee { reach } => reach + 16.0,
        Delivery::Pellets { spread, range, .. } => range.min(60.0 / spread[0]),
        Delivery::Beam { range } | Delivery::Rail { range } => range + 16.0,
        Delivery::Missile { speed } => speed * 1.2,
        Delivery::Lobbed { speed, .. } => speed,
    }
}
