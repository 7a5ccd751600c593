//! A perceptron in a file: half-precision numbers, without the padding.

use super::Mlp;
use half::f16;
use serde::{Deserialize, Serialize};

const MAX_LAYERS: usize = 8;
const MAX_WIDTH: usize = 2048;
const MAX_EXPERTS: usize = 256;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    sizes: Vec<usize>,
    experts: usize,
    /// Little-endian, a layer at a time: each input's weights, and then the biases.
    #[serde(with = "serde_bytes")]
    parameters: Vec<u8>,
}

impl Mlp {
    /// As it would come back from a file.
    pub fn rounded(mut self) -> Self {
        let values = self.parameters.iter_mut().flat_map(|block| &mut block.0);
        values.for_each(|value| *value = f16::from_f32(*value).to_f32());
        self
    }
}

impl From<Mlp> for Stored {
    fn from(mlp: Mlp) -> Self {
        let places = mlp.layers.iter().flat_map(|layer| layer.places());
        let halves = places.map(|(block, lane)| f16::from_f32(mlp.parameters[block].0[lane]));
        let parameters = halves.flat_map(f16::to_le_bytes).collect();
        Self { sizes: mlp.sizes(), experts: mlp.experts(), parameters }
    }
}

impl TryFrom<Stored> for Mlp {
    type Error = &'static str;

    fn try_from(Stored { sizes, experts, parameters }: Stored) -> Result<Self, Self::Error> {
        if !(2..=MAX_LAYERS).contains(&sizes.len())
            || !sizes.iter().all(|size| (1..=MAX_WIDTH).contains(size))
            || !(1..=MAX_EXPERTS).contains(&experts)
        {
            return Err("a network has an impossible shape");
        }
        let counts = Vec::from_iter(sizes.windows(2).map(|pair| (pair[0] + 1) * pair[1]));
        let count = counts.iter().sum::<usize>() + (experts - 1) * counts[counts.len() - 1];
        if parameters.len() != 2 * count {
            return Err("a network has too few or too many weights");
        }
        let mut mlp = Self::zeros(&sizes, experts);
        let places = mlp.layers.iter().flat_map(|layer| layer.places());
        for ((block, lane), &bytes) in places.zip(parameters.as_chunks().0) {
            let value = f16::from_le_bytes(bytes);
            if !value.is_finite() {
                return Err("a network has a weight that is no number");
            }
            mlp.parameters[block].0[lane] = value.to_f32();
        }
        Ok(mlp)
    }
}
