use crate::chance::{Rng, anneal};
use crate::nearest::{nearest_row, pull};
use crate::table::Table;
use rand::Rng as _;
use serde::{Deserialize, Serialize};

const STEPS_PER_CELL: usize = 1000;

/// Kohonen's self-organising map: a grid whose neighbouring cells stand for similar rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Som {
    columns: usize,
    cells: Table,
}

impl Som {
    /// The grid has at least one column and one row. Cells are numbered a row at a time.
    pub fn fit(table: &Table, columns: usize, rows: usize, rng: &mut Rng) -> Self {
        let (columns, rows) = (columns.max(1), rows.max(1));
        let cells = Table::from_rows(table.width(), vec![table.means(); columns * rows]);
        let mut som = Self { columns, cells };
        let steps = if table.is_empty() { 0 } else { som.len() * STEPS_PER_CELL };
        for step in 0..steps {
            let progress = step as f32 / steps as f32;
            let radius = anneal(columns.max(rows) as f32 / 2.0, 0.25, progress);
            let row = table.row(rng.gen_range(0..table.len()));
            som.adapt(row, anneal(0.3, 0.005, progress), radius);
        }
        som
    }

    pub fn cell(&self, row: &[f32]) -> usize {
        nearest_row(&self.cells, row)
    }

    #[expect(clippy::len_without_is_empty, reason = "there is always a cell")]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn width(&self) -> usize {
        self.cells.width()
    }

    pub fn is_valid(&self) -> bool {
        self.cells.is_valid()
            && self.width() > 0
            && self.len() > 0
            && self.len().is_multiple_of(self.columns)
    }

    fn adapt(&mut self, row: &[f32], rate: f32, radius: f32) {
        let (winner, columns) = (self.cell(row), self.columns);
        for cell in 0..self.len() {
            let across = (cell % columns).abs_diff(winner % columns);
            let down = (cell / columns).abs_diff(winner / columns);
            let exponent = (across * across + down * down) as f32 / (2.0 * radius * radius);
            if exponent < 10.0 {
                pull(self.cells.row_mut(cell), row, rate * (-exponent).exp());
            }
        }
    }
}
