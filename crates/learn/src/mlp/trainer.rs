//! Minibatch gradient descent on all cores, with a result that does not depend on their number.

use super::adam::{Moments, Update};
use super::pass::{Pass, chunks};
use super::whitening::Whitening;
use super::{Dense, Mlp};
use crate::lanes::Block;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use rayon::prelude::*;

/// A batch is always cut into this many parts, which are summed in order.
const PARTS: usize = 4;
/// Every expert takes the step that all rows ask for, and this much of the one that its own rows do.
/// So an expert with few rows is still sensible.
const OWN_STEP: f32 = 0.2;
/// The whitening is renewed after this many steps, and oftener at first.
const WHITENING_STEPS: usize = 64;

/// What a network learns from. Rows are numbers of the caller's choosing.
pub trait Examples: Sync {
    fn expert(&self, _row: usize) -> usize {
        0
    }

    fn inputs(&self, row: usize, inputs: &mut [f32]);

    /// Returns the loss, and fills in its derivative by each output, which is zero to begin with.
    /// A row whose loss or derivative is not finite is skipped.
    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32;
}

/// A network while it learns.
pub struct Trainer {
    mlp: Mlp,
    level: Level,
    transposed: Vec<Block>,
    /// Each with its gradient, which is zero between steps.
    parts: Vec<(Pass, Vec<Block>)>,
    moments: Moments,
    /// Of the experts' summed gradient.
    shared_moments: Moments,
    damping: Option<f32>,
    whitening: Option<Whitening>,
    steps: usize,
}

impl Trainer {
    pub fn new(mlp: Mlp) -> Self {
        Self::at_level(mlp, Level::new())
    }

    pub(super) fn at_level(mlp: Mlp, level: Level) -> Self {
        let zeros = vec![Block::default(); mlp.parameters.len()];
        Self {
            level,
            parts: (0..PARTS).map(|_| (Pass::new(&mlp, level), zeros.clone())).collect(),
            moments: Moments::new(zeros.len()),
            shared_moments: Moments::new(mlp.layers[mlp.hidden].all().len()),
            transposed: zeros,
            damping: None,
            whitening: None,
            steps: 0,
            mlp,
        }
    }

    /// Makes it decorrelate each layer's inputs. The less `damping`, the more fully.
    pub fn whitened(self, damping: f32) -> Self {
        Self { damping: Some(damping), ..self }
    }

    pub fn network(&self) -> &Mlp {
        &self.mlp
    }

    /// Learns from one batch, and returns its mean loss.
    pub fn step(&mut self, rows: &[usize], examples: &dyn Examples, update: Update) -> f32 {
        if rows.is_empty() {
            return 0.0;
        }
        self.transpose();
        let Self { mlp, transposed, parts, .. } = self;
        let chunks = chunks(rows.iter().copied(), mlp.experts(), |row| examples.expert(row));
        let learn = |(part, (pass, gradient)): (usize, &mut (Pass, Vec<Block>))| -> f64 {
            let own = chunks.iter().skip(part).step_by(PARTS);
            own.map(|chunk| pass.learn(mlp, transposed, chunk, examples, gradient)).sum()
        };
        let losses: Vec<f64> = parts.par_iter_mut().enumerate().map(learn).collect();
        self.steps += 1;
        let is_due = self.steps.is_power_of_two() || self.steps.is_multiple_of(WHITENING_STEPS);
        if let Some(damping) = self.damping.filter(|_| is_due) {
            self.whitening = Some(Whitening::of(mlp, &mut parts[0].0, &chunks, examples, damping));
        }
        dispatch!(self.level, simd => {
            let norm = self.gather(simd) / rows.len() as f32;
            let scale = (update.max_norm / norm).min(1.0) / rows.len() as f32;
            if let Some(whitening) = &mut self.whitening {
                whitening.apply(simd, &self.mlp, &mut self.parts[0].1);
            }
            self.descend(simd, scale, update);
        });
        (losses.iter().sum::<f64>() / rows.len() as f64) as f32
    }

    /// The first layer passes nothing back, and needs none.
    fn transpose(&mut self) {
        let (mlp, mut rest) = (&self.mlp, &mut self.transposed[..]);
        let layers = Vec::from_iter(mlp.layers.iter().map(|&layer| {
            (layer, rest.split_off_mut(..layer.all().len()).expect("the layers fill the blocks"))
        }));
        layers.into_par_iter().skip(1).for_each(|(layer, out)| {
            mlp.weights(layer).transpose(&mut out[..layer.weights().len()])
        });
    }

    /// Moves all parts' gradients into the first, and returns the length of the sum.
    #[inline(always)]
    fn gather<S: Simd>(&mut self, simd: S) -> f32 {
        let ((_, total), others) = self.parts.split_first_mut().expect("there are parts");
        let mut squares = f32x16::splat(simd, 0.0);
        for (block, total) in total.iter_mut().enumerate() {
            let mut sum = total.load(simd);
            for (_, gradient) in &mut *others {
                sum += std::mem::take(&mut gradient[block]).load(simd);
            }
            total.store(sum);
            squares = sum.mul_add(sum, squares);
        }
        squares.to_array().iter().sum::<f32>().sqrt()
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, scale: f32, update: Update) {
        let Self { mlp: Mlp { layers, hidden, parameters }, parts, moments, .. } = self;
        let (gradient, size) = (&mut parts[0].1, Moments::warmed(update.rate, self.steps));
        let kept = |layer: &Dense, block| {
            if block < layer.weights().end { 1.0 - update.rate * update.decay } else { 1.0 }
        };
        // A lone expert has nobody to share with.
        let (plain, experts) = layers.split_at(*hidden + usize::from(layers.len() == *hidden + 1));
        for layer in plain {
            for block in layer.all() {
                let slope = std::mem::take(&mut gradient[block]).load(simd) * scale;
                let step = moments.direction(simd, block, slope) * size;
                let value = &mut parameters[block];
                value.store(value.load(simd) * kept(layer, block) - step);
            }
        }
        for offset in 0..experts.first().map_or(0, |expert| expert.all().len()) {
            let mut sum = f32x16::splat(simd, 0.0);
            for expert in experts {
                sum += gradient[expert.start + offset].load(simd);
            }
            let shared = self.shared_moments.direction(simd, offset, sum * scale);
            for expert in experts {
                let block = expert.start + offset;
                let slope = std::mem::take(&mut gradient[block]).load(simd) * scale;
                let step = moments.direction(simd, block, slope).mul_add(OWN_STEP, shared) * size;
                let value = &mut parameters[block];
                value.store(value.load(simd) * kept(expert, block) - step);
            }
        }
    }
}
