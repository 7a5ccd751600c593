//! Frames to the rows of tracks, on a clock that stands still in pauses.

use super::Level;
use super::lists::glow;
use super::roster::Sighting;
use crate::Pause;
use crate::limits::ROW_WORK;
use crate::quake2::codec::{
    Entity, FRAME_MS, PlayerState, animation, config, entity_event, motion, motion_flag, stat,
};
use crate::scenery::differences;
use fragmime_core::{EventKind, PlayerId, SoundKind};

/// Frame numbers further apart than this were spliced together.
const MAX_FRAMES_SKIPPED: i32 = 6000;

#[derive(Debug, Default)]
pub(super) struct Clock {
    /// Messages before the frame of their block belong to that frame.
    pub now_ms: u32,
    /// Of the latest frame that was not paused.
    frame_ms: Option<u32>,
    number: Option<i32>,
    pub is_paused: bool,
    pub pauses: Vec<Pause>,
    pub frames: usize,
}

impl Clock {
    pub fn duration_ms(&self) -> u32 {
        self.frame_ms.map_or(0, |frame_ms| frame_ms + FRAME_MS)
    }

    pub fn open_block(&mut self) {
        self.now_ms = self.duration_ms();
    }

    /// Returns whether the frame is a new moment of play.
    fn advance(&mut self, number: i32, is_paused: bool) -> bool {
        let elapsed_ms = match self.number.replace(number).map(|last| number.wrapping_sub(last)) {
            Some(0) => return false,
            Some(frames @ 1..=MAX_FRAMES_SKIPPED) => frames as u32 * FRAME_MS,
            _ => FRAME_MS,
        };
        let was_paused = std::mem::replace(&mut self.is_paused, is_paused);
        if is_paused {
            let after_ms = self.frame_ms.unwrap_or(0);
            self.pauses.extend((!was_paused).then_some(Pause { after_ms, length_ms: 0 }));
            let last = self.pauses.len() - 1;
            self.pauses[last].length_ms = self.pauses[last].length_ms.saturating_add(elapsed_ms);
            return false;
        }
        self.now_ms = self.frame_ms.map_or(0, |frame_ms| frame_ms + elapsed_ms);
        self.frame_ms = Some(self.now_ms);
        self.frames += 1;
        true
    }
}

fn body_in(entities: &[Entity], slot: u16) -> Option<&Entity> {
    let mut first = entities.iter().take_while(|entity| entity.number <= slot + 1);
    first.find(|entity| entity.number == slot + 1 && entity.model != 0)
}

fn is_in_play(body: &Entity) -> bool {
    body.is_living_player() && body.solid != 0
}

impl Level {
    /// A frame of a `.dm2`.
    pub fn show_one_view(&mut self, number: i32, state: &PlayerState, entities: &[Entity]) {
        let own_slot = self.own_slot.map(u16::from);
        let own_body = own_slot.and_then(|slot| body_in(entities, slot));
        let is_held = state.motion == motion::FROZEN
            && own_body.is_some_and(|body| is_in_play(body) && body.origin == state.origin);
        let is_still = self.stands_still(std::slice::from_ref(state), entities);
        if !self.begin_frame(number, is_held || is_still, entities) {
            return;
        }
        let plays = state.is_dead()
            || state.motion == motion::NORMAL
                && (own_body.is_some() || state.stats[stat::HEALTH] > 0);
        let watched = if plays { own_slot } else { self.chased_slot(state) };
        if let Some(slot) = watched {
            self.show_watched(slot, state, body_in(entities, slot), plays);
        }
        if plays && state.gravity > 0 {
            self.physics.gravity = state.gravity.into();
        }
        let max_clients = self.max_clients;
        for body in entities.iter().take_while(|entity| entity.number <= max_clients) {
            // Some mods give their camera a body.
            if body.model != 0 && ![watched, own_slot].contains(&Some(body.number - 1)) {
                self.show_other(body);
            }
        }
        self.notice_entity_events();
    }

    /// A frame of an `.mvd2`.
    pub fn show_all_views(&mut self, slots: &[u16], states: &[PlayerState], entities: &[Entity]) {
        let observer = self.own_slot.map(u16::from);
        let views = || {
            let views = slots.iter().zip(states).filter(|(slot, _)| Some(**slot) != observer);
            views.map(|(&slot, state)| (slot, state, body_in(entities, slot)))
        };
        let any_is =
            |wanted| views().any(|view| view.1.motion == wanted && view.2.is_some_and(is_in_play));
        let is_held = !any_is(motion::NORMAL) && any_is(motion::FROZEN);
        let number = self.clock.number.map_or(0, |last| last.wrapping_add(1));
        self.scenery.work += slots.len() * slots.len();
        let is_still = self.stands_still(states, entities);
        if !self.begin_frame(number, is_held || is_still, entities) {
            return;
        }
        for (slot, state, body) in views() {
            if state.is_dead() || state.motion == motion::NORMAL && body.is_some() {
                self.show_watched(slot, state, body, true);
            }
        }
        self.notice_entity_events();
    }

    /// Living players are always animated, except in mid-jump.
    fn stands_still(&mut self, views: &[PlayerState], entities: &[Entity]) -> bool {
        let is_same = self.views == views && self.entities == entities;
        views.clone_into(&mut self.views);
        let is_animated = |body: &Entity| {
            body.number <= self.max_clients
                && is_in_play(body)
                && !animation::JUMP.contains(&body.frame)
        };
        is_same && self.extension.is_none() && entities.iter().any(is_animated)
    }

    fn begin_frame(&mut self, number: i32, is_paused: bool, entities: &[Entity]) -> bool {
        self.scenery.work += ROW_WORK + entities.len();
        if !self.clock.advance(number, is_paused) {
            return false;
        }
        let (now, is_stale) = (self.clock.now_ms, std::mem::take(&mut self.models_changed));
        let look = |entity: &Entity| (entity.origin, entity.model, entity.effects);
        differences(
            (&self.entities, entities),
            |entity| entity.number,
            |old, new| look(old) == look(new) && new.event == 0 && !is_stale,
            |number, entity| {
                self.eventful.extend(entity.filter(|entity| entity.event != 0));
                self.has_flags |= entity.is_some_and(|entity| self.lists.is_flag(entity));
                let seen = entity.and_then(|it| Some((self.lists.thing(it)?, it.origin.units())));
                self.scenery.show(now, number, seen);
            },
        );
        self.scenery.end_frame(now);
        entities.clone_into(&mut self.entities);
        true
    }

    /// A chase camera names its target by one of the strings that hold their name.
    fn chased_slot(&self, state: &PlayerState) -> Option<u16> {
        let slots = [config::PLAYERS, config::TEAM_LABELS]
            .map(|first| (state.stats[stat::CHASED] as u16).wrapping_sub(first));
        slots.into_iter().find(|&slot| state.motion == motion::FROZEN && slot < self.max_clients)
    }

    /// `state` is the player's `own`, or that of a camera which copies their view and their stats.
    fn show_watched(&mut self, slot: u16, state: &PlayerState, body: Option<&Entity>, own: bool) {
        let Some(player) = self.roster.in_slot(slot) else { return };
        let (now, vitals) = (self.time_ms(), self.lists.vitals(state, body));
        let is_exact = own && !self.multiview;
        let crouched = match body {
            _ if is_exact => state.has(motion_flag::CROUCHED),
            Some(body) => body.is_crouching(),
            None => state.eye_height < 0,
        };
        let alive = if own { !state.is_dead() } else { vitals.health > 0 };
        let seen = Sighting {
            origin: body.filter(|_| !own).map_or(state.origin, |body| body.origin).units(),
            view: state.view(),
            velocity: is_exact.then(|| state.velocity.units()),
            footwork: is_exact.then(|| state.footwork()),
            alive,
            crouched: crouched && alive,
            powerups: body.map(glow).unwrap_or_default(),
            watched: true,
        };
        self.show(player, seen);
        let (seat, frags) = (&mut self.roster.seats[player.index()], state.stats[stat::FRAGS]);
        if seat.vitals.iter().next_back().is_none_or(|last| *last.1 != vitals) {
            seat.vitals.push(now, vitals);
        }
        if seat.stated_frags.replace(frags) != Some(frags) {
            self.notes.scores.push(now, (player, frags.into()));
        }
    }

    fn show_other(&mut self, body: &Entity) {
        let Some(player) = self.roster.of_entity(body.number) else { return };
        let alive = body.is_living_player();
        let seen = Sighting {
            origin: body.origin.units(),
            view: body.view(),
            velocity: None,
            footwork: None,
            alive,
            crouched: alive && body.is_crouching(),
            powerups: glow(body),
            watched: false,
        };
        self.show(player, seen);
    }

    #[inline(always)]
    fn show(&mut self, player: PlayerId, seen: Sighting) {
        self.roster.seats[player.index()].show(self.clock.now_ms, seen);
        self.scenery.work += ROW_WORK;
    }

    fn notice_entity_events(&mut self) {
        let now = self.time_ms();
        let mut eventful = std::mem::take(&mut self.eventful);
        for entity in eventful.drain(..) {
            let kind = match entity.event {
                entity_event::ITEM_RETURN => SoundKind::ItemReturn,
                entity_event::FOOTSTEP => SoundKind::Footstep,
                entity_event::SHORT_FALL..=entity_event::FAR_FALL => SoundKind::Land,
                entity_event::TELEPORT => SoundKind::Teleport,
                _ => continue,
            };
            let player =
                self.roster.of_entity(entity.number).filter(|_| entity.number <= self.max_clients);
            match (player, entity.event) {
                (Some(player), entity_event::TELEPORT) => self.notes.arrivals.push(now, player),
                (Some(player), entity_event::FALL | entity_event::FAR_FALL) => {
                    self.notes.hard_landings.push(now, player);
                }
                _ => {}
            }
            // In a multi-view demo a living player's entity is not moved.
            let shown = player.map(|id| &self.roster.seats[id.index()].player.track);
            let shown = shown.filter(|track| track.time_ms.last() == Some(&now));
            let origin = shown.map_or(entity.origin.units(), |track| track.origin[track.len() - 1]);
            self.happen(EventKind::Sound { player, kind, origin });
        }
        self.eventful = eventful;
    }
}
