//! Getting a match to start.

use crate::server::*;
use crate::stay;

const ALREADY: &str = "Type break to unready yourself";

/// Signs the client on to a warm-up. Each `ready` or `break` must be the next of the script, and
/// gets its answer. Then the client must stay quiet for longer than it waits between two.
fn assert_says(script: &[(&str, Vec<u8>)]) {
    const QUIET_TICKS: u32 = 450;
    let (mut said, mut quiet) = (Vec::new(), 0);
    let answer = |commands: &[&str]| {
        quiet += 1;
        Reply::Messages(match commands {
            ["new"] => [level(), status("Standby"), userinfo("\\name\\me")].concat(),
            [.., last] if last.starts_with("prespawn") => stuff("skins\n"),
            &[word @ ("ready" | "break")] => {
                said.push(word.to_owned());
                quiet = 0;
                script.get(said.len() - 1).map_or(DISCONNECT.into(), |line| line.1.clone())
            }
            _ if quiet > QUIET_TICKS => DISCONNECT.into(),
            _ => Vec::new(),
        })
    };
    converse(b"j", answer, |address| stay(address, None));
    assert_eq!(said, Vec::from_iter(script.iter().map(|line| line.0)));
}

#[test]
fn a_ready_that_is_left_from_the_last_map_is_taken_back_and_said_again() {
    assert_says(&[
        ("ready", print(ALREADY)),
        ("break", print("me is not ready")),
        ("ready", print("me is ready")),
    ]);
}

#[test]
fn whoever_stops_the_countdown_is_no_longer_ready() {
    let stopped = [print("me is ready"), print("me stops the countdown")].concat();
    assert_says(&[("ready", stopped), ("ready", print("me is ready"))]);
}

#[test]
fn after_a_countdown_that_another_stopped_a_ready_that_still_holds_is_left_alone() {
    let stopped = [print("me is ready"), status("Countdown"), status("Standby")].concat();
    assert_says(&[("ready", stopped), ("ready", print(ALREADY))]);
}
