//! Matches between two sides, and their scores.

use crate::Result;
use crate::figures::{Figures, total};
use crate::table::mean;
use fragmime_arena::{Entrant, MatchSettings, PLAYER_LIMITS, play_match};
use fragmime_bot::Stage;
use fragmime_core::Recording;

/// The players of each side in one match.
pub type Sides = [Vec<Figures>; 2];

/// Each side is a bot and its skill. The first side's players come first, in the recording too.
pub fn play(sides: [(&Stage, f32); 2], size: usize, minutes: u32, seed: u64) -> Result<Recording> {
    let terrain = &sides[0].0.terrain;
    let entrant = |slot: usize| {
        let (stage, skill) = sides[slot / size];
        let seed = seed * *PLAYER_LIMITS.end() as u64 + slot as u64;
        Entrant {
            name: format!("bot {}", slot + 1),
            team: if terrain.rules.teams { ["red", "blue"][slot / size] } else { "" }.into(),
            agent: Box::new(stage.player_at(skill, seed)),
        }
    };
    let settings = MatchSettings { rules: terrain.rules, duration_ms: minutes * 60_000, seed };
    Ok(play_match(terrain.world, &settings, (0..2 * size).map(entrant).collect(), &mut |_| {})?)
}

pub fn halves(mut players: Vec<Figures>) -> Sides {
    let second = players.split_off(players.len() / 2);
    [players, second]
}

pub fn frags(players: &[Figures]) -> f32 {
    total(players, |it| it.tally.frags as f32)
}

pub fn players(matches: &[Sides], side: usize) -> Vec<Figures> {
    matches.iter().flat_map(|it| it[side].clone()).collect()
}

pub const SCORE_HEADER: [&str; 3] = ["Won", "Frags", "Difference"];

/// Of the first side, in the order of [`SCORE_HEADER`].
pub fn score(matches: &[Sides]) -> [String; 3] {
    let leads = || matches.iter().map(|it| frags(&it[0]) - frags(&it[1]));
    let [own, theirs] = [0, 1].map(|side| frags(&players(matches, side)) / matches.len() as f32);
    [
        format!("{} of {}", leads().filter(|&lead| lead > 0.0).count(), matches.len()),
        format!("{own:.1} to {theirs:.1}"),
        mean(leads(), 1),
    ]
}
