//! Replays a skill from a given body, and varies its timing until it lands.

use super::Skill;
use super::frame::pursuit;
use crate::motion::steering;
use fragmime_arena::{Movement, blast_push, carry, missile_flight};
use fragmime_core::{Angles, Body, Command, TICK_S, Vec2, Vec3, wrap_degrees};
use fragmime_learn::Rng;
use fragmime_nav::is_free;
use fragmime_world::{Contents, Space};
use rand::Rng as _;
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

const LINE_UP_TICKS: [u8; 4] = [0, 16, 32, 56];
const OVERTIME_TICKS: usize = 40;
const VIEW_GAIN: f32 = 0.25;
const FASTEST_CORRECTION: f32 = 10.0;
const JUMP_PATIENCE_TICKS: u8 = 7;
const LANDING_RADIUS: f32 = 110.0;
const LANDING_HEIGHT: f32 = 20.0;
const BRAKING_TICKS: usize = 30;
/// From a standstill, a runner gains about this much speed each tick.
const GAIN_PER_TICK: f32 = 32.0;

/// How one try differs from the person's run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timing {
    /// First walk to the start and face the right way for this long.
    line_up_ticks: u8,
    /// Then start from this far behind it.
    back: f32,
    /// And get up to the person's speed for this long.
    run_in_ticks: f32,
    yaw: f32,
    /// Added to the yaw once in the air.
    veer: f32,
    pitch: f32,
    pursuit: f32,
    /// Of the take-off, and of the shot with it.
    leap_ticks: f32,
    /// Of the shot.
    delay_ticks: f32,
}

/// A command and the body that it leads to.
pub type Script = Vec<(Command, Body)>;

pub struct Attempt<'a> {
    pub skill: &'a Skill,
    pub movement: &'a dyn Movement,
    pub space: Space<'a>,
    pub body: Body,
    pub view: Angles,
    /// Until the gun can fire again.
    pub reload_ticks: usize,
}

pub struct Search {
    pub found: Option<(Timing, Script)>,
    /// How many movement steps it took.
    pub effort: usize,
}

impl Timing {
    /// The person's own run, for a body that must first get up to their `speed`.
    pub fn from_rest(speed: f32) -> Self {
        let run_in_ticks = speed / GAIN_PER_TICK;
        let back = speed * run_in_ticks * TICK_S * 0.6;
        Self { line_up_ticks: LINE_UP_TICKS[2], back, run_in_ticks, ..Self::default() }
    }

    pub fn is_same_run(self, other: Self) -> bool {
        self == Self { line_up_ticks: self.line_up_ticks, ..other }
    }

    pub fn is_valid(&self) -> bool {
        let Self { back, run_in_ticks, yaw, veer, pitch, pursuit, leap_ticks, delay_ticks, .. } =
            *self;
        [back, run_in_ticks, yaw, veer, pitch, pursuit, leap_ticks, delay_ticks]
            .iter()
            .all(|value| value.abs() < 100.0)
    }

    fn varied(self, rng: &mut Rng) -> Self {
        let boldness = [0.25, 0.5, 1.0][rng.gen_range(0..3)];
        let line_up_ticks = if rng.gen_bool(0.25) {
            LINE_UP_TICKS[rng.gen_range(0..LINE_UP_TICKS.len())]
        } else {
            self.line_up_ticks
        };
        let mut vary = |value: f32, spread: f32, least, most| {
            (value + spread * boldness * rng.sample::<f32, _>(StandardNormal)).clamp(least, most)
        };
        Self {
            line_up_ticks,
            back: vary(self.back, 16.0, -16.0, 64.0),
            run_in_ticks: vary(self.run_in_ticks, 4.0, 0.0, 24.0),
            yaw: vary(self.yaw, 6.0, -25.0, 25.0),
            veer: vary(self.veer, 8.0, -40.0, 40.0),
            leap_ticks: vary(self.leap_ticks, 2.0, -8.0, 8.0),
            pitch: vary(self.pitch, 6.0, -25.0, 25.0),
            pursuit: vary(self.pursuit, 0.4, 0.0, 1.5),
            delay_ticks: vary(self.delay_ticks, 2.5, -10.0, 6.0),
        }
    }
}

impl Attempt<'_> {
    /// Tries the skill's own timings, the hastiest first, and then climbs from the best toward one that lands.
    pub fn search(&self, tries: usize, rng: &mut Rng) -> Search {
        let mut known = LINE_UP_TICKS.into_iter().flat_map(|line_up_ticks| {
            self.skill.timings.iter().map(move |&timing| Timing { line_up_ticks, ..timing })
        });
        let mut best = (Timing::default(), f32::INFINITY);
        let (mut script, mut effort) = (Script::new(), 0);
        for _ in 0..tries {
            let timing = known.next().unwrap_or_else(|| best.0.varied(rng));
            let miss = self.run(timing, &mut script);
            effort += script.len();
            if miss == 0.0 {
                return Search { found: Some((timing, script)), effort };
            }
            if miss <= best.1 {
                best = (timing, miss);
            }
        }
        Search { found: None, effort }
    }

    /// How near to the landing the flight came; 0 if it landed.
    fn run(&self, timing: Timing, script: &mut Script) -> f32 {
        let (skill, game) = (self.skill, self.space.world.game());
        let lead_ticks = usize::from(timing.line_up_ticks) + timing.run_in_ticks as usize;
        let shifted =
            |tick: usize, by: f32| (lead_ticks + tick).saturating_add_signed(by.round() as isize);
        let leap_tick = shifted(skill.take_off_tick, timing.leap_ticks);
        let fire_tick = skill
            .blast
            .map(|blast| shifted(blast.fire_tick, timing.leap_ticks + timing.delay_ticks));
        let (mut body, mut view, mut patience, mut miss) = (self.body, self.view, 0u8, f32::MAX);
        let mut explosion: Option<(Vec3, usize)> = None;
        script.clear();
        if fire_tick.is_some_and(|tick| tick < self.reload_ticks) {
            return miss;
        }
        for tick in 0..lead_ticks + self.skill.frames.len() + OVERTIME_TICKS {
            let played = tick.checked_sub(lead_ticks);
            let mut command = match played {
                Some(played) => self.follow(played, timing, &body, view),
                None => self.prepare(tick, timing, &body, view),
            };
            let hops = played
                .filter(|&played| played < skill.take_off_tick)
                .is_some_and(|played| self.skill.frames[played].takes_off);
            let takes_off = hops || (tick == leap_tick && self.leaps());
            patience = if takes_off { JUMP_PATIENCE_TICKS } else { patience.saturating_sub(1) };
            (command.jump, command.fire) =
                (patience > 0 && !body.jump_held, fire_tick == Some(tick));
            let outcome = self.movement.step(&mut body, &command, self.space);
            (view, patience) = (command.view, if outcome.jumped { 0 } else { patience });
            if matches!(outcome.liquid, Contents::Lava | Contents::Slime)
                || carry(&mut body, self.space.world).is_some()
            {
                break;
            }
            if let Some(blast) = skill.blast {
                if command.fire {
                    explosion = missile_flight(game, blast.weapon, body.origin, view, self.space)
                        .map(|(point, ticks)| (point, tick + ticks));
                }
                if let Some((point, _)) = explosion.filter(|explosion| explosion.1 == tick) {
                    body.velocity += blast_push(game, blast.weapon, point, body.origin, true).1;
                }
            }
            script.push((command, body));
            if tick > leap_tick {
                let offset = body.origin - skill.landing;
                // Being too low is what makes a jump fail.
                miss = miss.min(1.0 + offset.with_z(offset.z.min(0.0) * 4.0).length());
                if body.on_ground
                    && offset.z.abs() < LANDING_HEIGHT
                    && offset.length() < LANDING_RADIUS
                    && self.is_on_the_landing(body.origin)
                    && self.can_stop(body, view)
                {
                    return 0.0;
                }
                let has_fired = fire_tick.is_none_or(|fire_tick| tick > fire_tick + 10);
                if has_fired && body.velocity.z < 0.0 && offset.z < -4.0 * LANDING_HEIGHT {
                    break;
                }
            }
        }
        miss
    }

    /// Whether the person jumped, and did not just run off an edge or let the blast lift them.
    fn leaps(&self) -> bool {
        self.skill.frames[self.skill.take_off_tick..].iter().take(2).any(|frame| frame.takes_off)
    }

    /// Whether the body can brake before it skids off what it has landed on.
    fn can_stop(&self, mut body: Body, view: Angles) -> bool {
        for _ in 0..BRAKING_TICKS {
            if body.on_ground && body.speed() < 100.0 {
                return true;
            }
            let command = push(-body.velocity.truncate().normalize_or_zero(), view);
            self.movement.step(&mut body, &command, self.space);
        }
        false
    }

    /// Not merely near it, on the wrong side of the gap.
    fn is_on_the_landing(&self, origin: Vec3) -> bool {
        let (landing, take_off) =
            (self.skill.landing, self.skill.frames[self.skill.take_off_tick].origin);
        origin.distance(landing) * 2.0 < origin.distance(take_off)
            && is_free(self.space.world.into(), origin, landing)
    }

    fn prepare(&self, tick: usize, timing: Timing, body: &Body, view: Angles) -> Command {
        let first = &self.skill.frames[0];
        let heading = first.velocity.truncate().normalize_or_zero();
        let wanted_velocity = match tick < usize::from(timing.line_up_ticks) {
            true => (((self.skill.start - body.origin).truncate() - heading * timing.back) * 9.0)
                .clamp_length_max(self.space.world.game().run_speed()),
            false => first.velocity.truncate() * 1.2,
        };
        let view =
            self.turned(view, Angles::default(), first.view.turned(Angles::new(0.0, timing.yaw)));
        push((wanted_velocity - body.velocity.truncate()) / 90.0, view)
    }

    fn follow(&self, played: usize, timing: Timing, body: &Body, view: Angles) -> Command {
        let at = played.min(self.skill.frames.len() - 1);
        let frame = &self.skill.frames[at];
        let pitch = if self.skill.blast.is_some() { timing.pitch } else { 0.0 };
        let veer =
            timing.veer * (played.saturating_sub(self.skill.take_off_tick) as f32 / 20.0).min(1.0);
        let meant = frame.view.turned(Angles::new(
            pitch,
            timing.yaw + veer + pursuit(&self.skill.frames[at..], body.origin, timing.pursuit),
        ));
        let view =
            self.turned(view, if at == played { frame.turn } else { Angles::default() }, meant);
        frame.keys.turned(wrap_degrees(meant.yaw - view.yaw)).press(Command::idle(view), frame.up)
    }

    fn turned(&self, view: Angles, turn: Angles, meant: Angles) -> Angles {
        let error = view.turned(turn).turn_to(meant).scaled(VIEW_GAIN);
        let bounded = |degrees: f32| degrees.clamp(-FASTEST_CORRECTION, FASTEST_CORRECTION);
        let view = view.turned(turn).turned(Angles::new(bounded(error.pitch), bounded(error.yaw)));
        Angles::new(self.space.world.game().clamp_pitch(view.pitch), view.yaw)
    }
}

fn push(direction: Vec2, view: Angles) -> Command {
    steering::push(direction, view).press(Command::idle(view), 0)
}
