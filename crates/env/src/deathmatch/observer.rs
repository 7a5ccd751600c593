//! The bot's memory, on the clock that all players share.

use fragmime_bot::Stage;
use fragmime_bot::features::external;
use fragmime_bot::memory::{Faculties, Memory, Moment};
use fragmime_bot::policy::GunMask;
use fragmime_core::{Command, Observation, PlayerId, WeaponId};

pub(super) struct Observer<'a> {
    pub stage: &'a Stage<'a>,
    pub memory: Memory<'a>,
    /// From a life's first decision until its end.
    is_playing: bool,
    /// In the last tick. A demo has no exact state of a life's first, so no decision begins there.
    was_alive: bool,
    /// Since the last decision. The memory learns of it at the next, and so keeps its beat.
    was_relocated: bool,
    /// While it was not playing. That is all that a demo tells of such a time.
    died: Vec<PlayerId>,
}

impl<'a> Observer<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        let (delay_ms, wandering) =
            (stage.bot.config.reaction.delay_ms, &stage.knowledge.wandering);
        let memory = Memory::new(&stage.terrain, Faculties::full(delay_ms, Some(wandering)));
        Self {
            stage,
            memory,
            is_playing: false,
            was_alive: false,
            was_relocated: false,
            died: Vec::new(),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Each tick. `is_due` says that a decision begins with it.
    pub fn update(&mut self, seen: &mut Observation, is_due: bool) {
        self.was_relocated |= seen.relocated;
        let may_begin = std::mem::replace(&mut self.was_alive, seen.alive) && is_due;
        if !(seen.alive && (self.is_playing || may_begin)) {
            self.died.append(&mut seen.opponents_died);
            self.is_playing = false;
            return self.memory.end_life();
        }
        self.is_playing = true;
        seen.relocated = is_due && std::mem::take(&mut self.was_relocated);
        seen.opponents_died.append(&mut self.died);
        // Demos do not keep them.
        seen.reports.clear();
        self.memory.update(seen, &self.stage.terrain);
    }

    /// For a break in a recording.
    pub fn end_life(&mut self) {
        (self.is_playing, self.was_alive) = (false, false);
        self.memory.end_life();
    }

    /// Each tick of play, with what was sent.
    pub fn note(&mut self, seen: &Observation, command: &Command, weapon: WeaponId) {
        self.memory.note(seen, command, weapon, &self.stage.terrain);
    }

    pub fn observe(&self, seen: &Observation, row: &mut [f32]) {
        match self.is_playing {
            true => external::write(self.moment(seen), row),
            false => row.fill(0.0),
        }
    }

    pub fn guns(&self, seen: &Observation) -> GunMask {
        let mask = || self.memory.gun.mask(self.stage.terrain.rules, &seen.inventory, seen.time_ms);
        if self.is_playing { mask() } else { GunMask::default() }
    }

    fn moment<'b>(&'b self, seen: &'b Observation) -> Moment<'b> {
        Moment { seen, memory: &self.memory, terrain: &self.stage.terrain }
    }
}
