//! Which item a pickup sound stands for.

use super::blasts::row_near;
use super::notes::{Heard, Notes};
use crate::quakeworld::assets::pickup_sound;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quakeworld::{ITEMS, PACK, PLAYER_BOX};
use fragmime_core::{Effect, Inventory, ItemKind, ItemTrack, PlayerId, Recording, SoundKind, Vec3};

/// A sound, the item's vanishing and the change of stats can arrive this far apart.
const SPREAD_MS: u32 = 150;
/// How far a sound can be from where its player touched the item.
const SLACK: f32 = 48.0;
const MAX_SPOTS: usize = 1024;

pub(super) struct Pickups<'a> {
    recording: &'a Recording,
    /// Rows of the recording's items.
    vanishings: Timeline<usize>,
    explained: Vec<bool>,
    spots: Vec<&'a ItemTrack>,
    sounds: &'a Timeline<Heard>,
}

impl<'a> Pickups<'a> {
    pub fn new(recording: &'a Recording, notes: &'a Notes) -> Self {
        let vanishings: Timeline<usize> = (recording.items.iter().enumerate())
            .flat_map(|(row, item)| {
                let changes = item.time_ms.iter().zip(&item.present);
                changes.filter(|(_, present)| !**present).map(move |(&time_ms, _)| (time_ms, row))
            })
            .collect();
        let spots = recording.items.iter().filter(|item| item.kind != PACK).take(MAX_SPOTS);
        Self {
            recording,
            explained: vec![false; vanishings.len()],
            vanishings,
            spots: spots.collect(),
            sounds: &notes.sounds,
        }
    }

    /// The item and its place. `heard` is any item that sounds the same.
    pub fn identify(
        &mut self,
        time_ms: u32,
        player: PlayerId,
        heard: ItemKind,
        at: Vec3,
    ) -> (ItemKind, Vec3) {
        let fits = |item: &ItemTrack| {
            pickup_sound(item.kind) == pickup_sound(heard) && gap(item, at) <= SLACK
        };
        let items = &self.recording.items;
        let vanished = (self.vanishings.around(time_ms, SPREAD_MS))
            .filter(|found| !self.explained[found.row] && fits(&items[*found.value]))
            .map(|found| {
                let item = &items[*found.value];
                (gap(item, at) + 0.1 * found.time_ms.abs_diff(time_ms) as f32, (found.row, item))
            });
        if let Some((row, item)) = cheapest(vanished) {
            self.explained[row] = true;
            return (item.kind, item.origin);
        }
        // Nothing is seen to vanish when a weapon stays, when the item is out of sight, when it is
        // taken the moment it returns, or when a pack is taken the moment it drops.
        let could_be_box = |item: &ItemTrack| {
            !item.is_present(time_ms)
                && (!self.recording.is_followed(player, time_ms)
                    || self.just_returned(time_ms, item))
        };
        let gain = self.by_gain(time_ms, player, heard);
        let nearby =
            self.spots.iter().filter(|item| fits(item) && (heard != PACK || could_be_box(item)));
        let ranked = nearby.map(|item| {
            let doubt = if gain.is_some_and(|kind| kind != item.kind) { SLACK } else { 0.0 };
            (gap(item, at) + doubt + 0.01 * item.origin.distance(at), (item.kind, item.origin))
        });
        cheapest(ranked).unwrap_or((gain.unwrap_or(heard), at))
    }

    /// The item beside the player that would account for a change of their belongings.
    pub fn explain_gain(
        &self,
        time_ms: u32,
        player: PlayerId,
        before: &Inventory,
        after: &Inventory,
    ) -> Option<(ItemKind, Vec3)> {
        let at =
            self.recording.player(player).track.origin[row_near(self.recording, player, time_ms)?];
        let gone = self
            .vanishings
            .around(time_ms, SPREAD_MS)
            .map(|found| &self.recording.items[*found.value]);
        let staying = self.spots.iter().copied().filter(|item| is_weapon(item.kind));
        let fitting = gone.chain(staying).filter(|item| gained(item.kind, before, after));
        let gaps = fitting.map(|item| (gap(item, at), (item.kind, item.origin)));
        cheapest(gaps.filter(|(gap, _)| *gap <= SLACK))
    }

    fn just_returned(&self, time_ms: u32, item: &ItemTrack) -> bool {
        self.sounds.around(time_ms, SPREAD_MS).any(|found| {
            found.value.kind == SoundKind::ItemReturn && gap(item, found.value.origin) == 0.0
        })
    }

    /// The armour or weapon that the player's belongings show.
    fn by_gain(&self, time_ms: u32, player: PlayerId, heard: ItemKind) -> Option<ItemKind> {
        let (before, after) = self.belongings_around(time_ms, player)?;
        let kinds = (0..ITEMS.len() as u8).map(ItemKind);
        kinds
            .filter(|&kind| heard != PACK && pickup_sound(kind) == pickup_sound(heard))
            .find(|&kind| gained(kind, before, after))
    }

    fn belongings_around(
        &self,
        time_ms: u32,
        player: PlayerId,
    ) -> Option<(&Inventory, &Inventory)> {
        let at = |time_ms| self.recording.inventory_at(player, time_ms);
        Some((at(time_ms.saturating_sub(SPREAD_MS))?, at(time_ms + SPREAD_MS)?))
    }
}

/// How far a player at `origin` is from touching the item.
fn gap(item: &ItemTrack, origin: Vec3) -> f32 {
    let touch = ITEMS[usize::from(item.kind.0)].touch.moved(item.origin);
    origin.distance(origin.clamp(touch.min - PLAYER_BOX.max, touch.max - PLAYER_BOX.min))
}

fn is_weapon(kind: ItemKind) -> bool {
    matches!(ITEMS[usize::from(kind.0)].effect, Effect::Weapon { .. })
}

fn gained(kind: ItemKind, before: &Inventory, after: &Inventory) -> bool {
    match ITEMS[usize::from(kind.0)].effect {
        Effect::Armour { share, .. } => {
            after.armour_share == share
                && (after.armour > before.armour || before.armour_share < share)
        }
        Effect::Health { .. } => after.health > before.health,
        Effect::Ammo { ammo, .. } => after.ammo(ammo) > before.ammo(ammo),
        Effect::Weapon { weapon, .. } => {
            after.weapons.contains(weapon) && !before.weapons.contains(weapon)
        }
        Effect::Powerup(powerup) => {
            after.powerups.contains(powerup) && !before.powerups.contains(powerup)
        }
        Effect::Pack => after.ammo.iter().zip(before.ammo).any(|(&now, then)| now > then),
        _ => false,
    }
}
