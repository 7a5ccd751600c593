//! Steps from which there is no way back but through lava or the like.

use crate::config::Layer;
use crate::memory::Moment;
use crate::motion::{self, Footwork, steering};
use crate::policy::{DECISION_TICKS, Stance};
use crate::proposal::{Arbiter, Bid, Proposal};
use crate::strategy::Route;
use crate::thoughts::Trial;
use fragmime_arena::{Movement, carry};
use fragmime_core::{Angles, Body, Vec3};
use fragmime_nav::EdgeKind;
use fragmime_world::Space;

const LONGEST_TICKS: usize = 110;
/// A body on the ground that is slower than this has stopped.
const STOPPED: f32 = 40.0;
/// A choice is first tried as if it were held this much longer. Real keys are pressed less exactly than foreseen ones.
const MARGIN_TICKS: usize = 2;

/// What the motion layer means to do in the decision that begins.
pub(crate) struct Forecast<'a> {
    pub now: Moment<'a>,
    pub movement: &'a dyn Movement,
    pub route: &'a Route,
    /// For each tick.
    pub turn: Angles,
}

#[derive(Default)]
pub(crate) struct Hazards {
    /// How many of the motion layer's choices are refused in this decision, from the first on.
    pub refused: usize,
    /// Kept only while somebody watches.
    pub trials: Option<Vec<Trial>>,
}

impl Hazards {
    /// Where no choice is safe even without a margin, the first stands.
    pub fn examine(
        &mut self,
        forecast: &Forecast,
        choices: impl Iterator<Item = Footwork> + Clone,
    ) {
        let Moment { seen, terrain, .. } = forecast.now;
        let solids = terrain.movers_near(seen.body.origin, &seen.mover_offsets);
        let space = Space { world: terrain.world, solids: &solids };
        self.trials.iter_mut().for_each(Vec::clear);
        let mut is_safe = |footwork, ticks, brakes| {
            let mut path = self.trials.as_ref().map(|_| Vec::new());
            let is_safe = forecast.ends_safely((footwork, ticks), brakes, space, &mut path);
            let trial = path.map(|path| Trial { path, harmful: !is_safe });
            self.trials.iter_mut().zip(trial).for_each(|(trials, trial)| trials.push(trial));
            is_safe
        };
        let first_safe = |ticks| {
            choices.clone().position(|it| is_safe(it, ticks, true) || is_safe(it, ticks, false))
        };
        self.refused = [DECISION_TICKS + MARGIN_TICKS, DECISION_TICKS]
            .into_iter()
            .find_map(first_safe)
            .unwrap_or(0);
    }
}

impl Forecast<'_> {
    /// Plays the decision, and then either brakes or goes on along the route and brakes after the next landing.
    pub fn ends_safely(
        &self,
        (first, ticks): (Footwork, usize),
        mut brakes: bool,
        space: Space,
        path: &mut Option<Vec<Vec3>>,
    ) -> bool {
        let Moment { seen, terrain, .. } = self.now;
        let (mut body, mut view): (Body, _) = (seen.body, seen.view);
        for tick in 0..LONGEST_TICKS {
            let footwork = if tick < ticks {
                view = view.turned(self.turn);
                first
            } else if brakes {
                steering::brake(&body, view)
            } else {
                let point = self.route.ahead(96.0 + body.origin.distance(seen.body.origin));
                // At a brink that the route leaps, the way on is a jump.
                let leaps = self.route.edges().any(|it| it.0 == EdgeKind::Jump && it.1 < 24.0);
                let stance = if leaps && tick == ticks { Stance::Jump } else { Stance::Stand };
                Footwork { keys: steering::head_for(point, &body, view), stance }
            };
            let (was_flying, command) = (!body.on_ground, footwork.command(&body, view));
            self.movement.step(&mut body, &command, space);
            path.iter_mut().filter(|_| tick % 3 == 0).for_each(|path| path.push(body.origin));
            if terrain.is_harmful(body.origin) {
                return false;
            }
            brakes |= tick >= ticks && body.on_ground && (was_flying || tick > 6 * DECISION_TICKS);
            let has_stopped = body.is_swimming() || (body.on_ground && body.speed() < STOPPED);
            if (tick >= ticks && has_stopped) || carry(&mut body, terrain.world).is_some() {
                break;
            }
        }
        true
    }
}

impl fragmime_arbiter::Filter<Moment<'_>, Proposal> for Hazards {
    fn name(&self) -> &'static str {
        super::NAME
    }

    fn objection(&mut self, _: Moment, bid: &Bid, _: &Arbiter) -> Option<&'static str> {
        let refused_priorities = motion::PRIORITY / self.refused as f32..=motion::PRIORITY;
        let is_own = bid.layer == Layer::Motion.name() && matches!(bid.proposal, Proposal::Move(_));
        (is_own && refused_priorities.contains(&bid.priority))
            .then_some("it would end in lava or the like")
    }
}
