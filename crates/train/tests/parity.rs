//! What a bot sees and does in a match is what training makes of that match's recording.

use fragmime_arena::{MatchSettings, RecordedMatch, Seat};
use fragmime_bot::features::{self, ROUTE, STYLE};
use fragmime_bot::{Bot, Controller};
use fragmime_core::PlayerId;
use fragmime_dataset::{Demonstration, Itinerary, Setting};
use fragmime_world::World;
use std::collections::BTreeMap;

#[test]
fn a_recorded_match_gives_back_the_bots_inputs_and_actions() {
    let world = World::load(include_bytes!("../../../maps/millrace.map"), "millrace").unwrap();
    let (bot, delay_ms) = (Bot::base(), Bot::base().config.reaction.delay_ms);
    let stage = bot.stage(&world, bot.rules).unwrap();
    let mut players = [0, 1].map(|seed| {
        Controller::new(&stage, bot.teachers[0].style, fragmime_bot::Level::LEARNED, seed)
    });
    let seats = [(); 2].map(|()| Seat { name: "bot".into(), team: String::new(), is_bot: true });
    let settings = MatchSettings { rules: bot.rules, duration_ms: 120_000, seed: 0 };
    let (mut running, mut played) =
        (RecordedMatch::new(&world, &settings, &seats).unwrap(), BTreeMap::new());
    while !running.is_over() {
        running.tick(|seen| {
            let player = &mut players[seen.me.index()];
            let command = player.act(seen, &bot.policy);
            played.extend(
                player.take_sampled().filter(|_| seen.me.0 == 0).map(|it| (seen.time_ms, it)),
            );
            command
        });
    }

    let (recording, terrain) = (running.so_far(), &stage.terrain);
    let demonstration =
        Demonstration::follow(("match", &recording), PlayerId(0), true, &world).unwrap();
    let itineraries = Vec::from_iter(demonstration.stretches.iter().map(|steps| {
        let visits = Vec::from_iter(steps.iter().map(|step| terrain.locate(step.body.origin)));
        Itinerary { segments: demonstration.segments(steps, &visits, terrain), visits }
    }));
    let (goals, wandering) = (&stage.knowledge.goals, Some(&stage.knowledge.wandering));
    let setting = Setting { terrain, goals, wandering, delay_ms, choice_stride: 1 };
    let samples = demonstration.samples(&itineraries, setting).decisions;
    assert!(samples.len() * 100 > played.len() * 98, "{} of {}", samples.len(), played.len());
    // A life that the recording shows from a tick later is decided on other ticks.
    let samples = Vec::from_iter(samples.into_iter().filter(|it| played.contains_key(&it.time_ms)));
    assert!(samples.len() * 2 > played.len(), "{} of {}", samples.len(), played.len());
    assert!(samples.iter().filter(|it| it.in_contact).count() > 100);

    // The route is the way really gone, and the style is measured anew.
    let mut misses = BTreeMap::<String, usize>::new();
    let names = features::names();
    for mut sample in samples.iter().cloned() {
        let own = &played[&sample.time_ms];
        bot.policy.standardise(&mut sample.features);
        let columns = (0..features::WIDTH).filter(|at| !ROUTE.contains(at) && !STYLE.contains(at));
        let inputs = columns
            .map(|at| (names[at].as_str(), (sample.features[at] - own.features[at]).abs() < 0.15));
        let (read, drawn) = (sample.action, own.action);
        let actions = [
            ("yaw", read.yaw == drawn.yaw),
            ("pitch", read.pitch == drawn.pitch),
            ("keys", read.keys == drawn.keys || own.is_vetoed),
            ("gun", read.gun == drawn.gun),
        ];
        inputs
            .chain(actions)
            .filter(|it| !it.1)
            .for_each(|it| *misses.entry(it.0.into()).or_default() += 1);
    }
    // A vetoed shot, a pitch at its limit and what was heard while dead leave no trace in a recording.
    misses.retain(|_, count| *count * 100 > samples.len() * 10);
    assert!(misses.is_empty(), "of {}: {misses:?}", samples.len());
}
