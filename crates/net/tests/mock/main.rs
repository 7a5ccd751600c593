//! The client against a stand-in server that says just what each test needs.

mod ready;
mod server;
mod sign_on;
mod team;

use fragmime_core::{Agent, Angles, Command, Observation, Vec3};
use fragmime_net::{Client, Identity, NetError, Pilot};
use fragmime_world::{Hull, World};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use server::{DISCONNECT, level, player, serve, stuff};
use std::convert::Infallible;
use std::net::UdpSocket;
use std::sync::atomic::AtomicBool;
use std::thread;

static NEVER: AtomicBool = AtomicBool::new(false);

fn identity() -> Identity {
    Identity { name: "me".into(), team: "red".into(), spectator: false, password: None }
}

fn join(address: &str) -> Result<Client<'static>, NetError> {
    Client::join(address, &identity(), &[], &NEVER)
}

/// Joins, enters kiln, and plays until something ends it.
fn stay(address: &str, mut pilot: Option<&mut Pilot>) -> NetError {
    let mut visit = || -> Result<Infallible, NetError> {
        let mut client = join(address)?;
        assert_eq!(client.await_level()?, "kiln");
        client.enter(7)?;
        loop {
            client.play(pilot.as_deref_mut(), &mut |_| {})?;
        }
    };
    let Err(error) = visit();
    error
}

struct Spy<'a>(&'a mut Vec<Observation>);

impl Agent for Spy<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.0.push(seen.clone());
        Command::idle(seen.view)
    }
}

fn kiln() -> World {
    World::load(include_bytes!("../../../../maps/kiln.map"), "kiln").unwrap()
}

/// Signs on, and plays through the payloads. Gives what the agent saw, how it ended, and what the server heard.
fn play(world: &World, payloads: Vec<Vec<u8>>) -> (Vec<Observation>, NetError, String) {
    let sign_on = [vec![level()], vec![stuff("skins\n"); 30]].concat();
    let mut seen = Vec::new();
    let (error, heard) = serve(b"j", [sign_on, payloads].concat(), |address| {
        stay(address, Some(&mut Pilot::new(Box::new(Spy(&mut seen)), world)))
    });
    (seen, error, heard)
}

#[test]
fn refusals_name_their_cause_in_plain_text() {
    let refusal = |verdict| serve(verdict, Vec::new(), |address| join(address).err().unwrap()).0;
    assert!(matches!(refusal(b"n\nserver is full\n\n"), NetError::Full));
    assert_eq!(
        refusal(b"n\n\x1b[2Jbanned\n").to_string(),
        "the server refused the connection: 9[2Jbanned"
    );
}

#[test]
fn a_closed_port_and_a_mute_one_are_told_apart() {
    let [mute, closed] = [(); 2].map(|()| UdpSocket::bind("127.0.0.1:0").unwrap());
    let addresses = [&mute, &closed].map(|socket| socket.local_addr().unwrap().to_string());
    // It keeps the port, and turns away all but itself.
    closed.connect(closed.local_addr().unwrap()).unwrap();
    let attempts = addresses.map(|address| thread::spawn(move || join(&address).err()));
    let errors = attempts.map(|attempt| attempt.join().unwrap());
    assert!(matches!(errors, [Some(NetError::NoAnswer(_)), Some(NetError::NobodyListens)]));
}

#[test]
fn the_servers_text_is_not_run_and_no_other_address_is_talked_to() {
    let bystander = UdpSocket::bind("127.0.0.1:0").unwrap();
    bystander.set_nonblocking(true).unwrap();
    let other = bystander.local_addr().unwrap();
    let text = format!("cmd say hello\nconnect {other}\npacket {other} \"ip 0 4711\"\n");
    let kick = [&b"\x08\x02You were kicked\n\0"[..], DISCONNECT].concat();
    let (_, error, heard) = play(&kiln(), vec![stuff(&text), vec![], vec![], kick]);
    assert_eq!(error.to_string(), "the server closed the connection: You were kicked");
    for said in ["\\*bot\\1", "prespawn 1 0 7", "begin 1", "ip 0 4711", "drop"] {
        assert!(heard.contains(said), "{said}");
    }
    assert!(!heard.contains("hello") && bystander.recv(&mut [0; 64]).is_err());
}

#[test]
fn of_the_players_sent_only_the_one_in_view_is_seen() {
    let world = kiln();
    let spawn = world.layout().spawns[0];
    let (me, ahead) = (spawn.origin, Angles::new(0.0, spawn.yaw).forward());
    let wall = world.trace(Hull::Point, me, me + ahead * 3000.0).end;
    let places = [me, me + ahead * 64.0, me - ahead * 64.0, wall + ahead * 96.0];
    let mut frame = vec![10, 0, (spawn.yaw * 256.0 / 360.0) as i32 as u8, 0];
    frame.extend((0..).zip(places).flat_map(|(slot, origin)| player(slot, origin)));
    let (seen, ..) = play(&world, vec![frame; 20]);
    let last = seen.last().unwrap();
    assert_eq!(Vec::from_iter(last.players.iter().map(|player| player.id.0)), [1]);
}

#[test]
fn nonsense_ends_in_an_error_and_no_panic() {
    const CODES: [u8; 17] = [3, 6, 8, 10, 14, 19, 22, 23, 38, 40, 42, 43, 47, 48, 49, 51, 52];
    let world = kiln();
    let visit = |seed| {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let payload = |_| {
            let mut bytes = player(0, Vec3::ZERO);
            bytes.push(CODES[random.gen_range(0..CODES.len())]);
            bytes.extend((0..40).map(|_| random.r#gen::<u8>() * u8::from(random.gen_bool(0.7))));
            bytes
        };
        play(&world, (0..100).map(payload).collect()).0.len()
    };
    let ticks = thread::scope(|scope| {
        let visits = Vec::from_iter((0..24).map(|seed| scope.spawn(move || visit(seed))));
        visits.into_iter().map(|visit| visit.join().unwrap()).sum::<usize>()
    });
    assert!(ticks > 200, "only {ticks} ticks were played");
}
