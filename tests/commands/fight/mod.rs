//! The fighting mode's commands.

mod corpus;
mod formats;
mod refusals;

use crate::{Desk, assert_has, list, number};

/// A player who walks up, punches in range, and blocks whenever attacked.
fn table() -> String {
    let row = |index: i32| {
        let (gap, attacked) = (40 + index * 37 % 500, index % 4 == 0);
        let action = match (attacked, gap <= 245) {
            (true, _) => "block",
            (false, true) => "punch",
            (false, false) => "move_forward",
        };
        format!("{action},0,{},200,{},0,0,{}\n", -index % 7, 200 + gap, u8::from(attacked))
    };
    "action,p1_hp,p2_hp,p1_x,p2_x,p1_vx,p2_vx,p2_attacking\n".to_owned()
        + &String::from_iter((0..60).map(row))
}

fn hits(desk: &Desk, line: &str) -> f64 {
    number(&desk.json(line)["players"][0]["hits"])
}

#[test]
fn the_quickstart_needs_nothing_and_its_next_steps_work() {
    let desk = Desk::bare();
    let run = desk.ok("fight quickstart");
    assert_has(&run.out, &["graph of rusher", "scripted:rusher (recorded)"]);
    let report = desk.text("fight-quickstart/report.html");
    assert_has(&report, &["Actions a hit", "Who resembles whom", "around the opponent"]);
    let steps = run.out.lines().filter_map(|line| line.trim().strip_prefix("fragmime "));
    let outputs = Vec::from_iter(steps.take(2).map(|step| desk.ok(step).out));
    assert_has(&outputs[0], &["units from the opponent", "won"]);
    assert_has(&outputs[1], &["20 matches", "formulas"]);
}

#[test]
fn a_report_tells_a_teacher_from_another_and_says_that_they_are_scripted() {
    let desk = Desk::bare();
    for seed in 50..55 {
        desk.ok(&format!("fight match scripted:rusher --seed {seed} -o {seed}.fight"));
    }
    let judged = desk.json("fight eval scripted:jumper scripted:rusher --against . -o r.html");
    let [jumper, rusher, reference] = list(&judged["players"]) else { panic!("three players") };
    assert_has(&jumper["giveaways"].to_string(), &["too much time in the air"]);
    assert_has(&jumper["verdict"].to_string(), &["does not play like scripted:rusher"]);
    assert!(list(&rusher["giveaways"]).is_empty() && reference["is_scripted"] == true, "{rusher}");
    let verdict = "the nearest is scripted:rusher: it plays much like";
    assert_has(&desk.text("r.html"), &[verdict, "The reference is scripted", "<dt>Similarity"]);
}

#[test]
fn every_learner_trains_plays_and_explains_itself() {
    let desk = Desk::bare();
    desk.ok("fight match scripted:jumper -o shown.fight");
    for learner in fragmime_fight::Learner::ALL {
        let trained = desk.json(&format!("fight train shown.fight --learner {learner} -o a.mime"));
        assert_eq!(trained["teachers"][0], "scripted:jumper");
        assert!(hits(&desk, "fight match a.mime --matches 4") > 0.0, "{learner}");
        assert!(desk.ok("fight explain a.mime").out.contains(char::is_numeric), "{learner}");
    }
}

#[test]
fn the_seed_and_the_options_decide_the_bytes_and_the_threads_do_not() {
    let desk = Desk::bare();
    let line = "fight match bundled:rusher scripted:counter --learner graph -o a.fight";
    let played = desk.with_threads(1, line, "a.fight");
    assert!(played == desk.with_threads(2, line, "a.fight"));
    for option in ["--seed 1", "--delay 15", "--start -8 3", "--seconds 5"] {
        let other = desk.with_threads(2, &format!("{line} {option}"), "a.fight");
        assert!(played.1 != other.1, "{option}");
    }
}

#[test]
fn explained_formulas_play_as_the_fighter_does_until_they_are_edited() {
    let desk = Desk::bare();
    desk.ok("fight train bundled:rusher --learner utility -o a.mime");
    desk.ok("fight explain a.mime -o a.txt");
    let learned = desk.json("fight match a.mime --seconds 5");
    assert_eq!(desk.json("fight match a.txt --seconds 5"), learned);

    let formulas = desk.json("fight explain a.txt")["formulas"].as_object().unwrap().clone();
    let gentle = formulas.iter().map(|(name, formula)| {
        let is_attack = name.contains("attack") || name == "overhead" || name == "dp";
        format!("{name} = {} - {}\n", formula.as_str().unwrap(), if is_attack { 999 } else { 0 })
    });
    desk.write("gentle.txt", String::from_iter(gentle) + "temperature = 1");
    assert!(hits(&desk, "fight match a.txt --matches 3") > 0.0);
    assert_eq!(hits(&desk, "fight match gentle.txt --matches 3"), 0.0);
}

#[test]
fn eval_tells_whom_a_fighter_learned_from() {
    let desk = Desk::bare();
    for (teacher, seed) in [("rusher", 50), ("rusher", 51), ("jumper", 52), ("jumper", 53)] {
        desk.write("new/.keep", "");
        desk.ok(&format!("fight match scripted:{teacher} --seed {seed} -o new/{seed}.fight"));
    }
    let judged = desk.json(
        "fight eval bundled:jumper bundled:rusher --learner graph --against new --matches 4 -o r.html",
    );
    let nearest = Vec::from_iter(list(&judged["players"])[..2].iter().map(|it| &it["nearest"]));
    assert_eq!(nearest, ["scripted:jumper", "scripted:rusher"]);
    assert_eq!(list(&judged["matrix"]).len(), 4);

    let itself = desk.ok("fight eval new/50.fight --against new/50.fight --json");
    assert_eq!(itself.json()[0]["players"][0]["similarity"], 1.0);
    assert_has(&itself.err, &["also among those of --against"]);
    desk.ok("fight train new/50.fight --learner graph -o seen.mime");
    let warnings = |against| {
        let judged = desk.json(&format!("fight eval seen.mime --against {against} --matches 1"));
        list(&judged["warnings"]).len()
    };
    assert_eq!(["new/50.fight", "new/51.fight"].map(warnings), [1, 0]);
}
