//! A self-organising map sorts situations into cells, and each cell's network says what people do in them.

use super::rehearsal::{Rehearsal, WIDEST_SPREAD};
use super::scarcity::Scarcity;
use super::situation::{INPUTS, SIDED_INPUTS, Situation, squash, unsquash};
use crate::config::ReactionConfig;
use crate::motion::Keys;
use fragmime_core::{Angles, Game, Vec3, WeaponId};
use fragmime_learn::{Mlp, Rng, Scaler, Schedule, Som, Table, roulette, sigmoid, softmax};
use rand::Rng as _;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

// The outputs. A turn is a logistic distribution: its middle, then the logarithm of its scale.
const YAW: usize = 0;
const PITCH: usize = 2;
const ATTEND: usize = 4;
const TRIGGER: usize = 5;
const EXPOSE: usize = 6;
const DODGE: usize = 7;
const OUTPUTS: usize = DODGE + Keys::COUNT;
/// A hand that often rests exactly still must not make the likelihood infinite.
const LEAST_LOG_SCALE: f32 = -2.5;
const FEWEST_EXAMPLES: usize = 200;
const REHEARSALS: usize = 2;
const BATCH: usize = 64;
/// Small data gets more epochs, up to this many updates; large data gets fewer, down to the most.
const UPDATES: std::ops::RangeInclusive<usize> = 4000..=40_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Reflex {
    scaler: Scaler,
    som: Som,
    cells: Vec<Mlp>,
    /// The share of the networks' uncertainty that is acted out.
    pub spread: f32,
}

/// What a person did over the next period.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Answer {
    pub turn: Angles,
    /// Their view was about to be on the target.
    pub attending: bool,
    pub trigger_down: bool,
    /// They were about to have a clear line to the target, and not cover from it.
    pub exposed: bool,
    /// The direction of their keys, with forward toward the target.
    pub dodge: Keys,
    /// The situation was rehearsed, so what the person did with trigger and keys does not belong to it.
    pub is_only_a_turn: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Example {
    pub situation: Situation,
    pub weapon: WeaponId,
    pub aim: Angles,
    pub answer: Answer,
    /// Of its stretch of play.
    pub tick: usize,
    /// Where the target really was, without the reaction delay.
    pub actual: Vec3,
    /// By the person whose style is wanted, or by anyone if nobody's is.
    pub wanted: bool,
}

/// The network's outputs for one situation.
pub(crate) struct Inclination(Vec<f32>);

impl Reflex {
    pub fn learn(
        game: Game,
        examples: &[Example],
        beam_accuracy: Option<f32>,
        config: &ReactionConfig,
        rng: &mut Rng,
    ) -> Option<Self> {
        if examples.len() < FEWEST_EXAMPLES {
            return None;
        }
        let mut lessons = Lessons::new(game, examples, Scarcity::of(examples.len(), rng));
        let sizes: Vec<usize> =
            [INPUTS].into_iter().chain(config.hidden.iter().copied()).chain([OUTPUTS]).collect();
        let som = Som::fit(&lessons.inputs, config.som_columns, config.som_rows, rng);
        let batches = lessons.inputs.len().div_ceil(BATCH);
        let updates = config.epochs * batches / lessons.scarcity.copies();
        let epochs = updates.clamp(*UPDATES.start(), *UPDATES.end()).div_ceil(batches);
        let rate = config.learning_rate;

        // Each cell starts from a network that has seen everything, so a thin cell is still sensible.
        let mut shared = Mlp::new(&sizes, rng);
        lessons.teach(&mut shared, &lessons.rows(false), epochs.div_ceil(2), rate, rng);
        let rehearsal = Rehearsal::new(game, examples);
        for _ in 0..REHEARSALS {
            let so_far = Self {
                scaler: lessons.scaler.clone(),
                cells: vec![shared.clone(); som.len()],
                som: som.clone(),
                spread: 1.0,
            };
            lessons.add(game, &rehearsal.corrections(&so_far, rng));
            lessons.teach(&mut shared, &lessons.rows(false), epochs.div_ceil(5), rate / 2.0, rng);
        }
        let wanted = lessons.rows(true);
        if wanted.len() < lessons.inputs.len() {
            lessons.teach(&mut shared, &wanted, epochs.div_ceil(3), rate / 3.0, rng);
        }

        let mut members = vec![Vec::new(); som.len()];
        wanted.iter().for_each(|&row| members[som.cell(lessons.inputs.row(row))].push(row));
        let seed: u64 = rng.r#gen();
        let specialise = |(cell, rows): (usize, &Vec<usize>)| {
            let mut network = shared.clone();
            lessons.teach(
                &mut network,
                rows,
                2,
                rate / 6.0,
                &mut fragmime_learn::rng(seed, cell as u64),
            );
            network
        };
        let cells = members.par_iter().enumerate().map(specialise).collect();
        let reflex = Self { scaler: lessons.scaler, som, cells, spread: 1.0 };
        Some(Self { spread: rehearsal.spread(&reflex, beam_accuracy), ..reflex })
    }

    pub fn incline(
        &self,
        game: Game,
        situation: &Situation,
        weapon: WeaponId,
        aim: Angles,
    ) -> Inclination {
        let mut inputs = situation.inputs(game, weapon, aim);
        self.scaler.apply(&mut inputs);
        Inclination(self.cells[self.som.cell(&inputs)].predict(&inputs))
    }

    pub fn cell_count(&self) -> usize {
        self.cells.len()
    }

    pub fn is_sound(&self) -> bool {
        let fits =
            |cell: &Mlp| cell.is_sound() && cell.inputs() == INPUTS && cell.outputs() == OUTPUTS;
        self.scaler.is_sound()
            && self.scaler.width() == INPUTS
            && self.som.is_sound()
            && self.som.width() == INPUTS
            && self.som.len() == self.cells.len()
            && self.cells.iter().all(fits)
            && (0.0..=WIDEST_SPREAD).contains(&self.spread)
    }
}

impl Inclination {
    pub fn turn(&self, spread: f32, rng: &mut Rng) -> Angles {
        let mut draw = |output: usize| {
            let chance: f32 = rng.gen_range(0.005..0.995);
            let scale = self.0[output + 1].clamp(LEAST_LOG_SCALE, 1.0).exp();
            unsquash(self.0[output] + spread * scale * (chance / (1.0 - chance)).ln())
        };
        Angles::new(draw(PITCH), draw(YAW))
    }

    pub fn chance_of_attending(&self) -> f32 {
        sigmoid(self.0[ATTEND])
    }

    pub fn chance_of_trigger(&self) -> f32 {
        sigmoid(self.0[TRIGGER])
    }

    pub fn chance_of_exposure(&self) -> f32 {
        sigmoid(self.0[EXPOSE])
    }

    pub fn dodge(&self, rng: &mut Rng) -> Keys {
        let mut chances = self.0[DODGE..].to_vec();
        softmax(&mut chances);
        roulette(&chances, rng).map_or(Keys::NONE, Keys::from_index)
    }
}

/// Examples as the networks see them, each followed by its mirror image.
struct Lessons {
    scarcity: Scarcity,
    scaler: Scaler,
    inputs: Table,
    /// With whether the wanted person gave them.
    answers: Vec<(Answer, bool)>,
}

impl Lessons {
    fn new(game: Game, examples: &[Example], scarcity: Scarcity) -> Self {
        let scaler = Scaler::fit(&Table::from_rows(
            INPUTS,
            examples.iter().flat_map(|example| both_ways(game, example)).map(|row| row.0),
        ));
        let mut lessons =
            Self { scarcity, scaler, inputs: Table::new(INPUTS), answers: Vec::new() };
        lessons.add(game, examples);
        lessons
    }

    fn add(&mut self, game: Game, examples: &[Example]) {
        for example in examples {
            for (mut inputs, answer) in both_ways(game, example) {
                self.scaler.apply(&mut inputs);
                for _ in 0..self.scarcity.copies() {
                    self.inputs.push(&self.scarcity.blurred(inputs));
                    self.answers.push((answer, example.wanted));
                }
            }
        }
    }

    fn rows(&self, only_wanted: bool) -> Vec<usize> {
        (0..self.answers.len()).filter(|&row| self.answers[row].1 || !only_wanted).collect()
    }

    fn teach(&self, network: &mut Mlp, rows: &[usize], epochs: usize, rate: f32, rng: &mut Rng) {
        let schedule = Schedule { epochs, batch: BATCH, rate, decay: 0.02 };
        network.train(&self.inputs, rows, &schedule, rng, |row, outputs, slopes| {
            loss(&self.answers[row].0, outputs, slopes)
        });
    }
}

fn both_ways(game: Game, example: &Example) -> [([f32; INPUTS], Answer); 2] {
    let (inputs, answer) =
        (example.situation.inputs(game, example.weapon, example.aim), example.answer);
    let mut mirrored = inputs;
    mirrored[..SIDED_INPUTS].iter_mut().for_each(|input| *input = -*input);
    let turn = Angles::new(answer.turn.pitch, -answer.turn.yaw);
    [(inputs, answer), (mirrored, Answer { turn, dodge: answer.dodge.mirrored(), ..answer })]
}

/// The negative log-likelihood of the answer. Turns count only while attending.
fn loss(answer: &Answer, outputs: &[f32], slopes: &mut [f32]) -> f32 {
    let mut total = 0.0;
    for (output, degrees) in [(YAW, answer.turn.yaw), (PITCH, answer.turn.pitch)]
        .into_iter()
        .filter(|_| answer.attending)
    {
        let log_scale = outputs[output + 1].clamp(LEAST_LOG_SCALE, 2.0);
        let surprise = (squash(degrees) - outputs[output]) / log_scale.exp();
        let pull = (surprise / 2.0).tanh();
        slopes[output] = -pull / log_scale.exp();
        let widening = (1.0 - surprise * pull).max(-8.0);
        slopes[output + 1] =
            if outputs[output + 1] < LEAST_LOG_SCALE { widening.min(0.0) } else { widening };
        total += log_scale + surprise.abs() + 2.0 * (-surprise.abs()).exp().ln_1p();
    }
    if answer.is_only_a_turn {
        return total;
    }
    for (output, truth) in
        [(ATTEND, answer.attending), (TRIGGER, answer.trigger_down), (EXPOSE, answer.exposed)]
    {
        let chance = sigmoid(outputs[output]);
        // These decide more than a turn does, and would otherwise be drowned by its slopes.
        slopes[output] = 2.0 * (chance - f32::from(truth));
        total -= 2.0 * if truth { chance } else { 1.0 - chance }.max(1e-6).ln();
    }
    slopes[DODGE..].copy_from_slice(&outputs[DODGE..]);
    softmax(&mut slopes[DODGE..]);
    let taken = &mut slopes[DODGE + answer.dodge.index()];
    total -= taken.max(1e-6).ln();
    *taken -= 1.0;
    total
}
