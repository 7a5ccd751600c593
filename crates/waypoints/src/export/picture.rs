//! Waypoints drawn over the map's floor plan.

use super::Waypoints;
use crate::{Edge, EdgeKind, Graph, Node, NodeId, Role, StateField};
use fragmime_core::{Effect, Game, Vec3};
use fragmime_report::{Colour, Plan, Point, Polygon, Stroke, Svg, floor_plan};
use fragmime_world::World;
use std::collections::{BTreeMap, BTreeSet};

const WIDTH: f32 = 1400.0;
/// Around the nodes, in world units.
const BORDER: f32 = 64.0;
const THINNEST: f32 = 0.7;
const THICKEST: f32 = 6.0;
const UNTRAVELLED: Stroke = Stroke::new(Colour::GREY, 0.6).faded(0.45);
/// Teleport edges whose entrances and exits are this near each other's use one teleporter.
const SAME_TELEPORTER: f32 = 160.0;

impl Waypoints {
    /// Nodes are coloured by `state`'s field, or without one by the time spent at them.
    pub fn to_svg(&self, world: Option<&World>, state: Option<&StateField>) -> Svg {
        let graph = &self.graph;
        let title =
            format!("{}: {} nodes, {} edges", self.map, graph.nodes.len(), graph.edges.len());
        let floors: Vec<_> = world.map(floor_plan).into_iter().flatten().map(paler).collect();
        let corners =
            graph.nodes.iter().flat_map(|node| [node.origin - BORDER, node.origin + BORDER]);
        let mut plan = Plan::over(&title, &floors, corners.map(flat), WIDTH);
        draw_edges(&mut plan, graph);
        draw_nodes(&mut plan, graph, self.game, state);
        plan.svg()
    }
}

fn paler(floor: Polygon) -> Polygon {
    Polygon { tint: floor.tint.map(|tint| tint.mix(Colour::WHITE, 0.3)), ..floor }
}

fn flat(point: Vec3) -> Point {
    [point.x, point.y]
}

fn look(kind: EdgeKind) -> (&'static str, Colour) {
    match kind {
        EdgeKind::Walk => ("walk", Colour(70, 76, 86)),
        EdgeKind::Swim => ("swim", Colour::SKY.mix(Colour::BLUE, 0.3)),
        EdgeKind::Jump => ("jump", Colour::GREEN),
        EdgeKind::Drop => ("drop", Colour::ORANGE),
        EdgeKind::Teleport => ("teleport", Colour(150, 60, 200)),
        EdgeKind::Push => ("push", Colour::PURPLE),
        EdgeKind::Lift => ("lift", Colour(0, 60, 220)),
        EdgeKind::Door => ("door", Colour(130, 80, 30)),
        EdgeKind::LongJump => ("long jump", Colour::RED),
        EdgeKind::RocketJump => ("rocket jump", Colour(120, 0, 20)),
    }
}

/// One drawn line: an edge, with its like in the other direction if there is one.
struct Line<'a> {
    edge: &'a Edge,
    traffic: f32,
    one_way: bool,
}

fn lines(graph: &Graph) -> Vec<Line<'_>> {
    let key = |edge: &Edge| (edge.from, edge.to, edge.kind);
    let edges: BTreeMap<_, _> = graph.edges.iter().map(|edge| (key(edge), edge)).collect();
    let mut lines = Vec::new();
    for edge in &graph.edges {
        let back = edges.get(&(edge.to, edge.from, edge.kind));
        match back.filter(|_| edge.kind != EdgeKind::Teleport) {
            None => lines.push(Line { edge, traffic: edge.traffic, one_way: true }),
            Some(back) if (edge.traffic, edge.from) > (back.traffic, back.from) => {
                lines.push(Line { edge, traffic: edge.traffic + back.traffic, one_way: false });
            }
            Some(_) => {}
        }
    }
    // The rarer kinds and the busier lines lie on top.
    lines.sort_by(|a, b| a.edge.kind.cmp(&b.edge.kind).then(a.traffic.total_cmp(&b.traffic)));
    lines
}

fn draw_edges(plan: &mut Plan, graph: &Graph) {
    let (travelled, untravelled): (Vec<_>, Vec<_>) =
        lines(graph).into_iter().partition(|line| line.traffic > 0.0);
    let busiest = travelled.iter().map(|line| line.traffic).fold(0.0, f32::max);
    let stroke = |kind, traffic: f32| {
        let level = (traffic / busiest).min(1.0);
        let faintest = if kind == EdgeKind::Walk { 0.25 } else { 0.45 };
        Stroke::new(look(kind).1, THINNEST + (THICKEST - THINNEST) * level.powf(0.75))
            .faded((faintest + 1.2 * level.sqrt()).min(0.95))
    };
    untravelled.iter().for_each(|line| draw_line(plan, graph, line, UNTRAVELLED));
    for line in &travelled {
        draw_line(plan, graph, line, stroke(line.edge.kind, line.traffic));
    }
    for (entrance, exit, traffic) in teleporters(graph) {
        let width = stroke(EdgeKind::Teleport, traffic).width.clamp(1.5, 2.5);
        plan.arrow(
            flat(entrance),
            flat(exit),
            Stroke::new(look(EdgeKind::Teleport).1, width).dashed(),
        );
    }

    let kinds: BTreeSet<_> = travelled.iter().map(|line| line.edge.kind).collect();
    for (name, colour) in kinds.into_iter().map(look) {
        plan.legend_line(name, Stroke::new(colour, 2.5));
    }
    if !untravelled.is_empty() {
        plan.legend_line("open, but never travelled", UNTRAVELLED);
    }
    if !travelled.is_empty() {
        let text = format!("{busiest:.0} crossings; an arrow marks one way only");
        plan.legend_line(&text, stroke(EdgeKind::Walk, busiest));
    }
}

/// A teleport is drawn only as far as its entrance.
fn draw_line(plan: &mut Plan, graph: &Graph, line: &Line, stroke: Stroke) {
    let edge = line.edge;
    let (start, via) = (graph.origin(edge.from), edge.via);
    if edge.kind == EdgeKind::Teleport {
        return plan.line(flat(start), flat(via.unwrap_or(start)), stroke);
    }
    let end = graph.origin(edge.to);
    if !line.one_way {
        return plan.path([Some(start), via, Some(end)].into_iter().flatten().map(flat), stroke);
    }
    let bend = via.unwrap_or(start);
    if via.is_some() {
        plan.line(flat(start), flat(bend), stroke);
    }
    // The head stops short, or the node's dot would hide it.
    let clearance = 6.0 * plan.units_per_pixel();
    let way = (end - bend).with_z(0.0);
    let tip = end - way.normalize_or_zero() * clearance.min(way.length() / 2.0);
    plan.arrow(flat(bend), flat(tip), stroke);
}

/// The entrance, exit and traffic of each teleporter, as its busiest edge has them.
fn teleporters(graph: &Graph) -> Vec<(Vec3, Vec3, f32)> {
    let mut edges: Vec<_> =
        graph.edges.iter().filter(|edge| edge.kind == EdgeKind::Teleport).collect();
    edges.sort_by(|a, b| b.traffic.total_cmp(&a.traffic));
    let mut teleporters: Vec<(Vec3, Vec3, f32)> = Vec::new();
    for edge in edges {
        let (entrance, exit) = (edge.via.unwrap_or(graph.origin(edge.from)), graph.origin(edge.to));
        let is_same = |known: &&mut (Vec3, Vec3, f32)| {
            known.0.distance(entrance).max(known.1.distance(exit)) < SAME_TELEPORTER
        };
        match teleporters.iter_mut().find(is_same) {
            Some(known) => known.2 += edge.traffic,
            None => teleporters.push((entrance, exit, edge.traffic)),
        }
    }
    teleporters
}

fn draw_nodes(plan: &mut Plan, graph: &Graph, game: Game, state: Option<&StateField>) {
    let values: Vec<f32> = match state {
        Some(state) => state.potential.iter().map(|potential| -potential).collect(),
        None => graph.nodes.iter().map(|node| node.time_share.sqrt()).collect(),
    };
    let mut nodes: Vec<_> = graph.node_ids().zip(&graph.nodes).zip(levels(&values)).collect();
    nodes.sort_by(|a, b| a.0.1.origin.z.total_cmp(&b.0.1.origin.z));
    for &((id, node), level) in &nodes {
        let radius = [7.5, 5.5, 5.5, 4.0][landmark(node, game).map_or(3, |(rank, _)| rank)];
        plan.dot_with_tip(flat(node.origin), radius, Colour::heat(level), &tip(id, node, game));
    }

    let named = |node: &Node| Some((landmark(node, game)?, flat(node.origin)));
    let mut landmarks: Vec<_> = graph.nodes.iter().filter_map(named).collect();
    landmarks.sort_by_key(|((rank, _), _)| *rank);
    landmarks.iter().for_each(|((_, name), at)| plan.label(*at, name));
    plan.legend_heat(&match state {
        Some(StateField { description, time_share, .. }) => format!(
            "darker nodes draw a player with {description} ({:.0}% of the time)",
            time_share * 100.0
        ),
        None => "darker nodes are where more time was spent".into(),
    });
}

/// From 0 to 1, without the extremes: one cut-off node would wash out the rest.
fn levels(values: &[f32]) -> Vec<f32> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let at =
        |share: f32| sorted.get((share * sorted.len() as f32) as usize).copied().unwrap_or(0.0);
    let (low, high) = (at(0.05), at(0.99));
    values.iter().map(|value| ((value - low) / (high - low).max(1e-6)).clamp(0.0, 1.0)).collect()
}

/// A node's label, and its rank among labels. The items that people fight over come first, in capitals.
fn landmark(node: &Node, game: Game) -> Option<(usize, String)> {
    let item = match node.role {
        Role::Place => return None,
        Role::Spawn => return Some((1, "spawn".into())),
        Role::Exit => return Some((2, "exit".into())),
        Role::Lift => return Some((1, "lift".into())),
        Role::Item { kind, .. } => game.item(kind),
    };
    Some(match item.effect {
        Effect::Health { points: points @ ..100, .. } => (2, format!("+{points}")),
        Effect::Ammo { .. } | Effect::Pack => (2, item.name.into()),
        _ => (0, item.name.to_uppercase()),
    })
}

fn tip(id: NodeId, node: &Node, game: Game) -> String {
    let name = landmark(node, game).map(|(_, name)| format!(", {name}")).unwrap_or_default();
    let (Vec3 { x, y, z }, percent) = (node.origin, node.time_share * 100.0);
    format!("node {}{name}, at {x:.0} {y:.0} {z:.0}, {percent:.2}% of the time", id.0)
}
