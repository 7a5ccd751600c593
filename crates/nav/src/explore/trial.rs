//! One straight run, jump, crawl or swim in the real physics, and where it ends.

use crate::simulator::STEP_MS;
use crate::{EdgeKind, Simulator, is_supported};
use fragmime_arena::Carried;
use fragmime_core::{Angles, Body, Command, Vec2, Vec3};
use fragmime_world::Contents;

const KEY_SPEED: i16 = 400;
/// Below full speed, so that only jumps with something to spare are found.
const LEAP_SPEED: i16 = 295;
const CREEP_SPEED: i16 = 110;
/// In steps: enough for a long ladder or a wind tunnel.
const LONGEST_TRIAL: usize = 280;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    Run,
    /// Slowly, to drop onto what a runner flies over.
    Creep,
    Crawl,
    /// A run-up to the brink or the obstacle, and a jump.
    Leap,
}

#[derive(Clone, Copy)]
pub(super) struct Trial<'a> {
    pub sim: Simulator<'a>,
    pub start: Vec3,
    pub target: Vec3,
    pub gait: Gait,
    /// Which way to steer once a pad has thrown the body.
    pub drift: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub end: Vec3,
    pub kind: EdgeKind,
    pub via: Option<Vec3>,
    /// The row of the layout's teleporter, at whose exit it ends.
    pub teleporter: Option<usize>,
}

impl<'a> Trial<'a> {
    pub fn new(sim: Simulator<'a>, start: Vec3, target: Vec3, gait: Gait) -> Self {
        Self { sim, start, target, gait, drift: Vec2::ZERO }
    }

    /// Heads for the target, and past it until there is something to stand on or swim in. `None` if that harms.
    pub fn run(&self) -> Option<Outcome> {
        let (along, length) = (self.target - self.start).normalize_and_length();
        self.run_until(|body| (body.origin - self.start).dot(along) >= length - 4.0)
    }

    /// `has_arrived` is asked at every step.
    pub fn run_until(&self, mut has_arrived: impl FnMut(&Body) -> bool) -> Option<Outcome> {
        let (world, along) = (self.sim.space.world, (self.target - self.start).normalize_or_zero());
        let mut body = self.sim.body_at(self.start);
        let (was_swimming, mut command) = (body.is_swimming(), self.setting_out(&body));
        if self.gait == Gait::Run && !was_swimming {
            body.velocity = along.with_z(0.0) * world.game().run_speed() * 0.8;
        }
        let (mut kind, mut via, mut brink) = (EdgeKind::Walk, None, None);
        for step in 0..LONGEST_TRIAL {
            let before = body;
            let tick = self.sim.step(&mut body, &command);
            if tick.harmful {
                return None;
            }
            let is_there = has_arrived(&body);
            let is_stopped = (body.origin - before.origin).dot(along) < 0.3 && step > 3;
            match tick.carried {
                Some(Carried::Teleported { teleporter, .. }) => {
                    let bounds = world.layout().teleporters[teleporter].bounds;
                    let core = bounds.grown(-(bounds.size() / 2.0).min(Vec3::splat(24.0)));
                    let inside = before.origin.max(core.min).min(core.max);
                    let via =
                        Some(if was_swimming { inside } else { inside.with_z(before.origin.z) });
                    let (end, teleporter) = (body.origin, Some(teleporter));
                    let outcome = Outcome { end, kind: EdgeKind::Teleport, via, teleporter };
                    return (kind == EdgeKind::Walk).then_some(outcome);
                }
                Some(Carried::Pushed) if self.gait == Gait::Leap => return None,
                Some(Carried::Pushed) if kind != EdgeKind::Push => {
                    (kind, via) = (EdgeKind::Push, Some(body.origin + along * 10.0));
                    command = keys(self.drift.extend(0.0), KEY_SPEED);
                }
                None if body.on_ladder && self.gait == Gait::Run && kind == EdgeKind::Walk => {
                    (kind, via, command.up) = (EdgeKind::Ladder, Some(body.origin), KEY_SPEED);
                }
                _ => {}
            }
            if kind == EdgeKind::Ladder && !body.on_ladder {
                command.up = 0;
            }
            if !body.is_swimming() && was_swimming && kind != EdgeKind::Ladder {
                // Out of the water the same key would jump.
                command.up = command.up.min(0);
            }
            if before.on_ground && !body.on_ground && !was_swimming {
                brink = brink.or(Some(body.origin.with_z(before.origin.z)));
                command.forward *= i16::from(self.gait != Gait::Creep);
            }
            if self.gait == Gait::Leap && kind == EdgeKind::Walk {
                if is_there || is_stopped || !body.on_ground {
                    (body, kind, via, command.jump) =
                        (before, EdgeKind::Jump, Some(before.origin), true);
                }
            } else if is_supported(&body) && tick.carried.is_none() && !body.on_ladder {
                let has_dropped = brink.is_some_and(|it| it.z - body.origin.z > 20.0);
                if is_there || is_stopped || has_dropped || kind != EdgeKind::Walk {
                    let (kind, via) = match kind {
                        EdgeKind::Walk if was_swimming => (EdgeKind::Swim, None),
                        EdgeKind::Walk if has_dropped => (EdgeKind::Drop, brink),
                        EdgeKind::Walk if body.is_swimming() => (EdgeKind::Swim, None),
                        EdgeKind::Walk if self.gait == Gait::Crawl => (EdgeKind::Crouch, None),
                        _ => (kind, via),
                    };
                    return Some(Outcome { end: body.origin, kind, via, teleporter: None });
                }
                brink = None;
            }
        }
        None
    }

    fn setting_out(&self, body: &Body) -> Command {
        let way = self.target - self.start;
        let speed = match self.gait {
            Gait::Run | Gait::Crawl => KEY_SPEED,
            Gait::Creep => CREEP_SPEED,
            Gait::Leap => LEAP_SPEED,
        };
        // Keeping to the surface is what lets a swimmer leap out.
        let is_afloat =
            self.sim.space.world.contents(self.start + Vec3::Z * 40.0) != Contents::Water;
        let up = match way.z {
            _ if self.gait == Gait::Crawl => -KEY_SPEED,
            _ if !body.is_swimming() => 0,
            ..0.0 => -KEY_SPEED,
            0.0 if !is_afloat => 0,
            _ => KEY_SPEED,
        };
        Command { up, ..keys(way, speed) }
    }
}

fn keys(way: Vec3, speed: i16) -> Command {
    let forward = if way.truncate() == Vec2::ZERO { 0 } else { speed };
    Command { msec: STEP_MS, forward, ..Command::idle(Angles::along(way.with_z(0.0))) }
}
