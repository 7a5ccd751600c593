//! `connect` and `spar`, against a real mvdsv with KTX.

use crate::corpus::{DM6_BOT, words};
use crate::{Desk, assert_has, common, list, number};
use fragmime_net::{LocalServer, Relay, ServerSettings};
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

fn bsp(map: &str) -> Vec<u8> {
    std::fs::read(common::corpus().join(format!("quakeworld/maps/{map}.bsp"))).unwrap()
}

fn dm6() -> ServerSettings {
    ServerSettings::duel("dm6", bsp("dm6"))
}

fn with_console(line: &str) -> ServerSettings {
    ServerSettings { console: vec![line.into()], ..dm6() }
}

/// The program, running beside the test.
struct Running {
    child: Child,
    err: Receiver<String>,
}

impl Running {
    fn new(desk: &Desk, line: &str) -> Self {
        let mut command = common::command(desk.0.path(), &words(line));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (lines, (post, err)) =
            (BufReader::new(child.stderr.take().unwrap()).lines(), mpsc::channel());
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| post.send(line))
        });
        Self { child, err }
    }

    fn guest(desk: &Desk, address: SocketAddr, name: &str) -> Self {
        let line = format!("connect {address} scripted:baseline --map $C/maps --name {name}");
        let mut guest = Self::new(desk, &line);
        guest.await_line(&format!("{name} entered the game"));
        guest
    }

    #[track_caller]
    fn await_line(&mut self, part: &str) {
        let (start, mut said) = (Instant::now(), String::new());
        while !said.contains(part) {
            let line = self.err.recv_timeout(PATIENCE.saturating_sub(start.elapsed()));
            said += &line.unwrap_or_else(|_| panic!("no {part:?} in: {said}"));
        }
    }

    fn interrupt(&mut self) {
        Command::new("kill").args(["-INT", &self.child.id().to_string()]).status().unwrap();
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if self.child.try_wait().unwrap().is_none() {
            _ = Command::new("kill").arg(self.child.id().to_string()).status();
            _ = self.child.wait();
        }
    }
}

#[track_caller]
fn assert_fails(desk: &Desk, line: &str, code: i32, parts: &[&str]) {
    let run = common::fragmime(desk.0.path(), &words(line));
    assert_eq!(run.code, code, "{line}: {}", run.err);
    assert_has(&run.err, parts);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_bot_plays_a_minute_against_a_frogbot_over_a_bad_line() {
    let desk = Desk::new();
    desk.write("dm6.mime", &DM6_BOT.0);
    let server = LocalServer::start(&ServerSettings { minutes: 1, ..dm6() }).unwrap();
    let relay = Relay::to(server.address(), Duration::from_millis(50), 0.02, 1).unwrap();
    let line = format!("connect {} dm6.mime --map $C/maps --matches 1 --json", relay.address());
    let args = [words(&line), vec!["--command".into(), "botcmd addbot 5".into()]].concat();
    let run = common::fragmime(desk.0.path(), &args);
    assert_eq!(run.code, 0, "{}", run.err);

    // The server's own statistics, and its own recording.
    let demo = server.demos().unwrap().remove(0);
    let stats = std::fs::read(demo.with_extension("txt")).unwrap();
    let stats: serde_json::Value = serde_json::from_slice(&stats).unwrap();
    let is_ours = |player: &&serde_json::Value| player["name"] == "[bot]dm6";
    let ours = list(&stats["players"]).iter().find(is_ours).unwrap();
    assert!(number(&ours["speed"]["avg"]) > 200.0, "{ours}");
    assert!(number(&ours["dmg"]["given"]) > 0.0, "{ours}");
    desk.write("server.mvd", std::fs::read(demo).unwrap());
    let read = desk.json("inspect server.mvd --strict");
    let recorded = list(&read["levels"][0]["players"]).iter().find(is_ours).unwrap();
    let pickups = recorded["pickups"].as_object().unwrap().values().map(number).sum::<f64>();
    assert!(recorded["is_bot"] == true && pickups >= 3.0, "{recorded}");
    let printed = &run.json()[0];
    assert_eq!(list(&printed["players"]).iter().find(is_ours).unwrap()["frags"], recorded["frags"]);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_refusal_a_wrong_map_and_another_build_each_say_so() {
    let desk = Desk::new();
    let refused = |settings: ServerSettings, map: &str, parts: &[&str]| {
        let server = LocalServer::start(&settings).unwrap();
        let line = format!("connect {} scripted:baseline --map {map}", server.address());
        assert_fails(&desk, &line, 1, parts);
    };
    refused(with_console("password secret"), "$C/maps", &["refused", "password"]);
    let wrong = ["wrong map", "\"dm6\""];
    refused(dm6(), ".", &wrong);
    refused(dm6(), "$C/maps/dm4.bsp", &wrong);
    refused(ServerSettings { checks_map: false, ..dm6() }, "$C/maps/dm4.bsp", &wrong);

    let mut relit = bsp("dm6");
    let light = u32::from_le_bytes(*relit[4 + 8 * 8..].first_chunk().unwrap());
    relit[light as usize] ^= 1;
    desk.write("dm6.bsp", relit);
    refused(dm6(), "dm6.bsp", &["another build", "checksum"]);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_full_server_says_so_and_ctrl_c_frees_the_place() {
    let desk = Desk::new();
    for offers_a_seat in [0, 1] {
        let settings = with_console(&format!("sv_forcespec_onfull {offers_a_seat}"));
        let server = LocalServer::start(&settings).unwrap();
        let [mut one, mut other] =
            ["one", "other"].map(|it| Running::guest(&desk, server.address(), it));
        let line = format!("connect {} scripted:baseline --map $C/maps", server.address());
        assert_fails(&desk, &line, 1, &["the server is full"]);
        one.interrupt();
        other.await_line("one dropped");
    }
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_change_of_map_is_followed_and_a_death_of_the_server_is_reported() {
    let desk = Desk::new();
    let mut server = LocalServer::start(&with_console("sv_getrealip 2")).unwrap();
    std::fs::write(server.map_folder().join("dm4.bsp"), bsp("dm4")).unwrap();
    let mut guest = Running::guest(&desk, server.address(), "guest");
    server.command("map dm4").unwrap();
    guest.await_line("playing dm4");
    guest.await_line("guest is ready");
    server.kill();
    guest.await_line("the server has died");
    assert_eq!(guest.child.wait().unwrap().code(), Some(1));
}

#[test]
#[ignore = "needs a server and the corpus"]
fn spar_starts_a_match_for_whoever_comes_and_ends_its_server() {
    let desk = Desk::new();
    let mut spar =
        Running::new(&desk, "spar scripted:zapper --map $C/maps/dm6.bsp --port 0 --json");
    let invitation = BufReader::new(spar.child.stdout.as_mut().unwrap()).lines().next();
    let invitation: serde_json::Value =
        serde_json::from_str(&invitation.unwrap().unwrap()).unwrap();
    let address: SocketAddr = invitation["address"].as_str().unwrap().parse().unwrap();
    assert!(address.ip().is_loopback());
    let taken = format!("spar scripted:zapper --map $C/maps/dm6.bsp --port {}", address.port());
    assert_fails(&desk, &taken, 1, &["cannot listen on", "another port"]);

    let mut user = Running::guest(&desk, address, "user");
    user.await_line("The match has begun");
    spar.interrupt();
    user.await_line(&format!("error: {address}: the server"));
    assert!(UdpSocket::bind(address).is_ok());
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

#[test]
fn mistakes_are_found_before_anything_is_sent() {
    let desk = Desk::new();
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_nonblocking(true).unwrap();
    let connect = format!("connect {} scripted:zapper", socket.local_addr().unwrap());
    assert_fails(&desk, &format!("{connect} --map kiln"), 1, &["kiln", "a Quake .bsp file"]);
    assert_fails(&desk, &format!("{connect} --map . --name a;quit"), 2, &["a;quit", "without"]);
    assert_fails(&desk, &format!("{connect} --map . --command a\nb"), 2, &["one line"]);
    assert_fails(&desk, &format!("{connect} --map . --skill -1"), 2, &["no skill -1"]);
    assert!(socket.recv(&mut [0; 64]).is_err());
    assert_fails(&desk, "connect 127.0.0.1:port scripted:zapper --map .", 1, &["HOST:PORT"]);
    assert_fails(&desk, "spar scripted:zapper --map kiln", 1, &["a Quake .bsp file"]);
}
