//! How near our game and our defender come to FG's.

use crate::Result;
use crate::study::{Study, against_defender, mean, quantile};
use crate::table::{self, number};
use fragmime_fight::measures::{Fingerprint, mean_similarity};
use fragmime_fight::{Demonstration, Learner, Model, Recording, Settings, Side, Status, play};

/// A replayed hit is the logged one if it lands within this many frames of it.
const SAME_HIT_FRAMES: u32 = 3;
const EARLY_FRAMES: u32 = 300;

pub fn tables(study: &Study) -> Result<()> {
    let mut fit = Fit::default();
    for logged in study.people.iter().flat_map(|person| &person.matches) {
        fit.add(logged, &replay(logged)?);
    }
    table::print(
        "The game against FG's logs",
        "Both players' logged actions are replayed from the start of each match, with no correction \
         on the way. Errors are in x, in units (a body is 1 wide), wherever the log has an entry: \
         median / 90th percentile. A step is the way from one entry to the next.",
        &[
            "Logged hits",
            "Replayed hits",
            "The same hit",
            "Error of a step",
            "Error in the first 5 s",
            "Error in the whole match",
        ],
        &[fit.row()],
    );
    defender(study)
}

fn replay(logged: &Recording) -> Result<Recording> {
    let blind = |side| Model::train(Learner::Replay, &[logged.of(side)], 0);
    let (mut first, mut second) = (blind(Side::First)?.fighter(0), blind(Side::Second)?.fighter(0));
    Ok(play([&mut *first, &mut *second], ["first", "second"], Settings::default()))
}

#[derive(Default)]
struct Fit {
    /// Logged, replayed, and in both.
    hits: [usize; 3],
    /// Of steps, of early places, and of all places.
    errors: [Vec<f32>; 3],
}

impl Fit {
    fn add(&mut self, logged: &Recording, replayed: &Recording) {
        let mut frames: Vec<_> = logged.events.iter().map(|event| event.end()).collect();
        frames.retain(|&frame| (frame as usize) < replayed.states.len());
        frames.dedup();
        for side in Side::BOTH {
            let end = logged.states.len() as u32 + SAME_HIT_FRAMES;
            let [theirs, ours] = [logged, replayed].map(|of| hit_frames(of.of(side), end));
            let is_ours = |hit: &&u32| ours.iter().any(|at| at.abs_diff(**hit) <= SAME_HIT_FRAMES);
            self.hits[0] += theirs.len();
            self.hits[1] += ours.len();
            self.hits[2] += theirs.iter().filter(is_ours).count();
            let x = |of: &Recording, frame: u32| of.states[frame as usize].player(side).x;
            let error = |frame| x(replayed, frame) - x(logged, frame);
            for pair in frames.windows(2) {
                self.errors[0].push((error(pair[1]) - error(pair[0])).abs());
                let is_early = pair[1] < logged.first_frame + EARLY_FRAMES;
                self.errors[1].extend(is_early.then(|| error(pair[1]).abs()));
                self.errors[2].push(error(pair[1]).abs());
            }
        }
    }

    fn row(&self) -> Vec<String> {
        let spread = |errors: &Vec<f32>| {
            [0.5, 0.9].map(|share| number(quantile(errors, share), 2)).join(" / ")
        };
        let hits = self.hits.map(|count| count.to_string());
        hits.into_iter().chain(self.errors.iter().map(spread)).collect()
    }
}

fn hit_frames(of: Demonstration, end: u32) -> Vec<u32> {
    let struck =
        |&frame: &u32| of.view(frame).is_some_and(|v| v.opponent.status == Status::FreshHit);
    (0..end).filter(struck).collect()
}

fn defender(study: &Study) -> Result<()> {
    let (mut ours, mut theirs, mut cosines) = (Vec::new(), Vec::new(), Vec::new());
    for person in study.defender_players() {
        let model = Model::train(Learner::Replay, &person.shown(&[0, 1, 2]), 0)?;
        let start = Settings::default().start_x;
        let played: Vec<_> =
            (0..study.seeds).map(|seed| against_defender(&model, seed, start)).collect();
        let [played, logged] = [&played, &person.matches]
            .map(|matches| matches.iter().map(|of| of.of(Side::Second)).collect::<Vec<_>>());
        ours.push(mean_similarity(&played, &logged[3..]));
        theirs.push(mean_similarity(&logged[..3], &logged[3..]));
        let [played, early, late] =
            [&played[..], &logged[..3], &logged[3..]].map(|of| Fingerprint::of(of.iter().copied()));
        cosines.push([played.cosine(&late), early.cosine(&late)]);
    }
    let row = |name: &str, similarities: Vec<f64>, index: usize| {
        let cosine = mean(cosines.iter().map(|both| both[index]));
        vec![name.to_owned(), number(mean(similarities), 3), number(cosine, 3)]
    };
    table::print(
        "The defender against FG's",
        "Each is compared with FG's defender in a person's matches 3-4. Means over five people.",
        &["Defender", "Similarity", "Cosine"],
        &[
            row("Ours, facing replays of matches 0-2", ours, 0),
            row("FG's, in matches 0-2", theirs, 1),
        ],
    );
    Ok(())
}
