use super::{millrace, one_in};
use fragmime_arena::ReplayObserver;
use fragmime_core::Recording;
use fragmime_dataset::inverse_dynamics::steps;
use std::hint::black_box;

pub fn run(bytes: &[u8]) -> bool {
    let Ok(demo) = fragmime_demo::read(bytes) else { return false };
    for level in &demo.levels {
        black_box((level.fingerprint(), millrace(demo.game).fits(level)));
        level.player_ids().for_each(|player| _ = black_box(level.tally(player)));
    }
    if one_in(128, bytes) {
        relive(&demo.levels[0]);
    }
    true
}

/// As training does.
fn relive(level: &Recording) {
    let world = millrace(level.rules.game);
    let Some(&player) = level.followed().first() else { return };
    let mut observer = ReplayObserver::new(level, world, player);
    for step in steps(level, player, world).iter().flatten() {
        black_box(observer.observe(step.time_ms, step.body, step.command.view));
    }
}
