//! Bots trained on a whole folder: do they move, fight and collect?

use crate::Result;
use crate::figures::{Figures, kills, least, median, most, speed, still, total};
use crate::fixture::{Recipe, Side};
use crate::lab::{Lab, Played};
use crate::table::Target::{AtLeast, AtMost};
use crate::table::{self, count, number};
use crate::travel::Travel;

/// The map, and the targets for speed, `still` and suicides.
const DUELS: [(&str, f32, f32, f32); 3] =
    [("dm6", 260.0, 5.0, 5.0), ("dm4", 250.0, 6.0, 10.0), ("aerowalk", 260.0, 5.0, 5.0)];
const TEAM_SIZE: usize = 4;

pub fn duels(lab: &mut Lab) -> Result<()> {
    let mut rows = Vec::new();
    for (map, least_speed, most_still, most_suicides) in DUELS {
        let matches = self_play(lab, map, 1)?;
        let suicides = |played: &Played| most(played, |player| player.tally.suicides as f32);
        rows.push(vec![
            map.to_owned(),
            AtLeast(least_speed).beside(median(&matches, |played| speed(played)), 0),
            AtMost(most_still).beside(median(&matches, |played| still(played)), 1),
            AtLeast(15.0).beside(median(&matches, |played| kills(played)), 0),
            AtLeast(10.0).beside(median(&matches, |played| least(played, Figures::armours)), 0),
            AtMost(most_suicides).beside(median(&matches, suicides), 0),
        ]);
    }
    let method = "A bot trained on all of a map's demos plays itself. Medians over the seeds. \
                  Kills are both players'; armours and suicides are the worse player's.";
    let header = ["Map", "Speed, units/s", "Still, %", "Kills", "Armours", "Suicides"];
    table::print("Duels", method, &header, &rows);
    lifts_and_water(lab)
}

fn whole_folder(lab: &mut Lab, map: &'static str) -> Result<Recipe> {
    Ok(Recipe::of(lab.site(map)?.folds().collect()))
}

fn self_play(lab: &mut Lab, map: &'static str, team_size: usize) -> Result<Vec<Played>> {
    let bot = Side::Learned(whole_folder(lab, map)?);
    let fixtures = lab.seeds().map(|seed| lab.against_itself(bot.clone(), team_size, seed));
    lab.play(map, &Vec::from_iter(fixtures))
}

fn lifts_and_water(lab: &mut Lab) -> Result<()> {
    let (matches, site) = (self_play(lab, "dm3", TEAM_SIZE)?, lab.site("dm3")?);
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
