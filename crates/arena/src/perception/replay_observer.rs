//! What one player of a recording could perceive.

use super::paths::is_leap;
use super::replay::Replay;
use super::scene::Viewer;
use super::senses::Senses;
use fragmime_core::{Angles, Body, Event, EventKind, Observation, PlayerId, Recording, TICK_MS};
use fragmime_world::World;

/// After a longer pause between observations, what was heard and felt in it is stale.
const LONGEST_STEP_MS: u32 = 100;
/// In a first-person demo, the player's commands run this far ahead of the packets at most.
const LONGEST_PING_MS: u32 = 300;

/// Gives the observations that a bot would have had in a recorded player's place.
pub struct ReplayObserver<'a> {
    recording: &'a Recording,
    world: &'a World,
    me: PlayerId,
    replay: Replay<'a>,
    senses: Senses<'a>,
    unread: &'a [Event],
    last: Option<(u32, Viewer)>,
}

impl<'a> ReplayObserver<'a> {
    pub fn new(recording: &'a Recording, world: &'a World, player: PlayerId) -> Self {
        Self {
            recording,
            world,
            me: player,
            replay: Replay::new(recording, world.layout(), player),
            senses: Senses::new(recording, world, player),
            unread: &recording.events,
            last: None,
        }
    }

    /// Meant for rising times, about a tick apart, with gaps. An earlier time starts afresh.
    pub fn observe(&mut self, time_ms: u32, body: Body, view: Angles) -> Observation {
        if self.last.is_some_and(|(last_ms, _)| time_ms < last_ms) {
            *self = Self::new(self.recording, self.world, self.me);
        }
        self.replay.seek(time_ms);
        let count = self.unread.iter().take_while(|event| event.time_ms <= time_ms).count();
        let events;
        (events, self.unread) = self.unread.split_at(count);

        let mut viewer = self.viewer(time_ms, body, view);
        viewer.relocated = self.was_relocated(time_ms, &viewer, events);
        let pause_ms = self.last.map(|(last_ms, _)| time_ms - last_ms);
        let is_news = |event: &&Event| match pause_ms {
            _ if time_ms - event.time_ms < TICK_MS => true,
            Some(pause_ms) => {
                pause_ms <= LONGEST_STEP_MS || matches!(event.kind, EventKind::Death { .. })
            }
            None => false,
        };
        self.last = Some((time_ms, viewer));
        self.senses.observe(self.replay.scene(), &viewer, events.iter().filter(is_news))
    }

    fn viewer(&mut self, time_ms: u32, body: Body, view: Angles) -> Viewer {
        let player = self.recording.player(self.me);
        let track = &player.track;
        let row = self.replay.own_row();
        let living_row = row.filter(|&row| track.alive[row]).or_else(|| {
            // The body may have respawned before the packet that says so has arrived.
            let soon = |&next: &usize| track.time_ms[next] <= time_ms + LONGEST_PING_MS;
            let next = (row.map_or(0, |row| row + 1)..track.len())
                .take_while(soon)
                .find(|&next| track.alive[next])?;
            let distance = |row: usize| track.origin[row].distance(body.origin);
            row.is_none_or(|row| distance(next) < distance(row)).then_some(next)
        });
        let known_ms = living_row.map_or(time_ms, |row| track.time_ms[row].max(time_ms));
        let inventory = player.inventory.at(known_ms).copied().unwrap_or_default();
        Viewer { alive: living_row.is_some(), body, view, relocated: false, inventory }
    }

    /// Told by the body where possible, as a first-person demo's events lag behind it.
    fn was_relocated(&self, time_ms: u32, viewer: &Viewer, events: &[Event]) -> bool {
        let Some((last_ms, last)) = self.last else { return true };
        let pause_ms = time_ms - last_ms;
        if pause_ms <= LONGEST_STEP_MS {
            return viewer.alive && !last.alive
                || is_leap(last.body.origin, viewer.body.origin, pause_ms);
        }
        let ahead = self.unread.iter().take_while(|e| e.time_ms <= time_ms + LONGEST_PING_MS);
        events.iter().chain(ahead).any(|event| match event.kind {
            EventKind::Spawn { player } | EventKind::Teleport { player } => player == self.me,
            _ => false,
        })
    }
}
