//! How reports speak of places.

use fragmime_core::{Game, Vec3};
use fragmime_nav::{Node, Role};

const MAX_LISTED: usize = 12;

pub fn place(origin: Vec3) -> String {
    let [x, y, z] = origin.round().as_ivec3().to_array();
    format!("({x} {y} {z})")
}

pub(crate) fn role_name(role: Role, game: Game) -> &'static str {
    match role {
        Role::Place => "place",
        Role::Item { kind, .. } => game.item(kind).name,
        Role::Spawn => "spawn",
        Role::Exit => "exit",
        Role::Lift => "lift",
    }
}

pub(crate) fn item_at(node: &Node, game: Game) -> String {
    format!("{} {}", role_name(node.role, game), place(node.origin))
}

/// One line, or none for an empty list.
pub(crate) fn listed(heading: &str, entries: impl Iterator<Item = String>) -> Option<String> {
    let entries: Vec<String> = entries.collect();
    let shown = entries[..entries.len().min(MAX_LISTED)].join(", ");
    match entries.len() {
        0 => None,
        1..=MAX_LISTED => Some(format!("{heading} {shown}")),
        count => Some(format!("{heading} {shown} and {} more", count - MAX_LISTED)),
    }
}
