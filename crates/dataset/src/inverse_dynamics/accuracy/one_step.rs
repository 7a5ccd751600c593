//! Running each real command from the recorded state before it.

use super::Share;
use crate::inverse_dynamics::{
    lives::lives,
    replay::{Anchor, anchors, replay},
    stage::Stage,
};
use fragmime_arena::{Carried, carry};
use fragmime_core::{Body, EventKind, ImpactKind, PlayerId, Recording, Vec3};
use fragmime_world::{Solid, World};

const TOLERANCE: f32 = 0.3;
/// Damage and its push may be told in neighbouring packets.
const EVENT_SLACK_MS: u32 = 30;
const BLAST_REACH: f32 = 200.0;
/// Around the player's box: what it, or whoever else, can cover between two packets.
const CLEARANCE: f32 = 24.0;

/// The steps that end within 0.3 unit of the recorded position. Steps are left out by what is near
/// them (damage, explosions, teleports, movers, players), never by how they turn out.
#[derive(Clone, Copy, Debug, Default)]
pub struct OneStep {
    pub dry: Share,
    pub wet: Share,
    pub left_out: usize,
    /// Of the steps that teleported in the demo or do here, those that do in both.
    pub teleports: Share,
}

impl OneStep {
    pub fn add(&mut self, recording: &Recording, player: PlayerId, world: &World) {
        let stage = Stage::new(recording, player, world);
        for life in lives(&stage) {
            let (anchors, Some(sent)) = (anchors(&stage, &life), replay(&stage, &life)) else {
                continue;
            };
            for pair in anchors.windows(2).filter(|pair| pair[0].next + 1 == pair[1].next) {
                let replayed = sent[pair[0].next - anchors[0].next].step.body;
                self.add_step(&stage, replayed, &pair[0], &pair[1]);
            }
        }
    }

    /// Only what no demo holds, the jump key's latch and the water leap, is taken from `replayed`.
    fn add_step(&mut self, stage: &Stage, replayed: Body, from: &Anchor, to: &Anchor) {
        let Some(velocity) = from.velocity else { return };
        let mut body = Body { origin: from.origin, velocity, ..replayed };
        let scene = stage.scene(from.time_ms..to.time_ms, from.origin);
        stage.advance(&mut body, &stage.player.commands.command[from.next], &scene);
        let teleports =
            matches!(carry(&mut { body }, stage.world), Some(Carried::Teleported { .. }));
        if teleports || to.after_teleport {
            self.teleports.count(teleports == to.after_teleport);
        }
        if !is_undisturbed(stage, from, to) {
            self.left_out += 1;
            return;
        }
        let is_wet = replayed.water_level > 0 || body.water_level > 0;
        let share = if is_wet { &mut self.wet } else { &mut self.dry };
        share.count(body.origin.distance(to.origin) <= TOLERANCE);
    }
}

fn is_undisturbed(stage: &Stage, from: &Anchor, to: &Anchor) -> bool {
    let span_ms = from.time_ms..to.time_ms;
    let blasted = stage.happened(span_ms.clone(), EVENT_SLACK_MS, |kind| {
        matches!(kind, EventKind::Impact { kind: ImpactKind::Explosion, origin }
            if origin.distance(from.origin) < BLAST_REACH)
    });
    !(to.after_teleport
        || blasted
        || stage.was_hit(span_ms, EVENT_SLACK_MS)
        || nears_mover(stage, from)
        || nears_player(stage, from))
}

fn nears_mover(stage: &Stage, at: &Anchor) -> bool {
    let reach = stage.world.game().player_box().moved(at.origin).grown(Vec3::splat(CLEARANCE));
    stage.scene(at.time_ms..at.time_ms, at.origin).solids.iter().any(|solid| {
        stage.world.layout().movers.iter().any(|mover| {
            matches!(*solid, Solid::Model { model, offset }
                if model == mover.model && mover.bounds.moved(offset).overlaps(reach))
        })
    })
}

fn nears_player(stage: &Stage, at: &Anchor) -> bool {
    const SEEN_WITHIN_MS: u32 = 200;
    let reach = stage.world.game().player_box().size() + CLEARANCE;
    stage.recording.player_ids().filter(|&other| other != stage.id).any(|other| {
        let track = &stage.recording.player(other).track;
        track.row_at(at.time_ms).is_some_and(|row| {
            track.alive[row]
                && at.time_ms - track.time_ms[row] < SEEN_WITHIN_MS
                && (track.origin[row] - at.origin).abs().cmplt(reach).all()
        })
    })
}
