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
        (0..ROUGH_ITERATIONS).for_each(|_| clusters.recentre(&rough));
        (0..FINE_ITERATIONS).for_each(|_| clusters.recentre(table));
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

    pub fn is_sound(&self) -> bool {
        self.centres.is_sound() && self.len() > 0 && (self.width() > 0 || self.len() == 1)
    }

    fn single(table: &Table) -> Self {
        Self { centres: Table::from_rows(table.width(), [table.means()]) }
    }

    fn inertia(&self, table: &Table) -> f64 {
        let pairs = table.rows().zip(self.assign(table));
        pairs.map(|(row, cluster)| f64::from(squared_distance(row, self.centre(cluster)))).sum()
    }

    fn recentre(&mut self, table: &Table) {
        let mut groups = vec![(0usize, vec![0.0; table.width()]); self.len()];
        for (row, cluster) in table.rows().zip(self.assign(table)) {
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
