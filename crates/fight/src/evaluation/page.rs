//! The report.

use super::{COLUMNS, Evaluation, Measured, Role, figure};
use crate::Action;
use crate::measures::{HeatMap, mean};
use crate::utility::action_name;
use fragmime_report::{Colour, HeatGrid, Page, Row, Series, Svg, histograms, matrix};

const MEANINGS: [&str; 4] = [
    "Similarity (Liu) compares how often two matches have each run of one to three actions. \
     A recorded player's is between its own matches, which is about the most to hope for.",
    "Cosine (Ito) compares the actions on every three frames in a row, so it mostly tells how \
     the time is spent.",
    "Hits are attacks that landed, not those that were blocked. A fighter that never looks at \
     its opponent can still be similar, so read the two together.",
    "Places is the share of time around the opponent that a fighter has in common with the \
     recorded players.",
];

impl Evaluation {
    /// `conditions` says how the matches came about.
    pub fn to_html(&self, conditions: &str) -> String {
        let names = |role| Vec::from_iter(self.in_role(role).map(|it| it.name.as_str()));
        let [judged, recorded] = [Role::Candidate, Role::Reference].map(|role| match names(role) {
            few if few.len() <= 3 => few.join(", "),
            many => format!(
                "{} {}",
                many.len(),
                if role == Role::Candidate { "fighters" } else { "players" }
            ),
        });
        let mut page = Page::new(&format!("{judged} beside {recorded}"));
        page.paragraph(conditions);
        self.warnings.iter().for_each(|warning| page.warning(warning));
        if let [only] = Vec::from_iter(self.in_role(Role::Candidate))[..] {
            page.headlines(&self.headlines(only));
        }
        let row = |(role, cells)| Row { cells, marked: role == Role::Reference };
        page.table(&COLUMNS, self.rows().map(row));
        MEANINGS.into_iter().for_each(|meaning| page.paragraph(meaning));

        page.heading("Who resembles whom");
        page.paragraph(
            "The cosine between every two players. On the diagonal, it is between the first and \
             the second half of one player's matches.",
        );
        let everybody = Vec::from_iter(self.players.iter().map(|player| player.name.as_str()));
        page.figures([matrix("Cosine between players", &everybody, &self.matrix)]);

        page.heading("Where they are");
        page.paragraph(
            "The stage from the side, in squares of half a unit. Darker is more time, on one \
             scale for all players.",
        );
        page.figures(self.heat_maps());
        page.heading("How far they keep from the opponent");
        page.figures(self.distances());
        page.heading("Actions a match");
        self.add_actions(&mut page);
        page.html()
    }

    fn shown(&self) -> impl Iterator<Item = &Measured> {
        self.in_role(Role::Reference).chain(self.in_role(Role::Candidate))
    }

    fn headlines(&self, candidate: &Measured) -> Vec<(String, String)> {
        let headline = |name: &str, decimals, of: fn(&Measured) -> Option<f64>| {
            let recorded = figure(mean(self.in_role(Role::Reference).filter_map(of)), decimals);
            (figure(of(candidate), decimals), format!("{name} (recorded: {recorded})"))
        };
        vec![
            headline("similarity", 2, |it| it.similarity),
            headline("cosine", 2, |it| it.cosine),
            headline("hits a match", 1, |it| Some(it.effectiveness.hits_a_match())),
            headline("actions a hit", 1, |it| it.effectiveness.actions_a_hit()),
        ]
    }

    fn heat_maps(&self) -> Vec<Svg> {
        let draw = |player: &Measured, of: fn(&Measured) -> &HeatMap, what: &str, middle| {
            let all = self.shown().flat_map(|player| of(player).rows.as_flattened());
            let grid = HeatGrid {
                title: &format!("{}, {what}", player.name),
                shares: of(player).rows.as_flattened(),
                columns: HeatMap::COLUMNS,
                hottest: all.copied().fold(0.0, f32::max),
                labels: &["-10", "-5", middle, "5", "10"],
            };
            grid.draw()
        };
        let both = |player| {
            [
                draw(player, |it| &it.on_stage, "on the stage", "0"),
                draw(player, |it| &it.around_opponent, "around the opponent", "opponent"),
            ]
        };
        self.shown().flat_map(both).collect()
    }

    fn distances(&self) -> Vec<Svg> {
        let recorded = self.in_role(Role::Reference).flat_map(|player| &player.distances);
        let recorded = Vec::from_iter(recorded.copied());
        let beside_recorded = |player: &Measured| {
            let series = [
                Series { name: "recorded", colour: Colour::BLUE, values: &recorded },
                Series { name: &player.name, colour: Colour::RED, values: &player.distances },
            ];
            histograms(&player.name, "units", &series)
        };
        self.in_role(Role::Candidate).map(beside_recorded).collect()
    }

    fn add_actions(&self, page: &mut Page) {
        let names = self.shown().map(|player| player.name.as_str());
        let row = |action: Action| {
            let rate = |player: &Measured| {
                let count = player.actions[action.index()];
                let rate = count as f64 / player.effectiveness.matches as f64;
                figure((count > 0).then_some(rate), 1)
            };
            let cells = [action_name(action).into()].into_iter().chain(self.shown().map(rate));
            Row { cells: cells.collect(), marked: false }
        };
        let is_taken = |action: &Action| self.shown().any(|it| it.actions[action.index()] > 0);
        let header = Vec::from_iter(["Action"].into_iter().chain(names));
        page.table(&header, Action::ALL.into_iter().filter(is_taken).map(row));
    }
}
