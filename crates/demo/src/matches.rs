//! A level with several matches becomes a recording for each, with its own clock from 0.
//!
//! The cut lies midway between two matches. An unfinished match counts if it ran two minutes, or is the
//! longest.

use crate::Pause;
use fragmime_core::{
    CommandTrack, EventKind, InventoryTrack, ItemTrack, MoverTrack, Player, PlayerId, Recording,
    Track, Viewpoint,
};
use std::ops::Range;

/// `settle` sees each recording while it still has the level's clock, to put in what may differ
/// from match to match.
pub(crate) fn split(
    mut level: Recording,
    pauses: Vec<Pause>,
    matches: &[Range<u32>],
    mut settle: impl FnMut(&mut Recording),
) -> Vec<(Recording, Vec<Pause>)> {
    if let [only] = matches {
        level.match_ms = only.clone();
        settle(&mut level);
        return vec![(level, pauses)];
    }
    let cuts = matches.windows(2).map(|pair| (pair[0].end + 1).midpoint(pair[1].start));
    let edges: Vec<u32> = [0].into_iter().chain(cuts).chain([u32::MAX]).collect();
    let parts = matches.iter().zip(edges.windows(2)).map(|(span, edges)| {
        let window = edges[0]..edges[1];
        let mut part = Recording { match_ms: span.clone(), ..excerpt(&level, &window) };
        settle(&mut part);
        rewind(&mut part, window.start);
        let pauses = pauses.iter().filter(|pause| window.contains(&pause.after_ms));
        let rewound = |pause: &Pause| Pause { after_ms: pause.after_ms - window.start, ..*pause };
        (part, pauses.map(rewound).collect())
    });
    parts.collect()
}

fn rows_in(times: &[u32], window: &Range<u32>) -> Range<usize> {
    let before = |limit| times.partition_point(|&time| time < limit);
    before(window.start)..before(window.end)
}

/// For a table of changes: with the row that stands when the window opens.
fn changes_in<T: Clone>(times: &[u32], values: &[T], window: &Range<u32>) -> (Vec<u32>, Vec<T>) {
    let first = times.partition_point(|&time| time <= window.start).saturating_sub(1);
    let rows = first..rows_in(times, window).end.max(first);
    (times[rows.clone()].to_vec(), values[rows].to_vec())
}

fn excerpt(level: &Recording, window: &Range<u32>) -> Recording {
    let items = level.items.iter().map(|item| {
        let (time_ms, present) = changes_in(&item.time_ms, &item.present, window);
        ItemTrack { time_ms, present, ..*item }
    });
    let is_spot = |item: &ItemTrack| !level.rules.game.item(item.kind).effect.is_loot();
    let belongs = |item: &ItemTrack| {
        item.present.contains(&true) || is_spot(item) && !item.present.is_empty()
    };
    let movers = level.movers.iter().map(|mover| {
        let (time_ms, offset) = changes_in(&mover.time_ms, &mover.offset, window);
        MoverTrack { model: mover.model, time_ms, offset }
    });
    let flights = (level.projectiles.iter())
        .filter(|flight| flight.time_ms.first().is_some_and(|first| window.contains(first)));
    Recording {
        map: level.map.clone(),
        variant: level.variant.clone(),
        duration_ms: level.duration_ms.min(window.end),
        match_ms: level.match_ms.clone(),
        players: level.players.iter().map(|player| player_in(player, window)).collect(),
        items: items.filter(belongs).collect(),
        projectiles: flights.cloned().collect(),
        movers: movers.filter(|mover| !mover.time_ms.is_empty()).collect(),
        events: level.events_in(window.clone()).to_vec(),
        ..*level
    }
}

fn player_in(player: &Player, window: &Range<u32>) -> Player {
    fn part<T: Clone>(column: &[T], rows: &Range<usize>) -> Vec<T> {
        column.get(rows.clone()).unwrap_or_default().to_vec()
    }
    let Player { track, commands, inventory, .. } = player;
    let (rows, sent) = (rows_in(&track.time_ms, window), rows_in(&commands.time_ms, window));
    let renumbered = |ran: &Option<u32>| {
        ran.filter(|&ran| sent.contains(&(ran as usize))).map(|ran| ran - sent.start as u32)
    };
    let (time_ms, inventory) = changes_in(&inventory.time_ms, &inventory.inventory, window);
    let clipped = |span: &Range<u32>| span.start.max(window.start)..span.end.min(window.end);
    Player {
        name: player.name.clone(),
        team: player.team.clone(),
        track: Track {
            time_ms: part(&track.time_ms, &rows),
            origin: part(&track.origin, &rows),
            view: part(&track.view, &rows),
            velocity: part(&track.velocity, &rows),
            alive: part(&track.alive, &rows),
            powerups: part(&track.powerups, &rows),
            after_command: track.after_command[rows.clone()].iter().map(renumbered).collect(),
            crouched: part(&track.crouched, &rows),
            footwork: part(&track.footwork, &rows),
        },
        commands: CommandTrack {
            time_ms: part(&commands.time_ms, &sent),
            command: part(&commands.command, &sent),
        },
        inventory: InventoryTrack { time_ms, inventory },
        watched_ms: player.watched_ms.iter().map(clipped).filter(|it| !it.is_empty()).collect(),
        ..*player
    }
}

/// Makes the clock start at `start_ms`.
fn rewind(part: &mut Recording, start_ms: u32) {
    let players = part.players.iter_mut().flat_map(|player| {
        let Player { track, commands, inventory, watched_ms, .. } = player;
        let columns = [&mut track.time_ms, &mut commands.time_ms, &mut inventory.time_ms];
        let watched = watched_ms.iter_mut().flat_map(|span| [&mut span.start, &mut span.end]);
        columns.into_iter().flatten().chain(watched)
    });
    players
        .chain(part.items.iter_mut().flat_map(|item| &mut item.time_ms))
        .chain(part.projectiles.iter_mut().flat_map(|flight| &mut flight.time_ms))
        .chain(part.movers.iter_mut().flat_map(|mover| &mut mover.time_ms))
        .chain(part.events.iter_mut().map(|event| &mut event.time_ms))
        .chain([&mut part.duration_ms, &mut part.match_ms.start, &mut part.match_ms.end])
        .for_each(|time_ms| *time_ms = time_ms.saturating_sub(start_ms));
}

/// Drops the changes of score that follow the match: mods wipe the result, or let people play on.
pub(crate) fn freeze_scores(recording: &mut Recording, is_late: impl Fn(u32, i32) -> bool) {
    recording.events.retain(|event| {
        !matches!(event.kind, EventKind::Score { frags, .. } if is_late(event.time_ms, frags))
    });
}

/// Keeps the recorder and those who `took_part`, in order of slot.
pub(crate) fn keep_players(recording: &mut Recording, mut took_part: Vec<bool>) {
    if let Viewpoint::FirstPerson(id) = recording.viewpoint {
        took_part[id.index()] = true;
    }
    let mut kept: Vec<_> = recording.player_ids().filter(|id| took_part[id.index()]).collect();
    kept.sort_by_key(|&id| recording.player(id).slot);
    let mut new_ids = vec![None; took_part.len()];
    kept.iter().zip(0..).for_each(|(old, new)| new_ids[old.index()] = Some(PlayerId(new)));
    recording.players =
        kept.iter().map(|id| std::mem::take(&mut recording.players[id.index()])).collect();
    recording.events.retain_mut(|event| renumber(&mut event.kind, &new_ids).is_some());
    if let Viewpoint::FirstPerson(id) = &mut recording.viewpoint {
        *id = new_ids[id.index()].unwrap_or_default();
    }
}

/// `None` if the event is about somebody who is no player.
fn renumber(kind: &mut EventKind, new_ids: &[Option<PlayerId>]) -> Option<()> {
    let (subject, other) = match kind {
        EventKind::Shot { player, .. }
        | EventKind::Pickup { player, .. }
        | EventKind::Score { player, .. }
        | EventKind::Spawn { player }
        | EventKind::Teleport { player }
        | EventKind::Beam { player, .. } => (Some(player), None),
        EventKind::Damage { victim, attacker: other, .. }
        | EventKind::Death { victim, killer: other, .. } => (Some(victim), Some(other)),
        EventKind::Sound { player, .. } => (None, Some(player)),
        EventKind::Impact { .. } => (None, None),
    };
    if let Some(other) = other {
        *other = other.and_then(|id| new_ids[id.index()]);
    }
    if let Some(subject) = subject {
        *subject = new_ids[subject.index()]?;
    }
    Some(())
}
