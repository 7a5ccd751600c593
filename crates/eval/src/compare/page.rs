//! The report as one HTML page.

use super::figure::{Answer, Evidence, Figure};
use super::pictures::{PLAYER_COLOURS, Pictures};
use super::questions::{Topic, Unit};
use super::spawns::{OPENING_S, PATH_S};
use super::{Difference, MapReport, Report};
use fragmime_report::{Page, Row};
use fragmime_world::World;

/// The others get only tables, so that an archive's page stays small.
const MAX_PICTURED_MAPS: usize = 6;

impl Report {
    /// A page that needs no other file. `world` gives a map by the name that the demos have for it.
    pub fn html<'a>(&self, world: impl Fn(&str) -> Option<&'a World>) -> String {
        let [a, b] = self.names();
        let mut page = Page::new(&format!("{a} beside {b}"));
        page.verdict(&self.verdict);
        page.paragraph(&format!("{} {}", self.basis(), self.caveat()));
        self.warnings.iter().for_each(|warning| page.warning(warning));
        self.add_differences(&mut page);
        page.heading("All the figures");
        page.paragraph(
            "Under each figure is the range that holds its true value 95 times in 100. Shaded rows \
             differ clearly or probably. A figure is missing where either player has too few cases. \
             Distances are in map units: a player is 56 tall, and runs about 300 a second.",
        );
        for topic in Topic::ALL {
            self.add_table(
                &mut page,
                Some(topic.title()),
                note(topic),
                self.figures_of(None, topic),
            );
        }
        for (number, map) in self.maps.iter().enumerate() {
            let pictures = (number < MAX_PICTURED_MAPS)
                .then(|| Pictures::new(map, self.names(), world(&map.setting.map)));
            self.add_map(&mut page, map, pictures.as_ref());
        }
        page.html()
    }

    fn add_differences(&self, page: &mut Page) {
        if self.differences.is_empty() {
            return;
        }
        page.heading("What they do differently");
        let rows = self.differences.iter().map(|Difference { text, figure }| Row {
            cells: vec![text.clone(), figure.evidence.word().into()],
            marked: figure.evidence != Evidence::Unproven,
        });
        page.prose_table(&["The largest first", "Evidence"], rows);
        page.paragraph(
            "Of the clear differences, at most one in 20 is expected to be luck, and of the probable \
             ones up to one in four. The others are wide but rest on too little play: more demos \
             would tell.",
        );
    }

    fn add_map(&self, page: &mut Page, map: &MapReport, pictures: Option<&Pictures>) {
        let ([a, b], figures) = (self.names(), |topic| self.figures_of(Some(map), topic));
        page.heading(&format!("On {}", map.title));
        page.paragraph(&format!(
            "Places are named after the nearest major item. The plans are seen from above, with north up{}.",
            if map.has_geometry { "" } else { "; without the map's file, the grey is where the players went" }
        ));
        page.subheading("Where each wins and loses fights");
        page.paragraph("A fight is placed where the player stood when it ended.");
        page.figures(pictures.into_iter().flat_map(Pictures::fights));
        self.add_table(page, None, "", figures(Topic::Fights));
        let control = "A player's share of all the times that anybody took the item.";
        self.add_table(page, Some("Control of the items"), control, figures(Topic::Items));
        self.add_table(page, Some(Topic::Places.title()), "", figures(Topic::Places));
        page.figures(pictures.into_iter().flat_map(Pictures::time));
        if map.routes.is_empty() {
            return;
        }
        page.subheading("Routes from each spawn");
        page.paragraph(&format!(
            "The commonest route and how many lives took it, by the first major items taken within {OPENING_S} s. The plans show \
             the first {PATH_S} s of lives from the most used spawns; a dashed line is a teleport."
        ));
        let rows = map.routes.iter().map(|departures| {
            let usual = |player| {
                departures
                    .usual(player)
                    .map_or("-".into(), |(way, lives)| format!("{way}\n{lives}"))
            };
            Row { cells: vec![departures.spawn.clone(), usual(0), usual(1)], marked: false }
        });
        page.prose_table(&["From", a, b], rows);
        page.colour_key(&[(PLAYER_COLOURS[0], a), (PLAYER_COLOURS[1], b)]);
        page.figures(pictures.into_iter().flat_map(Pictures::routes));
        self.add_table(
            page,
            None,
            "",
            figures(Topic::Routes).filter(|it| it.evidence != Evidence::Unproven),
        );
    }

    fn add_table<'a>(
        &self,
        page: &mut Page,
        title: Option<&str>,
        note: &str,
        figures: impl Iterator<Item = &'a Figure>,
    ) {
        let ([a, b], rows) = (self.names(), Vec::from_iter(figures.map(row)));
        if rows.is_empty() {
            return;
        }
        title.inspect(|title| page.subheading(title));
        if !note.is_empty() {
            page.paragraph(note);
        }
        page.table(&["", a, b], rows);
    }
}

fn row(Figure { question, a, b, evidence, .. }: &Figure) -> Row {
    let marked = *evidence != Evidence::Unproven;
    let unit = question.unit;
    let cell = |Answer { estimate, .. }: &Answer| {
        let [value, low, high] =
            [estimate.value, estimate.low, estimate.high].map(|it| unit.number(it));
        if estimate.high.is_finite() {
            format!("{value}\n{low}\u{a0}to\u{a0}{high}")
        } else {
            value
        }
    };
    let counts = match unit {
        Unit::Share => Some(format!("{}/{} and {}/{}", a.count, a.of, b.count, b.of)),
        Unit::PerMinute => Some(format!("{} and {} in all", a.count, b.count)),
        _ => None,
    };
    let evidence = marked.then(|| format!("a {} difference", evidence.word()));
    let detail = Vec::from_iter(counts.into_iter().chain(evidence)).join("; ");
    Row { cells: vec![format!("{}\n{detail}", question.label), cell(a), cell(b)], marked }
}

fn note(topic: Topic) -> &'static str {
    match topic {
        Topic::Fights => {
            "A fight is an exchange of hits that ends in a kill. Height and stack are those at its \
             first hit. A stack is the damage that it takes to kill a player: health and armour."
        }
        Topic::Accuracy => {
            "The share of shots, or of lightning cells, that hurt an opponent, splash included. The \
             range is to the opponent nearest to the crosshair. Hits are inferred in demos that do \
             not record them."
        }
        Topic::Weapons => "A weapon's use is its share of the time spent firing.",
        Topic::Items => {
            "Late is from an item's return to its pickup. An item that had lain there for longer \
             than it stays away was not being timed, and does not count."
        }
        Topic::Pace => {
            "Of the time alive. Standing is under 15% of the running speed, a walk under 80%, and \
             a run under 115%. Faster takes jumping."
        }
        Topic::Routes | Topic::Places => "",
    }
}
