//! How promptly the items that matter are taken.

use super::seconds;
use fragmime_core::{
    Effect, Event, EventKind, ItemKind, PlayerId, Recording, SoundKind, Vec3, Viewpoint,
};
use std::collections::BTreeMap;
use std::ops::Range;

/// A taking is placed at the item or at the taker, so two of one item can be this far apart.
const SAME_SPOT: f32 = 128.0;
/// A return is heard at the item, give or take the size of its box.
const RETURN_SPOT: f32 = 48.0;
/// Events and sounds of one moment can be timed this far apart.
const JITTER_MS: u32 = 500;

/// A player takes too few powerups to go by, so those count whoever takes them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Timing {
    /// From an armour's return to this player taking it.
    pub armour_waits_s: Vec<f32>,
    /// The same for each kind of armour, megahealth and powerup.
    pub waits_s: BTreeMap<&'static str, Vec<f32>>,
    /// From the start of the match to the first taking of each powerup.
    pub first_takings_s: BTreeMap<&'static str, Vec<f32>>,
}

#[derive(Clone, Copy)]
struct Taking {
    time_ms: u32,
    item: ItemKind,
    origin: Vec3,
    /// `None` where it was only heard.
    taker: Option<PlayerId>,
}

impl Timing {
    pub(super) fn of(recording: &Recording, player: PlayerId, span_ms: &Range<u32>) -> Self {
        let (game, takings) = (recording.rules.game, takings(recording));
        let mut timing = Self::default();
        for (at, taking) in takings.iter().enumerate() {
            let (spec, earlier) = (game.item(taking.item), &takings[..at]);
            let is_powerup = game.is_optional_powerup(taking.item);
            if !span_ms.contains(&taking.time_ms) || !(is_powerup || taking.taker == Some(player)) {
                continue;
            }
            if let Some(wait_s) = wait_s(recording, taking, earlier) {
                timing.waits_s.entry(spec.name).or_default().push(wait_s);
                if matches!(spec.effect, Effect::Armour { .. }) {
                    timing.armour_waits_s.push(wait_s);
                }
            }
            if is_powerup && is_surely_first(recording, taking, earlier) {
                let after_s = seconds(taking.time_ms - recording.match_ms.start);
                timing.first_takings_s.entry(spec.name).or_default().push(after_s);
            }
        }
        timing
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.armour_waits_s.extend(&other.armour_waits_s);
        for (own, theirs) in [
            (&mut self.waits_s, &other.waits_s),
            (&mut self.first_takings_s, &other.first_takings_s),
        ] {
            theirs.iter().for_each(|(item, times)| own.entry(item).or_default().extend(times));
        }
    }
}

impl Taking {
    fn is_at_spot_of(&self, other: &Self) -> bool {
        self.item == other.item && self.origin.distance(other.origin) < SAME_SPOT
    }
}

/// Of armour, megahealth and powerups, seen or heard, each once.
fn takings(recording: &Recording) -> Vec<Taking> {
    let game = recording.rules.game;
    let mut takings: Vec<Taking> = Vec::new();
    for &Event { time_ms, kind } in recording.events_in(recording.match_ms.clone()) {
        let (item, origin, taker) = match kind {
            EventKind::Pickup { player, item, origin } => (item, origin, Some(player)),
            EventKind::Sound { kind: SoundKind::Pickup(item), origin, .. } => (item, origin, None),
            _ => continue,
        };
        let effect = game.item(item).effect;
        if !effect.is_major() || matches!(effect, Effect::Weapon { .. }) {
            continue;
        }
        let taking = Taking { time_ms, item, origin, taker };
        let mut recent = takings.iter_mut().rev().take_while(|it| it.time_ms + JITTER_MS > time_ms);
        match recent.find(|it| it.is_at_spot_of(&taking)) {
            Some(same) => same.taker = same.taker.or(taker),
            None => takings.push(taking),
        }
    }
    takings
}

/// How long the item had been back.
///
/// A first-person demo misses takings out of earshot. But within one return time of a known
/// return, nobody else can have taken the item in between, so only those waits count, in any demo.
fn wait_s(recording: &Recording, taking: &Taking, earlier: &[Taking]) -> Option<f32> {
    let away_ms = recording.rules.return_ms(taking.item)?;
    let since_ms = (taking.time_ms + JITTER_MS).saturating_sub(away_ms);
    let back_ms = match recording.rules.game.item(taking.item).effect {
        // Its clock starts when the holder has lost the extra health, so the return must be heard.
        Effect::Health { .. } => heard_return_ms(recording, taking, since_ms)?,
        _ => {
            let backs = earlier.iter().rev().map(|it| (it.time_ms + away_ms, it));
            let mut backs = backs.take_while(|(back_ms, _)| *back_ms >= since_ms);
            backs.find(|(_, it)| it.is_at_spot_of(taking))?.0
        }
    };
    let is_back = back_ms < taking.time_ms + JITTER_MS;
    is_back.then(|| seconds(taking.time_ms.saturating_sub(back_ms)))
}

fn heard_return_ms(recording: &Recording, taking: &Taking, since_ms: u32) -> Option<u32> {
    let is_here = |event: &&Event| {
        matches!(event.kind, EventKind::Sound { kind: SoundKind::ItemReturn, origin, .. }
            if origin.distance(taking.origin) < RETURN_SPOT)
    };
    Some(recording.events_in(since_ms..taking.time_ms + 1).iter().rfind(is_here)?.time_ms)
}

fn is_surely_first(recording: &Recording, taking: &Taking, earlier: &[Taking]) -> bool {
    let after_ms = taking.time_ms - recording.match_ms.start;
    let could_be_second = recording.viewpoint != Viewpoint::Server
        && recording.rules.return_ms(taking.item).is_some_and(|away_ms| after_ms >= away_ms);
    !could_be_second && earlier.iter().all(|it| it.item != taking.item)
}
