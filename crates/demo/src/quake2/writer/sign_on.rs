//! What a demo says before its first frame.

use super::precache::{List, Precache};
use super::stream::Stream;
use crate::quake2::assets::item_names;
use crate::quake2::codec::{Entity, Message, PROTOCOL, ServerData, config};
use crate::quake2::extension::{self, Record};
use crate::wording::safe;
use fragmime_core::{Player, Recording};

/// Health, ammunition and armour along the bottom, the last pickup above them, and the score in a corner.
const STATUS_BAR: &str = "yb -32 xv 0 pic 0 xv 28 hnum if 2 xv 110 pic 2 xv 138 anum endif \
    if 4 xv 220 pic 4 xv 248 rnum endif if 8 xv 0 yb -48 stat_string 8 endif xr -56 yt 8 num 3 14";
const SKINS: [&str; 2] = ["male/grunt", "male/major"];
const LONGEST_NAME: usize = 48;

pub(super) fn name_of(player: &Player) -> String {
    let name: String = safe(&player.name).chars().take(LONGEST_NAME).collect();
    if name.is_empty() { "unnamed".to_owned() } else { name }
}

pub(super) fn write(
    stream: &mut Stream,
    recording: &Recording,
    checksum: Option<i32>,
    precache: &Precache,
    baselines: &[Entity],
) {
    let (title, kind) = (safe(&recording.map), ServerData::CLIENT_DEMO);
    let data =
        ServerData { protocol: PROTOCOL, kind, game_dir: b"", slot: 0, title: title.as_bytes() };
    stream.send(&Message::ServerData(data));
    let mut set =
        |index, text: &str| stream.send(&Message::Config { index, text: text.as_bytes() });
    set(config::TITLE, &title);
    set(config::SKY, "unit1_");
    set(config::STATUS_BAR, STATUS_BAR);
    set(config::AIR_ACCELERATE, &(recording.physics.air_accelerate as u16).to_string());
    set(config::MAX_CLIENTS, &recording.players.len().max(1).to_string());
    if let Some(checksum) = checksum {
        set(config::MAP_CHECKSUM, &checksum.to_string());
    }
    let Precache { models, sounds, images } = precache;
    for (first, List(names)) in
        [(config::MODELS, models), (config::SOUNDS, sounds), (config::IMAGES, images)]
    {
        (first + 1..).zip(names).for_each(|(index, name)| set(index, name));
    }
    item_names().for_each(|(kind, name)| set(config::ITEMS + 1 + u16::from(kind.0), name));
    for (index, player) in (config::PLAYERS..).zip(&recording.players) {
        let skin = SKINS[usize::from(player.team != recording.players[0].team)];
        set(index, &format!("{}\\{skin}", name_of(player)));
    }
    stream.send(&Message::Config { index: extension::MARK.0, text: extension::MARK.1 });
    baselines.iter().for_each(|&entity| stream.send(&Message::Baseline(entity)));
    describe(stream, recording);
    stream.flush();
    stream.send(&Message::StuffText(b"precache\n"));
    stream.flush();
}

fn describe(stream: &mut Stream, recording: &Recording) {
    stream.extension(&Record::Match {
        rules: recording.rules,
        duration_ms: recording.duration_ms,
        match_ms: recording.match_ms.clone(),
        variant: safe(recording.variant.as_deref().unwrap_or_default()),
    });
    for player in recording.player_ids() {
        let Player { is_bot, frags, ref team, .. } = *recording.player(player);
        stream.extension(&Record::Person { player, is_bot, frags, team: safe(team) });
    }
}
