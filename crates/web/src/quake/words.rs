//! The games' things and a bot's decisions, as a newcomer would say them.

use fragmime_bot::Proposal;
use fragmime_core::{Command, Game};

/// For a goal that is no item.
pub(super) const HOTSPOT: &str = "a spot where people go";

#[rustfmt::skip]
const TITLES: [(&str, &str); 24] = [
    ("sg", "shotgun"), ("ssg", "super shotgun"), ("ng", "nailgun"), ("sng", "super nailgun"),
    ("gl", "grenade launcher"), ("rl", "rocket launcher"), ("lg", "lightning gun"),
    ("mg", "machinegun"), ("cg", "chaingun"), ("hg", "hand grenade"), ("hb", "hyperblaster"),
    ("rg", "railgun"), ("bfg", "BFG"),
    ("ga", "green armour"), ("ya", "yellow armour"), ("ra", "red armour"),
    ("ja", "jacket armour"), ("ca", "combat armour"), ("ba", "body armour"),
    ("mega", "megahealth"), ("quad", "quad damage"), ("pent", "pentagram"),
    ("ring", "ring of shadows"), ("pack", "backpack"),
];

/// Of a weapon or an item, by its short name.
pub(super) fn title(name: &str) -> String {
    let known = TITLES.iter().find(|(short, _)| *short == name);
    known.map_or_else(|| name.replace('_', " "), |(_, title)| (*title).into())
}

pub(super) fn proposal(proposal: Proposal, game: Game) -> String {
    match proposal {
        Proposal::Goal { item, .. } => item.map_or(HOTSPOT.into(), |it| title(game.item(it).name)),
        Proposal::Move(command) => keys(command),
        Proposal::Look(view) => {
            let way = if view.pitch > 0.0 { "down" } else { "up" };
            format!("{:.0}°, {:.0}° {way}", view.yaw.rem_euclid(360.0), view.pitch.abs())
        }
        Proposal::Fire => "firing".into(),
        Proposal::Weapon(weapon) => title(game.weapon(weapon).name),
    }
}

fn keys(Command { forward, side, up, jump, .. }: Command) -> String {
    let keys = [
        (forward > 0, "forward"),
        (forward < 0, "back"),
        (side < 0, "left"),
        (side > 0, "right"),
        (jump, "jump"),
        (up > 0 && !jump, "up"),
        (up < 0, "down"),
    ];
    let pressed = Vec::from_iter(keys.into_iter().filter(|it| it.0).map(|it| it.1));
    if pressed.is_empty() { "none pressed".into() } else { pressed.join(" + ") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::Angles;

    #[test]
    fn nothing_is_left_as_an_abbreviation() {
        for spec in [Game::QuakeWorld, Game::Quake2].map(Game::spec) {
            let names = spec.weapons.iter().map(|it| it.name);
            for name in names.chain(spec.items.iter().map(|it| it.name)) {
                assert!(title(name).len() > 2, "{name}");
            }
        }
    }

    #[test]
    fn keys_are_named() {
        let idle = Command::idle(Angles::default());
        assert_eq!(
            keys(Command { forward: 400, side: -350, jump: true, ..idle }),
            "forward + left + jump"
        );
        assert_eq!(keys(idle), "none pressed");
    }
}
