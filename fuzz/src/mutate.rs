//! Changes that keep an input's syntax, and so reach what lies behind it. libFuzzer adds its own.

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng as _, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Rng;
use rmpv::Value;

const WHOLE: [i64; 20] = [
    0,
    1,
    -1,
    2,
    3,
    17,
    127,
    128,
    255,
    256,
    1000,
    32_767,
    -32_768,
    65_535,
    262_144,
    -262_144,
    999_999,
    i32::MAX as i64,
    u32::MAX as i64,
    i64::MAX,
];
const REAL: [f32; 15] = [
    0.0,
    1.0,
    -1.0,
    0.5,
    1e-4,
    1e-37,
    1e-44,
    9e5,
    -9e5,
    1e19,
    3e38,
    -3e38,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NAN,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Binary,
    Text,
    Json,
    MessagePack,
}

impl Shape {
    /// Whether a library reads the syntax, and our code only the values.
    pub fn is_tree(self) -> bool {
        matches!(self, Self::Json | Self::MessagePack)
    }

    /// `None` if the bytes do not have the shape.
    pub fn mutate(self, bytes: &[u8], seed: u64) -> Option<Vec<u8>> {
        let rng = &mut Rng::seed_from_u64(seed);
        match (self, str::from_utf8(bytes)) {
            (Self::Text, Ok(text)) if !text.contains('\0') => edit(text, rng).map(Vec::from),
            (Self::Binary | Self::Text, _) => overwrite(bytes, rng),
            (Self::Json, _) => {
                serde_json::to_vec(&changed(serde_json::from_slice(bytes).ok()?, rng)).ok()
            }
            (Self::MessagePack, _) => {
                rmp_serde::to_vec(&changed(rmp_serde::from_slice(bytes).ok()?, rng)).ok()
            }
        }
    }
}

/// Puts an extreme number somewhere.
fn overwrite(bytes: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let number = match rng.gen_range(0..3) {
        0 => REAL.choose(rng)?.to_le_bytes().to_vec(),
        halves => WHOLE.choose(rng)?.to_le_bytes()[..2 * halves].to_vec(),
    };
    let (mut bytes, at) = (bytes.to_vec(), rng.gen_range(0..=bytes.len()));
    bytes.get_mut(at..at + number.len())?.copy_from_slice(&number);
    Some(bytes)
}

/// Replaces a number or a word, once or everywhere, or drops or repeats a few lines.
fn edit(text: &str, rng: &mut Rng) -> Option<String> {
    if rng.gen_bool(0.25) {
        let mut lines = Vec::from_iter(text.split_inclusive('\n'));
        let start = (0..lines.len()).choose(rng)?;
        let span = start..lines.len().min(start + rng.gen_range(1..12));
        let repeated = lines[span.clone()].repeat(*[0, 0, 2, 2, 9].choose(rng)?);
        lines.splice(span, repeated);
        return Some(lines.concat());
    }
    let is_gap = |c: char| !c.is_alphanumeric() && !"_.-".contains(c);
    let words = Vec::from_iter(text.split(is_gap).filter(|word| !word.is_empty()));
    let old = *words.choose(rng)?;
    let new = match (old.parse::<f64>(), rng.gen_range(0..3)) {
        (Ok(_), 0) => WHOLE.choose(rng)?.to_string(),
        (Ok(_), 1) => format!("{:?}", REAL.choose(rng)?),
        _ => words.choose(rng)?.to_string(),
    };
    let at = old.as_ptr().addr() - text.as_ptr().addr();
    Some(match rng.gen_bool(0.2) {
        true => text.replace(old, &new),
        false => [&text[..at], &new, &text[at + old.len()..]].concat(),
    })
}

fn changed(mut tree: Value, rng: &mut Rng) -> Value {
    for _ in 0..rng.gen_range(1..3) {
        change(&mut tree, rng);
    }
    tree
}

/// Goes down one level at a time, so that a small field is met as often as a long list.
fn change(value: &mut Value, rng: &mut Rng) {
    let stops = rng.gen_bool(0.12);
    match value {
        Value::Array(rows) if stops && rng.gen_bool(0.6) => reorder(rows, rng),
        Value::Array(_) | Value::Map(_) if !stops => {
            children(value).into_iter().choose(rng).into_iter().for_each(|it| change(it, rng));
        }
        _ if rng.gen_bool(0.05) => *value = Value::Nil,
        _ => {
            let (whole, real) = (rng.gen_range(0..WHOLE.len()), rng.gen_range(0..REAL.len()));
            flood(value, rng.gen_bool(0.5).then_some(WHOLE[whole]), REAL[real]);
        }
    }
}

fn reorder(rows: &mut Vec<Value>, rng: &mut Rng) {
    let Some(row) = (0..rows.len()).choose(rng) else { return };
    match rng.gen_range(0..5) {
        0 => rows.clear(),
        1 => rows.truncate(row),
        2 => _ = rows.remove(row),
        3 => rows.insert(rng.gen_range(0..=row), rows[row].clone()),
        _ => rows.swap(0, row),
    }
}

/// Changes every number in the value. Whole ones are mostly indices, so they may be spared.
fn flood(value: &mut Value, whole: Option<i64>, real: f32) {
    match (&*value, whole) {
        (Value::F32(_) | Value::F64(_), _) => *value = real.into(),
        (Value::Integer(_), Some(whole)) => *value = whole.into(),
        (&Value::Boolean(flag), Some(_)) => *value = (!flag).into(),
        _ => children(value).into_iter().for_each(|child| flood(child, whole, real)),
    }
}

fn children(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(rows) => rows.iter_mut().collect(),
        Value::Map(fields) => fields.iter_mut().map(|(_, value)| value).collect(),
        _ => Vec::new(),
    }
}
