//! The client against a stand-in server that says just what each test needs.

use fragmime_core::{Agent, Angles, Command, Observation, Vec3};
use fragmime_net::{Client, Identity, NetError, Pilot};
use fragmime_world::{Hull, World};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::net::UdpSocket;
use std::sync::atomic::AtomicBool;
use std::thread;
use std::time::Duration;

const CONNECTIONLESS: &[u8] = &[0xff; 4];
const DISCONNECT: &[u8] = &[2];
static NEVER: AtomicBool = AtomicBool::new(false);

fn stuff(text: &str) -> Vec<u8> {
    [&[9], text.as_bytes(), &[0]].concat()
}

/// A level called kiln, in which the client has slot 0.
fn level() -> Vec<u8> {
    let physics = [800.0_f32, 100.0, 320.0, 500.0, 10.0, 10.0, 10.0, 4.0, 4.0, 1.0];
    let (data, models) = (b"\x0b\x1c\0\0\0\x01\0\0\0qw\0\0Kiln\0", b"\x2d\0maps/kiln.bsp\0\0\0");
    [data, physics.map(f32::to_le_bytes).as_flattened(), models].concat()
}

fn player(slot: u8, origin: Vec3) -> Vec<u8> {
    let coords = origin.to_array().map(|coord| ((coord * 8.0) as i16).to_le_bytes());
    [&[42, slot, 0, 0], coords.as_flattened(), &[0]].concat()
}

/// Answers the connection with `verdict`, and each packet with the next payload. Gives all that it heard.
fn serve<T>(
    verdict: &'static [u8],
    payloads: Vec<Vec<u8>>,
    visit: impl FnOnce(&str) -> T,
) -> (T, String) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    let address = socket.local_addr().unwrap();
    let server = thread::spawn(move || {
        let (mut heard, mut payloads, mut buffer) = (Vec::new(), payloads.into_iter(), [0; 2048]);
        let mut reliable_bit = 0;
        while let Ok((length @ 1.., client)) = socket.recv_from(&mut buffer) {
            let datagram = &buffer[..length];
            heard.extend(datagram);
            let reply = match datagram.strip_prefix(CONNECTIONLESS) {
                Some([b'g', ..]) => [CONNECTIONLESS, b"c-42\0"].concat(),
                Some([b'c', ..]) => [CONNECTIONLESS, verdict].concat(),
                Some(_) => continue,
                None => {
                    reliable_bit ^= datagram[3] & 0x80;
                    let (number, payload) = (&datagram[..3], payloads.next());
                    [
                        number,
                        &[0],
                        number,
                        &[reliable_bit],
                        payload.as_deref().unwrap_or(DISCONNECT),
                    ]
                    .concat()
                }
            };
            socket.send_to(&reply, client).unwrap();
        }
        String::from_utf8_lossy(&heard).into_owned()
    });
    let outcome = visit(&address.to_string());
    UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&[], address).unwrap();
    (outcome, server.join().unwrap())
}

fn join(address: &str) -> Result<Client<'static>, NetError> {
    let identity = Identity { name: "me".into(), team: "red".into(), spectator: false };
    Client::join(address, &identity, &[], &NEVER)
}

struct Spy<'a>(&'a mut Vec<Observation>);

impl Agent for Spy<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        self.0.push(seen.clone());
        Command::idle(seen.view)
    }
}

fn kiln() -> World {
    World::load(include_bytes!("../../../maps/kiln.map"), "kiln").unwrap()
}

/// Signs on, and plays through the payloads. Gives what the agent saw, how it ended, and what the server heard.
fn play(world: &World, payloads: Vec<Vec<u8>>) -> (Vec<Observation>, NetError, String) {
    let sign_on = [vec![level()], vec![stuff("skins\n"); 30]].concat();
    let mut seen = Vec::new();
    let (error, heard) = serve(b"j", [sign_on, payloads].concat(), |address| {
        let mut client = join(address).unwrap();
        assert_eq!(client.await_level().unwrap(), "kiln");
        client.enter(7).unwrap();
        let mut pilot = Pilot::new(Box::new(Spy(&mut seen)), world);
        std::iter::repeat_with(|| client.play(Some(&mut pilot), &mut |_| {})).find_map(Result::err)
    });
    (seen, error.unwrap(), heard)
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
