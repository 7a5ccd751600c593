//! Triggers, teleporters, and the names by which one thing sets off another.

use super::{Deathmatch, Rulebook, after};
use crate::movement::{Carried, carry};
use fragmime_core::{Aabb, Angles};
use fragmime_world::Layout;

/// How long a named teleporter works for after it is fired.
const TELEPORTER_OPEN_MS: u32 = 200;
/// Bounds the work on a map whose relays fire each other in a multiplying loop.
const MAX_SIGNALS: usize = 256;

pub(super) struct Wiring<'a> {
    triggers: Vec<TriggerState>,
    teleporters_open_until_ms: Vec<u32>,
    /// Names to be fired, and when.
    signals: Vec<(u32, &'a str)>,
}

#[derive(Clone, Copy, Default)]
struct TriggerState {
    ready_ms: u32,
    uses: u32,
}

impl<'a> Wiring<'a> {
    pub fn new(layout: &Layout) -> Self {
        Self {
            triggers: vec![TriggerState::default(); layout.triggers.len()],
            teleporters_open_until_ms: vec![0; layout.teleporters.len()],
            signals: Vec::new(),
        }
    }

    pub fn send(&mut self, due_ms: u32, target: Option<&'a str>) {
        if self.signals.len() < MAX_SIGNALS {
            self.signals.extend(target.map(|name| (due_ms, name)));
        }
    }
}

impl<R: Rulebook> Deathmatch<'_, R> {
    pub(super) fn touch_triggers(&mut self, slot: usize) {
        let layout = self.world.layout();
        let (body, reach) = (self.players[slot].bounds(), self.players[slot].reach());
        for (row, trigger) in layout.triggers.iter().enumerate() {
            if !trigger.shootable && trigger.bounds.is_some_and(|bounds| bounds.overlaps(reach)) {
                self.trip(row);
            }
        }
        for (row, mover) in layout.movers.iter().enumerate() {
            if mover.zone.is_some_and(|zone| zone.overlaps(body)) {
                self.touch_mover(row);
            }
        }
        let entry = self.players[slot].body.origin;
        if let Some(Carried::Teleported { yaw, .. }) =
            carry(&mut self.players[slot].body, self.world)
        {
            return self.finish_teleport(slot, entry, yaw);
        }
        let mut teleporters = layout.teleporters.iter().zip(&self.wiring.teleporters_open_until_ms);
        let open = teleporters.find(|(each, ms)| self.now_ms < **ms && each.bounds.overlaps(reach));
        if let Some((teleporter, _)) = open {
            let body = &mut self.players[slot].body;
            body.origin = teleporter.exit;
            body.velocity = Angles::new(0.0, teleporter.yaw).forward() * R::TABLE.teleport_speed;
            body.on_ground = false;
            self.finish_teleport(slot, entry, teleporter.yaw);
        }
    }

    /// Those that are waiting to be shot.
    pub(super) fn shootable_triggers(&self) -> impl Iterator<Item = (usize, Aabb)> {
        let triggers = self.world.layout().triggers.iter().enumerate();
        triggers
            .filter(|(row, each)| {
                each.shootable && self.now_ms >= self.wiring.triggers[*row].ready_ms
            })
            .filter_map(|(row, trigger)| Some((row, trigger.bounds?)))
    }

    pub(super) fn trip(&mut self, row: usize) {
        let (trigger, state) = (&self.world.layout().triggers[row], &mut self.wiring.triggers[row]);
        if self.now_ms < state.ready_ms {
            return;
        }
        state.uses += 1;
        if state.uses >= trigger.count {
            *state = TriggerState { ready_ms: after(self.now_ms, trigger.wait_s), uses: 0 };
            let due_ms = after(self.now_ms, trigger.delay_s.max(0.0));
            self.wiring.send(due_ms, trigger.target.as_deref());
        }
    }

    /// A chain of relays advances one link a tick, so a loop cannot hang the match.
    pub(super) fn deliver_signals(&mut self) {
        let due = self.wiring.signals.extract_if(.., |&mut (due_ms, _)| due_ms <= self.now_ms);
        for (_, name) in due.collect::<Vec<_>>() {
            self.fire_name(name);
        }
    }

    fn fire_name(&mut self, name: &str) {
        let layout = self.world.layout();
        let is_named = |own: &Option<String>| own.as_deref() == Some(name);
        for row in (0..layout.triggers.len()).filter(|&row| is_named(&layout.triggers[row].name)) {
            self.trip(row);
        }
        for row in (0..layout.movers.len()).filter(|&row| is_named(&layout.movers[row].name)) {
            self.activate(row);
        }
        let open_until = self.wiring.teleporters_open_until_ms.iter_mut();
        for (_, until_ms) in
            layout.teleporters.iter().zip(open_until).filter(|t| is_named(&t.0.name))
        {
            *until_ms = self.now_ms + TELEPORTER_OPEN_MS;
        }
    }
}
