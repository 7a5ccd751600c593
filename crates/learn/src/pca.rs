use crate::table::{Table, add_scaled, all_finite, dot};
use nalgebra::DMatrix;
use serde::{Deserialize, Serialize};

/// Principal components, from the eigenvectors of the covariance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pca {
    means: Vec<f32>,
    axes: Table,
    explained: f32,
}

impl Pca {
    /// Keeps at most as many components as there are columns, the strongest first.
    pub fn fit(table: &Table, components: usize) -> Self {
        let means = table.means();
        let mut axes = Table::new(table.width());
        if table.width() == 0 {
            return Self { means, axes, explained: 1.0 };
        }
        let eigen = scatter(table, &means).symmetric_eigen();
        let mut order: Vec<usize> = (0..table.width()).collect();
        order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
        order.truncate(components);
        for &index in &order {
            let axis = eigen.eigenvectors.column(index);
            let sign = axis[axis.iamax()].signum();
            axes.push(&axis.iter().map(|value| (value * sign) as f32).collect::<Vec<_>>());
        }
        let kept: f64 = order.iter().map(|&index| eigen.eigenvalues[index]).sum();
        let total = eigen.eigenvalues.sum();
        let explained = if total > 0.0 { (kept / total).min(1.0) as f32 } else { 1.0 };
        Self { means, axes, explained }
    }

    pub fn project(&self, row: &[f32]) -> Vec<f32> {
        let centred: Vec<f32> = row.iter().zip(&self.means).map(|(x, mean)| x - mean).collect();
        self.axes.rows().map(|axis| dot(axis, &centred)).collect()
    }

    pub fn restore(&self, projection: &[f32]) -> Vec<f32> {
        let mut row = self.means.clone();
        self.axes.rows().zip(projection).for_each(|(axis, &x)| add_scaled(&mut row, x, axis));
        row
    }

    pub fn project_all(&self, table: &Table) -> Table {
        Table::from_rows(self.components(), table.rows().map(|row| self.project(row)))
    }

    /// The share of the variance that the components keep.
    pub fn explained(&self) -> f32 {
        self.explained
    }

    pub fn components(&self) -> usize {
        self.axes.len()
    }

    pub fn width(&self) -> usize {
        self.means.len()
    }

    pub fn is_valid(&self) -> bool {
        self.axes.is_valid()
            && self.axes.width() == self.width()
            && self.components() <= self.width()
            && all_finite(&self.means)
            && self.explained.is_finite()
    }
}

fn scatter(table: &Table, means: &[f32]) -> DMatrix<f64> {
    let width = table.width();
    let mut sums = vec![0.0; width * width];
    let mut centred = Vec::with_capacity(width);
    for row in table.rows() {
        centred.clear();
        centred.extend(row.iter().zip(means).map(|(&x, &mean)| f64::from(x) - f64::from(mean)));
        for (column, a) in sums.chunks_exact_mut(width).zip(&centred) {
            column.iter_mut().zip(&centred).for_each(|(sum, b)| *sum += a * b);
        }
    }
    DMatrix::from_vec(width, width, sums)
}
