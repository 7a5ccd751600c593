//! The edges on which a player got stuck, which cost more until that is forgotten.

const MARK_COST: f32 = 400.0;
const HALF_LIFE_S: f32 = 60.0;

#[derive(Default)]
pub(super) struct Marks {
    /// Edges, and how many failures are held against each.
    failures: Vec<(usize, f32)>,
    faded_ms: u32,
}

impl Marks {
    /// Each failure also doubles those before it, so that even a long way round is soon taken.
    pub fn add(&mut self, edge: usize, weight: f32) {
        match self.failures.iter_mut().find(|it| it.0 == edge) {
            Some((_, failures)) => *failures = (2.0 * *failures + weight).min(64.0),
            None => self.failures.push((edge, weight)),
        }
    }

    pub fn fade(&mut self, now_ms: u32) {
        let elapsed_ms = now_ms.saturating_sub(std::mem::replace(&mut self.faded_ms, now_ms));
        let left = (-(elapsed_ms as f32) / 1000.0 / HALF_LIFE_S).exp2();
        self.failures.iter_mut().for_each(|it| it.1 *= left);
        self.failures.retain(|it| it.1 > 0.05);
    }

    pub fn add_to(&self, edge_costs: &mut [f32]) {
        self.failures.iter().for_each(|&(edge, failures)| edge_costs[edge] += failures * MARK_COST);
    }

    pub fn fresh(&self) -> impl Iterator<Item = usize> {
        self.failures.iter().filter(|it| it.1 > 0.25).map(|it| it.0)
    }
}
