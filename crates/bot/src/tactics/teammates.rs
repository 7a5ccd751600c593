//! What is known of each teammate: from sight, the team overlay and their reports.

use crate::terrain::Terrain;
use fragmime_core::{Inventory, Observation, PlayerId, Topic, Vec3};

const FORGET_MS: u32 = 4000;
/// More than a fall costs, or a megahealth that wears off.
const WOUND: f32 = 8.0;
/// A teammate who said that they need an item is thought to be fetching it for this long.
const CLAIM_MS: u32 = 6000;

#[derive(Default)]
pub(crate) struct Teammates {
    mates: Vec<Teammate>,
    /// Who is fetching which of the terrain's sites, and when they said so.
    claims: Vec<(PlayerId, usize, u32)>,
}

#[derive(Clone, Copy)]
pub(crate) struct Teammate {
    id: PlayerId,
    pub origin: Vec3,
    /// Without ammunition.
    pub inventory: Option<Inventory>,
    known_ms: u32,
    seen_ms: Option<u32>,
    /// When the overlay last showed them hurt, or they reported an enemy.
    fought_ms: Option<u32>,
}

impl Teammate {
    /// From 1 while they fight, down to 0.
    pub fn engagement(&self, now_ms: u32) -> f32 {
        self.fought_ms.map_or(0.0, |it| freshness(it, now_ms))
    }
}

impl Teammates {
    pub fn update(&mut self, seen: &Observation, terrain: &Terrain) {
        let now_ms = seen.time_ms;
        for status in seen.overlay.iter().flatten() {
            let mate = self.place(status.id, status.origin, now_ms);
            let before = std::mem::replace(&mut mate.inventory, status.inventory);
            let loss = before.zip(status.inventory).map(|(a, b)| a.endurance() - b.endurance());
            mate.fought_ms = loss.filter(|&it| it > WOUND).map(|_| now_ms).or(mate.fought_ms);
        }
        for player in seen.players.iter().filter(|player| player.teammate) {
            self.place(player.id, player.origin, now_ms).seen_ms = Some(now_ms);
        }
        // Whoever the overlay lacks is dead.
        let forget_ms = if seen.overlay.is_some() { 1 } else { FORGET_MS };
        self.mates.retain(|mate| now_ms < mate.known_ms + forget_ms);

        for &(id, report) in &seen.reports {
            if report.topic == Topic::Enemy {
                self.mates
                    .iter_mut()
                    .filter(|it| it.id == id)
                    .for_each(|it| it.fought_ms = Some(now_ms));
                continue;
            }
            self.claims.retain(|claim| claim.0 != id);
            let site = terrain.site_of_spot(report.spot.into());
            self.claims
                .extend(site.filter(|_| report.topic == Topic::Need).map(|it| (id, it, now_ms)));
        }
        self.claims.retain(|claim| now_ms < claim.2 + CLAIM_MS);
    }

    fn place(&mut self, id: PlayerId, origin: Vec3, known_ms: u32) -> &mut Teammate {
        let at = self.mates.iter().position(|mate| mate.id == id).unwrap_or_else(|| {
            self.mates.push(Teammate {
                id,
                origin,
                inventory: None,
                known_ms,
                seen_ms: None,
                fought_ms: None,
            });
            self.mates.len() - 1
        });
        let mate = &mut self.mates[at];
        (mate.origin, mate.known_ms) = (origin, known_ms);
        mate
    }

    /// Each with how fresh the news is, from 1 down to 0.
    pub fn known(&self, now_ms: u32) -> impl Iterator<Item = (&Teammate, f32)> {
        self.mates.iter().map(move |mate| (mate, freshness(mate.known_ms, now_ms)))
    }

    /// The origins of those who have been in view, each with how lately.
    pub fn seen(&self, now_ms: u32) -> impl Iterator<Item = (Vec3, f32)> {
        self.mates.iter().filter_map(move |it| Some((it.origin, freshness(it.seen_ms?, now_ms))))
    }

    pub fn is_claimed(&self, site: usize) -> bool {
        self.claims.iter().any(|claim| claim.1 == site)
    }
}

fn freshness(then_ms: u32, now_ms: u32) -> f32 {
    (1.0 - now_ms.saturating_sub(then_ms) as f32 / FORGET_MS as f32).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bot;
    use fragmime_core::{TeamReport, TeamStatus};
    use fragmime_world::World;

    #[test]
    fn a_teammate_is_thought_to_fight_after_a_wound_or_a_report_of_an_enemy() {
        let world =
            World::load(include_bytes!("../../../../maps/millrace.map"), "millrace").unwrap();
        let stage = Bot::base().stage(&world, Bot::base().rules).unwrap();
        let (mut teammates, id) = (Teammates::default(), PlayerId(1));
        let mut engagement = |time_ms, health, topic: Option<Topic>| {
            let inventory = Some(Inventory { health, ..Inventory::default() });
            let seen = Observation {
                time_ms,
                overlay: Some(vec![TeamStatus { id, origin: Vec3::ZERO, inventory }]),
                reports: Vec::from_iter(topic.map(|topic| (id, TeamReport { topic, spot: 0 }))),
                ..Observation::default()
            };
            teammates.update(&seen, &stage.terrain);
            teammates.mates[0].engagement(time_ms)
        };
        assert_eq!([engagement(0, 150, None), engagement(500, 149, None)], [0.0; 2]);
        assert_eq!([engagement(1000, 90, None), engagement(3000, 90, None)], [1.0, 0.5]);
        assert_eq!(engagement(6000, 90, Some(Topic::Need)), 0.0);
        assert_eq!(engagement(6500, 90, Some(Topic::Enemy)), 1.0);
    }
}
