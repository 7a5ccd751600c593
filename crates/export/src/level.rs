//! The columns that all tables start with: where, when and who.

use crate::column::{Column, unless_empty};
use fragmime_core::{Game, Player, PlayerId, Recording};

pub(crate) struct Level<'a> {
    file: &'a str,
    number: usize,
    pub recording: &'a Recording,
}

impl<'a> Level<'a> {
    pub fn new(file: &'a str, number: usize, recording: &'a Recording) -> Self {
        Self { file, number, recording }
    }
}

pub(crate) trait Row<'a> {
    fn level(&self) -> &'a Level<'a>;
    fn time_ms(&self) -> u32;
    fn id(&self) -> Option<PlayerId>;

    fn game(&self) -> Game {
        self.level().recording.rules.game
    }

    fn person(&self, id: Option<PlayerId>) -> Option<&'a Player> {
        self.level().recording.players.get(id?.index())
    }
}

pub(crate) fn columns<'a, R: Row<'a> + 'a>() -> Vec<Column<'a, R>> {
    let in_match = |row: &R| Some(row.level().recording.match_ms.contains(&row.time_ms()));
    vec![
        Column::text("file", |row: &R| Some(row.level().file.into())).required(),
        Column::integer("level", |row: &R| Some(saturated(row.level().number))).required(),
        Column::text("game", |row: &R| Some(row.game().name().into())).required(),
        Column::text("map", |row: &R| unless_empty(&row.level().recording.map)),
        Column::integer("time_ms", |row: &R| Some(saturated(row.time_ms()))).required(),
        Column::flag("in_match", in_match).required(),
        Column::integer("player", |row: &R| Some(row.id()?.0.into())),
        Column::text("name", |row: &R| unless_empty(&row.person(row.id())?.name)),
        Column::text("team", |row: &R| unless_empty(&row.person(row.id())?.team)),
        Column::flag("is_bot", |row: &R| Some(row.person(row.id())?.is_bot)),
    ]
}

fn saturated(number: impl TryInto<i32>) -> i32 {
    number.try_into().unwrap_or(i32::MAX)
}
