//! The evaluation as one HTML page.

mod maps;
mod terminal;
mod verdict;

use crate::conduct::Conduct;
use crate::evaluation::Side;
use crate::{Evaluation, Habit, Measure, Missing, Summary, Topic, Unit};
use fragmime_report::{Colour, Page, Row, Series, Svg, histograms};
use fragmime_world::World;
use maps::Maps;

const SIDES: [&str; 2] = ["Candidate", "Humans"];
const SIGNS: [Topic; 6] =
    [Topic::Hands, Topic::Respawn, Topic::Gaze, Topic::FireRate, Topic::Pace, Topic::Timing];

impl Evaluation {
    /// A page that needs no other file. With a `world`, the heat maps lie over its floor plan.
    pub fn html(&self, title: &str, world: Option<&World>) -> String {
        let mut page = Page::new(title);
        let maps = Maps::new([&self.candidate, &self.humans], world);
        self.overview(&mut page);
        self.movement(&mut page, &maps);
        self.combat(&mut page, &maps);
        self.weapons(&mut page);
        page.heading("Items");
        page.figures(
            self.plot("From an armour's return to taking it", |c| &c.timing.armour_waits_s),
        );
        self.habit_table(&mut page, &[Topic::Timing, Topic::Pickups]);
        page.html()
    }

    fn overview(&self, page: &mut Page) {
        for (name, side) in SIDES.iter().zip([&self.candidate, &self.humans]) {
            let names = Vec::from_iter(side.names.iter().cloned()).join(", ");
            let (minutes, map) = (side.sample.minutes(), &side.setting.map);
            let tracks =
                format!("{} track{}", side.tracks, if side.tracks == 1 { "" } else { "s" });
            page.paragraph(&format!(
                "{name}: {names} ({tracks}, {minutes:.1} minutes alive on {map})."
            ));
        }
        let (low, high) = (self.human_scores.low, self.human_scores.high);
        let still = Unit::Share.show_range(self.human_still);
        page.headlines(&[
            (
                format!("{:.2}", self.yardstick.score),
                format!("score; the humans: {low:.2} to {high:.2}"),
            ),
            (Unit::Share.show(self.yardstick.still), format!("still; the humans: {still}")),
        ]);
        self.warnings.iter().for_each(|warning| page.warning(warning));
        page.heading("What gives this player away");
        page.paragraph(if self.giveaways.is_empty() {
            "None of these measures does. They compare only distributions, so watch a match too."
        } else {
            "The worst comes first. A ratio says how many times farther the player is from these \
             people than they are from one another."
        });
        page.numbered_list(
            self.giveaways.iter().map(|g| format!("{} (Ratio {:.1})", g.text, g.ratio)),
        );
    }

    fn movement(&self, page: &mut Page, maps: &Maps) {
        page.heading("Movement");
        page.paragraph(
            "The distance is from the candidate to all the humans. The floor is a typical human's \
             distance to the other demos. The score is the geometric mean of their ratios.",
        );
        let mean =
            |summary: Option<Summary>| summary.map_or("".into(), |s| format!("{:.1}", s.mean));
        let rows = self.yardstick.measures.iter().map(|(measure, row)| Row {
            cells: vec![
                format!("{} ({})", measure.name(), measure.unit()),
                mean(row.candidate),
                mean(row.humans),
                format!("{:.1}", row.distance),
                format!("{:.1}", row.floor),
                format!("{:.2}", row.ratio),
            ],
            marked: self.giveaways.iter().any(|giveaway| giveaway.name == measure.name()),
        });
        page.table(
            &["Measure", "Candidate's mean", "Humans' mean", "Distance", "Floor", "Ratio"],
            rows,
        );
        page.figures(maps.time());
        page.figures(Measure::ALL.into_iter().filter_map(|measure| {
            let [own, theirs] = self.sides().map(|side| side.sample.values(measure));
            overlay(measure.quantity(), measure.unit(), [own.values(), theirs.values()])
        }));
    }

    fn combat(&self, page: &mut Page, maps: &Maps) {
        page.heading("Combat");
        self.habit_table(page, &[Topic::Trigger, Topic::Survival, Topic::KillPlaces]);
        let reactions = self.plot("From first sight to first shot", |c| &c.reactions_s);
        page.figures(reactions.into_iter().chain(self.plot("Length of a life", |c| &c.lives_s)));
        if self.sides().iter().any(|side| !side.conduct.kills.is_empty()) {
            page.figures(maps.kills());
        }
    }

    fn weapons(&self, page: &mut Page) {
        page.heading("Weapons");
        page.paragraph(
            "A weapon's share is of the time spent firing at that range. Accuracy is the share of \
             shots that hurt an opponent, inferred in demos that do not record hits. Aim \
             is the median angle from the crosshair to the opponent at a shot. Weapons that are \
             hardly used are left out.",
        );
        if !self.sides().iter().all(|side| side.conduct.has_sight) {
            page.paragraph("Ranges and aim need the map, which tells who was in view.");
        }
        for topic in [Topic::WeaponUse, Topic::Accuracy, Topic::Aim] {
            self.habit_table(page, &[topic]);
        }
    }

    fn habit_table(&self, page: &mut Page, topics: &[Topic]) {
        let of = |topic: &Topic| {
            let topic = *topic;
            self.habits.iter().filter(move |habit| habit.topic == topic && is_worth_a_row(habit))
        };
        let rows: Vec<Row> = topics.iter().flat_map(of).map(habit_row).collect();
        if !rows.is_empty() {
            page.table(
                &["Measure", "Candidate", "Humans' median", "Their range", "Tracks", "Ratio"],
                rows,
            );
        }
    }

    fn plot(&self, title: &str, seconds: fn(&Conduct) -> &[f32]) -> Option<Svg> {
        overlay(title, "seconds", self.sides().map(|side| seconds(&side.conduct)))
    }

    fn sides(&self) -> [&Side; 2] {
        [&self.candidate, &self.humans]
    }
}

fn overlay(title: &str, unit: &str, values: [&[f32]; 2]) -> Option<Svg> {
    let colours = [Colour::RED, Colour::BLUE];
    let series = [0, 1].map(|i| Series { name: SIDES[i], colour: colours[i], values: values[i] });
    values.iter().any(|values| !values.is_empty()).then(|| histograms(title, unit, &series))
}

fn is_worth_a_row(habit: &Habit) -> bool {
    let highest = [habit.candidate, habit.humans.map(|humans| humans.high)];
    let highest = highest.into_iter().flatten().reduce(f32::max);
    match (habit.topic, highest) {
        (Topic::WeaponUse, _) => highest.is_some_and(|share| share >= 0.05),
        (Topic::FireRate, _) => highest.is_some_and(|rate| rate >= 1.0),
        (Topic::Timing, None) => false,
        (Topic::Accuracy, None) => {
            !habit.by_range && habit.candidate_missing == Some(Missing::Damage)
        }
        (Topic::Aim, None) => false,
        _ => true,
    }
}

fn habit_row(habit: &Habit) -> Row {
    let excuse = |missing: Option<Missing>| missing.map(|why| why.to_string()).unwrap_or_default();
    let Habit { unit, humans, .. } = *habit;
    Row {
        cells: vec![
            habit.label.clone(),
            habit.candidate.map_or_else(|| excuse(habit.candidate_missing), |own| unit.show(own)),
            humans.map_or_else(|| excuse(habit.humans_missing), |humans| unit.show(humans.median)),
            humans.map(|humans| unit.show_range(humans)).unwrap_or_default(),
            humans.map(|humans| humans.tracks.to_string()).unwrap_or_default(),
            habit.ratio.map(|ratio| format!("{ratio:.1}")).unwrap_or_default(),
        ],
        marked: habit.unusual,
    }
}
