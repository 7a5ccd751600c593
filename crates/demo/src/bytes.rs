//! Little-endian primitives.

use crate::limits::FARTHEST_COORDINATE;

/// The data ended in the middle of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Overrun;

#[derive(Clone, Debug)]
pub struct Reader<'a> {
    rest: &'a [u8],
    /// A count, as a flag would leave padding that makes a reader slow to copy.
    wild_coordinates: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Writer(pub Vec<u8>);

macro_rules! numbers {
    ($($name:ident),*) => {
        impl Reader<'_> {
            $(#[inline]
            pub fn $name(&mut self) -> Result<$name, Overrun> {
                self.array().map($name::from_le_bytes)
            })*
        }

        impl Writer {
            $(pub fn $name(&mut self, value: $name) -> &mut Self {
                self.bytes(&value.to_le_bytes())
            })*
        }
    };
}
numbers!(u8, i8, u16, i16, u32, i32);

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, wild_coordinates: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[inline]
    pub fn take(&mut self, length: usize) -> Result<&'a [u8], Overrun> {
        self.rest.split_off(..length).ok_or(Overrun)
    }

    #[inline]
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N], Overrun> {
        let (head, rest) = self.rest.split_first_chunk().ok_or(Overrun)?;
        self.rest = rest;
        Ok(*head)
    }

    /// Values that no game produces read as 0, so that damage cannot spread as NaN or overflow.
    #[inline]
    pub fn f32(&mut self) -> Result<f32, Overrun> {
        let value = f32::from_le_bytes(self.array()?);
        Ok(if value.abs() < 1e7 { value } else { 0.0 })
    }

    /// A number that no map has room for reads as 0, and is remembered.
    #[inline]
    pub fn coordinate(&mut self) -> Result<f32, Overrun> {
        let value = f32::from_le_bytes(self.array()?);
        let is_tame = value.abs() <= FARTHEST_COORDINATE;
        self.wild_coordinates += usize::from(!is_tame);
        Ok(if is_tame { value } else { 0.0 })
    }

    pub fn met_wild_coordinate(&self) -> bool {
        self.wild_coordinates > 0
    }

    /// The bytes up to a NUL.
    #[inline]
    pub fn string(&mut self) -> Result<&'a [u8], Overrun> {
        let length = memchr::memchr(0, self.rest).ok_or(Overrun)?;
        Ok(&self.take(length + 1)?[..length])
    }

    /// Reads a field that is there only if `present`.
    #[inline(always)]
    pub fn optional<T>(
        &mut self,
        present: bool,
        read: impl FnOnce(&mut Self) -> Result<T, Overrun>,
    ) -> Result<Option<T>, Overrun> {
        Ok(if present { Some(read(self)?) } else { None })
    }
}

impl Writer {
    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    pub fn f32(&mut self, value: f32) -> &mut Self {
        self.bytes(&value.to_le_bytes())
    }

    /// `text` must hold no NUL.
    pub fn string(&mut self, text: &[u8]) -> &mut Self {
        self.bytes(text).u8(0)
    }

    /// Writes a field if it has a value.
    pub fn optional<T>(
        &mut self,
        value: Option<T>,
        write: impl FnOnce(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        match value {
            Some(value) => write(self, value),
            None => self,
        }
    }
}
