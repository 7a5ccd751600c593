//! What a training used and made.

use crate::{MapData, Report, TrainSettings};
use fragmime_bot::Bot;
use fragmime_bot::policy::{DECISION_S, Gun};
use fragmime_dataset::selection::{MAX_LINES, Skipped};
use std::collections::BTreeMap;
use std::fmt;

pub const MAP_ADDS_TO_WAYPOINTS: &str =
    "doors and liquids, and the items, spawns and ways that nobody used";
const MAP_ADDS: [(&str, &str); 5] = [
    ("waypoints", MAP_ADDS_TO_WAYPOINTS),
    ("tactics", "true lines of sight; they were guessed from where players and shots went"),
    ("reaction", "exactly when the players could see each other"),
    ("motion", "long jumps and rocket jumps, and truer keys beside walls"),
    ("practice", "self-play on this map"),
];

#[derive(Clone, Debug)]
pub struct Summary {
    /// The file, the player, their minutes of living play, and whether their commands had to be recovered.
    used: Vec<(String, String, f32, bool)>,
    minutes: f32,
    pub skipped: Vec<Skipped>,
    learned: Vec<(&'static str, String)>,
    missing_maps: Vec<String>,
    pub(crate) practice: Report,
}

impl Summary {
    pub(crate) fn new(
        bot: &Bot,
        maps: &[MapData],
        skipped: Vec<Skipped>,
        settings: &TrainSettings,
        loss: f32,
    ) -> Self {
        let tracks = || maps.iter().flat_map(|map| &map.tracks);
        let used = tracks().map(|it| {
            let role = if it.wanted { "" } else { " (only where data is thin)" };
            (it.file.clone(), format!("{}{role}", it.player), it.minutes, !it.has_commands)
        });
        let decisions = || tracks().flat_map(|track| &track.samples.decisions);
        let fight_minutes =
            decisions().filter(|it| it.in_contact).count() as f32 * DECISION_S / 60.0;
        let shots = decisions().filter(|it| matches!(it.action.gun, Gun::Fire(_))).count();
        let total = |count: fn(&MapData) -> usize| maps.iter().map(count).sum::<usize>();
        let (nodes, edges) = (
            total(|it| it.knowledge.graph.nodes.len()),
            total(|it| it.knowledge.graph.edges.len()),
        );
        let (states, goals) =
            (total(|it| it.knowledge.goals.states.len()), total(|it| it.knowledge.goals.chosen()));
        let jumps = total(|it| it.knowledge.skills.len());
        let rocket_jumps =
            total(|it| it.knowledge.skills.iter().filter(|it| it.blast.is_some()).count());
        let (policy, long_jumps) = (&bot.policy, jumps - rocket_jumps);
        let start = match (settings.base, settings.fitting_base()) {
            (None, _) => "from nothing",
            (_, None) => "from nothing, as the base has other sizes than the configuration",
            _ => "from the base",
        };
        let learned = vec![
            ("waypoints", format!("{nodes} nodes, {edges} edges")),
            (
                "strategy",
                format!("{states} states, {goals} goals, from {} trips", total(|it| it.segments)),
            ),
            (
                "reaction",
                format!(
                    "{} cells, from {fight_minutes:.1} minutes of fights and {shots} shots",
                    policy.som.len()
                ),
            ),
            (
                "motion",
                format!(
                    "{} primitives, {long_jumps} long jumps, {rocket_jumps} rocket jumps",
                    policy.primitives.len()
                ),
            ),
            ("cloning", format!("{start}, to {loss:.2} nats a decision")),
        ];
        let missing = bot.maps.iter().filter(|map| map.lacked_map);
        Self {
            used: used.collect(),
            minutes: maps.iter().map(MapData::minutes).sum(),
            skipped,
            learned,
            missing_maps: missing.map(|map| map.name.clone()).collect(),
            practice: Report::default(),
        }
    }

    /// Of living play, without that of people who only fill gaps.
    pub fn minutes(&self) -> f32 {
        self.minutes
    }

    fn list_tracks(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.used.iter().try_for_each(|(file, player, minutes, recovered)| {
            let remark = if *recovered { ", commands recovered" } else { "" };
            writeln!(out, "  {minutes:5.1}  {player} in {file}{remark}")
        })
    }

    /// Those with most minutes.
    fn list_people(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut people = BTreeMap::<&str, (f32, usize)>::new();
        for (_, player, minutes, _) in &self.used {
            let total = people.entry(player).or_default();
            *total = (total.0 + minutes, total.1 + 1);
        }
        let mut people = Vec::from_iter(people);
        people.sort_by(|(_, one), (_, other)| other.0.total_cmp(&one.0));
        let rest = people.split_off(people.len().min(MAX_LINES));
        for (player, (minutes, demos)) in people {
            let plural = if demos == 1 { "" } else { "s" };
            writeln!(out, "  {minutes:5.1}  {player} in {demos} demo{plural}")?;
        }
        let minutes: f32 = rest.iter().map(|(_, total)| total.0).sum();
        if rest.is_empty() { Ok(()) } else { writeln!(out, "  {minutes:5.1}  {} more", rest.len()) }
    }
}

/// Long lists are summed up, except by the alternate form, `{:#}`.
impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "Used {:.1} minutes of play:", self.minutes())?;
        if out.alternate() || self.used.len() <= 2 * MAX_LINES {
            self.list_tracks(out)?;
        } else {
            self.list_people(out)?;
        }
        let (all, digest) = (&self.skipped, Skipped::digest(&self.skipped));
        let listed = if out.alternate() { all } else { &digest };
        match all.len() {
            0 => writeln!(out, "Skipped nothing.")?,
            count if count == listed.len() => writeln!(out, "Skipped:")?,
            count => writeln!(out, "Skipped {count}, which --verbose lists:")?,
        }
        listed.iter().try_for_each(|it| writeln!(out, "  {}: {}", it.what, it.why))?;
        writeln!(out, "Learned:")?;
        self.learned
            .iter()
            .try_for_each(|(layer, result)| writeln!(out, "  {layer:<10} {result}"))?;
        if let Report { hours: hours @ 0.001.., duels: [won, lost], .. } = self.practice {
            let score = format!("{won:.0} kills to {lost:.0} against its start");
            writeln!(out, "  {:<10} {hours:.1} hours of play, with {score}", "practice")?;
        }
        if self.missing_maps.is_empty() {
            return Ok(());
        }
        let map = self.missing_maps.join(", ");
        writeln!(out, "Learned without the map {map}, which would add:")?;
        MAP_ADDS.iter().try_for_each(|(layer, gain)| writeln!(out, "  {layer:<10} {gain}"))
    }
}
