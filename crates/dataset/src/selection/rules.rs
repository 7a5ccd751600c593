//! Keeping play under unlike rules apart, and saying which rules a bot learns.

use super::{Candidate, Candidates, Criteria, Outline, Person, Sides, Skipped};
use fragmime_core::Rules;
use std::fmt;

/// These differ only in whether weapons stay, so a bot learns from both at once.
const LIKE_MODES: [u8; 2] = [1, 3];

/// The rules of the wanted players' chosen play. It displays as lines of a summary.
#[derive(Clone, Debug)]
pub struct SettledRules {
    /// What the bot remembers: the most played mode, with powerups if any level had them.
    pub rules: Rules,
    variant: Option<String>,
    /// Each with its minutes, the most played first.
    modes: Vec<(u8, f32)>,
    sides: Vec<(Sides, f32)>,
    powerups: Vec<(bool, f32)>,
}

impl SettledRules {
    pub(super) fn of(wanted: &[Candidate]) -> Option<Self> {
        let level = wanted.first()?.outline;
        let (modes, powerups) = (tally(wanted, |it| it.mode), tally(wanted, |it| it.powerups));
        let (game, mode) = (level.game, modes[0].0);
        let rules = Rules { game, mode, teams: false, powerups: powerups.iter().any(|it| it.0) };
        let (variant, sides) = (level.variant.clone(), tally(wanted, |it| it.sides));
        Some(Self { rules, variant, modes, sides, powerups })
    }
}

impl fmt::Display for SettledRules {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { rules, variant, modes, sides, powerups } = self;
        let variant = variant.as_ref().map(|it| format!(", {it}")).unwrap_or_default();
        writeln!(out, "Rules of the demos, in {}{variant}:", rules.game.spec().title)?;
        write!(out, "  mode       deathmatch {}", shares(modes, u8::to_string))?;
        if modes.len() > 1 {
            let are_alike = modes.iter().all(|(mode, _)| LIKE_MODES.contains(mode));
            let why = if are_alike { "they differ only in whether weapons stay" } else { "asked" };
            write!(out, ", pooled as {why}; the bot plays {}", rules.mode)?;
        }
        writeln!(out, "\n  teams      {}", shares(sides, Sides::to_string))?;
        let word = |&on: &bool| if on { "on" } else { "off" }.to_owned();
        let outcome = if powerups.len() > 1 { "; the bot plays with them" } else { "" };
        writeln!(out, "  powerups   {}{outcome}", shares(powerups, word))
    }
}

fn shares<T>(tally: &[(T, f32)], name: impl Fn(&T) -> String) -> String {
    if let [(only, _)] = tally {
        return name(only);
    }
    let share = |(value, minutes): &(T, f32)| format!("{} ({minutes:.1} minutes)", name(value));
    Vec::from_iter(tally.iter().map(share)).join(", ")
}

/// The minutes for each value of `key`, the most played first.
fn tally<'a, T: PartialEq>(
    players: &[Candidate<'a>],
    key: impl Fn(&'a Outline) -> T,
) -> Vec<(T, f32)> {
    let mut tally: Vec<(T, f32)> = Vec::new();
    for Candidate { outline, player, .. } in players {
        let value = key(outline);
        match tally.iter_mut().find(|(known, _)| *known == value) {
            Some((_, minutes)) => *minutes += player.minutes,
            None => tally.push((value, player.minutes)),
        }
    }
    tally.sort_by(|one, other| other.1.total_cmp(&one.1));
    tally
}

/// The values of `key` under which the person played, the most played first.
fn played<'a, T: PartialEq>(
    candidates: &Candidates<'a>,
    person: &Person,
    key: impl Fn(&'a Outline) -> T,
) -> Vec<T> {
    let wanted =
        Vec::from_iter(candidates.chosen.iter().filter(|it| person.is(it.player)).copied());
    tally(&wanted, key).into_iter().map(|(value, _)| value).collect()
}

pub(super) fn keep_asked(candidates: &mut Candidates, criteria: &Criteria) {
    candidates.skip(|&Candidate { file, outline: level, .. }| {
        let why = if !criteria.modes.is_empty() && !criteria.modes.contains(&level.mode) {
            format!("it is deathmatch {}, which was not asked for", level.mode)
        } else {
            let asked = criteria.sides.filter(|&asked| asked != level.sides)?;
            format!("it is {} play, not {asked}", level.sides)
        };
        Some(Skipped::new(file, why))
    });
}

/// Ordinary deathmatch if the person played any, or else their most played variant.
pub(super) fn keep_one_variant(candidates: &mut Candidates, person: &Person) {
    let variants = played(candidates, person, |level| level.variant.as_deref());
    let Some(&kept) = variants.iter().find(|it| it.is_none()).or(variants.first()) else { return };
    candidates.skip(|it| {
        let variant = it.outline.variant.as_deref();
        let [own, other] = [variant, kept].map(|it| it.unwrap_or("ordinary deathmatch"));
        (variant != kept).then(|| Skipped::new(it.file, format!("it is {own}, not {other}")))
    });
}

pub(super) fn keep_one_game(candidates: &mut Candidates, person: &Person) {
    let Some(&kept) = played(candidates, person, |level| level.game).first() else { return };
    candidates.skip(|it| {
        let [own, other] = [it.outline.game, kept].map(|game| game.spec().title);
        let why = || format!("it is a demo of {own}, and more was played in {other}");
        (own != other).then(|| Skipped::new(it.file, why()))
    });
}

pub(super) fn keep_like_modes(candidates: &mut Candidates, person: &Person) {
    let family =
        |level: &Outline| if LIKE_MODES.contains(&level.mode) { LIKE_MODES[0] } else { level.mode };
    let Some(&kept) = played(candidates, person, family).first() else { return };
    candidates.skip(|it| {
        let mode = it.outline.mode;
        let why =
            || format!("it is deathmatch {mode}, unlike most of the play; --mode {mode} takes it");
        (family(it.outline) != kept).then(|| Skipped::new(it.file, why()))
    });
}
