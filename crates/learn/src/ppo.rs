//! The parts of proximal policy optimisation (Schulman et al., 2017) that know no game.

/// One decision of a trajectory.
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub reward: f32,
    /// The critic's, before the decision.
    pub value: f32,
    /// Nothing after it counts toward it.
    pub is_terminal: bool,
}

/// Generalised advantage estimates. `next_value` is that of the state after the last transition.
pub fn advantages(
    trajectory: &[Transition],
    mut next_value: f32,
    discount: f32,
    lambda: f32,
) -> Vec<f32> {
    let mut advantages = vec![0.0; trajectory.len()];
    let mut later = 0.0;
    for (advantage, step) in advantages.iter_mut().zip(trajectory).rev() {
        let discount = if step.is_terminal { 0.0 } else { discount };
        *advantage = step.reward + discount * (next_value + lambda * later) - step.value;
        (later, next_value) = (*advantage, step.value);
    }
    advantages
}

/// Gives the values mean 0 and deviation 1.
pub fn standardise(values: &mut [f32]) {
    let count = values.len().max(1) as f64;
    let mean = values.iter().map(|&it| f64::from(it)).sum::<f64>() / count;
    let variance = values.iter().map(|&it| (f64::from(it) - mean).powi(2)).sum::<f64>() / count;
    values
        .iter_mut()
        .for_each(|it| *it = ((f64::from(*it) - mean) / (variance.sqrt() + 1e-8)) as f32);
}

/// The derivative of the clipped surrogate objective by the action's log-probability.
/// `ratio` is the action's probability now, over that when it was drawn.
pub fn surrogate_slope(ratio: f32, advantage: f32, clip: f32) -> f32 {
    /// A bad action that has become far likelier would otherwise swamp its batch.
    const MAX_RATIO: f32 = 3.0;
    let is_clipped = if advantage > 0.0 { ratio > 1.0 + clip } else { ratio < 1.0 - clip };
    if is_clipped { 0.0 } else { ratio.min(MAX_RATIO) * advantage }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reward_reaches_back_to_the_last_terminal_step() {
        let step = |reward, is_terminal| Transition { reward, value: 0.0, is_terminal };
        let trajectory = [step(0.0, true), step(0.0, false), step(8.0, false)];
        assert_eq!(advantages(&trajectory, 4.0, 0.5, 0.5), [0.0, 2.5, 10.0]);
    }

    #[test]
    fn a_step_that_went_far_enough_is_not_pushed_further() {
        let slopes = [(1.3, 1.0), (0.7, -1.0), (0.5, 1.0), (1.5, -1.0)]
            .map(|(ratio, advantage)| surrogate_slope(ratio, advantage, 0.2));
        assert_eq!(slopes, [0.0, 0.0, 0.5, -1.5]);
    }
}
