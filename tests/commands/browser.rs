//! The commands that serve a page. What the pages do is tested in `tests/browser`.

use super::*;
use std::net::TcpListener;
use std::process::Command;

/// Node, ready to run the tests in a folder.
fn node(folder: &str) -> Command {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = root.join(folder).read_dir().unwrap().map(|it| it.unwrap().path());
    let tests = Vec::from_iter(files.filter(|it| it.to_string_lossy().ends_with(".test.js")));
    assert!(!tests.is_empty());
    let mut node = Command::new("node");
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]).args(tests);
    node.env("FRAGMIME", env!("CARGO_BIN_EXE_fragmime"));
    node
}

#[test]
#[ignore = "needs a browser: Chromium, Node and `npm ci`"]
fn the_pages_work_in_chromium() {
    assert!(node("tests/browser").status().expect("Node is installed").success());
}

#[test]
#[ignore = "needs the corpus and a browser: Chromium, Node and `npm ci`"]
fn real_demos_are_shown_in_chromium() {
    let mut node = node("tests/browser/corpus");
    node.env("FRAGMIME_CORPUS", fragmime_testkit::corpus::root());
    assert!(node.status().expect("Node is installed").success());
}

#[test]
fn a_taken_port_is_named_and_nothing_is_written() {
    let (desk, taken) = (Desk::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (port, before) = (taken.local_addr().unwrap().port(), desk.files());
    for command in ["view short.mvd", "play"] {
        let run = desk.run(&format!("{command} --no-open --port {port}"));
        assert_eq!((run.code, run.out.as_str()), (1, ""));
        assert_has(&run.err, &[&format!("port {port} is taken"), "--port"]);
    }
    assert_eq!(desk.files(), before);
}

#[test]
fn what_cannot_be_shown_or_saved_is_refused_before_a_page_is_served() {
    let desk = Desk::new();
    for (line, code, part) in [
        ("view short.mvd --map millrace", 1, "short.mvd: it was played on \"kiln\""),
        ("view short.mvd --level 2", 2, "short.mvd: it has no such level"),
        ("view small.toml", 1, "small.toml"),
        ("view .", 2, "this is a folder"),
        ("view scripted:zapper --mode 9", 2, "no deathmatch mode 9"),
        ("play -o mine.dm2", 2, "end the name in .mvd"),
        ("play -o missing/mine.mvd", 1, "its folder does not exist"),
        ("play --name ???", 2, "cannot hold the name"),
        ("play --mode 9", 2, "no deathmatch mode 9"),
    ] {
        let run = desk.run(&format!("{line} --no-open --port 0"));
        assert_eq!((run.code, run.out.as_str()), (code, ""), "{line}");
        assert_has(&run.err, &[part]);
    }
}
