//! Adds a layer to a learned bot: it remembers where the best armour lies, and keeps going back.
//!
//! `cargo run --release --example own_layer -- recordings/scripted-kiln.mvd.gz kiln`

use fragmime::{Bids, Bot, CustomLayer, Demo, Map, Match, MatchOptions, Situation, TrainOptions};
use std::error::Error;

/// Just above the learned strategy's 1.
const PRIORITY: f32 = 1.5;
const RESPAWN_S: f64 = 20.0;
const WAY_S: f64 = 6.0;

#[derive(Clone, Default)]
struct ArmourTimer {
    place: Option<[f32; 3]>,
    due_s: f64,
}

impl CustomLayer for ArmourTimer {
    fn bid(&mut self, now: &Situation, bids: &mut Bids) {
        let seen = now.items().find(|(name, _)| *name == "ra").map(|(_, place)| place);
        self.place = seen.or(self.place);
        let Some(place) = self.place else { return };
        let is_there = now.position().iter().zip(place).all(|(own, its)| (own - its).abs() < 40.0);
        if is_there && now.armour() >= 200 {
            self.due_s = now.time_s() + RESPAWN_S;
        }
        // Only the goal is taken over. The learned layers still find the way, move and fight.
        if now.armour() < 200 && now.time_s() > self.due_s - WAY_S {
            bids.go_to(place, PRIORITY);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let [demo, map] = <[_; 2]>::try_from(Vec::from_iter(std::env::args_os().skip(1)))
        .map_err(|_| "name a demo and its map")?;
    let map = Map::open(map)?;
    let mut quick = TrainOptions::default();
    quick.practice_hours = Some(2.0);
    let (plain, _) = Bot::train(&[Demo::open(demo)?], &map, &quick)?;
    let timing = plain.clone().with_layer(ArmourTimer::default())?;

    let mut options = MatchOptions::default();
    options.minutes = 4.0;
    let played = Match::play(&[&timing, &plain], &map, &options)?;
    for (label, score) in ["with the layer", "without"].into_iter().zip(played.scores()) {
        let armours = score.pickups.get("ra").unwrap_or(&0);
        println!("{label:>14}: {armours} red armours, {} frags", score.frags);
    }
    Ok(())
}
