//! How does the bot do against KTX's Frogbots, on real servers?

use crate::Result;
use crate::figures::{Figures, accuracy};
use crate::lab::Lab;
use crate::online::{self, Bout, Opponent};
use crate::sides::{self, SCORE_HEADER, Sides};
use crate::site::{Site, about};
use crate::table::{self, number};
use fragmime_bot::Bot;
use fragmime_core::Recording;
use fragmime_eval::{Play, evaluate};
use std::fs;

const MAPS: [&str; 3] = ["dm6", "dm4", "aerowalk"];
const TEAM_MAPS: [&str; 2] = ["dm6", "dm4"];

pub fn base(lab: &mut Lab) -> Result<()> {
    let entrants = MAPS.map(|map| (map, Bot::base()));
    ladder(lab, "The bundled bot against Frogbots", &entrants, &[5], 1)
}

pub fn teams(lab: &mut Lab) -> Result<()> {
    let bots = practised_bots(lab, &TEAM_MAPS)?;
    let entrants = Vec::from_iter(TEAM_MAPS.into_iter().zip(&bots));
    ladder(lab, "Two against two Frogbots", &entrants, &[10], 2)
}

pub fn practised(lab: &mut Lab) -> Result<()> {
    let bots = practised_bots(lab, &MAPS)?;
    let entrants = Vec::from_iter(MAPS.into_iter().zip(&bots));
    ladder(lab, "Practised bots against Frogbots", &entrants, &[10, 15, 20], 1)
}

fn practised_bots(lab: &Lab, maps: &[&str]) -> Result<Vec<Bot>> {
    let folder = lab.bots.as_ref().ok_or("name the practised bots' folder with --bots")?;
    let read = |map: &&str| {
        let file = folder.join(format!("{map}.mime"));
        about(&file, || Ok(Bot::from_bytes(&fs::read(&file)?)?))
    };
    maps.iter().map(read).collect()
}

fn ladder(
    lab: &mut Lab,
    title: &str,
    entrants: &[(&'static str, &Bot)],
    skills: &[u8],
    team_size: u8,
) -> Result<()> {
    let sites = entrants.iter().map(|it| lab.site(it.0)).collect::<Result<Vec<_>>>()?;
    let mut bouts = Vec::new();
    for (site, &(_, bot)) in sites.iter().zip(entrants) {
        for (&skill, seed) in skills.iter().flat_map(|it| lab.seeds().map(move |seed| (it, seed))) {
            let (opponent, minutes) = (Opponent::Frogbots { skill, team_size }, lab.minutes);
            bouts.push(Bout { site, bot, opponent, lagged: false, minutes, seed });
        }
    }
    let (recordings, each) = (online::play(lab, &bouts)?, lab.seeds().count());
    let rungs = bouts.iter().step_by(each).zip(skills.iter().cycle()).zip(recordings.chunks(each));
    let rows = rungs.map(|((bout, &skill), recordings)| row(bout.site, skill, recordings));
    let method = "Hits are ours, and then the Frogbots'. The AUC is against the map's final demos.";
    let after = ["Lightning hits, %", "Rocket hits, %", "AUC, 5 s"];
    let header = [&["Map", "Skill"][..], &SCORE_HEADER, &after].concat();
    table::print(title, method, &header, &rows.collect::<Result<Vec<_>>>()?);
    Ok(())
}

fn row(site: &Site, skill: u8, recordings: &[Recording]) -> Result<Vec<String>> {
    let sides = |recording: &Recording| -> Sides {
        let players = Figures::all(recording, &site.world).into_iter();
        let (ours, theirs) = players.partition(|it| online::is_ours(&it.name));
        [ours, theirs]
    };
    let matches = Vec::from_iter(recordings.iter().map(sides));
    let hits = |weapon| {
        [0, 1].map(|side| number(accuracy(&sides::players(&matches, side), weapon), 0)).join(", ")
    };
    let mut cells = vec![site.name.to_owned(), skill.to_string()];
    cells.extend(sides::score(&matches));
    cells.extend([hits("lg"), hits("rl"), auc(site, recordings)?]);
    Ok(cells)
}

/// As the benchmark's: the classifier trains on all of the map's people, and is tested on the final ones.
fn auc(site: &Site, recordings: &[Recording]) -> Result<String> {
    let ours = |recording: &Recording| {
        Vec::from_iter(
            Play::all(recording, None).into_iter().filter(|it| online::is_ours(&it.name)),
        )
    };
    let people = |only_final: bool| {
        let demos = site.demos.iter().filter(|demo| demo.is_final || !only_final);
        Vec::from_iter(demos.map(|demo| Play::humans(&demo.recording, None)))
    };
    let verdict =
        evaluate(&Vec::from_iter(recordings.iter().map(ours)), &people(true), &people(false))?;
    let found = verdict.classifier.ok_or("too little play for the classifier")?;
    let interval = found.auc_interval.map(|it| format!(" [{:.2}, {:.2}]", it.low, it.high));
    Ok(number(found.auc, 2) + &interval.unwrap_or_default())
}
