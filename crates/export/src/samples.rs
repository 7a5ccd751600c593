//! A row for each decision of a player: what they observed, what they did, and its reward.

use crate::column::Column;
use crate::level::{self, Level, Row};
use fragmime_core::PlayerId;
use fragmime_env::Trajectory;
use fragmime_env::deathmatch::spaces;
use std::sync::LazyLock;

pub(crate) struct Sample<'a> {
    level: &'a Level<'a>,
    player: PlayerId,
    trajectory: &'a Trajectory,
    row: usize,
    episode: i32,
}

pub(crate) fn rows<'a>(
    level: &'a Level<'a>,
    player: PlayerId,
    trajectory: &'a Trajectory,
) -> Vec<Sample<'a>> {
    let mut episode = 0;
    let sample = |row: usize| {
        let sample = Sample { level, player, trajectory, row, episode };
        episode += i32::from(trajectory.terminated[row] || trajectory.truncated[row]);
        sample
    };
    (0..trajectory.len()).map(sample).collect()
}

impl<'a> Sample<'a> {
    /// Its part of a column that has several values a row.
    fn part<T>(&self, column: &'a [T]) -> &'a [T] {
        let width = column.len() / self.trajectory.len();
        &column[self.row * width..][..width]
    }

    /// A bit for each class of the last head. The others have no limits.
    fn gun_mask(&self) -> Option<i32> {
        let classes = spaces().heads.last()?.classes.len();
        let mask = self.part(&self.trajectory.action_masks).iter().rev().take(classes);
        Some(mask.fold(0, |bits, &is_allowed| bits << 1 | i32::from(is_allowed)))
    }
}

impl<'a> Row<'a> for Sample<'a> {
    fn level(&self) -> &'a Level<'a> {
        self.level
    }

    fn time_ms(&self) -> u32 {
        self.trajectory.time_ms[self.row]
    }

    fn id(&self) -> Option<PlayerId> {
        Some(self.player)
    }
}

type SampleColumn<'a> = Column<'a, Sample<'a>>;

pub(crate) fn columns<'a>() -> Vec<SampleColumn<'a>> {
    static FEATURES: LazyLock<Vec<String>> = LazyLock::new(|| spaces().feature_names());
    static ACTIONS: LazyLock<Vec<String>> =
        LazyLock::new(|| spaces().heads.iter().map(|it| format!("action.{}", it.name)).collect());
    let position = ["x", "y", "z"].into_iter().enumerate().map(|(at, name)| {
        SampleColumn::float(name, move |it| Some(it.trajectory.positions[it.row][at]))
    });
    let outcome = [
        SampleColumn::integer("episode", |it| Some(it.episode)),
        SampleColumn::flag("terminated", |it| Some(it.trajectory.terminated[it.row])),
        SampleColumn::flag("truncated", |it| Some(it.trajectory.truncated[it.row])),
        SampleColumn::float("reward", |it| Some(it.trajectory.rewards[it.row])),
        SampleColumn::integer("gun_mask", Sample::gun_mask),
    ];
    let actions = ACTIONS.iter().enumerate().map(|(at, name)| {
        SampleColumn::integer(name, move |it| Some(it.part(&it.trajectory.actions)[at].into()))
    });
    let features = FEATURES.iter().enumerate().map(|(at, name)| {
        SampleColumn::float(name, move |it| Some(it.part(&it.trajectory.observations)[at]))
    });
    let own = position.chain(outcome).chain(actions).chain(features).map(Column::required);
    level::columns().into_iter().chain(own).collect()
}
