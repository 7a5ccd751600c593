//! A survey as a page.

use super::items::Reach;
use super::text::{ITEM_HEADER, SPAWN_HEADER};
use super::{Heat, Survey};
use fragmime_eval::Distribution;
use fragmime_report::{Colour, Page, Plan, Row, Svg};

const WIDTH: f32 = 548.0;
const WIDE: f32 = 900.0;

pub(super) fn page(survey: &Survey) -> Page {
    let mut page = Page::new(&format!("A survey of {}", survey.map));
    page.verdict(&survey.verdict());
    page.paragraph(&format!("{}.", survey.setting()));
    let unreachable = survey.items.iter().filter(|it| it.reach == Reach::Unreachable).count();
    let dead = survey.dead_areas.iter().fold(0.0, |sum, area| sum + area.share_of_map);
    page.headlines(&[
        (format!("{:.1}", survey.kills_per_match), "kills a match".into()),
        (unreachable.to_string(), "items out of reach".into()),
        (survey.traps.len().to_string(), "traps".into()),
        (format!("{:.0}%", dead * 100.0), "of the map is dead".into()),
    ]);
    page.heading("What to look at");
    match survey.findings() {
        none if none.is_empty() => page.paragraph("Nothing is out of reach, unused or a trap."),
        findings => page.numbered_list(findings),
    }
    page.figures([faults(survey)]);
    page.heading("Where they are and where they die");
    page.figures([heat(survey, &survey.time, "time"), heat(survey, &survey.deaths, "deaths")]);
    page.heading("Items");
    let marked = |(row, cells)| Row { cells, marked: survey.decisive_item == Some(row) };
    page.table(&ITEM_HEADER, survey.item_rows().map(marked));
    page.paragraph(
        "A pickup is contested if the taker trades damage within 3 s with an opponent who is near it. \
         The last column counts the kills in which just one of the two had taken the item since \
         spawning, with a 95% interval. The newly spawned have nothing, so most items are above 50%.",
    );
    page.heading("Spawns");
    page.table(&SPAWN_HEADER, survey.spawn_rows().map(|cells| Row { cells, marked: false }));
    page.paragraph(&Survey::spawn_note());
    page.heading("How far to trust it");
    page.paragraph(
        "What can be reached, the traps and the straight runs follow from the map and the game's \
         physics, though people find tricks that the search does not. The rest is how these bots \
         play. They do not study a map or hold a position as people do, so take the heat maps as a \
         rough guide to which rooms are used. fragmime's manual compares them with people's, in \
         docs/results.md.",
    );
    page
}

fn plan(survey: &Survey, title: &str, width: f32) -> Plan {
    Plan::over(title, &survey.floors, survey.spawns.iter().map(|it| flat(it.origin)), width)
}

fn flat([x, y, _]: [f32; 3]) -> [f32; 2] {
    [x, y]
}

fn heat(survey: &Survey, heat: &Heat, what: &str) -> Svg {
    // The scale ends below the very hottest squares, or one camping spot would wash out the rest.
    let shares: Distribution = heat.squares.iter().map(|square| square.1).collect();
    let (top, mut plan) = (shares.quantile(0.98).unwrap_or(1.0), plan(survey, what, WIDTH));
    plan.heat(heat.squares.iter().map(|&(at, share)| (at, (share / top).min(1.0))), heat.side);
    for item in survey.items.iter().filter(|item| item.major) {
        plan.dot(flat(item.origin), 2.5, Colour::INK);
        plan.label(flat(item.origin), item.name);
    }
    plan.legend_heat(&format!("0 to {:.1}% or more of {what} in a square", top * 100.0));
    plan.svg()
}

fn faults(survey: &Survey) -> Svg {
    let mut plan = plan(survey, "spawns, items and what to look at", WIDE);
    let areas =
        [(&survey.dead_areas, Colour::BLUE, "dead area"), (&survey.traps, Colour::PURPLE, "trap")];
    for (areas, colour, name) in areas {
        areas.iter().flat_map(|area| &area.nodes).for_each(|&at| plan.dot(flat(at), 4.0, colour));
        plan.legend_dot(name, colour);
    }
    for item in &survey.items {
        let is_out = item.reach == Reach::Unreachable;
        if item.major || is_out {
            plan.dot(flat(item.origin), 4.0, if is_out { Colour::RED } else { Colour::INK });
            plan.label(flat(item.origin), item.name);
        }
    }
    for (number, spawn) in (1..).zip(&survey.spawns) {
        plan.dot(flat(spawn.origin), 4.0, Colour::GREEN);
        plan.label(flat(spawn.origin), &format!("spawn {number}"));
    }
    plan.legend_dot("out of reach", Colour::RED);
    plan.legend_dot("spawn", Colour::GREEN);
    plan.svg()
}
