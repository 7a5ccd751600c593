//! Does the bot play on a real server as in the arena, and over a bad line?

use super::{yardstick, yardstick_header};
use crate::Result;
use crate::figures::{Figures, accuracy, median, still, total};
use crate::fixture::Recipe;
use crate::lab::{Lab, Played};
use crate::online::{self, Bout, FIRST, Opponent};
use crate::site::Site;
use crate::table::{self, number};
use fragmime_bot::Bot;

const MAP: &str = "dm6";

pub fn server(lab: &mut Lab) -> Result<()> {
    let (site, minutes) = (lab.site(MAP)?, lab.minutes);
    let recipes = Vec::from_iter(site.folds().map(|fold| Recipe(site.all_but(fold))));
    let bots: Vec<Bot> = lab.bench(site.name)?.train(&recipes)?.into_iter().cloned().collect();
    let in_the_arena = recipes.iter().map(|it| lab.against_itself(it.clone(), 1, 0));
    let arena = lab.play(site.name, &Vec::from_iter(in_the_arena))?;
    let bouts = [false, true].into_iter().flat_map(|lagged| {
        let (site, opponent) = (&*site, Opponent::Itself);
        (0..).zip(&bots).map(move |(seed, bot)| Bout { site, bot, opponent, lagged, minutes, seed })
    });
    let first_first = |recording| {
        let mut players = Figures::all(recording, &site.world);
        players.sort_by_key(|player| player.name != FIRST);
        if players.len() == 2 { Ok(players) } else { Err("a recording shows no duel".into()) }
    };
    let recordings = online::play(lab, &Vec::from_iter(bouts))?;
    let played = recordings.iter().map(first_first).collect::<Result<Vec<Played>>>()?;
    let (direct, lagged) = played.split_at(bots.len());
    let alone = |side: usize| Vec::from_iter(lagged.iter().map(|it| vec![it[side].clone()]));

    let mut rows = Vec::new();
    for (name, matches) in [
        ("Arena", &arena[..]),
        ("Server", direct),
        ("Server, behind the relay", &alone(0)),
        ("Its opponent, not behind it", &alone(1)),
    ] {
        rows.push(likeness(&site, name, matches)?);
    }
    let method = "Each demo of dm6 is left out in turn, and a bot trained on the others plays one \
                  duel against itself. It is scored against the left-out demo, which its base may have seen. Medians over the \
                  folds; frags and hits are pooled.";
    let after = ["Still, %", "Frags a player", "Lightning hits, %", "Rocket hits, %"];
    let header = [&["Where"][..], &yardstick_header(), &after].concat();
    table::print("On a server and in the arena", method, &header, &rows);
    Ok(())
}

fn likeness(site: &Site, name: &str, matches: &[Played]) -> Result<Vec<String>> {
    let figures = yardstick(&super::held_out_scores(site, matches)?);
    let players = matches.concat();
    let mut cells = vec![name.to_owned()];
    cells.extend(figures.iter().map(|&ratio| number(ratio, 2)));
    cells.push(number(median(matches, |played| still(played)), 1));
    cells.push(number(total(&players, |it| it.tally.frags as f32) / players.len() as f32, 1));
    cells.extend(["lg", "rl"].map(|weapon| number(accuracy(&players, weapon), 0)));
    Ok(cells)
}
