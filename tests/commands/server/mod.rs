//! `connect` and `spar`, against a real mvdsv with KTX.

mod connect;
mod spar;
mod teams;

use crate::corpus::words;
use crate::{Desk, assert_has, common, list, number};
use fragmime_net::{LocalServer, ServerSettings};
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, UdpSocket};
use std::process::{Child, Command, Stdio};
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

    fn spar(desk: &Desk, flags: &str) -> (Self, SocketAddr) {
        Self::host(desk, &format!("scripted:zapper --map $C/maps/dm6.bsp{flags}"))
    }

    /// `spar`, with the server's address. The server's folder is in the desk's `tmp`.
    fn host(desk: &Desk, arguments: &str) -> (Self, SocketAddr) {
        let line = format!("spar {arguments} --port 0 --json");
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
