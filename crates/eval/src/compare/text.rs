//! The report for a terminal, and the words that the page shares with it.

use super::figure::{Evidence, Figure};
use super::questions::Topic;
use super::{Difference, MapReport, Player, Report};
use fragmime_report::aligned;
use std::fmt;

impl Report {
    /// Whose play, and how much of it, the report rests on.
    pub(super) fn basis(&self) -> String {
        let [a, b] = [&self.a, &self.b].map(|Player { name, matches, minutes, .. }| {
            format!(
                "{name}: {minutes:.1} minutes in {matches} match{}",
                if *matches == 1 { "" } else { "es" }
            )
        });
        let maps = Vec::from_iter(self.maps.iter().map(|map| map.title.as_str())).join(", ");
        let maps = if maps.is_empty() { maps } else { format!(" On {maps}.") };
        format!("{a}. {b}. Matches with both: {}.{maps}", self.shared_matches)
    }

    pub(super) fn caveat(&self) -> &'static str {
        match self.resampled {
            "matches" => "Luck is judged by how the figures vary from match to match.",
            _ => {
                "With so few matches, luck is judged from minute to minute: on another day they may play otherwise."
            }
        }
    }

    /// The figures of one map's places, or the general ones.
    pub(super) fn figures_of(
        &self,
        map: Option<&MapReport>,
        topic: Topic,
    ) -> impl Iterator<Item = &Figure> {
        let map = map.map(|map| map.title.clone());
        self.figures.iter().filter(move |it| it.map == map && it.question.topic == topic)
    }

    fn write_table(
        &self,
        f: &mut fmt::Formatter,
        map: Option<&MapReport>,
        topics: &[Topic],
    ) -> fmt::Result {
        let mut rows = Vec::new();
        for &topic in topics {
            let is_shown =
                |it: &&Figure| map.is_some() || !it.question.is_detail || topic == Topic::Accuracy;
            let mut figures = self.figures_of(map, topic).filter(is_shown).peekable();
            if figures.peek().is_some() {
                let [a, b] = self.names().map(String::from);
                rows.extend([vec![], vec![topic.title().into(), a, b]]);
            }
            rows.extend(figures.map(|Figure { question, a, b, evidence, .. }| {
                let [a, b] = [a, b].map(|answer| question.unit.number(answer.estimate.value));
                let evidence = (*evidence != Evidence::Unproven).then(|| evidence.word().into());
                [format!("  {}", question.label), a, b].into_iter().chain(evidence).collect()
            }));
        }
        writeln!(f, "{}", aligned(&rows))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}\n{}", self.verdict, self.basis(), self.caveat())?;
        if !self.differences.is_empty() {
            writeln!(f, "\nDifferences, the largest first:")?;
        }
        for Difference { text, figure } in &self.differences {
            writeln!(f, "  {:13}  {text}", figure.evidence.word())?;
        }
        self.write_table(f, None, &Topic::ALL)?;
        for map in &self.maps {
            writeln!(f, "\nOn {}", map.title)?;
            self.write_table(f, Some(map), &[Topic::Fights, Topic::Items])?;
            for departures in &map.routes {
                writeln!(f, "\nUsual route from {}", departures.spawn)?;
                for (player, name) in self.names().into_iter().enumerate() {
                    if let Some((way, lives)) = departures.usual(player) {
                        writeln!(f, "  {name}: {way} ({lives})")?;
                    }
                }
            }
        }
        f.write_str("\nA stack is the damage that it takes to kill a player. A fight counts if it ends in a kill.")
    }
}
