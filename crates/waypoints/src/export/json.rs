//! Waypoints to JSON and back.

use super::Waypoints;
use super::schema::{self, FORMAT, VERSION};
use fragmime_core::{Effect, Game, ItemKind, Vec3};
use fragmime_nav::is_place;
use fragmime_nav::{Edge, Graph, Node, NodeId, Role, StateField, TooMany};
use serde::Serialize;
use std::collections::BTreeMap;

const MAX_STATES: usize = 256;

#[derive(Debug, thiserror::Error)]
pub enum JsonError {
    #[error("it is not a waypoint file: it lacks \"format\": \"{FORMAT}\" and a \"version\"")]
    NotWaypoints,
    #[error(
        "it has format version {0}, and this fragmime reads up to {VERSION}; use a newer fragmime"
    )]
    TooNew(u32),
    #[error("it is not valid waypoint JSON: {0}")]
    Syntax(#[from] serde_json::Error),
    #[error("line {0}: JSON allows no comments; remove this one")]
    Comment(usize),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error("{0}")]
    Invalid(String),
}

impl Waypoints {
    /// A node, edge or state to a line, which suits editors and diffs.
    pub fn to_json(&self) -> String {
        let Self { game, map, graph, states } = self;
        let nodes = (0..).zip(&graph.nodes).map(|(id, node)| write_node(id, node, *game));
        let edges = graph.edges.iter().map(|edge| schema::Edge {
            from: edge.from.0,
            to: edge.to.0,
            kind: edge.kind.into(),
            traffic: edge.traffic,
            via: edge.via.map(Into::into),
            explored: edge.is_explored,
            length: edge.length(graph).round(),
        });
        let states = states.iter().map(|state| schema::State {
            description: state.description.clone(),
            time_share: state.time_share,
            potential: state.potential.clone(),
        });
        let fields = [
            ("format", value(FORMAT)),
            ("version", value(VERSION)),
            ("game", value(schema::Game::from(*game))),
            ("map", value(map)),
            ("nodes", list(nodes)),
            ("edges", list(edges)),
            ("states", list(states)),
        ];
        let fields = fields.map(|(name, value)| format!("  \"{name}\": {value}"));
        format!("{{\n{}\n}}\n", fields.join(",\n"))
    }

    /// Takes edited files too: ids may have gaps, and nodes and edges may come in any order.
    pub fn from_json(text: &str) -> Result<Self, JsonError> {
        let start = text.trim_start();
        if !(start.starts_with('{') || is_comment(start) && text.contains(FORMAT)) {
            return Err(JsonError::NotWaypoints);
        }
        let header: schema::Header =
            serde_json::from_str(text).map_err(|cause| syntax_error(cause, text))?;
        match (header.format.as_deref(), header.version) {
            (Some(FORMAT), Some(1..=VERSION)) => {}
            (Some(FORMAT), Some(version @ 1..)) => return Err(JsonError::TooNew(version)),
            _ => return Err(JsonError::NotWaypoints),
        }
        let file: schema::File = serde_json::from_str(text)?;
        Graph::check_counts(file.nodes.len(), file.edges.len())?;
        TooMany::check(file.states.len(), MAX_STATES, "states")?;
        read(file).map_err(JsonError::Invalid)
    }
}

fn is_comment(text: &str) -> bool {
    ["//", "/*", "#"].iter().any(|opening| text.starts_with(opening))
}

fn syntax_error(cause: serde_json::Error, text: &str) -> JsonError {
    let line = text.lines().nth(cause.line().saturating_sub(1));
    match line.and_then(|line| line.get(cause.column().saturating_sub(1)..)) {
        Some(rest) if cause.is_syntax() && is_comment(rest) => JsonError::Comment(cause.line()),
        _ => cause.into(),
    }
}

fn value(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("the schema holds nothing that JSON lacks")
}

fn list(rows: impl Iterator<Item = impl Serialize>) -> String {
    let rows: Vec<String> = rows.map(value).collect();
    if rows.is_empty() { "[]".into() } else { format!("[\n    {}\n  ]", rows.join(",\n    ")) }
}

fn write_node(id: u32, node: &Node, game: Game) -> schema::Node {
    let (role, item) = match node.role {
        Role::Place => (schema::Role::Place, None),
        Role::Spawn => (schema::Role::Spawn, None),
        Role::Exit => (schema::Role::Exit, None),
        Role::Lift => (schema::Role::Lift, None),
        Role::Item { kind, origin } => {
            let (name, amount) = (game.item(kind).name.into(), amount(game, kind));
            (schema::Role::Item, Some(schema::Item { name, amount, origin: origin.into() }))
        }
    };
    schema::Node { id, origin: node.origin.into(), role, item, time_share: node.time_share }
}

fn amount(game: Game, kind: ItemKind) -> Option<u16> {
    if let Effect::Ammo { amount, .. } = game.item(kind).effect { Some(amount) } else { None }
}

fn read(file: schema::File) -> Result<Waypoints, String> {
    let game = file.game.into();
    let (mut ids, mut nodes) = (BTreeMap::new(), Vec::new());
    for (row, node) in (0..).zip(&file.nodes) {
        if ids.insert(node.id, NodeId(row)).is_some() {
            return Err(format!("two nodes have the id {}", node.id));
        }
        nodes.push(read_node(node, game).map_err(|why| format!("node {}: {why}", node.id))?);
    }
    if nodes.is_empty() {
        return Err("it has no nodes".into());
    }
    let edge = |edge: &schema::Edge| {
        read_edge(edge, &ids)
            .map_err(|why| format!("the edge from {} to {}: {why}", edge.from, edge.to))
    };
    let mut edges = file.edges.iter().map(edge).collect::<Result<Vec<_>, _>>()?;
    // Stable, so that a file that fragmime wrote comes back in the same order.
    edges.sort_by_key(|edge| edge.from);
    let state = |(number, state)| {
        read_state(state, &file.nodes).map_err(|why| format!("state {number}: {why}"))
    };
    let states = file.states.iter().enumerate().map(state).collect::<Result<_, _>>()?;
    Ok(Waypoints { game, map: file.map, graph: Graph { nodes, edges }, states })
}

fn read_node(node: &schema::Node, game: Game) -> Result<Node, String> {
    let role = match (node.role, &node.item) {
        (schema::Role::Item, Some(item)) => {
            Role::Item { kind: item_kind(item, game)?, origin: point(item.origin)? }
        }
        (schema::Role::Item, None) | (_, Some(_)) => {
            return Err("an \"item\" and the role \"item\" go together".into());
        }
        (schema::Role::Place, None) => Role::Place,
        (schema::Role::Spawn, None) => Role::Spawn,
        (schema::Role::Exit, None) => Role::Exit,
        (schema::Role::Lift, None) => Role::Lift,
    };
    Ok(Node { origin: point(node.origin)?, role, time_share: share(node.time_share)? })
}

fn item_kind(item: &schema::Item, game: Game) -> Result<ItemKind, String> {
    let is_meant = |&kind: &ItemKind| {
        game.item(kind).name == item.name
            && item.amount.is_none_or(|wanted| amount(game, kind) == Some(wanted))
    };
    (0..game.items().len() as u8).map(ItemKind).find(is_meant).ok_or_else(|| {
        let amount = item.amount.map(|amount| format!(" of amount {amount}")).unwrap_or_default();
        format!("{} has no item {:?}{amount}", game.name(), item.name)
    })
}

fn read_edge(edge: &schema::Edge, ids: &BTreeMap<u32, NodeId>) -> Result<Edge, String> {
    let node = |id| ids.get(&id).copied().ok_or_else(|| format!("there is no node {id}"));
    if !(0.0..f32::INFINITY).contains(&edge.traffic) {
        return Err(format!("its traffic is {}, but must be 0 or more", edge.traffic));
    }
    Ok(Edge {
        from: node(edge.from)?,
        to: node(edge.to)?,
        kind: edge.kind.into(),
        traffic: edge.traffic,
        via: edge.via.map(point).transpose()?,
        is_explored: edge.explored,
    })
}

fn read_state(state: &schema::State, nodes: &[schema::Node]) -> Result<StateField, String> {
    let potential = |node: &schema::Node| {
        let potential = state.potential.get(node.id as usize).filter(|value| value.is_finite());
        potential.copied().ok_or_else(|| {
            format!("it has no potential for node {}; add one, or remove \"states\"", node.id)
        })
    };
    Ok(StateField {
        description: state.description.clone(),
        time_share: share(state.time_share)?,
        potential: nodes.iter().map(potential).collect::<Result<_, _>>()?,
    })
}

fn point(point: [f32; 3]) -> Result<Vec3, String> {
    is_place(point.into())
        .then_some(point.into())
        .ok_or_else(|| format!("{point:?} is outside any map"))
}

fn share(share: f32) -> Result<f32, String> {
    /// Stored files may give a bot's only state a little more than all of the time.
    const ROUNDING: f32 = 0.01;
    let is_share = (0.0..=1.0 + ROUNDING).contains(&share);
    is_share
        .then_some(share.min(1.0))
        .ok_or_else(|| format!("its time_share is {share}, but must be from 0 to 1"))
}
