use crate::chance::Rng;
use crate::nearest::{Packed, nearest_row, spread_seeds, squared_distance};
use crate::table::Table;
use linfa::DatasetBase;
use linfa::traits::Fit;
use linfa_clustering::{KMeans, KMeansInit};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

const FEW_RESTARTS: usize = 3;
const FEW_ITERATIONS: u64 = 50;
const FEW_ROWS: usize = 12_000;
/// Most iterations see only a sample of this many rows for each cluster; the last few see all.
const ROUGH_ROWS_PER_CLUSTER: usize = 25;
const ROUGH_ITERATIONS: usize = 10;
const FINE_ITERATIONS: usize = 5;
const ROWS_PER_JOB: usize = 1024;
/// More than rounding can add to a squared distance, as a factor.
const ROUNDING: f32 = 1.001;

/// The centres found by k-means.
///
/// There are no more of them than distinct rows, and always at least one: the origin, without rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clusters {
    centres: Table,
}

impl Clusters {
    /// The best of several runs, for up to a few dozen clusters.
    pub fn few(table: &Table, k: usize, rng: &mut Rng) -> Self {
        if table.is_empty() || table.width() == 0 {
            return Self::single(table);
        }
        let sample = sample(table, FEW_ROWS, rng);
        (0..FEW_RESTARTS)
            // linfa's own seeding depends on the thread count.
            .map(|_| Self {
                centres: refine_with_linfa(&sample, spread_seeds(table, k.max(1), rng)),
            })
            .map(|clusters| (clusters.inertia(table), clusters))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or_else(|| Self::single(table), |(_, clusters)| clusters)
    }

    /// One quick run, for hundreds of clusters.
    pub fn many(table: &Table, k: usize, rng: &mut Rng) -> Self {
        if table.is_empty() || table.width() == 0 {
            return Self::single(table);
        }
        let mut clusters = Self { centres: spread_seeds(table, k.max(1), rng) };
        let rough = sample(table, (clusters.len() * ROUGH_ROWS_PER_CLUSTER).max(FEW_ROWS), rng);
        clusters.refine(&rough, ROUGH_ITERATIONS);
        clusters.refine(table, FINE_ITERATIONS);
        clusters
    }

    pub fn nearest(&self, row: &[f32]) -> usize {
        nearest_row(&self.centres, row)
    }

    /// `nearest` for every row, several times quicker.
    pub fn assign(&self, table: &Table) -> Vec<usize> {
        let starts = (0..table.len()).into_par_iter().step_by(ROWS_PER_JOB);
        let job = |start: usize| start..table.len().min(start + ROWS_PER_JOB);
        starts
            .flat_map_iter(|start| Packed::of_rows(table, job(start)).nearest_of(&self.centres))
            .collect()
    }

    pub fn centre(&self, index: usize) -> &[f32] {
        self.centres.row(index)
    }

    #[expect(clippy::len_without_is_empty, reason = "there is always a cluster")]
    pub fn len(&self) -> usize {
        self.centres.len()
    }

    pub fn width(&self) -> usize {
        self.centres.width()
    }

    pub fn is_valid(&self) -> bool {
        self.centres.is_valid() && self.len() > 0 && (self.width() > 0 || self.len() == 1)
    }

    fn single(table: &Table) -> Self {
        Self { centres: Table::from_rows(table.width(), [table.means()]) }
    }

    fn inertia(&self, table: &Table) -> f64 {
        let pairs = table.rows().zip(self.assign(table));
        pairs.map(|(row, cluster)| f64::from(squared_distance(row, self.centre(cluster)))).sum()
    }

    /// Lloyd's iterations.
    fn refine(&mut self, table: &Table, iterations: usize) {
        let mut labels = self.assign(table);
        self.recentre(table, &labels);
        for _ in 1..iterations {
            self.reassign(table, &mut labels);
            self.recentre(table, &labels);
        }
    }

    /// As `assign`, but far quicker when most rows are already labelled with a centre near them.
    fn reassign(&self, table: &Table, labels: &mut [usize]) {
        let mut groups = vec![Vec::new(); self.len()];
        labels.iter().enumerate().for_each(|(row, &cluster)| groups[cluster].push(row));
        let centres = Packed::of(&self.centres);
        let relabel = |(cluster, group): (usize, &Vec<usize>)| {
            let (members, home) = (table.select(group), self.centre(cluster));
            let spread = members.rows().map(|row| squared_distance(row, home)).fold(0.0, f32::max);
            // A centre that is over twice as far from home as a row is cannot be nearer to that row.
            let rivals = centres.within(home, 4.0 * spread * ROUNDING + f32::MIN_POSITIVE);
            let nearest = Packed::of(&members).nearest_of(&self.centres.select(&rivals));
            Vec::from_iter(nearest.into_iter().map(|rival| rivals[rival]))
        };
        let found: Vec<_> = groups.par_iter().enumerate().map(relabel).collect();
        for (&row, &cluster) in groups.iter().flatten().zip(found.iter().flatten()) {
            labels[row] = cluster;
        }
    }

    fn recentre(&mut self, table: &Table, labels: &[usize]) {
        let mut groups = vec![(0usize, vec![0.0; table.width()]); self.len()];
        for (row, &cluster) in table.rows().zip(labels) {
            let (count, sums) = &mut groups[cluster];
            *count += 1;
            sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        for (cluster, (count, sums)) in groups.iter().enumerate().filter(|(_, group)| group.0 > 0) {
            let centre = self.centres.row_mut(cluster).iter_mut();
            centre.zip(sums).for_each(|(value, sum)| *value = (sum / *count as f64) as f32);
        }
    }
}

fn sample(table: &Table, most: usize, rng: &mut Rng) -> Table {
    table.select(&rand::seq::index::sample(rng, table.len(), most.min(table.len())).into_vec())
}

fn refine_with_linfa(table: &Table, seeds: Table) -> Table {
    KMeans::params(seeds.len())
        .init_method(KMeansInit::Precomputed(seeds.view().to_owned()))
        .n_runs(1)
        .max_n_iterations(FEW_ITERATIONS)
        .fit(&DatasetBase::from(table.view()))
        // It fails only when distances overflow, and then the seeds are as good as anything.
        .map_or(seeds, |model| {
            Table::from_rows(table.width(), model.centroids().outer_iter().map(|row| row.to_vec()))
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::Rng as _;

    #[test]
    fn leaving_out_far_centres_changes_no_label() {
        let rng = &mut crate::rng(1, 0);
        // Whole numbers make ties, and the last scale overflows.
        for scale in [1.0, 0.013, 1e30] {
            let row = |_| [(); 3].map(|()| rng.gen_range(-9..9) as f32 * scale);
            let table = Table::from_rows(3, (0..2000).map(row));
            let mut clusters = Clusters { centres: sample(&table, 70, rng) };
            let mut labels = clusters.assign(&table);
            for _ in 0..3 {
                clusters.reassign(&table, &mut labels);
                assert_eq!(labels, Vec::from_iter(table.rows().map(|row| clusters.nearest(row))));
                clusters.recentre(&table, &labels);
            }
        }
    }
}
