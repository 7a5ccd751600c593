//! The level around one recorded player, with its movers where the recording has them.

use super::support::Support;
use fragmime_arena::{Carried, Movement, StepOutcome, carry, movement};
use fragmime_core::{
    Aabb, Body, Cause, Command, EventKind, MoverTrack, Player, PlayerId, Recording, Vec3,
};
use fragmime_world::{Hull, Mover, Solid, Space, World};
use std::ops::Range;

/// Movers farther than this from the player cannot matter within a command.
const MOVER_REACH: f32 = 128.0;
/// Rows of a mover's track this close together show one motion.
const MOVER_FRAME_MS: u32 = 100;

/// A floor that stands in for a missing map takes a body along if it is within a stair of it.
const FLOOR_REACH: f32 = 20.0;

pub(super) struct Stage<'a> {
    pub recording: &'a Recording,
    pub id: PlayerId,
    pub player: &'a Player,
    pub world: &'a World,
    pub movement: Box<dyn Movement>,
    /// In place of the floors of a missing map.
    pub support: Option<Support<'a>>,
    movers: Vec<(&'a Mover, Option<&'a MoverTrack>)>,
}

/// The movers near the player during one command.
#[derive(Default)]
pub(super) struct Scene {
    /// Where they end up.
    pub solids: Vec<Solid>,
    /// Those that move: where they start, and how far they go.
    shifts: Vec<(Solid, Vec3)>,
    /// Without a map: the height of a standing origin before and after.
    floor: Option<[f32; 2]>,
}

impl<'a> Stage<'a> {
    pub fn new(recording: &'a Recording, id: PlayerId, world: &'a World) -> Self {
        let track = |mover: &Mover| recording.movers.iter().find(|it| it.model == mover.model);
        let stage = Self {
            recording,
            id,
            player: recording.player(id),
            world,
            movement: movement(recording.rules.game, recording.physics),
            support: None,
            movers: world.layout().movers.iter().map(|mover| (mover, track(mover))).collect(),
        };
        Self { support: world.is_sketch().then(|| Support::of(&stage)), ..stage }
    }

    pub fn scene(&self, span_ms: Range<u32>, near: Vec3) -> Scene {
        let mut scene = Scene::default();
        let floor_at = |time_ms| self.support.as_ref()?.floor_at(time_ms);
        if let Some(before) = floor_at(span_ms.start) {
            let after = floor_at(span_ms.end)
                .filter(|it| (it - before).abs() < FLOOR_REACH)
                .unwrap_or(before);
            let top = near.with_z(after + self.world.game().player_box().min.z - 0.1);
            let reach = Vec3::splat(MOVER_REACH * 4.0);
            scene.solids.push(Solid::Box(Aabb::new(top - reach, top + reach.with_z(0.0))));
            scene.floor = Some([before, after]);
        }
        for &(mover, track) in &self.movers {
            let offset_at = |time_ms| {
                let rest = mover.stops.first().map_or(Vec3::ZERO, |stop| stop.offset);
                track.and_then(|track| smooth_offset(track, time_ms)).unwrap_or(rest)
            };
            let (model, offset) = (mover.model, offset_at(span_ms.end));
            if !mover.bounds.moved(offset).grown(Vec3::splat(MOVER_REACH)).contains(near) {
                continue;
            }
            scene.solids.push(Solid::Model { model, offset });
            let before = offset_at(span_ms.start);
            if before != offset {
                scene.shifts.push((Solid::Model { model, offset: before }, offset - before));
            }
        }
        scene
    }

    pub fn space<'s>(&'s self, scene: &'s Scene) -> Space<'s> {
        Space { world: self.world, solids: &scene.solids }
    }

    /// Moves a body with the mover that it stands on; true if any mover nearby is moving.
    pub fn ride(&self, body: &mut Body, scene: &Scene) -> bool {
        if let Some([before, after]) = scene.floor {
            let stays = body.on_ground && (body.origin.z - before).abs() < FLOOR_REACH;
            body.origin.z = if stays { after } else { body.origin.z.max(after) };
            return true;
        }
        let carries = |(solid, _): &&(Solid, Vec3)| {
            let space = Space { world: self.world, solids: std::slice::from_ref(solid) };
            space.trace_hit(Hull::of(body), body.origin, body.origin - Vec3::Z).1.is_some()
        };
        if let Some((_, shift)) = scene.shifts.iter().find(carries) {
            body.origin += *shift;
        }
        !scene.shifts.is_empty()
    }

    /// Applies push triggers, but not teleporters: the recording says when those were taken.
    pub fn push(&self, body: &mut Body) {
        let mut carried = *body;
        if !self.world.layout().pushes.is_empty()
            && carry(&mut carried, self.world) == Some(Carried::Pushed)
        {
            *body = carried;
        }
    }

    pub fn advance(&self, body: &mut Body, command: &Command, scene: &Scene) -> StepOutcome {
        self.ride(body, scene);
        let outcome = self.movement.step(body, command, self.space(scene));
        self.push(body);
        outcome
    }

    pub fn settled(&self, mut body: Body, time_ms: u32) -> Body {
        let scene = self.scene(time_ms..time_ms, body.origin);
        self.movement.settle(&mut body, self.space(&scene));
        body
    }

    /// Whether an event that passes `test` lies in the span or within `slack_ms` of it.
    pub fn happened(
        &self,
        span_ms: Range<u32>,
        slack_ms: u32,
        test: impl Fn(EventKind) -> bool,
    ) -> bool {
        let start = span_ms.start.saturating_sub(slack_ms);
        let end = span_ms.end.saturating_add(slack_ms + 1);
        self.recording.events_in(start..end).iter().any(|event| test(event.kind))
    }

    /// Whether the player took damage of a kind that pushes.
    pub fn was_hit(&self, span_ms: Range<u32>, slack_ms: u32) -> bool {
        self.happened(span_ms, slack_ms, |kind| {
            matches!(kind, EventKind::Damage { victim, cause, .. } if victim == self.id
                && matches!(cause, Cause::Weapon(_) | Cause::Discharge | Cause::Unknown))
        })
    }
}

fn smooth_offset(track: &MoverTrack, time_ms: u32) -> Option<Vec3> {
    let next = track.time_ms.partition_point(|&time| time <= time_ms);
    let row = next.checked_sub(1)?;
    let frame_ms = track.time_ms.get(next).map(|time| time - track.time_ms[row]);
    Some(match frame_ms {
        Some(frame_ms @ ..=MOVER_FRAME_MS) => {
            let share = (time_ms - track.time_ms[row]) as f32 / frame_ms as f32;
            track.offset[row].lerp(track.offset[next], share)
        }
        _ => track.offset[row],
    })
}
