//! What a demo may hold. Each limit is far above real files, and bounds time or memory.
//!
//! Counts are for the whole file. An explosion counts as an event for each player, and entities that take
//! no bytes but are carried from frame to frame count as rows. Rows and duration are also bounded by the
//! file's size. Nothing in a demo nests: the ktxstats JSON is not parsed.

use crate::DemoError;

/// The most that is read, after unpacking. The arena's longest and fullest match takes about half.
pub const MAX_DEMO_BYTES: usize = MAX_SCALE * UNPACKED_BYTES;

// A file may unpack to this much, and hold the rows, events and projectiles below, once for every
// `SCALE_STEP_BYTES` that it takes on the disk. So a small file cannot take much memory.
const UNPACKED_BYTES: usize = 256 << 20;
const SCALE_STEP_BYTES: usize = 8 << 20;
const MAX_SCALE: usize = 4;

/// From the origin, along each axis.
pub(crate) const FARTHEST_COORDINATE: f32 = 131_072.0;
pub(crate) const MAX_GZIP_LAYERS: usize = 4;
/// In one level, with spectators and those who have left.
pub(crate) const MAX_PLAYERS: usize = 256;
const MAX_LEVELS: usize = 256;
const MAX_ROWS: usize = 20_000_000;
const MAX_EVENTS: usize = 2_000_000;
const MAX_ITEMS: usize = 100_000;
const MAX_PROJECTILES: usize = 500_000;
const MAX_LINES: usize = 200_000;
const MAX_MINUTES: usize = 24 * 60;

// Entities that do not change and silences take no bytes, so these two also grow with the file.
const FREE_ROWS: usize = 1 << 16;
const ROWS_FOR_A_BYTE: usize = 2;
const FREE_MINUTES: usize = 60;
const BYTES_FOR_A_MINUTE: usize = 1200;

/// Work is counted in looks at an entity. This many cost as much as a stored row.
pub(crate) const ROW_WORK: usize = 32;
/// Bytes and work between two counts.
const COUNTING_INTERVAL: usize = 1 << 16;
/// No more room is made than this many times what is in use.
const MAX_GROWTH: f32 = 64.0;

/// Each match becomes a level of its own.
pub(crate) fn check_matches(count: usize) -> Result<(), DemoError> {
    let too_many = DemoError::TooMany { what: "levels", limit: MAX_LEVELS };
    if count > MAX_LEVELS { Err(too_many) } else { Ok(()) }
}

/// The matches of one level after another's.
pub(crate) fn all_matches<T>(
    levels: impl Iterator<Item = Result<Vec<T>, DemoError>>,
) -> Result<Vec<T>, DemoError> {
    let mut all = Vec::new();
    for matches in levels {
        all.extend(matches?);
        check_matches(all.len())?;
    }
    Ok(all)
}

/// What one level holds so far, or several.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    pub players: usize,
    pub rows: usize,
    /// An explosion is one for each player, as it is tried against them all.
    pub events: usize,
    pub items: usize,
    pub projectiles: usize,
    pub lines: usize,
    pub duration_ms: u64,
}

impl Census {
    fn after(self, earlier: Self) -> Self {
        Self {
            players: self.players,
            rows: self.rows + earlier.rows,
            events: self.events + earlier.events,
            items: self.items + earlier.items,
            projectiles: self.projectiles + earlier.projectiles,
            lines: self.lines + earlier.lines,
            duration_ms: self.duration_ms + earlier.duration_ms,
        }
    }
}

fn scale(stored_bytes: usize) -> usize {
    stored_bytes.div_ceil(SCALE_STEP_BYTES).clamp(1, MAX_SCALE)
}

/// What a file of this size may unpack to.
pub(crate) fn max_unpacked(stored_bytes: usize) -> usize {
    UNPACKED_BYTES * scale(stored_bytes)
}

/// Holds one file to the limits while it is read.
#[derive(Debug)]
pub(crate) struct Budget {
    /// Unpacked.
    file_bytes: usize,
    scale: usize,
    levels: usize,
    /// Of the levels before the current one.
    spent: Census,
    next_count: usize,
}

impl Budget {
    pub fn new(stored_bytes: usize, file_bytes: usize) -> Self {
        Self {
            file_bytes,
            scale: scale(stored_bytes),
            levels: 0,
            spent: Census::default(),
            next_count: 0,
        }
    }

    /// `previous` is the census of the level that ends here.
    pub fn open_level(&mut self, previous: Option<Census>) -> Result<(), DemoError> {
        let previous = previous.unwrap_or_default();
        self.levels += 1;
        self.check(previous)?;
        (self.spent, self.next_count) = (previous.after(self.spent), 0);
        Ok(())
    }

    /// Whether it is time for a check. `progress` is the offset in the file plus the level's work.
    #[inline]
    pub fn is_due(&mut self, progress: usize) -> bool {
        let is_due = progress >= self.next_count;
        if is_due {
            self.next_count = progress + COUNTING_INTERVAL;
        }
        is_due
    }

    /// By how much the tracks may be expected to grow, if they have grown evenly up to `offset`.
    pub fn growth(&self, offset: usize) -> f32 {
        (self.file_bytes as f32 / offset as f32).min(MAX_GROWTH)
    }

    pub fn check(&self, level: Census) -> Result<(), DemoError> {
        let (all, bytes) = (level.after(self.spent), self.file_bytes);
        let minutes = all.duration_ms.div_ceil(60_000) as usize;
        let counts = [
            ("levels", self.levels, MAX_LEVELS),
            ("players and spectators in a level", all.players, MAX_PLAYERS),
            ("rows of tracks", all.rows, MAX_ROWS * self.scale),
            ("events", all.events, MAX_EVENTS * self.scale),
            ("items", all.items, MAX_ITEMS),
            ("projectiles", all.projectiles, MAX_PROJECTILES * self.scale),
            ("lines of text", all.lines, MAX_LINES),
            ("minutes of play", minutes, MAX_MINUTES),
        ];
        let densities = [
            ("rows of tracks", all.rows, FREE_ROWS + bytes * ROWS_FOR_A_BYTE),
            ("minutes of play", minutes, FREE_MINUTES + bytes / BYTES_FOR_A_MINUTE),
        ];
        let is_over = |&(_, count, limit): &(&str, usize, usize)| count > limit;
        match (densities.into_iter().find(is_over), counts.into_iter().find(is_over)) {
            (Some((what, _, limit)), _) => Err(DemoError::TooDense { what, limit, bytes }),
            (_, Some((what, _, limit))) => Err(DemoError::TooMany { what, limit }),
            (None, None) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sixteen players who fire nails for two hours.
    #[test]
    fn the_fullest_match_fits_but_not_into_a_small_file() {
        let (players, ticks, nails) = (16, 7_200_000 / 13, 16 * 72_000);
        let full = Census {
            players,
            rows: players * ticks * 2 + nails * 40,
            events: nails * 5,
            projectiles: nails,
            duration_ms: 7_200_000,
            ..Census::default()
        };
        let (packed, unpacked) = (200 << 20, 800 << 20);
        assert!(max_unpacked(packed) >= unpacked && max_unpacked(1 << 20) < unpacked);
        assert_eq!(Budget::new(packed, unpacked).check(full), Ok(()));
        assert!(Budget::new(1 << 20, 200 << 20).check(full).is_err());
    }
}
