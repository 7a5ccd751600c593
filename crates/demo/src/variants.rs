//! Telling mods with other rules from those that only run matches of ordinary deathmatch.

/// The games' own folders, and those of well-known match mods.
const ORDINARY_FOLDERS: [&str; 13] = [
    "", "qw", "id1", "kt", "ktx", "ktpro", "kteams", "baseq2", "opentdm", "openffa", "battle",
    "tourney", "match",
];
/// Mods with other rules run matches too. Their folders have one of these in their names,
const VARIANT_WORDS: [&str; 13] = [
    "ctf", "fortress", "arena", "midair", "insta", "race", "coop", "rune", "jump", "lithium",
    "gloom", "dday", "rail",
];
/// or are one of these, perhaps with a number.
const VARIANT_INITIALS: [&str; 7] = ["tf", "qwtf", "ca", "ra", "cra", "aq", "wf"];

/// The variant that a game folder stands for. Anybody can name a folder, so an unknown one is
/// ordinary if its mod is seen to run matches.
pub(crate) fn of_folder(folder: &str, runs_matches: bool) -> Option<&str> {
    let has_other_rules = VARIANT_WORDS.iter().any(|word| folder.contains(word))
        || VARIANT_INITIALS.contains(&folder.trim_end_matches(|it: char| it.is_ascii_digit()));
    let is_ordinary = ORDINARY_FOLDERS.contains(&folder) || runs_matches && !has_other_rules;
    (!is_ordinary).then_some(folder)
}
