//! A player's recording as bodies and commands on the arena's tick.
//!
//! A stretch of steps ends at a death or a gap of over 300 ms. It goes on through teleports and through
//! changes of velocity that no command explains, and the swing of the view after a spawn or teleport is
//! removed. Recorded commands are stepped from the last recorded state, with the velocity fitted to the
//! next positions if the demo has none. Keys are scaled to 400 where that moves the body alike.

pub mod accuracy;
mod jump_key;
mod lives;
mod recover;
mod replay;
mod resample;
mod stage;
mod support;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tests_at_10_hz;

use fragmime_core::{PlayerId, Recording, Step};
use fragmime_world::World;
use stage::Stage;

/// The wished speed of a held key.
const KEY_SPEED: i16 = 400;

/// The player's unbroken stretches of living play inside the match, every step one tick long and
/// every `time_ms` later than the last. Commands that the recording lacks are recovered.
pub fn steps(recording: &Recording, player: PlayerId, world: &World) -> Vec<Vec<Step>> {
    let stage = Stage::new(recording, player, world);
    let recovery = recover::Recovery::new(&stage);
    let mut stretches: Vec<Vec<Step>> = lives::lives(&stage)
        .iter()
        .map(|life| match replay::replay(&stage, life) {
            Some(sent) => resample::resample(&stage, &sent),
            None => recovery.recover(life),
        })
        .collect();
    let mut earliest_ms = 0;
    for stretch in &mut stretches {
        for step in stretch.iter_mut() {
            step.time_ms = step.time_ms.max(earliest_ms);
            earliest_ms = step.time_ms.saturating_add(1);
            stage.support.iter().for_each(|support| support.correct(&stage, step));
        }
        stretch.retain(|step| recording.match_ms.contains(&step.time_ms));
    }
    stretches.retain(|stretch| !stretch.is_empty());
    stretches
}
