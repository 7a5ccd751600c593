//! Running the commands that were recovered for a frame, from the state that the demo holds before it.

use super::{Errors, Share};
use crate::inverse_dynamics::recover::frames::{Recovered, recorded_body, recover_frames};
use crate::inverse_dynamics::{lives::lives, stage::Stage};
use fragmime_core::{Command, PlayerId, Recording, Vec3};
use fragmime_world::World;

const TOLERANCE: f32 = 4.0;
/// Around the player's box: what it can cover in a frame.
const CLEARANCE: f32 = 48.0;

/// The frames that end within 4 units of the next recorded position. Frames are left out for a hit,
/// a teleport or a mover in motion nearby, and never for how they turn out.
#[derive(Clone, Debug, Default)]
pub struct NextFrame {
    pub recovered: Share,
    /// The same keys, with the commands stretched to the frame's length by the server's clock.
    pub on_servers_clock: Share,
    /// The same lengths, with no key held.
    pub without_keys: Share,
    pub errors: Errors,
    pub velocity_errors: Errors,
    pub left_out: usize,
    /// The lengths of the counted commands, and of their frames.
    pub commands_ms: u32,
    pub frames_ms: u32,
    pub key_changes: usize,
}

impl NextFrame {
    pub fn add(&mut self, recording: &Recording, player: PlayerId, world: &World) {
        let stage = Stage::new(recording, player, world);
        for frames in lives(&stage).iter().filter_map(|life| recover_frames(&stage, life)) {
            let mut held = (0, 0);
            for frame in &frames {
                let keys =
                    frame.sent.iter().map(|it| (it.step.command.forward, it.step.command.side));
                let changes =
                    keys.filter(|&keys| std::mem::replace(&mut held, keys) != keys).count();
                if is_undisturbed(&stage, frame) {
                    self.add_frame(&stage, frame);
                    self.key_changes += changes;
                } else {
                    self.left_out += 1;
                }
            }
        }
    }

    fn add_frame(&mut self, stage: &Stage, Recovered { row, sent }: &Recovered) {
        let (track, next) = (&stage.player.track, row + 1);
        let frame_ms = track.time_ms[next] - track.time_ms[*row];
        let scene = stage.scene(track.time_ms[*row]..track.time_ms[*row], track.origin[*row]);
        let run = |alter: &dyn Fn(u32, Command) -> Command| {
            let mut body = recorded_body(stage, *row);
            for (index, sent) in (0..).zip(sent) {
                stage.advance(&mut body, &alter(index, sent.step.command), &scene);
            }
            (body.origin.distance(track.origin[next]), body.velocity)
        };
        let (error, velocity) = run(&|_, command| command);
        self.recovered.count(error <= TOLERANCE);
        self.errors.0.push(error);
        self.velocity_errors.0.extend(track.velocity[next].map(|it| it.distance(velocity)));
        let ends_ms = |commands: u32| frame_ms * commands / sent.len() as u32;
        let stretched = |index, command| Command {
            msec: (ends_ms(index + 1) - ends_ms(index)) as u8,
            ..command
        };
        self.on_servers_clock.count(run(&stretched).0 <= TOLERANCE);
        let idle =
            |_, command: Command| Command { msec: command.msec, ..Command::idle(command.view) };
        self.without_keys.count(run(&idle).0 <= TOLERANCE);
        self.commands_ms += sent.iter().map(|it| u32::from(it.step.command.msec)).sum::<u32>();
        self.frames_ms += frame_ms;
    }
}

fn is_undisturbed(stage: &Stage, Recovered { row, sent }: &Recovered) -> bool {
    let track = &stage.player.track;
    let (start_ms, end_ms) = (track.time_ms[*row], track.time_ms[row + 1]);
    let reach =
        stage.world.game().player_box().moved(track.origin[*row]).grown(Vec3::splat(CLEARANCE));
    let is_moving_near = stage.recording.movers.iter().any(|mover| {
        let [before, after] = [start_ms, end_ms].map(|time_ms| mover.offset_at(time_ms));
        let bounds = stage.world.model_bounds(mover.model).zip(after);
        before != after
            && bounds.is_some_and(|(bounds, offset)| bounds.moved(offset).overlaps(reach))
    });
    !(is_moving_near
        || sent.iter().any(|it| it.step.teleported)
        || stage.was_hit(start_ms + 1..end_ms, 0))
}
