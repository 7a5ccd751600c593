//! A survey's findings in words and tables, for the terminal and the page.

use super::Survey;
use super::areas::Area;
use super::items::{Item, Reach};
use super::spawns::{EARLY_S, Spawn, Supply};
use fragmime_report::{aligned, printable};
use fragmime_waypoints::place;
use std::fmt;

const MAX_LISTED: usize = 8;
/// Fewer pickups say nothing of whether an item is fought over.
const TELLING_PICKUPS: usize = 5;

pub(super) const ITEM_HEADER: [&str; 4] = ["item", "taken a match", "contested", "its holder wins"];
pub(super) const SPAWN_HEADER: [&str; 6] =
    ["spawn", "lives", "to a weapon", "to an armour", "die early", "of early deaths"];

fn percent(share: Option<f32>) -> String {
    share.map_or("-".into(), |share| format!("{:.0}%", share * 100.0))
}

fn named(item: &Item) -> String {
    format!("{} {}", item.name, place(item.origin.into()))
}

/// `None` for no entries.
fn listed(heading: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let entries = Vec::from_iter(entries);
    let more = entries.len().saturating_sub(MAX_LISTED);
    let rest = if more > 0 { format!("; and {more} more") } else { String::new() };
    (!entries.is_empty())
        .then(|| format!("{heading}: {}{rest}.", entries[..entries.len() - more].join("; ")))
}

impl Survey {
    pub(super) fn setting(&self) -> String {
        let plural = if self.matches == 1 { "" } else { "es" };
        format!(
            "{}, deathmatch {}, {} match{plural} of {} minutes between {}",
            printable(&self.map),
            self.mode,
            self.matches,
            self.duration_s / 60.0,
            self.bots.join(", ")
        )
    }

    pub(super) fn verdict(&self) -> String {
        let decisive = self.decisive_item.map(|row| &self.items[row]);
        match decisive.and_then(|item| Some((item, item.holder_wins?))) {
            Some((item, wins)) => format!(
                "One item decides the match: whoever has {} wins {} of fights against who has not.",
                named(item),
                percent(Some(wins.value as f32))
            ),
            None => "No one item is shown to decide the match.".into(),
        }
    }

    /// What a mapper may want to change, the gravest first.
    pub(super) fn findings(&self) -> Vec<String> {
        let with = |reach| self.items.iter().filter(move |item| item.reach == reach);
        let majors = || self.items.iter().filter(|it| it.major && it.reach != Reach::Unreachable);
        let blocked =
            |item: &Item| format!("{}, as {}", named(item), item.reason.unwrap_or_default());
        let mut unreachable = Vec::from_iter(with(Reach::Unreachable));
        unreachable.sort_by_key(|item| !item.major);
        let area = |it: &Area| {
            format!(
                "around {}, {:.1}% of the map",
                place(it.origin.into()),
                it.share_of_map * 100.0
            )
        };
        let uncontested = majors().filter(|it| it.pickups >= TELLING_PICKUPS && it.contested == 0);
        let lists = [
            listed("Cannot be reached", unreachable.into_iter().map(blocked)),
            listed("Traps, with no way out on foot", self.traps.iter().map(area)),
            listed("Only a long jump or a rocket jump reaches", with(Reach::ByTrick).map(named)),
            listed("Taken only by luck", with(Reach::ByChance).map(named)),
            listed("Never taken", majors().filter(|it| it.pickups == 0).map(named)),
            listed("Never contested", uncontested.map(named)),
            listed("Dead areas", self.dead_areas.iter().map(area)),
        ];
        lists.into_iter().flatten().collect()
    }

    /// The major ones, each with its row of all.
    pub(super) fn item_rows(&self) -> impl Iterator<Item = (usize, Vec<String>)> {
        let cells = |item: &Item| {
            let contested = (item.pickups > 0).then(|| item.contested as f32 / item.pickups as f32);
            let wins = item.holder_wins.map_or("-".into(), |it| {
                let [value, low, high] = [it.value, it.low, it.high].map(|it| it * 100.0);
                format!("{value:.0}% ({low:.0} to {high:.0})")
            });
            let taken = format!("{:.1}", item.pickups as f32 / self.matches as f32);
            vec![named(item), taken, percent(contested), wins]
        };
        self.items.iter().enumerate().filter(|it| it.1.major).map(move |(row, it)| (row, cells(it)))
    }

    pub(super) fn spawn_rows(&self) -> impl Iterator<Item = Vec<String>> {
        let seconds = |time: Option<f32>| time.map_or("-".into(), |it| format!("{it:.1} s"));
        let supply =
            move |it: &Supply| format!("{} ({})", seconds(it.median_s), seconds(it.route_s));
        (1..).zip(&self.spawns).map(move |(number, it): (u32, &Spawn)| {
            vec![
                format!("{number} {}", place(it.origin.into())),
                it.lives.to_string(),
                supply(&it.weapon),
                supply(&it.armour),
                percent(it.early_death_rate),
                percent(it.early_death_share),
            ]
        })
    }

    pub(super) fn spawn_note() -> String {
        format!(
            "Times are the bots' median, and in brackets a straight run's. A death within {EARLY_S} s is early."
        )
    }
}

/// For a terminal.
impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let table = |header: &[&str], rows: Vec<Vec<String>>| {
            let header = Vec::from_iter(header.iter().map(|&cell| cell.to_owned()));
            aligned(&[vec![header], rows].concat())
        };
        writeln!(f, "{}", self.setting())?;
        let Self { kills_per_match: kills, suicides_per_match: suicides, .. } = self;
        writeln!(f, "{kills:.1} kills and {suicides:.1} suicides a match. {}", self.verdict())?;
        self.findings().iter().try_for_each(|finding| writeln!(f, "{finding}"))?;
        writeln!(f, "\n{}\n", table(&ITEM_HEADER, self.item_rows().map(|it| it.1).collect()))?;
        write!(f, "{}\n{}", table(&SPAWN_HEADER, self.spawn_rows().collect()), Self::spawn_note())
    }
}
