//! Our measures and our evaluator give the figures that the papers publish.

use fragmime_fight::measures::{Effectiveness, Fingerprint, similarity};
use fragmime_fight::utility::{Network, Sheet, Table};
use fragmime_fight::{Recording, Side, fg};
use fragmime_testkit::corpus;

fn logs(path: impl Fn(usize) -> String) -> Vec<Recording> {
    let read = |number| corpus::read(format!("fighting/fg/{}", path(number)));
    (0..5).map(|number| fg::read_log(&read(number), "").unwrap()).collect()
}

fn matches_of(person: &str) -> Vec<Recording> {
    logs(|number| format!("human/{person}/{person}-{number}.txt"))
}

#[test]
#[ignore = "needs the corpus"]
fn the_thesis_logs_give_its_similarities_and_hits() {
    const DEMONSTRATION: usize = 2;
    let (mut similarities, mut hits) = ([0.0; 4], 0.0);
    for person in ["p1", "p2", "p3", "p4"] {
        let own = matches_of(person);
        let [ngram, ghost, search] = ["ngram", "ghost", "AI"].map(|agent| {
            logs(|number| format!("agents-1demo/{person}/{agent}/{person}-{agent}{number}.txt"))
        });
        for held_out in (0..5).filter(|&number| number != DEMONSTRATION) {
            let others =
                [&own[DEMONSTRATION], &ngram[held_out], &ghost[held_out], &search[held_out]];
            for (mean, other) in similarities.iter_mut().zip(others) {
                *mean += similarity(own[held_out].of(Side::First), other.of(Side::First)) / 16.0;
            }
        }
        hits += Effectiveness::of(own.iter().map(|it| it.of(Side::First))).hits_a_match() / 4.0;
    }
    assert_eq!(similarities.map(|mean| format!("{mean:.3}")), ["0.447", "0.191", "0.242", "0.237"]);
    // The thesis has 6.75: it counts entries that show the opponent hit, and two hits show twice.
    assert_eq!(format!("{hits:.2}"), "6.65");
}

#[test]
#[ignore = "needs the corpus"]
fn fingerprints_tell_four_of_the_five_people_apart() {
    let people = ["p1", "p2", "p3", "p4", "p6"].map(matches_of);
    let print =
        |matches: &[Recording]| Fingerprint::of(matches.iter().map(|it| it.of(Side::First)));
    let is_nearest_to_itself = |own: &&Vec<Recording>| {
        let cosine = |other: &Vec<Recording>| print(&own[..3]).cosine(&print(&other[3..]));
        people.iter().all(|other| cosine(other) <= cosine(own))
    };
    assert_eq!(people.iter().filter(is_nearest_to_itself).count(), 4);
}

#[test]
#[ignore = "needs the corpus"]
fn every_published_network_has_its_published_test_loss() {
    let read =
        |name: String| String::from_utf8(corpus::read(format!("fighting/icn/{name}"))).unwrap();
    let mut checked = 0;
    for set in ["Aggressive", "Defensive", "Hybrid"] {
        let sheet =
            Sheet::from_csv(read(format!("{}.csv", set.to_lowercase())).as_bytes()).unwrap();
        let table = Table::new(&sheet.entries).unwrap();
        for (fold, name) in table.folds.iter().enumerate() {
            let [_, test] = table.split(fold);
            let [models, results] = ["", "_results"]
                .map(|kind| read(format!("published-models/{set}_{name}{kind}.txt")));
            for (model, result) in models.lines().zip(results.lines()) {
                let networks = Network::from_genome(model.split_whitespace().last().unwrap());
                let loss = test.score(&networks.unwrap()).rank_loss.to_string();
                assert_eq!(Some(&*loss), result.split(' ').next(), "{set} {name}: {model}");
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 1500);
}
