//! Matches that their owner plays step by step.

mod deathmatch;
mod fight;

use crate::{Error, Picture, Result, Spaces};
use fragmime_env::Episode;
use std::fmt;
use std::path::Path;

/// A match of either game in which you drive some of the players, the agents.
///
/// Observations, actions and masks are flat, with one agent's row after another's.
/// [`Environment::spaces`] says what their numbers mean.
///
/// ```
/// use fragmime::{Bot, Environment, Map, MatchOptions};
///
/// let mut options = MatchOptions::default();
/// options.minutes = 0.1;
/// let mut arena = Environment::deathmatch(Map::open("kiln")?, 1, &[Bot::base()], &options)?;
/// let idle = Vec::from_iter(arena.spaces().heads.iter().map(|head| head.idle));
/// let mut total = 0.0;
/// while !arena.is_over() {
///     assert_eq!(arena.observations().len(), arena.spaces().width());
///     total += arena.step(&idle)?[0];
/// }
/// assert!(total <= 0.0);
/// # Ok::<(), fragmime::Error>(())
/// ```
pub struct Environment {
    game: Box<dyn Game>,
    spaces: &'static Spaces,
    /// One for each counter.
    weights: Vec<f32>,
    observations: Vec<f32>,
    /// One for each agent.
    rewards: Vec<f32>,
}

/// An episode, with all that it borrows.
trait Game: Send {
    fn episode(&self) -> &dyn Episode;
    fn step(&mut self, actions: &[u8]);
    fn restarted(&self, seed: u64) -> Box<dyn Game>;
    fn save(&self, path: &Path) -> Result<()>;
}

impl Environment {
    fn new(game: Box<dyn Game>, spaces: &'static Spaces, agents: usize) -> Self {
        let weights = spaces.usual_weights();
        let (observations, rewards) = (vec![0.0; agents * spaces.width()], vec![0.0; agents]);
        let mut environment = Self { game, spaces, weights, observations, rewards };
        environment.observe();
        environment
    }

    /// The same with other rewards: a weight for each counter that is named, and 0 for the rest.
    ///
    /// # Errors
    /// If there is no such counter, or a weight is not finite.
    pub fn with_rewards(self, weights: &[(impl AsRef<str>, f32)]) -> Result<Self> {
        Ok(Self { weights: reward_weights(self.spaces, Some(weights))?, ..self })
    }

    /// Another environment like this one, at the start of a match. The two share the map and the
    /// bots, so this is far cheaper than making it anew, and each can go to a thread of its own.
    pub fn fork(&self, seed: u64) -> Self {
        let fresh = Self::new(self.game.restarted(seed), self.spaces, self.agents());
        Self { weights: self.weights.clone(), ..fresh }
    }

    /// Begins a new match. The same seed and actions give the same match.
    pub fn reset(&mut self, seed: u64) {
        *self = self.fork(seed);
    }

    /// Plays one decision of every agent, and gives their rewards.
    ///
    /// # Errors
    /// If the match is over, or `actions` does not hold a class of each head for each agent.
    pub fn step(&mut self, actions: &[u8]) -> Result<&[f32]> {
        if self.is_over() {
            return Err(Error::new("the match is over", "reset it first").wrong_call());
        }
        check_actions(self.spaces, self.agents(), actions)?;
        let earned = |it: &Self, agent| -> f32 {
            it.counts(agent).iter().zip(&it.weights).map(|(count, weight)| count * weight).sum()
        };
        for agent in 0..self.agents() {
            self.rewards[agent] = earned(self, agent);
        }
        self.game.step(actions);
        for agent in 0..self.agents() {
            self.rewards[agent] = earned(self, agent) - self.rewards[agent];
        }
        self.observe();
        Ok(&self.rewards)
    }

    /// What observations, actions and rewards mean.
    pub fn spaces(&self) -> &'static Spaces {
        self.spaces
    }

    /// How many players you drive.
    pub fn agents(&self) -> usize {
        self.rewards.len()
    }

    /// What the agents perceive now.
    pub fn observations(&self) -> &[f32] {
        &self.observations
    }

    /// Of the last step.
    pub fn rewards(&self) -> &[f32] {
        &self.rewards
    }

    /// For each class of each head, whether it can be done now.
    pub fn action_masks(&self) -> Vec<bool> {
        self.rows(self.spaces.classes(), |agent, row| self.game.episode().action_mask(agent, row))
    }

    /// The last actions as a recording shows them: without a jump in the air, say, or a shot from a busy gun.
    pub fn actions_taken(&self) -> Vec<u8> {
        self.rows(self.spaces.heads.len(), |agent, row| {
            self.game.episode().action_taken(agent, row)
        })
    }

    /// An agent's total of each counter in this match.
    ///
    /// # Panics
    /// If there is no such agent.
    pub fn counts(&self, agent: usize) -> &[f32] {
        self.game.episode().counts(agent)
    }

    /// Since the match began.
    pub fn time_s(&self) -> f64 {
        self.game.episode().time_s()
    }

    /// Whether the match has ended.
    pub fn is_over(&self) -> bool {
        self.game.episode().is_over()
    }

    /// Whether it ended in a knock-out, and not by the clock.
    pub fn is_terminated(&self) -> bool {
        self.game.episode().is_terminated()
    }

    /// The arena from above, or the 2D stage from the side.
    pub fn picture(&self) -> Picture {
        self.game.episode().picture()
    }

    /// Writes the match so far as a demo, or in 2D as a `.fight` file.
    ///
    /// # Errors
    /// As for [`Match::save`](crate::Match::save).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.game.save(path.as_ref())
    }

    fn observe(&mut self) {
        let width = self.observations.len() / self.agents();
        for (agent, row) in self.observations.chunks_mut(width).enumerate() {
            self.game.episode().observe(agent, row);
        }
    }

    fn rows<T: Clone + Default>(&self, width: usize, write: impl Fn(usize, &mut [T])) -> Vec<T> {
        let mut rows = vec![T::default(); self.agents() * width];
        rows.chunks_mut(width).enumerate().for_each(|(agent, row)| write(agent, row));
        rows
    }
}

/// One for each counter; without `named`, the usual ones.
pub(crate) fn reward_weights(
    spaces: &Spaces,
    named: Option<&[(impl AsRef<str>, f32)]>,
) -> Result<Vec<f32>> {
    let counters = spaces.counters;
    let Some(named) = named else { return Ok(spaces.usual_weights()) };
    let mut weights = vec![0.0; counters.len()];
    for (name, weight) in named {
        let name = name.as_ref();
        let Some(at) = counters.iter().position(|counter| counter.name == name) else {
            let known = Vec::from_iter(counters.iter().map(|counter| counter.name)).join(", ");
            let cause = format!("there is no reward for \"{name}\"");
            return Err(Error::new(cause, format_args!("choose among {known}")).wrong_call());
        };
        if !weight.is_finite() {
            let cause = format!("the reward for {name} cannot be {weight}");
            return Err(Error::explained(cause).wrong_call());
        }
        weights[at] = *weight;
    }
    Ok(weights)
}

pub(crate) fn check_actions<T: Copy + Into<i64>>(
    spaces: &Spaces,
    agents: usize,
    actions: &[T],
) -> Result<()> {
    let (heads, given) = (&spaces.heads, actions.len());
    if given != agents * heads.len() {
        let names = Vec::from_iter(heads.iter().map(|head| head.name)).join(", ");
        let cause = format!("the actions must be {} numbers, not {given}", agents * heads.len());
        return Err(Error::new(cause, format_args!("give each player's {names}")).wrong_call());
    }
    for (&class, head) in actions.iter().zip(heads.iter().cycle()) {
        let (class, last) = (class.into(), head.classes.len() as i64 - 1);
        if class < 0 || class > last {
            let cause = format!("the head \"{}\" has no class {class}", head.name);
            return Err(Error::new(cause, format_args!("give 0 to {last}")).wrong_call());
        }
    }
    Ok(())
}

/// What an agent is called in recordings.
fn agent_name(agent: usize) -> String {
    format!("player_{agent}")
}

impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Environment").field("time_s", &self.time_s()).finish_non_exhaustive()
    }
}
