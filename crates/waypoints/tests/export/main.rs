//! Waypoints to every format and back.

mod corpus;
mod gates;
mod gltf;
mod json;
mod ktx;
mod limits;
mod nav;
mod reduce;
mod yard;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}
