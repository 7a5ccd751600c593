use crate::table::{Table, all_finite};
use serde::{Deserialize, Serialize};

/// Gives each column mean 0 and deviation 1. A constant column is only centred.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scaler {
    means: Vec<f32>,
    deviations: Vec<f32>,
}

impl Scaler {
    pub fn fit(table: &Table) -> Self {
        let means = table.means();
        let mut squares = vec![0.0; table.width()];
        for row in table.rows() {
            for ((square, value), mean) in squares.iter_mut().zip(row).zip(&means) {
                *square += f64::from(value - mean).powi(2);
            }
        }
        let deviation = |(square, mean): (&f64, &f32)| {
            let deviation = (square / table.len().max(1) as f64).sqrt() as f32;
            // Less than this is rounding, which scaling would blow up.
            if deviation > 1e-6 * mean.abs().max(1.0) { deviation } else { 1.0 }
        };
        Self { deviations: squares.iter().zip(&means).map(deviation).collect(), means }
    }

    /// Keeps a column that seldom varies from being blown up.
    pub fn with_least_deviation(mut self, least: f32) -> Self {
        self.deviations.iter_mut().for_each(|deviation| *deviation = deviation.max(least));
        self
    }

    pub fn apply(&self, row: &mut [f32]) {
        for ((value, mean), deviation) in row.iter_mut().zip(&self.means).zip(&self.deviations) {
            *value = (*value - mean) / deviation;
        }
    }

    pub fn undo(&self, row: &mut [f32]) {
        for ((value, mean), deviation) in row.iter_mut().zip(&self.means).zip(&self.deviations) {
            *value = *value * deviation + mean;
        }
    }

    pub fn apply_all(&self, table: &Table) -> Table {
        let mut scaled = table.clone();
        (0..table.len()).for_each(|index| self.apply(scaled.row_mut(index)));
        scaled
    }

    pub fn width(&self) -> usize {
        self.means.len()
    }

    pub fn is_valid(&self) -> bool {
        self.means.len() == self.deviations.len()
            && all_finite(&self.means)
            && self.deviations.iter().all(|&deviation| deviation.is_normal() && deviation > 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scales_and_unscales() {
        let table = Table::from_rows(2, [[10.0, 7.0], [30.0, 7.0]]);
        let scaler = Scaler::fit(&table);
        assert_eq!(scaler.apply_all(&table), Table::from_rows(2, [[-1.0, 0.0], [1.0, 0.0]]));
        let mut row = [2.0, 1.0];
        scaler.undo(&mut row);
        assert_eq!(row, [40.0, 8.0]);
    }
}
