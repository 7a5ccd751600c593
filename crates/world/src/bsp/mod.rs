//! Compiled maps: what their formats share.

mod quake;
mod quake2;

use crate::entity::Entity;
use crate::tree::MAX_COORDINATE;
use crate::world::Parts;
use crate::{MapError, text};
use fragmime_core::{Aabb, Vec3};

pub(crate) use quake2::checksum;

/// Whether a file that starts like this is a compiled map, of whatever game.
pub fn is_bsp(start: &[u8]) -> bool {
    read(&start[..start.len().min(8)]).is_some()
}

/// `None` if the bytes are no BSP at all.
pub(crate) fn read(bytes: &[u8]) -> Option<Result<Parts, MapError>> {
    Some(match bytes.split_first_chunk()? {
        ([29, 0, 0, 0], _) => quake::read(bytes, false),
        (b"BSP2", _) => quake::read(bytes, true),
        (b"IBSP", [46 | 47, 0, 0, 0, ..]) => Err(MapError::Unsupported("Quake III")),
        (b"IBSP", _) => quake2::read(bytes),
        ([30, 0, 0, 0], _) => Err(MapError::Unsupported("Half-Life")),
        (b"2PSB", _) => Err(MapError::Unsupported("2PSB")),
        (b"QBSP", _) => Err(MapError::Unsupported("Extended Quake II (QBSP)")),
        _ => return None,
    })
}

/// In any one lump.
const MAX_ROWS: usize = 1 << 22;

struct Lump {
    index: usize,
    name: &'static str,
    /// In a format's narrow version and in its wide one.
    row_bytes: [usize; 2],
}

const ENTITIES: Lump = Lump { index: 0, name: "entities", row_bytes: [1, 1] };
const PLANES: Lump = Lump { index: 1, name: "planes", row_bytes: [20, 20] };

struct File<'a> {
    bytes: &'a [u8],
    /// The offset and length of each lump.
    directory: &'a [u8],
    wide: bool,
}

impl<'a> File<'a> {
    fn new(bytes: &'a [u8], start: usize, lumps: usize, wide: bool) -> Result<Self, MapError> {
        let directory = bytes.get(start..start + lumps * 8);
        let directory =
            directory.ok_or_else(|| MapError::Damaged("its header is incomplete".into()))?;
        Ok(Self { bytes, directory, wide })
    }

    fn lump(&self, lump: &Lump) -> Result<&'a [u8], MapError> {
        let [offset, length] =
            [0, 4].map(|at| int(self.directory, at + lump.index * 8) as u32 as usize);
        let bytes = self.bytes.get(offset..).and_then(|rest| rest.get(..length));
        bytes.ok_or_else(|| MapError::Damaged(format!("its {} lie past its end", lump.name)))
    }

    fn rows(&self, lump: &Lump) -> Result<std::slice::ChunksExact<'a, u8>, MapError> {
        let rows = self.lump(lump)?.chunks_exact(lump.row_bytes[usize::from(self.wide)]);
        if rows.len() > MAX_ROWS {
            Err(MapError::TooMany { what: lump.name, most: MAX_ROWS })
        } else if rows.remainder().is_empty() {
            Ok(rows)
        } else {
            Err(MapError::Damaged(format!("the last of its {} is incomplete", lump.name)))
        }
    }

    fn entities(&self) -> Result<Vec<Entity>, MapError> {
        text::entities(self.lump(&ENTITIES)?)
            .map_err(|error| MapError::Damaged(format!("its entities, {error}")))
    }

    fn planes(&self) -> Result<Vec<(Vec3, f32)>, MapError> {
        self.rows(&PLANES)?.map(plane).collect()
    }
}

/// A model's, which the games take to be a unit larger all round than they are stored.
fn bounds(row: &[u8]) -> Result<Aabb, MapError> {
    let (min, max) = (vector(row, 0), vector(row, 12));
    if !(min.abs().max(max.abs()).max_element() <= MAX_COORDINATE && (min + max).is_finite()) {
        return Err(MapError::Damaged("a model has impossible bounds".into()));
    }
    let (min, max) = (min - 1.0, max + 1.0);
    Ok(Aabb::new(min.min(max), min.max(max)))
}

fn missing(what: &str, index: i32) -> MapError {
    MapError::Damaged(format!("it refers to {what} {index}, which it does not have"))
}

fn plane(row: &[u8]) -> Result<(Vec3, f32), MapError> {
    let (normal, distance) = (vector(row, 0), float(row, 12));
    if (normal.length() - 1.0).abs() < 0.01 && distance.abs() <= 2.0 * MAX_COORDINATE {
        Ok((normal, distance))
    } else {
        Err(MapError::Damaged("it has an impossible plane".into()))
    }
}

fn short(row: &[u8], at: usize) -> usize {
    u16::from_le_bytes([row[at], row[at + 1]]).into()
}

fn int(row: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([row[at], row[at + 1], row[at + 2], row[at + 3]])
}

fn float(row: &[u8], at: usize) -> f32 {
    f32::from_bits(int(row, at) as u32)
}

fn vector(row: &[u8], at: usize) -> Vec3 {
    Vec3::from_array([0, 4, 8].map(|offset| float(row, at + offset)))
}
