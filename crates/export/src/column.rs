//! A column is a name and a way to get its value from a row. Both formats are written from that.

use std::borrow::Cow;

pub(crate) struct Column<'a, R> {
    name: &'static str,
    is_required: bool,
    pub value: Getter<'a, R>,
}

/// `None` is null.
pub(crate) enum Getter<'a, R> {
    Text(fn(&R) -> Option<Cow<'a, str>>),
    Integer(Number<'a, R, i32>),
    Float(Number<'a, R, f32>),
    Flag(fn(&R) -> Option<bool>),
}

type Number<'a, R, T> = Box<dyn Fn(&R) -> Option<T> + 'a>;

/// All of one column, where `None` is null.
pub enum Values<'a> {
    Text(Vec<Option<Cow<'a, str>>>),
    Integer(Vec<Option<i32>>),
    Float(Vec<Option<f32>>),
    Flag(Vec<Option<bool>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Integer,
    Float,
    Flag,
}

/// What a file's schema says of a column.
#[derive(Clone, Copy, Debug)]
pub struct Heading {
    pub name: &'static str,
    pub kind: Kind,
    pub is_required: bool,
}

impl<'a, R> Column<'a, R> {
    pub fn text(name: &'static str, value: fn(&R) -> Option<Cow<'a, str>>) -> Self {
        Self { name, is_required: false, value: Getter::Text(value) }
    }

    pub fn integer(name: &'static str, value: impl Fn(&R) -> Option<i32> + 'a) -> Self {
        Self { name, is_required: false, value: Getter::Integer(Box::new(value)) }
    }

    pub fn float(name: &'static str, value: impl Fn(&R) -> Option<f32> + 'a) -> Self {
        Self { name, is_required: false, value: Getter::Float(Box::new(value)) }
    }

    pub fn flag(name: &'static str, value: fn(&R) -> Option<bool>) -> Self {
        Self { name, is_required: false, value: Getter::Flag(value) }
    }

    /// Promises that no value is null.
    pub fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub fn values(&self, rows: &[R]) -> Values<'a> {
        match &self.value {
            Getter::Text(get) => Values::Text(rows.iter().map(get).collect()),
            Getter::Integer(get) => Values::Integer(rows.iter().map(get).collect()),
            Getter::Float(get) => Values::Float(rows.iter().map(get).collect()),
            Getter::Flag(get) => Values::Flag(rows.iter().map(get).collect()),
        }
    }

    pub fn heading(&self) -> Heading {
        let kind = match self.value {
            Getter::Text(_) => Kind::Text,
            Getter::Integer(_) => Kind::Integer,
            Getter::Float(_) => Kind::Float,
            Getter::Flag(_) => Kind::Flag,
        };
        Heading { name: self.name, kind, is_required: self.is_required }
    }
}

/// Null in place of no text, as CSV cannot tell the two apart.
pub(crate) fn unless_empty<'a>(text: impl Into<Cow<'a, str>>) -> Option<Cow<'a, str>> {
    Some(text.into()).filter(|text| !text.is_empty())
}
