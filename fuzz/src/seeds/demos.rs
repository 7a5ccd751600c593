#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../crates/demo/tests/quake2/bytes.rs"]
mod quake2_bytes;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../../../crates/demo/tests/common/qwd.rs"]
mod qwd;

use super::packed;
use crate::harness::{millrace, play, rules};
use fragmime_core::Game;
use fragmime_scripted::scripted;

pub fn quakeworld() -> Vec<Vec<u8>> {
    vec![scuffle(Game::QuakeWorld), first_person(), packed(&qwd::demo(None, 0))]
}

pub fn quake2() -> Vec<Vec<u8>> {
    let extended = include_bytes!("../../../crates/demo/tests/fixtures/extension-1.dm2");
    let multi_view = quake2_bytes::mvd2(2010, 0, 12);
    vec![scuffle(Game::Quake2), extended.to_vec(), packed(&multi_view), multi_view]
}

pub fn first_person() -> Vec<u8> {
    qwd::demo(Some(5), 3)
}

fn scuffle(game: Game) -> Vec<u8> {
    let world = millrace(game);
    let teachers = (0..4).map(|seed| scripted("rocketeer", world, rules(game), seed).unwrap());
    fragmime_demo::write(&play(world, teachers, 1200).unwrap()).unwrap()
}
