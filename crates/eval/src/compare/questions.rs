//! The figures that are asked of both players, and the words for them.

use super::counts::{Circumstance, Count};
use super::items::{ON_TIME_S, is_major};
use super::places::MapPlaces;
use super::spawns::{HEADING_S, OPENING_S};
use crate::behaviour::Reach;
use crate::titles::title;
use fragmime_core::{Effect, Game, WeaponId};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Topic {
    Fights,
    Accuracy,
    Weapons,
    Items,
    Routes,
    Places,
    Pace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Unit {
    /// Of shots, fights or other things that are counted.
    Share,
    ShareOfTime,
    PerMinute,
    PointsPerMinute,
    Points,
    Seconds,
    UnitsPerSecond,
    DegreesPerSecond,
}

/// A figure is the sum of `part` over the sum of `whole`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Question {
    pub name: String,
    pub topic: Topic,
    pub label: String,
    pub unit: Unit,
    /// What the player with the higher figure does.
    #[serde(skip)]
    pub claim: String,
    /// Figures of one family tell much the same story, so only one is among the differences.
    #[serde(skip)]
    pub family: String,
    /// A breakdown by range, place or circumstance.
    #[serde(skip)]
    pub is_detail: bool,
    #[serde(skip)]
    pub part: Count,
    #[serde(skip)]
    pub whole: Count,
}

impl Topic {
    pub const ALL: [Self; 7] = [
        Self::Fights,
        Self::Accuracy,
        Self::Weapons,
        Self::Items,
        Self::Routes,
        Self::Places,
        Self::Pace,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Fights => "Fights",
            Self::Accuracy => "Accuracy",
            Self::Weapons => "Choice of weapon",
            Self::Items => "Items",
            Self::Routes => "After spawning",
            Self::Places => "Where they stay",
            Self::Pace => "Pace",
        }
    }
}

impl Unit {
    pub fn number(self, value: f64) -> String {
        match self {
            Self::Share | Self::ShareOfTime => format!("{:.0}%", value * 100.0),
            Self::PerMinute | Self::Seconds => format!("{value:.1}"),
            _ => format!("{value:.0}"),
        }
    }

    pub fn suffix(self) -> &'static str {
        match self {
            Self::Share | Self::ShareOfTime | Self::Points => "",
            Self::PerMinute | Self::PointsPerMinute => " a minute",
            Self::Seconds => " s",
            Self::UnitsPerSecond => " units/s",
            Self::DegreesPerSecond => " degrees/s",
        }
    }
}

impl Question {
    fn in_family(&mut self, family: impl Into<String>) -> &mut Self {
        self.family = family.into();
        self
    }

    fn detail(&mut self, is_detail: bool) -> &mut Self {
        self.is_detail = is_detail;
        self
    }
}

/// Questions of one topic.
struct List(Topic, Vec<Question>);

impl List {
    /// `words` are the name, the label and the claim.
    fn ask(&mut self, unit: Unit, part: Count, whole: Count, words: [&str; 3]) -> &mut Question {
        let [name, label, claim] = words.map(String::from);
        let (topic, family) = (self.0, name.clone());
        self.1.push(Question {
            name,
            topic,
            label,
            unit,
            claim,
            family,
            is_detail: false,
            part,
            whole,
        });
        self.1.last_mut().expect("it was just added")
    }

    fn fights_won(&mut self, when: Circumstance, name: &str, phrase: &str) -> &mut Question {
        let (label, claim) = (format!("Fights won{phrase}"), format!("wins more fights{phrase}"));
        self.ask(Unit::Share, Count::FightsWon(when), Count::Fights(when), [name, &label, &claim])
    }
}

/// Those that mean the same on any map.
pub(super) fn general(game: Game) -> Vec<Question> {
    [fights(), accuracy(game), weapons(game), items(game), spawning(game), pace()].concat()
}

#[rustfmt::skip]
fn fights() -> Vec<Question> {
    use {Circumstance::*, Count::*};
    let mut list = List(Topic::Fights, Vec::new());
    list.fights_won(Any, "fights_won", "").in_family("score");
    list.ask(Unit::PerMinute, Kills(None), Minutes, ["kills", "Kills a minute", "kills more"]).in_family("score");
    list.ask(Unit::PerMinute, Deaths, Minutes, ["deaths", "Deaths a minute", "dies more"]).in_family("score");
    list.ask(Unit::PerMinute, Suicides, Minutes, ["suicides", "Suicides a minute", "has more suicides"]);
    let mut damage = |count, words, family| _ = list.ask(Unit::PointsPerMinute, count, MinutesWithDamage, words).in_family(family);
    damage(DamageDealt, ["damage.dealt", "Damage dealt a minute", "deals more damage"], "damage");
    damage(DamageTaken, ["damage.taken", "Damage taken a minute", "takes more damage"], "damage");
    damage(DamageToSelf, ["damage.self", "Self-damage a minute", "takes more self-damage"], "self");
    list.ask(Unit::Share, Fights(HitFirst), FightsWithOpening,
        ["first_hit", "Fights opened with the first hit", "lands the first hit of more fights"]);
    for (when, name, phrase) in [
        (HitFirst, "hit_first", " after hitting first"),
        (Above, "above", " from above"),
        (Level, "level", " on level ground"),
        (Below, "below", " from below"),
        (Stronger, "stronger", " with the bigger stack"),
        (Weaker, "weaker", " with the smaller stack"),
    ] {
        list.fights_won(when, &format!("fights_won.{name}"), phrase).in_family("score").detail(true);
    }
    list.1
}

/// Each weapon at each range and at any: its title, and the endings of a figure's name and label.
fn by_range(
    game: Game,
) -> impl Iterator<Item = (WeaponId, Option<Reach>, &'static str, String, String)> {
    game.weapon_ids().flat_map(move |weapon| {
        let short = game.weapon(weapon).name;
        [None].into_iter().chain(Reach::ALL.map(Some)).map(move |reach| {
            let name = reach.map_or(short.into(), |reach| format!("{short}.{}", reach.name()));
            let phrase = reach.map_or(String::new(), |reach| format!(" {}", reach.phrase()));
            (weapon, reach, title(short), name, phrase)
        })
    })
}

fn accuracy(game: Game) -> Vec<Question> {
    let mut list = List(Topic::Accuracy, Vec::new());
    for (weapon, reach, gun, name, range) in by_range(game) {
        let words: [&str; 3] = [
            &format!("accuracy.{name}"),
            &format!("Hits with the {gun}{range}"),
            &format!("hits more often with the {gun}{range}"),
        ];
        list.ask(Unit::Share, Count::Hits(weapon, reach), Count::Shots(weapon, reach), words)
            .in_family(format!("accuracy {gun}"))
            .detail(reach.is_some());
    }
    list.1
}

fn weapons(game: Game) -> Vec<Question> {
    use Count::{FiringSeconds, Kills};
    let mut list = List(Topic::Weapons, Vec::new());
    for (weapon, reach, gun, name, range) in by_range(game) {
        let words: [&str; 3] = [
            &format!("use.{name}"),
            &format!("Use of the {gun}{range}"),
            &format!("uses the {gun} more{range}"),
        ];
        list.ask(
            Unit::ShareOfTime,
            FiringSeconds(Some(weapon), reach),
            FiringSeconds(None, reach),
            words,
        )
        .in_family(format!("use {gun}"))
        .detail(reach.is_some());
        if reach.is_none() {
            let words: [&str; 3] = [
                &format!("kills.{name}"),
                &format!("Kills with the {gun}"),
                &format!("owes more kills to the {gun}"),
            ];
            list.ask(Unit::Share, Kills(Some(weapon)), Kills(None), words)
                .in_family(format!("use {gun}"))
                .detail(true);
        }
    }
    for reach in Reach::ALL {
        let words: [&str; 3] = [
            &format!("range.{}", reach.name()),
            &format!("Firing {}", reach.phrase()),
            &format!("does more of the firing {}", reach.phrase()),
        ];
        list.ask(
            Unit::ShareOfTime,
            FiringSeconds(None, Some(reach)),
            FiringSeconds(None, None),
            words,
        )
        .in_family("range");
    }
    list.1
}

/// The short names of the items whose effect is wanted.
fn item_names(
    game: Game,
    is_wanted: impl Fn(Effect) -> bool,
) -> impl Iterator<Item = &'static str> {
    game.items().iter().filter(move |spec| is_wanted(spec.effect)).map(|spec| spec.name)
}

fn items(game: Game) -> Vec<Question> {
    use Count::*;
    let mut list = List(Topic::Items, Vec::new());
    list.ask(
        Unit::Points,
        Stack,
        StackSamples,
        ["stack", "Mean stack", "carries the bigger stack"],
    );
    let words = ["pickups.armour", "Armours a minute", "takes more armours"];
    list.ask(Unit::PerMinute, Armours, Minutes, words);
    for short in item_names(game, |effect| is_major(effect) || effect == Effect::Pack) {
        let item = title(short);
        let words: [&str; 3] = [
            &format!("pickups.{short}"),
            &format!("Pickups of the {item} a minute"),
            &format!("takes the {item} more often"),
        ];
        list.ask(Unit::PerMinute, Pickups(short), Minutes, words)
            .in_family(format!("take {short}"));
    }
    let label = format!("Items taken within {ON_TIME_S} s of their return");
    let claim = format!("takes more items within {ON_TIME_S} s of their return");
    list.ask(Unit::Share, PickupsOnTime, TimedPickups(None), ["on_time", &label, &claim]);
    for short in item_names(game, is_major) {
        let item = title(short);
        let words: [&str; 3] = [
            &format!("wait.{short}"),
            &format!("Seconds late for the {item}"),
            &format!("comes later for the {item}"),
        ];
        list.ask(Unit::Seconds, WaitSeconds(short), TimedPickups(Some(short)), words);
    }
    list.1
}

fn spawning(game: Game) -> Vec<Question> {
    let mut list = List(Topic::Routes, Vec::new());
    let words = ["respawn_delay", "Seconds before respawning", "waits longer to respawn"];
    list.ask(Unit::Seconds, Count::RespawnSeconds, Count::Respawns, words);
    openings(&mut list, game, None, "spawning");
    list.1
}

/// What comes of the first seconds, from one spawn point or from any.
fn openings(list: &mut List, game: Game, spawn: Option<usize>, from: &str) {
    let name = spawn.map_or("spawn".into(), |spawn| format!("spawn.{}", spawn + 1));
    let when = format!("within {OPENING_S} s of {from}");
    let words: [&str; 3] =
        [&format!("{name}.dies"), &format!("Dead {when}"), &format!("is more often dead {when}")];
    list.ask(Unit::Share, Count::EarlyDeaths(spawn), Count::Spawns(spawn), words)
        .in_family("early death")
        .detail(spawn.is_some());
    for short in item_names(game, is_major) {
        let item = title(short);
        let words: [&str; 3] = [
            &format!("{name}.takes.{short}"),
            &format!("Takes the {item} {when}"),
            &format!("more often takes the {item} {when}"),
        ];
        list.ask(Unit::Share, Count::EarlyPickups(spawn, short), Count::Spawns(spawn), words)
            .in_family(from)
            .detail(true);
    }
}

#[rustfmt::skip]
fn pace() -> Vec<Question> {
    use Count::*;
    let mut list = List(Topic::Pace, Vec::new());
    list.ask(Unit::UnitsPerSecond, Speed, Steps, ["speed", "Mean speed, units/s", "moves faster"]);
    // In the order of `Pace::ALL`.
    for (pace, words) in [
        ["pace.standing", "Time standing", "stands still more"],
        ["pace.walking", "Time at a walk", "spends more time at a walk"],
        ["pace.running", "Time at a run", "spends more time at a plain run"],
        ["pace.faster", "Time faster than a run", "spends more time faster than a run"],
    ].into_iter().enumerate() {
        list.ask(Unit::ShareOfTime, MomentsAtPace(pace), Moments, words).in_family("pace");
    }
    list.ask(Unit::PerMinute, Jumps, Minutes, ["jumps", "Jumps a minute", "jumps more"]);
    list.ask(Unit::DegreesPerSecond, Turn, Steps, ["turn", "Turning, degrees/s", "turns the view more"]);
    list.1
}

/// Those about the places of one map.
pub(super) fn local(game: Game, places: &MapPlaces) -> Vec<Question> {
    use Count::*;
    let [mut fights, mut items, mut routes, mut stays] =
        [Topic::Fights, Topic::Items, Topic::Routes, Topic::Places].map(|it| List(it, Vec::new()));
    for (spot, place) in places.landmarks.iter().enumerate() {
        let (number, name) = (spot + 1, &place.name);
        fights
            .fights_won(
                Circumstance::Near(spot),
                &format!("place.{number}.fights_won"),
                &format!(" near {name}"),
            )
            .in_family("score")
            .detail(true);
        let words: [&str; 3] = [
            &format!("place.{number}.control"),
            &format!("Control of {name}"),
            &format!("has more control of {name}"),
        ];
        items
            .ask(Unit::Share, OwnTakings(spot), Takings(spot), words)
            .in_family(format!("take {}", place.item.unwrap_or_default()))
            .detail(true);
        let words: [&str; 3] = [
            &format!("place.{number}.time"),
            &format!("Time near {name}"),
            &format!("spends more time near {name}"),
        ];
        stays
            .ask(Unit::ShareOfTime, Positions(Some(spot)), Positions(None), words)
            .in_family(name)
            .detail(true);
    }
    for spawn in 0..places.spawns.len() {
        let from = places.spawn_title(spawn);
        for (spot, place) in places.landmarks.iter().enumerate() {
            let words: [&str; 3] = [
                &format!("spawn.{}.heads_for.{}", spawn + 1, spot + 1),
                &format!("Near {} {HEADING_S} s after {from}", place.name),
                &format!("is more often near {} {HEADING_S} s after {from}", place.name),
            ];
            routes
                .ask(Unit::Share, Headings(spawn, spot), Spawns(Some(spawn)), words)
                .in_family(&from)
                .detail(true);
        }
        openings(&mut routes, game, Some(spawn), &from);
    }
    [fights.1, items.1, routes.1, stays.1].concat()
}
