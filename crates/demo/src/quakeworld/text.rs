//! Quake's character set and info strings.

use std::collections::BTreeMap;

/// Printable ASCII: colour is dropped, and glyphs become dots.
pub fn plain(text: &[u8]) -> String {
    let letter = |&byte: &u8| match byte & 0x7f {
        16 => '[',
        17 => ']',
        digit @ 18..=27 => char::from(digit - 18 + b'0'),
        printable @ 32..=126 => char::from(printable),
        _ => '.',
    };
    text.iter().map(letter).collect()
}

/// A `\key\value` string, as plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info(BTreeMap<String, String>);

impl Info {
    const MOST_KEYS: usize = 256;
    const LONGEST_VALUE: usize = 128;

    pub fn parse(text: &[u8]) -> Self {
        let mut info = Self::default();
        let mut fields = text.strip_prefix(b"\\").unwrap_or(text).split(|&byte| byte == b'\\');
        while let (Some(key), Some(value)) = (fields.next(), fields.next()) {
            info.set(key, value);
        }
        info
    }

    pub fn set(&mut self, key: &[u8], value: &[u8]) {
        if self.0.len() < Self::MOST_KEYS {
            self.0.insert(plain(key), plain(&value[..value.len().min(Self::LONGEST_VALUE)]));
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
