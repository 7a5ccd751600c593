//! A file for each table.

mod duels;
pub mod frogbots;
mod levels;
mod quake2;
mod server;
mod teams;

pub use duels::duels;
pub use levels::levels;
pub use quake2::quake2;
pub use server::server;
pub use teams::teams;

use crate::Result;
use crate::figures::median;
use crate::lab::Played;
use crate::site::Site;
use fragmime_eval::{Measure, Score};
use rayon::prelude::*;

/// The score, and then each ratio.
fn yardstick_header() -> Vec<&'static str> {
    ["Score"].into_iter().chain(Measure::ALL.map(Measure::name)).collect()
}

/// Medians, in the order of [`yardstick_header`].
fn yardstick(scores: &[Score]) -> Vec<f32> {
    let ratios = Measure::ALL.map(|measure| median(scores, |it| it.measures[&measure].ratio));
    [median(scores, |it| it.score)].into_iter().chain(ratios).collect()
}

/// Scores each match against its fold's left-out demo. The matches come fold by fold, equally many of each.
fn held_out_scores(site: &Site, matches: &[Played]) -> Result<Vec<Score>> {
    let each = matches.len() / site.demos.len();
    let score =
        |(row, played): (usize, &Played)| site.score(played, &site.demos[row / each].players);
    matches.par_iter().enumerate().map(score).collect()
}
