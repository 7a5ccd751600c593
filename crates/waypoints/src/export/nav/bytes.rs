//! Tables of little-endian rows.

use super::NavError;
use fragmime_core::Vec3;

pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    /// `count` rows of `size` bytes, if the file has that many.
    pub fn rows(
        &mut self,
        count: i32,
        size: usize,
        what: &'static str,
    ) -> Result<impl Iterator<Item = Row<'a>> + use<'a>, NavError> {
        let count = usize::try_from(count)
            .map_err(|_| NavError::Damaged(format!("it has {count} {what}")))?;
        let split = count.checked_mul(size).and_then(|length| self.0.split_at_checked(length));
        let (table, rest) = split.ok_or(NavError::CutShort(what))?;
        self.0 = rest;
        Ok(table.chunks_exact(size).map(Row))
    }

    pub fn row(&mut self, size: usize, what: &'static str) -> Result<Row<'a>, NavError> {
        self.rows(1, size, what)?.next().ok_or(NavError::CutShort(what))
    }
}

/// Gives zeros past its end, which is what the fields of later versions are in earlier ones.
pub(super) struct Row<'a>(&'a [u8]);

impl Row<'_> {
    pub fn take<const N: usize>(&mut self) -> [u8; N] {
        let Some((field, rest)) = self.0.split_first_chunk() else { return [0; N] };
        self.0 = rest;
        *field
    }

    pub fn short(&mut self) -> i16 {
        i16::from_le_bytes(self.take())
    }

    pub fn int(&mut self) -> i32 {
        i32::from_le_bytes(self.take())
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| f32::from_le_bytes(self.take())))
    }
}

pub(super) fn vector_bytes(vector: Vec3) -> impl Iterator<Item = u8> {
    vector.to_array().into_iter().flat_map(f32::to_le_bytes)
}

/// Fails with the first row that is not `sound`.
pub(super) fn check<T>(
    rows: &[T],
    what: &str,
    fault: &str,
    sound: impl Fn(&T) -> bool,
) -> Result<(), NavError> {
    match rows.iter().position(|row| !sound(row)) {
        Some(row) => Err(NavError::Damaged(format!("{what} {row} {fault}"))),
        None => Ok(()),
    }
}
