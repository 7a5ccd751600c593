//! One player's part in a recording, as the steps of an environment.

/// Columns with a row for each decision. Those with several values a row are flat.
#[derive(Clone, Debug, Default)]
pub struct Trajectory {
    pub time_ms: Vec<u32>,
    pub positions: Vec<[f32; 3]>,
    pub observations: Vec<f32>,
    pub actions: Vec<u8>,
    pub action_masks: Vec<bool>,
    pub rewards: Vec<f32>,
    /// An episode ends with this row, in a death or a knock-out.
    pub terminated: Vec<bool>,
    /// An episode ends with this row, as the recording shows no more of it.
    pub truncated: Vec<bool>,
}

impl Trajectory {
    pub fn len(&self) -> usize {
        self.time_ms.len()
    }

    pub fn is_empty(&self) -> bool {
        self.time_ms.is_empty()
    }

    pub(crate) fn push(&mut self, time_ms: u32, position: [f32; 3], action: &[u8]) {
        self.time_ms.push(time_ms);
        self.positions.push(position);
        self.actions.extend(action);
        self.terminated.push(false);
        self.truncated.push(false);
    }

    /// Ends the episode of the last row, unless it has ended.
    pub(crate) fn end_episode(&mut self, is_terminated: bool) {
        if let (Some(terminated @ false), Some(truncated @ false)) =
            (self.terminated.last_mut(), self.truncated.last_mut())
        {
            (*terminated, *truncated) = (is_terminated, !is_terminated);
        }
    }
}

/// Adds `len` values to a column, for the caller to fill.
pub(crate) fn new_row<T: Clone + Default>(column: &mut Vec<T>, len: usize) -> &mut [T] {
    let start = column.len();
    column.resize(start + len, T::default());
    &mut column[start..]
}

pub(crate) fn reward(weights: &[f32], counts: &[f32]) -> f32 {
    weights.iter().zip(counts).fold(0.0, |sum, (weight, count)| sum + weight * count)
}
