//! Slips in a .map's entities that the games read as 0, so that an item is lost or a door is wrong.

use crate::entity::{Entity, Pair};
use crate::{MapError, layout};

const VECTORS: [&str; 3] = ["origin", "angles", "size"];
const NUMBERS: [&str; 13] = [
    "accel",
    "angle",
    "count",
    "delay",
    "dmg",
    "health",
    "height",
    "lip",
    "spawnflags",
    "speed",
    "t_length",
    "t_width",
    "wait",
];
/// The classes that are nothing but a place, beside the items.
const PLACES: [&str; 7] = [
    "info_player_deathmatch",
    "info_teleport_destination",
    "misc_teleporter",
    "misc_teleporter_dest",
    "path_corner",
    "trigger_custom_push",
    "trigger_custom_teleport",
];

pub(super) fn check(entity: &Entity) -> Result<(), MapError> {
    let class = entity.class();
    // Light compilers have their own uses for these keys.
    if class.starts_with("light") {
        return Ok(());
    }
    entity.pairs.iter().try_for_each(check_numbers)?;
    if (layout::is_item(entity) || PLACES.contains(&class)) && entity.text("origin").is_none() {
        return Err(MapError::at(entity.line, format!("the {class} has no \"origin\"")));
    }
    Ok(())
}

fn check_numbers(Pair { line, key, value }: &Pair) -> Result<(), MapError> {
    let (count, wanted) = match key.as_str() {
        key if VECTORS.contains(&key) => {
            (3, "three numbers with spaces between, like \"64 -32.5 24\"")
        }
        key if NUMBERS.contains(&key) => (1, "a number, like \"2.5\""),
        _ => return Ok(()),
    };
    let words = value.split_whitespace();
    let is_number = |word: &str| word.parse().is_ok_and(f32::is_finite);
    if [0, count].contains(&words.clone().count()) && words.into_iter().all(is_number) {
        return Ok(());
    }
    Err(MapError::at(
        *line,
        format!("\"{key}\" must be {wanted}, not {:?}", format!("{value:.40}")),
    ))
}
