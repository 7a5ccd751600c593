//! A mapper's feedback, from a series of bot matches.

mod areas;
mod items;
mod page;
mod play;
mod spawns;
mod text;

use crate::matches::Lineup;
use crate::output::Output;
use crate::{Bot, Error, Map, MatchOptions, Progress, Result};
use areas::Area;
use fragmime_core::{Game, Vec3};
use fragmime_nav::NavMap;
use fragmime_report::{Polygon, floor_plan};
use items::Item;
use play::Play;
use rayon::prelude::*;
use serde::Serialize;
use spawns::Spawn;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

const MATCH_LIMITS: RangeInclusive<usize> = 1..=1000;
/// The sides of the heat maps' squares.
const TIME_SQUARE: f32 = 64.0;
const DEATH_SQUARE: f32 = 128.0;

/// How bots play a map: where they go and die, and what its items and spawns are worth.
// Scripts depend on the field names: only add to them.
#[derive(Clone, Serialize)]
pub struct Survey {
    game: Game,
    map: String,
    mode: u8,
    powerups: bool,
    bots: Vec<String>,
    matches: usize,
    duration_s: f64,
    seed: u64,
    kills_per_match: f32,
    suicides_per_match: f32,
    items: Vec<Item>,
    /// A row of `items`.
    decisive_item: Option<usize>,
    spawns: Vec<Spawn>,
    dead_areas: Vec<Area>,
    traps: Vec<Area>,
    time: Heat,
    deaths: Heat,
    #[serde(skip)]
    floors: Vec<Polygon>,
}

/// Seen from above.
#[derive(Clone, Serialize)]
struct Heat {
    side: f32,
    /// The centre of each square that has any, and its share.
    squares: Vec<([f32; 2], f32)>,
}

impl Heat {
    fn of(points: impl Iterator<Item = Vec3>, side: f32) -> Self {
        let points = Vec::from_iter(points.map(|point| [point.x, point.y]));
        Self { side, squares: fragmime_report::square_shares(points.into_iter(), side) }
    }
}

impl Survey {
    /// Plays 1 to 1,000 matches on all cores. Each adds 1 to the seed.
    ///
    /// # Errors
    /// As for [`Match::play`](crate::Match::play), and if the number is out of range.
    pub fn play(bots: &[&Bot], map: &Map, options: &MatchOptions, matches: usize) -> Result<Self> {
        Self::of(&Lineup::new(bots, map, options)?, map, matches, options.seed, &|_, _| {})
    }

    /// The line that `fragmime survey --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a survey is plain data")
    }

    /// A page that needs no other file.
    pub fn to_html(&self) -> String {
        page::page(self).html()
    }

    /// Writes [`Survey::to_html`], whole or not at all.
    ///
    /// # Errors
    /// If the name does not end in `.html`, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::ending_in(Self::ENDINGS, path.as_ref(), &[])?.write(self.to_html().as_bytes())
    }

    pub(crate) const ENDINGS: &[&str] = &[".html", ".htm"];

    pub(crate) fn of(
        lineup: &Lineup,
        map: &Map,
        matches: usize,
        seed: u64,
        progress: Progress,
    ) -> Result<Self> {
        if !MATCH_LIMITS.contains(&matches) {
            let advice = format!("ask for {} to {}", MATCH_LIMITS.start(), MATCH_LIMITS.end());
            let cause = format!("the number of matches cannot be {matches}");
            return Err(Error::new(cause, advice).wrong_call());
        }
        let (rules, done) = (lineup.rules(), AtomicUsize::new(0));
        let world = map.under(rules.game)?;
        let play = |number: usize| {
            let played = lineup.play(seed.wrapping_add(number as u64), &|_| {})?;
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            progress(done as f32 / matches as f32, "playing matches");
            Ok(Play::of(&played.recording, world))
        };
        let plays = (0..matches).into_par_iter().with_max_len(1).map(play);
        let plays = plays.collect::<Result<Vec<_>>>()?;
        let (graph, _) = fragmime_bot::explored(world);
        let nav = NavMap::of(world, &graph);
        let items = items::assess(&plays, &nav, rules);
        let mean =
            |count: fn(&Play) -> u32| plays.iter().map(count).sum::<u32>() as f32 / matches as f32;
        Ok(Self {
            game: rules.game,
            map: world.name().to_owned(),
            mode: rules.mode,
            powerups: rules.powerups,
            bots: lineup.names().to_vec(),
            matches,
            duration_s: f64::from(lineup.duration_ms()) / 1000.0,
            seed,
            kills_per_match: mean(|play| play.fights.len() as u32),
            suicides_per_match: mean(|play| play.suicides),
            decisive_item: items::decisive(&items, plays.iter().map(|it| it.fights.len()).sum()),
            items,
            spawns: spawns::assess(&plays, &nav, rules),
            dead_areas: areas::dead(&plays, &nav),
            traps: areas::traps(&nav),
            time: Heat::of(plays.iter().flat_map(|it| &it.positions).copied(), TIME_SQUARE),
            deaths: Heat::of(plays.iter().flat_map(|it| &it.deaths).copied(), DEATH_SQUARE),
            floors: floor_plan(world),
        })
    }
}

impl fmt::Debug for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Survey").field("map", &self.map).finish_non_exhaustive()
    }
}
