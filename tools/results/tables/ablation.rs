//! What does each layer contribute?

use super::{held_out_scores, yardstick, yardstick_header};
use crate::Result;
use crate::figures::{Figures, accuracy, kills, median, speed, total};
use crate::fixture::{Recipe, Side};
use crate::lab::Lab;
use crate::table::{self, count, number};
use fragmime_bot::Layer;

const MAP: &str = "dm6";
const LAYERS: [Layer; 4] = [Layer::Strategy, Layer::Tactics, Layer::Reaction, Layer::Motion];

pub fn ablation(lab: &mut Lab) -> Result<()> {
    let layers = [None].into_iter().chain(LAYERS.map(Some));
    let rows: Vec<_> = layers.map(|without| row(lab, without)).collect::<Result<_>>()?;
    let method = "The dm6 bots of the likeness table, with one layer off, play themselves once a fold. \
                  Medians over the folds; kills and armours are both players'. The last column sums one \
                  duel a fold against the whole bot: this bot's frags, and then the whole bot's.";
    let after = ["Speed", "Kills", "Armours", "Lightning hits, %", "Rocket hits, %", "Frags"];
    let header = [&["Without"][..], &yardstick_header(), &after].concat();
    table::print("Ablation", method, &header, &rows);
    Ok(())
}

fn row(lab: &mut Lab, without: Option<Layer>) -> Result<Vec<String>> {
    let site = lab.site(MAP)?;
    let bot = |fold, without| Side::Learned(Recipe { without, ..Recipe::of(site.all_but(fold)) });
    let mut play = |opponent_without| {
        let duel = |fold| lab.duel([bot(fold, without), bot(fold, opponent_without)], 0);
        lab.play(MAP, &Vec::from_iter(site.folds().map(duel)))
    };
    let (matches, contests) = (play(without)?, play(None)?);
    let frags = [0, 1].map(|side| count(total(&contests, |it| it[side].tally.frags as f32)));
    let mut cells = vec![without.map_or("Nothing", Layer::name).to_owned()];
    cells.extend(yardstick(&held_out_scores(&site, &matches)?).into_iter().map(|it| number(it, 2)));
    cells.push(number(median(&matches, |played| speed(played)), 0));
    cells.push(count(median(&matches, |played| kills(played))));
    cells.push(count(median(&matches, |played| total(played, Figures::armours))));
    cells.extend(["lg", "rl"].map(|gun| number(median(&matches, |it| accuracy(it, gun)), 0)));
    cells.push(frags.join(" / "));
    Ok(cells)
}
