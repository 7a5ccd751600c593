//! The genetic algorithm of Chen et al., with their sizes and rates.
//!
//! Unlike in their program, a mutation can reach every action, and no layer is ever left empty.

use crate::utility::examples::Examples;
use crate::utility::network::{self, COEFFICIENTS, Combination, Network};
use fragmime_learn::Rng;
use rand::Rng as _;
use rand::seq::SliceRandom;
use std::rc::Rc;

const POPULATION: usize = 100;
const ELITE: usize = 17;
const CROSSOVER_RATE: f64 = 0.6;
const MIN_GENERATIONS: usize = 200;
const MAX_GENERATIONS: usize = 1000;
/// After the least, the search ends when so many generations bring no gain.
const PATIENCE: usize = 15;

#[derive(Clone)]
struct Individual {
    networks: Vec<Network>,
    /// Shared with relatives, as a child differs in one or two actions only.
    utilities: Vec<Rc<[f64]>>,
    fitness: f64,
}

impl Individual {
    fn new(examples: &Examples, networks: Vec<Network>, parent: Option<&Self>) -> Self {
        let of = |(action, network): (usize, &Network)| match parent {
            Some(parent) if parent.networks[action] == *network => parent.utilities[action].clone(),
            _ => examples.utilities(action, network).into(),
        };
        let utilities = Vec::from_iter(networks.iter().enumerate().map(of));
        let selected: u32 = networks.iter().map(|it| it.operations.count_ones() + 2).sum();
        let neurons = networks.len() * network::neurons(examples.columns.len());
        let fitness = examples.rank_loss(&utilities) as f64 + f64::from(selected) / neurons as f64;
        Self { networks, utilities, fitness }
    }
}

pub fn evolve(examples: &Examples, rng: &mut Rng) -> Vec<Network> {
    let by_fitness = |a: &Individual, b: &Individual| a.fitness.total_cmp(&b.fitness);
    let mut population = Vec::from_iter((0..POPULATION).map(|_| {
        let networks = (0..examples.actions()).map(|_| random(examples.columns.len(), rng));
        Individual::new(examples, networks.collect(), None)
    }));
    population.sort_by(by_fitness);
    let (mut best, mut last_gain) = (population[0].clone(), 0);
    for generation in 0..MAX_GENERATIONS {
        if generation >= MIN_GENERATIONS.max(last_gain + PATIENCE) {
            break;
        }
        let mut next = Vec::from(&population[..ELITE]);
        for _ in 0..POPULATION / 2 {
            next.extend(children(examples, &population, rng));
        }
        // Tournaments, which the worse of two leaves, cut it back to size.
        while next.len() > POPULATION {
            let pair = rand::seq::index::sample(rng, next.len(), 2);
            let [a, b] = [pair.index(0), pair.index(1)];
            next.swap_remove(if next[a].fitness > next[b].fitness { a } else { b });
        }
        next.sort_by(by_fitness);
        population = next;
        if population[0].fitness < best.fitness {
            (best, last_gain) = (population[0].clone(), generation);
        }
    }
    best.networks
}

/// `population` is sorted, the fittest first.
fn children(examples: &Examples, population: &[Individual], rng: &mut Rng) -> [Individual; 2] {
    let mut tournament = || rng.gen_range(0..POPULATION).min(rng.gen_range(0..POPULATION));
    let parents = [&population[tournament()], &population[tournament()]];
    let [mut a, mut b] = parents.map(|parent| parent.networks.clone());
    if rng.gen_bool(CROSSOVER_RATE) {
        let action = rng.gen_range(0..a.len());
        std::mem::swap(&mut a[action].operations, &mut b[action].operations);
    }
    [(a, parents[0]), (b, parents[1])].map(|(mut networks, parent)| {
        let action = rng.gen_range(0..networks.len());
        mutate(&mut networks[action], examples.columns.len(), rng);
        Individual::new(examples, networks, Some(parent))
    })
}

fn random(terms: usize, rng: &mut Rng) -> Network {
    Network {
        operations: rng.gen_range(1..1 << (2 * terms)),
        combination: *Combination::ALL.choose(rng).expect("there are some"),
        coefficient: *COEFFICIENTS.choose(rng).expect("there are some"),
    }
}

/// Picks a neuron: an operation is switched, and any other takes over its layer.
fn mutate(network: &mut Network, terms: usize, rng: &mut Rng) {
    let neuron = rng.gen_range(0..network::neurons(terms));
    match neuron.checked_sub(2 * terms) {
        None if network.operations == 1 << neuron => {}
        None => network.operations ^= 1 << neuron,
        Some(at) => match at.checked_sub(Combination::ALL.len()) {
            None => network.combination = Combination::ALL[at],
            Some(at) => network.coefficient = COEFFICIENTS[at],
        },
    }
}
