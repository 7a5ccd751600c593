//! A player's totals, counted as KTX's ktxstats counts them.

use crate::{Cause, Delivery, EventKind, Game, PlayerId, Powerup, Recording, WeaponId};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::Range;

/// The maps are keyed by the short names of weapons and items, and hold no zeros.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// The final score.
    pub frags: i32,
    /// Of opponents.
    pub kills: u32,
    pub deaths: u32,
    /// Deaths by one's own weapon or by the world, such as lava.
    pub suicides: u32,
    /// Shotguns count each pellet, and beams each cell.
    pub shots: BTreeMap<&'static str, u32>,
    /// The shots that hurt an opponent. An explosion counts once, however many it hurt.
    pub hits: BTreeMap<&'static str, u32>,
    pub pickups: BTreeMap<&'static str, u32>,
}

impl Recording {
    /// Counts what happened inside the match, as far as the recording shows it.
    pub fn tally(&self, id: PlayerId) -> Tally {
        self.tally_in(id, self.match_ms.clone())
    }

    /// The same for a span of time; `frags` is still the final score.
    pub fn tally_in(&self, id: PlayerId, span_ms: Range<u32>) -> Tally {
        let game = self.rules.game;
        let is_opponent = |other| other != id && !self.are_teammates(id, other);
        let mut tally = Tally { frags: self.player(id).frags, ..Tally::default() };
        let mut last_explosion = None;
        for event in self.events_in(span_ms) {
            match event.kind {
                EventKind::Shot { player, weapon } if player == id => {
                    *tally.shots.entry(game.weapon(weapon).name).or_default() +=
                        pellets(game, weapon);
                }
                EventKind::Pickup { player, item, .. } if player == id => {
                    *tally.pickups.entry(game.item(item).name).or_default() += 1;
                }
                EventKind::Damage {
                    victim,
                    attacker,
                    amount,
                    cause: Cause::Weapon(weapon),
                    ..
                } if attacker == Some(id) && is_opponent(victim) && amount > 0 => {
                    let hit = Some((event.time_ms, weapon));
                    let explodes = game.weapon(weapon).splash > 0.0;
                    if !explodes || std::mem::replace(&mut last_explosion, hit) != hit {
                        *tally.hits.entry(game.weapon(weapon).name).or_default() +=
                            self.pellets_that_hit(id, event.time_ms, weapon, amount);
                    }
                }
                EventKind::Death { victim, killer, cause } if victim == id => {
                    tally.deaths += 1;
                    tally.suicides += u32::from(killer.map_or(needs_no_killer(cause), |k| k == id));
                }
                EventKind::Death { victim, killer, .. } => {
                    tally.kills += u32::from(killer == Some(id) && is_opponent(victim));
                }
                _ => {}
            }
        }
        tally
    }

    fn pellets_that_hit(&self, id: PlayerId, time_ms: u32, weapon: WeaponId, amount: i16) -> u32 {
        let (game, track) = (self.rules.game, &self.player(id).track);
        let boosted =
            track.row_at(time_ms).is_some_and(|row| track.powerups[row].contains(Powerup::Damage));
        let each =
            game.weapon(weapon).damage * if boosted { self.rules.damage_boost() } else { 1.0 };
        ((f32::from(amount) / each).round() as u32).clamp(1, pellets(game, weapon))
    }
}

fn pellets(game: Game, weapon: WeaponId) -> u32 {
    match game.weapon(weapon).delivery {
        Delivery::Pellets { count, .. } => count.into(),
        _ => 1,
    }
}

/// Without a killer, the other causes mean only that the recording does not name one.
fn needs_no_killer(cause: Cause) -> bool {
    !matches!(cause, Cause::Weapon(_) | Cause::Discharge | Cause::Telefrag | Cause::Unknown)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quakeworld::{RED_ARMOUR, ROCKET_LAUNCHER, SHOTGUN};
    use crate::{Event, Physics, Player, Rules, Vec3, Viewpoint};

    const ME: PlayerId = PlayerId(0);
    const FRIEND: PlayerId = PlayerId(1);
    const FOES: [PlayerId; 2] = [PlayerId(2), PlayerId(3)];

    fn tally(events: impl IntoIterator<Item = (u32, EventKind)>) -> Tally {
        let player = |team: &str| Player { team: team.into(), ..Player::default() };
        let recording = Recording {
            map: String::new(),
            rules: Rules { game: Game::QuakeWorld, mode: 3, teams: true, powerups: true },
            variant: None,
            physics: Physics::default(),
            viewpoint: Viewpoint::Server,
            duration_ms: 100,
            match_ms: 10..90,
            players: ["red", "red", "blue", "blue"].map(player).into(),
            items: Vec::new(),
            projectiles: Vec::new(),
            movers: Vec::new(),
            events: events.into_iter().map(|(time_ms, kind)| Event { time_ms, kind }).collect(),
        };
        recording.tally(ME)
    }

    fn hurt(victim: PlayerId, weapon: WeaponId, amount: i16) -> EventKind {
        let cause = Cause::Weapon(weapon);
        EventKind::Damage { victim, attacker: Some(ME), amount, cause, splash: false, from: None }
    }

    #[test]
    fn a_rocket_hits_once_and_only_opponents() {
        let hits = [(20, FOES[0]), (20, FOES[1]), (30, ME), (40, FRIEND), (50, FOES[0])];
        let tally = tally(hits.map(|(time, victim)| (time, hurt(victim, ROCKET_LAUNCHER, 50))));
        assert_eq!(tally.hits, [("rl", 2)].into());
    }

    #[test]
    fn shotguns_count_pellets() {
        let shot = EventKind::Shot { player: ME, weapon: SHOTGUN };
        let tally = tally([(20, shot), (20, hurt(FOES[0], SHOTGUN, 16))]);
        assert_eq!((tally.shots["sg"], tally.hits["sg"]), (6, 4));
    }

    #[test]
    fn lava_is_suicide_but_an_unnamed_killer_is_not_and_teammates_are_no_kills() {
        let death = |victim, killer, cause| (20, EventKind::Death { victim, killer, cause });
        let rocket = Cause::Weapon(ROCKET_LAUNCHER);
        let tally = tally([
            death(ME, None, Cause::Lava),
            death(ME, Some(ME), rocket),
            death(ME, None, Cause::Unknown),
            death(FRIEND, Some(ME), rocket),
            death(FOES[0], Some(ME), rocket),
        ]);
        assert_eq!((tally.deaths, tally.suicides, tally.kills), (3, 2, 1));
    }

    #[test]
    fn only_the_match_counts() {
        let pickup = EventKind::Pickup { player: ME, item: RED_ARMOUR, origin: Vec3::ZERO };
        assert_eq!(tally([9, 10, 89, 90].map(|time| (time, pickup))).pickups, [("ra", 2)].into());
    }
}
