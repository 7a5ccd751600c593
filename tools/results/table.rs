//! Titled Markdown tables, as `tools/publish.py` reads them.

use fragmime_eval::estimate::TTest;

pub fn number(value: f32, decimals: usize) -> String {
    if value.is_nan() { "-".into() } else { format!("{value:.decimals$}") }
}

/// The mean, with its 95% interval.
pub fn mean(values: impl IntoIterator<Item = f32>, decimals: usize) -> String {
    let it = TTest::of_mean(values.into_iter().map(f64::from)).estimate();
    format!("{:.decimals$} [{:.decimals$}, {:.decimals$}]", it.value, it.low, it.high)
}

/// For counts, whose medians may be halves.
pub fn count(value: f32) -> String {
    number(value, usize::from(value.fract() != 0.0))
}

pub fn print(title: &str, method: &str, header: &[&str], rows: &[Vec<String>]) {
    println!("\n## {title}\n\n{method}\n");
    println!("| {} |\n|{}", header.join(" | "), "---|".repeat(header.len()));
    rows.iter().for_each(|row| println!("| {} |", row.join(" | ")));
}
