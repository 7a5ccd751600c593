//! What the numbers of observations, actions and rewards mean.

/// The meaning of one game's observations, actions and rewards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spaces {
    /// The parts of an observation, in order.
    pub features: Vec<Feature>,
    /// No number of an observation is larger, whatever its sign.
    pub limit: f32,
    /// An action is one class of each.
    pub heads: Vec<Head>,
    /// What is counted for each player. A reward is a weighted sum of what a step adds to these.
    pub counters: &'static [Counter],
    /// The game time that a step takes.
    pub step_s: f64,
}

/// One or more numbers of an observation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Feature {
    /// Such as `body.speed`.
    pub name: String,
    /// How many numbers.
    pub len: usize,
    /// Empty if that of the feature before it covers this one too.
    pub description: &'static str,
}

/// One choice of an action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Head {
    /// Such as `yaw`.
    pub name: &'static str,
    /// What it chooses.
    pub description: &'static str,
    /// The name of each class.
    pub classes: Vec<String>,
    /// The class that does nothing.
    pub idle: u8,
}

/// Something that a reward can pay for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counter {
    /// Such as `kills`.
    pub name: &'static str,
    /// What it counts.
    pub description: &'static str,
    /// What one is worth unless other weights are given.
    pub weight: f32,
}

impl Spaces {
    /// The length of an observation.
    pub fn width(&self) -> usize {
        self.features.iter().map(|feature| feature.len).sum()
    }

    /// One for each number of an observation, such as `body.speed` and `rays.walls[2]`.
    pub fn feature_names(&self) -> Vec<String> {
        let names = self.features.iter().flat_map(|Feature { name, len, .. }| {
            (0..*len).map(move |at| if *len == 1 { name.clone() } else { format!("{name}[{at}]") })
        });
        names.collect()
    }

    /// The weight of each counter, unless others are given.
    pub fn usual_weights(&self) -> Vec<f32> {
        self.counters.iter().map(|counter| counter.weight).collect()
    }

    /// The length of an action mask: the classes of all heads.
    pub fn classes(&self) -> usize {
        self.heads.iter().map(|head| head.classes.len()).sum()
    }
}

impl Counter {
    pub(crate) const fn new(name: &'static str, weight: f32, description: &'static str) -> Self {
        Self { name, description, weight }
    }
}
