//! Each model recovers structure that was planted in its data.

use fragmime_learn::*;
use rand::Rng as _;
use rand_distr::StandardNormal;

fn noise(rng: &mut Rng) -> f32 {
    rng.sample(StandardNormal)
}

const BLOBS: [[f32; 2]; 4] = [[0.0, 0.0], [10.0, 0.0], [0.0, 10.0], [10.0, 10.0]];

fn blobs(rng: &mut Rng) -> Table {
    Table::from_rows(2, (0..2000).map(|i| BLOBS[i % 4].map(|x| x + noise(rng))))
}

#[test]
fn both_kinds_of_k_means_find_the_blobs() {
    let rng = &mut rng(1, 0);
    let table = blobs(rng);
    for clusters in [Clusters::few(&table, 4, rng), Clusters::many(&table, 4, rng)] {
        for blob in BLOBS {
            let centre = clusters.centre(clusters.nearest(&blob));
            assert!((centre[0] - blob[0]).hypot(centre[1] - blob[1]) < 0.2, "{clusters:?}");
        }
    }
}

#[test]
fn the_gas_spaces_itself_evenly_along_a_ring() {
    let rng = &mut rng(1, 0);
    let ring: Vec<_> = (0..5000).map(|i| [(i as f32).cos(), (i as f32).sin(), 0.0]).collect();
    let nodes = neural_gas(&ring, 60, rng);
    assert!(nodes.iter().all(|node| (node[0].hypot(node[1]) - 1.0).abs() < 0.01));
    let mut angles: Vec<f32> = nodes.iter().map(|n| n[1].atan2(n[0]).to_degrees()).collect();
    angles.sort_by(f32::total_cmp);
    assert_eq!(angles.len(), 60);
    assert!(angles.windows(2).all(|pair| (3.5..9.0).contains(&(pair[1] - pair[0]))), "{angles:?}");
}

#[test]
fn the_som_lays_its_cells_in_order() {
    let line = Table::from_rows(1, (0..600).map(|i| [i as f32]));
    let som = Som::fit(&line, 6, 1, &mut rng(1, 0));
    let cells = [50.0, 150.0, 250.0, 350.0, 450.0, 550.0].map(|x| som.cell(&[x]));
    assert!(cells == [0, 1, 2, 3, 4, 5] || cells == [5, 4, 3, 2, 1, 0], "{cells:?}");
}

#[test]
fn pca_finds_the_line_in_the_noise() {
    let rng = &mut rng(1, 0);
    let row = |i| [0.6 * i as f32 + noise(rng), 0.8 * i as f32 + noise(rng), 5.0];
    let pca = Pca::fit(&Table::from_rows(3, (0..500).map(row)), 1);
    assert!((0.999..1.0).contains(&pca.explained()));
    let restored = pca.restore(&pca.project(&[60.0 + 8.0, 80.0 - 6.0, 9.0]));
    assert!(
        restored.iter().zip([60.0, 80.0, 5.0]).all(|(a, b)| (a - b).abs() < 0.3),
        "{restored:?}"
    );
}

/// The product of two numbers, plus an offset.
struct Products(Table, f32);

impl Examples for Products {
    fn inputs(&self, row: usize, inputs: &mut [f32]) {
        inputs.copy_from_slice(self.0.row(row));
    }

    fn loss(&self, row: usize, outputs: &[f32], slopes: &mut [f32]) -> f32 {
        slopes[0] = outputs[0] - self.0.row(row)[0] * self.0.row(row)[1] - self.1;
        slopes[0] * slopes[0]
    }
}

fn multiplier(offset: f32, rng: &mut Rng) -> Mlp {
    let table = Table::from_rows(2, (0..300).map(|_| [(); 2].map(|()| rng.gen_range(-1.0..1.0))));
    let (products, rows) = (Products(table, offset), Vec::from_iter(0..300));
    let mut trainer = Trainer::new(Mlp::new(&[2, 16, 16, 1], 1, rng));
    for _ in 0..400 {
        trainer.step(&rows, &products, Update { rate: 0.01, decay: 0.001, max_norm: 1.0 });
    }
    trainer.network().clone()
}

#[test]
fn the_mlp_learns_a_product_and_passes_over_what_is_no_number() {
    let rng = &mut rng(1, 0);
    assert!((multiplier(0.2, rng).predict(&[0.5, -0.8], 0)[0] + 0.2).abs() < 0.05);
    assert_eq!(multiplier(f32::NAN, rng).predict(&[0.5, -0.8], 0), [0.0]);
}

const TASTES: [f32; 3] = [1.5, -0.002, 0.7];

/// The features differ in scale by a thousand, and the last is sparse.
fn choices(rng: &mut Rng) -> Vec<Choice> {
    let choice = |_| {
        let mut options: Vec<_> =
            (0..5).map(|_| vec![(0, noise(rng)), (1, 3000.0 + 500.0 * noise(rng))]).collect();
        options[0].push((2, 1.0));
        let utility = |o: &Vec<(u32, f32)>| o.iter().map(|&(i, x)| TASTES[i as usize] * x).sum();
        let mut shares: Vec<f32> = options.iter().map(utility).collect();
        softmax(&mut shares);
        Choice { options, chosen: roulette(&shares, rng).unwrap(), weight: 1.0 }
    };
    (0..6000).map(choice).collect()
}

#[test]
fn the_logit_recovers_tastes_and_falls_back_on_its_prior() {
    let choices = choices(&mut rng(1, 0));
    let logit = Logit::fit(&choices, &[0.1; 3], None);
    for (index, taste) in TASTES.iter().enumerate() {
        assert!((logit.weight(index) / taste - 1.0).abs() < 0.12, "{logit:?}");
    }
    assert_eq!(Logit::fit(&[], &[1.0; 3], Some(&logit)), logit);
    let held = Logit::fit(&choices[..20], &[1e4, 0.1, 0.1], Some(&logit));
    assert!((held.weight(0) - logit.weight(0)).abs() < 0.01 && held.weight(2) != logit.weight(2));
}

#[test]
fn the_logit_converges_to_the_weighted_odds() {
    let choice = |chosen, weight| Choice { options: vec![vec![(0, 1.0)], vec![]], chosen, weight };
    let logit = Logit::fit(&[choice(0, 9.0), choice(1, 1.0), choice(7, 1.0)], &[0.0], None);
    assert!((logit.utility(&[(0, 1.0)]) - 9f32.ln()).abs() < 2e-3, "{logit:?}");
}

#[test]
fn empty_tiny_and_constant_data_give_sound_models() {
    let rng = &mut rng(1, 0);
    for count in [0, 1, 50] {
        let points = vec![[3.0, 4.0, 5.0]; count];
        let table = Table::from_rows(3, &points);
        assert_eq!(neural_gas(&points, 9, rng), points[..count.min(1)]);
        for clusters in [Clusters::few(&table, 5, rng), Clusters::many(&table, 5, rng)] {
            assert!(clusters.is_valid() && clusters.len() == 1);
        }
        assert!(Scaler::fit(&table).is_valid() && Pca::fit(&table, 9).is_valid());
        assert!(Som::fit(&table, 2, 2, rng).is_valid());
    }
}

#[test]
fn the_thread_count_changes_nothing() {
    let fit = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let rng = &mut rng(7, 0);
            let table = blobs(rng);
            let logit = Logit::fit(&choices(rng), &[0.1; 3], None);
            (
                Clusters::few(&table, 7, rng),
                Clusters::many(&table, 50, rng),
                multiplier(0.0, rng),
                logit,
            )
        })
    };
    assert_eq!(fit(1), fit(3));
}
