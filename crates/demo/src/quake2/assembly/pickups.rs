//! Which item a pickup sound stands for.

use super::roster::Seat;
use crate::quake2::assets::{lookalike, soundalike};
use crate::quake2::codec::FRAME_MS;
use crate::sightings::{gap, row_near};
use crate::timeline::{Timeline, cheapest, merge};
use fragmime_core::quake2::{ORDINARY, WEAPONS_STAY};
use fragmime_core::{
    Effect, Event, EventKind, Game, ItemKind, ItemTrack, Recording, SoundKind, Vec3,
};

/// How far a player's box can be from an item by the end of the frame in which they took it.
const SLACK: f32 = 96.0;
const MAX_SPOTS: usize = 1024;

struct Finder<'a> {
    /// With the item that each sounds like.
    vanishings: Timeline<(ItemKind, &'a ItemTrack)>,
    explained: Vec<bool>,
    spots: Vec<(ItemKind, &'a ItemTrack)>,
}

/// Adds the pickups, and names the item in their sounds.
pub(super) fn identify(recording: &mut Recording, seats: &[Seat]) {
    let mut events = std::mem::take(&mut recording.events);
    let (mut finder, mut pickups) = (Finder::new(&recording.items), Vec::new());
    for Event { time_ms, kind } in &mut events {
        let EventKind::Sound { player: Some(player), kind: SoundKind::Pickup(heard), origin } =
            kind
        else {
            continue;
        };
        let (time_ms, player) = (*time_ms, *player);
        // Of somebody out of sight, only the sound is known, and an old place.
        let Some(row) = row_near(recording, player, time_ms) else { continue };
        let is_watched = seats[player.index()].vitals.at(time_ms).is_some();
        let named = seats[player.index()].vitals.at(time_ms).and_then(|vitals| vitals.taken);
        let named = named.filter(|&named| soundalike(named) == *heard);
        let at = if is_watched { recording.player(player).track.origin[row] } else { *origin };
        let guess = || Some((named.or(is_unique(*heard).then_some(*heard))?, at));
        if let Some((item, origin)) = finder.find(time_ms, *heard, named, at).or_else(guess) {
            *heard = item;
            pickups.push(Event { time_ms, kind: EventKind::Pickup { player, item, origin } });
        }
    }
    merge(&mut events, pickups);
    recording.events = events;
}

fn is_unique(heard: ItemKind) -> bool {
    matches!(Game::Quake2.item(heard).effect, Effect::Health { .. } | Effect::Shard { .. })
}

impl<'a> Finder<'a> {
    fn new(items: &'a [ItemTrack]) -> Self {
        let vanishings = items.iter().flat_map(|item| {
            let (changes, sound) = (item.time_ms.iter().zip(&item.present), soundalike(item.kind));
            changes
                .filter(|(_, present)| !**present)
                .map(move |(&time_ms, _)| (time_ms, (sound, item)))
        });
        let vanishings: Timeline<_> = vanishings.collect();
        let spots = items.iter().filter(|item| !Game::Quake2.item(item.kind).effect.is_loot());
        let spots = spots.take(MAX_SPOTS).map(|item| (soundalike(item.kind), item)).collect();
        Self { explained: vec![false; vanishings.len()], vanishings, spots }
    }

    /// `named` is the last item that the player took in this frame, by their screen.
    fn find(
        &mut self,
        time_ms: u32,
        heard: ItemKind,
        named: Option<ItemKind>,
        at: Vec3,
    ) -> Option<(ItemKind, Vec3)> {
        let is_named = |item: &ItemTrack| named.is_none_or(|named| named == lookalike(item.kind));
        let cost = |(sound, item): (ItemKind, &ItemTrack)| {
            (sound == heard).then(|| gap(at, item.origin)).filter(|&gap| gap <= SLACK)
        };
        let vanished = self.vanishings.around(time_ms, FRAME_MS).filter_map(|found| {
            let item = found.value.1;
            let doubt =
                found.time_ms.abs_diff(time_ms) as f32 + if is_named(item) { 0.0 } else { SLACK };
            let cost = cost(*found.value).filter(|_| !self.explained[found.row])?;
            Some((cost + doubt, (found.row, item)))
        });
        // Nothing is seen to vanish when a weapon stays, or when an item is taken the moment it returns.
        let staying = || {
            let spots = self.spots.iter().filter(|spot| spot.0 == heard && is_named(spot.1));
            cheapest(spots.filter_map(|&spot| Some((cost(spot)?, spot.1))))
        };
        let vanished = cheapest(vanished);
        let item = vanished.map(|(_, item)| item).or_else(staying)?;
        vanished.inspect(|&(row, _)| self.explained[row] = true);
        Some((item.kind, item.origin))
    }
}

/// Servers do not say whether weapons stay, but it can be seen.
pub(super) fn mode(recording: &Recording) -> u8 {
    let is_weapon = |kind| matches!(Game::Quake2.item(kind).effect, Effect::Weapon { .. });
    let spots: Vec<_> =
        recording.items.iter().filter(|item| is_weapon(item.kind)).take(64).collect();
    let votes = recording.events_in(recording.match_ms.clone()).iter().filter_map(|event| {
        let EventKind::Pickup { item, origin, .. } = event.kind else { return None };
        let spot = spots.iter().find(|spot| spot.kind == item && spot.origin == origin)?;
        Some(if spot.is_present(event.time_ms + FRAME_MS) { 1 } else { -1 })
    });
    if votes.sum::<i32>() > 0 { WEAPONS_STAY } else { ORDINARY }
}
