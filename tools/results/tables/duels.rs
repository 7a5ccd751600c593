//! Bots trained on one demo each: do they move, fight and collect?

use crate::Result;
use crate::figures::{Figures, kills, least, median, most, speed, still, total};
use crate::fixture::Recipe;
use crate::lab::{Lab, Played};
use crate::table::{self, count, number};
use crate::travel::Travel;

const MAPS: [&str; 5] = ["dm2", "dm3", "dm4", "dm6", "aerowalk"];
const TEAM_SIZE: usize = 4;

pub fn duels(lab: &mut Lab) -> Result<()> {
    let mut rows = Vec::new();
    for map in MAPS {
        let mut matches = Vec::new();
        for demo in lab.site(map)?.folds() {
            matches.extend(self_play(lab, map, Recipe(vec![demo]), 1)?);
        }
        let range = |figure: fn(&Played) -> f32, decimals: usize| {
            let ends = [least(&matches, figure), most(&matches, figure)];
            ends.map(|end| number(end, decimals)).join(" to ")
        };
        rows.push(vec![
            map.to_owned(),
            range(|played| kills(played), 0),
            range(|played| still(played), 1),
            range(|played| speed(played), 0),
            range(|played| most(played, |player| player.travel.lava_deaths as f32), 0),
        ]);
    }
    let method = "A bot trained on one demo plays a duel with itself. Ranges are over the map's demos and \
                  the seeds. Kills are both players', and deaths in lava the worse player's.";
    let header = ["Map", "Kills", "Still, %", "Speed, units/s", "Lava"];
    table::print("From one demo", method, &header, &rows);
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
    let [rides, exits] = [rides, exits].map(count);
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
