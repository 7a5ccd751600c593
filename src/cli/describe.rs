//! What `inspect` says of a map and of a bot.

use super::console::{counted, printable};
use crate::{Bot, Map};
use fragmime_core::Game;
use fragmime_nav::{Access, Graph, NavMap};
use fragmime_waypoints::place;
use fragmime_world::{ItemSpot, MoverKind};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

// Scripts depend on the field names: only add to them.
#[derive(Serialize)]
pub(super) struct MapSummary<'a> {
    file: String,
    format: &'static str,
    game: Game,
    map: &'a str,
    title: &'a str,
    size: [f32; 3],
    /// Spawns, teleporters, pads and movers, by kind.
    parts: BTreeMap<&'static str, usize>,
    items: BTreeMap<&'static str, usize>,
    graph: GraphSummary,
    /// Items that take a long jump or a rocket jump.
    by_trick: Vec<Item>,
    unreachable: Vec<Item>,
    traps: Vec<[f32; 3]>,
}

#[derive(Serialize)]
struct GraphSummary {
    nodes: usize,
    edges: BTreeMap<&'static str, usize>,
}

#[derive(Serialize)]
struct Item {
    name: &'static str,
    origin: [f32; 3],
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
}

#[derive(Serialize)]
pub(super) struct BotSummary<'a> {
    file: String,
    format: &'static str,
    name: &'a str,
    #[serde(flatten)]
    learned: Option<Learned<'a>>,
}

#[derive(Serialize)]
struct Learned<'a> {
    game: Game,
    mode: u8,
    person: Option<&'a str>,
    demos: usize,
    teachers: usize,
    minutes: f32,
    practised_hours: f32,
    without: Vec<&'static str>,
    maps: Vec<KnownMap<'a>>,
}

#[derive(Serialize)]
struct KnownMap<'a> {
    map: &'a str,
    game: Game,
    graph: GraphSummary,
    skills: usize,
    lacked_map: bool,
}

fn counts(names: impl Iterator<Item = &'static str>) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    names.for_each(|name| *counts.entry(name).or_default() += 1);
    counts
}

fn joined(entries: impl Iterator<Item = String>) -> String {
    Some(Vec::from_iter(entries).join(", ")).filter(|it| !it.is_empty()).unwrap_or("none".into())
}

impl GraphSummary {
    fn of(graph: &Graph) -> Self {
        Self {
            nodes: graph.nodes.len(),
            edges: counts(graph.edges.iter().map(|it| it.kind.name())),
        }
    }
}

impl<'a> MapSummary<'a> {
    pub fn of(map: &'a Map, file: &Path) -> Self {
        let (world, layout) = (map.world(), map.world().layout());
        let (graph, _) = fragmime_bot::explored(world);
        let nav = NavMap::of(world, &graph);
        let movers = layout.movers.iter().filter_map(|mover| match mover.kind {
            MoverKind::Lift => Some("lift"),
            MoverKind::Door | MoverKind::SecretDoor => Some("door"),
            MoverKind::Button => Some("button"),
            MoverKind::Train => Some("train"),
            MoverKind::Wall => None,
        });
        let fixtures = [
            ("spawn", layout.spawns.len()),
            ("teleporter", layout.teleporters.len()),
            ("pad", layout.pushes.len()),
        ];
        let mut parts = counts(movers);
        parts.extend(fixtures.into_iter().filter(|it| it.1 > 0));
        let name = |spot: &ItemSpot| world.game().item(spot.kind).name;
        let (mut by_trick, mut unreachable) = (Vec::new(), Vec::new());
        for (spot, access) in layout.items.iter().zip(nav.access()) {
            let item =
                |reason| Item { name: name(spot), origin: spot.origin.round().into(), reason };
            match access {
                Access::OnFoot => {}
                Access::BySkill => by_trick.push(item(None)),
                Access::Blocked(obstacle) => unreachable.push(item(Some(obstacle.reason()))),
            }
        }
        Self {
            file: file.to_string_lossy().into_owned(),
            format: "map",
            game: world.game(),
            map: world.name(),
            title: world.title(),
            size: world.bounds().size().round().into(),
            parts,
            items: counts(layout.items.iter().map(name)),
            graph: GraphSummary::of(&graph),
            by_trick,
            unreachable,
            traps: nav.traps().iter().map(|trap| graph.origin(trap[0]).round().into()).collect(),
        }
    }
}

impl fmt::Display for MapSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let tallied = |counts: &BTreeMap<&str, usize>| {
            joined(counts.iter().map(|(name, count)| format!("{count} {name}")))
        };
        let at = |item: &Item| format!("{} {}", item.name, place(item.origin.into()));
        let [x, y, z] = self.size;
        writeln!(f, "{} ({} map)", printable(&self.file), self.game.name())?;
        writeln!(f, "  \"{}\", {x} by {y} by {z} units", printable(self.title))?;
        writeln!(
            f,
            "  parts: {}",
            joined(self.parts.iter().map(|(it, &count)| counted(count, it)))
        )?;
        writeln!(f, "  items: {}", tallied(&self.items))?;
        write!(
            f,
            "  graph: {}; edges: {}",
            counted(self.graph.nodes, "node"),
            tallied(&self.graph.edges)
        )?;
        if !self.by_trick.is_empty() {
            write!(
                f,
                "\n  by a long jump or a rocket jump: {}",
                joined(self.by_trick.iter().map(at))
            )?;
        }
        for item in &self.unreachable {
            write!(
                f,
                "\n  cannot be reached: {}, as {}",
                at(item),
                item.reason.unwrap_or_default()
            )?;
        }
        if !self.traps.is_empty() {
            write!(f, "\n  traps: {}", joined(self.traps.iter().map(|&it| place(it.into()))))?;
        }
        Ok(())
    }
}

impl<'a> BotSummary<'a> {
    pub fn of(bot: &'a Bot) -> Self {
        let known = |it: &'a fragmime_bot::MapKnowledge| KnownMap {
            map: &it.name,
            game: it.rules.game,
            graph: GraphSummary::of(&it.graph),
            skills: it.skills.len(),
            lacked_map: it.lacked_map,
        };
        let learned = bot.learned().ok().map(|it| Learned {
            game: it.rules.game,
            mode: it.rules.mode,
            person: it.person.as_deref(),
            demos: it.sources.len(),
            teachers: it.teachers.len(),
            minutes: it.teachers.iter().map(|teacher| teacher.minutes).sum(),
            practised_hours: it.practised_hours,
            without: it.without.iter().map(|layer| layer.name()).collect(),
            maps: it.maps.iter().map(known).collect(),
        });
        let file = bot.path().to_string_lossy().into_owned();
        Self { file, format: "bot", name: bot.name(), learned }
    }
}

impl fmt::Display for BotSummary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(it) = &self.learned else {
            return write!(f, "{} (scripted bot)", printable(&self.file));
        };
        writeln!(f, "{} ({} bot)", printable(&self.file), it.game.name())?;
        let whose = it.person.map_or_else(|| counted(it.teachers, "player"), printable);
        writeln!(
            f,
            "  deathmatch {}, in the manner of {:.0} minutes of {whose}",
            it.mode, it.minutes
        )?;
        write!(
            f,
            "  {} and {:.0} hours of practice, its base's included",
            counted(it.demos, "demo"),
            it.practised_hours
        )?;
        if !it.without.is_empty() {
            write!(f, "\n  without {}", it.without.join(", "))?;
        }
        for map in &it.maps {
            let (nodes, skills) = (counted(map.graph.nodes, "node"), counted(map.skills, "skill"));
            let lack = if map.lacked_map { ", learned without the map" } else { "" };
            write!(
                f,
                "\n  knows {} ({}): {nodes}, {skills}{lack}",
                printable(map.map),
                map.game.name()
            )?;
        }
        Ok(())
    }
}
