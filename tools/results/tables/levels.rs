//! Does each `--skill` beat the one below, and is a weak bot weak as a person is?

use crate::Result;
use crate::figures::{Figures, accuracy, speed, total};
use crate::lab::Lab;
use crate::sides::{self, SCORE_HEADER, Sides};
use crate::table::{self, mean, number};
use fragmime_bot::Bot;
use rayon::prelude::*;

const MAP: &str = "aerowalk";
const SKILLS: [f32; 5] = [0.1, 0.3, 0.5, 0.75, 1.0];
/// Pace and armours depend on the opponent, so all levels are measured against this one.
const COMMON_OPPONENT: f32 = 0.5;

pub fn levels(lab: &mut Lab) -> Result<()> {
    let site = lab.site(MAP)?;
    let stage = Bot::base().stage(&site.world, Bot::base().rules)?;
    let series = |skills: [f32; 2]| -> Result<Vec<Sides>> {
        let play = |seed| {
            let recording = sides::play(skills.map(|it| (&stage, it)), 1, lab.minutes, seed)?;
            Ok(sides::halves(Figures::all(&recording, &site.world)))
        };
        lab.seeds().into_par_iter().map(play).collect()
    };
    let mut rows = Vec::new();
    for (at, skill) in SKILLS.into_iter().enumerate() {
        let mut cells = vec![skill.to_string()];
        cells.extend(match at.checked_sub(1) {
            Some(below) => sides::score(&series([skill, SKILLS[below]])?),
            None => SCORE_HEADER.map(|_| "-".into()),
        });
        let own = sides::players(&series([skill, COMMON_OPPONENT])?, 0);
        cells.push(mean(own.chunks(1).map(speed), 0));
        cells.extend(
            [&["ra"][..], &["ra", "ya"]]
                .map(|items| mean(own.iter().map(|it| taken(it, items)), 1)),
        );
        cells.push(number(accuracy(&own, "lg"), 0));
        rows.push(cells);
    }
    let method = "The bundled bot on aerowalk. Each level plays the one below it, and then, for \
                  the other columns, skill 0.5.";
    let after = ["Speed, units/s", "Red armours", "Red and yellow", "Lightning hits, %"];
    table::print("Skill levels", method, &[&["Skill"][..], &SCORE_HEADER, &after].concat(), &rows);
    Ok(())
}

fn taken(player: &Figures, items: &[&str]) -> f32 {
    total(items, |item| *player.tally.pickups.get(item).unwrap_or(&0) as f32)
}
