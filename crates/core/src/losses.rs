//! What damage really cost its victims.

use crate::{Cause, EventKind, Inventory, PlayerId, Powerup, Recording};

/// What a player has left, after all that happened since a row of their inventory.
#[derive(Clone, Copy)]
struct Reserves {
    row: usize,
    left: Inventory,
}

impl Recording {
    /// For each event, the health and armour that it took away: its damage without the overkill,
    /// as ktxstats counts it. Where the victim's belongings are not shown, it is all the damage.
    pub fn losses(&self) -> Vec<Option<i16>> {
        let (game, mut all) = (self.rules.game, vec![None; self.players.len()]);
        let losses = self.events.iter().map(|event| {
            let time_ms = event.time_ms;
            match event.kind {
                EventKind::Damage { victim, amount, cause, .. } => {
                    let after = self.row_of(victim, time_ms);
                    let left = self.reserves(&mut all, victim, time_ms);
                    Some(left.map_or(amount, |left| spend(left, amount.max(0), cause, after)))
                }
                // Somebody who dies as they take an item is never shown with it.
                EventKind::Pickup { player, item, .. } => {
                    self.row_of(player, time_ms).filter(|after| after.health <= 0)?;
                    self.reserves(&mut all, player, time_ms)?.take(game, game.item(item).effect);
                    None
                }
                _ => None,
            }
        });
        losses.collect()
    }

    /// The belongings, if they change at this very time.
    fn row_of(&self, id: PlayerId, time_ms: u32) -> Option<&Inventory> {
        let track = &self.player(id).inventory;
        track.time_ms.binary_search(&time_ms).ok().map(|row| &track.inventory[row])
    }

    fn reserves<'a>(
        &self,
        all: &'a mut [Option<Reserves>],
        id: PlayerId,
        time_ms: u32,
    ) -> Option<&'a mut Inventory> {
        let track = &self.player(id).inventory;
        let earlier = track.time_ms.partition_point(|&time| time < time_ms).checked_sub(1)?;
        // A death can show just before the hit that caused it, and a spawn together with a hit.
        let spawned = Some(earlier + 1).filter(|&row| track.time_ms.get(row) == Some(&time_ms));
        let mut rows = [Some(earlier), spawned, earlier.checked_sub(1)].into_iter().flatten();
        let row = rows.find(|&row| track.inventory[row].health > 0)?;
        let (known, shown) = (&mut all[id.index()], Reserves { row, left: track.inventory[row] });
        let reserves = known.filter(|known| known.row == row).unwrap_or(shown);
        self.is_followed(id, time_ms).then(|| &mut known.insert(reserves).left)
    }
}

/// Takes the damage out of what is `left`, and gives how much that was.
fn spend(left: &mut Inventory, damage: i16, cause: Cause, after: Option<&Inventory>) -> i16 {
    // A share such as 0.6 is a little more as a float, which must not round up to another point.
    let share = f32::from(damage) * left.armour_share - 0.001;
    let mut saved = (share.ceil() as i16).min(left.armour);
    let mut taken = (damage - saved).min(left.health);
    if left.powerups.contains(Powerup::Invulnerability)
        && after.is_none_or(|after| after.health >= left.health)
        && cause != Cause::GaveUp
    {
        // Some sources give the whole hit and some only the armour's part, so what is shown decides.
        let shown = after.map(|after| left.armour - after.armour).filter(|&lost| lost >= 0);
        (saved, taken) = (shown.map_or(saved, |lost| lost.min(damage)), 0);
    }
    (left.armour, left.health) = (left.armour - saved, left.health - taken);
    saved + taken
}
