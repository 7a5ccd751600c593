//! Where a player spends the time.

use crate::game::STAGE_HALF_WIDTH;
use crate::{Demonstration, View};

/// The share of frames in each square of the stage, seen from the side.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// From the floor up, each from left to right.
    pub rows: [[f32; Self::COLUMNS]; Self::ROWS],
}

impl HeatMap {
    pub const CELL: f32 = 0.5;
    pub const COLUMNS: usize = (2.0 * STAGE_HALF_WIDTH / Self::CELL) as usize;
    pub const ROWS: usize = 8;

    pub fn on_stage(matches: &[Demonstration]) -> Self {
        Self::of(matches, |view| view.own.x)
    }

    /// With the opponent in the middle.
    pub fn around_opponent(matches: &[Demonstration]) -> Self {
        Self::of(matches, |view| view.own.x - view.opponent.x)
    }

    fn of(matches: &[Demonstration], x: impl Fn(&View) -> f32) -> Self {
        let mut rows = [[0.0; Self::COLUMNS]; Self::ROWS];
        let cell = |length: f32, cells: usize| ((length / Self::CELL) as usize).min(cells - 1);
        for (view, _) in matches.iter().flat_map(|played| played.frames()) {
            let column = cell(x(&view) + STAGE_HALF_WIDTH, Self::COLUMNS);
            rows[cell(view.own.y, Self::ROWS)][column] += 1.0;
        }
        let frames = rows.as_flattened().iter().sum::<f32>().max(1.0);
        Self { rows: rows.map(|row| row.map(|count| count / frames)) }
    }

    /// The share of time that the two have in common, from 0 to 1.
    pub fn overlap(&self, other: &Self) -> f64 {
        let pairs = self.rows.as_flattened().iter().zip(other.rows.as_flattened());
        pairs.map(|(a, b)| f64::from(a.min(*b))).sum()
    }
}
