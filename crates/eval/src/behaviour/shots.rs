use super::sight::Lookout;
use super::{are_opponents, origin_at, seconds};
use fragmime_core::{Cause, Delivery, Event, EventKind, PlayerId, Recording, WeaponId};

/// A shot and its damage can be timed this far apart in the same frame.
const JITTER_MS: u32 = 50;
const LONGEST_FLIGHT_MS: u32 = 5000;

/// How far away the opponent nearest to the crosshair was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Reach {
    Near,
    Middle,
    Far,
    Unseen,
}

impl Reach {
    pub const ALL: [Self; 4] = [Self::Near, Self::Middle, Self::Far, Self::Unseen];

    /// `None` stands for nobody in view.
    pub fn at(distance: Option<f32>) -> Self {
        match distance {
            None => Self::Unseen,
            Some(..250.0) => Self::Near,
            Some(..600.0) => Self::Middle,
            Some(_) => Self::Far,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Near => "near",
            Self::Middle => "middle",
            Self::Far => "far",
            Self::Unseen => "unseen",
        }
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Self::Near => "within 250 units",
            Self::Middle => "at 250 to 600 units",
            Self::Far => "beyond 600 units",
            Self::Unseen => "with no opponent in view",
        }
    }
}

/// One pull of the trigger. What the recording cannot tell is `None`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub time_ms: u32,
    pub weapon: WeaponId,
    pub reach: Option<Reach>,
    /// From the crosshair to the opponent in view.
    pub degrees_off: Option<f32>,
    pub hurt_opponent: Option<bool>,
}

/// Whether the recording says who hurt whom with what, from the server's records or by inference.
pub(super) fn names_attackers(recording: &Recording) -> bool {
    let is_named = |event: &Event| {
        matches!(event.kind, EventKind::Damage { attacker: Some(_), cause: Cause::Weapon(_), .. })
    };
    recording.events.iter().any(is_named)
}

pub(super) fn of(
    recording: &Recording,
    me: PlayerId,
    lookout: Option<&Lookout>,
    has_damage: bool,
) -> Vec<Shot> {
    let shot = |&Event { time_ms, kind }: &Event| match kind {
        EventKind::Shot { player, weapon } if player == me => {
            let target =
                lookout.and_then(|lookout| lookout.at(time_ms)).map(|glance| glance.target);
            Some(Shot {
                time_ms,
                weapon,
                reach: target.map(|target| Reach::at(target.map(|target| target.distance))),
                degrees_off: target.flatten().map(|target| target.degrees_off),
                hurt_opponent: has_damage.then_some(false),
            })
        }
        _ => None,
    };
    let events = recording.events_in(recording.match_ms.clone());
    let mut shots: Vec<Shot> = events.iter().filter_map(shot).collect();
    shots.retain(|shot| recording.counts(me, shot.time_ms));
    // The bullets that a chaingun fires together are one shot.
    let is_volley = |shot: &Shot| recording.rules.game.weapon(shot.weapon).rounds > 1;
    shots.dedup_by(|next, shot| is_volley(shot) && next.time_ms == shot.time_ms);
    if has_damage {
        for hit in hits(recording, me) {
            credit(&mut shots, &hit, recording, me);
        }
    }
    shots
}

/// What one shot did to opponents.
struct Hit {
    time_ms: u32,
    weapon: WeaponId,
    victim: PlayerId,
}

fn hits(recording: &Recording, me: PlayerId) -> Vec<Hit> {
    let hit = |&Event { time_ms, kind }: &Event| match kind {
        EventKind::Damage {
            victim, attacker, amount: 1.., cause: Cause::Weapon(weapon), ..
        } if attacker == Some(me) && are_opponents(recording, me, victim) => {
            Some(Hit { time_ms, weapon, victim })
        }
        _ => None,
    };
    let events = recording.events_in(recording.match_ms.clone());
    let mut hits: Vec<Hit> = events.iter().filter_map(hit).collect();
    hits.dedup_by_key(|hit| (hit.time_ms, hit.weapon));
    hits
}

/// Marks the shot, of those not yet credited, whose flight best explains the time of the hit.
fn credit(shots: &mut [Shot], hit: &Hit, recording: &Recording, me: PlayerId) {
    let struck_at = origin_at(recording, hit.victim, hit.time_ms).unwrap_or_default();
    let mismatch_s = |shot: &Shot| {
        let flown_s = seconds(hit.time_ms) - seconds(shot.time_ms);
        let distance =
            origin_at(recording, me, shot.time_ms).unwrap_or_default().distance(struck_at);
        match recording.rules.game.weapon(shot.weapon).delivery {
            Delivery::Missile { speed } => Some((flown_s - distance / speed).abs()),
            Delivery::Lobbed { speed, fuse_ms, .. } => {
                Some((flown_s - distance / speed).abs().min((flown_s - seconds(fuse_ms)).abs()))
            }
            _ => Some(flown_s.abs()).filter(|&gap_s| gap_s <= seconds(JITTER_MS)),
        }
    };
    let start = shots.partition_point(|shot| shot.time_ms + LONGEST_FLIGHT_MS < hit.time_ms);
    let best = shots[start..]
        .iter_mut()
        .take_while(|shot| shot.time_ms <= hit.time_ms + JITTER_MS)
        .filter(|shot| shot.weapon == hit.weapon && shot.hurt_opponent == Some(false))
        .filter_map(|shot| Some((mismatch_s(shot)?, shot)))
        .min_by(|a, b| a.0.total_cmp(&b.0));
    if let Some((_, shot)) = best {
        shot.hurt_opponent = Some(true);
    }
}
