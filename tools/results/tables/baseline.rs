//! Does the bot beat a scripted player that aims about as well?

use crate::Result;
use crate::figures::{accuracy, median, total};
use crate::fixture::{Recipe, Side};
use crate::lab::{Lab, Played};
use crate::table::{self, count, marked, number};

const MAPS: [&str; 2] = ["dm6", "dm4"];

pub fn baseline(lab: &mut Lab) -> Result<()> {
    let mut rows = Vec::new();
    for map in MAPS {
        let site = lab.site(map)?;
        let cases = site.folds().flat_map(|fold| lab.seeds().map(move |seed| (fold, seed)));
        let fixtures = cases.map(|(fold, seed)| {
            lab.duel([Side::Learned(Recipe::of(site.all_but(fold))), Side::Baseline], seed)
        });
        rows.push(row(map, &lab.play(map, &Vec::from_iter(fixtures))?));
    }
    let method = "The bots of the likeness table play duels against `scripted:baseline`. Each cell is \
                  the bot's figure, and then the baseline's. The bot should have more frags.";
    let header = [
        "Map",
        "Matches",
        "Won",
        "Median frags",
        "Total frags",
        "Lightning hits, %",
        "Rocket hits, %",
    ];
    table::print("Against the baseline", method, &header, &rows);
    Ok(())
}

fn row(map: &str, matches: &[Played]) -> Vec<String> {
    let frags = |played: &Played, side: usize| played[side].tally.frags as f32;
    let contest = |figure: &dyn Fn(usize) -> f32| {
        marked(format!("{} / {}", count(figure(0)), count(figure(1))), figure(0) > figure(1))
    };
    let hits = |weapon| {
        let players = |side: usize| Vec::from_iter(matches.iter().map(|it| it[side].clone()));
        [0, 1].map(|side| number(accuracy(&players(side), weapon), 0)).join(" / ")
    };
    vec![
        map.to_owned(),
        matches.len().to_string(),
        contest(&|side| total(matches, |it| f32::from(frags(it, side) > frags(it, 1 - side)))),
        contest(&|side| median(matches, |played| frags(played, side))),
        contest(&|side| total(matches, |played| frags(played, side))),
        hits("lg"),
        hits("rl"),
    ]
}
