//! k-means on people's movement, beside faiss.

use crate::{Result, Row, SEED, Setup, clock::best_of, peer};
use fragmime_core::{Step, Vec2};
use fragmime_learn::{Clusters, Scaler, Table, rng};

const CLUSTERS: usize = 800;
const ROWS: usize = 200_000;
const WIDTH: usize = 6;

pub fn measure(setup: &Setup) -> Result<Vec<Row>> {
    let table = movement_rows(setup)?;
    let (seconds, clusters) = best_of(3, || Clusters::many(&table, CLUSTERS, &mut rng(SEED, 0)));
    let error = mean_squared_distance(&clusters, &table);
    let faiss = peer::run(setup, "kmeans", &table, &[CLUSTERS as f64, error])?;
    Ok(vec![Row {
        work: "k-means, k = 800, 200,000 rows of 6".into(),
        measured: format!("{seconds:.2} s, error {error:.4}"),
        peer: faiss.as_ref().map_or(peer::NOT_RUN.into(), |faiss| {
            let peer::Outcome { name, seconds, error, rounds } = faiss;
            format!("{name}: {seconds:.2} s, error {error:.4} after {rounds} iterations")
        }),
    }])
}

fn movement_rows(setup: &Setup) -> Result<Table> {
    let play = setup.play_on(&setup.world("dm6")?)?;
    let stretches = play.iter().flat_map(|(_, stretches)| stretches);
    let pairs = stretches.flat_map(|steps| steps.array_windows());
    let table = Table::from_rows(WIDTH, pairs.take(ROWS).map(movement_row));
    if table.len() < ROWS {
        return Err(format!("the demos of dm6 hold only {} steps", table.len()).into());
    }
    Ok(Scaler::fit(&table).apply_all(&table))
}

/// The velocity as the player sees it, the view's turn and its pitch.
fn movement_row([step, next]: &[Step; 2]) -> [f32; WIDTH] {
    let (view, velocity) = (step.command.view, step.body.velocity);
    let ahead = (view.heading() * Vec2::new(1.0, -1.0)).rotate(velocity.truncate());
    let turn = view.turn_to(next.command.view);
    [ahead.x, ahead.y, velocity.z, turn.yaw.asinh(), turn.pitch.asinh(), view.pitch]
}

fn mean_squared_distance(clusters: &Clusters, table: &Table) -> f64 {
    let pairs = table.rows().zip(clusters.assign(table));
    let values = pairs.flat_map(|(row, cluster)| row.iter().zip(clusters.centre(cluster)));
    values.map(|(value, centre)| f64::from(value - centre).powi(2)).sum::<f64>()
        / table.len() as f64
}
