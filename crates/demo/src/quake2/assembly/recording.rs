//! A played level to its `Recording`.

use super::notes::Notes;
use super::roster::Seat;
use super::{Level, belongings, damage, deaths, loot, moves, pickups, stated};
use crate::span::longest_match;
use crate::{Pause, powerups, timeline};
use fragmime_core::quake2::ORDINARY;
use fragmime_core::{Event, EventKind, Game, PlayerId, Recording, Rules, Viewpoint};

/// The folders of the mods that play ordinary deathmatch.
const ORDINARY_GAME_DIRS: [&str; 7] =
    ["", "baseq2", "opentdm", "openffa", "battle", "tourney", "match"];
/// A demo is somebody's if it looks through their eyes for this many frames, or for a fifth of its own.
const ENOUGH_FRAMES: usize = 600;

/// Finds one sort of event; it may build on those found before.
type Pass = fn(&Recording, &Notes, &[Seat]) -> Vec<Event>;

const PASSES: [Pass; 4] = [deaths::find, moves::find, damage::find, deaths::scores];

impl Level {
    pub fn into_recording(mut self) -> (Recording, Vec<Pause>) {
        let mut recording = self.take_tracks();
        recording.events.sort_by_key(|event| event.time_ms);
        let (notes, seats) = (&self.notes, &self.roster.seats);
        for pass in PASSES {
            let events = pass(&recording, notes, seats);
            timeline::merge(&mut recording.events, events);
        }
        loot::mark(&mut recording);
        pickups::identify(&mut recording, seats);
        belongings::follow(&mut recording, seats);
        deaths::settle_frags(&mut recording);
        recording.rules.mode = pickups::mode(&recording);
        match self.annex {
            Some(records) => stated::apply(&mut recording, records),
            None => dismiss_spectators(&mut recording),
        }
        (recording, self.clock.pauses)
    }

    /// The recording with only the events that the demo states.
    fn take_tracks(&mut self) -> Recording {
        let duration_ms = self.clock.duration_ms();
        self.notes.marks.iter_mut().for_each(|mark| mark.0 = mark.0.min(duration_ms));
        self.notes.marks.sort_unstable();
        let match_ms = longest_match(&self.notes.marks, false, duration_ms);
        let viewpoint = self.viewpoint();
        if let Viewpoint::FirstPerson(id) = viewpoint {
            self.roster.seats[id.index()].keep_watched_rows();
        }
        let player = |seat: &mut Seat| {
            let team = seat.teams.at(match_ms.start.midpoint(match_ms.end));
            seat.player.team = team.cloned().unwrap_or_default();
            std::mem::take(&mut seat.player)
        };
        let players: Vec<_> = self.roster.seats.iter_mut().map(player).collect();
        let playing = || players.iter().filter(|player| !player.track.is_empty());
        let teams = playing().count() > 2 && playing().all(|player| !player.team.is_empty());
        let scenery = std::mem::take(&mut self.scenery);
        let powerups = powerups::were_on(Game::Quake2, &scenery.items, &players, &match_ms);
        Recording {
            map: std::mem::take(&mut self.map),
            rules: Rules { game: Game::Quake2, mode: ORDINARY, teams, powerups },
            variant: self.variant(),
            physics: self.physics,
            viewpoint,
            duration_ms,
            match_ms,
            players,
            items: scenery.items,
            projectiles: scenery.projectiles,
            movers: scenery.movers.into_values().collect(),
            events: std::mem::take(&mut self.events),
        }
    }

    /// A chase camera that stays with one player is as good as that player's own demo.
    fn viewpoint(&self) -> Viewpoint {
        if self.multiview {
            return Viewpoint::Server;
        }
        let frames = |seat: &Seat| seat.watched.iter().filter(|&&watched| watched).count();
        let seats = self.roster.seats.iter().map(frames).zip((0..).map(PlayerId));
        match seats.max() {
            Some((frames, id)) if frames >= ENOUGH_FRAMES.min(self.clock.frames / 5).max(1) => {
                Viewpoint::FirstPerson(id)
            }
            _ => Viewpoint::Spectator,
        }
    }

    fn variant(&self) -> Option<String> {
        match self.game_dir.as_str() {
            "action" => Some("action quake".to_owned()),
            _ if self.has_flags => Some("ctf".to_owned()),
            ordinary if ORDINARY_GAME_DIRS.contains(&ordinary) => None,
            other => Some(other.to_owned()),
        }
    }
}

/// Keeps those who were seen or died during the match, in order of slot.
fn dismiss_spectators(recording: &mut Recording) {
    let span = recording.match_ms.clone();
    let was_seen = |id| recording.player(id).track.time_ms.iter().any(|time| span.contains(time));
    let mut took_part: Vec<bool> = recording.player_ids().map(was_seen).collect();
    for event in recording.events_in(span.clone()) {
        if let EventKind::Death { victim, killer, .. } = event.kind {
            [victim, killer.unwrap_or(victim)].iter().for_each(|id| took_part[id.index()] = true);
        }
    }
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
