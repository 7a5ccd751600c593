//! A QuakeWorld duel as a demo of each format.

use crate::sample::{Block, LENGTH_MS, Sample};
use fragmime_core::quake2::{RAILGUN, starting_inventory};
use fragmime_core::{Cause, Event, EventKind, Game, Inventory, PlayerId, Recording, Vec3};
use fragmime_demo::{Format, write};

/// A packet's entities are the changes since the packet this many before it.
const PING: usize = 3;
const FIRST_ITEM: usize = 40;
const FRAME_MS: u32 = 100;

fn eighths(place: Vec3) -> Vec<u8> {
    place.to_array().iter().flat_map(|part| ((part * 8.0) as i16).to_le_bytes()).collect()
}

fn length_at(bytes: &[u8], at: usize) -> usize {
    i32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
}

pub fn start_of_mvd(mut bytes: &[u8]) -> Sample {
    let (mut blocks, mut time_ms) = (Vec::new(), 0);
    while time_ms + u32::from(bytes[0]) <= LENGTH_MS {
        time_ms += u32::from(bytes[0]);
        let at = if bytes[1] == 3 { 6 } else { 2 };
        let (messages, rest) = bytes[at + 4..].split_at(length_at(bytes, at));
        blocks.push(Block { time_ms, head: bytes[1..at].to_vec(), messages: messages.to_vec() });
        bytes = rest;
    }
    Sample { format: Format::Mvd, blocks }
}

/// `words` stand between the victim's name and the killer's.
fn obituary(duel: &Recording, event: &Event, words: &str, suicide: &str) -> Option<String> {
    let EventKind::Death { victim, killer, .. } = event.kind else { return None };
    let name = |id| &duel.player(id).name;
    Some(match killer.filter(|&killer| killer != victim) {
        Some(killer) => format!("{} {words} {}\n\0", name(victim), name(killer)),
        None => format!("{} {suicide}\n\0", name(victim)),
    })
}

/// As the first player would have recorded it, with a packet for each command.
pub fn qwd(duel: &Recording) -> Sample {
    let packet = |time_ms, row: usize, messages| {
        let numbers = [row as u32 + 1, row as u32].map(u32::to_le_bytes);
        Block { time_ms, head: [&[1], numbers.as_flattened()].concat(), messages }
    };
    let other = |time_ms, head| Block { time_ms, head, messages: Vec::new() };
    let mut blocks =
        vec![packet(0, 0, qwd_sign_on(duel)), other(0, vec![2, 1, 0, 0, 0, 0, 0, 0, 0])];
    let recorder = &duel.players[0];
    for (row, command) in (1..recorder.track.len()).zip(&recorder.commands.command) {
        let time_ms = recorder.track.time_ms[row];
        let angles = [command.view.pitch, command.view.yaw, 0.0].map(f32::to_le_bytes);
        let moves = [command.forward, command.side, 0, 0].map(i16::to_le_bytes);
        let (angles, moves) = (angles.as_flattened(), moves.as_flattened());
        blocks.push(other(time_ms, [&[0, command.msec, 0, 0, 0], angles, moves, angles].concat()));
        blocks.push(packet(time_ms, row, [qwd_players(duel, row), qwd_items(duel, row)].concat()));
    }
    Sample { format: Format::Qwd, blocks }
}

fn qwd_sign_on(duel: &Recording) -> Vec<u8> {
    let physics =
        [800.0, 100.0, 320.0, 500.0, 10.0, 0.7, 10.0, 4.0, 4.0, 1.0].map(f32::to_le_bytes);
    let mut messages =
        [&b"\x0b\x1c\0\0\0\x01\0\0\0qw\0\0Yard\0"[..], physics.as_flattened()].concat();
    messages.extend(b"\x2d\0maps/yard.bsp\0progs/armor.mdl\0\0\0");
    for (slot, player) in (0..).zip(&duel.players) {
        messages.extend([40, slot, slot + 1, 0, 0, 0]);
        messages.extend(format!("\\name\\{}\0", player.name).bytes());
    }
    messages
}

fn qwd_players(duel: &Recording, row: usize) -> Vec<u8> {
    let (mut messages, times) = (Vec::new(), &duel.players[0].track.time_ms);
    for event in duel.events_in(times[row - 1] + 1..times[row] + 1) {
        if let Some(line) = obituary(duel, event, "was nailed by", "discovers blast radius") {
            messages.extend([8, 1].into_iter().chain(line.bytes()));
        } else if let EventKind::Score { player, frags } = event.kind {
            messages.extend([14, player.0 as u8].into_iter().chain((frags as i16).to_le_bytes()));
        }
    }
    for (slot, track) in (0..).zip(duel.players.iter().map(|player| &player.track)) {
        let flags = [0, if track.alive[row] { 0 } else { 2 }];
        messages.extend([&[42, slot][..], &flags, &eighths(track.origin[row]), &[0]].concat());
    }
    messages
}

/// They all look like armour.
fn qwd_items(duel: &Recording, row: usize) -> Vec<u8> {
    let (times, base) =
        (&duel.players[0].track.time_ms, row.checked_sub(PING).filter(|&it| it > 0));
    let mut messages = base.map_or(vec![47], |base| vec![48, (base + 1) as u8]);
    for (entity, item) in (FIRST_ITEM as u8..).zip(&duel.items) {
        match (base.is_some_and(|base| item.is_present(times[base])), item.is_present(times[row])) {
            (false, true) => {
                messages.extend([&[entity, 0x8e, 4, 2], &eighths(item.origin)[..]].concat())
            }
            (true, false) => messages.extend([entity, 0x40]),
            _ => {}
        }
    }
    [messages, vec![0, 0]].concat()
}

/// From our writer, but with the extension renamed, so that it is read as anybody's demo would be.
pub fn dm2(duel: &Recording) -> Sample {
    let mut duel = duel.clone();
    (duel.rules.game, duel.physics) = (Game::Quake2, Game::Quake2.physics());
    duel.events.retain_mut(|event| match &mut event.kind {
        EventKind::Death { cause, .. } => {
            *cause = Cause::Weapon(RAILGUN);
            true
        }
        kind => matches!(kind, EventKind::Score { .. } | EventKind::Spawn { .. }),
    });
    for player in &mut duel.players {
        for inventory in &mut player.inventory.inventory {
            *inventory = Inventory { health: inventory.health, ..starting_inventory() };
        }
    }
    let (bytes, mut blocks, mut frames) = (write(&duel).unwrap(), Vec::new(), 0);
    let mut rest = &bytes[..];
    while rest.len() > 4 {
        let messages;
        (messages, rest) = rest[4..].split_at(length_at(rest, 0));
        blocks.push(Block {
            time_ms: frames.max(1) * FRAME_MS - FRAME_MS,
            head: vec![],
            messages: messages.to_vec(),
        });
        frames += u32::from(frames > 0 || messages.ends_with(b"precache\n\0"));
    }
    let mut sample = Sample { format: Format::Dm2, blocks };
    sample.reword(0, &[(b"fragmime annex", b"some other mod")]);
    sample
}

pub fn mvd2(duel: &Recording) -> Sample {
    let config = |index: u16, text: &str| [&index.to_le_bytes(), text.as_bytes(), &[0]].concat();
    let mut messages = vec![4, 37, 0, 0, 0, 0xda, 7, 1, 0, 0, 0, 0, 0xff, 0xff];
    messages.extend([config(30, "4"), config(33, "maps/yard.bsp")].concat());
    for (index, player) in (1312..).zip(&duel.players) {
        messages.extend(config(index, &format!("{}\\male/grunt", player.name)));
    }
    messages.extend([2080u16.to_le_bytes().to_vec(), mvd2_frame(duel, 0)].concat());
    let mut blocks = vec![Block { time_ms: 0, head: Vec::new(), messages }];
    for time_ms in (FRAME_MS..LENGTH_MS).step_by(FRAME_MS as usize) {
        let events = duel.events_in(time_ms - FRAME_MS + 1..time_ms + 1).iter();
        let lines = events.filter_map(|it| obituary(duel, it, "was railed by", "blew himself up."));
        let prints = lines.flat_map(|line| [&[17, 1], line.as_bytes()].concat());
        let messages = prints.chain([6]).chain(mvd2_frame(duel, time_ms)).collect();
        blocks.push(Block { time_ms, head: Vec::new(), messages });
    }
    Sample { format: Format::Mvd2, blocks }
}

fn mvd2_frame(duel: &Recording, time_ms: u32) -> Vec<u8> {
    let (mut players, mut bodies) = (vec![0], Vec::new());
    for (slot, player) in (0..).zip(&duel.players) {
        let row = player.track.row_at(time_ms).unwrap();
        let frags =
            duel.events_in(0..time_ms + 1).iter().rev().find_map(|event| match event.kind {
                EventKind::Score { player, frags } if player == PlayerId(slot.into()) => {
                    Some(frags as i16)
                }
                _ => None,
            });
        players.extend([slot, 7, 0x40, if player.track.alive[row] { 0 } else { 2 }]);
        players.extend(eighths(player.track.origin[row]));
        players.extend([2, 0x40, 0, 0, 100, 0].into_iter().chain(frags.unwrap_or(0).to_le_bytes()));
        let animation = (time_ms / FRAME_MS % 40) as u8;
        bodies.extend([0x90, 0x88, 0x80, 0x08, slot + 1, 255, animation, 0x62, 0x20]);
    }
    [players, vec![255], bodies, vec![0, 0]].concat()
}
