//! The movement step, on people's commands.

use crate::{Result, Row, Setup, clock::best_of};
use fragmime_arena::{Movement, StepOutcome, movement};
use fragmime_core::{Body, Command, Recording, Step};
use fragmime_world::{Space, World};
use std::hint::black_box;

/// As long as a bot's plan.
const RUN_TICKS: usize = 48;

type StepFunction = fn(&(dyn Movement + 'static), &mut Body, &Command, Space) -> StepOutcome;

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    ["dm6", "dm2"].into_iter().map(|map| on_map(setup, map)).collect()
}

fn on_map(setup: &Setup, map: &str) -> Result<Row> {
    let world = setup.world(map)?;
    let play = setup.play_on(&world)?;
    let [step, step_on] =
        [Movement::step, Movement::step_on].map(|step: StepFunction| mean_ns(&world, &play, step));
    Ok(Row {
        work: format!("One movement step on {map}"),
        measured: format!("{step:.0} ns; {step_on:.0} ns in look-ahead"),
        ..Row::default()
    })
}

/// Plays runs of the recorded commands from the recorded bodies, among all of the map's movers.
/// A whole pass is timed, since repeating one run would teach the processor its branches.
fn mean_ns(world: &World, play: &[(Recording, Vec<Vec<Step>>)], step: StepFunction) -> f64 {
    let solids = world.layout().solids(&world.layout().rest_offsets());
    let space = Space { world, solids: &solids };
    let (seconds, steps) = best_of(5, || {
        let mut count = 0;
        for (recording, stretches) in play {
            let physics = movement(recording.rules.game, recording.physics);
            for run in stretches.iter().flat_map(|steps| steps.chunks(RUN_TICKS)) {
                let mut body = run[0].body;
                for recorded in run {
                    black_box(step(physics.as_ref(), &mut body, &recorded.command, space));
                }
                count += run.len();
            }
        }
        count
    });
    seconds * 1e9 / steps as f64
}
