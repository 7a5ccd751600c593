//! What the short names of weapons and items stand for.

/// The name in sentences. One that needs no explaining stays as it is.
pub fn title(short_name: &str) -> &str {
    match short_name {
        "sg" => "shotgun",
        "ssg" => "super shotgun",
        "ng" => "nailgun",
        "sng" => "super nailgun",
        "gl" => "grenade launcher",
        "rl" => "rocket launcher",
        "lg" => "lightning gun",
        "mg" => "machine gun",
        "cg" => "chaingun",
        "hg" => "hand grenade",
        "hb" => "hyperblaster",
        "rg" => "railgun",
        "bfg" => "BFG",
        "ga" => "green armour",
        "ya" => "yellow armour",
        "ra" => "red armour",
        "ja" => "jacket armour",
        "ca" => "combat armour",
        "ba" => "body armour",
        "mega" => "megahealth",
        "pent" => "pentagram",
        "pack" => "backpack",
        other => other,
    }
}
