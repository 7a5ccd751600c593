use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

/// Rows of numbers, all of one width.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    width: usize,
    len: usize,
    values: Vec<f32>,
}

impl Table {
    pub fn new(width: usize) -> Self {
        Self { width, len: 0, values: Vec::new() }
    }

    pub fn from_rows(width: usize, rows: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Self {
        let mut table = Self::new(width);
        rows.into_iter().for_each(|row| table.push(row.as_ref()));
        table
    }

    /// Stores what is not finite as 0, since one such value would spoil a whole model.
    pub fn push(&mut self, row: &[f32]) {
        assert_eq!(row.len(), self.width, "a row must be as wide as its table");
        self.values.extend(row.iter().map(|&value| if value.is_finite() { value } else { 0.0 }));
        self.len += 1;
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, index: usize) -> &mut [f32] {
        &mut self.values[index * self.width..][..self.width]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32]> + Clone {
        (0..self.len).map(|index| self.row(index))
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let mut table = Self::new(self.width);
        table.values.reserve_exact(rows.len() * self.width);
        rows.iter().for_each(|&index| table.push(self.row(index)));
        table
    }

    /// Each column's mean; 0 without rows.
    pub fn means(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.width];
        for row in self.rows() {
            sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += f64::from(value));
        }
        sums.iter().map(|sum| (sum / self.len.max(1) as f64) as f32).collect()
    }

    pub fn is_valid(&self) -> bool {
        self.width.checked_mul(self.len) == Some(self.values.len()) && all_finite(&self.values)
    }

    pub(crate) fn view(&self) -> ArrayView2<'_, f32> {
        ArrayView2::from_shape((self.len, self.width), &self.values).expect("rows are whole")
    }
}

pub(crate) fn all_finite<'a>(values: impl IntoIterator<Item = &'a f32>) -> bool {
    values.into_iter().all(|value| value.is_finite())
}

#[inline]
pub(crate) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[inline]
pub(crate) fn add_scaled(sum: &mut [f32], factor: f32, row: &[f32]) {
    sum.iter_mut().zip(row).for_each(|(sum, value)| *sum += factor * value);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_back_without_what_is_not_finite() {
        let table = Table::from_rows(2, [[1.0, 2.0], [3.0, f32::NAN]]);
        assert_eq!(table.select(&[1, 1]).rows().collect::<Vec<_>>(), [[3.0, 0.0]; 2]);
        assert_eq!(table.means(), [2.0, 1.0]);
        assert!(table.is_valid());
        assert!(!Table { len: 3, ..table }.is_valid());
    }
}
