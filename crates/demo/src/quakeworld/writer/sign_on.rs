//! What a viewer needs before the first frame.

use super::entities::Entities;
use super::players::{Puppet, entity_of};
use super::precache::Precache;
use super::safe;
use super::stream::Stream;
use crate::quakeworld::assets::PLAYER_MODEL;
use crate::quakeworld::codec::{EntityState, Message, SLOTS, ServerData};
use crate::quakeworld::{EXACT_FRAMES_KEY, POWERUPS_KEY, VARIANT_KEY};
use fragmime_core::Recording;

const NAMES_IN_A_PART: usize = 32;
const LIGHT_STYLES: u8 = 64;
/// Red, blue, yellow, green and on, as rows of the palette.
const COLOURS: [u8; 12] = [4, 13, 12, 3, 0, 8, 6, 11, 2, 9, 1, 5];

pub(super) fn write(
    stream: &mut Stream,
    recording: &Recording,
    precache: &Precache,
    entities: &Entities,
    puppets: &[Puppet],
    exact: bool,
) {
    stream.broadcast(&Message::ServerData(ServerData {
        dialect: stream.dialect,
        spawn_count: 1,
        game_dir: b"qw",
        slot: None,
        spectator: false,
        title: safe(&recording.map).as_bytes(),
        physics: recording.physics,
    }));
    stuff(stream, &format!("fullserverinfo \"{}\"\n", server_info(recording, exact)));
    list(stream, &precache.sounds, |skipped, names, next| Message::SoundList {
        skipped,
        names,
        next,
    });
    list(stream, &precache.models, |skipped, names, next| Message::ModelList {
        skipped,
        names,
        next,
    });
    let body = EntityState { model: precache.model(PLAYER_MODEL).into(), ..EntityState::default() };
    let bodies = (0..SLOTS as u8).map(|slot| (entity_of(slot), body));
    for (entity, state) in bodies.chain(entities.baselines()) {
        stream.broadcast(&Message::Baseline { entity, state });
    }
    stuff(stream, "cmd spawn 1 0\n");
    for (user_id, puppet) in (1..).zip(puppets) {
        let (slot, info) = (puppet.slot, user_info(recording, puppet));
        stream.broadcast(&puppet.frags_message(0));
        stream.broadcast(&Message::Ping { slot, ms: 0 });
        stream.broadcast(&Message::UserInfo { slot, user_id, info: info.as_bytes() });
    }
    for index in 0..LIGHT_STYLES {
        stream.broadcast(&Message::LightStyle { index, pattern: b"m" });
    }
    stuff(stream, "skins\n");
}

/// A viewer acts on a console command when its block ends.
fn stuff(stream: &mut Stream, command: &str) {
    stream.broadcast(&Message::StuffText(command.as_bytes()));
    stream.end_block();
}

fn list<'a>(
    stream: &mut Stream,
    names: &'a [String],
    message: fn(Option<u16>, Vec<&'a [u8]>, u8) -> Message<'a>,
) {
    for (skipped, part) in (0..).step_by(NAMES_IN_A_PART).zip(names.chunks(NAMES_IN_A_PART)) {
        let listed = skipped + part.len();
        let next = if listed == names.len() { 0 } else { listed as u8 };
        stream.broadcast(&message(
            Some(skipped as u16),
            part.iter().map(String::as_bytes).collect(),
            next,
        ));
        stream.end_block();
    }
}

pub(super) fn minutes(recording: &Recording) -> usize {
    recording.match_ms.len().div_ceil(60_000)
}

pub(super) fn minutes_left(recording: &Recording) -> String {
    format!("{} min left", minutes(recording))
}

/// KTX's word for the kind of match.
fn mode(recording: &Recording) -> String {
    match recording.players.len() {
        2 => "1on1".to_owned(),
        count if recording.rules.teams => format!("{0}on{0}", count.div_ceil(2)),
        _ => "ffa".to_owned(),
    }
}

fn server_info(recording: &Recording, exact: bool) -> String {
    let mut keys = vec![
        ("hostname", "fragmime".to_owned()),
        ("*version", format!("fragmime {}", env!("CARGO_PKG_VERSION"))),
        ("*gamedir", "qw".to_owned()),
        ("map", recording.map.clone()),
        ("mode", mode(recording)),
        ("deathmatch", recording.rules.mode.to_string()),
        ("teamplay", if recording.rules.teams { "2" } else { "0" }.to_owned()),
        ("timelimit", minutes(recording).to_string()),
        ("maxclients", recording.players.len().to_string()),
        ("maxfps", "77".to_owned()),
        ("pm_ktjump", u8::from(recording.physics.full_jumps).to_string()),
        (POWERUPS_KEY, u8::from(recording.rules.powerups).to_string()),
        ("status", "Countdown".to_owned()),
    ];
    keys.extend(exact.then(|| (EXACT_FRAMES_KEY, "1".to_owned())));
    keys.extend(recording.variant.clone().map(|variant| (VARIANT_KEY, variant)));
    info_string(&keys)
}

fn user_info(recording: &Recording, puppet: &Puppet) -> String {
    let player = puppet.player;
    let mut side = recording
        .player_ids()
        .filter(|&id| id == puppet.id || recording.are_teammates(id, puppet.id));
    let captain = side.next().unwrap_or(puppet.id);
    let earlier_sides = recording.player_ids().take(captain.index()).filter(|&id| {
        !recording.player_ids().take(id.index()).any(|other| recording.are_teammates(id, other))
    });
    let colour = COLOURS[earlier_sides.count() % COLOURS.len()].to_string();
    let name = if player.name.is_empty() { "unnamed" } else { &player.name };
    let mut keys =
        vec![("name", name.to_owned()), ("topcolor", colour.clone()), ("bottomcolor", colour)];
    keys.extend((!player.team.is_empty()).then(|| ("team", player.team.clone())));
    keys.extend(player.is_bot.then(|| ("*bot", "1".to_owned())));
    info_string(&keys)
}

fn info_string(keys: &[(&str, String)]) -> String {
    keys.iter().map(|(key, value)| format!("\\{key}\\{}", safe(value))).collect()
}
