//! What a match's events mean for one player's reward.

use crate::Counter;
use fragmime_core::{Event, EventKind, PlayerId, Recording};

/// More than this at once is a telefrag or overkill.
const MAX_DAMAGE: i16 = 150;

pub(super) const COUNTERS: [Counter; 8] = [
    Counter::new("frags", 0.0, "The score: kills less suicides and team kills"),
    Counter::new("kills", 1.0, "Of opponents"),
    Counter::new("deaths", -1.0, "By any cause"),
    Counter::new("suicides", 0.0, "Deaths with no other player as the killer"),
    Counter::new("team_kills", -1.0, "Of teammates"),
    Counter::new("damage_dealt", 0.0, "To opponents, up to 150 a hit"),
    Counter::new("damage_taken", 0.0, "From any source, likewise"),
    Counter::new("pickups", 0.0, "Of any item"),
];

pub(super) type Counts = [f32; COUNTERS.len()];

/// `header` says who is in whose team.
pub(super) fn count(counts: &mut Counts, events: &[Event], me: PlayerId, header: &Recording) {
    let [frags, kills, deaths, suicides, team_kills, dealt, taken, pickups] = counts;
    let is_opponent = |other| other != me && !header.are_teammates(me, other);
    for event in events {
        match event.kind {
            EventKind::Death { victim, killer, .. } if victim == me => {
                *deaths += 1.0;
                *suicides += f32::from(killer.is_none_or(|killer| killer == me));
            }
            EventKind::Death { victim, killer, .. } if killer == Some(me) => {
                *if is_opponent(victim) { &mut *kills } else { &mut *team_kills } += 1.0;
            }
            EventKind::Damage { victim, attacker, amount, .. } => {
                let amount = f32::from(amount.min(MAX_DAMAGE));
                *taken += f32::from(victim == me) * amount;
                *dealt += f32::from(attacker == Some(me) && is_opponent(victim)) * amount;
            }
            EventKind::Pickup { player, .. } => *pickups += f32::from(player == me),
            _ => {}
        }
    }
    *frags = *kills - *suicides - *team_kills;
}
