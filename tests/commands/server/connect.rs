//! One bot on a server that is not its own.

use super::*;
use crate::corpus::DM6_BOT;
use fragmime_net::Relay;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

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
    assert_fails(&desk, "spar --map .", 1, &["no map for a server"]);
    assert_fails(&desk, "spar --map . --teammates 8", 2, &["18", "--teammates"]);
    assert_fails(&desk, "spar --map . --teams --people 0", 2, &["team is empty"]);
    assert_fails(&desk, "spar --map . --name a;quit", 2, &["a;quit"]);
}
