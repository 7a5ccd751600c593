//! The main job, on real demos.

use crate::{Desk, assert_has, common, list, number};
use std::sync::LazyLock;

/// Trained on all of the map's demos, with what the training printed.
pub static DM6_BOT: LazyLock<(Vec<u8>, String)> = LazyLock::new(|| {
    let desk = Desk::new();
    let trained = run(&desk, "train $C/demos/dm6 --map $C/maps/dm6.bsp --practice 3 -o dm6.mime");
    (desk.read("dm6.mime"), trained.out)
});

/// `$C` in the line stands for the corpus' QuakeWorld folder.
pub fn words(line: &str) -> Vec<String> {
    let folder = || fragmime_testkit::corpus::root().join("quakeworld");
    let expanded = |word: &str| match word.strip_prefix("$C/") {
        Some(rest) => folder().join(rest).to_str().unwrap().to_owned(),
        None => word.to_owned(),
    };
    line.split(' ').map(expanded).collect()
}

fn run(desk: &Desk, line: &str) -> common::Run {
    let run = common::fragmime(desk.0.path(), &words(line));
    assert_eq!(run.code, 0, "{line}: {}", run.err);
    run
}

#[test]
#[ignore = "needs the corpus"]
fn dm6_is_learned_played_and_drawn() {
    let desk = Desk::new();
    desk.write("dm6.mime", &DM6_BOT.0);
    assert_has(&DM6_BOT.1, &["slime in", "Skipped nothing"]);

    let line = "match dm6.mime dm6.mime --map $C/maps/dm6.bsp --minutes 10 -o match.mvd --json";
    let played = run(&desk, line).json().remove(0);
    let read = desk.json("inspect match.mvd --strict");
    for (slot, player) in list(&played["players"]).iter().enumerate() {
        assert!(
            number(&player["mean_speed"]) >= 260.0 && number(&player["still"]) <= 0.05,
            "{player}"
        );
        assert!(number(&player["kills"]) > 0.0, "{player}");
        for field in ["frags", "deaths", "shots", "pickups"] {
            assert_eq!(player[field], read["levels"][0]["players"][slot][field], "{field}");
        }
    }

    run(&desk, "waypoints dm6.mime --map $C/maps/dm6.bsp -o dm6.svg");
    assert_has(&desk.text("dm6.svg"), &["<polygon", ">RA<", ">teleport<", ">drop<", "the storey"]);
}

#[test]
#[ignore = "needs the corpus"]
fn frogbots_get_their_known_score_with_the_map_found_unaided() {
    let run = run(
        &Desk::new(),
        "eval $C/demos/frogbots/skill15-dm6.mvd.gz --against $C/demos/dm6 --json",
    );
    assert!((number(&run.json()[0]["score"]) - 1.77).abs() < 0.1, "{}", run.out);
    assert!(!run.err.contains("--map"), "{}", run.err);
}
