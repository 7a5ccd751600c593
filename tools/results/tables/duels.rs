//! Bots trained on one demo each: do they move, fight and collect?

use crate::Result;
use crate::figures::{Figures, kills, median, most, speed, still, total};
use crate::fixture::Recipe;
use crate::lab::{Lab, Played};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{self, count, number};
use crate::travel::Travel;

/// The map, and the target for kills.
const DUELS: [(&str, f32); 5] =
    [("dm2", 5.0), ("dm3", 5.0), ("dm4", 10.0), ("dm6", 10.0), ("aerowalk", 10.0)];
const TEAM_SIZE: usize = 4;

pub fn duels(lab: &mut Lab) -> Result<()> {
    let mut rows = Vec::new();
    for (map, least_kills) in DUELS {
        for (row, demo) in lab.site(map)?.demos.iter().enumerate() {
            let matches = self_play(lab, map, Recipe(vec![row]), 1)?;
            let lava = |played: &Played| most(played, |player| player.travel.lava_deaths as f32);
            rows.push(vec![
                format!("{map}/{}", demo.name),
                AtLeast(least_kills).mark(median(&matches, |played| kills(played)), 0),
                AtMost(5.0).mark(median(&matches, |played| still(played)), 1),
                number(median(&matches, |played| speed(played)), 0),
                AtMost(5.0).mark(median(&matches, lava), 0),
            ]);
        }
    }
    let method = "A bot trained on one demo plays a duel with itself. Medians over the seeds. \
                  Kills are both players', and deaths in lava the worse player's.";
    table::print(
        "From one demo",
        method,
        &["Demo", "Kills", "Still, %", "Speed, units/s", "Lava"],
        &rows,
    );
    lifts_and_water(lab)
}

fn self_play(
    lab: &mut Lab,
    map: &'static str,
    bot: Recipe,
    team_size: usize,
) -> Result<Vec<Played>> {
    let fixtures = lab.seeds().map(|seed| lab.against_itself(bot.clone(), team_size, seed));
    lab.play(map, &Vec::from_iter(fixtures))
}

fn lifts_and_water(lab: &mut Lab) -> Result<()> {
    let site = lab.site("dm3")?;
    let matches = self_play(lab, "dm3", Recipe(site.folds().collect()), TEAM_SIZE)?;
    let people = site.people(site.folds());
    let scale = (2 * TEAM_SIZE) as f32 * lab.minutes as f32 / total(&people, |it| it.minutes);
    let sum = |players: &Played, figure: fn(Travel) -> u32| {
        total(players, |player| figure(player.travel) as f32)
    };
    let counts: [fn(Travel) -> u32; 3] =
        [|it| it.lift_rides, |it| it.water_exits, |it| it.drownings];
    let [rides, exits, drownings] = counts.map(|figure| median(&matches, |it| sum(it, figure)));
    let longest = |players: &[Figures]| number(most(players, |it| it.travel.longest_swim_s), 0);
    let [rides, exits] = [rides, exits].map(|value| AtLeast(1.0).beside(value, 0));
    let bots = vec!["Bots".into(), rides, exits, count(drownings), longest(&matches.concat())];
    let mut humans = vec!["People".into()];
    humans.extend(counts.map(|figure| number(sum(&people, figure) * scale, 0)));
    humans.push(longest(&people));
    let method = "4on4 on dm3. Counts are for all eight players of a match: the bots' median over the \
                  seeds, and people's scaled to such a match. The longest swim is of all matches.";
    let header = ["Players", "Lift rides", "Exits from water", "Drownings", "Longest swim, s"];
    table::print("Lifts and water", method, &header, &[bots, humans]);
    Ok(())
}
