use crate::{Desk, assert_has, list, number};
use serde_json::json;

const DUEL: &str = "match bot.mime bot.mime --map kiln";

#[test]
fn a_written_match_reads_back_with_the_same_totals_and_can_be_trained_on() {
    let desk = Desk::with_bot();
    let played = desk.json(&format!("{DUEL} --minutes 1.5 -o match.mvd"));
    let read = desk.json("inspect match.mvd --strict");
    let players = list(&played["players"]);
    assert_eq!(
        json!([players[0]["name"], players[1]["name"], played["mode"]]),
        json!(["bot 1", "bot 2", 3])
    );
    for (slot, player) in players.iter().enumerate() {
        for field in ["name", "frags", "kills", "deaths", "suicides", "shots", "hits", "pickups"] {
            assert_eq!(player[field], read["levels"][0]["players"][slot][field], "{field}");
        }
        assert!(
            number(&player["mean_speed"]) > 200.0 && number(&player["still"]) < 0.1,
            "{player}"
        );
        assert!(player["pickups"] != json!({}) && player["shots"] != json!({}), "{player}");
    }
    let trained = desk.ok("train match.mvd --config small.toml -o again.mime");
    assert_has(&trained.out, &["bot 1 in match.mvd\n", "Skipped nothing"]);
}

#[test]
fn the_seed_decides_the_bytes_and_neither_threads_nor_explaining_do() {
    let desk = Desk::with_bot();
    let demo = |threads, options| {
        desk.with_threads(threads, &format!("{DUEL} --minutes 0.2 -o m.mvd {options}"), "m.mvd").1
    };
    let first = demo(1, "--seed 4");
    assert!(first == demo(2, "--seed 4 --explain 3"));
    assert!(first != demo(2, "--seed 5"));
}

#[test]
fn teams_split_the_slots_and_the_mode_can_be_set() {
    let desk = Desk::with_bot();
    let line = "match bot.mime scripted:zapper bot.mime scripted:baseline --map kiln --teams \
                --mode 1 --game quakeworld --minutes 0.1";
    let played = desk.json(line);
    let teams =
        Vec::from_iter(list(&played["players"]).iter().map(|it| [&it["name"], &it["team"]]));
    let expected = [["bot 1", "red"], ["zapper", "red"], ["bot 2", "blue"], ["baseline", "blue"]];
    assert_eq!(json!([teams, played["mode"]]), json!([expected, 1]));
    let columns =
        ["frags", "deaths", "suicides", "rl hits", "armours", "speed", "still", "teams: blue"];
    assert_has(&desk.ok(line).out, &columns);
}

#[test]
fn a_bot_plays_by_the_mode_of_its_demos() {
    let desk = Desk::with_bot();
    desk.ok(
        "match scripted:zapper scripted:baseline --map kiln --mode 1 --minutes 1 -o one.mvd.gz",
    );
    desk.ok("train one.mvd.gz --config small.toml -o one.mime");
    let run = desk.ok("match one.mime bot.mime --map kiln --minutes 0.05 --json");
    assert_eq!(run.json()[0]["mode"], 1);
    assert_has(&run.err, &["bot.mime learned deathmatch 3"]);
}

#[test]
fn a_bot_plays_with_powerups_only_if_its_demos_had_them() {
    let desk = Desk::new();
    let scripted = "match scripted:zapper scripted:baseline --map kiln --minutes 1";
    for (flag, file, expected) in [("", "on", true), (" --powerups off", "off", false)] {
        desk.ok(&format!("{scripted}{flag} -o {file}.mvd"));
        assert_eq!(desk.json(&format!("inspect {file}.mvd"))["levels"][0]["powerups"], expected);
    }
    desk.ok("train off.mvd --config small.toml -o off.mime");
    let line = "match scripted:zapper off.mime --map kiln --minutes 0.05";
    assert_eq!(desk.json(line)["powerups"], false);
    assert_eq!(desk.json(&format!("{line} --powerups on"))["powerups"], true);
}

#[test]
fn explaining_names_the_one_winner_of_each_channel() {
    let desk = Desk::with_bot();
    let line = format!("{DUEL} --minutes 0.1 --explain 6 --explain 0 --explain 2.5");
    let played = desk.json(&line);
    let ticks = list(&played["explanations"]);
    assert_eq!(ticks.len(), 6);
    for (tick, asked) in ticks.iter().zip([0.0, 0.0, 2.5, 2.5, 6.0, 6.0]) {
        assert!((number(&tick["time_s"]) - asked).abs() < 0.04, "{tick}");
        let decisions = list(&tick["decisions"]).iter();
        assert_eq!(decisions.filter(|it| it["channel"] == "move" && it["won"] == true).count(), 1);
    }
    assert_has(&desk.ok(&line).out, &["bot 2, 2.496 s", "strategy", "motion"]);
}

#[test]
fn more_skill_wins_and_the_teachers_skill_changes_nothing() {
    let desk = Desk::with_bot();
    let played = desk.json(&format!("{DUEL} --minutes 3 --skill 3,0.3"));
    let [better, worse] = [0, 1].map(|slot| number(&played["players"][slot]["frags"]));
    assert!(better > worse + 2.0, "{played}");
    let short = format!("{DUEL} --minutes 0.2");
    assert_eq!(desk.json(&format!("{short} --skill 1")), desk.json(&short));
    assert_eq!(desk.run(&format!("{short} --skill 1,2,3")).code, 2);
}

#[test]
fn a_bundled_arena_plays_quake_2_and_the_demo_teaches_a_bot_of_that_game() {
    let desk = Desk::with_bot();
    let scripted = "match scripted:rocketeer scripted:zapper --map kiln --game quake2";
    let played = desk.json(&format!("{scripted} --minutes 1.5 -o q2.dm2"));
    assert_eq!(json!([played["game"], played["mode"]]), json!(["quake2", 1]));
    desk.ok("train q2.dm2 --config small.toml -o q2.mime");
    let played = desk.json("match q2.mime q2.mime --map kiln --minutes 1");
    assert_eq!(played["game"], "quake2");
    assert!(list(&played["players"]).iter().all(|player| player["pickups"] != json!({})));
    let judged = desk.ok("eval q2.mime --against q2.dm2 short.mvd --matches 1 --minutes 0.5");
    assert_has(&judged.err, &["short.mvd is left out: it is a demo of QuakeWorld"]);

    for (line, parts) in [
        ("match q2.mime bot.mime --map kiln", ["bot.mime", "cannot play Quake II"]),
        ("match q2.mime q2.mime --map kiln --game quakeworld", ["q2.mime", "learned Quake II"]),
        ("match q2.mime q2.mime --map kiln -o m.mvd", ["m.mvd", "end the name in .dm2"]),
        ("match q2.mime q2.mime --map kiln --mode 4", ["mode 4", "[1, 3]"]),
    ] {
        let refused = desk.run(line);
        assert_ne!(refused.code, 0, "{line}");
        assert_has(&refused.err, &parts);
    }
}
