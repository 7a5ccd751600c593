/// Damage that was read past. Only the first few findings are spelt out.
#[derive(Debug, Default)]
pub(crate) struct Warnings {
    lines: Vec<String>,
    unlisted: usize,
}

const LISTED: usize = 8;

impl Warnings {
    pub fn add(&mut self, line: impl std::fmt::Display) {
        if self.lines.len() < LISTED {
            self.lines.push(line.to_string());
        } else {
            self.unlisted += 1;
        }
    }

    pub fn into_lines(mut self) -> Vec<String> {
        if self.unlisted > 0 {
            self.lines.push(format!("and {} more places with damage", self.unlisted));
        }
        self.lines
    }
}
