//! What is it worth to know of one's teammates?

use crate::Result;
use crate::figures::Figures;
use crate::lab::Lab;
use crate::sides::{self, SCORE_HEADER};
use crate::table::{self, mean};
use fragmime_bot::{Bot, Layer};
use fragmime_core::Rules;
use rayon::prelude::*;

/// The map, the players on a side and the mode.
const GAMES: [(&str, usize, u8); 2] = [("dm6", 2, 3), ("dm3", 4, 1)];

pub fn teams(lab: &mut Lab) -> Result<()> {
    let unaware = Bot::base().clone().without(&[Layer::Team]);
    let mut rows = Vec::new();
    for (map, size, mode) in GAMES {
        let site = lab.site(map)?;
        let rules = Rules { mode, teams: true, powerups: true, ..unaware.rules };
        let stages = [Bot::base().stage(&site.world, rules)?, unaware.stage(&site.world, rules)?];
        let play = |seed| {
            let recording =
                sides::play(stages.each_ref().map(|it| (it, 1.0)), size, lab.minutes, seed)?;
            Ok(sides::halves(Figures::all(&recording, &site.world)))
        };
        let matches: Vec<_> = lab.seeds().into_par_iter().map(play).collect::<Result<_>>()?;
        let share = |it: &sides::Sides| {
            let [own, theirs] = it.each_ref().map(|side| sides::frags(side).max(0.0));
            100.0 * own / (own + theirs)
        };
        let mut cells = vec![format!("{map}, {size}on{size}")];
        cells.extend(sides::score(&matches));
        cells.push(mean(matches.iter().map(share), 1));
        rows.push(cells);
    }
    let method = "The bundled bot against itself with `--without team`.";
    let header = [&["Game"][..], &SCORE_HEADER, &["Share of the frags, %"]].concat();
    table::print("Knowing of teammates", method, &header, &rows);
    Ok(())
}
