//! The manual's page of observations, actions and rewards is made from the spaces.

use crate::{Feature, Head, Spaces, deathmatch, fight};
use std::path::Path;

const INTRODUCTION: &str = "\
# Observations, actions and rewards

These are the spaces of the [environments and datasets](../docs/python.md), which `fragmime.spaces`, `fragmime.fight.spaces` and
`Environment::spaces` give to programs. They follow the bot's and may change with a release, so look columns up by name.

In the arena, directions are relative to the view, and a player knows only what [the bot perceives](../docs/arena.md#perception). `opponent` is the one in
contact who is nearest to the crosshair, as seen one reaction delay ago. The scale of turns is linear for small angles and logarithmic for large ones.
The weapons' slots are in the order of the `gun` head, with QuakeWorld's name before Quake II's.
In 2D all is mirrored so that the opponent is on the right.
";

fn features(spaces: &Spaces) -> String {
    let rows = spaces.features.chunk_by(|_, next| next.description.is_empty()).map(|row| {
        let name = |Feature { name, len, .. }: &Feature| match len {
            1 => format!("`{name}`"),
            _ => format!("`{name}` ({len})"),
        };
        let names = Vec::from_iter(row.iter().map(name)).join(", ");
        format!("| {names} | {} |\n", row[0].description.trim_end_matches('.'))
    });
    format!("| Features | Meaning |\n|---|---|\n{}", String::from_iter(rows))
}

fn head(Head { name, description, classes, idle }: &Head) -> String {
    let listed = match classes[0].parse::<f32>() {
        Ok(first) => format!("From {first:.0} to {:.0}, finer near {idle}, which is none", -first),
        Err(_) => classes.join(", "),
    };
    format!("| `{name}` | {description} | {} | {listed} |\n", classes.len())
}

fn section(title: &str, spaces: &Spaces) -> String {
    let (width, limit, step_ms) = (spaces.width(), spaces.limit, spaces.step_s * 1000.0);
    let (features, heads) = (features(spaces), String::from_iter(spaces.heads.iter().map(head)));
    let counters = spaces.counters.iter();
    let counters =
        counters.map(|it| format!("| `{}` | {} | {} |\n", it.name, it.description, it.weight));
    format!(
        "\n## {title}\n\nA step is {step_ms:.0} ms. An observation is {width} numbers from -{limit} to {limit}.\n\n\
         {features}\n| Head | Meaning | Classes | In order |\n|---|---|--:|---|\n{heads}\n\
         | Counter | Meaning | Default reward |\n|---|---|--:|\n{}",
        String::from_iter(counters)
    )
}

#[test]
fn the_page_of_the_spaces_is_current() {
    let page = [section("Deathmatch", deathmatch::spaces()), section("Fight", fight::spaces())];
    let page = INTRODUCTION.to_owned() + &page.concat();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../python/spaces.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap();
    assert!(written.lines().eq(page.lines()), "run this test with UPDATE_DOCS=1");
}
