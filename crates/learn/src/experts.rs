use crate::chance::{Rng, softmax};
use crate::clusters::Clusters;
use crate::scaler::Scaler;
use crate::table::{Table, add_scaled, dot};
use nalgebra::DMatrix;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const STARTS: usize = 3;
const TRIAL_ROUNDS: usize = 12;
const FINAL_ROUNDS: usize = 40;
/// Degrees of freedom of the Student's t noise.
const FREEDOM: f32 = 4.0;
const EXPERT_RIDGE: f64 = 0.1;
const GATE_RIDGE: f32 = 1.0;
/// In variances of the target. Without it an expert could win by fitting a few rows exactly.
const LEAST_VARIANCE: f32 = 1e-4;
const MOST_OUTLIERS: f32 = 0.6;

/// Jordan and Jacobs' mixture of linear experts under a softmax gate.
///
/// The noise has heavy tails, and a broad component that takes no part in predictions soaks up the
/// rows that no expert explains.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experts {
    context: Scaler,
    inputs: Scaler,
    targets: Scaler,
    /// A row for each expert, the bias last.
    gate: Table,
    /// For each expert a row for each target, the bias last.
    experts: Vec<Table>,
    /// The inverse of each expert's typical error.
    sharpness: Vec<f32>,
}

impl Experts {
    /// Fits by expectation-maximisation; the tables need no scaling. There are no more experts than
    /// distinct contexts, and at least one.
    pub fn fit(
        context: &Table,
        inputs: &Table,
        targets: &Table,
        weights: &[f32],
        experts: usize,
        rng: &mut Rng,
    ) -> Self {
        let lengths = [context.len(), inputs.len(), targets.len()];
        assert_eq!(lengths, [weights.len(); 3], "every table needs a row for each weight");
        let rows: Vec<usize> = (0..weights.len())
            .filter(|&row| weights[row] > 0.0 && weights[row].is_finite())
            .collect();
        let tables = [context, inputs, targets].map(|table| table.select(&rows));
        let [context, inputs, targets] = tables.each_ref().map(Scaler::fit);
        let mean_weight = rows.iter().map(|&row| weights[row]).sum::<f32>() / rows.len() as f32;
        let data = Data {
            context: with_bias(&context, &tables[0]),
            inputs: with_bias(&inputs, &tables[1]),
            targets: targets.apply_all(&tables[2]),
            weights: rows.iter().map(|&row| weights[row] / mean_weight).collect(),
        };
        let starts: Vec<_> =
            (0..STARTS).map(|_| Clusters::many(&data.context, experts, rng)).collect();
        let trials: Vec<_> = starts
            .par_iter()
            .map(|start| Mixture::new(&data, start).improved(TRIAL_ROUNDS))
            .collect();
        let best = trials.into_iter().max_by(|a, b| a.likelihood.total_cmp(&b.likelihood));
        let best = best.expect("there are starts").improved(FINAL_ROUNDS);
        let sharpness = best.experts.iter().map(Expert::sharpness).collect();
        let experts = best.experts.into_iter().map(|expert| expert.lines).collect();
        Self { context, inputs, targets, gate: best.gate, experts, sharpness }
    }

    /// The experts' predictions, blended by the gate.
    pub fn predict(&self, context: &[f32], input: &[f32]) -> Vec<f32> {
        let input = scaled_with_bias(&self.inputs, input);
        let mut blend = vec![0.0; self.outputs()];
        for (lines, share) in self.experts.iter().zip(self.gate(context)) {
            blend
                .iter_mut()
                .zip(lines.rows())
                .for_each(|(y, line)| *y += share * dot(line, &input));
        }
        self.targets.undo(&mut blend);
        blend
    }

    /// Each expert's share in this context. A vague one counts for less than it has rows, since a
    /// spare expert tends to settle among the outliers.
    pub fn gate(&self, context: &[f32]) -> Vec<f32> {
        let mut shares = gate_shares(&self.gate, &scaled_with_bias(&self.context, context));
        let total = dot(&shares, &self.sharpness);
        shares.iter_mut().zip(&self.sharpness).for_each(|(share, sharp)| *share *= sharp / total);
        shares
    }

    pub fn context_width(&self) -> usize {
        self.context.width()
    }

    pub fn inputs(&self) -> usize {
        self.inputs.width()
    }

    pub fn outputs(&self) -> usize {
        self.targets.width()
    }

    pub fn is_sound(&self) -> bool {
        let fits = |table: &Table, rows: usize, features: usize| {
            table.is_sound() && table.len() == rows && table.width() == features + 1
        };
        [&self.context, &self.inputs, &self.targets].iter().all(|scaler| scaler.is_sound())
            && !self.experts.is_empty()
            && self.sharpness.len() == self.experts.len()
            && self.sharpness.iter().all(|&sharp| sharp.is_normal() && sharp > 0.0)
            && fits(&self.gate, self.experts.len(), self.context_width())
            && self.experts.iter().all(|lines| fits(lines, self.outputs(), self.inputs()))
    }
}

fn scaled_with_bias(scaler: &Scaler, row: &[f32]) -> Vec<f32> {
    let mut row = [row, &[1.0]].concat();
    scaler.apply(&mut row);
    row
}

fn with_bias(scaler: &Scaler, table: &Table) -> Table {
    Table::from_rows(table.width() + 1, table.rows().map(|row| scaled_with_bias(scaler, row)))
}

fn gate_shares(gate: &Table, context: &[f32]) -> Vec<f32> {
    let mut shares: Vec<f32> = gate.rows().map(|line| dot(line, context)).collect();
    softmax(&mut shares);
    shares
}

struct Data {
    context: Table,
    inputs: Table,
    targets: Table,
    weights: Vec<f32>,
}

struct Expert {
    lines: Table,
    variances: Vec<f32>,
    /// How much of each row's weight is this expert's.
    claims: Vec<f32>,
    /// How far each row is believed: less, the farther it is from the line.
    trust: Vec<f32>,
}

impl Expert {
    fn sharpness(&self) -> f32 {
        let count = self.variances.len() as f32;
        self.variances.iter().map(|variance| variance.powf(-0.5 / count)).product()
    }

    fn errors<'a>(&'a self, data: &'a Data, row: usize) -> impl Iterator<Item = f32> + 'a {
        let targets = data.targets.row(row).iter().zip(self.lines.rows());
        targets.map(move |(target, line)| target - dot(line, data.inputs.row(row)))
    }

    fn refit(&mut self, data: &Data) {
        let weights: Vec<f32> = self.claims.iter().zip(&self.trust).map(|(c, t)| c * t).collect();
        let moments = weighted_products(&data.inputs, &data.targets, &weights);
        if let Some(lines) = solve_ridge(&data.inputs, &weights, EXPERT_RIDGE, &moments) {
            self.lines = lines;
        }
        // Starting from one imagined row with a wide error keeps a starved expert vague.
        let mut squares = vec![0.1; self.variances.len()];
        for (row, weight) in weights.iter().enumerate() {
            squares.iter_mut().zip(self.errors(data, row)).for_each(|(s, e)| *s += weight * e * e);
        }
        let claimed = 1.0 + self.claims.iter().sum::<f32>();
        self.variances = squares.iter().map(|s| (s / claimed).clamp(LEAST_VARIANCE, 1.0)).collect();
    }
}

/// The logarithm of Student's density at a squared, scaled distance, less a constant.
fn log_student(distance: f32, dimensions: usize) -> f32 {
    -0.5 * (FREEDOM + dimensions as f32) * (distance / FREEDOM).ln_1p()
}

/// The rows that follow no line. They are spread at least as widely as the targets as a whole, and
/// an expert at most as widely, so that neither takes over the other's job.
struct Outliers {
    share: f32,
    means: Vec<f32>,
    variances: Vec<f32>,
}

impl Outliers {
    fn fit(targets: &Table, claims: &[f32], share: f32) -> Self {
        let total = 1.0 + claims.iter().sum::<f32>();
        let average = |value: &dyn Fn(&[f32]) -> f32| {
            targets.rows().zip(claims).map(|(row, claim)| claim * value(row)).sum::<f32>() / total
        };
        let means: Vec<f32> = (0..targets.width()).map(|i| average(&|row| row[i])).collect();
        // Student's variance is more than its scale's square.
        let spread = |i: usize| 0.7 * average(&|row| (row[i] - means[i]).powi(2));
        let variances = (0..targets.width()).map(|i| spread(i).max(1.0)).collect();
        Self { share, means, variances }
    }

    fn log_density(&self, target: &[f32]) -> f32 {
        let terms = target.iter().zip(&self.means).zip(&self.variances);
        let distance = terms.map(|((x, mean), variance)| (x - mean).powi(2) / variance).sum();
        log_student(distance, target.len())
            - self.variances.iter().map(|v| 0.5 * v.ln()).sum::<f32>()
    }
}

struct Mixture<'a> {
    data: &'a Data,
    gate: Table,
    experts: Vec<Expert>,
    outliers: Outliers,
    likelihood: f64,
}

impl<'a> Mixture<'a> {
    /// Each expert starts with one cluster of contexts.
    fn new(data: &'a Data, start: &Clusters) -> Self {
        let members = start.assign(&data.context);
        let zeros = |rows, width| Table::from_rows(width, vec![vec![0.0; width]; rows]);
        let expert = |index| Expert {
            lines: zeros(data.targets.width(), data.inputs.width()),
            variances: vec![1.0; data.targets.width()],
            claims: (members.iter().zip(&data.weights))
                .map(|(&cluster, weight)| if cluster == index { *weight } else { 0.01 * weight })
                .collect(),
            trust: vec![1.0; members.len()],
        };
        let gate = zeros(start.len(), data.context.width());
        let experts = (0..start.len()).map(expert).collect();
        let outliers = Outliers::fit(&data.targets, &data.weights, 0.2);
        Self { data, gate, experts, outliers, likelihood: f64::NEG_INFINITY }
    }

    fn improved(mut self, rounds: usize) -> Self {
        for _ in 0..rounds {
            self.experts.iter_mut().for_each(|expert| expert.refit(self.data));
            self.refit_gate();
            self.share_out_rows();
        }
        self
    }

    /// The expectation step.
    fn share_out_rows(&mut self) {
        let data = self.data;
        let power = FREEDOM + data.targets.width() as f32;
        let log_width = |expert: &Expert| expert.variances.iter().map(|v| 0.5 * v.ln()).sum();
        let log_widths: Vec<f32> = self.experts.iter().map(log_width).collect();
        let mut unexplained = Vec::with_capacity(data.weights.len());
        self.likelihood = 0.0;
        for (row, &weight) in data.weights.iter().enumerate() {
            let mut odds = gate_shares(&self.gate, data.context.row(row));
            for ((odds, expert), log_width) in
                odds.iter_mut().zip(&mut self.experts).zip(&log_widths)
            {
                let errors = expert.errors(data, row).zip(&expert.variances);
                let distance: f32 = errors.map(|(error, variance)| error * error / variance).sum();
                expert.trust[row] = power / (FREEDOM + distance);
                *odds = (*odds * (1.0 - self.outliers.share)).ln()
                    + log_student(distance, data.targets.width())
                    - log_width;
            }
            odds.push(self.outliers.share.ln() + self.outliers.log_density(data.targets.row(row)));
            let highest = odds.iter().copied().fold(f32::MIN, f32::max);
            softmax(&mut odds);
            let likeliest = odds.iter().copied().fold(0.0, f32::max);
            self.likelihood += f64::from(weight * (highest - likeliest.ln()));
            unexplained.push(weight * odds[self.experts.len()]);
            self.experts.iter_mut().zip(odds).for_each(|(e, share)| e.claims[row] = weight * share);
        }
        let share = unexplained.iter().sum::<f32>() / unexplained.len().max(1) as f32;
        self.outliers =
            Outliers::fit(&data.targets, &unexplained, share.clamp(1e-3, MOST_OUTLIERS));
    }

    /// Half a Newton step for each expert's line, which allows for the others moving too.
    fn refit_gate(&mut self) {
        let context = &self.data.context;
        let shares: Vec<_> = context.rows().map(|row| gate_shares(&self.gate, row)).collect();
        let totals: Vec<f32> = (0..context.len())
            .map(|row| self.experts.iter().map(|e| e.claims[row]).sum())
            .collect();
        for (index, expert) in self.experts.iter().enumerate() {
            let mut slope: Vec<f32> =
                self.gate.row(index).iter().map(|w| -GATE_RIDGE * w).collect();
            let mut curvatures = Vec::with_capacity(context.len());
            for (row, total) in totals.iter().enumerate() {
                let share = shares[row][index];
                add_scaled(&mut slope, expert.claims[row] - total * share, context.row(row));
                // The floor keeps a saturated gate from overshooting.
                curvatures.push(total * (share * (1.0 - share)).max(0.005));
            }
            let slope = DMatrix::from_iterator(slope.len(), 1, slope.iter().map(|&x| f64::from(x)));
            if let Some(step) = solve_ridge(context, &curvatures, GATE_RIDGE.into(), &slope) {
                add_scaled(self.gate.row_mut(index), 0.5, step.row(0));
            }
        }
    }
}

/// `aᵀ diag(weights) b`.
fn weighted_products(a: &Table, b: &Table, weights: &[f32]) -> DMatrix<f64> {
    let mut sums = vec![0.0; a.width() * b.width()];
    for ((a, b), &weight) in a.rows().zip(b.rows()).zip(weights) {
        for (column, &b) in sums.chunks_exact_mut(a.len()).zip(b) {
            let factor = f64::from(weight) * f64::from(b);
            column.iter_mut().zip(a).for_each(|(sum, &a)| *sum += factor * f64::from(a));
        }
    }
    DMatrix::from_vec(a.width(), b.width(), sums)
}

/// Solves `(xᵀ diag(weights) x + ridge) line = column` for each column of `right`.
fn solve_ridge(x: &Table, weights: &[f32], ridge: f64, right: &DMatrix<f64>) -> Option<Table> {
    let left = weighted_products(x, x, weights) + DMatrix::identity(x.width(), x.width()) * ridge;
    let lines = left.cholesky()?.solve(right).map(|value| value as f32);
    Some(Table::from_rows(x.width(), lines.as_slice().chunks(x.width())))
}
