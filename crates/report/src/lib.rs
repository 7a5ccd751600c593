//! Plots and self-contained pages.
//!
//! Internal to fragmime: use the `fragmime` crate, whose interface is stable.
//!
//! Every function takes plain text and escapes it, so names from demos can be passed as they are.

mod colour;
mod floors;
mod grid;
mod histogram;
mod page;
mod plan;
mod svg;
mod text;

pub use colour::Colour;
pub use floors::floor_plan;
pub use grid::{HeatGrid, matrix};
pub use histogram::{Series, histograms};
pub use page::{Page, Row};
pub use plan::{Plan, Point, Polygon, Stroke, square_shares};
pub use svg::Svg;
pub use text::{aligned, aligned_by, escape, printable};
