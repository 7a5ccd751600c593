//! The blind replay: one demonstration's actions at their frames, whatever the opponent does.

use crate::{Action, Bids, Decision, Demonstration, Layer, View};
use fragmime_learn::{Rng, rng};
use rand::Rng as _;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Clip {
    /// Each action with the frame on which it begins, in order.
    cues: Vec<(u32, Action)>,
    first_frame: u32,
    frames: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    #[serde(rename = "tapes")]
    clips: Vec<Clip>,
}

impl Replay {
    pub fn learn(demonstrations: &[Demonstration]) -> Self {
        Self { clips: demonstrations.iter().map(|&shown| Clip::of(shown)).collect() }
    }

    pub fn is_valid(&self) -> bool {
        !self.clips.is_empty() && self.clips.iter().all(|clip| clip.first_frame < clip.frames)
    }

    /// Plays the demonstration that the seed picks, over and over. There must be one.
    pub fn layer(&self, seed: u64) -> impl Layer + use<> {
        let clip = self.clips[rng(seed, 0x7A9E).gen_range(0..self.clips.len())].clone();
        Player { clip, start: None, due: 0, done: None }
    }
}

impl Clip {
    fn of(shown: Demonstration) -> Self {
        let recording = shown.recording;
        let lasting = shown.events().filter(|event| event.frames > 0);
        let mut cues: Vec<_> = lasting.map(|event| (event.start, event.action)).collect();
        let frames = recording.states.len() as u32;
        if let Some(View { frame, own, .. }) = shown.view(frames.saturating_sub(1)) {
            cues.push((frame.saturating_sub(own.action_frames), own.action));
        }
        cues.sort_by_key(|&(start, _)| start);
        Self { cues, first_frame: recording.first_frame, frames }
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Blind replay: the seed picks one demonstration of {}.", self.clips.len())
    }
}

struct Player {
    clip: Clip,
    start: Option<u32>,
    due: usize,
    /// The cue last carried out. A move that ends early is not begun again.
    done: Option<usize>,
}

impl Layer for Player {
    fn name(&self) -> &'static str {
        "replay"
    }

    fn propose(&mut self, view: &View, _: &mut Rng, bids: &mut Bids) {
        let Clip { cues, first_frame, frames } = &self.clip;
        let elapsed = view.frame - *self.start.get_or_insert(view.frame);
        // The clip runs on a second past its end, for the action under way there.
        let frame = first_frame + elapsed % (frames - first_frame).saturating_add(60);
        self.due = cues.partition_point(|&(start, _)| start <= frame);
        if let Some(&(_, action)) = cues[..self.due].last()
            && (action.is_held() || self.done != Some(self.due))
        {
            bids.offer(action, 1.0, "as recorded");
        }
    }

    fn decided(&mut self, _: &View, decision: Decision) {
        if decision.won.is_some() && decision.won == decision.begun {
            self.done = Some(self.due);
        }
    }
}
