//! Recovering commands from a track of positions and views.

mod cost;
mod evidence;
pub(super) mod frames;
mod keys;
mod launch;
mod search;
mod trigger;
mod views;

use super::{
    jump_key::{hold_jumps, jumps},
    lives::Life,
    resample::resample,
    stage::Stage,
};
use evidence::{Evidence, Quality, Tick};
use fragmime_core::Step;
use search::Search;

/// People press jump a little before they land, and hold it for about a tenth of a second.
const JUMP_LEAD_TICKS: usize = 4;
const JUMP_HOLD_TICKS: usize = 6;

pub(super) struct Recovery<'a> {
    stage: &'a Stage<'a>,
    quality: Quality,
}

impl<'a> Recovery<'a> {
    pub fn new(stage: &'a Stage<'a>) -> Self {
        Self { stage, quality: Quality::of(stage) }
    }

    pub fn recover(&self, life: &Life) -> Vec<Step> {
        let mut steps = match frames::recover_frames(self.stage, life) {
            Some(frames) => {
                resample(self.stage, &Vec::from_iter(frames.into_iter().flat_map(|it| it.sent)))
            }
            None => self.follow_positions(life),
        };
        let jumps: Vec<usize> = (0..steps.len()).filter(|&at| jumps(&steps[at])).collect();
        hold_jumps(&mut steps, &jumps, JUMP_LEAD_TICKS, JUMP_HOLD_TICKS);
        trigger::pull_trigger(self.stage, &mut steps);
        steps
    }

    fn follow_positions(&self, life: &Life) -> Vec<Step> {
        let track = &self.stage.player.track;
        let mut steps: Vec<Step> = Vec::new();
        for (index, leg) in life.legs.iter().enumerate() {
            // A leg that ends in a teleporter runs on until the player is seen at the exit.
            let last_row = life.legs.get(index + 1).map_or(leg.end - 1, |next| next.start);
            if let Some(last) = steps.last_mut() {
                last.teleported = true;
            }
            let evidence = Evidence::gather(self.stage, leg.clone(), track.time_ms[last_row]);
            let search = Search { stage: self.stage, evidence: &evidence, quality: self.quality };
            let mut found = search.run();
            mark_unexplained_hits(&mut found, &evidence.ticks);
            steps.extend(found);
        }
        steps
    }
}

/// A weak hit can pass for a change of keys, but the steps around it are still not the player's own.
fn mark_unexplained_hits(steps: &mut [Step], ticks: &[Tick]) {
    let mut start = 0;
    for run in ticks.chunk_by(|one, next| one.hit == next.hit) {
        let around = &mut steps[start..start + run.len()];
        if run[0].hit && !around.iter().any(|step| step.knocked) {
            around[run.len() / 2].knocked = true;
        }
        start += run.len();
    }
}
