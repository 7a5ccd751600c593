//! Quake II bots from one duel each: do they move, fight and collect, and how like their teachers?

use super::{yardstick, yardstick_header};
use crate::Result;
use crate::figures::{Figures, kills, least, most, speed, total};
use crate::fixture::Recipe;
use crate::lab::{Lab, Played};
use crate::site::Site;
use crate::table::{self, number};
use fragmime_core::{Effect, Game};

/// Each map with its demo.
const DUELS: [(&str, &str); 2] =
    [("koldduel1", "q2demo-myr.dm2"), ("q2rdm2", "libq2-testduel.dm2")];

pub fn quake2(lab: &mut Lab) -> Result<()> {
    let (mut play, mut likeness) = (Vec::new(), Vec::new());
    for (map, demo) in DUELS {
        lab.bench_with(map, |quakeworld| {
            let corpus = quakeworld.with_file_name("quake2");
            Site::of_demos(&corpus, map, &[corpus.join("demos").join(demo)])
        })?;
        let site = lab.site(map)?;
        let teacher = site.people([0]);
        play.push(teachers_row(map, &teacher));
        let bot = Recipe(vec![0]);
        let fixtures = lab.seeds().map(|seed| lab.against_itself(bot.clone(), 1, seed));
        let matches = lab.play(map, &Vec::from_iter(fixtures))?;
        let rows = matches.iter().enumerate();
        play.extend(rows.map(|(seed, played)| bots_row(map, seed, played, &teacher)));
        let scores = matches.iter().map(|played| site.score(played, &teacher));
        let figures = yardstick(&scores.collect::<Result<Vec<_>>>()?);
        let mut row = vec![map.to_owned()];
        row.extend(figures.into_iter().map(|figure| number(figure, 2)));
        likeness.push(row);
    }
    let method = "A bot trained on a map's one demo plays itself. Kills are both players'; every other \
                  figure but speed is the worse player's. Weapons are guns picked up, armours leave out \
                  shards, and cells are the 128-unit cubes of the teacher's that the player visited. \
                  The teacher's counts are for the length of their own match.";
    let header = [
        "Map",
        "Players",
        "Weapons",
        "Armours",
        "Kills",
        "Cells, %",
        "Still, %",
        "Speed, units/s",
        "Suicides",
    ];
    table::print("Quake II duels", method, &header, &play);
    let method = "The same matches, scored against the demo that the bot was trained on, as there is no \
                  other. The floor is the distance between that demo's halves, which is very tight. \
                  Medians over the seeds; the six measures are ratios.";
    let header = [&["Map"][..], &yardstick_header()].concat();
    table::print("Quake II likeness", method, &header, &likeness);
    Ok(())
}

fn teachers_row(map: &str, teacher: &[Figures]) -> Vec<String> {
    let deaths = total(teacher, |it| (it.tally.deaths - it.tally.suicides) as f32);
    let name = format!("Teacher, {:.0} minutes", most(teacher, |it| it.minutes));
    row([map, &name], teacher, teacher, kills(teacher) + deaths)
}

fn bots_row(map: &str, seed: usize, played: &Played, teacher: &[Figures]) -> Vec<String> {
    row([map, &format!("Bots, seed {seed}")], played, teacher, kills(played))
}

fn row(names: [&str; 2], players: &[Figures], teacher: &[Figures], kills: f32) -> Vec<String> {
    let places = fragmime_eval::Sample::pooled(teacher.iter().map(|it| &it.sample)).places();
    let figures = [
        least(players, |it| pickups(it, |effect| matches!(effect, Effect::Weapon { .. }))),
        least(players, |it| pickups(it, |effect| matches!(effect, Effect::Armour { .. }))),
        kills,
        least(players, |it| 100.0 * it.sample.places().coverage_of(&places)),
        most(players, |it| 100.0 * it.sample.still()),
    ];
    let mut cells = Vec::from(names.map(String::from));
    let columns = figures.into_iter().zip([0, 0, 0, 0, 1]);
    cells.extend(columns.map(|(figure, decimals)| number(figure, decimals)));
    cells.push(number(speed(players), 0));
    cells.push(number(most(players, |it| it.tally.suicides as f32), 0));
    cells
}

fn pickups(player: &Figures, counts: impl Fn(Effect) -> bool) -> f32 {
    let items = Game::Quake2.items().iter().filter(|item| counts(item.effect));
    items.filter_map(|item| player.tally.pickups.get(item.name)).sum::<u32>() as f32
}
