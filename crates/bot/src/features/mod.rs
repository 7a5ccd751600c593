//! The networks' inputs. This is the one path to them, from a demo, the arena or a server.
//!
//! Directions are in the frame of the view's yaw. Each feature either stays or changes sign in a mirror.

mod body;
pub mod external;
mod gun;
mod others;
mod rays;
mod route;
mod schema;

use crate::memory::{Hands, Moment, Rhythm};
use crate::strategy::Route;
use crate::style::Style;
use body::{Fingers, Motion, Strafe, Turns};
use fragmime_core::{Angles, Body, Vec2, Vec3};
use gun::{Gunplay, Supplies};
use others::{Danger, Expectation, Opponent, Team};
use rays::Rays;
use route::Way;
use schema::{Field, Group, Writer};
use std::ops::Range;
use std::sync::LazyLock;

const FIELDS: [(&str, &[Field]); 14] = [
    ("rays", Rays::FIELDS),
    ("opponent", Opponent::FIELDS),
    ("belief", Expectation::FIELDS),
    ("danger", Danger::FIELDS),
    ("team", Team::FIELDS),
    ("strafe", Strafe::FIELDS),
    ("route", Way::FIELDS),
    ("supplies", Supplies::FIELDS),
    ("gun", Gunplay::FIELDS),
    ("body", Motion::FIELDS),
    ("turns", Turns::FIELDS),
    ("keys", Fingers::FIELDS),
    ("style", &[Field { name: "style", description: "", len: Style::LEN, is_odd: false }]),
    ("rhythm", &[Field { name: "mean", description: "", len: Rhythm::LEN, is_odd: false }]),
];

const fn after(before: Range<usize>, len: usize) -> Range<usize> {
    before.end..before.end + len
}

pub const RAYS: Range<usize> = 0..Rays::LEN;
const OPPONENT: Range<usize> = after(RAYS, Opponent::LEN);
const OTHERS: Range<usize> =
    after(OPPONENT, Expectation::LEN + Danger::LEN + Team::LEN + Strafe::LEN);
pub const ROUTE: Range<usize> = after(OTHERS, Way::LEN);
const GUNPLAY: Range<usize> = after(after(ROUTE, Supplies::LEN), Gunplay::LEN);
const BODY: Range<usize> = after(GUNPLAY, Motion::LEN);
pub const TURNS: Range<usize> = after(BODY, Turns::LEN);
pub const STYLE: Range<usize> = after(after(TURNS, Fingers::LEN), Style::LEN);
pub const RHYTHM: Range<usize> = after(STYLE, Rhythm::LEN);
pub const WIDTH: usize = RHYTHM.end;

/// What the policy sees. The rest would only help it to repeat itself.
pub const POLICY: Range<usize> = 0..STYLE.end;
/// What a discriminator sees: how the player moves, looks and shoots, and nothing of where or why.
pub const MANNER: Range<usize> = GUNPLAY.start..WIDTH;
/// The part of the manner that can be told from a track alone.
pub const MOVEMENT: Range<usize> = BODY.start..WIDTH;

const fn column(group: Range<usize>, offset_bytes: usize) -> usize {
    group.start + offset_bytes / size_of::<f32>()
}

pub const IN_CONTACT: usize = column(GUNPLAY, std::mem::offset_of!(Gunplay, in_contact));
pub(crate) const IS_ALERT: usize = column(GUNPLAY, std::mem::offset_of!(Gunplay, is_alert));
pub(crate) const HAS_LAUNCHER: usize = column(GUNPLAY, std::mem::offset_of!(Gunplay, has_launcher));
/// What the trigger has been doing, and the part of that which is of the last seconds.
pub(crate) const FIRING: Range<usize> =
    column(GUNPLAY, std::mem::offset_of!(Gunplay, trigger_down))..FIRING_RATES.end;
pub(crate) const FIRING_RATES: Range<usize> = column(GUNPLAY, std::mem::offset_of!(Gunplay, rates))
    ..column(GUNPLAY, std::mem::offset_of!(Gunplay, sightline));
pub(crate) const JUST_RELOCATED: usize = column(BODY, std::mem::offset_of!(Motion, just_relocated));
/// What the self-organising map sorts situations by.
pub const GATE: [usize; 5] = [
    IN_CONTACT,
    column(OPPONENT, std::mem::offset_of!(Opponent, nearness)),
    column(GUNPLAY, std::mem::offset_of!(Gunplay, trigger_down)),
    column(BODY, std::mem::offset_of!(Motion, on_ground)),
    column(BODY, std::mem::offset_of!(Motion, speed)),
];

pub type Features = [f32; WIDTH];

/// `sees_opponents` is off for a bot without the reaction layer.
pub fn of(now: Moment, route: &Route, style: &Style, sees_opponents: bool) -> Features {
    let Moment { seen, memory, terrain } = now;
    let frame = Frame::new(seen.body.origin, seen.view);
    let solids = terrain.movers_near(seen.body.origin, &seen.mover_offsets);
    let space = fragmime_world::Space { world: terrain.world, solids: &solids };
    let target = memory.sightings.target(seen.time_ms, terrain.world).filter(|_| sees_opponents);
    let eye = terrain.game().posed_eye(seen.body.origin, seen.body.crouched);
    let impact =
        space.trace(fragmime_world::Hull::Point, eye, eye + seen.view.forward() * SIGHT).end;

    let mut features = [0.0; WIDTH];
    let mut out = Writer(&mut features[..BODY.start]);
    Rays::of(now, frame, space).write(&mut out);
    target
        .map_or_else(Opponent::default, |it| Opponent::of(now, frame, &it, impact))
        .write(&mut out);
    Expectation::of(now, frame, impact).write(&mut out);
    Danger::of(now, frame).write(&mut out);
    Team::of(now, frame).write(&mut out);
    Strafe::of(&seen.body, frame, &memory.hands).write(&mut out);
    Way::of(now, frame, route, space).write(&mut out);
    Supplies::of(now).write(&mut out);
    Gunplay::of(now, target.is_some(), impact).write(&mut out);
    write_movement(&mut features, &seen.body, seen.view, &memory.hands, style);
    features
}

pub(crate) fn write_movement(
    features: &mut Features,
    body: &Body,
    view: Angles,
    hands: &Hands,
    style: &Style,
) {
    let mut out = Writer(&mut features[MOVEMENT]);
    Motion::of(body, view, hands).write(&mut out);
    Turns::of(hands).write(&mut out);
    Fingers::of(hands).write(&mut out);
    out.put(&style.0);
    out.put(&hands.rhythm.means);
    features.iter_mut().for_each(|it| *it = if it.is_finite() { *it } else { 0.0 });
}

/// What a mirror multiplies each feature by.
pub fn mirror_signs() -> &'static [f32] {
    static SIGNS: LazyLock<Vec<f32>> = LazyLock::new(|| {
        let fields = FIELDS.iter().flat_map(|group| group.1);
        fields
            .flat_map(|it| std::iter::repeat_n(if it.is_odd { -1.0 } else { 1.0 }, it.len))
            .collect()
    });
    &SIGNS
}

/// As they would be in a mirror. `features` may be the first few.
pub fn mirror(features: &mut [f32]) {
    features.iter_mut().zip(mirror_signs()).for_each(|(feature, sign)| *feature *= sign);
}

/// Such as `body.speed` and `rays.walls[2]`.
pub fn names() -> Vec<String> {
    let fields = FIELDS.iter().flat_map(|(group, fields)| fields.iter().map(move |it| (group, it)));
    let names = fields.flat_map(|(group, &Field { name, len, .. })| {
        (0..len).map(move |at| match len {
            1 => format!("{group}.{name}"),
            _ => format!("{group}.{name}[{at}]"),
        })
    });
    names.collect()
}

/// The player's own axes: forward, left and up.
#[derive(Clone, Copy)]
struct Frame {
    origin: Vec3,
    heading: Vec2,
}

impl Frame {
    fn new(origin: Vec3, view: Angles) -> Self {
        Self { origin, heading: view.heading() }
    }

    fn local(self, vector: Vec3) -> Vec3 {
        (self.heading * Vec2::new(1.0, -1.0)).rotate(vector.truncate()).extend(vector.z)
    }

    /// The level unit vector toward a point.
    fn toward(self, point: Vec3) -> Vec2 {
        self.local(point - self.origin).truncate().normalize_or_zero()
    }
}

/// How far the crosshair is traced.
const SIGHT: f32 = 1500.0;
/// Speeds are given as shares of this.
const SPEED: f32 = 320.0;

/// Falls from 1 to 0 as `value` grows past `scale`.
fn fade(value: f32, scale: f32) -> f32 {
    1.0 / (1.0 + (value / scale).powi(2))
}

/// From -1 to 1, and linear well within `scale`.
fn saturate(value: f32, scale: f32) -> f32 {
    value / (scale * scale + value * value).sqrt()
}
