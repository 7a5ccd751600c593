use crate::{Desk, arena_text, assert_has, list, number};

#[test]
fn practice_shows_its_curve_and_gives_the_same_bot_on_any_number_of_threads() {
    let desk = Desk::with_bot();
    let line = "practice bot.mime --hours 0.9 -o better.mime";
    let (printed, better) = desk.with_threads(1, line, "better.mime");
    assert_eq!((printed.clone(), better.clone()), desk.with_threads(3, line, "better.mime"));
    assert_has(
        &String::from_utf8(printed).unwrap(),
        &["against its start", "0.9 hours of play on kiln"],
    );
    assert!(better != desk.read("bot.mime"));
    desk.ok("match better.mime bot.mime --map kiln --minutes 0.2");
}

#[test]
fn practice_treats_a_bot_as_a_veteran_for_its_own_time_only() {
    let desk = Desk::with_bot();
    let practised = |config: &str| {
        desk.write("own.toml", config);
        desk.ok("practice bot.mime --hours 2.5 --config own.toml -o out.mime");
        fragmime_bot::Bot::from_bytes(&desk.read("out.mime")).unwrap()
    };
    let (hold, keep_goals) = ("[practice]\nhold = 1.0\n", "[veteran]\ngoal_learning_rate = 0.0\n");
    let [usual, held, set] = ["", hold, keep_goals].map(practised);
    assert!(usual.policy.network != held.policy.network);
    let start = fragmime_bot::Bot::from_bytes(&desk.read("bot.mime")).unwrap().policy.preference;
    assert!(usual.policy.preference != start && set.policy.preference == start);
    let defaults = fragmime_bot::Config::default();
    assert_eq!(usual.config.practice, defaults.practice);
    assert_eq!((usual.config.rewards, usual.config.person), (defaults.rewards, defaults.person));

    desk.ok("train short.mvd --config small.toml --base none --practice 0 -o bot.mime");
    let [usual, other] = ["", &format!("{hold}{keep_goals}")].map(practised);
    assert!(usual.policy == other.policy, "a young bot is no veteran");
}

#[test]
fn the_bundled_bot_plays_and_practises_on_the_bundled_arenas() {
    let desk = Desk::bare();
    let played = desk.json("match bundled:base bundled:base --map millrace --minutes 3");
    let players = list(&played["players"]);
    assert!(players.iter().all(|it| number(&it["mean_speed"]) > 220.0), "{played}");
    assert!(players.iter().map(|it| number(&it["kills"])).sum::<f64>() > 2.0, "{played}");
    desk.write("maps/kiln.map", arena_text("kiln"));
    assert_has(&desk.ok("practice bundled:base --map maps --hours 0.1 -o b.mime").out, &["kiln"]);
}

#[test]
fn the_demos_of_several_maps_teach_one_bot_that_another_can_start_from() {
    let desk = Desk::new();
    let trained =
        desk.ok("train short.mvd millrace.mvd.gz --config small.toml --practice 0.1 -o both.mime");
    assert_has(&trained.out, &["a bot for millrace, kiln", "from the base", "hours of play"]);
    for map in ["kiln", "millrace"] {
        desk.ok(&format!("match both.mime both.mime --map {map} --minutes 0.1"));
    }
    let train = "train short.mvd --config small.toml -o out.mime --base";
    assert_has(&desk.ok(&format!("{train} both.mime")).out, &["from the base"]);
    assert_has(&desk.ok(&format!("{train} none")).out, &["from nothing"]);
}

#[test]
fn a_practice_that_cannot_be_is_refused_at_once() {
    let desk = Desk::with_bot();
    for (code, line, cause) in [
        (2, "bot.mime --hours=-1 -o out.mime", "cannot last -1 hours"),
        (2, "bot.mime -o bot.mime", "would overwrite an input"),
        (2, "scripted:zapper --map kiln -o out.mime", "has learned nothing"),
        (2, "bundled:best -o out.mime", "name bundled:base"),
    ] {
        let run = desk.run(&format!("practice {line}"));
        assert!(run.code == code && run.err.contains(cause), "{line}: {} {}", run.code, run.err);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_saves_what_has_been_learned() {
    use std::io::{BufRead, BufReader};
    let desk = Desk::with_bot();
    let words = ["practice", "bot.mime", "--hours", "4.5", "-o", "better.mime"];
    let mut command = crate::common::command(desk.0.path(), &words);
    let mut child = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    let last = lines.last().unwrap().unwrap();
    assert!(
        child.wait().unwrap().success() && last.starts_with("Wrote") && !last.contains("4.7 hours"),
        "{last}"
    );
    desk.ok("match better.mime bot.mime --map kiln --minutes 0.1");
}
