//! Taking items, their return, and the packs of the dead.

use super::{Deathmatch, id};
use crate::perception::Pack;
use fragmime_core::quakeworld::{AMMO_LIMITS, MEGA, PACK, PLAYER_BOX};
use fragmime_core::{
    AMMO_KINDS, AmmoId, Effect, EventKind, Inventory, ItemKind, Rules, SoundKind, Vec3, WeaponId,
};
use fragmime_world::Hull;

pub(super) const FULL_HEALTH: i16 = 100;
const POWERUP_MS: u32 = 30_000;
const MEGA_GRACE_MS: u32 = 5000;
const PACK_LIFE_MS: u32 = 120_000;
/// What a pack gives in mode 4, where ammunition is worthless.
const PACK_HEALTH: i16 = 10;
const PACK_HEALTH_LIMIT: i16 = 300;
const LONGEST_DROP: f32 = 4096.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum SpotState {
    Present,
    Away {
        until_ms: u32,
    },
    /// A mega, whose return is not timed until it has worn off.
    Wearing {
        holder: usize,
        next_ms: u32,
    },
    Gone,
}

impl SpotState {
    pub fn at_start(rules: Rules, kind: ItemKind) -> Self {
        if rules.has_item(kind) { Self::Present } else { Self::Gone }
    }
}

pub(super) struct DroppedPack {
    pub pack: Pack,
    weapon: WeaponId,
    ammo: [u16; AMMO_KINDS],
    ends_ms: u32,
}

impl Deathmatch<'_> {
    pub(super) fn touch_items(&mut self, slot: usize) {
        let (game, body) = (self.rules.game, self.players[slot].bounds());
        let touches = |kind, origin| game.item(kind).touch.moved(origin).overlaps(body);
        for (row, spot) in self.world.layout().items.iter().enumerate() {
            if touches(spot.kind, spot.origin)
                && self.spots[row] == SpotState::Present
                && self.players[slot].inventory.can_take(self.rules, spot.kind)
            {
                self.apply(slot, game.item(spot.kind).effect);
                self.announce_pickup(slot, spot.kind, spot.origin);
                self.spots[row] = match self.rules.return_ms(spot.kind) {
                    Some(_) if spot.kind == MEGA => {
                        SpotState::Wearing { holder: slot, next_ms: self.now_ms + MEGA_GRACE_MS }
                    }
                    _ => self.timed_return(spot.kind),
                };
            }
        }
        while let Some(row) = self.packs.iter().position(|each| touches(PACK, each.pack.origin)) {
            let dropped = self.packs.remove(row);
            self.open_pack(slot, &dropped);
            self.announce_pickup(slot, PACK, dropped.pack.origin);
        }
    }

    fn timed_return(&self, kind: ItemKind) -> SpotState {
        match self.rules.return_ms(kind) {
            None => SpotState::Gone,
            Some(0) => SpotState::Present,
            Some(away_ms) => SpotState::Away { until_ms: self.now_ms + away_ms },
        }
    }

    fn announce_pickup(&mut self, slot: usize, item: ItemKind, origin: Vec3) {
        self.emit(EventKind::Pickup { player: id(slot), item, origin });
        self.player_sound(slot, SoundKind::Pickup(item));
    }

    fn apply(&mut self, slot: usize, effect: Effect) {
        let player = &mut self.players[slot];
        let inventory = &mut player.inventory;
        match effect {
            Effect::Armour { points, share } => {
                (inventory.armour, inventory.armour_share) = (points, share);
            }
            Effect::Health { points, limit } => {
                inventory.health = (inventory.health + points).min(limit);
            }
            Effect::Ammo { ammo, amount } => add_ammo(inventory, ammo, amount),
            Effect::Weapon { weapon, ammo: amount } => {
                if let Some((ammo, _)) = self.rules.game.weapon(weapon).ammo {
                    add_ammo(inventory, ammo, amount);
                }
                self.give_weapon(slot, weapon);
            }
            Effect::Powerup(powerup) => player.grant(powerup, self.now_ms + POWERUP_MS),
            _ => {}
        }
    }

    fn open_pack(&mut self, slot: usize, dropped: &DroppedPack) {
        if self.is_fully_armed() {
            return self
                .apply(slot, Effect::Health { points: PACK_HEALTH, limit: PACK_HEALTH_LIMIT });
        }
        for (ammo, &amount) in dropped.ammo.iter().enumerate().take(AMMO_LIMITS.len()) {
            add_ammo(&mut self.players[slot].inventory, AmmoId(ammo as u8), amount);
        }
        self.give_weapon(slot, dropped.weapon);
    }

    pub(super) fn drop_pack(&mut self, slot: usize) {
        let player = &self.players[slot];
        let Inventory { weapon, ammo, .. } = player.inventory;
        if ammo == [0; AMMO_KINDS] {
            return;
        }
        let from = player.body.origin;
        let rest = self.scenery().trace(Hull::Player, from, from - Vec3::Z * LONGEST_DROP).end;
        let origin = rest + Vec3::Z * PLAYER_BOX.min.z;
        let pack = Pack { serial: self.packs_dropped, kind: PACK, origin };
        self.packs_dropped += 1;
        self.packs.push(DroppedPack { pack, weapon, ammo, ends_ms: self.now_ms + PACK_LIFE_MS });
    }

    pub(super) fn tend_items(&mut self) {
        self.packs.retain(|dropped| self.now_ms < dropped.ends_ms);
        for (row, spot) in self.world.layout().items.iter().enumerate() {
            match self.spots[row] {
                SpotState::Away { until_ms } if self.now_ms >= until_ms => {
                    self.spots[row] = SpotState::Present;
                    self.world_sound(SoundKind::ItemReturn, spot.origin);
                }
                SpotState::Wearing { holder, next_ms } if self.now_ms >= next_ms => {
                    let health = &mut self.players[holder].inventory.health;
                    self.spots[row] = if *health > FULL_HEALTH {
                        *health -= 1;
                        SpotState::Wearing { holder, next_ms: next_ms + 1000 }
                    } else {
                        self.timed_return(spot.kind)
                    };
                }
                _ => {}
            }
        }
    }
}

fn add_ammo(inventory: &mut Inventory, ammo: AmmoId, amount: u16) {
    let row = usize::from(ammo.0);
    inventory.ammo[row] = (inventory.ammo[row] + amount).min(AMMO_LIMITS[row]);
}
