//! When lifts, doors, buttons and trains start, stop and turn back.

use super::{Deathmatch, Rulebook, after};
use fragmime_core::{Aabb, SoundKind, TICK_S, Vec3};
use fragmime_world::{Mover, MoverKind};

/// A raised lift leaves this long after it was last touched.
const LIFT_LINGER_MS: u32 = 1000;

pub(super) struct MoverState {
    pub offset: Vec3,
    /// The stop that it is at or is heading for.
    stop: usize,
    /// On the way back to its first stop.
    returning: bool,
    phase: Phase,
    speed: f32,
    pub crush_ready_ms: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Resting,
    Moving,
    Waiting { until_ms: u32 },
}

impl MoverState {
    pub fn at_start(mover: &Mover) -> Self {
        let runs = mover.kind == MoverKind::Train && mover.name.is_none();
        Self {
            offset: mover.stops[0].offset,
            stop: 0,
            returning: false,
            phase: if runs { Phase::Waiting { until_ms: 0 } } else { Phase::Resting },
            speed: 0.0,
            crush_ready_ms: 0,
        }
    }
}

impl<R: Rulebook> Deathmatch<'_, R> {
    pub(super) fn mover_bounds(&self, row: usize) -> Aabb {
        self.world.layout().movers[row].bounds.moved(self.movers[row].offset)
    }

    pub(super) fn touch_mover(&mut self, row: usize) {
        match (self.world.layout().movers[row].kind, &mut self.movers[row].phase) {
            (MoverKind::Lift, Phase::Waiting { until_ms }) => {
                *until_ms = self.now_ms + LIFT_LINGER_MS;
            }
            _ => self.activate(row),
        }
    }

    /// Starts a mover, and those linked to it.
    pub(super) fn activate(&mut self, row: usize) {
        let movers = &self.world.layout().movers;
        for linked in (0..movers.len()).filter(|&other| movers[other].group == movers[row].group) {
            self.start(linked);
        }
    }

    fn start(&mut self, row: usize) {
        let (mover, state) = (&self.world.layout().movers[row], &mut self.movers[row]);
        match (mover.kind, state.phase) {
            (_, Phase::Resting) => self.depart(row),
            (MoverKind::Door | MoverKind::Button, Phase::Moving) if state.returning => {
                self.depart(row);
            }
            (MoverKind::Door, Phase::Waiting { .. }) => {
                let until_ms = after(self.now_ms, mover.stops[state.stop].wait_s);
                state.phase = Phase::Waiting { until_ms };
            }
            _ => {}
        }
    }

    /// Heads for the next stop: a train goes round, and the others there and back.
    fn depart(&mut self, row: usize) {
        let (mover, state) = (&self.world.layout().movers[row], &mut self.movers[row]);
        let last = mover.stops.len() - 1;
        if last == 0 {
            state.phase = Phase::Resting;
            return;
        }
        if mover.kind == MoverKind::Train {
            state.stop = (state.stop + 1) % mover.stops.len();
        } else {
            state.returning = state.stop == last || state.returning && state.stop > 0;
            state.stop = if state.returning { state.stop - 1 } else { state.stop + 1 };
        }
        (state.phase, state.speed) = (Phase::Moving, 0.0);
        let opening = !state.returning && state.stop == 1;
        if opening && matches!(mover.kind, MoverKind::Door | MoverKind::SecretDoor) {
            self.wiring.send(self.now_ms, mover.target.as_deref());
        }
        if opening || mover.kind != MoverKind::Button {
            self.mover_sound(row);
        }
    }

    fn reach_stop(&mut self, row: usize) {
        let (mover, state) = (&self.world.layout().movers[row], &mut self.movers[row]);
        let wait_s = mover.stops[state.stop].wait_s;
        let rests = if mover.kind == MoverKind::Train { wait_s < 0.0 } else { state.stop == 0 };
        let until_ms = after(self.now_ms, wait_s);
        state.phase = if rests { Phase::Resting } else { Phase::Waiting { until_ms } };
        match mover.kind {
            MoverKind::Button if rests => {}
            MoverKind::Button => self.wiring.send(self.now_ms, mover.target.as_deref()),
            _ => self.mover_sound(row),
        }
    }

    fn mover_sound(&mut self, row: usize) {
        self.world_sound(SoundKind::Mover, self.mover_bounds(row).centre());
    }

    pub(super) fn run_movers(&mut self) {
        for row in 0..self.movers.len() {
            match self.movers[row].phase {
                Phase::Moving => self.travel(row),
                Phase::Waiting { until_ms } if self.now_ms >= until_ms => self.depart(row),
                _ => {}
            }
        }
    }

    fn travel(&mut self, row: usize) {
        let (mover, state) = (&self.world.layout().movers[row], &mut self.movers[row]);
        let goal = mover.stops[state.stop].offset;
        state.speed = mover.acceleration.map_or(mover.speed, |rate| {
            let can_stop_from = (2.0 * rate * state.offset.distance(goal)).sqrt();
            (state.speed + rate * TICK_S).min(can_stop_from).min(mover.speed)
        });
        let offset = state.offset.move_towards(goal, state.speed * TICK_S);
        match self.shove(row, offset) {
            Ok(()) if offset == goal => self.reach_stop(row),
            Ok(()) => {}
            Err(blocker) => {
                self.crush(row, blocker);
                // One that is meant to stay where it is going presses on.
                let comes_back = mover.stops[1].wait_s >= 0.0;
                if comes_back && matches!(mover.kind, MoverKind::Lift | MoverKind::Door) {
                    self.depart(row);
                }
            }
        }
    }
}
