//! Limited-memory BFGS, scaled by the objective's own curvature.

use std::collections::VecDeque;

const MEMORY: usize = 12;
const MAX_STEPS: usize = 400;
const MAX_HALVINGS: usize = 40;
const STEPS_PER_CURVATURE: usize = 8;

/// A smooth convex function.
pub(crate) trait Objective {
    fn value_and_gradient(&self, point: &[f64]) -> (f64, Vec<f64>);

    /// The Hessian's diagonal, every entry above 0.
    fn curvature(&self, point: &[f64]) -> Vec<f64>;
}

/// One step taken, and how it changed the gradient.
struct Secant {
    step: Vec<f64>,
    change: Vec<f64>,
    product: f64,
}

/// Descends until a full step promises to gain less than `tolerance`.
pub(crate) fn minimise(
    objective: &impl Objective,
    mut point: Vec<f64>,
    tolerance: f64,
) -> Vec<f64> {
    let (mut value, mut gradient) = objective.value_and_gradient(&point);
    let mut history = VecDeque::new();
    let mut curvature = Vec::new();
    for count in 0..MAX_STEPS {
        if count % STEPS_PER_CURVATURE == 0 {
            curvature = objective.curvature(&point);
        }
        let direction = newton_direction(&gradient, &curvature, &history);
        let promise = dot(&direction, &gradient);
        if promise < tolerance {
            break;
        }
        let found = (0..MAX_HALVINGS).find_map(|halvings| {
            let length = 0.5f64.powi(halvings as i32);
            let next = plus(&point, -length, &direction);
            let (next_value, next_gradient) = objective.value_and_gradient(&next);
            (next_value <= value - 1e-4 * length * promise).then_some((
                next,
                next_value,
                next_gradient,
            ))
        });
        let Some((next, next_value, next_gradient)) = found else { break };
        let (step, change) = (plus(&next, -1.0, &point), plus(&next_gradient, -1.0, &gradient));
        let product = dot(&step, &change);
        if product > 0.0 {
            history.truncate(MEMORY - 1);
            history.push_front(Secant { step, change, product });
        }
        (point, value, gradient) = (next, next_value, next_gradient);
    }
    point
}

/// The gradient times the estimated inverse Hessian. `history` has the newest first.
fn newton_direction(gradient: &[f64], curvature: &[f64], history: &VecDeque<Secant>) -> Vec<f64> {
    let scaled = |v: &[f64]| -> Vec<f64> { v.iter().zip(curvature).map(|(x, c)| x / c).collect() };
    let mut direction = gradient.to_vec();
    let mut shares = Vec::with_capacity(history.len());
    for secant in history {
        let share = dot(&secant.step, &direction) / secant.product;
        direction = plus(&direction, -share, &secant.change);
        shares.push(share);
    }
    let size = history.front().map_or(1.0, |s| s.product / dot(&s.change, &scaled(&s.change)));
    direction = scaled(&direction).iter().map(|x| x * size).collect();
    for (secant, share) in history.iter().zip(shares).rev() {
        let correction = share - dot(&secant.change, &direction) / secant.product;
        direction = plus(&direction, correction, &secant.step);
    }
    direction
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn plus(a: &[f64], factor: f64, b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + factor * b).collect()
}
