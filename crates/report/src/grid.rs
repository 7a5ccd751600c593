//! Pictures made of coloured squares.

use crate::Colour;
use crate::svg::{self, LINE_HEIGHT, Svg};

/// Shares of time over a plane.
#[derive(Clone, Copy, Debug)]
pub struct HeatGrid<'a> {
    pub title: &'a str,
    /// Row by row from the bottom up.
    pub shares: &'a [f32],
    pub columns: usize,
    /// The share that gets the darkest colour, so that several grids can be compared.
    pub hottest: f32,
    /// Spread evenly from the left edge to the right.
    pub labels: &'a [&'a str],
}

impl HeatGrid<'_> {
    pub fn draw(&self) -> Svg {
        const CORNER: [f32; 2] = [16.0, 24.0];
        const WIDTH: f32 = 400.0;
        let rows = self.shares.chunks(self.columns.max(1));
        let side = WIDTH / self.columns.max(1) as f32;
        let height = side * rows.len() as f32;
        let mut body = svg::text([CORNER[0], 16.0], "start", self.title);
        body += &svg::rectangle(CORNER, [WIDTH, height], Colour::PALE, 0.4);
        for (row, shares) in rows.rev().enumerate() {
            for (column, share) in shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
                let at = [CORNER[0] + side * column as f32, CORNER[1] + side * row as f32];
                // The root keeps rare places visible beside common ones.
                let colour = Colour::heat((share / self.hottest).sqrt());
                body += &svg::rectangle(at, [side, side], colour, 1.0);
            }
        }
        let below = CORNER[1] + height + 15.0;
        for (index, label) in self.labels.iter().enumerate() {
            let share = index as f32 / (self.labels.len() - 1).max(1) as f32;
            body += &svg::text([CORNER[0] + WIDTH * share, below], "middle", label);
        }
        Svg::new([WIDTH + 2.0 * CORNER[0], below + 6.0], self.title, &body)
    }
}

/// A square table of values from 0 to 1, darker for higher. Columns go by the rows' numbers.
pub fn matrix(title: &str, names: &[&str], values: &[Vec<Option<f64>>]) -> Svg {
    const CELL: [f32; 2] = [46.0, 28.0];
    let labels =
        Vec::from_iter((1..).zip(names).map(|(number, name)| format!("{name}  ({number})")));
    let left = labels.iter().map(|label| svg::text_width(label)).fold(0.0, f32::max) + 12.0;
    let corner = |row: usize, column: usize| {
        [left + CELL[0] * column as f32, LINE_HEIGHT + 4.0 + CELL[1] * row as f32]
    };
    let lowest = values.iter().flatten().flatten().copied().fold(0.9, f64::min);
    let mut body = String::new();
    for (row, (label, values)) in labels.iter().zip(values).enumerate() {
        let number = format!("({})", row + 1);
        body += &svg::text([corner(0, row)[0] + CELL[0] / 2.0, 14.0], "middle", &number);
        body += &svg::text([left - 8.0, corner(row, 0)[1] + 18.0], "end", label);
        for (column, value) in values.iter().enumerate() {
            let [x, y] = corner(row, column);
            let level = value.map_or(0.0, |value| ((value - lowest) / (1.0 - lowest)) as f32);
            let colour = Colour::WHITE.mix(Colour::SKY, 0.08 + 0.92 * level * level);
            body += &svg::rectangle([x, y], [CELL[0] - 1.0, CELL[1] - 1.0], colour, 1.0);
            let text = value.map_or("-".into(), |value| format!("{value:.2}"));
            let (x, y) = (x + CELL[0] / 2.0, y + 18.0);
            body += &format!("<text x='{x}' y='{y}' text-anchor='middle'>{text}</text>\n");
        }
    }
    Svg::new(corner(names.len(), names.len()), title, &body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_stay_text_and_empty_cells_are_not_drawn() {
        let drawn =
            matrix("m", &["<a>", "b"], &[vec![None, Some(0.5)], vec![Some(0.5), Some(1.0)]]);
        assert!(drawn.to_string().contains("&lt;a&gt;") && drawn.to_string().contains(">1.00<"));
        let shares = &[0.0, 1.0, 0.0, 0.0];
        let grid = HeatGrid { title: "<a>", shares, columns: 2, hottest: 1.0, labels: &["0"] };
        let drawn = grid.draw().to_string();
        assert_eq!((drawn.matches("<rect").count(), drawn.contains("<a>")), (3, false));
    }
}
