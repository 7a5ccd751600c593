//! How a player shares the map, the items and the line of fire with teammates.
//!
//! A first-person demo holds a teammate only while they may be visible, and never their belongings.
//! So that it can be compared with a server's recording, nothing here uses more than it holds.

use super::signs::PERIOD_MS;
use super::{Count, origin_at, seconds};
use crate::yardstick::{Pose, pieces};
use fragmime_core::{
    Cause, Delivery, Effect, Event, EventKind, PlayerId, Recording, Vec3, WeaponId,
};
use fragmime_world::{Hull, World};
use std::ops::Range;

/// A player whose last frame is older has left the recorder's sight.
const STALE_MS: u32 = 150;
/// A player is going for the first major item that they come this near within this time.
const AT_ITEM: f32 = 64.0;
const APPROACH_MS: u32 = 5000;
/// A teammate is going for it if they are this near, and closing in at half a run or more.
const NEAR: f32 = 600.0;
const CLOSING_SPEED: f32 = 160.0;
const CLOSING_MOMENTS: usize = 4;
const EARSHOT: f32 = 1000.0;
/// A pickup and the change of belongings can be timed this far apart.
const JITTER_MS: u32 = 300;
/// Some recordings count damage beyond death, and others do not.
const MAX_HIT: i16 = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Teamwork {
    pub has_teammates: bool,
    /// A teammate is in sight: no wall is in between, wherever the player looks.
    pub together: Count,
    /// To the nearest of those, once a second.
    pub distances: Vec<f32>,
    pub same_item: Count,
    /// Heavy weapons that the player took while owning one, with an unarmed teammate near by.
    pub weapons_denied: u32,
    /// For each hit on somebody else, whether it was a teammate, and the damage.
    pub hits: Vec<(bool, f32)>,
    /// For each kill, whether it was a teammate.
    pub kills: Vec<bool>,
}

/// One player's view of the team.
struct Outlook<'a> {
    recording: &'a Recording,
    world: &'a World,
    me: PlayerId,
    mates: &'a [PlayerId],
}

impl Teamwork {
    pub(super) fn of(
        recording: &Recording,
        me: PlayerId,
        world: Option<&World>,
        span_ms: &Range<u32>,
    ) -> Self {
        let is_mate = |other: PlayerId| recording.are_teammates(me, other);
        let mates = &Vec::from_iter(recording.player_ids().filter(|&id| is_mate(id)));
        if mates.is_empty() {
            return Self::default();
        }
        let mut team = Self { has_teammates: true, ..Self::default() };
        let outlook = world.map(|world| Outlook { recording, world, me, mates });
        let events = recording.events_in(span_ms.clone()).iter();
        for &Event { time_ms, kind } in events.filter(|it| recording.counts(me, it.time_ms)) {
            match kind {
                EventKind::Damage { victim, attacker, amount, cause: Cause::Weapon(_), .. }
                    if attacker == Some(me) && victim != me && amount > 0 =>
                {
                    team.hits.push((is_mate(victim), amount.min(MAX_HIT).into()));
                }
                EventKind::Death { victim, killer, .. } if killer == Some(me) && victim != me => {
                    team.kills.push(is_mate(victim));
                }
                EventKind::Pickup { player, item, .. } if player == me => {
                    if let Effect::Weapon { weapon, .. } = recording.rules.game.item(item).effect {
                        let denies = outlook.as_ref().is_some_and(|it| it.denies(weapon, time_ms));
                        team.weapons_denied += u32::from(denies);
                    }
                }
                _ => {}
            }
        }
        if let Some(outlook) = &outlook {
            let counts = |time_ms| span_ms.contains(&time_ms) && recording.counts(me, time_ms);
            for piece in pieces(&recording.player(me).track, PERIOD_MS, counts) {
                team.note_company(&piece, outlook);
            }
        }
        team
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.has_teammates |= other.has_teammates;
        self.together += other.together;
        self.distances.extend(&other.distances);
        self.same_item += other.same_item;
        self.weapons_denied += other.weapons_denied;
        self.hits.extend(&other.hits);
        self.kills.extend(&other.kills);
    }

    fn note_company(&mut self, piece: &[Pose], outlook: &Outlook) {
        let in_sight = |pose: &Pose| Vec::from_iter(outlook.in_sight(pose.origin, pose.time_ms));
        let company = Vec::from_iter(piece.iter().map(in_sight));
        for (at, (pose, goal)) in piece.iter().zip(outlook.goals(piece)).enumerate() {
            let distances = company[at].iter().map(|mate| mate.1.distance(pose.origin));
            let nearest = distances.reduce(f32::min);
            if self.together.moments.is_multiple_of(Count::MOMENTS_A_SECOND as u32) {
                self.distances.extend(nearest);
            }
            self.together.note(nearest.is_some());

            let earlier = at.checked_sub(CLOSING_MOMENTS).map_or(&[][..], |then| &company[then]);
            let min_gain = CLOSING_SPEED * seconds(CLOSING_MOMENTS as u32 * PERIOD_MS);
            let is_closing_on = |goal: Vec3, &(id, origin): &(PlayerId, Vec3)| {
                let left = origin.distance(goal);
                left < NEAR
                    && earlier.iter().any(|it| it.0 == id && it.1.distance(goal) - left > min_gain)
            };
            self.same_item.note(
                goal.is_some_and(|goal| company[at].iter().any(|it| is_closing_on(goal, it))),
            );
        }
    }
}

impl Outlook<'_> {
    /// The living teammates to whom there is a clear line, and where they are.
    fn in_sight(&self, origin: Vec3, time_ms: u32) -> impl Iterator<Item = (PlayerId, Vec3)> {
        let eye = self.recording.rules.game.posed_eye(origin, false);
        self.mates.iter().filter_map(move |&id| {
            let track = &self.recording.player(id).track;
            let row = track.row_at(time_ms)?;
            let is_there = track.alive[row] && time_ms <= track.time_ms[row] + STALE_MS;
            // On most maps a server sends nobody who is beyond the water's surface.
            let is_clear = |to: Vec3| {
                self.world.contents(eye) == self.world.contents(to)
                    && self.world.trace(Hull::Point, eye, to).fraction >= 1.0
            };
            (is_there && is_clear(track.origin[row])).then_some((id, track.origin[row]))
        })
    }

    /// For each moment, the place of the item that the player is on the way to.
    fn goals(&self, piece: &[Pose]) -> Vec<Option<Vec3>> {
        let game = self.recording.rules.game;
        let spots = self.world.layout().items.iter().filter(|spot| {
            game.item(spot.kind).effect.is_major() && self.recording.rules.has_item(spot.kind)
        });
        let places = Vec::from_iter(spots.map(|it| it.origin + game.item(it.kind).touch.centre()));
        let (mut next, mut goals) = (None, vec![None; piece.len()]);
        for (pose, goal) in piece.iter().zip(&mut goals).rev() {
            match places.iter().find(|place| place.distance(pose.origin) < AT_ITEM) {
                Some(&place) => next = Some((pose.time_ms, place)),
                None => *goal = next.filter(|it| it.0 <= pose.time_ms + APPROACH_MS).map(|it| it.1),
            }
        }
        goals
    }

    /// Whether taking the weapon now keeps it from a teammate.
    fn denies(&self, weapon: WeaponId, time_ms: u32) -> bool {
        let Self { recording, me, .. } = *self;
        let spec = recording.rules.game.weapon(weapon);
        let is_heavy = spec.name == "rl"
            || matches!(spec.delivery, Delivery::Beam { .. } | Delivery::Rail { .. });
        let before = recording.inventory_at(me, time_ms.saturating_sub(JITTER_MS));
        let Some(origin) = origin_at(recording, me, time_ms) else { return false };
        is_heavy
            && !recording.rules.weapons_stay()
            && before.is_some_and(|owned| owned.weapons.contains(weapon))
            && (self.in_sight(origin, time_ms))
                .any(|(mate, at)| at.distance(origin) < NEAR && self.lacks(mate, weapon, time_ms))
    }

    /// Whether the teammate has not been heard to take or fire the weapon in this life. Deaths are
    /// announced to all.
    fn lacks(&self, mate: PlayerId, weapon: WeaponId, time_ms: u32) -> bool {
        let Self { recording, me, .. } = *self;
        let is_heard = |time_ms| {
            let [own, theirs] = [me, mate].map(|id| origin_at(recording, id, time_ms));
            own.zip(theirs).is_some_and(|(own, theirs)| own.distance(theirs) < EARSHOT)
        };
        let gives = |item| {
            matches!(recording.rules.game.item(item).effect,
                Effect::Weapon { weapon: given, .. } if given == weapon)
        };
        let mut earlier = recording.events_in(recording.match_ms.start..time_ms).iter().rev();
        let verdict = earlier.find_map(|event| {
            let is_armed = match event.kind {
                EventKind::Death { victim, .. } if victim == mate => return Some(true),
                EventKind::Shot { player, weapon: fired } => player == mate && fired == weapon,
                EventKind::Pickup { player, item, .. } => player == mate && gives(item),
                _ => false,
            };
            (is_armed && is_heard(event.time_ms)).then_some(false)
        });
        verdict.unwrap_or(true)
    }
}
