//! The arena as an environment.

use super::{Environment, Game, agent_name};
use crate::matches::{Lineup, refusal};
use crate::{Bot, Error, Map, Match, MatchOptions, Result};
use fragmime_arena::{MatchError, PLAYER_LIMITS};
use fragmime_env::Episode;
use fragmime_env::deathmatch::{Deathmatch, spaces};
use self_cell::self_cell;
use std::path::Path;
use std::sync::Arc;

struct Setup {
    map: Arc<Map>,
    /// The first stand in for the agents.
    bots: Vec<Bot>,
    agents: usize,
}

self_cell! {
    /// What all episodes share.
    struct Venue {
        owner: Setup,
        #[covariant]
        dependent: Lineup,
    }
}

self_cell! {
    struct Running {
        owner: (Arc<Venue>, u64),
        #[covariant]
        dependent: Deathmatch,
    }
}

impl Environment {
    /// A match of QuakeWorld or Quake II. The agents take the first slots, and decide every 52 ms.
    ///
    /// An agent who dies observes zeros, and respawns as soon as the game allows.
    ///
    /// # Errors
    /// As for [`Match::play`], and if there is no agent.
    pub fn deathmatch(
        map: impl Into<Arc<Map>>,
        agents: usize,
        opponents: &[Bot],
        options: &MatchOptions,
    ) -> Result<Self> {
        let count = agents.saturating_add(opponents.len());
        if !PLAYER_LIMITS.contains(&count) {
            return Err(Error::explained(MatchError::PlayerCount { count }).wrong_call());
        }
        if agents == 0 {
            return Err(Error::explained("an environment needs a player to drive").wrong_call());
        }
        let stand_in = |agent| Bot::from_policy(&agent_name(agent), |_| |_, _| {});
        let bots = (0..agents).map(stand_in).chain(opponents.iter().cloned()).collect();
        let venue = Venue::try_new(Setup { map: map.into(), bots, agents }, |it| {
            Lineup::new(&Vec::from_iter(&it.bots), &it.map, options)
        })?;
        let running = Running::begin(venue.into(), options.seed).map_err(refusal)?;
        Ok(Self::new(Box::new(running), spaces(), agents))
    }
}

impl Running {
    fn begin(venue: Arc<Venue>, seed: u64) -> Result<Self, MatchError> {
        Self::try_new((venue, seed), |(venue, _)| {
            let lineup = venue.borrow_dependent();
            let stage = lineup.stage(0).expect("a policy has a stage");
            Deathmatch::new(lineup.cast(seed), venue.borrow_owner().agents, stage)
        })
    }
}

impl Game for Running {
    fn episode(&self) -> &dyn Episode {
        self.borrow_dependent()
    }

    fn step(&mut self, actions: &[u8]) {
        self.with_dependent_mut(|_, episode| episode.step(actions));
    }

    fn restarted(&self, seed: u64) -> Box<dyn Game> {
        Box::new(Self::begin(self.borrow_owner().0.clone(), seed).expect("one like it has begun"))
    }

    fn save(&self, path: &Path) -> Result<()> {
        let (venue, seed) = self.borrow_owner();
        let world = venue.borrow_owner().map.world();
        Match::recorded(self.borrow_dependent().recording(), world, *seed).save(path)
    }
}
