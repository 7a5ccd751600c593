//! Edges: kind as colour, traffic as width, and direction as arrows.

use super::{Heights, flat};
use fragmime_core::Vec3;
use fragmime_nav::{Edge, EdgeKind, Graph};
use fragmime_report::{Colour, Plan, Stroke};
use std::collections::{BTreeMap, BTreeSet};

const THICKEST: f32 = 6.0;
const UNTRAVELLED: Stroke = Stroke::new(Colour::GREY, 0.5).faded(0.3);
/// Teleport edges whose entrances and exits are this near each other's use one teleporter.
const SAME_TELEPORTER: f32 = 160.0;
/// In pixels. An arrow stops short, or the node's dot would hide its head.
const CLEARANCE: f32 = 7.0;

pub(crate) fn edge_colour(kind: EdgeKind) -> Colour {
    match kind {
        EdgeKind::Walk => Colour(70, 76, 86),
        EdgeKind::Swim => Colour::SKY.mix(Colour::BLUE, 0.3),
        EdgeKind::Jump => Colour::GREEN,
        EdgeKind::Drop => Colour::ORANGE,
        EdgeKind::Teleport => Colour(150, 60, 200),
        EdgeKind::Push => Colour::PURPLE,
        EdgeKind::Lift => Colour(0, 60, 220),
        EdgeKind::Door => Colour(130, 80, 30),
        EdgeKind::LongJump => Colour::RED,
        EdgeKind::RocketJump => Colour(120, 0, 20),
        EdgeKind::Ladder => Colour(170, 150, 0),
        EdgeKind::Crouch => Colour(0, 140, 140),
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

/// Draws the edges that start at these heights, and the two-way ones that end there.
pub(super) fn draw(plan: &mut Plan, graph: &Graph, heights: &Heights) {
    let mut lines = lines(graph);
    // Another program's graph has no traffic, and its kinds should show all the same.
    let has_traffic = graph.has_traffic();
    lines.iter_mut().filter(|_| !has_traffic).for_each(|line| line.traffic = 0.1);
    let busiest =
        lines.iter().map(|line| line.traffic).fold(if has_traffic { 0.0 } else { 1.0 }, f32::max);
    let is_shown = |node| heights.contains(&graph.origin(node).z);
    lines.retain(|line| is_shown(line.edge.from) || (!line.one_way && is_shown(line.edge.to)));
    let (travelled, untravelled): (Vec<_>, Vec<_>) =
        lines.iter().partition(|line| line.traffic > 0.0);
    untravelled.iter().for_each(|line| draw_line(plan, graph, line, UNTRAVELLED));
    for line in &travelled {
        draw_line(plan, graph, line, stroke(line.edge.kind, line.traffic / busiest));
    }

    let kinds: BTreeSet<_> = travelled.iter().map(|line| line.edge.kind).collect();
    for kind in kinds {
        plan.legend_line(kind.name(), Stroke::new(edge_colour(kind), 2.5));
    }
    if !untravelled.is_empty() {
        plan.legend_line("inferred from the geometry", UNTRAVELLED);
    }
    if has_traffic && !travelled.is_empty() {
        let text = format!("{busiest:.0} crossings; an arrow marks one way only");
        plan.legend_line(&text, stroke(EdgeKind::Walk, 1.0));
    }
}

/// One dashed arrow for each teleporter that is entered at these heights.
pub(super) fn draw_teleporters(plan: &mut Plan, graph: &Graph, heights: &Heights) {
    for (entrance, exit) in teleporters(graph).into_iter().filter(|(at, _)| heights.contains(&at.z))
    {
        draw_arrow(
            plan,
            entrance,
            exit,
            Stroke::new(edge_colour(EdgeKind::Teleport), 2.5).dashed(),
        );
    }
}

/// `level` is the share of the busiest line's traffic. Walks are most edges, and recede.
fn stroke(kind: EdgeKind, level: f32) -> Stroke {
    let (thinnest, faintest, power) = match kind {
        EdgeKind::Walk => (0.6, 0.2, 0.75),
        _ => (0.6, 0.5, 0.55),
    };
    Stroke::new(edge_colour(kind), thinnest + (THICKEST - thinnest) * level.powf(power))
        .faded((faintest + 1.2 * level.sqrt()).min(0.95))
}

/// A teleport is drawn only as far as its entrance.
fn draw_line(plan: &mut Plan, graph: &Graph, line: &Line, stroke: Stroke) {
    let (start, via, end) =
        (graph.origin(line.edge.from), line.edge.via, graph.origin(line.edge.to));
    if line.edge.kind == EdgeKind::Teleport {
        plan.line(flat(start), flat(via.unwrap_or(start)), stroke);
    } else if line.one_way {
        via.into_iter().for_each(|via| plan.line(flat(start), flat(via), stroke));
        draw_arrow(plan, via.unwrap_or(start), end, stroke);
    } else {
        plan.path([Some(start), via, Some(end)].into_iter().flatten().map(flat), stroke);
    }
}

fn draw_arrow(plan: &mut Plan, start: Vec3, end: Vec3, stroke: Stroke) {
    let way = (end - start).with_z(0.0);
    let clearance = (CLEARANCE * plan.units_per_pixel()).min(way.length() / 2.0);
    plan.arrow(flat(start), flat(end - way.normalize_or_zero() * clearance), stroke);
}

/// The entrance and exit of each teleporter, as its busiest edge has them.
fn teleporters(graph: &Graph) -> Vec<(Vec3, Vec3)> {
    let mut edges: Vec<_> =
        graph.edges.iter().filter(|edge| edge.kind == EdgeKind::Teleport).collect();
    edges.sort_by(|a, b| b.traffic.total_cmp(&a.traffic));
    let mut teleporters: Vec<(Vec3, Vec3)> = Vec::new();
    for edge in edges {
        let (entrance, exit) = (edge.via.unwrap_or(graph.origin(edge.from)), graph.origin(edge.to));
        let is_same = |known: &(Vec3, Vec3)| {
            known.0.distance(entrance).max(known.1.distance(exit)) < SAME_TELEPORTER
        };
        if !teleporters.iter().any(is_same) {
            teleporters.push((entrance, exit));
        }
    }
    teleporters
}
