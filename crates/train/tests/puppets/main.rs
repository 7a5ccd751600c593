//! Puppets show a way through a small room, and the bot that learns from them is sent along it.

mod quake2;
mod rocket_jump;

use fragmime_bot::{Bot, Layer};
use fragmime_core::{Agent, Command, Observation, Recording};
use fragmime_testkit::maps;
use fragmime_train::{TrainSettings, train_on};
use fragmime_world::World;

fn brush((min, max): ([i32; 3], [i32; 3])) -> String {
    maps::block(min, max, "stone")
}

/// 1536 by 768, with its floor at 0.
fn room_with(brushes: &str, entities: &str) -> World {
    let shell = maps::shell([-768, -384, 0], [768, 384, 640], "stone");
    let spawn = maps::point("info_player_deathmatch", [-600, 0, 24]);
    maps::world("room", &(shell + brushes), &(spawn + entities))
}

struct Puppet<F>(F);

impl<F: FnMut(&Observation) -> Command + Send> Agent for Puppet<F> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.0(seen)
    }
}

fn bot_from(world: &World, recordings: &[Recording]) -> Bot {
    let named: Vec<_> = recordings.iter().map(|recording| ("puppet", recording)).collect();
    // Nobody fights in these recordings, so learned hands would only squander the rocket.
    let mut settings = TrainSettings {
        without: vec![Layer::Reaction],
        base: Some(Bot::base()),
        ..Default::default()
    };
    settings.config.practice.hours = 0.0;
    train_on(&named, world, None, &settings).unwrap().0
}
