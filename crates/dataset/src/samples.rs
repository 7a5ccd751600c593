//! Relives a demonstration through the bot's own senses and memory, noting each decision's inputs and what was done.

use crate::gun_labels::GunLabels;
use crate::{Demonstration, Segment};
use fragmime_arena::ReplayObserver;
use fragmime_bot::Terrain;
use fragmime_bot::features::{self, Features};
use fragmime_bot::memory::{Faculties, Memory, Moment};
use fragmime_bot::policy::{Action, Gun, GunMask};
use fragmime_bot::strategy::{Goal, Goals, Purpose, Route, Trip, candidates};
use fragmime_core::{Command, Step};
use fragmime_learn::{Choice, Transitions};
use fragmime_nav::NodeId;

/// One decision of a recorded player.
#[derive(Clone, Debug)]
pub struct Sample {
    pub time_ms: u32,
    pub features: Features,
    /// The turn and the keys of the decision before.
    pub previous: Action,
    pub node: NodeId,
    pub guns: GunMask,
    pub action: Action,
    pub in_contact: bool,
}

#[derive(Default)]
pub struct Samples {
    pub decisions: Vec<Sample>,
    /// Of goals.
    pub choices: Vec<Choice>,
}

/// One stretch's way over the graph.
pub struct Itinerary {
    /// The node at each step.
    pub visits: Vec<NodeId>,
    pub segments: Vec<Segment>,
}

/// What is known of the map that a demonstration is relived on.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub terrain: &'a Terrain<'a>,
    pub goals: &'a Goals,
    /// `None` without the tactics layer.
    pub wandering: Option<&'a Transitions>,
    pub delay_ms: u32,
    /// Only one choice of a goal in this many is studied.
    pub choice_stride: usize,
}

impl Demonstration<'_> {
    /// A segment of one of its stretches, as a choice of a goal; `None` if the goal is not known.
    pub fn trip(
        &self,
        steps: &[Step],
        itinerary: &Itinerary,
        segment: &Segment,
        terrain: &Terrain,
        goals: &Goals,
    ) -> Option<Trip> {
        let hotspot = Goal::Hotspot(goals.region(segment.destination) as u16);
        let goal = match (segment.purpose, segment.pickup) {
            _ if segment.is_cut_short => return None,
            (Purpose::Stay, _) => Goal::Stay,
            (_, Some((kind, _))) if terrain.game().item(kind).effect.is_loot() => Goal::Pack,
            (_, pickup) => pickup
                .and_then(|(kind, at)| terrain.item_node(kind, at))
                .map_or(hotspot, Goal::Item),
        };
        let state =
            goals.states.of(terrain.rules, &self.inventory_at(steps[segment.start].time_ms));
        Some(Trip {
            state: Some(state),
            from: Some(itinerary.visits[segment.start]),
            goal,
            weight: self.weight(),
        })
    }

    /// `itineraries` has one for each stretch.
    pub fn samples(&self, itineraries: &[Itinerary], setting: Setting) -> Samples {
        let Setting { terrain, goals, .. } = setting;
        let mut observer = ReplayObserver::new(self.recording, terrain.world, self.player);
        let mut memory = Memory::new(terrain, Faculties::full(setting.delay_ms, setting.wandering));
        let (mut labels, style, success) = (GunLabels::new(self), self.style(), self.success());
        let (mut samples, mut trips) = (Samples::default(), 0usize);
        for (steps, itinerary) in self.stretches.iter().zip(itineraries) {
            let (mut segments, mut studied) = (itinerary.segments.iter().peekable(), None);
            let (mut keys, mut gun) = (None, Gun::Busy);
            memory.end_life();
            for (tick, step) in steps.iter().enumerate() {
                let before = tick.checked_sub(1).map(|it| &steps[it]).filter(|it| !it.teleported);
                let mut seen =
                    observer.observe(step.time_ms, step.body, before.unwrap_or(step).command.view);
                seen.relocated |= before.is_none();
                memory.update(&seen, terrain);
                while segments.next_if(|segment| segment.end <= tick).is_some() {}
                if let Some(&segment) = segments.peek().filter(|_| memory.is_deciding()) {
                    let now = Moment { seen: &seen, memory: &memory, terrain };
                    let guns = memory.gun.mask(terrain.rules, &seen.inventory, seen.time_ms);
                    gun = labels.label(seen.time_ms, &memory.gun, guns);
                    let action = Action::recorded(seen.view, &steps[tick..]);
                    keys = action.map(|action| action.keys);
                    samples.decisions.extend(action.filter(|_| seen.inventory.health > 0).map(
                        |action| Sample {
                            time_ms: seen.time_ms,
                            features: features::of(
                                now,
                                &route(now, segment, tick, itinerary),
                                &style,
                                true,
                            ),
                            previous: memory.hands.last_motion(),
                            node: memory.node,
                            guns,
                            action: Action { gun, ..action },
                            in_contact: memory.in_contact(),
                        },
                    ));
                    if studied.replace(segment.start) != Some(segment.start) {
                        trips += 1;
                        let trip = self.trip(steps, itinerary, segment, terrain, goals);
                        let trip = trip.filter(|_| trips.is_multiple_of(setting.choice_stride));
                        samples
                            .choices
                            .extend(trip.and_then(|trip| self.choice(now, goals, &trip, success)));
                    }
                }
                // The hands remember the labels, as a bot's remember its actions.
                let (fire, weapon) = memory.gun.hand(terrain.game(), gun);
                let command = keys.map_or(step.command, |keys| keys.press(step.command, 0));
                memory.note(&seen, &Command { fire, ..command }, weapon, terrain);
            }
        }
        samples
    }

    fn choice(&self, now: Moment, goals: &Goals, trip: &Trip, weight: f32) -> Option<Choice> {
        let mut candidates = candidates(now, goals, Some(trip));
        // Duels are played without powerups: passing over one that was not in the game says nothing.
        candidates.retain(|it| it.item.is_none_or(|kind| self.recording.rules.has_item(kind)));
        let chosen = candidates.iter().position(|it| it.goal == trip.goal)?;
        // Copies have no spare room, and there are millions of options.
        Some(Choice {
            options: candidates.iter().map(|it| it.features.clone()).collect(),
            chosen,
            weight,
        })
    }
}

/// In hindsight. The router's way to the same goal would teach the policy to ignore its route.
fn route(now: Moment, segment: &Segment, tick: usize, itinerary: &Itinerary) -> Route {
    let (terrain, visits) = (now.terrain, &itinerary.visits);
    let item = segment.pickup.and_then(|(kind, origin)| terrain.item_node(kind, origin));
    let goal = terrain.graph.origin(item.unwrap_or(segment.destination));
    let (way, end) = (segment.way(tick, visits, terrain), (goal, segment.purpose));
    Route::new(&terrain.graph, visits[tick], way, end, now.memory.footing)
}
