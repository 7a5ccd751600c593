//! What a training used and made.

use super::observe::Findings;
use super::{Lesson, Material};
use crate::Bot;
use fragmime_core::TICK_S;
use fragmime_dataset::selection::{MAX_LINES, Skipped};
use std::collections::BTreeMap;
use std::fmt;

pub const MAP_ADDS_TO_WAYPOINTS: &str =
    "doors and liquids, and the items, spawns and ways that nobody used";
const MAP_ADDS: [(&str, &str); 4] = [
    ("waypoints", MAP_ADDS_TO_WAYPOINTS),
    ("tactics", "true lines of sight; they were guessed from where players and shots went"),
    ("reaction", "exactly when the players could see each other"),
    ("motion", "long jumps and rocket jumps, which need practice, and truer keys beside walls"),
];

#[derive(Clone, Debug)]
pub struct Summary {
    /// The file, the player, their minutes of living play, and whether their commands had to be recovered.
    used: Vec<(String, String, f32, bool)>,
    minutes: f32,
    pub skipped: Vec<Skipped>,
    learned: Vec<(&'static str, String)>,
    /// Its name, if it was missing.
    missing_map: Option<String>,
}

impl Summary {
    pub(super) fn new(
        bot: &Bot,
        material: &Material,
        errands: usize,
        findings: &[Findings],
    ) -> Self {
        let used = material.lessons.iter().map(|lesson| {
            let player = lesson.recording.player(lesson.player);
            let role = if lesson.wanted { "" } else { " (only where data is thin)" };
            (
                lesson.source.to_owned(),
                format!("{}{role}", player.name),
                lesson.minutes(),
                player.commands.command.is_empty(),
            )
        });
        let fight_ticks = findings
            .iter()
            .flat_map(|found| found.in_contact.iter().flatten())
            .filter(|&&in_contact| in_contact);
        let fight_minutes = fight_ticks.count() as f32 * TICK_S / 60.0;
        let shots = findings
            .iter()
            .flat_map(|found| &found.samples)
            .filter(|sample| sample.shot.is_some())
            .count();
        let (graph, strategy) = (&bot.graph, &bot.strategy);
        let reaction = match &bot.reaction.fight {
            Some(fight) => format!(
                "{} cells, from {fight_minutes:.1} minutes of fights and {shots} shots",
                fight.cell_count()
            ),
            None => {
                "none: the demos hold too little fighting, so this bot will not fight".to_owned()
            }
        };
        let primitives = bot.motion.primitives.as_ref().map_or(0, |primitives| primitives.len());
        let rocket_jumps = bot.motion.skills.iter().filter(|skill| skill.blast.is_some()).count();
        let learned = vec![
            ("waypoints", format!("{} nodes, {} edges", graph.nodes.len(), graph.edges.len())),
            (
                "strategy",
                format!(
                    "{} states, {} goals, from {errands} errands",
                    strategy.states.len(),
                    strategy.goals.all.len()
                ),
            ),
            ("reaction", reaction),
            (
                "motion",
                format!(
                    "{primitives} primitives, {} long jumps, {rocket_jumps} rocket jumps",
                    bot.motion.skills.len() - rocket_jumps
                ),
            ),
        ];
        let wanted = material.lessons.iter().filter(|lesson| lesson.wanted);
        let minutes = wanted.map(Lesson::minutes).sum();
        let missing_map = bot.lacked_map.then(|| bot.map.clone());
        Self {
            used: used.collect(),
            minutes,
            skipped: material.skipped.clone(),
            learned,
            missing_map,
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
        let Some(map) = &self.missing_map else { return Ok(()) };
        writeln!(out, "Learned without the map {map}, which would add:")?;
        MAP_ADDS.iter().try_for_each(|(layer, gain)| writeln!(out, "  {layer:<10} {gain}"))
    }
}
