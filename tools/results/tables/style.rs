//! Is one person's bot nearer to that person than to their rival?

use crate::Result;
use crate::figures::{Figures, median};
use crate::fixture::{Fixture, Recipe, Side};
use crate::lab::Lab;
use crate::site::Site;
use crate::table::{self, marked, number};
use fragmime_eval::{Measure, Score};

const MAP: &str = "povdmm4";
const PEOPLE: [&str; 2] = ["Jean", "LuchteN"];
const MEASURES: [Measure; 4] = [Measure::Place, Measure::Slip, Measure::Pitch, Measure::Climb];
const FOLDS: usize = 2;

/// Somebody's play, and the fold that it is judged in.
type Case = (usize, Vec<Figures>);

pub fn style(lab: &mut Lab) -> Result<()> {
    let site = lab.site(MAP)?;
    let demo_ms = median(&site.demos, |demo| demo.recording.match_ms.len() as f32);
    let duration_ms = lab.minutes.min((demo_ms / 60_000.0).round().max(1.0) as u32) * 60_000;
    let cases = (0..FOLDS).flat_map(|fold| lab.seeds().map(move |seed| (fold, seed)));
    let (folds, fixtures): (Vec<_>, Vec<_>) = cases
        .map(|(fold, seed)| {
            let recipe = Recipe::of(demos(&site, fold, false));
            let bots = PEOPLE.map(|name| Recipe { player: Some(name), ..recipe.clone() });
            (fold, Fixture { duration_ms, ..lab.duel(bots.map(Side::Learned), seed) })
        })
        .unzip();
    let matches = lab.play(MAP, &fixtures)?;
    let mut rows = Vec::new();
    for (person, name) in PEOPLE.into_iter().enumerate() {
        let bot = matches.iter().map(|played| vec![played[person].clone()]);
        let bot: Vec<Case> = folds.iter().copied().zip(bot).collect();
        rows.push(row(&site, format!("**{name} bot**"), person, &bot)?);
        let taught = (0..FOLDS).flat_map(|fold| {
            tracks(&site, person, fold, false).into_iter().map(move |track| (fold, vec![track]))
        });
        rows.push(row(&site, format!("{name} in person"), person, &Vec::from_iter(taught))?);
    }
    let method = format!(
        "On {MAP}, every other demo is left out, and then the rest. A bot of each person, trained on \
         what remains, plays the other's for {} minutes. Each cell is the distance to the own \
         person's left-out matches, and then to the other person's; the first should be the smaller. \
         Medians over folds and seeds. The reference is each of the person's own training matches.",
        duration_ms / 60_000
    );
    let header = [&["Player"][..], &MEASURES.map(Measure::name)].concat();
    table::print("Style", &method, &header, &rows);
    Ok(())
}

fn demos(site: &Site, fold: usize, left_out: bool) -> Vec<usize> {
    site.folds().filter(|demo| (demo % FOLDS == fold) == left_out).collect()
}

fn tracks(site: &Site, person: usize, fold: usize, left_out: bool) -> Vec<Figures> {
    let mut people = site.people(demos(site, fold, left_out));
    people.retain(|player| player.name.contains(PEOPLE[person]));
    people
}

fn row(site: &Site, name: String, person: usize, cases: &[Case]) -> Result<Vec<String>> {
    let against = |person| -> Result<Vec<Score>> {
        let score = |(fold, play): &Case| site.score(play, &tracks(site, person, *fold, true));
        cases.iter().map(score).collect()
    };
    let scores = [against(person)?, against(1 - person)?];
    let cell = |measure| {
        let distance = |score: &Score| score.measures[&measure].distance;
        let [own, other] = scores.each_ref().map(|scores| median(scores, distance));
        marked(format!("{} / {}", number(own, 1), number(other, 1)), own < other)
    };
    Ok([name].into_iter().chain(MEASURES.map(cell)).collect())
}
