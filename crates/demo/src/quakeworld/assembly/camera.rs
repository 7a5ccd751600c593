//! Whom a spectator's camera follows, and what the spectator's screen says of them.
//!
//! A demo does not hold the request to follow somebody. But a client's chase camera copies its
//! target's view into its own commands, and a mod's is put beside its target and turned like them.
//!
//! A stretch's first 0.3 s is left out, as the server still sends the last target's stats. Under a mod's
//! camera, health and armour come from its captions, and weapons and ammunition are estimated from pickups
//! and shots.

use super::roster::{Roster, SeatId};
use crate::quakeworld::codec::SLOTS;
use crate::quakeworld::inventory::{self, Stats};
use crate::quakeworld::text::plain;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::{Angles, InventoryTrack, Track, WeaponSet};
use std::ops::Range;

/// Views travel in steps of half this.
const SAME_VIEW: f32 = 0.011;
/// How far a mod's camera can be from its target, and how far its yaw can trail theirs.
const CHASE_DISTANCE: f32 = 100.0;
const CHASE_YAW: f32 = 20.0;
/// A row that is older does not show where a player is.
const FRESH_MS: u32 = 150;
/// The camera can seem to leave its target for this long: in a teleport, or when packets are lost.
const LONGEST_LAPSE_MS: u32 = 1500;
/// The client turns at once, but the server sends the old target's stats for another ping.
const SWITCH_MS: u32 = 300;
/// A camera that shares fewer turns with a player may face the same way by chance.
const MIN_TURNS: u32 = 10;
const SHORTEST_STRETCH_MS: usize = 1000;
/// Somebody who is watched for less of a match was only passed on the way to another.
const SHORTEST_WATCH_MS: usize = 10_000;

#[derive(Debug, Default)]
pub(super) struct Camera {
    stretches: Vec<Stretch>,
    stats: Stats,
    screen: InventoryTrack,
    captions: Timeline<Caption>,
}

#[derive(Debug)]
struct Stretch {
    seat: SeatId,
    span_ms: Range<u32>,
    view: Angles,
    turns: u32,
}

/// What a mod's camera, which is sent no stats, prints of its target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Caption {
    pub health: i16,
    /// The points and the share.
    pub armour: (i16, f32),
}

impl Camera {
    pub fn rows(&self) -> usize {
        self.stretches.len() + self.screen.time_ms.len() + self.captions.len()
    }

    pub fn set_stat(&mut self, time_ms: u32, index: u8, value: i32) {
        let Some(stat) = self.stats.get_mut(usize::from(index)) else { return };
        *stat = value;
        inventory::show(&mut self.screen, time_ms, inventory::from_stats(&self.stats));
    }

    /// Such as "health 80  yellow armor 118".
    pub fn read_caption(&mut self, time_ms: u32, text: &[u8]) {
        let text = plain(text).to_lowercase();
        let number_after = |label: &str| {
            let mut words = text.split_once(label)?.1.split([' ', '.', ':']);
            words.find(|word| !word.is_empty())?.parse::<i16>().ok().map(|it| it.clamp(0, 999))
        };
        let Some(health) = number_after("health") else { return };
        let suits = [("green armor", 0.3), ("yellow armor", 0.6), ("red armor", 0.8)];
        let armour = suits.iter().find_map(|&(label, share)| Some((number_after(label)?, share)));
        self.captions.push(time_ms, Caption { health, armour: armour.unwrap_or_default() });
    }

    /// Takes the `view` of one of the spectator's commands.
    pub fn look(&mut self, time_ms: u32, view: Angles, own_slot: u8, roster: &Roster) {
        let latest = |slot| {
            let id = roster.in_slot(slot)?;
            let Track { time_ms: times, origin, view, .. } = &roster.seats[id.0].player.track;
            (time_ms - times.last()? <= FRESH_MS).then_some((id, *origin.last()?, *view.last()?))
        };
        let place = latest(own_slot).map(|own| own.1);
        let current = self.stretches.last().map(|stretch| stretch.seat);
        let others = (0..SLOTS as u8).filter(|&slot| slot != own_slot).filter_map(latest);
        let fits = others.filter_map(|(id, origin, theirs)| {
            let (turn, change) = (view.turn_to(theirs), f32::from(Some(id) != current));
            if turn.pitch.abs().max(turn.yaw.abs()) <= SAME_VIEW {
                return Some((change, id));
            }
            let distance = origin.distance(place?);
            (distance <= CHASE_DISTANCE && turn.yaw.abs() <= CHASE_YAW)
                .then_some((2.0 + change * distance, id))
        });
        let fits = fits.filter(|(_, id)| !roster.seats[id.0].is_spectator());
        if let Some(seat) = cheapest(fits) {
            self.note(time_ms, seat, view);
        }
    }

    fn note(&mut self, time_ms: u32, seat: SeatId, view: Angles) {
        self.stretches.pop_if(|last| last.seat != seat && last.turns < MIN_TURNS);
        match self.stretches.last_mut() {
            Some(last) if last.seat == seat && time_ms < last.span_ms.end + LONGEST_LAPSE_MS => {
                last.span_ms.end = time_ms + 1;
                last.turns += u32::from(std::mem::replace(&mut last.view, view) != view);
            }
            _ => {
                self.stretches.push(Stretch { seat, span_ms: time_ms..time_ms + 1, view, turns: 0 })
            }
        }
    }

    /// Gives each player the stretches in which they were watched, and the stats of those.
    /// Where neither stats nor captions tell how they were, they do not count as watched.
    pub fn hand_over(self, roster: &mut Roster, match_ms: &Range<u32>) -> Timeline<Caption> {
        // A spectator's own stats own no weapon.
        let has_stats = self.screen.inventory.iter().any(|it| it.weapons != WeaponSet::default());
        let mut watches = vec![Vec::new(); roster.seats.len()];
        for Stretch { seat, span_ms, turns, .. } in self.stretches {
            let span = span_ms.start + SWITCH_MS..span_ms.end;
            let is_told = match has_stats {
                true => {
                    self.screen.at(span.start).is_some_and(|it| it.weapons != WeaponSet::default())
                }
                false => self.captions.between(span.start, span.end).next().is_some(),
            };
            if is_told && turns >= MIN_TURNS && span.len() >= SHORTEST_STRETCH_MS {
                watches[seat.0].push(span);
            }
        }
        for (seat, spans) in roster.seats.iter_mut().zip(watches) {
            let watched_ms: usize = spans.iter().map(Range::len).sum();
            if watched_ms >= SHORTEST_WATCH_MS.min(match_ms.len() / 5) {
                for span in spans.iter().filter(|_| has_stats) {
                    copy_rows(&self.screen, span, &mut seat.player.inventory);
                }
                seat.player.watched_ms = spans;
            }
        }
        if has_stats { Timeline::default() } else { self.captions }
    }
}

fn copy_rows(screen: &InventoryTrack, span: &Range<u32>, track: &mut InventoryTrack) {
    let first = screen.time_ms.partition_point(|&time| time <= span.start).saturating_sub(1);
    let rows = screen.time_ms[first..].iter().zip(&screen.inventory[first..]);
    for (&time_ms, &inventory) in rows.take_while(|(time_ms, _)| **time_ms < span.end) {
        track.record(time_ms.max(span.start), inventory);
    }
}
