//! Values in order of time, for matching those that belong together.

use fragmime_core::Event;
use std::ops::Range;

/// No real moment holds more; the limit keeps matching linear on hostile input.
const MAX_IN_A_WINDOW: usize = 512;

#[derive(Clone, Debug)]
pub(crate) struct Timeline<T>(Vec<(u32, T)>);

impl<T> Default for Timeline<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> FromIterator<(u32, T)> for Timeline<T> {
    fn from_iter<I: IntoIterator<Item = (u32, T)>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        if !entries.is_sorted_by_key(|entry| entry.0) {
            entries.sort_by_key(|entry| entry.0);
        }
        Self(entries)
    }
}

/// An entry and its row, by which it can be marked as used.
pub(crate) struct Found<'a, T> {
    pub row: usize,
    pub time_ms: u32,
    pub value: &'a T,
}

impl<T> Timeline<T> {
    /// `time_ms` must not be before the last entry's.
    #[inline(always)]
    pub fn push(&mut self, time_ms: u32, value: T) {
        self.0.push((time_ms, value));
    }

    pub fn make_room(&mut self, growth: f32) {
        make_room(&mut self.0, growth);
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, &T)> + Clone {
        self.0.iter().map(|(time_ms, value)| (*time_ms, value))
    }

    /// The last value at or before `time_ms`.
    pub fn at(&self, time_ms: u32) -> Option<&T> {
        self.0[..self.0.partition_point(|entry| entry.0 <= time_ms)].last().map(|entry| &entry.1)
    }

    pub fn around(&self, time_ms: u32, margin_ms: u32) -> impl Iterator<Item = Found<'_, T>> {
        self.between(time_ms.saturating_sub(margin_ms), time_ms + margin_ms)
    }

    /// All of them, however many.
    pub fn within(&self, span_ms: Range<u32>) -> impl Iterator<Item = (u32, &T)> {
        let first = self.0.partition_point(|entry| entry.0 < span_ms.start);
        let entries = self.0[first..].iter().map(|(time_ms, value)| (*time_ms, value));
        entries.take_while(move |entry| entry.0 < span_ms.end)
    }

    /// Both ends are included.
    pub fn between(&self, from_ms: u32, to_ms: u32) -> impl Iterator<Item = Found<'_, T>> {
        let first = self.0.partition_point(|entry| entry.0 < from_ms);
        let window = self.0[first..].iter().take_while(move |entry| entry.0 <= to_ms);
        (first..).zip(window.take(MAX_IN_A_WINDOW)).map(|(row, (time_ms, value))| Found {
            row,
            time_ms: *time_ms,
            value,
        })
    }
}

/// Growing a column moves it, so this makes room at once for `growth` times its rows.
pub(crate) fn make_room<T>(column: &mut Vec<T>, growth: f32) {
    let expected = (column.len() as f32 * growth) as usize;
    if column.capacity() < expected {
        column.reserve((expected + expected / 4).saturating_sub(column.len()));
    }
}

/// Keeps `events` in order of time, with the `new` ones after others of the same moment.
pub(crate) fn merge(events: &mut Vec<Event>, mut new: Vec<Event>) {
    new.sort_by_key(|event| event.time_ms);
    if events.is_empty() {
        *events = new;
        return;
    }
    let mut unmoved = events.len();
    events.extend_from_slice(&new);
    for (earlier, event) in new.iter().enumerate().rev() {
        let later = events[..unmoved].iter().rev().take_while(|it| it.time_ms > event.time_ms);
        let later = unmoved - later.count()..unmoved;
        unmoved = later.start;
        events.copy_within(later, unmoved + earlier + 1);
        events[unmoved + earlier] = *event;
    }
}

/// The candidate with the lowest cost; the first of equals.
pub(crate) fn cheapest<T>(candidates: impl Iterator<Item = (f32, T)>) -> Option<T> {
    candidates.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, candidate)| candidate)
}
