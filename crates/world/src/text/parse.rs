//! The syntax of entities and brushes.

use crate::MapError;
use crate::entity::{Entity, Pair};
use crate::polygon::Plane;
use crate::tree::MAX_COORDINATE;
use glam::DVec3;

/// The work on a brush grows with the cube of its faces.
const MAX_FACES: usize = 128;
const MAX_BRUSHES: usize = 131_072;
/// Several times what a server allows.
const MAX_ENTITIES: usize = 16_384;
const MAX_KEYS: usize = 256;
/// The rest of a key or a value is dropped. Only those that mean nothing here are ever this long.
const LONGEST_QUOTE: usize = 1024;
/// After a face's texture. The longest form has 14.
const MAX_NUMBERS: usize = 64;

pub(super) struct BrushText {
    pub line: usize,
    pub planes: Vec<Plane>,
    /// In lower case, without folders.
    pub textures: Vec<String>,
    /// The contents and the surface flags of each face; zero unless it is in Quake II's format.
    pub flags: Vec<[u32; 2]>,
}

pub(super) fn opens_an_entity(text: &str) -> bool {
    Reader::new(text).take(b'{')
}

pub(super) fn parse(text: &str) -> Result<Vec<(Entity, Vec<BrushText>)>, MapError> {
    let mut reader = Reader::new(text);
    let mut entities = Vec::new();
    while reader.peek().is_some() {
        reader.expect(b'{', "`{` to open an entity")?;
        reader.check_room(entities.len(), MAX_ENTITIES, "the map", "entities")?;
        entities.push(reader.entity()?);
    }
    Ok(entities)
}

struct Reader<'a> {
    rest: &'a [u8],
    line: usize,
    brushes: usize,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text.as_bytes(), line: 1, brushes: 0 }
    }

    /// For one more than `count`.
    fn check_room(
        &self,
        count: usize,
        most: usize,
        owner: &str,
        what: &str,
    ) -> Result<(), MapError> {
        let full = || MapError::at(self.line, format!("{owner} has over {most} {what}"));
        (count < most).then_some(()).ok_or_else(full)
    }

    fn entity(&mut self) -> Result<(Entity, Vec<BrushText>), MapError> {
        let (mut entity, mut brushes) = (Entity { line: self.line, pairs: Vec::new() }, Vec::new());
        while !self.take(b'}') {
            if self.take(b'{') {
                self.check_room(self.brushes, MAX_BRUSHES, "the map", "brushes")?;
                self.brushes += 1;
                brushes.push(self.brush()?);
            } else {
                self.check_room(entity.pairs.len(), MAX_KEYS, "the entity", "keys")?;
                let key = self.quoted("a quoted key, a brush or `}`")?;
                entity.pairs.push(Pair {
                    line: self.line,
                    key,
                    value: self.quoted("a quoted value")?,
                });
            }
        }
        Ok((entity, brushes))
    }

    fn brush(&mut self) -> Result<BrushText, MapError> {
        let mut brush = BrushText {
            line: self.line,
            planes: Vec::new(),
            textures: Vec::new(),
            flags: Vec::new(),
        };
        while !self.take(b'}') {
            self.check_room(brush.planes.len(), MAX_FACES, "the brush", "faces")?;
            let first = self.point("`(` to begin a face, or `}`")?;
            let points = [first, self.point("`(`")?, self.point("`(`")?];
            let on_a_line = || MapError::at(self.line, "the face's three points lie on one line");
            brush.planes.push(Plane::through(points).ok_or_else(on_a_line)?);
            brush.textures.push(self.texture()?);
            brush.flags.push(self.flags()?);
        }
        Ok(brush)
    }

    fn point(&mut self, opening: &str) -> Result<DVec3, MapError> {
        self.expect(b'(', opening)?;
        let point = DVec3::new(self.number()?, self.number()?, self.number()?);
        if point.abs().max_element() > f64::from(MAX_COORDINATE) {
            return Err(MapError::at(
                self.line,
                format!("a coordinate is beyond {MAX_COORDINATE}"),
            ));
        }
        self.expect(b')', "`)`")?;
        Ok(point)
    }

    fn texture(&mut self) -> Result<String, MapError> {
        let name = match self.peek() {
            Some(b'"') => self.quoted("a texture")?,
            Some(b'(' | b'}') | None => return Err(self.unexpected("a texture")),
            Some(_) => shortened(self.advance_while(|byte| byte > b' ')),
        };
        Ok(name.rsplit('/').next().unwrap_or_default().to_ascii_lowercase())
    }

    /// They follow the texture's alignment: five numbers, or in Valve 220 eleven, with brackets.
    fn flags(&mut self) -> Result<[u32; 2], MapError> {
        let mut numbers = Vec::new();
        while !matches!(self.peek(), Some(b'(' | b'}') | None) {
            if !self.take(b'[') && !self.take(b']') {
                self.check_room(numbers.len(), MAX_NUMBERS, "the face", "numbers")?;
                numbers.push(self.number()?);
            }
        }
        Ok(match numbers[..] {
            [.., contents, surface, _] if matches!(numbers.len(), 8 | 14) => {
                [contents as u32, surface as u32]
            }
            _ => [0, 0],
        })
    }

    fn number(&mut self) -> Result<f64, MapError> {
        self.peek();
        let is_numeric = |byte: &&u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(is_numeric).count());
        let number = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        let number = number.ok_or_else(|| self.unexpected("a number"))?;
        self.rest = rest;
        Ok(number)
    }

    fn quoted(&mut self, wanted: &str) -> Result<String, MapError> {
        self.expect(b'"', wanted)?;
        let line = self.line;
        let text = shortened(self.advance_while(|byte| byte != b'"'));
        if self.take(b'"') {
            Ok(text)
        } else {
            Err(MapError::at(line, "the quote is never closed"))
        }
    }

    fn expect(&mut self, mark: u8, wanted: &str) -> Result<(), MapError> {
        if self.take(mark) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    fn unexpected(&self, wanted: &str) -> MapError {
        let word: Vec<u8> =
            self.rest.iter().copied().take_while(|&it| it > b' ').take(24).collect();
        let found = match word.as_slice() {
            [] => "the end of the text".into(),
            word => format!("`{}`", word.escape_ascii()),
        };
        MapError::at(self.line, format!("expected {wanted}, found {found}"))
    }

    fn take(&mut self, mark: u8) -> bool {
        let found = self.peek() == Some(mark);
        self.rest = &self.rest[usize::from(found)..];
        found
    }

    /// The next byte after any space and comments.
    fn peek(&mut self) -> Option<u8> {
        loop {
            self.advance_while(|byte| byte <= b' ');
            if !self.rest.starts_with(b"//") {
                return self.rest.first().copied();
            }
            self.advance_while(|byte| byte != b'\n');
        }
    }

    fn advance_while(&mut self, wanted: impl Fn(u8) -> bool) -> &'a [u8] {
        let (taken, rest) =
            self.rest.split_at(self.rest.iter().take_while(|&&it| wanted(it)).count());
        self.line += taken.iter().filter(|&&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }
}

fn shortened(word: &[u8]) -> String {
    String::from_utf8_lossy(&word[..word.len().min(LONGEST_QUOTE)]).into_owned()
}
