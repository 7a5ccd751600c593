//! Gradient-boosted trees.

use super::features::FEATURES;
use forust_ml::gradientbooster::ImportanceMethod;
use forust_ml::{GradientBooster, Matrix};

/// Of each side. More would take longer and hardly change the AUC.
const MAX_ROWS: usize = 2000;

pub(super) struct Trees(GradientBooster);

impl Trees {
    /// Takes the candidate's rows and the people's. The two weigh the same, however many each has.
    pub fn fit(sides: [Vec<&[f32]>; 2]) -> Option<Self> {
        let sides = sides.map(|rows| {
            let kept = rows.len().min(MAX_ROWS);
            Vec::from_iter((0..kept).map(|at| rows[at * rows.len() / kept]))
        });
        if sides.iter().any(Vec::is_empty) {
            return None;
        }
        let rows = sides.concat();
        let labels = [vec![1.0; sides[0].len()], vec![0.0; sides[1].len()]].concat();
        let fewest = sides[0].len().min(sides[1].len()) as f64;
        let weights = sides.map(|side| vec![fewest / side.len() as f64; side.len()]).concat();
        let mut booster = GradientBooster::default()
            .set_iterations(100)
            .set_learning_rate(0.12)
            .set_max_depth(4)
            .set_min_leaf_weight(2.0)
            .set_nbins(32)
            .set_colsample_bytree(0.25)
            .set_parallel(false);
        let columns = columns(&rows);
        let table = Matrix::new(&columns, rows.len(), FEATURES.len());
        booster.fit(&table, &labels, &weights, None).expect("labels and weights are valid");
        Some(Self(booster))
    }

    /// The log-odds that each row is the candidate's.
    pub fn score(&self, rows: &[&[f32]]) -> Vec<f32> {
        let columns = columns(rows);
        let scores = self.0.predict(&Matrix::new(&columns, rows.len(), FEATURES.len()), false);
        scores.into_iter().map(|score| score as f32).collect()
    }

    /// What the splits on each feature gained.
    pub fn gains(&self) -> Vec<f32> {
        let gains = self.0.calculate_feature_importance(ImportanceMethod::TotalGain, false);
        (0..FEATURES.len()).map(|at| gains.get(&at).copied().unwrap_or(0.0)).collect()
    }
}

fn columns(rows: &[&[f32]]) -> Vec<f64> {
    // Only a damaged demo has values that are not finite.
    let finite = |value: f32| if value.is_finite() { f64::from(value) } else { 0.0 };
    (0..FEATURES.len()).flat_map(|at| rows.iter().map(move |row| finite(row[at]))).collect()
}
