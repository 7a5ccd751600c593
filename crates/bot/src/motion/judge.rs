//! Says how good a plan is: on time for the goal, safe, and like its source.

use super::rollout::Beat;
use crate::memory::wish_of;
use crate::proposal::Dodge;
use crate::reaction::EXPOSURE_TICKS;
use crate::strategy::{Pace, Route};
use crate::terrain::Terrain;
use fragmime_core::{TICK_S, Vec3};

// A plan's cost is in units of standing still when it should be running.
pub(super) const HARM: f32 = 30.0;
pub(super) const SWITCHING: f32 = 0.02;
const AGAINST_THE_DODGE: f32 = 0.25;
const WRONG_COVER: f32 = 0.8;
const STRAIN: f32 = 0.25;
const WRONG_STAYING_SPEED: f32 = 0.7;
const EAGERNESS: f32 = 0.25;
const STAY_RADIUS: f32 = 110.0;

pub(super) struct Judge<'a> {
    route: &'a Route,
    terrain: &'a Terrain<'a>,
    dodge: Option<Dodge>,
    start_cost: f32,
    riding: bool,
}

impl<'a> Judge<'a> {
    pub fn new(origin: Vec3, route: &'a Route, dodge: Option<Dodge>, terrain: &'a Terrain) -> Self {
        Self {
            route,
            terrain,
            dodge,
            start_cost: route.cost_at(origin, terrain),
            riding: route.is_riding(origin, terrain),
        }
    }

    pub fn cost(&self, plan: &[Beat]) -> f32 {
        let Some(last) = plan.last() else { return f32::INFINITY };
        if last.harmed {
            // Later is better: there may yet be a way out.
            return HARM - plan.len() as f32 * TICK_S
                + self.route.cost_at(last.body.origin, self.terrain).min(3000.0) / 1000.0;
        }
        let strain = plan.iter().map(|beat| beat.strain).sum::<f32>() / plan.len() as f32;
        let defiance = self.dodge.map_or(0.0, |dodge| {
            let early = &plan[..plan.len().min(12)];
            let contrary =
                early.iter().map(|beat| wish_of(&beat.command).distance(dodge.push)).sum::<f32>()
                    / early.len() as f32;
            let is_exposed = |tick: usize| {
                self.terrain.has_line(plan[tick.min(plan.len() - 1)].body.origin, dodge.opponent)
            };
            let misplaced = [EXPOSURE_TICKS / 2, EXPOSURE_TICKS]
                .into_iter()
                .filter(|&tick| is_exposed(tick) != dodge.exposed)
                .count();
            contrary * AGAINST_THE_DODGE + misplaced as f32 * WRONG_COVER
        });
        self.lateness(plan, last) + strain * STRAIN + defiance
    }

    /// Falling behind the errand's pace costs much, and running ahead of it gains little: people are not always in a hurry.
    fn lateness(&self, plan: &[Beat], last: &Beat) -> f32 {
        let (route, run_speed) = (self.route, self.terrain.game().run_speed());
        let end_cost = || route.cost_at(last.body.origin, self.terrain);
        let pace = match route.pace {
            Pace::Travel(pace) => pace,
            Pace::Stay(wanted) => {
                let speed =
                    plan.iter().map(|beat| beat.body.speed()).sum::<f32>() / plan.len() as f32;
                return ((end_cost() - STAY_RADIUS).max(0.0)
                    + (speed - wanted).abs() * WRONG_STAYING_SPEED)
                    / run_speed;
            }
        };
        if self.riding {
            return (end_cost() - self.start_cost) / 50.0;
        }
        let seconds = plan.len() as f32 * TICK_S;
        let gain = match plan.iter().position(|beat| route.arrival.contains(beat.body.origin)) {
            Some(tick) => {
                self.start_cost
                    + (seconds - tick as f32 * TICK_S) * pace
                    + if route.item.is_some() { 60.0 } else { 0.0 }
            }
            None => self.start_cost - end_cost(),
        };
        // A teleport ends a plan early, and what it would have gone on to gain is not held against it.
        let unplanned_s = (0.6 - seconds).max(0.0);
        let rate = (gain + unplanned_s * pace) / (seconds + unplanned_s);
        ((pace - rate).max(0.0) - EAGERNESS * rate.min(600.0)) / run_speed
    }
}
