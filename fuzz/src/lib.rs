//! Feeds damaged input to every parser, and goes on to use whatever is accepted.
//!
//! The seeds come from the project's maps, matches and fixtures, and from `fuzz/samples`. Besides
//! libFuzzer's changes to bytes, `mutate` changes values in JSON, MessagePack and text and keeps their
//! syntax. There is no sanitizer, as the project has no unsafe code. `tools/fuzz.sh` runs the targets.

mod harness;
mod mutate;
mod seeds;

pub use mutate::Shape;
pub use seeds::write_seeds;

pub struct Target {
    pub name: &'static str,
    /// Whether the input was accepted.
    pub run: fn(&[u8]) -> bool,
    /// Made from the project's own files.
    pub seeds: fn() -> Vec<Vec<u8>>,
    pub shape: Shape,
}

pub const TARGETS: [Target; 12] = {
    use Shape::{Binary, Json, MessagePack, Text};
    use harness::{bot, demo, fight, map, net, waypoints};
    const fn target(
        name: &'static str,
        run: fn(&[u8]) -> bool,
        seeds: fn() -> Vec<Vec<u8>>,
        shape: Shape,
    ) -> Target {
        Target { name, run, seeds, shape }
    }
    [
        target("quakeworld-demo", demo::run, seeds::demos::quakeworld, Binary),
        target("quake2-demo", demo::run, seeds::demos::quake2, Binary),
        target("bsp", map::run, seeds::maps::compiled, Binary),
        target("map-text", map::run, seeds::maps::text, Text),
        target("waypoint-json", waypoints::json, seeds::bots::waypoint_json, Json),
        target("engine-waypoints", waypoints::engines, seeds::bots::engine_waypoints, Text),
        target("bot", bot::body, seeds::bots::bodies, MessagePack),
        target("config", bot::config, seeds::bots::configs, Text),
        target("packets", net::run, seeds::packets::conversations, Binary),
        target("fight-recording", fight::run, seeds::fights::recordings, Json),
        target("fighter", fight::run, seeds::fights::fighters, Json),
        target("fight-text", fight::run, seeds::fights::texts, Text),
    ]
};

#[cfg(test)]
mod tests {
    use super::*;

    /// A seed that is refused at the door would leave the fuzzer nothing to find.
    #[test]
    fn every_seed_is_accepted_and_survives_a_few_changes() {
        for Target { name, run, seeds, shape } in TARGETS {
            for (number, seed) in seeds().iter().enumerate() {
                assert!(run(seed), "{name}: seed {number} is refused");
                (0..4).filter_map(|chance| shape.mutate(seed, chance)).for_each(|it| _ = run(&it));
            }
        }
    }
}
