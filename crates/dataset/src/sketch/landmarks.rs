//! The items, spawns, teleporters, pads, lifts and hazards that the demos show.
//!
//! An item is seen at one place for longer than a dropped one lasts. Spawns, teleporters and pads are where
//! players appeared, vanished or were thrown upward, and a lift is a mover that rose with a standing
//! player.

use super::upright;
use crate::Demonstration;
use fragmime_core::{Cause, EventKind, ItemTrack, MoverTrack, Recording, Step, Vec3};
use fragmime_world::{Hurt, ItemSpot, Layout, Mover, MoverKind, Push, Spawn, Stop, Teleporter};

/// Sightings this near to each other are of one thing.
const SAME_PLACE: f32 = 40.0;
const SAME_ITEM: f32 = 16.0;
/// Far more of one kind than any map has.
const MAX_PLACES: usize = 1024;
/// What a player drops is gone after this long, so an item that is seen for longer has a spot.
const DROPPED_LASTS_MS: u32 = 31_000;
/// From a player's origin as they touch a teleporter to well inside it.
const INTO_TELEPORTER: f32 = 28.0;
/// No jump rises this fast.
const PAD_SPEED: f32 = 560.0;
const WIDEST_LIFT: f32 = 128.0;
const LEAST_LIFT_RISE: f32 = 32.0;
/// A ride is told by a mover and a player rising alike over this many steps.
const RIDE_STEPS: usize = 16;

pub(super) fn find(demonstrations: &[Demonstration], recordings: &[&Recording]) -> Layout {
    let pairs = || {
        demonstrations
            .iter()
            .flat_map(|demonstration| &demonstration.stretches)
            .flat_map(|steps| steps.windows(2))
    };
    let teleporters =
        pairs().filter(|pair| pair[0].teleported).map(|pair| teleporter(&pair[0], &pair[1]));
    let pads = pairs().filter_map(|pair| pad(&pair[0], &pair[1]));
    Layout {
        items: items(recordings),
        spawns: distinct(recordings.iter().flat_map(|recording| spawns(recording)), |it| it.origin),
        teleporters: distinct(teleporters, |it| it.bounds.centre()),
        pushes: distinct(pads, |it| it.bounds.centre()),
        hurts: distinct(demonstrations.iter().flat_map(hazards), |it| it.bounds.centre()),
        movers: lifts(demonstrations),
        triggers: Vec::new(),
    }
}

fn distinct<T>(found: impl Iterator<Item = T>, place: impl Fn(&T) -> Vec3) -> Vec<T> {
    let mut kept: Vec<T> = Vec::new();
    for new in found {
        if kept.len() < MAX_PLACES
            && kept.iter().all(|old| place(old).distance(place(&new)) > SAME_PLACE)
        {
            kept.push(new);
        }
    }
    kept
}

fn items(recordings: &[&Recording]) -> Vec<ItemSpot> {
    let mut spots: Vec<ItemSpot> = Vec::new();
    for recording in recordings {
        let stays = |item: &&ItemTrack| {
            let is_left = item.present.last() == Some(&true);
            let last_ms =
                item.time_ms.last().filter(|_| !is_left).unwrap_or(&recording.duration_ms);
            let seen_ms =
                item.time_ms.first().map_or(0, |first_ms| last_ms.saturating_sub(*first_ms));
            !recording.rules.game.item(item.kind).effect.is_loot()
                && (seen_ms > DROPPED_LASTS_MS || recording.duration_ms < 4 * DROPPED_LASTS_MS)
        };
        for &ItemTrack { kind, origin, .. } in recording.items.iter().filter(stays) {
            let is_known =
                |spot: &ItemSpot| spot.kind == kind && spot.origin.distance(origin) <= SAME_ITEM;
            if spots.len() < MAX_PLACES && !spots.iter().any(is_known) {
                spots.push(ItemSpot { kind, origin, team: None });
            }
        }
    }
    spots
}

fn spawns(recording: &Recording) -> impl Iterator<Item = Spawn> {
    recording.events_in(recording.match_ms.clone()).iter().filter_map(|event| {
        let EventKind::Spawn { player } = event.kind else { return None };
        let track = &recording.player(player).track;
        let row = track.row_at(event.time_ms)?;
        Some(Spawn { origin: track.origin[row], yaw: track.view[row].yaw })
    })
}

fn teleporter(before: &Step, after: &Step) -> Teleporter {
    let inside =
        before.body.origin + before.body.velocity.with_z(0.0).normalize_or_zero() * INTO_TELEPORTER;
    let bounds = upright(inside, 4.0, -24.0, 32.0);
    Teleporter { bounds, exit: after.body.origin, yaw: after.command.view.yaw, name: None }
}

fn pad(before: &Step, after: &Step) -> Option<Push> {
    let velocity = after.body.velocity;
    let is_thrown = velocity.z > PAD_SPEED && before.body.velocity.z < PAD_SPEED / 2.0;
    (is_thrown && !before.knocked && !after.knocked && !before.teleported)
        .then(|| Push { bounds: upright(before.body.origin, 8.0, -24.0, -8.0), velocity })
}

fn hazards<'a>(demonstration: &'a Demonstration) -> impl Iterator<Item = Hurt> + 'a {
    let track = &demonstration.recording.player(demonstration.player).track;
    demonstration.recording.events.iter().filter_map(move |event| match event.kind {
        EventKind::Damage { victim, amount, cause: Cause::Lava | Cause::Slime, .. }
            if victim == demonstration.player =>
        {
            let bounds = upright(track.origin[track.row_at(event.time_ms)?], 8.0, -48.0, -20.0);
            Some(Hurt { bounds, damage: amount.into(), interval_ms: 1000 })
        }
        _ => None,
    })
}

/// The movers that somebody rode up. Each is as wide as the places where people stood on it.
fn lifts(demonstrations: &[Demonstration]) -> Vec<Mover> {
    // A mover may rise just as somebody elsewhere does, so each is put where it did so most often.
    let mut places: Vec<(Mover, usize)> = Vec::new();
    for ride in demonstrations.iter().flat_map(rides) {
        let is_there = |(old, _): &&mut (Mover, usize)| {
            let apart = old.bounds.centre() - ride.bounds.centre();
            old.model == ride.model && apart.z.abs() < 4.0 && apart.length() < WIDEST_LIFT
        };
        if let Some((Mover { bounds, .. }, count)) = places.iter_mut().find(is_there) {
            bounds.min = bounds.min.min(ride.bounds.min).with_z(bounds.min.z);
            bounds.max = bounds.max.max(ride.bounds.max).with_z(bounds.max.z);
            *count += 1;
        } else if places.len() < MAX_PLACES {
            places.push((ride, 1));
        }
    }
    places.sort_by_key(|(lift, count)| (lift.model, std::cmp::Reverse(*count)));
    places.dedup_by_key(|(lift, _)| lift.model);
    let sure = places.into_iter().filter(|(_, count)| *count > 1);
    sure.enumerate().map(|(group, (lift, _))| Mover { group, ..lift }).collect()
}

fn rides<'a>(demonstration: &'a Demonstration) -> impl Iterator<Item = Mover> + 'a {
    let spells = demonstration.stretches.iter().flat_map(|steps| steps.chunks_exact(RIDE_STEPS));
    let standing =
        spells.filter(|spell| spell.iter().all(|step| step.body.on_ground && !step.teleported));
    standing.flat_map(move |spell| {
        let movers = demonstration.recording.movers.iter().take(MAX_PLACES);
        movers
            .filter_map(move |track| lift(demonstration, track, &spell[0], &spell[RIDE_STEPS - 1]))
    })
}

fn lift(
    demonstration: &Demonstration,
    track: &MoverTrack,
    first: &Step,
    last: &Step,
) -> Option<Mover> {
    let rise = last.body.origin.z - first.body.origin.z;
    if rise < 12.0 {
        return None;
    }
    let (before, after) = (track.offset_at(first.time_ms)?, track.offset_at(last.time_ms)?);
    // Steps run ahead of the demo's frames by a ping, and so the player's own row is taken.
    let own = &demonstration.recording.player(demonstration.player).track;
    let [from, origin] =
        [own.row_at(first.time_ms)?, own.row_at(last.time_ms)?].map(|row| own.origin[row]);
    if after.z - before.z < 12.0 || (origin.z - from.z - (after.z - before.z)).abs() > 3.0 {
        return None;
    }
    let heights = || track.offset.iter().map(|offset| offset.z);
    let (low, high) = (heights().reduce(f32::min)?, heights().reduce(f32::max)?);
    let feet = demonstration.recording.rules.game.player_box().min.z;
    let bounds = upright(origin - Vec3::Z * after.z, 8.0, feet - 8.0, feet);
    (high - low > LEAST_LIFT_RISE).then(|| Mover {
        model: track.model,
        bounds,
        kind: MoverKind::Lift,
        stops: [low, high].map(|height| Stop { offset: Vec3::Z * height, wait_s: 0.0 }).into(),
        speed: rise * 1000.0 / (last.time_ms - first.time_ms).max(1) as f32,
        acceleration: None,
        name: None,
        target: None,
        shootable: false,
        zone: None,
        crush_damage: 0.0,
        group: 0,
    })
}
