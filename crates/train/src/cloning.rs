//! Behaviour cloning: the policy learns to predict what people did.

use crate::MapData;
use fragmime_bot::Config;
use fragmime_bot::features::{self, Features, GATE, POLICY, RAYS, STYLE, TURNS, mirror};
use fragmime_bot::motion::Primitives;
use fragmime_bot::policy::{Context, Distribution, FIXED_OUTPUTS, Policy};
use fragmime_bot::strategy::PREFERENCE_FEATURES;
use fragmime_dataset::Sample;
use fragmime_learn::{Examples, Logit, Mlp, Rng, Scaler, Som, Table, Trainer, Update, rng};
use rand::Rng as _;
use rand_distr::StandardNormal;
use rayon::prelude::*;
use std::ops::RangeInclusive;

const MAX_STATISTICS_ROWS: usize = 50_000;
/// Features are made to vary by about 1, and one that hardly does is not to be blown up.
const MIN_DEVIATION: f32 = 0.15;
/// In deviations. Without it a style would be a name for one demo, and the network would learn that by heart.
const STYLE_NOISE: f32 = 0.3;
/// With a wanted person, this share of the samples is theirs.
const WANTED_SHARE: f64 = 0.8;
const WEIGHT_DECAY: f32 = 0.1;

/// How long and how fast to learn, for the default number of epochs.
pub(crate) struct Schedule {
    epochs_share: f32,
    samples: RangeInclusive<f32>,
    rate_share: f32,
    batch: usize,
}

pub(crate) const FROM_NOTHING: Schedule =
    Schedule { epochs_share: 1.0, samples: 3e5..=8e6, rate_share: 1.0, batch: 1024 };
pub(crate) const FROM_A_BASE: Schedule =
    Schedule { epochs_share: 0.33, samples: 1e5..=1.2e6, rate_share: 0.1, batch: 512 };

fn samples(maps: &[MapData]) -> impl Iterator<Item = &Sample> + Clone {
    maps.iter().flat_map(|map| &map.tracks).flat_map(|track| &track.samples.decisions)
}

fn mirrored(features: &Features) -> Features {
    let mut features = *features;
    mirror(&mut features);
    features
}

/// A policy that knows its data's scales, situations and primitives, and nothing else yet.
pub(crate) fn blank_policy(maps: &[MapData], config: &Config, rng: &mut Rng) -> Policy {
    let some = samples(maps).step_by(samples(maps).count() / MAX_STATISTICS_ROWS + 1);
    let rows = Table::from_rows(
        features::WIDTH,
        some.flat_map(|it| [it.features, mirrored(&it.features)]),
    );
    let scaler = Scaler::fit(&rows).with_least_deviation(MIN_DEVIATION);
    let rows = scaler.apply_all(&rows);
    let gates = Table::from_rows(GATE.len(), rows.rows().map(|row| GATE.map(|column| row[column])));
    let som = Som::fit(&gates, config.reaction.som_columns, config.reaction.som_rows, rng);
    let pairs = Vec::from_iter(samples(maps).map(|it| (it.previous, it.action)));
    let primitives = Primitives::learn(&pairs, &config.motion, rng);
    let sizes =
        [&[POLICY.end], &config.reaction.hidden[..], &[FIXED_OUTPUTS + primitives.len()]].concat();
    let network = Mlp::new(&sizes, som.len(), rng);
    let preference = Logit::with_weights(vec![0.0; PREFERENCE_FEATURES]);
    Policy { scaler, som, primitives, network, preference }
}

/// Standardises the samples in place, and counts each map's primitives.
pub(crate) fn prepare(maps: &mut [MapData], policy: &Policy) {
    for MapData { knowledge, tracks, .. } in maps {
        for sample in tracks.iter_mut().flat_map(|track| &mut track.samples.decisions) {
            policy.standardise(&mut sample.features);
            // A sketch's walls are wherever nobody happened to go.
            if knowledge.lacked_map {
                sample.features[RAYS].fill(0.0);
            }
        }
        let has_wanted = tracks.iter().any(|track| track.wanted);
        let own = tracks
            .iter()
            .filter(|track| track.wanted || !has_wanted)
            .flat_map(|it| &it.samples.decisions);
        let seen = own.map(|sample| (sample.node.index(), sample.action));
        knowledge.primitive_counts =
            policy.primitives.count_places(knowledge.graph.nodes.len(), seen);
    }
}

struct Row<'a> {
    sample: &'a Sample,
    place: &'a [f32],
    cell: usize,
}

struct Batch<'a> {
    primitives: &'a Primitives,
    /// Each with the seed of its noise. Every other one is mirrored.
    rows: Vec<(&'a Row<'a>, u64)>,
    history_noise: f32,
}

impl Examples for Batch<'_> {
    fn expert(&self, row: usize) -> usize {
        self.rows[row].0.cell
    }

    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        let (Row { sample, .. }, seed) = self.rows[row];
        inputs.copy_from_slice(&sample.features[POLICY]);
        if row % 2 == 1 {
            mirror(inputs);
        }
        // A network that sees its last turns exactly learns little but to go on with them.
        let rng = &mut rng(seed, 0);
        for (columns, noise) in [(TURNS, self.history_noise), (STYLE, STYLE_NOISE)] {
            inputs[columns]
                .iter_mut()
                .for_each(|it| *it += noise * rng.sample::<f32, _>(StandardNormal));
        }
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        let &Row { sample, place, .. } = self.rows[row].0;
        let [last, action] = [sample.previous, sample.action]
            .map(|it| if row % 2 == 1 { it.mirrored() } else { it });
        let context =
            Context { previous: self.primitives.of(last.keys, last.yaw), place, guns: sample.guns };
        let distribution = Distribution::new(outputs, self.primitives, context);
        distribution.expect(action, slopes);
        distribution.indicators(action).for_each(|output| slopes[output] -= 1.0);
        -distribution.log_chance(action)
    }
}

/// Teaches `network`, which has the policy's shape, the [prepared](prepare) samples.
/// Also gives the loss toward the end, in nats a decision.
pub(crate) fn clone(
    network: Mlp,
    policy: &Policy,
    maps: &[MapData],
    (config, schedule): (&Config, &Schedule),
    rng: &mut Rng,
    progress: &dyn Fn(f32),
) -> (Mlp, f32) {
    let odds = |map: &MapData| {
        policy.primitives.place_odds(&map.knowledge.primitive_counts, config.motion.place_weight)
    };
    let odds = Vec::from_iter(maps.iter().map(odds));
    let [wanted, others] = [true, false].map(|wanted| {
        let tracks = maps
            .iter()
            .zip(&odds)
            .flat_map(|(map, odds)| map.tracks.iter().map(move |it| (it, odds)));
        let tracks = Vec::from_iter(tracks.filter(|it| it.0.wanted == wanted));
        let rows = tracks.par_iter().flat_map_iter(|&(track, odds)| {
            track.samples.decisions.iter().map(|sample| Row {
                sample,
                place: odds.row(sample.node.index()),
                cell: policy.cell(&sample.features),
            })
        });
        rows.collect::<Vec<_>>()
    });
    if wanted.is_empty() {
        return (network, 0.0);
    }
    let (reaction, usual_epochs) = (&config.reaction, Config::default().reaction.epochs as f32);
    let usual = wanted.len() as f32 * usual_epochs * schedule.epochs_share;
    let count = usual.clamp(*schedule.samples.start(), *schedule.samples.end())
        * reaction.epochs as f32
        / usual_epochs;
    let steps = (count as usize).div_ceil(schedule.batch);
    let (mut trainer, mut loss) = (Trainer::new(network), 0.0);
    let order = Vec::from_iter(0..schedule.batch);
    for step in 0..steps {
        let draw = |_| {
            let rows =
                if others.is_empty() || rng.gen_bool(WANTED_SHARE) { &wanted } else { &others };
            (&rows[rng.gen_range(0..rows.len())], rng.r#gen())
        };
        let rows = (0..schedule.batch).map(draw).collect();
        let batch =
            Batch { primitives: &policy.primitives, rows, history_noise: reaction.history_noise };
        let done = step as f32 / steps as f32;
        let rate =
            reaction.learning_rate * schedule.rate_share * (1.0 - done).min(0.1 + done * 20.0);
        let now = trainer.step(&order, &batch, Update { rate, decay: WEIGHT_DECAY, max_norm: 5.0 });
        loss += (now - loss) / (step + 1).min(50) as f32;
        progress(done);
    }
    (trainer.network().clone().rounded(), loss)
}
