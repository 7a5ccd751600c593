//! How does the bot do on a real server: against Frogbots, beside the arena, and over a bad line?

use super::{yardstick, yardstick_header};
use crate::Result;
use crate::figures::{Figures, accuracy, median, still, total};
use crate::fixture::Recipe;
use crate::lab::{Lab, Played};
use crate::online::{self, Bout, FIRST, Opponent};
use crate::site::{Site, about};
use crate::table::Target::{self, Between};
use crate::table::{self, count, marked, number};
use fragmime_bot::Bot;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

const MAPS: [&str; 2] = ["dm6", "dm4"];
/// A Frogbot's skill, and whether our bot is behind the relay.
const RUNGS: [(u8, bool); 5] = [(5, false), (10, false), (10, true), (15, false), (20, false)];
const SKILL_TO_BEAT: u8 = 10;
/// What people hit with, in duels whose servers counted it.
const LIGHTNING: (&str, Target) = ("lg", Between(22.0, 37.0));
const ROCKETS: (&str, Target) = ("rl", Between(19.0, 29.0));
const LARGEST_GAP: f32 = 0.3;

pub fn ladder(lab: &mut Lab) -> Result<()> {
    let mut entrants = Vec::new();
    for map in MAPS {
        let site = lab.site(map)?;
        let whole = Recipe(site.folds().collect());
        entrants.push((lab.bench(map)?.train(&[whole])?[0].clone(), site));
    }
    let mut bouts = Vec::new();
    for ((bot, site), (skill, lagged)) in
        entrants.iter().flat_map(|it| RUNGS.map(|rung| (it, rung)))
    {
        let (opponent, minutes) = (Opponent::Frogbot(skill), lab.minutes);
        bouts.extend(lab.seeds().map(|seed| Bout { site, bot, opponent, lagged, minutes, seed }));
    }
    let (played, each) = (play(lab, &bouts)?, lab.seeds().count());
    let rows = bouts.iter().step_by(each).zip(played.chunks(each));
    let rows = Vec::from_iter(rows.map(|(bout, matches)| rung(bout, matches)));
    let method = "A bot trained on all the demos of the map plays KTX's Frogbot. Each cell is the \
                  bot's figure, and then the Frogbot's. The bot should outfrag skill 10, and hit \
                  as people do in duels: with 22 to 37% of lightning, and 19 to 29% of rockets.";
    let header =
        ["Map", "Skill", "Line", "Won", "Total frags", "Lightning hits, %", "Rocket hits, %"];
    table::print("Against Frogbots", method, &header, &rows);
    Ok(())
}

fn rung(bout: &Bout, matches: &[Played]) -> Vec<String> {
    let Opponent::Frogbot(skill) = bout.opponent else { return Vec::new() };
    let frags = |played: &Played, side: usize| played[side].tally.frags as f32;
    let both =
        |figure: &dyn Fn(usize) -> f32| format!("{} / {}", count(figure(0)), count(figure(1)));
    let all_frags = |side| total(matches, |played| frags(played, side));
    let hits = |(weapon, range): (&str, Target)| {
        let [ours, theirs] = [0, 1].map(|side| accuracy(&side_of(matches, side), weapon));
        format!("{} / {}", range.mark(ours, 0), number(theirs, 0))
    };
    vec![
        bout.site.name.to_owned(),
        skill.to_string(),
        line(bout.lagged).to_owned(),
        both(&|side| total(matches, |it| f32::from(frags(it, side) > frags(it, 1 - side)))),
        marked(both(&all_frags), skill > SKILL_TO_BEAT || all_frags(0) > all_frags(1)),
        hits(LIGHTNING),
        hits(ROCKETS),
    ]
}

pub fn server(lab: &mut Lab) -> Result<()> {
    let (site, minutes) = (lab.site(MAPS[0])?, lab.minutes);
    let recipes = Vec::from_iter(site.folds().map(|fold| Recipe(site.all_but(fold))));
    let bots: Vec<Bot> = lab.bench(site.name)?.train(&recipes)?.into_iter().cloned().collect();
    let in_the_arena = recipes.iter().map(|it| lab.against_itself(it.clone(), 1, 0));
    let arena = lab.play(site.name, &Vec::from_iter(in_the_arena))?;
    let bouts = [false, true].into_iter().flat_map(|lagged| {
        let (site, opponent) = (&*site, Opponent::Itself);
        (0..).zip(&bots).map(move |(seed, bot)| Bout { site, bot, opponent, lagged, minutes, seed })
    });
    let played = play(lab, &Vec::from_iter(bouts))?;
    let (direct, lagged) = played.split_at(bots.len());
    let alone = |side| Vec::from_iter(side_of(lagged, side).into_iter().map(|it| vec![it]));

    let (own, first) = likeness(&site, "Arena", &arena, Target::None)?;
    let near = Between(own - LARGEST_GAP, own + LARGEST_GAP);
    let mut rows = vec![first];
    for (name, matches) in [
        ("Server", direct),
        ("Server, behind the relay", &alone(0)),
        ("Its opponent, not behind it", &alone(1)),
    ] {
        rows.push(likeness(&site, name, matches, near)?.1);
    }
    let method = "Each demo of dm6 is left out in turn, and a bot trained on the others plays one \
                  duel against itself. It is scored against the left-out demo, which its base may have seen. Medians over the \
                  folds; frags and hits are pooled. The score should be within 0.3 of the arena's.";
    let after = ["Still, %", "Frags a player", "Lightning hits, %", "Rocket hits, %"];
    let header = [&["Where"][..], &yardstick_header(), &after].concat();
    table::print("On a server and in the arena", method, &header, &rows);
    Ok(())
}

fn likeness(
    site: &Site,
    name: &str,
    matches: &[Played],
    target: Target,
) -> Result<(f32, Vec<String>)> {
    let figures = yardstick(&super::held_out_scores(site, matches)?);
    let players = matches.concat();
    let mut cells = vec![name.to_owned(), target.mark(figures[0], 2)];
    cells.extend(figures[1..].iter().map(|&ratio| number(ratio, 2)));
    cells.push(number(median(matches, |played| still(played)), 1));
    cells.push(number(total(&players, |it| it.tally.frags as f32) / players.len() as f32, 1));
    cells.extend(["lg", "rl"].map(|weapon| number(accuracy(&players, weapon), 0)));
    Ok((figures[0], cells))
}

/// The bot under test comes first in each.
fn play(lab: &Lab, bouts: &[Bout]) -> Result<Vec<Played>> {
    let played = |bout: &Bout| {
        let demo = bout.play()?;
        if let Some(folder) = &lab.save {
            let file = folder.join(format!("{}.mvd", bout.name()));
            about(&file, || Ok(std::fs::write(&file, &demo)?))?;
        }
        let mut players = Figures::all(&online::recording(&demo)?, &bout.site.world);
        players.sort_by_key(|player| player.name != FIRST);
        if players.len() == 2 { Ok(players) } else { Err("a recording shows no duel".into()) }
    };
    let pool = ThreadPoolBuilder::new().num_threads(lab.servers).build()?;
    pool.install(|| bouts.par_iter().with_max_len(1).map(played).collect())
}

fn side_of(matches: &[Played], side: usize) -> Vec<Figures> {
    matches.iter().map(|played| played[side].clone()).collect()
}

fn line(lagged: bool) -> &'static str {
    if lagged { "relay" } else { "direct" }
}
