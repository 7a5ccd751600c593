//! What a bot has in mind, for those who watch it. Nothing here changes how it plays.

use fragmime_core::Vec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Thoughts {
    /// For each node, the chance that the opponent is there. Empty without the tactics layer.
    pub belief: Vec<f32>,
    /// Where it expects the opponent to come into sight.
    pub threat: Option<Vec3>,
    /// For each node, the fading seconds that it has spent around there.
    pub trail: Vec<f32>,
    /// The edges on which it got stuck lately.
    pub stuck_edges: Vec<usize>,
    /// The edges to its goal.
    pub route: Vec<usize>,
    /// The likeliest goals that it drew its present one from.
    pub options: Vec<Opportunity>,
    /// The next half second as it means to move.
    pub plan: Vec<Vec3>,
    /// The other moves that it last tried out.
    pub trials: Vec<Trial>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Opportunity {
    pub chance: f32,
    /// Of the item, if it is one.
    pub name: Option<&'static str>,
    pub point: Vec3,
    /// From the goal back to where the bot was.
    pub edges: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trial {
    pub path: Vec<Vec3>,
    /// It ends in lava, slime or the like.
    pub harmful: bool,
}
