//! Training a perceptron, beside PyTorch.

use crate::{Result, Row, SEED, Setup, clock::best_of, peer};
use fragmime_learn::{Mlp, Schedule, Table, rng};
use rand::Rng as _;

const INPUTS: usize = 32;
const OUTPUTS: usize = 8;
const SIZES: [usize; 4] = [INPUTS, 64, 64, OUTPUTS];
const ROWS: usize = 51_200;
const EPOCHS: usize = 4;
/// The reflexes' own, and a larger one, which spreads PyTorch's cost for each call.
const BATCHES: [usize; 2] = [64, 256];
const TIMES_PYTORCH: f64 = 4.0;

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let examples = examples();
    let schedule = |batch| Schedule { epochs: EPOCHS, batch, rate: 0.003, decay: 0.02 };
    BATCHES.into_iter().map(|batch| compare(setup, &examples, schedule(batch))).collect()
}

/// Random inputs, each followed by what a random network makes of them.
fn examples() -> Table {
    let rng = &mut rng(SEED, 0);
    let teacher = Mlp::new(&SIZES, rng);
    let example = |_| {
        let inputs = [(); INPUTS].map(|()| rng.gen_range(-2.0..2.0));
        [&inputs[..], &teacher.predict(&inputs)].concat()
    };
    Table::from_rows(INPUTS + OUTPUTS, (0..ROWS).map(example))
}

fn compare(setup: &Setup, examples: &Table, schedule: Schedule) -> Result<Row> {
    let Schedule { epochs, batch, rate, decay } = schedule;
    let (seconds, loss) = train(examples, &schedule);
    let mut settings = vec![epochs as f64, batch as f64, rate.into(), decay.into()];
    settings.extend(SIZES.map(|size| size as f64));
    let torch = peer::run(setup, "mlp", examples, &settings)?;
    let describe = |seconds: f64, loss: f64| {
        format!("{:.0}k samples/s, loss {loss:.4}", (ROWS * epochs) as f64 / seconds / 1e3)
    };
    let times = torch.as_ref().map(|torch| torch.seconds / seconds);
    Ok(Row {
        work: format!("MLP training, 32-64-64-8, batches of {batch}"),
        measured: describe(seconds, loss.into())
            + &times.map_or(String::new(), |times| format!(": {times:.1} times")),
        peer: torch.map_or(peer::NOT_RUN.into(), |torch| {
            format!("{}: {}", torch.name, describe(torch.seconds, torch.error))
        }),
        target: format!("{TIMES_PYTORCH} times"),
        met: times.map(|times| times >= TIMES_PYTORCH),
    })
}

/// The seconds, and the last epoch's mean squared error.
fn train(examples: &Table, schedule: &Schedule) -> (f64, f32) {
    let inputs = Table::from_rows(INPUTS, examples.rows().map(|row| &row[..INPUTS]));
    let targets = Table::from_rows(OUTPUTS, examples.rows().map(|row| &row[INPUTS..]));
    let rows = Vec::from_iter(0..examples.len());
    let loss = |row: usize, outputs: &[f32], slopes: &mut [f32]| {
        let mut total = 0.0;
        for ((slope, output), target) in slopes.iter_mut().zip(outputs).zip(targets.row(row)) {
            *slope = 2.0 * (output - target) / OUTPUTS as f32;
            total += (output - target).powi(2);
        }
        total / OUTPUTS as f32
    };
    best_of(3, || {
        let rng = &mut rng(SEED, 1);
        Mlp::new(&SIZES, rng).train(&inputs, &rows, schedule, rng, loss)
    })
}
