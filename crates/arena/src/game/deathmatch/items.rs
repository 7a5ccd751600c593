//! Taking items, their return, and what the dead leave.

use super::{Deathmatch, Rulebook, id};
use crate::perception::Pack;
use fragmime_core::{Effect, EventKind, Inventory, ItemKind, Rules, SoundKind, Vec3};
use fragmime_world::Hull;
use rand::seq::IteratorRandom;

pub(in crate::game) const POWERUP_MS: u32 = 30_000;
const MEGA_GRACE_MS: u32 = 5000;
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
    /// For good, or until it is drawn from its team.
    Gone,
}

impl SpotState {
    pub fn at_start(rules: Rules, kind: ItemKind) -> Self {
        if rules.has_item(kind) { Self::Present } else { Self::Gone }
    }
}

/// What a dead player has left.
pub(in crate::game) struct Loot {
    pub(super) pack: Pack,
    pub belongings: Inventory,
    ends_ms: u32,
}

impl<R: Rulebook> Deathmatch<'_, R> {
    pub(super) fn touch_items(&mut self, slot: usize) {
        let (game, body) = (self.rules.game, self.players[slot].bounds());
        let touches = |kind, origin| game.item(kind).touch.moved(origin).overlaps(body);
        for (row, spot) in self.world.layout().items.iter().enumerate() {
            if touches(spot.kind, spot.origin)
                && self.spots[row] == SpotState::Present
                && self.players[slot].inventory.can_take(self.rules, spot.kind)
            {
                self.take(slot, spot.kind, spot.origin);
                let is_mega =
                    matches!(game.item(spot.kind).effect, Effect::Health { points: 100.., .. });
                self.spots[row] = match self.rules.return_ms(spot.kind) {
                    Some(_) if is_mega => {
                        SpotState::Wearing { holder: slot, next_ms: self.now_ms + MEGA_GRACE_MS }
                    }
                    _ => self.timed_return(spot.kind),
                };
            }
        }
        while let Some(row) = self.packs.iter().position(|Loot { pack, .. }| {
            touches(pack.kind, pack.origin)
                && self.players[slot].inventory.can_take(self.rules, pack.kind)
        }) {
            let loot = self.packs.remove(row);
            self.take(slot, loot.pack.kind, loot.pack.origin);
            R::open_loot(self, slot, &loot);
        }
    }

    fn timed_return(&self, kind: ItemKind) -> SpotState {
        match self.rules.return_ms(kind) {
            None => SpotState::Gone,
            Some(0) => SpotState::Present,
            Some(away_ms) => SpotState::Away { until_ms: self.now_ms + away_ms },
        }
    }

    fn take(&mut self, slot: usize, item: ItemKind, origin: Vec3) {
        let (effect, before) = (self.rules.game.item(item).effect, self.players[slot].inventory);
        self.players[slot].inventory.take(self.rules.game, effect);
        R::took(self, slot, effect, &before);
        self.emit(EventKind::Pickup { player: id(slot), item, origin });
        self.player_sound(slot, SoundKind::Pickup(item));
    }

    pub(super) fn drop_pack(&mut self, slot: usize) {
        let (game, player) = (self.rules.game, &self.players[slot]);
        let belongings = player.inventory;
        let dropped = game.dropped(belongings.weapon).filter(|_| R::leaves_loot(&belongings));
        let Some(kind) = dropped else { return };
        let from = player.body.origin;
        let rest =
            self.scenery().trace(Hull::of(&player.body), from, from - Vec3::Z * LONGEST_DROP).end;
        let origin = rest + Vec3::Z * (game.player_box().min.z + R::TABLE.loot_height);
        let pack = Pack { serial: self.packs_dropped, kind, origin };
        self.packs_dropped += 1;
        self.packs.push(Loot { pack, belongings, ends_ms: self.now_ms + R::TABLE.loot_life_ms });
    }

    /// Of the items in a team, only one is there at a time.
    pub(super) fn draw_item_teams(&mut self) {
        let items = &self.world.layout().items;
        for row in (0..items.len()).filter(|&row| items[row].team.is_some()) {
            self.spots[row] = SpotState::Gone;
        }
        for row in (0..items.len()).filter(|&row| items[row].team == Some(row)) {
            self.draw_from_team(row);
        }
    }

    /// Brings back this item, or a random one of its team, and says which.
    fn draw_from_team(&mut self, row: usize) -> usize {
        let items = &self.world.layout().items;
        let in_play = |&row: &usize| self.rules.has_item(items[row].kind);
        let team = (0..items.len()).filter(|&other| items[other].team == items[row].team);
        let drawn = match items[row].team {
            Some(_) => team.filter(in_play).choose(&mut self.random),
            None => Some(row),
        };
        if let Some(drawn) = drawn {
            self.spots[drawn] = SpotState::Present;
        }
        drawn.unwrap_or(row)
    }

    pub(super) fn tend_items(&mut self) {
        self.packs.retain(|dropped| self.now_ms < dropped.ends_ms);
        let items = &self.world.layout().items;
        for (row, spot) in items.iter().enumerate() {
            match self.spots[row] {
                SpotState::Away { until_ms } if self.now_ms >= until_ms => {
                    self.spots[row] = SpotState::Gone;
                    let drawn = self.draw_from_team(row);
                    self.world_sound(SoundKind::ItemReturn, items[drawn].origin);
                }
                SpotState::Wearing { holder, next_ms } if self.now_ms >= next_ms => {
                    let inventory = &mut self.players[holder].inventory;
                    self.spots[row] = if inventory.health > inventory.full_health() {
                        inventory.health -= 1;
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
