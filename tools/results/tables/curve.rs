//! How much play does a bot need to learn from?

use super::{held_out_scores, yardstick, yardstick_header};
use crate::Result;
use crate::figures::{kills, median, speed, still};
use crate::fixture::{Recipe, Side};
use crate::lab::Lab;
use crate::table::{self, count, number};

const MAP: &str = "dm6";
const MINUTES: [u32; 5] = [1, 2, 5, 10, 20];

pub fn curve(lab: &mut Lab) -> Result<()> {
    let amounts = MINUTES.map(Some).into_iter().chain([None]);
    let rows: Vec<_> = amounts.map(|minutes| row(lab, minutes)).collect::<Result<_>>()?;
    let method = "The dm6 folds of the likeness table, trained on an equal stretch from the middle of \
                  each training demo. Each bot plays itself once. Medians over the folds.";
    let (before, after) = (["Minutes", "Of them alive"], ["Speed", "Still, %", "Kills"]);
    let header = [&before[..], &yardstick_header(), &after].concat();
    table::print("Minutes of training data", method, &header, &rows);
    Ok(())
}

fn row(lab: &mut Lab, minutes: Option<u32>) -> Result<Vec<String>> {
    let site = lab.site(MAP)?;
    let recipe = |fold| Recipe { minutes, ..Recipe::of(site.all_but(fold)) };
    let recipes: Vec<_> = site.folds().map(recipe).collect();
    let alive = median(&lab.bench(MAP)?.train(&recipes)?, |trained| trained.minutes);
    let fixtures = recipes.into_iter().map(|bot| lab.against_itself(Side::Learned(bot), 1, 0));
    let matches = lab.play(MAP, &Vec::from_iter(fixtures))?;
    let mut cells = vec![minutes.map_or("All".into(), |it| it.to_string()), number(alive, 1)];
    cells.extend(yardstick(&held_out_scores(&site, &matches)?).into_iter().map(|it| number(it, 2)));
    cells.push(number(median(&matches, |played| speed(played)), 0));
    cells.push(number(median(&matches, |played| still(played)), 1));
    cells.push(count(median(&matches, |played| kills(played))));
    Ok(cells)
}
