//! Tables of numbers, which a page can use without parsing. `pages/quake/sheet.js` reads them.
//!
//! Everything is a little-endian `f32`. A table is its kind, its owner, its width and its count of rows, and then the rows.

#[derive(Clone, Copy)]
pub(super) enum Table {
    /// One row, first in every piece of a recording: the time up to which all is known. Its owner is the pane.
    Progress,
    Track,
    Inventory,
    Items,
    Flights,
    Mover,
    Events,
    Triangles,
    Outlines,
    /// The triangles that can be seen through.
    Liquids,
}

#[derive(Default)]
pub(super) struct Sheet(Vec<u8>);

impl Sheet {
    /// A table without rows is left out.
    pub fn add<const WIDTH: usize>(
        &mut self,
        table: Table,
        owner: usize,
        rows: impl IntoIterator<Item = [f32; WIDTH]>,
    ) {
        let start = self.0.len();
        self.push([f32::from(table as u8), owner as f32, WIDTH as f32, 0.0]);
        let count_at = self.0.len() - size_of::<f32>();
        match rows.into_iter().map(|row| self.push(row)).count() {
            0 => self.0.truncate(start),
            count => self.0[count_at..][..4].copy_from_slice(&(count as f32).to_le_bytes()),
        }
    }

    fn push<const WIDTH: usize>(&mut self, row: [f32; WIDTH]) {
        self.0.extend_from_slice(row.map(f32::to_le_bytes).as_flattened());
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.0
    }
}
