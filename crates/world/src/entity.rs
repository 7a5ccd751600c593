//! A map's entities, as keys and values.

use crate::tree::MAX_COORDINATE;
use fragmime_core::{Angles, Vec3};

#[derive(Clone, Debug, Default)]
pub(crate) struct Entity {
    pub line: usize,
    pub pairs: Vec<Pair>,
}

#[derive(Clone, Debug)]
pub(crate) struct Pair {
    pub line: usize,
    pub key: String,
    pub value: String,
}

impl Entity {
    /// The last value given, unless it is empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        let pair = self.pairs.iter().rfind(|pair| pair.key == key);
        pair.map(|pair| pair.value.as_str()).filter(|value| !value.is_empty())
    }

    pub fn class(&self) -> &str {
        self.text("classname").unwrap_or_default()
    }

    pub fn name(&self) -> Option<String> {
        self.text("targetname").map(String::from)
    }

    pub fn target(&self) -> Option<String> {
        self.text("target").map(String::from)
    }

    /// As in the game, zero stands for the default, and so does what is no number.
    pub fn number_or(&self, key: &str, default: f32) -> f32 {
        self.text(key).map(number).filter(|&value| value != 0.0).unwrap_or(default)
    }

    pub fn has_flag(&self, flag: u32) -> bool {
        self.number_or("spawnflags", 0.0) as u32 & flag != 0
    }

    pub fn is_shootable(&self) -> bool {
        self.number_or("health", 0.0) > 0.0
    }

    pub fn origin(&self) -> Vec3 {
        self.vector("origin")
    }

    pub fn angles(&self) -> Angles {
        let angles = self.vector("angles");
        Angles::new(angles.x, self.number_or("angle", angles.y))
    }

    /// The way that the entity moves or pushes.
    pub fn direction(&self) -> Vec3 {
        match self.angles() {
            Angles { pitch: 0.0, yaw: -1.0 } => Vec3::Z,
            Angles { pitch: 0.0, yaw: -2.0 } => Vec3::NEG_Z,
            angles => without_noise(angles.forward()),
        }
    }

    /// The message without glyphs or line breaks.
    pub fn title(&self) -> Option<String> {
        let plain = |letter: char| match u8::try_from(letter).unwrap_or_default() {
            16 => '[',
            17 => ']',
            digit @ 18..=27 => char::from(b'0' + digit - 18),
            code if code.is_ascii_graphic() => char::from(code),
            _ => ' ',
        };
        let title: String = self.text("message")?.replace("\\n", " ").chars().map(plain).collect();
        Some(title.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
    }

    pub fn vector(&self, key: &str) -> Vec3 {
        let mut numbers = self.text(key).unwrap_or_default().split_whitespace().map(number);
        Vec3::from_array([(); 3].map(|()| numbers.next().unwrap_or(0.0)))
    }
}

/// Makes a direction that is meant to lie along an axis do so exactly.
pub(crate) fn without_noise(direction: Vec3) -> Vec3 {
    direction.map(|part| if part.abs() < 1e-6 { 0.0 } else { part })
}

fn number(text: &str) -> f32 {
    let value = text.trim().parse::<f32>().ok().filter(|value| value.is_finite());
    value.map_or(0.0, |value| value.clamp(-MAX_COORDINATE, MAX_COORDINATE))
}
