//! Waypoints drawn over the map's floor plan.

mod edges;
mod nodes;
mod storeys;

pub(super) use edges::edge_colour;

use super::Waypoints;
use fragmime_core::Vec3;
use fragmime_nav::StateField;
use fragmime_report::{Colour, Plan, Point, Polygon, Svg, floor_plan};
use fragmime_world::World;
use std::ops::Range;

const WIDTH: f32 = 1400.0;
/// Around the nodes, in world units.
const BORDER: f32 = 64.0;

/// Of players' origins.
type Heights = Range<f32>;

impl Waypoints {
    /// The whole map and, where routes run over one another, each storey by itself.
    ///
    /// Nodes are coloured by `state`'s field, or without one by the time spent at them.
    pub fn to_svg(&self, world: Option<&World>, state: Option<&StateField>) -> Svg {
        let graph = &self.graph;
        let origins: Vec<_> = graph.nodes.iter().map(|node| node.origin).collect();
        let floors: Vec<_> = world.map(floor_plan).into_iter().flatten().map(paler).collect();
        let around_nodes = origins.iter().flat_map(|&at| [at - BORDER, at + BORDER]).map(flat);
        let extent: Vec<_> =
            floors.iter().flat_map(|floor| floor.corners.clone()).chain(around_nodes).collect();

        let panel = |title: &str, heights: &Heights| {
            // Floors over every node, such as beams, would only hide those that people walk on.
            let shown = origins.iter().map(|origin| origin.z).filter(|z| heights.contains(z));
            let top = shown.fold(f32::MIN, f32::max);
            let floors: Vec<_> =
                floors.iter().filter(|floor| floor.height <= top).cloned().collect();
            let mut plan = Plan::over(title, &floors, extent.iter().copied(), WIDTH);
            edges::draw(&mut plan, graph, heights);
            nodes::draw(&mut plan, graph, self.game, state, heights);
            edges::draw_teleporters(&mut plan, graph, heights);
            plan.svg()
        };
        let title = format!("{}: {} nodes, {} edges", self.map, origins.len(), graph.edges.len());
        let mut panels = vec![panel(&title, &(f32::MIN..f32::MAX))];
        for heights in storeys::of(&origins) {
            panels.push(panel(&format!("{}: {}", self.map, describe(&heights)), &heights));
        }
        Svg::column(&title, &panels)
    }
}

fn describe(heights: &Heights) -> String {
    match (heights.start, heights.end) {
        (f32::MIN, top) => format!("the storey below z = {top:.0}"),
        (bottom, f32::MAX) => format!("the storey above z = {bottom:.0}"),
        (bottom, top) => format!("the storey from z = {bottom:.0} to {top:.0}"),
    }
}

fn paler(floor: Polygon) -> Polygon {
    Polygon { tint: floor.tint.map(|tint| tint.mix(Colour::WHITE, 0.3)), ..floor }
}

fn flat(point: Vec3) -> Point {
    [point.x, point.y]
}
