//! Reasons to doubt a comparison.

use crate::play::Setting;
use crate::{Play, Score};
use fragmime_report::printable;
use std::collections::BTreeSet;

/// With less, chance alone raises the score.
const MIN_MINUTES: f32 = 3.0;

/// `people` counts the tracks that the habits' ranges come from.
pub(crate) fn of(
    score: &Score,
    candidate: &[&Play],
    humans: &[&Play],
    people: usize,
) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut compare = |what: &str, effect: &str, describe: fn(&Setting) -> String| {
        let [own, theirs] = [candidate, humans].map(|plays| {
            plays.iter().map(|play| printable(&describe(&play.setting))).collect::<BTreeSet<_>>()
        });
        if own != theirs || own.len() > 1 {
            let [own, theirs] = [own, theirs].map(|set| Vec::from_iter(set).join(", "));
            warnings
                .push(format!("The {what} differ (candidate: {own}; humans: {theirs}), {effect}."));
        }
    };
    compare("maps", "so places cannot be compared", |setting| setting.map.clone());
    compare("deathmatch modes", "which changes what is worth doing", |setting| {
        let variant = setting.variant.iter().map(|variant| format!(" {variant}"));
        setting.rules.mode.to_string() + &String::from_iter(variant)
    });
    let effect = "so kills, lifetime and pickups are compared only with matches of the same size";
    compare("numbers of players", effect, |setting| setting.players.to_string());
    if score.floor_from_halves {
        warnings.push("There is only one reference demo, so the floor compares its halves.".into());
    }
    if people == 1 {
        let effect = "so combat and strategy are shown but cannot give anybody away";
        warnings.push(format!("There is only one reference track, {effect}."));
    }
    if score.minutes < MIN_MINUTES {
        let minutes = score.minutes;
        warnings.push(format!(
            "The candidate is alive for only {minutes:.1} minutes, which by itself raises the score."
        ));
    }
    if humans.iter().any(|play| play.is_bot) {
        warnings.push("Some of the players compared with are bots, not people.".into());
    }
    warnings
}
