//! The sparring server and its recordings.

use super::*;
use std::path::PathBuf;

#[test]
#[ignore = "needs a server and the corpus"]
fn spar_starts_a_match_for_whoever_comes_and_ends_its_server() {
    let desk = Desk::new();
    let (mut spar, address) = Running::spar(&desk, "");
    assert!(address.ip().is_loopback());
    let taken = format!("spar scripted:zapper --map $C/maps/dm6.bsp --port {}", address.port());
    assert_fails(&desk, &taken, 1, &["cannot listen on", "another port"]);

    let mut user = Running::guest(&desk, address, "user");
    user.await_line("The match has begun");
    spar.interrupt();
    user.await_line(&format!("error: {address}: the server"));
    assert!(UdpSocket::bind(address).is_ok());
}

/// Spars into `kept`, until a match is a few seconds old. Gives spar, its opponent and the server's address.
fn sparring(desk: &Desk) -> (Running, Running, SocketAddr) {
    let (mut spar, address) = Running::spar(desk, " -o kept");
    let user = Running::guest(desk, address, "user");
    spar.await_line("The match has begun");
    std::thread::sleep(Duration::from_secs(3));
    (spar, user, address)
}

fn the_recording(desk: &Desk) -> PathBuf {
    let files = desk.path("kept").read_dir().unwrap().map(|file| file.unwrap().path());
    let mut demos = Vec::from_iter(files.filter(|path| path.extension().unwrap() == "mvd"));
    assert_eq!(demos.len(), 1, "{demos:?}");
    demos.remove(0)
}

#[track_caller]
fn assert_kept_whole(desk: &Desk) {
    let demo = std::fs::read(the_recording(desk)).unwrap();
    assert!(demo.ends_with(b"EndOfDemo\0"));
    let level = fragmime_demo::read(&demo).unwrap().levels.remove(0);
    assert!(level.match_ms.len() > 1000 && level.players.iter().any(|it| it.name == "user"));
}

#[test]
#[ignore = "needs a server and the corpus"]
fn spar_keeps_the_recording_of_a_match_that_everybody_leaves() {
    let desk = Desk::bare();
    let (mut spar, mut user, _) = sparring(&desk);
    user.interrupt();
    spar.await_line("user left the game");
    spar.interrupt();
    spar.await_line("kept kept/duel");
    assert_kept_whole(&desk);
}

/// `spar` may end its server before KTX has seen the last player go. Here it has the time.
#[test]
#[ignore = "needs a server and the corpus"]
fn the_server_does_not_delete_a_match_that_everybody_leaves() {
    let desk = Desk::bare();
    std::fs::create_dir(desk.path("kept")).unwrap();
    let settings = ServerSettings { demo_folder: Some(desk.path("kept")), ..dm6() };
    let server = LocalServer::start(&settings).unwrap();
    let mut guests = ["user", "other"].map(|name| Running::guest(&desk, server.address(), name));
    guests[0].await_line("The match has begun");
    std::thread::sleep(Duration::from_secs(3));
    guests.iter_mut().for_each(Running::interrupt);
    std::thread::sleep(Duration::from_secs(1));
    drop(server);
    assert_kept_whole(&desk);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn spar_fails_if_the_recording_is_lost() {
    let desk = Desk::bare();
    let (mut spar, _user, _) = sparring(&desk);
    std::fs::remove_file(the_recording(&desk)).unwrap();
    Command::new("kill").args(["-INT", &spar.child.id().to_string()]).status().unwrap();
    spar.await_line("the recording of this match is lost");
    assert_eq!(spar.child.wait().unwrap().code(), Some(1));
}

#[test]
#[ignore = "needs a server and the corpus"]
fn when_spar_is_killed_its_server_completes_the_recording_and_goes() {
    let desk = Desk::bare();
    let (mut spar, mut user, address) = sparring(&desk);
    let has_folder = || desk.path("tmp").read_dir().unwrap().next().is_some();
    assert!(has_folder());
    spar.child.kill().unwrap();
    user.await_line(&format!("error: {address}: the server"));
    let start = Instant::now();
    while has_folder() || UdpSocket::bind(address).is_err() {
        assert!(start.elapsed() < PATIENCE, "the server or its folder is still there");
        std::thread::sleep(Duration::from_millis(100));
    }
    assert_kept_whole(&desk);
}

#[test]
#[ignore = "needs the corpus"]
fn spar_says_what_to_install() {
    let desk = Desk::new();
    let args = words("spar scripted:zapper --map $C/maps/dm6.bsp --port 0");
    let mut command = common::command(desk.0.path(), &args);
    let run = command.env("FRAGMIME_MVDSV", "nowhere").output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&run.stderr), &["apt-get install mvdsv ktx"]);
}
