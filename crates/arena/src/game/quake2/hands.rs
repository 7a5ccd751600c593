//! Raising, lowering, winding up and spinning weapons: when a shot leaves.

use super::Match;
use crate::game::deathmatch::next_beat;
use fragmime_core::quake2::{
    BFG, BLASTER, CHAINGUN, FRAME_MS, HAND_GRENADES, HYPERBLASTER, MACHINEGUN, RAILGUN, SHOTGUN,
    SUPER_SHOTGUN,
};
use fragmime_core::{Delivery, WeaponId};

/// What an empty gun gives way to, best first. Explosives are never drawn unasked.
const FALLBACKS: [WeaponId; 6] =
    [RAILGUN, HYPERBLASTER, CHAINGUN, MACHINEGUN, SUPER_SHOTGUN, SHOTGUN];
/// The frames of a burst from which the chaingun fires two bullets, and three.
const CHAINGUN_GEARS: [u32; 2] = [4, 9];
/// In top gear, the chaingun can stop only once in this many frames.
const CHAINGUN_TURN: u32 = 7;
const CHAINGUN_RUN_DOWN: u32 = 10;
const HYPERBLASTER_TURN: u32 = 6;
const HYPERBLASTER_RUN_DOWN: u32 = 9;

#[derive(Default)]
pub(super) struct Hands {
    /// The weapon to draw as soon as the present one is idle.
    pub next: Option<WeaponId>,
    /// What goes on until the gun is next ready.
    phase: Phase,
}

#[derive(Clone, Copy, Default)]
enum Phase {
    #[default]
    Idle,
    Lowering,
    Spinning {
        frame: u32,
    },
    Charging,
    /// With a grenade in hand, which could first be thrown at the gun's ready time.
    Cooking,
}

impl Match<'_> {
    pub(super) fn handle_weapon(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let inventory = player.inventory;
        let wanted = player.life.wanted_weapon.take();
        let hands = &mut player.life.own.hands;
        let is_change = |&it: &_| it != inventory.weapon && inventory.can_fire(self.rules, it);
        hands.next = wanted.filter(is_change).or(hands.next);
        if self.now_ms < player.life.gun_ready_ms {
            return;
        }
        match hands.phase {
            Phase::Idle => self.begin(slot),
            Phase::Lowering => self.raise(slot),
            Phase::Spinning { frame } if inventory.weapon == CHAINGUN => {
                self.spin_chaingun(slot, frame);
            }
            Phase::Spinning { frame } => self.spin_hyperblaster(slot, frame),
            Phase::Charging => self.discharge(slot),
            Phase::Cooking => self.cook(slot),
        }
    }

    fn enter(&mut self, slot: usize, phase: Phase, lasts_ms: u32) {
        let life = &mut self.players[slot].life;
        life.own.hands.phase = phase;
        life.gun_ready_ms = next_beat(life.gun_ready_ms, self.now_ms, lasts_ms);
    }

    fn is_loaded(&self, slot: usize, weapon: WeaponId) -> bool {
        self.players[slot].inventory.can_fire(self.rules, weapon)
    }

    fn begin(&mut self, slot: usize) {
        let player = &self.players[slot];
        let (weapon, fires) = (player.inventory.weapon, player.command.fire);
        let spec = self.rules.game.weapon(weapon);
        if player.life.own.hands.next.is_some() {
            self.enter(slot, Phase::Lowering, spec.lower_ms);
        } else if fires && !self.is_loaded(slot, weapon) {
            let fallback = FALLBACKS.into_iter().find(|&other| self.is_loaded(slot, other));
            self.players[slot].life.own.hands.next = Some(fallback.unwrap_or(BLASTER));
        } else if fires {
            match weapon {
                CHAINGUN => self.spin_chaingun(slot, 0),
                HYPERBLASTER => self.spin_hyperblaster(slot, 0),
                HAND_GRENADES => self.enter(slot, Phase::Cooking, spec.wind_up_ms),
                BFG => {
                    self.report(slot, BFG);
                    self.enter(slot, Phase::Charging, spec.wind_up_ms);
                }
                _ => {
                    self.fire(slot, weapon);
                    self.enter(slot, Phase::Idle, spec.refire_ms);
                }
            }
        }
    }

    fn raise(&mut self, slot: usize) {
        let player = &mut self.players[slot];
        let weapon = player.life.own.hands.next.take().unwrap_or(BLASTER);
        player.inventory.weapon = weapon;
        self.enter(slot, Phase::Idle, self.rules.game.weapon(weapon).raise_ms);
    }

    /// Once started, it fires until a frame at which it can stop.
    fn spin_chaingun(&mut self, slot: usize, frame: u32) {
        let held = self.players[slot].command.fire && self.is_loaded(slot, CHAINGUN);
        let [second, top] = CHAINGUN_GEARS;
        if frame == top && !held {
            return self.enter(slot, Phase::Idle, FRAME_MS);
        }
        let bullets = if frame >= top { 3 } else { 1 + u32::from(frame >= second && held) };
        for _ in 0..bullets {
            if self.is_loaded(slot, CHAINGUN) {
                self.fire(slot, CHAINGUN);
            }
        }
        if frame > top && (frame - top).is_multiple_of(CHAINGUN_TURN) && !held {
            self.enter(slot, Phase::Idle, (1 + CHAINGUN_RUN_DOWN) * FRAME_MS);
        } else {
            self.enter(slot, Phase::Spinning { frame: frame + 1 }, FRAME_MS);
        }
    }

    /// It fires only while the trigger is held, but finishes its turn and runs down.
    fn spin_hyperblaster(&mut self, slot: usize, frame: u32) {
        let held = self.players[slot].command.fire && self.is_loaded(slot, HYPERBLASTER);
        if held {
            self.fire(slot, HYPERBLASTER);
        }
        let frame = (frame + 1) % HYPERBLASTER_TURN;
        if frame == 0 && !held {
            self.enter(slot, Phase::Idle, (1 + HYPERBLASTER_RUN_DOWN) * FRAME_MS);
        } else {
            self.enter(slot, Phase::Spinning { frame }, FRAME_MS);
        }
    }

    /// Power armour may have used up the cells meanwhile.
    fn discharge(&mut self, slot: usize) {
        if self.is_loaded(slot, BFG) {
            self.spend_ammo(slot, BFG);
            self.deliver(slot, BFG);
        }
        self.recover(slot, BFG);
    }

    /// A grenade that is held to the end of its fuse goes off in the hand.
    fn cook(&mut self, slot: usize) {
        let player = &self.players[slot];
        let held_ms = self.now_ms - player.life.gun_ready_ms;
        let Delivery::Lobbed { fuse_ms, .. } = self.rules.game.weapon(HAND_GRENADES).delivery
        else {
            return;
        };
        if player.command.fire && held_ms < fuse_ms {
            return;
        }
        self.recover(slot, HAND_GRENADES);
        self.spend_ammo(slot, HAND_GRENADES);
        self.report(slot, HAND_GRENADES);
        self.throw(slot, HAND_GRENADES, held_ms);
    }

    fn recover(&mut self, slot: usize, weapon: WeaponId) {
        let spec = self.rules.game.weapon(weapon);
        self.enter(slot, Phase::Idle, spec.refire_ms - spec.wind_up_ms);
    }
}
