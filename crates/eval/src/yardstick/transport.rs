//! The transportation problem, solved by the network simplex method.
//!
//! The plan is a tree over the sources, the sinks and an artificial root. Earth always flows out of
//! a source and into a sink, so a node's kind gives the direction of the arc to its parent. All
//! sums are in integers, and ties are broken by Cunningham's rule, so the method cannot cycle.

/// Costs are distances in steps of one over this.
const COST_STEPS: f64 = (1 << 20) as f64;

#[derive(Clone, Copy)]
pub(super) struct Heap {
    pub at: [f64; 3],
    pub mass: i64,
}

/// The least sum of mass times distance that moves the sources onto sinks of the same total mass.
pub(super) fn least_work(sources: &[Heap], sinks: &[Heap]) -> f64 {
    if sources.is_empty() || sinks.is_empty() {
        return 0.0;
    }
    let mut plan = Plan::through_root(sources, sinks);
    let mut next_source = 0;
    while let Some((source, sink, saving)) = plan.find_shortcut(&mut next_source) {
        plan.pivot(source, sink, saving);
    }
    let used = (0..plan.root()).filter(|&node| plan.parent[node] != plan.root());
    used.map(|node| plan.flow[node] as f64 * distance(plan.at[node], plan.at[plan.parent[node]]))
        .sum()
}

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)).sqrt()
}

/// Nodes are the sources, then the sinks, then the root.
struct Plan {
    sources: usize,
    at: Vec<[f64; 3]>,
    parent: Vec<usize>,
    children: Vec<Vec<usize>>,
    depth: Vec<u32>,
    /// Along the arc to the parent.
    flow: Vec<i64>,
    /// Rises along each arc of the tree by the arc's cost.
    price: Vec<i64>,
}

impl Plan {
    /// Sends everything by way of the root, at a higher cost than any direct way.
    fn through_root(sources: &[Heap], sinks: &[Heap]) -> Self {
        let heaps = || sources.iter().chain(sinks);
        let root = heaps().count();
        let radius = heaps().map(|heap| distance(heap.at, sources[0].at)).fold(0.0, f64::max);
        let detour = ((2.0 * radius + 1.0) * COST_STEPS) as i64;
        let mut children = vec![Vec::new(); root];
        children.push((0..root).collect());
        Self {
            sources: sources.len(),
            at: heaps().map(|heap| heap.at).collect(),
            parent: vec![root; root],
            children,
            depth: (0..=root).map(|node| u32::from(node != root)).collect(),
            flow: heaps().map(|heap| heap.mass).collect(),
            price: (0..root).map(|node| if node < sources.len() { 0 } else { detour }).collect(),
        }
    }

    fn root(&self) -> usize {
        self.at.len()
    }

    /// The arc that saves most, out of the next source that has one that saves anything.
    fn find_shortcut(&self, next_source: &mut usize) -> Option<(usize, usize, i64)> {
        (0..self.sources).find_map(|_| {
            let source = *next_source;
            *next_source = (source + 1) % self.sources;
            let arcs = (self.sources..self.root()).map(|sink| {
                let cost = (distance(self.at[source], self.at[sink]) * COST_STEPS) as i64;
                (source, sink, self.price[sink] - self.price[source] - cost)
            });
            arcs.max_by_key(|arc| arc.2).filter(|arc| arc.2 > 0)
        })
    }

    /// Sends what it can around the cycle that the new arc closes, and drops an arc that runs dry.
    fn pivot(&mut self, source: usize, sink: usize, saving: i64) {
        let (above_source, above_sink) = self.paths_to_common_ancestor(source, sink);
        // The cycle runs down to the source and up from the sink; these arcs point against it.
        let sources = self.sources;
        let falling = above_source.iter().rev().filter(|&&node| node < sources);
        let falling = falling.chain(above_sink.iter().filter(|&&node| node >= sources));
        let dry = *falling.rev().min_by_key(|&&node| self.flow[node]).expect("cycles have both");
        let moved = self.flow[dry];
        for (path, sign) in [(&above_source, -1), (&above_sink, 1)] {
            for &node in path {
                self.flow[node] += if node < sources { sign * moved } else { -sign * moved };
            }
        }
        let (end, anchor, shift) =
            if dry < sources { (source, sink, saving) } else { (sink, source, -saving) };
        self.rehang(end, dry, anchor, moved);
        self.reprice(end, shift);
    }

    fn paths_to_common_ancestor(&self, mut a: usize, mut b: usize) -> (Vec<usize>, Vec<usize>) {
        let mut paths = (Vec::new(), Vec::new());
        while a != b {
            let (node, path) = if self.depth[a] > self.depth[b] {
                (&mut a, &mut paths.0)
            } else {
                (&mut b, &mut paths.1)
            };
            path.push(*node);
            *node = self.parent[*node];
        }
        paths
    }

    /// Cuts off the subtree under `top`, and hangs it from `parent` by its member `node`.
    fn rehang(&mut self, mut node: usize, top: usize, mut parent: usize, mut flow: i64) {
        loop {
            let old_parent = std::mem::replace(&mut self.parent[node], parent);
            self.children[old_parent].retain(|&child| child != node);
            self.children[parent].push(node);
            std::mem::swap(&mut self.flow[node], &mut flow);
            if node == top {
                return;
            }
            (parent, node) = (node, old_parent);
        }
    }

    fn reprice(&mut self, top: usize, shift: i64) {
        let mut pending = vec![top];
        while let Some(node) = pending.pop() {
            self.price[node] += shift;
            self.depth[node] = self.depth[self.parent[node]] + 1;
            pending.extend(&self.children[node]);
        }
    }
}
