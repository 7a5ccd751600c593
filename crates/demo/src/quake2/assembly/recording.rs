//! A played level to its `Recording`.

use super::notes::Notes;
use super::roster::Seat;
use super::{Level, belongings, damage, deaths, loot, moves, pickups, stated};
use crate::span::{self, Mark};
use crate::{DemoError, Pause, matches, powerups, timeline, variants};
use fragmime_core::quake2::ORDINARY;
use fragmime_core::{Event, EventKind, Game, Player, PlayerId, Recording, Rules, Viewpoint};

/// A demo is somebody's if it looks through their eyes for this many frames, or for a fifth of its own.
const ENOUGH_FRAMES: usize = 600;

/// Finds one sort of event; it may build on those found before.
type Pass = fn(&Recording, &Notes, &[Seat]) -> Vec<Event>;

const PASSES: [Pass; 4] = [deaths::find, moves::find, damage::find, deaths::scores];

impl Level {
    /// One for each match.
    pub fn into_recordings(mut self) -> Result<Vec<(Recording, Vec<Pause>)>, DemoError> {
        let mut recording = self.take_tracks()?;
        recording.events.sort_by_key(|event| event.time_ms);
        let (notes, seats) = (&self.notes, &self.roster.seats);
        for pass in PASSES {
            let events = pass(&recording, notes, seats);
            timeline::merge(&mut recording.events, events);
        }
        loot::mark(&mut recording);
        pickups::identify(&mut recording, seats);
        belongings::follow(&mut recording, seats);
        recording.rules.mode = pickups::mode(&recording);
        if let Some(records) = self.extension {
            stated::apply(&mut recording, records);
            return Ok(vec![(recording, self.clock.pauses)]);
        }
        Ok(matches::split(recording, self.clock.pauses, &notes.matches, |part| {
            settle(part, seats);
            deaths::settle_frags(part);
            dismiss_spectators(part);
        }))
    }

    /// The recording with only the events that the demo states.
    fn take_tracks(&mut self) -> Result<Recording, DemoError> {
        let duration_ms = self.clock.duration_ms();
        self.notes.marks.iter_mut().for_each(|mark| mark.0 = mark.0.min(duration_ms));
        self.notes.marks.sort_unstable();
        self.notes.matches = span::matches(&self.notes.marks, false, duration_ms)?;
        let viewpoint = self.viewpoint();
        if let Viewpoint::FirstPerson(id) = viewpoint {
            self.roster.seats[id.index()].keep_watched_rows();
        }
        let player = |seat: &mut Seat| Player {
            damage_is_inferred: true,
            ..std::mem::take(&mut seat.player)
        };
        let players = self.roster.seats.iter_mut().map(player).collect();
        let scenery = std::mem::take(&mut self.scenery);
        let mut recording = Recording {
            map: std::mem::take(&mut self.map),
            rules: Rules { game: Game::Quake2, mode: ORDINARY, teams: false, powerups: false },
            variant: self.variant(),
            physics: self.physics,
            viewpoint,
            duration_ms,
            match_ms: span::longest(&self.notes.matches),
            players,
            items: scenery.items,
            projectiles: scenery.projectiles,
            movers: scenery.movers.into_values().collect(),
            events: std::mem::take(&mut self.events),
        };
        settle(&mut recording, &self.roster.seats);
        Ok(recording)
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
            folder => {
                let runs_matches = self.notes.marks.iter().any(|mark| mark.1 == Mark::Start);
                variants::of_folder(folder, runs_matches).map(str::to_owned)
            }
        }
    }
}

/// Puts in the teams and the powerups of the recording's match.
fn settle(recording: &mut Recording, seats: &[Seat]) {
    let Recording { players, items, match_ms, rules, .. } = recording;
    for (player, seat) in players.iter_mut().zip(seats) {
        let team = seat.teams.at(match_ms.start.midpoint(match_ms.end));
        player.team = team.cloned().unwrap_or_default();
    }
    let playing = || players.iter().filter(|player| !player.track.is_empty());
    rules.teams = playing().count() > 2 && playing().all(|player| !player.team.is_empty());
    rules.powerups = powerups::were_on(Game::Quake2, items, players, match_ms);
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
    matches::keep_players(recording, took_part);
}
