//! Events as prints, flashes, sounds and temporary entities.

use super::precache::Precache;
use super::sign_on::name_of;
use super::stream::Stream;
use crate::quake2::assets::{SOUNDS, WEAPON_ASSETS, soundalike};
use crate::quake2::codec::{Eighths, Message, Sound, flash, print_level, temp};
use crate::quake2::obituary::Obituary;
use fragmime_core::quake2::{CHAINGUN, HAND_GRENADES};
use fragmime_core::{Event, EventKind, ImpactKind, PlayerId, Recording, SoundKind, Vec3};
use std::collections::BTreeMap;
use std::ops::Range;

const VOICE_CHANNEL: u8 = 2;
const ITEM_CHANNEL: u8 = 3;

/// `events` are those of `span_ms`.
pub(super) fn announce(
    stream: &mut Stream,
    recording: &Recording,
    span_ms: &Range<u32>,
    events: &[Event],
) {
    if span_ms.contains(&recording.match_ms.start) {
        stream.print(print_level::HIGH, "Fight!");
    }
    for event in events {
        if let EventKind::Death { victim, killer, cause } = event.kind {
            let line =
                Obituary { victim, killer, cause }.wording(|id| name_of(recording.player(id)));
            stream.print(print_level::OBITUARY, &line);
        }
    }
    if span_ms.contains(&recording.match_ms.end) {
        stream.print(print_level::HIGH, "Timelimit hit.");
    }
}

/// What does not fit into the frame's block is lost, as on a real server; bullet holes are the first to go.
pub(super) fn show(stream: &mut Stream, precache: &Precache, events: &[Event]) {
    let mut bullets = BTreeMap::<PlayerId, u8>::new();
    for event in events {
        if let EventKind::Shot { player, weapon: CHAINGUN } = event.kind {
            let kind = bullets.entry(player).or_insert(flash::ONE_BULLET - 1);
            *kind = flash::THREE_BULLETS.min(*kind + 1);
        }
    }
    let bursts =
        bullets.into_iter().map(|(player, kind)| Message::Flash { entity: player.0 + 1, kind });
    let is_minor =
        |event: &&Event| matches!(event.kind, EventKind::Impact { kind: ImpactKind::Pellets, .. });
    let ordered =
        events.iter().filter(|event| !is_minor(event)).chain(events.iter().filter(is_minor));
    for message in bursts.chain(ordered.filter_map(|event| message(event.kind, precache))) {
        stream.offer(&message);
    }
}

fn message(kind: EventKind, precache: &Precache) -> Option<Message<'static>> {
    match kind {
        EventKind::Shot { player, weapon } if weapon != CHAINGUN => {
            let kind = WEAPON_ASSETS[usize::from(weapon.0)].flash?;
            Some(Message::Flash { entity: player.0 + 1, kind })
        }
        EventKind::Sound { player, kind, origin } => sound(player, kind, origin, precache),
        EventKind::Beam { start, end, .. } => {
            Some(Message::TempEntity { kind: temp::RAIL, origin: start.into(), end: end.into() })
        }
        EventKind::Impact { kind, origin } => {
            let kind = match kind {
                ImpactKind::Explosion => temp::ROCKET,
                ImpactKind::Pellets | ImpactKind::Nail => temp::BULLET,
                ImpactKind::Blood => temp::BLOOD,
                ImpactKind::Bolt => temp::BOLT,
                ImpactKind::Plasma => temp::BFG,
                ImpactKind::TeleportFlash => return None,
            };
            Some(Message::TempEntity { kind, origin: origin.into(), end: Eighths::default() })
        }
        _ => None,
    }
}

/// A client makes the sounds of flashes and of a player entity's events by itself.
fn sound(
    player: Option<PlayerId>,
    kind: SoundKind,
    origin: Vec3,
    precache: &Precache,
) -> Option<Message<'static>> {
    let (kind, channel) = match kind {
        SoundKind::Pickup(item) => (SoundKind::Pickup(soundalike(item)), ITEM_CHANNEL),
        SoundKind::Jump | SoundKind::Pain | SoundKind::Death => {
            (kind, player.map(|_| VOICE_CHANNEL)?)
        }
        SoundKind::Footstep | SoundKind::Teleport if player.is_some() => return None,
        SoundKind::Shot(weapon) if weapon != HAND_GRENADES => return None,
        _ => (kind, 0),
    };
    let index = precache.sounds.index(SOUNDS.iter().find(|row| row.1 == kind)?.0);
    let entity = player.map_or(0, |player| player.0 + 1);
    Some(Message::Sound(Sound { index, entity, channel, origin: Some(origin.into()) }))
}
