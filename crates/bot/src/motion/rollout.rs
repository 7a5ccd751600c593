//! Plays a source forward through the real movement step.

use super::Keys;
use super::source::{Gesture, Repertoire, Source};
use fragmime_arena::{Carried, Movement, carry};
use fragmime_core::{Aabb, Angles, Body, Command, Vec3, wrap_degrees};
use fragmime_learn::Rng;
use fragmime_world::{Contents, Space};

/// A jump that the person made a moment before the bot lands is made on landing.
const JUMP_PATIENCE_TICKS: u8 = 7;
const LONGEST_FLIGHT_TICKS: usize = 90;
const FASTEST_CORRECTION: f32 = 9.0;
/// The share of the way back to its source's view that the view turns each tick.
const VIEW_GAIN: f32 = 0.06;
const STRAIN_PER_CORRECTION: f32 = 0.2;
const STRAIN_PER_MISFIT: f32 = 0.005;
const STEERING_GAIN: f32 = 0.15;
const BURNING_STRAIN: f32 = 8.0;
/// People shrug off this much damage from a fall.
const HARMLESS_FALL: f32 = 5.0;
const STRAIN_PER_DAMAGE: f32 = 20.0;
const TRACKING_GAIN: f32 = 0.12;

/// One planned tick and the state after it.
#[derive(Clone, Copy)]
pub(super) struct Beat {
    pub command: Command,
    pub turn: Angles,
    pub keys: Keys,
    pub body: Body,
    pub source: Source,
    pub jump_patience: u8,
    /// How unlike its source the tick came out.
    pub strain: f32,
    pub harmed: bool,
    pub teleported: bool,
    /// The body is as the movement step left it, so the next step need not look for the ground first.
    pub settled: bool,
}

pub(super) struct Rollout<'a> {
    pub movement: &'a dyn Movement,
    pub space: Space<'a>,
    pub repertoire: Repertoire<'a>,
    /// The point that another layer holds the view on.
    pub gaze: Option<Vec3>,
    pub horizon_ticks: usize,
    /// The body is already in lava or slime, so that a plan must go on through it.
    pub escaping: bool,
}

impl Rollout<'_> {
    /// Continues `plan` from `last` up to the horizon, and then until the body has landed.
    pub fn extend(&self, plan: &mut Vec<Beat>, mut last: Beat, rng: &mut Rng) {
        while !last.harmed && !last.teleported {
            let is_supported =
                last.body.on_ground || last.body.is_swimming() || last.body.on_ladder;
            if plan.len()
                >= self.horizon_ticks + if is_supported { 0 } else { LONGEST_FLIGHT_TICKS }
            {
                break;
            }
            last = self.next(last, rng);
            plan.push(last);
        }
    }

    fn next(&self, last: Beat, rng: &mut Rng) -> Beat {
        let (mut source, mut body) = (last.source, last.body);
        let gesture = loop {
            match source.advance(&body, last.command.view, &self.repertoire, rng) {
                Some(gesture) => break gesture,
                None => {
                    source = Source::Steer {
                        mark: self.repertoire.guide.mark_after(body.origin),
                        hop: false,
                    }
                }
            }
        };
        let (view, correction) = self.view(&gesture, &last);
        let misfit = wrap_degrees(gesture.view.yaw - view.yaw);
        let keys = gesture.keys.turned(misfit);
        let patience = if gesture.takes_off {
            JUMP_PATIENCE_TICKS
        } else {
            last.jump_patience.saturating_sub(1)
        };
        let jump = if patience > 0 {
            !body.jump_held
        } else {
            gesture.jump_key && (body.jump_held || body.water_level > 0 || body.on_ladder)
        };
        let command = keys.press(Command { jump, ..Command::idle(view) }, gesture.up);

        let outcome = match last.settled {
            true => self.movement.step_on(&mut body, &command, self.space),
            false => self.movement.step(&mut body, &command, self.space),
        };
        let burning = is_burning(outcome.liquid);
        let carried = carry(&mut body, self.space.world);
        Beat {
            command,
            turn: last.command.view.turn_to(view),
            keys,
            body,
            source,
            jump_patience: if outcome.jumped { 0 } else { patience },
            strain: f32::from(burning) * BURNING_STRAIN
                + self.fall_strain(&body, outcome.landing_speed)
                + gesture.strain
                + correction * STRAIN_PER_CORRECTION
                + misfit.abs() * STRAIN_PER_MISFIT,
            harmed: (burning && !self.escaping) || self.is_hurt(&body),
            teleported: matches!(carried, Some(Carried::Teleported { .. })),
            settled: carried.is_none(),
        }
    }

    /// The view for this tick, and how many degrees of its turn were not the source's own.
    fn view(&self, gesture: &Gesture, last: &Beat) -> (Angles, f32) {
        let (game, view) = (self.space.world.game(), last.command.view);
        if let Some(point) = self.gaze {
            return (
                view.lerp(
                    Angles::along(point - game.posed_eye(last.body.origin, last.body.crouched)),
                    TRACKING_GAIN,
                ),
                0.0,
            );
        }
        let carried_on = view.turned(gesture.turn);
        let error = carried_on.turn_to(gesture.view);
        let gain =
            if matches!(last.source, Source::Steer { .. }) { STEERING_GAIN } else { VIEW_GAIN };
        let correction = Angles::new(
            error.pitch * VIEW_GAIN,
            (error.yaw * gain).clamp(-FASTEST_CORRECTION, FASTEST_CORRECTION),
        );
        let view = carried_on.turned(correction);
        (Angles::new(game.clamp_pitch(view.pitch), view.yaw), correction.yaw.abs())
    }

    fn fall_strain(&self, body: &Body, landing_speed: Option<f32>) -> f32 {
        let speed = landing_speed.filter(|_| body.water_level == 0);
        let damage = speed.map_or(0.0, self.space.world.game().spec().fall_damage);
        (damage - HARMLESS_FALL).max(0.0) * STRAIN_PER_DAMAGE
    }

    fn is_hurt(&self, body: &Body) -> bool {
        let world = self.space.world;
        let bounds: Aabb = world.game().posed_box(body.crouched).moved(body.origin);
        world.layout().hurts.iter().any(|hurt| hurt.bounds.overlaps(bounds))
    }
}

pub(super) fn is_burning(liquid: Contents) -> bool {
    matches!(liquid, Contents::Lava | Contents::Slime)
}
