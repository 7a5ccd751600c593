//! The two unrelated .nav formats of Quake II's bots: the 2023 re-release's (KEX), and JABot's.
//!
//! The re-release's nodes lie half a unit above the floor, and its jumps, drops, ladders, lifts and pads
//! have traversals with the pilot's take-off and landing. JABot's nodes lie at a standing player's origin,
//! and it has no rocket jump, so that is a gate. `kex_graph` and `jabot` give each kind of edge its link
//! type and flags.

mod bytes;
mod jabot;
mod kex;
mod kex_graph;

use crate::reduce::{ExportError, Ground, Limits, Net, Reduced, hard_to_reach, reduce};
use crate::{Exported, Waypoints};
use fragmime_core::Game;
use fragmime_nav::{EdgeKind, TooMany};
use fragmime_world::{Hull, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NavFormat {
    Kex,
    Jabot,
}

#[derive(Debug, thiserror::Error)]
pub enum NavError {
    #[error("it is neither the re-release's .nav nor JABot's")]
    NotNav,
    #[error("it has .nav version {0}, and this fragmime reads 1 to {last}", last = kex::VERSION)]
    Version(i32),
    #[error("it is cut short in its {0}")]
    CutShort(&'static str),
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error(transparent)]
    TooMany(#[from] TooMany),
}

/// A file with all that it holds, so that it is written as it was read.
#[derive(Clone, Debug, PartialEq)]
pub struct NavFile(Content);

#[derive(Clone, Debug, PartialEq)]
enum Content {
    Kex(kex::File),
    Jabot(jabot::File),
}

impl NavFormat {
    /// By the start of a file and its whole length.
    pub fn of(start: &[u8], length: u64) -> Option<Self> {
        if start.starts_with(kex::SIGNATURE) {
            Some(Self::Kex)
        } else {
            jabot::is_file(start, length).then_some(Self::Jabot)
        }
    }
}

impl NavFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, NavError> {
        if bytes.starts_with(kex::SIGNATURE) {
            kex::File::parse(bytes).map(Content::Kex).map(Self)
        } else {
            jabot::File::parse(bytes).map(Content::Jabot).map(Self)
        }
    }

    pub fn format(&self) -> NavFormat {
        match self.0 {
            Content::Kex(_) => NavFormat::Kex,
            Content::Jabot(_) => NavFormat::Jabot,
        }
    }

    pub fn export(&self) -> Exported {
        let (bytes, (nodes, links)) = match &self.0 {
            Content::Kex(file) => (file.to_bytes(), (file.nodes.len(), file.links.len())),
            Content::Jabot(file) => (file.to_bytes(), file.counts()),
        };
        Exported {
            bytes,
            summary: format!("{nodes} nodes and {links} links"),
            warnings: Vec::new(),
        }
    }

    pub fn to_waypoints(&self, map: &str) -> Waypoints {
        let graph = match &self.0 {
            Content::Kex(file) => file.to_graph(),
            Content::Jabot(file) => file.to_graph(),
        };
        Waypoints { game: Game::Quake2, map: map.to_owned(), graph, states: Vec::new() }
    }
}

impl Waypoints {
    pub fn to_nav(
        &self,
        format: NavFormat,
        world: Option<&World>,
        markers: Option<usize>,
    ) -> Result<Exported, ExportError> {
        let limits: Limits = match format {
            NavFormat::Kex => kex::LIMITS,
            NavFormat::Jabot => jabot::limits(world),
        };
        let ground = world.map(Ground::new);
        let Reduced { net, mut warnings, items } =
            reduce(self, ground.as_ref(), limits.within(markers)?, |_| {})?;
        warnings.extend(hard_to_reach(&net, &items, self.game));
        let site = Site::new(&net, ground.as_ref());
        let content = match format {
            NavFormat::Kex => Content::Kex(kex::File::of(&site)),
            NavFormat::Jabot => Content::Jabot(jabot::File::of(&site)),
        };
        Ok(Exported { warnings, ..NavFile(content).export() })
    }
}

/// What both formats flag a node for, told by the map or else by the links.
struct Site<'a> {
    net: &'a Net,
    ground: Option<&'a Ground<'a>>,
    /// The kinds of the links that end at each spot.
    arrivals: Vec<Vec<EdgeKind>>,
}

impl<'a> Site<'a> {
    fn new(net: &'a Net, ground: Option<&'a Ground<'a>>) -> Self {
        let mut arrivals = vec![Vec::new(); net.spots.len()];
        net.links().for_each(|(_, link)| arrivals[link.to].push(link.kind));
        Self { net, ground, arrivals }
    }

    fn is_reached_by(&self, spot: usize, kind: EdgeKind) -> bool {
        self.arrivals[spot].contains(&kind)
    }

    fn is_left_only_by(&self, spot: usize, kind: EdgeKind) -> bool {
        let links = &self.net.spots[spot].links;
        !links.is_empty() && links.iter().all(|link| link.kind == kind)
    }

    fn is_under_water(&self, spot: usize) -> bool {
        match self.ground {
            Some(ground) => ground.is_under_water(self.net.origin(spot)),
            None => self.net.spots[spot].leads_by(EdgeKind::Swim),
        }
    }

    fn is_low(&self, spot: usize) -> bool {
        let only_crawled = self.is_left_only_by(spot, EdgeKind::Crouch);
        let is_cramped =
            |ground: &Ground| ground.world.is_solid(Hull::Player, self.net.origin(spot));
        only_crawled && self.ground.is_none_or(is_cramped)
    }

    /// At the foot of a ladder, or on it.
    fn climbs(&self, spot: usize) -> bool {
        let is_up = |to| self.net.origin(to).z > self.net.origin(spot).z;
        self.net.spots[spot]
            .links
            .iter()
            .any(|link| link.kind == EdgeKind::Ladder && is_up(link.to))
    }
}
