//! The evaluation as one HTML page.

mod maps;
mod terminal;
mod verdict;

use crate::behaviour::Behaviour;
use crate::evaluation::Side;
use crate::titles::title;
use crate::{Evaluation, Habit, Measure, Missing, Spread, Summary, Topic};
use fragmime_core::Effect;
use fragmime_report::{Colour, Page, Row, Series, Svg, histograms};
use fragmime_world::World;
use maps::Maps;
use std::collections::BTreeSet;
use verdict::{Headline, brackets};

const SIDES: [&str; 2] = ["Candidate", "Reference"];
const COLOURS: [Colour; 2] = [Colour::RED, Colour::BLUE];
const SIGNS: [Topic; 6] =
    [Topic::Hands, Topic::Respawn, Topic::Gaze, Topic::FireRate, Topic::Pace, Topic::Timing];

impl Evaluation {
    /// A page that needs no other file. With a `world`, the heat maps lie over its floor plan.
    pub fn html(&self, heading: &str, world: Option<&World>) -> String {
        let mut page = Page::new(heading);
        let maps = Maps::new([&self.candidate, &self.humans], world);
        self.overview(&mut page);
        self.findings(&mut page);
        self.signs(&mut page);
        self.team_play(&mut page);
        self.movement(&mut page, &maps);
        self.combat(&mut page, &maps);
        self.weapons(&mut page);
        page.heading("Items");
        page.figures(
            self.plot("From an armour's return to taking it", |c| &c.timing.armour_waits_s),
        );
        self.habit_table(&mut page, &[Topic::Pickups]);
        page.html()
    }

    fn overview(&self, page: &mut Page) {
        page.verdict(&self.verdict());
        let tile = |Headline { name, figure, interval, meaning }| {
            (figure, format!("{name} {interval}: {meaning}."))
        };
        page.headlines(&Vec::from_iter(self.headlines().into_iter().map(tile)));
        self.warnings.iter().for_each(|warning| page.warning(warning));
        for (name, side) in SIDES.iter().zip(self.sides()) {
            let names = Vec::from_iter(side.names.iter().cloned()).join(", ");
            let (minutes, map) = (side.sample.minutes(), &side.setting.map);
            let tracks =
                format!("{} track{}", side.tracks, if side.tracks == 1 { "" } else { "s" });
            page.paragraph(&format!(
                "{name}: {names} ({tracks}, {minutes:.1} minutes alive on {map})."
            ));
        }
        let track = "A track is one player in one match.";
        page.paragraph(&format!("{track} {}", self.notes().join(" ")));
    }

    fn findings(&self, page: &mut Page) {
        let tells = self.classifier.iter().flat_map(|classifier| &classifier.tells);
        if tells.clone().next().is_some() {
            page.heading("What the classifier goes by");
            page.paragraph(
                "It sees only movement and view, 5 s at a time. The strongest tell comes first, \
                 with the AUC that it would give alone.",
            );
            page.numbered_list(tells.map(|tell| {
                format!("{} AUC {:.2} {}", tell.text, tell.auc, brackets(tell.auc_interval, 2))
            }));
        }
        page.heading("What gives this player away");
        page.paragraph(if self.giveaways.is_empty() {
            "No single measure does. They compare only distributions, so watch a match too."
        } else {
            "The worst comes first. A ratio says how many times farther the player is from these \
             people than they are from one another."
        });
        page.numbered_list(self.giveaways.iter().map(|it| {
            format!("{} Ratio {:.1} {}", it.text, it.ratio, brackets(it.ratio_interval, 1))
        }));
    }

    fn signs(&self, page: &mut Page) {
        page.heading("Signs that a player sees");
        page.paragraph(
            "In all tables a shaded row stands out from people, and a higher ratio is less human. \
             A heavy weapon is the rocket launcher, lightning gun or railgun, while the launcher is \
             owned. Quick and slow respawns are the 10th and 90th percentiles. A near wall is within \
             48 units. Powerups are timed whoever takes them.",
        );
        table(page, self.signs_shown());
    }

    fn team_play(&self, page: &mut Page) {
        if self.team_habits().next().is_none() {
            return;
        }
        page.heading("Team play");
        page.paragraph(
            "A first-person demo shows teammates only at times, so in every recording a teammate \
             counts only while no wall is in between. Two go for the same item when the player \
             reaches it within 5 s and the teammate is closing in on it too. A teammate lacks a \
             weapon unless they were heard to take or fire it in this life.",
        );
        table(page, self.team_habits());
        let distances = self.sides().map(|side| &side.behaviour.team.distances[..]);
        page.figures(overlay("Distance to the nearest teammate in sight", "units", distances));
    }

    fn signs_shown(&self) -> impl Iterator<Item = &Habit> {
        self.habits_of(&SIGNS).filter(|habit| !self.is_team_timing(habit))
    }

    /// None unless the candidate has teammates.
    fn team_habits(&self) -> impl Iterator<Item = &Habit> {
        let own =
            self.habits_of(&[Topic::Team]).filter(|_| self.candidate.behaviour.team.has_teammates);
        own.chain(self.habits_of(&[Topic::Timing]).filter(|habit| self.is_team_timing(habit)))
    }

    /// In a team game, taking the powerups in time is the team's work.
    fn is_team_timing(&self, habit: &Habit) -> bool {
        let items = self.candidate.setting.rules.game.spec().items.iter();
        let mut powerups = items.filter(|item| matches!(item.effect, Effect::Powerup(_)));
        self.candidate.behaviour.team.has_teammates
            && habit.topic == Topic::Timing
            && powerups.any(|item| habit.name.rsplit('.').next() == Some(item.name))
    }

    fn habits_of(&self, topics: &[Topic]) -> impl Iterator<Item = &Habit> {
        topics.iter().flat_map(|&topic| {
            self.habits.iter().filter(move |habit| habit.topic == topic && is_worth_a_row(habit))
        })
    }

    fn movement(&self, page: &mut Page, maps: &Maps) {
        page.heading("Movement");
        page.paragraph(
            "The distance is from the candidate to all the humans. The floor is a typical human's \
             distance to the other demos. Their ratio is about 1 for a person, and higher is less \
             human. The score is the geometric mean of the ratios. A player is 56 units tall.",
        );
        let cell = |value: f32, interval, decimals: usize| {
            format!("{value:.decimals$}\n{}", brackets(interval, decimals))
        };
        let mean =
            |it: Option<Summary>| it.map_or("".into(), |it| cell(it.mean, it.mean_interval, 1));
        let rows = self.yardstick.measures.iter().map(|(measure, row)| Row {
            cells: vec![
                format!("{}\n{}, {}", measure.name(), measure.quantity(), measure.unit()),
                cell(row.ratio, row.ratio_interval, 2),
                cell(row.distance, row.distance_interval, 1),
                cell(row.floor, row.floor_interval, 1),
                mean(row.candidate),
                mean(row.humans),
            ],
            marked: self.giveaways.iter().any(|giveaway| giveaway.name == measure.name()),
        });
        page.table(
            &["Measure", "Ratio", "Distance", "Floor", "Candidate's mean", "Reference's mean"],
            rows,
        );
        let landmarks = BTreeSet::from_iter(self.humans.setting.landmarks.iter().map(|it| it.0));
        let short_names = landmarks.into_iter().filter(|name| title(name) != *name);
        let key = String::from_iter(short_names.map(|name| format!(" {name}: {}.", title(name))));
        page.paragraph(&format!("The maps are seen from above, and dots are items.{key}"));
        page.figures(maps.time());
        page.colour_key(&[0, 1].map(|side| (COLOURS[side], SIDES[side])));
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
        if self.sides().iter().any(|side| !side.behaviour.kills.is_empty()) {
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
        if !self.sides().iter().all(|side| side.behaviour.has_sight) {
            page.paragraph("Ranges and aim need the map, which tells who was in view.");
        }
        for topic in [Topic::WeaponUse, Topic::Accuracy, Topic::Aim] {
            self.habit_table(page, &[topic]);
        }
    }

    fn habit_table(&self, page: &mut Page, topics: &[Topic]) {
        table(page, self.habits_of(topics));
    }

    fn plot(&self, title: &str, seconds: fn(&Behaviour) -> &[f32]) -> Option<Svg> {
        overlay(title, "seconds", self.sides().map(|side| seconds(&side.behaviour)))
    }

    fn sides(&self) -> [&Side; 2] {
        [&self.candidate, &self.humans]
    }
}

fn table<'a>(page: &mut Page, habits: impl Iterator<Item = &'a Habit>) {
    let rows = Vec::from_iter(habits.map(habit_row));
    if !rows.is_empty() {
        page.table(&["Measure", "Candidate", "Reference's range", "Ratio", "Their median"], rows);
    }
}

fn overlay(title: &str, unit: &str, values: [&[f32]; 2]) -> Option<Svg> {
    let series = [0, 1].map(|i| Series { name: SIDES[i], colour: COLOURS[i], values: values[i] });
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
    let own = |value| format!("{}\n{}", unit.show(value), unit.brackets(habit.candidate_interval));
    let theirs = |it: Spread| format!("{}\ntracks: {}", unit.show_range(it), it.tracks);
    let ratio = |ratio: f32| format!("{ratio:.1}\n{}", brackets(habit.ratio_interval, 1));
    Row {
        cells: vec![
            habit.label.clone(),
            habit.candidate.map_or_else(|| excuse(habit.candidate_missing), own),
            humans.map_or_else(|| excuse(habit.humans_missing), theirs),
            habit.ratio.map(ratio).unwrap_or_default(),
            humans.map(|humans| unit.show(humans.median)).unwrap_or_default(),
        ],
        marked: habit.unusual,
    }
}
