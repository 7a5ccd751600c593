//! A played level to its `Recording`.

use super::camera::Caption;
use super::notes::Notes;
use super::pickups::Pickups;
use super::roster::{Cast, Seat};
use super::settings::Settings;
use super::{Level, blasts, buttons, damage, deaths, match_span, moves, reckoning, unheard};
use crate::quakeworld::codec::temp;
use crate::timeline::{self, Timeline};
use crate::{DemoError, Pause, matches, powerups, span};
use fragmime_core::quakeworld::LIGHTNING_GUN;
use fragmime_core::{
    Event, EventKind, Game, ImpactKind, PlayerId, Recording, SoundKind, Viewpoint,
};
use std::ops::Range;

/// Scores are resent when lost, so the last frag can trail the match's end by this much.
const SCORE_LAG_MS: u32 = 700;

/// Finds one sort of event; it may build on those found before.
type Pass = fn(&Recording, &Notes, &Cast) -> Vec<Event>;

const PASSES: [Pass; 7] =
    [sounds, sights, unheard::find, damage::find, deaths::find, scores, moves::find];

/// A whole level, and what it was made from.
pub(super) struct Assembled {
    pub recording: Recording,
    pub notes: Notes,
    pub cast: Cast,
    settings: Settings,
    captions: Timeline<Caption>,
}

impl Level {
    /// One for each match.
    pub fn into_recordings(mut self) -> Result<Vec<(Recording, Vec<Pause>)>, DemoError> {
        let pauses = std::mem::take(&mut self.clock.pauses);
        let Assembled { mut recording, notes, cast, mut settings, captions } = self.assemble()?;
        reckoning::fill_inventories(&mut recording, &captions);
        if !settings.frames_are_exact {
            buttons::mend(&mut recording);
        }
        Ok(matches::split(recording, pauses, &notes.matches, |part| {
            settle_scores(part, &cast);
            if notes.matches.len() > 1 {
                let took_part = part.players.iter().zip(&cast.seats).map(|(player, seat)| {
                    let is_seen = |time_ms| part.match_ms.contains(time_ms);
                    player.track.time_ms.iter().any(is_seen)
                        || part.viewpoint != Viewpoint::Server && stayed(seat, &part.match_ms)
                });
                matches::keep_players(part, took_part.collect());
                settle_rules(part, &mut settings, &notes);
            }
        }))
    }

    pub(super) fn assemble(self) -> Result<Assembled, DemoError> {
        let mut level = self.into_tracks()?;
        let Assembled { recording, notes, cast, .. } = &mut level;
        for pass in PASSES {
            let events = pass(recording, notes, cast);
            timeline::merge(&mut recording.events, events);
        }
        blasts::name_nails(recording);
        Ok(level)
    }

    /// Without the events.
    fn into_tracks(mut self) -> Result<Assembled, DemoError> {
        let recorder = self.recorder_seat();
        let Self { clock, mut settings, mut roster, camera, exchange, entities, mut notes, .. } =
            self;
        roster.finish_tracks();
        notes.restore_explosions();
        notes.matches = match_span::find(&notes, clock.now_ms)?;
        let (first, mut physics) = (notes.matches[0].clone(), settings.physics);
        settings.settle_at(first.start.midpoint(first.end));
        if let Some(seat) = recorder {
            exchange.pair(&mut roster.seats[seat.0].player, physics);
        }
        physics.full_jumps =
            settings.has_full_jumps(recorder.map(|seat| &roster.seats[seat.0].player));
        let captions = camera.hand_over(&mut roster, &span::longest(&notes.matches));
        let (cast, mut players) = Cast::choose(roster, |id, seat| {
            let played = !seat.player.track.is_empty() || seat.player.frags != 0;
            let took_part = seat.left_ms.is_none_or(|left_ms| played && left_ms > first.start);
            let is_player = !(seat.is_spectator() || seat.is_ghost() || seat.names.is_empty());
            Some(id) == recorder || took_part && is_player
        });
        players.iter_mut().for_each(|player| player.damage_is_inferred = notes.damage.is_empty());
        let viewpoint = match recorder.and_then(|seat| cast.id(seat)) {
            Some(player) => Viewpoint::FirstPerson(player),
            None if settings.multiview => Viewpoint::Server,
            None => Viewpoint::Spectator,
        };
        let mut recording = Recording {
            map: settings.map(),
            rules: settings.rules(&players, false),
            variant: None,
            physics,
            viewpoint,
            duration_ms: clock.now_ms,
            match_ms: first,
            players,
            items: entities.scenery.items,
            projectiles: entities.scenery.projectiles,
            movers: entities.scenery.movers.into_values().collect(),
            events: Vec::new(),
        };
        settle_rules(&mut recording, &mut settings, &notes);
        Ok(Assembled { recording, notes, cast, settings, captions })
    }
}

fn stayed(seat: &Seat, match_ms: &Range<u32>) -> bool {
    seat.names.at(match_ms.end).is_some()
        && seat.left_ms.is_none_or(|left_ms| left_ms > match_ms.start)
}

/// Puts in the rules of the recording's match. Matches must come in order of time.
fn settle_rules(recording: &mut Recording, settings: &mut Settings, notes: &Notes) {
    let Recording { players, items, match_ms, variant, rules, .. } = recording;
    settings.settle_at(match_ms.start.midpoint(match_ms.end));
    let shows_powerups = powerups::were_on(Game::QuakeWorld, items, players, match_ms);
    *variant = settings.variant(notes, match_ms);
    *rules = settings.rules(players, shows_powerups);
}

/// Puts in the teams and the scores as they were when the recording's match ended.
fn settle_scores(recording: &mut Recording, cast: &Cast) {
    let end_ms = recording.match_ms.end;
    let is_late = |time_ms, frags| time_ms > end_ms + if frags == 0 { 0 } else { SCORE_LAG_MS };
    matches::freeze_scores(recording, is_late);
    for (player, seat) in recording.players.iter_mut().zip(&cast.seats) {
        let last = seat.scores.iter().rfind(|&&(time_ms, frags)| !is_late(time_ms, frags));
        player.frags = last.or(seat.scores.first()).map_or(player.frags, |score| score.1);
        if let Some(team) = seat.teams.at(end_ms) {
            player.team.clone_from(team);
        }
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
