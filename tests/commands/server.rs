//! `connect` and `spar`, against a real mvdsv with KTX.

use crate::corpus::{DM6_BOT, words};
use crate::{Desk, assert_has, common, list, number};
use fragmime_net::{LocalServer, Relay, ServerSettings};
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

fn bsp(map: &str) -> Vec<u8> {
    fragmime_testkit::corpus::read(format!("quakeworld/maps/{map}.bsp"))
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
        std::fs::create_dir_all(desk.path("tmp")).unwrap();
        command.env("TMPDIR", desk.path("tmp"));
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

    /// With the server's address. The server's folder is in the desk's `tmp`.
    fn spar(desk: &Desk, flags: &str) -> (Self, SocketAddr) {
        let line = format!("spar scripted:zapper --map $C/maps/dm6.bsp --port 0 --json{flags}");
        let mut spar = Self::new(desk, &line);
        let invitation = BufReader::new(spar.child.stdout.as_mut().unwrap()).lines().next();
        let invitation: serde_json::Value =
            serde_json::from_str(&invitation.unwrap().unwrap()).unwrap();
        (spar, invitation["address"].as_str().unwrap().parse().unwrap())
    }

    /// Gives what was said up to there.
    #[track_caller]
    fn await_line(&mut self, part: &str) -> String {
        let (start, mut said) = (Instant::now(), String::new());
        while !said.contains(part) {
            let line = self.err.recv_timeout(PATIENCE.saturating_sub(start.elapsed()));
            said += &line.unwrap_or_else(|_| panic!("no {part:?} in: {said}"));
        }
        said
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
    refused(with_console("password secret"), "$C/maps", &["refused", "--password-file"]);
    refused(with_console("sv_login 1"), "$C/maps", &["asks for an account's login"]);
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
fn a_learned_bot_explores_each_new_map_without_falling_silent() {
    let desk = Desk::bare();
    let mut server = LocalServer::start(&dm6()).unwrap();
    let large = fragmime_testkit::corpus::read("quakeworld-more/maps/e3m4.bsp");
    std::fs::write(server.map_folder().join("large.bsp"), large).unwrap();
    let (address, gap_ms) = tapped(server.address());
    let line = format!("connect {address} bundled:base --map {}", server.map_folder().display());
    let mut guest = Running::new(&desk, &format!("{line} --name guest"));
    guest.await_line("guest is ready");
    gap_ms.store(0, Ordering::Relaxed);
    server.command("map large").unwrap();
    guest.await_line("playing large");
    guest.await_line("guest is ready");
    // Exploring this map takes seconds.
    assert!((1..500).contains(&gap_ms.load(Ordering::Relaxed)), "{gap_ms:?}");
}

/// An address that leads to `server`, and the longest time between two packets of its one client.
fn tapped(server: SocketAddr) -> (SocketAddr, Arc<AtomicU64>) {
    let (socket, gap_ms) = (UdpSocket::bind("127.0.0.1:0").unwrap(), Arc::<AtomicU64>::default());
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let tap = (socket.local_addr().unwrap(), gap_ms.clone());
    std::thread::spawn(move || {
        let (mut buffer, mut client, mut heard) = ([0; 8192], server, Instant::now());
        while let Ok((length, from)) = socket.recv_from(&mut buffer) {
            if from != server {
                gap_ms.fetch_max(heard.elapsed().as_millis() as u64, Ordering::Relaxed);
                (client, heard) = (from, Instant::now());
            }
            _ = socket.send_to(&buffer[..length], if from == server { client } else { server });
        }
    });
    tap
}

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
#[ignore = "needs a server and the corpus"]
fn a_match_starts_after_a_change_to_a_map_of_many_models_in_mid_match() {
    const MODEL_BYTES: usize = 64;
    const MODELS_ENTRY: usize = 4 + 14 * 8;
    let mut map = bsp("dm4");
    let word = |at: usize| u32::from_le_bytes(*map[at..].first_chunk().unwrap()) as usize;
    let mut models = map[word(MODELS_ENTRY)..][..word(MODELS_ENTRY + 4)].to_vec();
    while models.len() < 400 * MODEL_BYTES {
        models.extend_from_within(models.len() - MODEL_BYTES..);
    }
    let entry = [map.len(), models.len()].map(|number| (number as u32).to_le_bytes());
    map[MODELS_ENTRY..][..8].copy_from_slice(entry.as_flattened());
    map.extend(models);

    let desk = Desk::bare();
    let mut server = LocalServer::start(&dm6()).unwrap();
    std::fs::write(server.map_folder().join("many.bsp"), map).unwrap();
    let (address, maps) = (server.address(), server.map_folder());
    let line = format!("connect {address} scripted:baseline --map {}", maps.display());
    let [mut one, _other] =
        ["one", "other"].map(|name| Running::new(&desk, &format!("{line} --name {name}")));
    one.await_line("The match has begun");
    server.command("map many").unwrap();
    one.await_line("playing many");
    one.await_line("The match has begun");
    server.command("addip 127.0.0.1").unwrap();
    assert_has(&one.await_line("banned."), &["the server closed the connection"]);
}

#[test]
#[ignore = "needs a server and the corpus"]
fn a_password_lets_the_bot_in_and_is_never_shown() {
    let desk = Desk::bare();
    let mut server = LocalServer::start(&with_console("password \"open sesame\"")).unwrap();
    let line =
        format!("connect {} scripted:baseline --map $C/maps --password-file pw", server.address());
    desk.write("pw", "wrong");
    assert_fails(&desk, &line, 1, &["did not accept the one in --password-file"]);
    desk.write("pw", "\u{feff}open sesame\r\n");
    let mut guest = Running::new(&desk, &line);
    guest.await_line("entered the game");
    server.command("say it is open sesame, then").unwrap();
    assert!(!guest.await_line("it is ***, then").contains("sesame"));
}

#[test]
fn a_refusal_that_repeats_the_password_does_not_show_it() {
    let desk = Desk::bare();
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    let address = socket.local_addr().unwrap();
    let line = format!("connect {address} scripted:zapper --map . --password-file pw");
    desk.write("pw", "open \"sesame\"");
    let run = desk.run(&line);
    assert!(
        run.code == 1 && run.err.contains("pw: a password must") && !run.err.contains("sesame")
    );

    std::thread::spawn(move || {
        let mut buffer = [0; 1024];
        while let Ok((length, client)) = socket.recv_from(&mut buffer) {
            let reply = match &buffer[4..length] {
                [b'g', ..] => b"c1".to_vec(),
                request => [b"nno: ", request].concat(),
            };
            _ = socket.send_to(&[&[0xff; 4], &reply[..]].concat(), client);
        }
    });
    desk.write("pw", "\u{feff}open sesame\r\n");
    let run = desk.run(&line);
    assert!(run.err.contains("\\password\\***\"") && !run.err.contains("sesame"), "{}", run.err);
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
