//! Quake's character set and info strings.

use std::collections::BTreeMap;

/// Printable ASCII: colour is dropped, and glyphs become dots.
pub fn plain(text: &[u8]) -> String {
    let letter = |&byte: &u8| match byte & 0x7f {
        16 => b'[',
        17 => b']',
        digit @ 18..=27 => digit - 18 + b'0',
        printable @ 32..=126 => printable,
        _ => b'.',
    };
    String::from_utf8(text.iter().map(letter).collect()).expect("they are all ASCII")
}

/// Whether the text has these letters, in any colour.
pub(crate) fn has_word(text: &[u8], word: &[u8]) -> bool {
    let Some(&first) = word.first() else { return true };
    let is_at = |at: usize| {
        text[at..].iter().map(|byte| byte & 0x7f).take(word.len()).eq(word.iter().copied())
    };
    memchr::memchr2_iter(first, first | 0x80, text).any(is_at)
}

/// Several lines as one.
pub fn plain_lines(text: &[u8]) -> String {
    let lines = text.split(|&byte| matches!(byte, b'\n' | 0)).map(<[u8]>::trim_ascii);
    Vec::from_iter(lines.filter(|line| !line.is_empty()).map(plain)).join(" ")
}

/// Joins prints into lines, as one line may be split over several.
#[derive(Debug, Default)]
pub struct LineJoiner {
    unfinished: Vec<u8>,
    last_ms: u32,
}

impl LineJoiner {
    const LONGEST: usize = 512;
    /// Some mods forget to end a line.
    const LONGEST_PAUSE_MS: u32 = 500;

    /// Gives the lines that `text` completes, as plain text.
    pub fn add(&mut self, time_ms: u32, text: &[u8]) -> Vec<String> {
        if time_ms - std::mem::replace(&mut self.last_ms, time_ms) > Self::LONGEST_PAUSE_MS {
            self.unfinished.clear();
        }
        let mut lines = Vec::new();
        for part in text.split_inclusive(|&byte| byte == b'\n') {
            let words = part.strip_suffix(b"\n").unwrap_or(part);
            let room = Self::LONGEST - self.unfinished.len();
            self.unfinished.extend_from_slice(&words[..words.len().min(room)]);
            if words.len() < part.len() && !self.unfinished.is_empty() {
                lines.push(plain(&self.unfinished));
                self.unfinished.clear();
            }
        }
        lines
    }
}

/// A `\key\value` string, as plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info(BTreeMap<String, String>);

impl Info {
    const MAX_KEYS: usize = 256;
    const LONGEST_VALUE: usize = 128;

    pub fn parse(text: &[u8]) -> Self {
        let mut info = Self::default();
        let mut fields = text.strip_prefix(b"\\").unwrap_or(text).split(|&byte| byte == b'\\');
        while let (Some(key), Some(value)) = (fields.next(), fields.next()) {
            info.set(key, value);
        }
        info
    }

    /// The server's own, if `command` is the console command that carries it.
    #[inline]
    pub fn of_server(command: &[u8]) -> Option<Self> {
        let info = command.strip_prefix(b"fullserverinfo \"")?.trim_ascii_end();
        Some(Self::parse(info.strip_suffix(b"\"").unwrap_or(info)))
    }

    pub fn deathmatch_mode(&self) -> u8 {
        self.number("deathmatch").map_or(1, |mode| (mode as u8).max(1))
    }

    pub fn set(&mut self, key: &[u8], value: &[u8]) {
        if self.0.len() < Self::MAX_KEYS {
            self.0.insert(plain(key), plain(&value[..value.len().min(Self::LONGEST_VALUE)]));
        }
    }

    /// Takes over the keys that this lacks.
    pub(crate) fn fill_from(&mut self, other: &Self) {
        for (key, value) in other.0.iter().take(Self::MAX_KEYS.saturating_sub(self.0.len())) {
            self.0.entry(key.clone()).or_insert_with(|| value.clone());
        }
    }

    /// Empty if the key is absent.
    pub fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", String::as_str)
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.get(key).trim().parse().ok().filter(|number: &f32| number.is_finite())
    }

    pub fn is_on(&self, key: &str) -> bool {
        !matches!(self.get(key), "" | "0")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_brackets_and_digits_become_plain() {
        assert_eq!(plain(b"\x90\xe1\x13\x91\x1b\n\x07"), "[a1]9..");
    }

    #[test]
    fn info_strings_keep_empty_values_and_drop_a_dangling_key() {
        let info = Info::parse(b"\\team\\\\name\\x y\\*bot\\1\\odd");
        assert_eq!((info.get("team"), info.get("name"), info.get("odd")), ("", "x y", ""));
        assert!(info.is_on("*bot") && !info.is_on("*spectator"));
    }
}
