use crate::{Desk, assert_has, common, list};
use std::io::{BufRead, BufReader};
use std::process::Stdio;

#[test]
fn it_writes_what_it_says_and_its_advice_works() {
    let desk = Desk::new();
    let run = desk.ok("quickstart");
    let (report, advice) = run.out.split_once("Try next:").unwrap();
    let files = desk.path("quickstart").read_dir().unwrap();
    let names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    assert_eq!(names.len(), 6);
    assert_has(report, &Vec::from_iter(names.iter().map(String::as_str)));

    let played = desk.json("inspect quickstart/match.mvd --strict");
    assert!(list(&played["levels"][0]["players"]).iter().any(|player| player["kills"] != 0));
    desk.ok("waypoints quickstart/waypoints.json -o again.svg");
    assert!(desk.read("again.svg") == desk.read("quickstart/waypoints.svg"));

    let lines = advice.lines().filter_map(|line| line.strip_prefix("  fragmime "));
    let ready: Vec<_> = lines.filter(|line| !line.contains("YOUR_")).collect();
    assert_eq!(ready.len(), 4);
    for line in ready {
        if line.starts_with("view ") || line.starts_with("play ") {
            assert_has(&first_line(&desk, &format!("{line} --no-open --port 0")), &["http://"]);
        } else {
            desk.ok(line);
        }
    }

    let graph = desk.text("quickstart/waypoints.json");
    desk.write("quickstart/waypoints.json", "edited");
    desk.ok("quickstart");
    let [edited, new] = ["", "-2"].map(|it| desk.text(&format!("quickstart/waypoints{it}.json")));
    assert!(edited == "edited" && new == graph && !desk.path("quickstart/match-2.mvd").exists());
}

/// Of a command that goes on until it is stopped.
fn first_line(desk: &Desk, line: &str) -> String {
    let mut command = common::command(desk.0.path(), &Vec::from_iter(line.split(' ')));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    child.kill().and_then(|()| child.wait()).unwrap();
    first.expect("it prints a line").unwrap()
}
