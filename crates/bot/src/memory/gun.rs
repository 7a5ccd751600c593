//! The gun as its player knows it: from their own commands, so that ping never enters.

use crate::policy::{DECISION_MS, DECISION_S, Gun, GunMask};
use crate::weapons::{Class, is_automatic, slot, slots, switching_is_slow};
use fragmime_core::{Game, Inventory, Rules, TICK_MS, WeaponId};

const RATE_S: f32 = 5.0;

#[derive(Clone, Debug, Default)]
pub struct GunState {
    /// `None` until a life begins.
    held: Option<WeaponId>,
    pub ready_ms: u32,
    pub trigger_down: bool,
    /// By [`Class`]: when one was last fired, and the running share of time spent firing it.
    pub shot_ms: [Option<u32>; Class::COUNT],
    pub rates: [f32; Class::COUNT],
}

impl GunState {
    pub fn held(&self) -> WeaponId {
        self.held.unwrap_or_default()
    }

    /// At each decision. An empty gun gives way to whatever the game has drawn.
    pub(crate) fn look_back(&mut self, rules: Rules, inventory: &Inventory) {
        self.held =
            self.held.filter(|&it| inventory.can_fire(rules, it)).or(Some(inventory.weapon));
        self.rates.iter_mut().for_each(|rate| *rate *= 1.0 - DECISION_S / RATE_S);
    }

    /// What can be done in the decision that begins now.
    pub fn mask(&self, rules: Rules, inventory: &Inventory, now_ms: u32) -> GunMask {
        if self.ready_ms > now_ms + DECISION_MS - TICK_MS {
            return GunMask::default();
        }
        let is_slow = switching_is_slow(rules.game);
        let loaded = rules.game.weapon_ids().filter(|&it| inventory.can_fire(rules, it));
        let uses = loaded.flat_map(|weapon| {
            let (slot, is_held) = (slot(rules.game, weapon) as u8, weapon == self.held());
            [
                (is_held || !is_slow).then_some(Gun::Fire(slot)),
                (!is_held).then_some(Gun::Draw(slot)),
            ]
        });
        uses.flatten().chain([Gun::Idle]).collect()
    }

    /// The trigger and the weapon that carry out a decision.
    pub fn hand(&self, game: Game, gun: Gun) -> (bool, WeaponId) {
        let weapon = |slot: u8| slots(game)[usize::from(slot)].unwrap_or(self.held());
        match gun {
            Gun::Busy => (self.trigger_down && is_automatic(game.weapon(self.held())), self.held()),
            Gun::Idle => (false, self.held()),
            Gun::Fire(slot) => (true, weapon(slot)),
            Gun::Draw(slot) => (false, weapon(slot)),
        }
    }

    /// Each tick, with what was sent.
    pub(crate) fn note(&mut self, game: Game, now_ms: u32, fire: bool, weapon: WeaponId) {
        let switch_ms = game.switch_ms(self.held(), weapon);
        if switch_ms > 0 {
            self.ready_ms = self.ready_ms.max(now_ms) + switch_ms;
        }
        (self.held, self.trigger_down) = (Some(weapon), fire);
        if fire && now_ms >= self.ready_ms {
            let spec = game.weapon(weapon);
            // A held trigger keeps the weapon's rate, not the tick's.
            let fired_ms = if now_ms - self.ready_ms < TICK_MS { self.ready_ms } else { now_ms };
            self.ready_ms = fired_ms + spec.refire_ms;
            self.shot_ms[Class::of(spec) as usize] = Some(now_ms);
            self.rates[Class::of(spec) as usize] += spec.refire_ms as f32 / 1000.0 / RATE_S;
        }
    }
}
