//! Whether a match had powerups, which servers do not announce.

use fragmime_core::{Game, ItemTrack, Player, Powerup, Powerups};
use std::ops::Range;

/// What the warm-up had can linger this long into a match.
const CLEARING_MS: u32 = 1000;

/// Only a sighting counts: baselines list powerups that are switched off, too.
/// A first-person demo may never pass where one lies, so seeing it carried will do.
pub(crate) fn were_on(
    game: Game,
    items: &[ItemTrack],
    players: &[Player],
    match_ms: &Range<u32>,
) -> bool {
    let span = match_ms.start.saturating_add(CLEARING_MS)..match_ms.end.saturating_sub(CLEARING_MS);
    let lay_there = |item: &ItemTrack| {
        let mut rows = item.time_ms.iter().zip(&item.present);
        item.is_present(span.start) || rows.any(|(time, &present)| present && span.contains(time))
    };
    let carried_one = |player: &Player| {
        let before = |limit| player.track.time_ms.partition_point(|&time| time < limit);
        let rows = player.track.powerups.get(before(span.start)..before(span.end));
        // Without an early exit, this runs on many rows at once.
        rows.unwrap_or_default().iter().fold(false, |any, &held| any | is_from_an_item(held))
    };
    items.iter().filter(|item| game.is_optional_powerup(item.kind)).any(lay_there)
        || players.iter().any(carried_one)
}

/// Invulnerability is also given at a spawn in mode 4.
fn is_from_an_item(held: Powerups) -> bool {
    held.contains(Powerup::Damage) || held.contains(Powerup::Invisibility)
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::quakeworld::{QUAD, SUIT};
    use fragmime_core::{Track, Vec3};

    const MATCH_MS: Range<u32> = 10_000..70_000;

    #[test]
    fn a_powerup_must_lie_there_during_the_match() {
        let shown = |kind, from_ms, until_ms| {
            let (time_ms, present) = (vec![from_ms, until_ms], vec![true, false]);
            were_on(
                Game::QuakeWorld,
                &[ItemTrack { kind, origin: Vec3::ZERO, time_ms, present }],
                &[],
                &MATCH_MS,
            )
        };
        assert!(shown(QUAD, 0, 20_000) && shown(QUAD, 30_000, 30_100));
        assert!(!shown(QUAD, 0, 10_050) && !shown(QUAD, 70_000, 80_000));
        assert!(!shown(SUIT, 0, 20_000));
    }

    #[test]
    fn a_carried_quad_counts_but_spawn_protection_does_not() {
        let carried = |powerup| {
            let mut held = Powerups::default();
            held.set(powerup, true);
            let track = Track { time_ms: vec![30_000], powerups: vec![held], ..Track::default() };
            were_on(Game::QuakeWorld, &[], &[Player { track, ..Player::default() }], &MATCH_MS)
        };
        assert!(carried(Powerup::Damage) && !carried(Powerup::Invulnerability));
    }
}
