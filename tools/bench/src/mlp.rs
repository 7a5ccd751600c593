//! Training a perceptron, beside PyTorch.

use crate::{Result, Row, SEED, Setup, clock::best_of, peer};
use fragmime_learn::{Examples, Mlp, Table, Trainer, Update, rng};
use rand::Rng as _;
use rand::seq::SliceRandom;

/// The policy's own sizes.
const INPUTS: usize = fragmime_bot::features::POLICY.end;
const OUTPUTS: usize = 157;
const SIZES: [usize; 4] = [INPUTS, 192, 128, OUTPUTS];
const ROWS: usize = 51_200;
const EPOCHS: usize = 2;
/// Those of cloning from a base, and of practice.
const BATCHES: [usize; 2] = [512, 2048];
const RATE: f32 = 0.003;
const DECAY: f32 = 0.02;

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let examples = Regression::new();
    BATCHES.into_iter().map(|batch| compare(setup, &examples, batch)).collect()
}

/// Random inputs, each followed by a smooth function of them.
struct Regression(Table);

impl Regression {
    fn new() -> Self {
        let rng = &mut rng(SEED, 0);
        let example = |_| {
            let inputs = [(); INPUTS].map(|()| rng.gen_range(-2.0f32..2.0));
            Vec::from_iter(
                inputs
                    .into_iter()
                    .chain((0..OUTPUTS).map(|at| (inputs[at % 16] + inputs[at % 13]).tanh())),
            )
        };
        Self(Table::from_rows(INPUTS + OUTPUTS, (0..ROWS).map(example)))
    }
}

impl Examples for Regression {
    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        inputs.copy_from_slice(&self.0.row(row)[..INPUTS]);
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        let mut total = 0.0;
        for ((slope, output), target) in
            slopes.iter_mut().zip(outputs).zip(&self.0.row(row)[INPUTS..])
        {
            *slope = (output - target) * (2.0 / OUTPUTS as f32);
            total += (output - target).powi(2);
        }
        total / OUTPUTS as f32
    }
}

fn compare(setup: &Setup, examples: &Regression, batch: usize) -> Result<Row> {
    let (seconds, loss) = best_of(3, || train(examples, batch));
    let mut settings = vec![EPOCHS as f64, batch as f64, RATE.into(), DECAY.into()];
    settings.extend(SIZES.map(|size| size as f64));
    let torch = peer::run(setup, "mlp", &examples.0, &settings)?;
    let describe = |seconds: f64, loss: f64| {
        format!("{:.0}k samples/s, loss {loss:.4}", (ROWS * EPOCHS) as f64 / seconds / 1e3)
    };
    let times = torch.as_ref().map(|torch| torch.seconds / seconds);
    Ok(Row {
        work: format!("MLP training, {INPUTS}-192-128-{OUTPUTS}, batches of {batch}"),
        measured: describe(seconds, loss.into())
            + &times.map_or(String::new(), |times| format!(": {times:.1} times")),
        peer: torch.map_or(peer::NOT_RUN.into(), |torch| {
            format!("{}: {}", torch.name, describe(torch.seconds, torch.error))
        }),
    })
}

/// Returns the last epoch's mean squared error.
fn train(examples: &Regression, batch: usize) -> f32 {
    let rng = &mut rng(SEED, 1);
    let (mut trainer, mut order) =
        (Trainer::new(Mlp::new(&SIZES, 1, rng)), Vec::from_iter(0..ROWS));
    let (batches, mut total) = (ROWS.div_ceil(batch), 0.0);
    for epoch in 0..EPOCHS {
        order.shuffle(rng);
        total = 0.0;
        for (number, rows) in order.chunks(batch).enumerate() {
            let done = (epoch * batches + number) as f32 / (EPOCHS * batches) as f32;
            let rate = RATE * 0.5 * (1.0 + (std::f32::consts::PI * done).cos());
            total +=
                trainer.step(rows, examples, Update { rate, decay: DECAY, max_norm: f32::MAX });
        }
    }
    total / batches as f32
}
