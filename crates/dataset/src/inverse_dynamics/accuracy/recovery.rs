//! Scoring steps against the play that they were made from.

use super::{
    Errors, Share,
    degrade::{Degraded, Sampling, degrade},
    naive::naive_steps,
};
use crate::inverse_dynamics::{stage::Stage, steps};
use fragmime_core::{Command, PlayerId, Recording, Step, TICK_MS, Track, Vec3};
use fragmime_world::World;

/// Half a second.
const RUN_TICKS: usize = 38;
const RUN_STRIDE: usize = 10;
const JUMP_SLACK_MS: u32 = 2 * TICK_MS;

/// Replaying half a second of commands from a step's body, with no correction on the way.
#[derive(Clone, Debug, Default)]
pub struct OpenLoop {
    /// How far from the recorded position the runs end.
    pub errors: Errors,
    pub knocked: Share,
}

impl OpenLoop {
    /// Takes the runs without a knock or a teleport, as training does.
    pub fn add(&mut self, recording: &Recording, player: PlayerId, world: &World) {
        let stage = Stage::new(recording, player, world);
        let track = &stage.player.track;
        // Exact states are shown a ping after their commands' times, but the bodies are those states.
        let is_exact = track.after_command.iter().any(Option::is_some);
        for stretch in steps(recording, player, world) {
            stretch.iter().for_each(|step| self.knocked.count(step.knocked));
            for run in runs(&stretch).filter(|run| run.iter().all(is_plain)) {
                let end = &run[RUN_TICKS];
                let target = if is_exact { end.body.origin } else { origin_at(track, end.time_ms) };
                self.errors.0.push(run_to_end(&stage, run).distance(target));
            }
        }
    }
}

/// Agreement with the true commands, over the steps free of true knock-back.
#[derive(Clone, Debug, Default)]
pub struct Score {
    /// Both forward and side have the true sign.
    pub keys: Share,
    /// In the air, many keys do nothing and leave no trace.
    pub keys_on_ground: Share,
    /// Within two ticks.
    pub jump_recall: Share,
    pub jump_precision: Share,
    pub velocity: Errors,
    pub open_loop: Errors,
    pub key_changes: Share,
    pub falsely_knocked: Share,
}

/// Recovery from first-person demos reduced to what a server demo holds.
#[derive(Clone, Debug, Default)]
pub struct RecoveryTrial {
    pub truth: Score,
    pub recovered: Score,
    pub naive: Score,
}

impl RecoveryTrial {
    pub fn add(&mut self, recording: &Recording, id: PlayerId, world: &World, sampling: Sampling) {
        let degraded = degrade(&Stage::new(recording, id, world), sampling);
        let stage = Stage::new(&degraded.recording, PlayerId(0), world);
        let recovered = steps(&degraded.recording, PlayerId(0), world);
        let naive: Vec<_> = recovered.iter().map(|ticks| naive_steps(&stage, ticks)).collect();
        self.truth.add(&stage, &degraded, &degraded.truth);
        self.recovered.add(&stage, &degraded, &recovered);
        self.naive.add(&stage, &degraded, &naive);
    }
}

impl Score {
    fn add(&mut self, stage: &Stage, degraded: &Degraded, stretches: &[Vec<Step>]) {
        let (truth, guesses) = (degraded.truth.concat(), stretches.concat());
        let true_step = |step: &Step| {
            let next = truth.partition_point(|it| it.time_ms <= step.time_ms + TICK_MS / 2);
            &truth[next.max(1) - 1]
        };
        let keys = |command: Command| (command.forward.signum(), command.side.signum());
        for (step, next) in guesses.iter().zip(guesses.iter().skip(1)) {
            let real = true_step(step);
            if is_plain(real) {
                let agree = keys(step.command) == keys(real.command);
                self.keys.count(agree);
                if real.body.on_ground {
                    self.keys_on_ground.count(agree);
                }
                self.velocity.0.push(step.body.velocity.distance(real.body.velocity));
                self.key_changes.count(keys(step.command) != keys(next.command));
                self.falsely_knocked.count(step.knocked);
            }
        }
        let [real_jumps, jumps] = [&truth, &guesses].map(|steps| jump_times(steps));
        real_jumps.iter().for_each(|&time| self.jump_recall.count(has_near(&jumps, time)));
        jumps.iter().for_each(|&time| self.jump_precision.count(has_near(&real_jumps, time)));
        for run in stretches.iter().flat_map(|stretch| runs(stretch)) {
            let (start, end) = (run[0].time_ms.saturating_sub(TICK_MS), run[RUN_TICKS].time_ms);
            let first = truth.partition_point(|step| step.time_ms < start);
            if truth[first..].iter().take_while(|step| step.time_ms <= end).all(is_plain) {
                let target = origin_at(&degraded.exact, end);
                self.open_loop.0.push(run_to_end(stage, run).distance(target));
            }
        }
    }
}

fn is_plain(step: &Step) -> bool {
    !step.knocked && !step.teleported
}

/// Each with the step after its last command.
fn runs(stretch: &[Step]) -> impl Iterator<Item = &[Step]> {
    stretch.windows(RUN_TICKS + 1).step_by(RUN_STRIDE)
}

fn run_to_end(stage: &Stage, run: &[Step]) -> Vec3 {
    let mut body = run[0].body;
    for pair in run.windows(2) {
        let scene = stage.scene(pair[0].time_ms..pair[1].time_ms, body.origin);
        stage.advance(&mut body, &pair[0].command, &scene);
    }
    body.origin
}

fn jump_times(steps: &[Step]) -> Vec<u32> {
    steps
        .iter()
        .filter(|step| crate::inverse_dynamics::jump_key::jumps(step))
        .map(|it| it.time_ms)
        .collect()
}

fn has_near(times: &[u32], time_ms: u32) -> bool {
    let first = times.partition_point(|&time| time + JUMP_SLACK_MS < time_ms);
    times.get(first).is_some_and(|&time| time <= time_ms + JUMP_SLACK_MS)
}

pub(super) fn origin_at(track: &Track, time_ms: u32) -> Vec3 {
    let row = track.row_at(time_ms).unwrap_or(0);
    let next = (row + 1).min(track.len() - 1);
    let frame_ms = (track.time_ms[next] - track.time_ms[row]).max(1);
    let share = time_ms.saturating_sub(track.time_ms[row]) as f32 / frame_ms as f32;
    track.origin[row].lerp(track.origin[next], share)
}
