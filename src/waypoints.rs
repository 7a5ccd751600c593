use crate::waypoint_files::WaypointFile;
use crate::{Bot, Demo, Error, Map, Result, TrainOptions, training};
use std::fmt;
use std::path::Path;

/// The places of a map, and the ways between them.
#[derive(Clone)]
pub struct Waypoints(pub(crate) fragmime_waypoints::Waypoints);

impl Waypoints {
    /// A bot's graph, and what draws it in each game state. Without a map, that of its most played one.
    /// With a map, any of its game, exploration adds what its demos did not show.
    ///
    /// # Errors
    /// If the bot is scripted, or learned another game.
    pub fn of_bot(bot: &Bot, map: Option<&Map>) -> Result<Self> {
        let learned = bot.learned()?;
        let stage = map
            .map(|map| bot.stage(map, bot.rules_on(map).unwrap_or(learned.rules)))
            .transpose()?;
        let known = stage.as_ref().map_or(&learned.maps[0], |stage| &stage.knowledge);
        Ok(Self(fragmime_waypoints::Waypoints {
            game: known.rules.game,
            map: known.name.clone(),
            graph: stage.as_ref().map_or(&known.graph, |stage| stage.graph()).clone(),
            states: stage.as_ref().map_or_else(|| learned.fields(), |stage| stage.fields()),
        }))
    }

    /// The graph of a map's geometry alone.
    ///
    /// # Errors
    /// If the map has no spawn or item to explore from.
    pub fn of_map(map: &Map) -> Result<Self> {
        let (game, name) = (map.world().game(), map.name().to_owned());
        let (graph, _) = fragmime_bot::explored(map.world());
        if graph.nodes.is_empty() {
            return Err(Error::new(
                fragmime_bot::WrongMap::NoGround(name),
                "name a deathmatch map",
            ));
        }
        Ok(Self(fragmime_waypoints::Waypoints { game, map: name, graph, states: Vec::new() }))
    }

    /// The graph that [`Bot::train`] starts from: without game states, and before jumps are practised.
    ///
    /// # Errors
    /// As for [`Bot::train`].
    pub fn learn(demos: &[Demo], map: &Map, options: &TrainOptions) -> Result<Self> {
        training::graph_held(demos, Some(map), options)
    }

    /// The graph that [`Bot::train_without_map`] starts from. It has only the places and ways that the demos show.
    ///
    /// # Errors
    /// As for [`Bot::train`].
    pub fn learn_without_map(demos: &[Demo], options: &TrainOptions) -> Result<Self> {
        training::graph_held(demos, None, options)
    }

    /// Reads what [`Waypoints::to_json`] wrote, edited or not, or a `.nav` file of Quake II's bots.
    ///
    /// # Errors
    /// If the file cannot be read, is of none of those formats, or comes from a newer fragmime.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        WaypointFile::open(path.as_ref())?.waypoints(path.as_ref(), None)
    }

    /// The documented, versioned JSON.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    /// A picture, over the floor plan if there is a map.
    ///
    /// The nodes show the field of game state `state`, by default the commonest, which is 0.
    /// Where there are no states, they show where time was spent.
    ///
    /// # Errors
    /// If there is no such state, or the waypoints do not fit the map.
    pub fn to_svg(&self, map: Option<&Map>, state: Option<usize>) -> Result<String> {
        map.map(|map| self.check_fit(map)).transpose()?;
        let states = &self.0.states;
        if let Some(state) = state.filter(|&state| state >= states.len()) {
            let advice = match states.len() {
                0 => "only a bot has states".to_owned(),
                count => format!("name one from 0 to {}", count - 1),
            };
            return Err(Error::new(format_args!("there is no state {state}"), advice).wrong_call());
        }
        Ok(self.0.to_svg(map.map(Map::world), states.get(state.unwrap_or(0))).to_string())
    }

    pub(crate) fn check_fit(&self, map: &Map) -> Result<()> {
        if map.world().holds(self.0.graph.nodes.iter().map(|node| node.origin)) {
            return Ok(());
        }
        let (own, given) = (&self.0.map, map.name());
        let cause = if own.eq_ignore_ascii_case(given) {
            format!(
                "the waypoints lie in the walls of this \"{given}\", so they are for another map or version"
            )
        } else {
            format!("the waypoints of \"{own}\" do not fit \"{given}\"")
        };
        Err(Error::new(cause, "name the map that they were made for"))
    }
}

impl fmt::Debug for Waypoints {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Waypoints").field("map", &self.0.map).finish_non_exhaustive()
    }
}
