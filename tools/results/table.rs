//! Markdown tables whose figures are held against targets.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Target {
    None,
    AtLeast(f32),
    AtMost(f32),
    Between(f32, f32),
}

impl Target {
    fn is_met_by(self, value: f32) -> bool {
        match self {
            Self::None => true,
            Self::AtLeast(low) => value >= low,
            Self::AtMost(high) => value <= high,
            Self::Between(low, high) => (low..=high).contains(&value),
        }
    }

    pub fn mark(self, value: f32, decimals: usize) -> String {
        marked(number(value, decimals), self.is_met_by(value))
    }

    /// The figure, with the target beside it.
    pub fn beside(self, value: f32, decimals: usize) -> String {
        format!("{} ({self})", self.mark(value, decimals))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::AtLeast(low) => write!(f, "≥ {low}"),
            Self::AtMost(high) => write!(f, "≤ {high}"),
            Self::Between(low, high) => write!(f, "{low} to {high}"),
        }
    }
}

pub fn marked(text: String, is_met: bool) -> String {
    if is_met { text } else { format!("**{text} ✗**") }
}

pub fn number(value: f32, decimals: usize) -> String {
    if value.is_nan() { "-".into() } else { format!("{value:.decimals$}") }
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
