use super::{Belief, ItemClock, Prospect};
use crate::Bot;
use crate::memory::Clue;
use crate::terrain::Terrain;
use fragmime_core::quakeworld::{RED_ARMOUR, YELLOW_ARMOUR};
use fragmime_core::{Body, HeardSound, ItemKind, Observation, SeenItem, SoundKind, SoundSource};
use fragmime_world::World;

fn on_millrace(test: impl FnOnce(&Bot, &Terrain)) {
    let bot = Bot::from_bytes(include_bytes!("../../tests/fixtures/version-1.mime")).unwrap();
    let world = World::load(include_bytes!("../../../../maps/millrace.map"), "millrace").unwrap();
    test(&bot, &bot.stage(&world, bot.rules).unwrap().terrain);
}

fn site_of(kind: ItemKind, terrain: &Terrain) -> usize {
    terrain.sites.iter().position(|site| site.kind == kind).unwrap()
}

#[test]
fn an_armour_heard_being_taken_is_expected_back_twenty_seconds_later() {
    on_millrace(|_, terrain| {
        let site = site_of(RED_ARMOUR, terrain);
        let origin = terrain.sites[site].origin;
        // All armours sound alike; the place tells which it was.
        let sound = HeardSound {
            kind: SoundKind::Pickup(YELLOW_ARMOUR),
            origin,
            source: SoundSource::Opponent,
        };
        let heard = Observation { time_ms: 1000, sounds: vec![sound], ..Default::default() };
        let [mut clock, mut timeless] =
            [true, false].map(|keeps_time| ItemClock::new(terrain, keeps_time));
        clock.update(&heard, terrain);
        timeless.update(&heard, terrain);
        assert_eq!(clock.prospect(site, 16_000), Prospect::Wait(5.0));
        assert_eq!(clock.prospect(site, 22_000), Prospect::Returned(1.0));
        assert_eq!(clock.prospect(site_of(YELLOW_ARMOUR, terrain), 16_000), Prospect::Unknown);
        assert_eq!(timeless.prospect(site, 16_000), Prospect::Unknown);

        let empty = SeenItem { spot: Some(0), kind: RED_ARMOUR, origin, present: false };
        clock.update(
            &Observation { time_ms: 25_000, items: vec![empty], ..Default::default() },
            terrain,
        );
        assert_eq!(clock.prospect(site, 26_000), Prospect::Missing);
    });
}

#[test]
fn belief_starts_at_a_sound_and_moves_on_as_the_teachers_did() {
    on_millrace(|bot, terrain| {
        let [here, there] =
            [YELLOW_ARMOUR, RED_ARMOUR].map(|kind| terrain.sites[site_of(kind, terrain)].node);
        let at = |time_ms| Observation {
            time_ms,
            body: Body::at(terrain.graph.origin(here)),
            ..Default::default()
        };
        let mut belief = Belief::new(terrain, &bot.tactics.wandering);
        belief.update(&[Clue::Heard(terrain.graph.origin(there))], &at(1000), here, terrain);
        assert_eq!(belief.likeliest(), there);
        assert!(terrain.has_line(terrain.graph.origin(here), belief.threat(1000).origin));

        let mut farthest = 0.0f32;
        for time_ms in (1013..5000).step_by(13) {
            belief.update(&[], &at(time_ms), here, terrain);
            farthest = farthest.max(
                terrain.graph.origin(belief.likeliest()).distance(terrain.graph.origin(there)),
            );
        }
        assert!(farthest > 200.0, "{farthest}");
    });
}
