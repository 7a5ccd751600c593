//! A stretch of a recording, for the page. A demo is one long stretch, and a live match many short ones.
//!
//! `pages/quake/reel.js` names the columns.

use super::legend::{CAUSES, IMPACTS};
use super::sheet::{Sheet, Table};
use fragmime_core::{
    Cause, Event, EventKind, Game, Inventory, Player, PlayerId, Powerup, Powerups, Recording,
    SoundKind, Vec3,
};
use std::collections::BTreeSet;
use std::ops::Range;

/// Stands for nobody and nothing in a column of indices.
const NONE: f32 = -1.0;

pub(super) fn stretch(recording: &Recording, pane: usize, span_ms: Range<u32>) -> Vec<u8> {
    let game = recording.rules.game;
    let mut sheet = Sheet::default();
    sheet.add(Table::Progress, pane, [[span_ms.end.saturating_sub(1) as f32]]);
    for (index, player) in recording.players.iter().enumerate() {
        let frames = rows_in(&player.track.time_ms, &span_ms).map(|row| frame(player, row));
        sheet.add(Table::Track, index, frames);
        let changes = inventory_times(player, &span_ms).into_iter().map(|time_ms| {
            let owned = recording.inventory_at(PlayerId(index as u16), time_ms);
            owned.map_or_else(|| unknown(time_ms), |owned| inventory_row(time_ms, owned, game))
        });
        sheet.add(Table::Inventory, index, changes);
    }
    for mover in &recording.movers {
        let stop = |row: usize| {
            let Vec3 { x, y, z } = mover.offset[row];
            [mover.time_ms[row] as f32, x, y, z]
        };
        sheet.add(Table::Mover, mover.model, rows_in(&mover.time_ms, &span_ms).map(stop));
    }
    sheet.add(Table::Items, 0, item_changes(recording, &span_ms));
    sheet.add(Table::Flights, 0, flights(recording, &span_ms));
    let events = recording.events_in(span_ms).iter();
    sheet.add(Table::Events, 0, events.filter_map(|event| event_row(event, game)));
    sheet.into_bytes()
}

fn rows_in(times: &[u32], span_ms: &Range<u32>) -> Range<usize> {
    let before = |limit| times.partition_point(|&time| time < limit);
    before(span_ms.start)..before(span_ms.end)
}

fn frame(Player { track, .. }: &Player, row: usize) -> [f32; 9] {
    let (Vec3 { x, y, z }, view) = (track.origin[row], track.view[row]);
    let (alive, crouched) = (track.alive[row].into(), track.is_crouched(row).into());
    let powerups = powerup_bits(track.powerups[row]);
    [track.time_ms[row] as f32, x, y, z, view.pitch, view.yaw, alive, crouched, powerups]
}

fn powerup_bits(held: Powerups) -> f32 {
    bits(Powerup::ALL.into_iter().map(|powerup| held.contains(powerup)))
}

fn bits(set: impl Iterator<Item = bool>) -> f32 {
    set.enumerate().map(|(bit, is_set)| u32::from(is_set) << bit).sum::<u32>() as f32
}

/// When the belongings change, and when a spectator's camera starts or stops showing them.
fn inventory_times(player: &Player, span_ms: &Range<u32>) -> BTreeSet<u32> {
    let changes = &player.inventory.time_ms;
    let edges = player.watched_ms.iter().flat_map(|watched| [watched.start, watched.end]);
    let edges = edges.filter(|time_ms| span_ms.contains(time_ms));
    changes[rows_in(changes, span_ms)].iter().copied().chain(edges).collect()
}

fn unknown(time_ms: u32) -> [f32; 12] {
    std::array::from_fn(|cell| if cell == 0 { time_ms as f32 } else { NONE })
}

fn inventory_row(time_ms: u32, owned: &Inventory, game: Game) -> [f32; 12] {
    let weapons = bits(game.weapon_ids().map(|weapon| owned.weapons.contains(weapon)));
    let (health, armour, weapon) =
        (owned.health.into(), owned.armour.into(), owned.weapon.0.into());
    let [a, b, c, d, e, f] = owned.ammo.map(f32::from);
    [time_ms as f32, health, armour, owned.armour_share, weapons, weapon, a, b, c, d, e, f]
}

/// Item by item.
fn item_changes(recording: &Recording, span_ms: &Range<u32>) -> impl Iterator<Item = [f32; 7]> {
    recording.items.iter().enumerate().flat_map(move |(index, item)| {
        let (kind, Vec3 { x, y, z }) = (item.kind.0.into(), item.origin);
        rows_in(&item.time_ms, span_ms).map(move |row| {
            [item.time_ms[row] as f32, item.present[row].into(), index as f32, kind, x, y, z]
        })
    })
}

/// The hops of projectiles from one frame to the next, in the order in which they end.
fn flights(recording: &Recording, span_ms: &Range<u32>) -> Vec<[f32; 9]> {
    let mut hops = Vec::new();
    for flight in &recording.projectiles {
        let rows = rows_in(&flight.time_ms, span_ms);
        for row in rows.start.max(1)..rows.end {
            let [start_ms, end_ms] = [row - 1, row].map(|row| flight.time_ms[row] as f32);
            let (from, to) = (flight.origin[row - 1], flight.origin[row]);
            let weapon = flight.weapon.0.into();
            hops.push([end_ms, start_ms, weapon, from.x, from.y, from.z, to.x, to.y, to.z]);
        }
    }
    hops.sort_by(|a, b| a[0].total_cmp(&b[0]));
    hops
}

/// Time, kind, player, other player, detail, and two points.
fn event_row(event: &Event, game: Game) -> Option<[f32; 11]> {
    let row = |kind: u8, players: [Option<PlayerId>; 2], detail: f32, [at, to]: [Vec3; 2]| {
        let [one, other] = players.map(|player| player.map_or(NONE, |id| id.0.into()));
        let time = event.time_ms as f32;
        Some([time, kind.into(), one, other, detail, at.x, at.y, at.z, to.x, to.y, to.z])
    };
    let nowhere = [Vec3::ZERO; 2];
    match event.kind {
        EventKind::Shot { player, weapon } => {
            row(0, [Some(player), None], weapon.0.into(), nowhere)
        }
        EventKind::Damage { victim, attacker, amount, .. } => {
            row(1, [Some(victim), attacker], amount.into(), nowhere)
        }
        EventKind::Pickup { player, item, origin } => {
            row(2, [Some(player), None], item.0.into(), [origin; 2])
        }
        EventKind::Death { victim, killer, cause } => {
            row(3, [Some(victim), killer], cause_index(cause, game), nowhere)
        }
        EventKind::Score { player, frags } => row(4, [Some(player), None], frags as f32, nowhere),
        EventKind::Impact { kind, origin } => {
            let index = IMPACTS.iter().position(|(known, _)| *known == kind)?;
            row(5, [None; 2], index as f32, [origin; 2])
        }
        EventKind::Beam { player, start, end } => row(6, [Some(player), None], NONE, [start, end]),
        EventKind::Sound { player, kind: SoundKind::Jump, origin } => {
            row(7, [player, None], NONE, [origin; 2])
        }
        EventKind::Sound { .. } | EventKind::Spawn { .. } | EventKind::Teleport { .. } => None,
    }
}

/// Into the legend's causes: the weapons, and then the others.
fn cause_index(cause: Cause, game: Game) -> f32 {
    match (cause, CAUSES.iter().position(|(known, _)| *known == cause)) {
        (Cause::Weapon(weapon), _) => weapon.0.into(),
        (_, Some(index)) => (game.weapons().len() + index) as f32,
        (_, None) => NONE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_arena::{Entrant, MatchSettings, play_match};
    use fragmime_core::Rules;
    use fragmime_scripted::scripted;
    use fragmime_world::World;
    use std::collections::BTreeMap;

    /// The rows of each kind and owner, without the progress, in an order that does not depend on the cuts.
    fn tables(pieces: &[Vec<u8>]) -> BTreeMap<(u32, u32), Vec<Vec<u32>>> {
        let bytes = pieces.concat();
        let numbers = Vec::from_iter(bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)));
        let (mut tables, mut rest) = (BTreeMap::<_, Vec<Vec<u32>>>::new(), &numbers[..]);
        while let [kind, owner, width, count, after @ ..] = rest {
            let rows;
            (rows, rest) = after.split_at((width * count) as usize);
            let rows =
                rows.chunks(*width as usize).map(|row| row.iter().map(|it| it.to_bits()).collect());
            tables.entry((*kind as u32, *owner as u32)).or_default().extend(rows);
        }
        tables.remove(&(Table::Progress as u32, 0));
        tables.values_mut().for_each(|rows| rows.sort());
        tables
    }

    #[test]
    fn belongings_are_unknown_once_the_camera_has_left() {
        let mut player = Player::default();
        player.inventory.record(100, Inventory { health: 80, ..Inventory::default() });
        player.watched_ms = vec![100..200, 500..600];
        let recording = Recording {
            map: String::new(),
            rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false },
            variant: None,
            physics: Game::QuakeWorld.physics(),
            viewpoint: fragmime_core::Viewpoint::Spectator,
            duration_ms: 550,
            match_ms: 0..550,
            players: vec![player],
            items: Vec::new(),
            projectiles: Vec::new(),
            movers: Vec::new(),
            events: Vec::new(),
        };
        let rows = &tables(&[stretch(&recording, 0, 0..550)])[&(Table::Inventory as u32, 0)];
        let shown = rows.iter().map(|row| [row[0], row[1], row[5]].map(f32::from_bits));
        let expected = [[100.0, 80.0, 0.0], [200.0, NONE, NONE], [500.0, 80.0, 0.0]];
        assert_eq!(Vec::from_iter(shown), expected);
    }

    #[test]
    fn short_stretches_add_up_to_the_whole() {
        let world = World::load(include_bytes!("../../../../maps/kiln.map"), "kiln").unwrap();
        let rules = Rules { game: world.game(), mode: 4, teams: false, powerups: true };
        let entrant = |seed| Entrant {
            name: format!("p{seed}"),
            team: String::new(),
            agent: scripted("rocketeer", &world, rules, seed).unwrap(),
        };
        let settings = MatchSettings { rules, duration_ms: 20_000, seed: 1 };
        let played =
            play_match(&world, &settings, (0..3).map(entrant).collect(), &mut |_| {}).unwrap();
        let whole = tables(&[stretch(&played, 0, 0..20_000)]);
        let cuts = (0..200).map(|piece| stretch(&played, 0, piece * 100..(piece + 1) * 100));
        assert_eq!(tables(&Vec::from_iter(cuts)), whole);
        assert_eq!(whole[&(Table::Track as u32, 2)].len(), played.players[2].track.len());
        assert!(whole.contains_key(&(Table::Flights as u32, 0)));
    }
}
