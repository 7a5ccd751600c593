//! Titled Markdown tables, as `tools/publish.py` reads them.

#[derive(Clone, Copy)]
pub enum Target {
    None,
    Between(f32, f32),
}

impl Target {
    fn is_met_by(self, value: f32) -> bool {
        match self {
            Self::None => true,
            Self::Between(low, high) => (low..=high).contains(&value),
        }
    }

    pub fn mark(self, value: f32, decimals: usize) -> String {
        marked(number(value, decimals), self.is_met_by(value))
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
