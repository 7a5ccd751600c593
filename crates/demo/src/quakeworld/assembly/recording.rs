//! A played level to its `Recording`.

use super::notes::Notes;
use super::pickups::Pickups;
use super::roster::Cast;
use super::{Level, blasts, damage, deaths, match_span, moves, unheard};
use crate::quakeworld::codec::temp;
use crate::{Pause, powerups, timeline};
use fragmime_core::quakeworld::LIGHTNING_GUN;
use fragmime_core::{
    Event, EventKind, Game, ImpactKind, PlayerId, Recording, SoundKind, Viewpoint,
};

/// Finds one sort of event; it may build on those found before.
type Pass = fn(&Recording, &Notes, &Cast) -> Vec<Event>;

const PASSES: [Pass; 7] =
    [sounds, sights, unheard::find, damage::find, deaths::find, scores, moves::find];

impl Level {
    pub fn into_recording(mut self) -> (Recording, Vec<Pause>) {
        let pauses = std::mem::take(&mut self.clock.pauses);
        (self.assemble().0, pauses)
    }

    pub(super) fn assemble(self) -> (Recording, Notes, Cast) {
        let (mut recording, notes, cast) = self.into_tracks();
        for pass in PASSES {
            let events = pass(&recording, &notes, &cast);
            timeline::merge(&mut recording.events, events);
        }
        blasts::name_nails(&mut recording);
        (recording, notes, cast)
    }

    /// The recording without its events.
    fn into_tracks(mut self) -> (Recording, Notes, Cast) {
        let recorder = self.recorder_seat();
        let Self { clock, mut settings, mut roster, exchange, entities, mut notes, .. } = self;
        let time_ms = clock.now_ms;
        roster.finish_tracks();
        notes.restore_explosions();
        let match_ms = match_span::find(&notes, time_ms);
        settings.settle_at(match_ms.start.midpoint(match_ms.end));
        let mut physics = settings.physics;
        if let Some(seat) = recorder {
            exchange.pair(&mut roster.seats[seat.0].player, physics);
        }
        physics.full_jumps =
            settings.has_full_jumps(recorder.map(|seat| &roster.seats[seat.0].player));
        let (cast, players) = Cast::choose(roster, |id, seat| {
            let played = !seat.player.track.is_empty() || seat.player.frags != 0;
            let took_part = seat.left_ms.is_none_or(|left_ms| played && left_ms > match_ms.start);
            Some(id) == recorder || took_part && !seat.is_spectator() && !seat.names.is_empty()
        });
        let viewpoint = match recorder.and_then(|seat| cast.id(seat)) {
            Some(player) => Viewpoint::FirstPerson(player),
            None if settings.multiview => Viewpoint::Server,
            None => Viewpoint::Spectator,
        };
        let recording = Recording {
            map: settings.map(),
            rules: settings.rules(
                &players,
                powerups::were_on(Game::QuakeWorld, &entities.scenery.items, &players, &match_ms),
            ),
            variant: settings.variant(&notes),
            physics,
            viewpoint,
            duration_ms: time_ms,
            match_ms,
            players,
            items: entities.scenery.items,
            projectiles: entities.scenery.projectiles,
            movers: entities.scenery.movers.into_values().collect(),
            events: Vec::new(),
        };
        (recording, notes, cast)
    }
}

/// Every sound, and the shots and pickups that sounds give away.
fn sounds(recording: &Recording, notes: &Notes, cast: &Cast) -> Vec<Event> {
    let mut pickups = Pickups::new(recording, notes);
    // The events of the other passes join these.
    let mut events = Vec::with_capacity(2 * notes.events());
    for (time_ms, heard) in notes.sounds.iter() {
        let mut add = |kind| events.push(Event { time_ms, kind });
        let (player, mut kind) = (heard.seat.and_then(|seat| cast.id(seat)), heard.kind);
        match (player, kind) {
            // The lightning gun hums on; its cells are counted by their beams.
            (Some(player), SoundKind::Shot(weapon)) if weapon != LIGHTNING_GUN => {
                add(EventKind::Shot { player, weapon });
            }
            (Some(player), SoundKind::Pickup(alike)) => {
                let (item, origin) = pickups.identify(time_ms, player, alike, heard.origin);
                add(EventKind::Pickup { player, item, origin });
                kind = SoundKind::Pickup(item);
            }
            _ => {}
        }
        add(EventKind::Sound { player, kind, origin: heard.origin });
    }
    events
}

fn sights(_: &Recording, notes: &Notes, cast: &Cast) -> Vec<Event> {
    let mut events = Vec::with_capacity(2 * notes.beams.len() + notes.flashes.len());
    for (time_ms, beam) in notes.beams.iter() {
        let Some(player) = cast.id(beam.seat) else { continue };
        let shot = EventKind::Shot { player, weapon: LIGHTNING_GUN };
        let beam = EventKind::Beam { player, start: beam.start, end: beam.end };
        events.extend([shot, beam].map(|kind| Event { time_ms, kind }));
    }
    for (time_ms, flash) in notes.flashes.iter() {
        let kind = match flash.kind {
            temp::NAIL | temp::SUPER_NAIL => ImpactKind::Nail,
            temp::GUNSHOT => ImpactKind::Pellets,
            temp::EXPLOSION => ImpactKind::Explosion,
            temp::TELEPORT => ImpactKind::TeleportFlash,
            temp::BLOOD | temp::LIGHTNING_BLOOD => ImpactKind::Blood,
            _ => continue,
        };
        events.push(Event { time_ms, kind: EventKind::Impact { kind, origin: flash.origin } });
    }
    events
}

fn scores(_: &Recording, _: &Notes, cast: &Cast) -> Vec<Event> {
    let mut events = Vec::new();
    for (player, seat) in (0..).map(PlayerId).zip(&cast.seats) {
        // The first row is the score with which the seat was taken.
        for &(time_ms, frags) in seat.scores.iter().skip(1) {
            events.push(Event { time_ms, kind: EventKind::Score { player, frags } });
        }
    }
    events
}
