//! Where a plan's commands come from, tick by tick.

use super::Keys;
use super::guide::Guide;
use super::primitives::{self, Primitives};
use super::tape::Frame;
use fragmime_core::{Angles, Body, Vec2, Vec3, wrap_degrees};
use fragmime_learn::Rng;

/// A place snippet steers toward where its person was this much later.
const PURSUIT_TICKS: usize = 20;
const WIDEST_CORRECTION: f32 = 30.0;
const PURSUIT_GAIN: f32 = 0.7;
const CLIMBING_PITCH: f32 = 30.0;
const MARK_REACH: f32 = 28.0;
/// What a tick of coded steering counts as, in the units of `Gesture::strain`.
const STEERING_STRAIN: f32 = 2.5;
const DODGE_STRAIN: f32 = 0.6;
const PRIMITIVE_STRAIN: f32 = 0.2;
/// A snippet of this very place also brings the gaze that people had here.
const PLACE_BONUS: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) enum Source {
    /// What somebody did here.
    Place {
        at: u32,
    },
    /// What somebody did, anywhere, whose body moved like this. `yaw` is their view, turned to fit.
    Body {
        at: u32,
        mirrored: bool,
        yaw: f32,
    },
    Primitive {
        index: u16,
        tick: u8,
        yaw: f32,
    },
    /// The reaction layer's push.
    Dodge {
        direction: Vec2,
        ticks: u8,
    },
    /// Run along the route: the fallback where no person's movement fits.
    Steer {
        mark: u8,
        hop: bool,
    },
    Brake,
}

/// What the hands mean to do for one tick.
pub(super) struct Gesture {
    /// The view under which `keys` are meant.
    pub view: Angles,
    /// How that view is moving.
    pub turn: Angles,
    pub keys: Keys,
    pub up: i8,
    pub jump_key: bool,
    pub takes_off: bool,
    /// How far the body is from the one that made this gesture, in hundreds of units a second.
    pub strain: f32,
}

pub(super) struct Repertoire<'a> {
    pub frames: &'a [Frame],
    pub primitives: Option<&'a Primitives>,
    pub guide: &'a Guide,
    pub run_speed: f32,
}

impl Source {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Place { .. } => "what somebody did here",
            Self::Body { .. } => "what somebody did at this speed",
            Self::Primitive { .. } => "a chain of primitives",
            Self::Dodge { .. } => "a dodge",
            Self::Steer { .. } => "steering along the route",
            Self::Brake => "braking",
        }
    }

    /// This tick's gesture; the source moves on to the next. `None` when it has run out.
    pub fn advance(
        &mut self,
        body: &Body,
        view: Angles,
        repertoire: &Repertoire,
        rng: &mut Rng,
    ) -> Option<Gesture> {
        let frames = repertoire.frames;
        match self {
            Self::Place { at } => {
                let frame = frames.get(*at as usize).filter(|frame| frame.run > 0)?;
                let correction = pursuit(&frames[*at as usize..], body.origin, PURSUIT_GAIN);
                let view = frame.view.turned(Angles::new(0.0, correction));
                *at += 1;
                let strain = frame.velocity.distance(body.velocity) / 100.0
                    + frame.origin.distance(body.origin) / 300.0
                    - PLACE_BONUS;
                Some(Gesture { view, ..Gesture::of(frame, strain) })
            }
            Self::Body { at, mirrored, yaw } => {
                let frame = frames.get(*at as usize).filter(|frame| frame.run > 0)?;
                let (turn, keys) = if *mirrored {
                    (-frame.turn.yaw, frame.keys.mirrored())
                } else {
                    (frame.turn.yaw, frame.keys)
                };
                (*at, *yaw) = (*at + 1, wrap_degrees(*yaw + turn));
                let strain = speed_strain(frame.velocity, body);
                Some(Gesture {
                    view: Angles::new(frame.view.pitch, *yaw),
                    turn: Angles::new(frame.turn.pitch, turn),
                    keys,
                    ..Gesture::of(frame, strain)
                })
            }
            Self::Primitive { index, tick, yaw } => {
                let all = repertoire.primitives?;
                if usize::from(*tick) == primitives::TICKS {
                    let heading = primitives::relative(
                        repertoire.guide.heading(body.origin).extend(0.0),
                        view,
                    )
                    .truncate();
                    (*index, *tick) = (
                        all.successor(usize::from(*index), repertoire.guide.nodes[0], heading, rng)
                            as u16,
                        0,
                    );
                }
                let (primitive, now) = (&all.all[usize::from(*index)], usize::from(*tick));
                (*tick, *yaw) = (*tick + 1, wrap_degrees(*yaw + primitive.yaw_turns[now]));
                Some(Gesture {
                    turn: Angles::new(0.0, primitive.yaw_turns[now]),
                    takes_off: primitive.takes_off && now == 0,
                    strain: speed_strain(primitive.velocity, body) + PRIMITIVE_STRAIN,
                    ..Gesture::plain(Angles::new(primitive.pitch, *yaw), primitive.keys[now])
                })
            }
            Self::Dodge { direction, ticks } => {
                *ticks = ticks.checked_sub(1)?;
                Some(Gesture { strain: DODGE_STRAIN, ..Gesture::push(*direction, view) })
            }
            Self::Steer { mark, hop } => Some(steer(mark, *hop, body, view, repertoire)),
            Self::Brake => Some(brake(body, view)),
        }
    }
}

/// The degrees to turn from the first frame's view in order to rejoin that person's path.
pub(super) fn pursuit(frames: &[Frame], origin: Vec3, gain: f32) -> f32 {
    let ahead = frames[PURSUIT_TICKS.min(usize::from(frames[0].run))].origin;
    let (theirs, ours) = ((ahead - frames[0].origin).truncate(), (ahead - origin).truncate());
    if theirs.length().min(ours.length()) < 30.0 {
        return 0.0;
    }
    (theirs.angle_to(ours).to_degrees() * gain).clamp(-WIDEST_CORRECTION, WIDEST_CORRECTION)
}

fn speed_strain(theirs: Vec3, body: &Body) -> f32 {
    (theirs.truncate().length() - body.speed()).hypot(theirs.z - body.velocity.z) / 100.0
}

impl Gesture {
    fn of(frame: &Frame, strain: f32) -> Self {
        let Frame { view, turn, keys, up, jump_key, takes_off, .. } = *frame;
        Self {
            view,
            turn,
            keys,
            up,
            jump_key,
            takes_off,
            strain: strain.min(3.0) + f32::from(!frame.wanted) * 0.5,
        }
    }

    fn plain(view: Angles, keys: Keys) -> Self {
        Self {
            view,
            turn: Angles::default(),
            keys,
            up: 0,
            jump_key: false,
            takes_off: false,
            strain: STEERING_STRAIN,
        }
    }

    /// Pushes along `direction` without turning the view.
    fn push(direction: Vec2, view: Angles) -> Self {
        Self::plain(
            view,
            Keys::toward(primitives::relative(direction.extend(0.0), view).truncate()),
        )
    }
}

fn brake(body: &Body, view: Angles) -> Gesture {
    Gesture::push(
        if body.speed() > 60.0 { -body.velocity.truncate().normalize() } else { Vec2::ZERO },
        view,
    )
}

fn steer(next: &mut u8, hop: bool, body: &Body, view: Angles, repertoire: &Repertoire) -> Gesture {
    let guide = repertoire.guide;
    let last = guide.marks.len() - 1;
    let mut mark = guide.marks[usize::from(*next).min(last)];
    let mut takes_off = hop && body.on_ground;
    let offset = mark.point - body.origin;
    let is_there = offset.truncate().length() < MARK_REACH
        && (offset.z.abs() < 48.0 || !(body.is_swimming() || mark.climb));
    if is_there && mark.halt {
        return brake(body, view);
    }
    if is_there && usize::from(*next) < last {
        takes_off |= mark.jump;
        *next += 1;
        mark = guide.marks[usize::from(*next)];
    }
    let along = Angles::along(mark.point - body.origin);
    if body.on_ladder && mark.climb {
        let rises = mark.point.z > body.origin.z - MARK_REACH;
        let view = Angles::new(if rises { -CLIMBING_PITCH } else { CLIMBING_PITCH }, view.yaw);
        return Gesture { jump_key: rises, ..Gesture::plain(view, Keys::FORWARD) };
    }
    if body.is_swimming() {
        let rises = mark.point.z > body.origin.z + 8.0;
        return Gesture {
            jump_key: rises,
            ..Gesture::plain(Angles::new(along.pitch.clamp(-60.0, 60.0), along.yaw), Keys::FORWARD)
        };
    }
    // Pushing against the sideways drift as well turns corners tightly, and steers in the air.
    let push =
        along.heading() * body.speed().max(repertoire.run_speed) * 1.2 - body.velocity.truncate();
    let keys = Keys::FORWARD.turned(
        along.heading().angle_to(push.normalize_or(along.heading())).to_degrees()
            * if body.on_ground { 0.6 } else { 1.3 },
    );
    Gesture {
        takes_off,
        up: -i8::from(mark.crouch),
        ..Gesture::plain(Angles::new(view.pitch, along.yaw), keys)
    }
}
