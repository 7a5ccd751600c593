//! The report.

use super::words::{action_phrase, learner_meaning};
use super::{COLUMNS, Evaluation, Measured, Role, figure};
use crate::Action;
use crate::measures::{HeatMap, mean};
use fragmime_report::{Colour, HeatGrid, Page, Row, Series, Svg, histograms, matrix};

#[rustfmt::skip]
const MEANINGS: [(&str, &str); 7] = [
    ("Similarity", "How alike two matches are in their runs of one to three actions, from 0 (nothing in \
        common) to 1 (the same counts). Nobody plays two matches alike, so a recorded player's own, \
        which is between its matches, is about the most to hope for."),
    ("Give-aways", "The habits that set a player apart from the recorded ones. Fewer is better."),
    ("Cosine", "How alike two players spend their time, by the actions on every three frames in a row, \
        from 0 to 1. It is the easier of the two to meet."),
    ("Hits a match, hits taken", "Attacks that landed, not those that were blocked. A fighter that never \
        looks at its opponent can still be similar, so its hits should be near the recorded ones too."),
    ("Actions a hit", "All actions over all hits. Lower is more economical; nearer to the recorded is more alike."),
    ("Places", "The share of time around the opponent that is in common with the recorded players, from 0 to 1."),
    ("Nearest to", "The recorded player with whom the cosine is highest."),
];

impl Evaluation {
    /// A page that needs no other file.
    pub fn to_html(&self) -> String {
        let [judged, recorded] = [Role::Candidate, Role::Reference].map(|role| self.named(role));
        let mut page = Page::new(&format!("{judged} beside {recorded}"));
        page.verdict(&self.overall_verdict());
        self.scripted_note().iter().chain(&self.warnings).for_each(|warning| page.warning(warning));
        if let [only] = Vec::from_iter(self.in_role(Role::Candidate))[..] {
            page.headlines(&self.headlines(only));
            self.add_giveaways(&mut page);
            self.add_measures(&mut page);
        } else {
            self.add_measures(&mut page);
            self.add_giveaways(&mut page);
        }
        page.heading("What the words mean");
        let learners =
            self.learners.iter().map(|&learner| (learner.name(), learner_meaning(learner)));
        let script = ("scripted:", "A fighter that follows rules written into the program.");
        page.definitions(MEANINGS.into_iter().chain(learners).chain([script]));

        page.heading("Who resembles whom");
        page.paragraph(
            "The cosine between every two players; darker blue is more alike. Columns go by the \
             rows' numbers. On the diagonal, it is between the first and the second half of one \
             player's matches.",
        );
        let everybody = Vec::from_iter(self.players.iter().map(|player| player.name.as_str()));
        page.figures([matrix("Cosine between players", &everybody, &self.matrix)]);

        page.heading("Where they are");
        page.paragraph(
            "The stage from the side, in body widths. All players' plots are on one scale.",
        );
        let shades = [(0.1, "seldom"), (0.5, "often"), (1.0, "most often")];
        page.colour_key(&shades.map(|(level, word)| (Colour::heat(level), word)));
        page.figures(self.heat_maps());
        page.heading("How far they keep from the opponent");
        page.paragraph("The share of time at each distance.");
        page.figures(self.distances());
        page.heading("Actions a match");
        self.add_actions(&mut page);
        page.html()
    }

    fn add_measures(&self, page: &mut Page) {
        page.heading("The measures");
        let row = |(role, cells)| Row { cells, marked: role == Role::Reference };
        page.table(&COLUMNS, self.rows().map(row));
        page.colour_key(&[(Colour::MARK, "the recorded players, whom the others should resemble")]);
        self.conditions.iter().for_each(|conditions| page.paragraph(conditions));
    }

    fn add_giveaways(&self, page: &mut Page) {
        page.heading("Give-aways");
        if self.players.iter().all(|player| player.giveaways.is_empty()) {
            return page.paragraph(
                "None was found in hits, distance, the use of time or any one action. \
                 These are only averages, so watch a match too.",
            );
        }
        page.paragraph(
            "The worst comes first. The second figure is the recorded players'. The ratio is the \
             gap over how much their own matches vary; from 2 on it counts.",
        );
        let is_alone = self.in_role(Role::Candidate).count() == 1;
        for player in self.in_role(Role::Candidate) {
            if !is_alone {
                page.subheading(&player.name);
                page.paragraph(&self.verdict_on(player));
            }
            let giveaways = player.giveaways.iter();
            page.numbered_list(giveaways.map(|it| format!("{} (Ratio {:.1})", it.text, it.ratio)));
        }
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
            (
                figure(candidate.similarity, 2),
                format!(
                    "similarity, from 0 to 1 (recorded: {})",
                    figure(self.reference_similarity, 2)
                ),
            ),
            headline("cosine, from 0 to 1", 2, |it| it.cosine),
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
            histograms(&player.name, "body widths", &series)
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
            let cells = [action_phrase(action).into()].into_iter().chain(self.shown().map(rate));
            Row { cells: cells.collect(), marked: false }
        };
        let is_taken = |action: &Action| self.shown().any(|it| it.actions[action.index()] > 0);
        let header = Vec::from_iter(["Action"].into_iter().chain(names));
        page.table(&header, Action::ALL.into_iter().filter(is_taken).map(row));
    }
}
