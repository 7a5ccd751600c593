//! Watching: demos are served whole, and bots play as far as the page has asked to see.

use super::{Actor, Cast, Casting, POLL, legend, reel, scenery, thoughts};
use crate::{Server, Site, Socket};
use fragmime_arena::{MatchError, RecordedMatch};
use fragmime_core::{Command, Game, Recording, TICK_MS};
use fragmime_waypoints::Waypoints;
use fragmime_world::World;
use serde::Deserialize;
use serde_json::{Value, json};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

/// Of play, between two looks at what the page wants.
const BATCH_MS: u32 = 1000;
const THOUGHT_TICKS: u32 = 6;
/// Play that lies this far before the wanted time is being skipped, and needs fewer thoughts.
const SKIPPED_MS: u32 = 3000;
const SKIPPED_THOUGHT_TICKS: u32 = 78;

/// What one pane shows.
pub struct Exhibit<'a> {
    pub title: String,
    pub world: Option<&'a World>,
    pub subject: Subject<'a>,
    /// Shown in the pane.
    pub notes: Vec<String>,
}

pub enum Subject<'a> {
    Demo(&'a Recording),
    /// A scripted bot has learned nothing, and without a map there is no match.
    Bot {
        learned: Option<Waypoints>,
        casting: Option<Casting<'a>>,
    },
}

pub struct Viewing<'a>(pub Vec<Exhibit<'a>>);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    pane: usize,
    until_ms: u32,
}

impl<'a> Exhibit<'a> {
    fn casting(&self) -> Option<&Casting<'a>> {
        match &self.subject {
            Subject::Bot { casting, .. } => casting.as_ref(),
            Subject::Demo(_) => None,
        }
    }

    /// Adds its documents to the site, and gives its legend.
    pub(super) fn publish(&self, pane: usize, site: &mut Site) -> Result<Value, MatchError> {
        let mut legend = json!({ "title": self.title, "notes": self.notes });
        let (mut game, mut map_name) = (Game::default(), "");
        if let Some(world) = self.world {
            let url = format!("data/map-{pane}");
            legend["map"] = legend::map(world, &url);
            site.add(url, scenery::mesh(world));
            (game, map_name) = (world.game(), world.name());
        }
        match &self.subject {
            Subject::Demo(recording) => {
                let url = format!("data/reel-{pane}");
                (legend["matchInfo"], legend["reel"]) = (legend::match_info(recording), json!(url));
                site.add(
                    url,
                    reel::stretch(recording, pane, 0..recording.duration_ms.saturating_add(1)),
                );
                (game, map_name) = (recording.rules.game, &recording.map);
            }
            Subject::Bot { learned, casting } => {
                if let Some(learned) = learned {
                    legend["learned"] = legend::learned(&learned.graph, &learned.states);
                    (game, map_name) = (learned.game, &learned.map);
                }
                if let Some(casting) = casting {
                    legend["matchInfo"] = legend::match_info(casting().begin()?.draft());
                }
            }
        }
        (legend["game"], legend["mapName"]) = (legend::game(game), json!(map_name));
        Ok(legend)
    }
}

impl Viewing<'_> {
    pub fn site(&self) -> Result<Site, MatchError> {
        let mut site = Site::new("view/index.html");
        let legends = self.0.iter().enumerate().map(|(pane, it)| it.publish(pane, &mut site));
        let legends = Value::from(legends.collect::<Result<Vec<_>, _>>()?);
        site.add("data/legends.json", legends.to_string().into_bytes());
        Ok(site)
    }

    /// Until `stop` is set. Every tab gets matches of its own.
    pub fn serve(&self, server: &Server, stop: &AtomicBool) {
        thread::scope(|scope| {
            while !stop.load(Ordering::Relaxed) {
                if let Some(socket) = server.accept(POLL) {
                    scope.spawn(|| self.attend(socket, stop));
                }
            }
        });
    }

    fn attend(&self, mut socket: Socket, stop: &AtomicBool) {
        let start = |exhibit| Live::start(Exhibit::casting(exhibit)?());
        let mut matches: Vec<Option<Live>> = self.0.iter().map(start).collect();
        while socket.is_open() && !stop.load(Ordering::Relaxed) {
            let is_busy = matches.iter().flatten().any(Live::is_behind);
            let mut patience = if is_busy { Duration::ZERO } else { POLL };
            while let Some(Request { pane, until_ms }) = socket.receive(patience) {
                if let Some(Some(live)) = matches.get_mut(pane) {
                    live.wanted_ms = until_ms;
                }
                patience = Duration::ZERO;
            }
            for (pane, live) in matches.iter_mut().enumerate() {
                if let Some(live) = live.as_mut().filter(|live| live.is_behind()) {
                    live.advance(pane, &mut socket);
                }
            }
        }
    }
}

struct Live<'a> {
    running: RecordedMatch<'a>,
    actors: Vec<Actor<'a>>,
    wanted_ms: u32,
    /// The first time that the page has not been sent.
    unsent_ms: u32,
}

impl<'a> Live<'a> {
    fn start(mut cast: Cast<'a>) -> Option<Self> {
        for actor in &mut cast.actors {
            if let Actor::Learned(player) = actor {
                player.think_aloud();
            }
        }
        Some(Self { running: cast.begin().ok()?, actors: cast.actors, wanted_ms: 0, unsent_ms: 0 })
    }

    fn is_behind(&self) -> bool {
        !self.running.is_over() && self.running.time_ms() < self.wanted_ms
    }

    fn advance(&mut self, pane: usize, socket: &mut Socket) {
        let mut snapshots = Vec::new();
        while self.is_behind() && self.running.time_ms() < self.unsent_ms + BATCH_MS {
            let time_ms = self.running.time_ms();
            self.running.tick(|seen| {
                self.actors[seen.me.index()].act(seen).unwrap_or(Command::idle(seen.view))
            });
            let is_skipped = time_ms + SKIPPED_MS < self.wanted_ms;
            let period = if is_skipped { SKIPPED_THOUGHT_TICKS } else { THOUGHT_TICKS };
            if (time_ms / TICK_MS).is_multiple_of(period) {
                snapshots.extend(self.thoughts(time_ms));
            }
        }
        let draft = self.running.draft();
        let known_ms =
            if self.running.is_over() { draft.duration_ms } else { self.running.time_ms() };
        socket.send(&json!({ "pane": pane, "thoughts": snapshots }));
        socket.send_bytes(reel::stretch(draft, pane, self.unsent_ms..known_ms + 1));
        self.unsent_ms = known_ms + 1;
    }

    /// Of the players of the bot that is shown. Another bot's would be about another graph.
    fn thoughts(&self, time_ms: u32) -> impl Iterator<Item = Value> {
        self.actors.iter().enumerate().filter_map(move |(slot, actor)| {
            match (&self.actors[0], actor) {
                (Actor::Learned(shown), Actor::Learned(player)) if player.is_twin_of(shown) => {
                    Some(thoughts::snapshot(player, self.running.draft().rules.game, slot, time_ms))
                }
                _ => None,
            }
        })
    }
}
