//! How like a left-out demo is a bot that was trained on the others?

use super::{held_out_scores, yardstick, yardstick_header};
use crate::Result;
use crate::figures::{accuracy, median, most, still};
use crate::fixture::{Recipe, Side};
use crate::lab::{Lab, Played};
use crate::site::Site;
use crate::table::Target::{self, AtMost, Between};
use crate::table::{self, number};

/// With the size of a team. The duel maps have targets for aim, and demos of Frogbots.
const MAPS: [(&str, usize); 3] = [("dm6", 1), ("dm4", 1), ("dm3", 4)];
const DECIMALS: [usize; 10] = [2, 2, 2, 2, 2, 2, 2, 1, 0, 0];

/// For each column but the last.
type Targets = [Target; DECIMALS.len()];

pub fn likeness(lab: &mut Lab) -> Result<()> {
    let mut targets = vec!["".into(), "Target".into()];
    targets.extend(bot_targets(true).map(|target| target.to_string()));
    targets.push(String::new());
    let mut rows = vec![targets];
    for (map, team_size) in MAPS {
        rows.extend(rows_of(lab, map, team_size)?);
    }
    let method = "Each demo is left out in turn, and a bot trained on the others plays itself: duels, \
                  and 4on4 on dm3. It is scored against the left-out demo alone, with the floor from \
                  all the demos, and so are the references. Medians over folds and seeds; the six \
                  measures are ratios. The targets for hits do not apply to dm3.";
    let after = ["Still, %", "Lightning hits, %", "Rocket hits, %", "Worst fold's score"];
    let header = [&["Map", "Players"][..], &yardstick_header(), &after].concat();
    table::print("Likeness", method, &header, &rows);
    Ok(())
}

fn bot_targets(has_aim: bool) -> Targets {
    let aim = |low| if has_aim { Between(low, 45.0) } else { Target::None };
    let [score, ratio, still] = [1.2, 2.0, 5.0].map(AtMost);
    [score, ratio, ratio, ratio, ratio, ratio, ratio, still, aim(20.0), aim(15.0)]
}

fn rows_of(lab: &mut Lab, map: &'static str, team_size: usize) -> Result<Vec<Vec<String>>> {
    let (site, is_duel) = (lab.site(map)?, team_size == 1);
    let mut self_play = |side: &dyn Fn(usize) -> Side| {
        let cases = site.folds().flat_map(|fold| lab.seeds().map(move |seed| (fold, seed)));
        let fixtures = cases.map(|(fold, seed)| lab.against_itself(side(fold), team_size, seed));
        lab.play(map, &Vec::from_iter(fixtures))
    };
    let bots = self_play(&|fold| Side::Learned(Recipe::of(site.all_but(fold))))?;
    let others = site.folds().map(|fold| site.people(site.all_but(fold))).collect();
    let mut references = vec![("The other demos' people", others)];
    if is_duel {
        references.push(("Frogbots", vec![site.frogbots()?.players; site.demos.len()]));
    }
    references.push(("Scripted baseline", self_play(&|_| Side::Baseline)?));
    let mut rows = vec![row(&site, "**Bot**", &bots, bot_targets(is_duel))?];
    for (name, matches) in references {
        rows.push(row(&site, name, &matches, [Target::None; _])?);
    }
    Ok(rows)
}

fn row(site: &Site, name: &str, matches: &[Played], targets: Targets) -> Result<Vec<String>> {
    let scores = held_out_scores(site, matches)?;
    let mut figures = yardstick(&scores);
    figures.push(median(matches, |played| still(played)));
    figures.extend(["lg", "rl"].map(|weapon| median(matches, |played| accuracy(played, weapon))));
    let folds = Vec::from_iter(scores.chunks(scores.len() / site.demos.len()));
    let mut cells = vec![site.name.to_owned(), name.to_owned()];
    let columns = figures.into_iter().zip(targets).zip(DECIMALS);
    cells.extend(columns.map(|((figure, target), decimals)| target.mark(figure, decimals)));
    cells.push(number(most(&folds, |fold| median(fold, |it| it.score)), 2));
    Ok(cells)
}
