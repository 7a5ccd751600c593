//! The stand-in server, and the messages that it builds without the codec's help.

use fragmime_core::Vec3;
use std::net::UdpSocket;
use std::thread;
use std::time::Duration;

const CONNECTIONLESS: &[u8] = &[0xff; 4];
pub const DISCONNECT: &[u8] = &[2];

pub fn stuff(text: &str) -> Vec<u8> {
    [&[9], text.as_bytes(), &[0]].concat()
}

pub fn print(line: &str) -> Vec<u8> {
    [&[8, 2], line.as_bytes(), b"\n\0"].concat()
}

pub fn status(value: &str) -> Vec<u8> {
    [b"\x34status\0", value.as_bytes(), &[0]].concat()
}

/// Of slot 0.
pub fn userinfo(info: &str) -> Vec<u8> {
    [&[40, 0, 1, 0, 0, 0], info.as_bytes(), &[0]].concat()
}

/// Level number 1. Bit 7 of the seat makes it a spectator's.
pub fn server_data(seat: u8) -> Vec<u8> {
    let physics = [800.0_f32, 100.0, 320.0, 500.0, 10.0, 10.0, 10.0, 4.0, 4.0, 1.0];
    let physics = physics.map(f32::to_le_bytes);
    [&b"\x0b\x1c\0\0\0\x01\0\0\0qw\0"[..], &[seat], b"Kiln\0", physics.as_flattened()].concat()
}

/// Up to 100 of the models, from that one on. Only the low byte of where they go on is sent.
pub fn model_list(models: &[String], skipped: usize) -> Vec<u8> {
    let end = models.len().min(skipped + 100);
    let mut list = match u8::try_from(skipped) {
        Ok(skipped) => vec![45, skipped],
        Err(_) => [&[60][..], &(skipped as u16).to_le_bytes()].concat(),
    };
    list.extend(models[skipped..end].iter().flat_map(|name| name.bytes().chain([0])));
    list.extend([0, if end == models.len() { 0 } else { end as u8 }]);
    list
}

/// A level called kiln, in which the client has slot 0.
pub fn level() -> Vec<u8> {
    [server_data(0), model_list(&["maps/kiln.bsp".into()], 0)].concat()
}

pub fn player(slot: u8, origin: Vec3) -> Vec<u8> {
    let coords = origin.to_array().map(|coord| ((coord * 8.0) as i16).to_le_bytes());
    [&[42, slot, 0, 0], coords.as_flattened(), &[0]].concat()
}

pub enum Reply {
    Messages(Vec<u8>),
    Connectionless(&'static [u8]),
    Silence,
}

/// Answers the connection with `verdict`, and each packet with the next payload. Gives all that it heard.
pub fn serve<T>(
    verdict: &'static [u8],
    payloads: Vec<Vec<u8>>,
    visit: impl FnOnce(&str) -> T,
) -> (T, String) {
    let mut payloads = payloads.into_iter();
    converse(verdict, |_| Reply::Messages(payloads.next().unwrap_or(DISCONNECT.into())), visit)
}

/// `answer` is given the console commands in each packet.
pub fn converse<T>(
    verdict: &'static [u8],
    mut answer: impl FnMut(&[&str]) -> Reply + Send,
    visit: impl FnOnce(&str) -> T,
) -> (T, String) {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
    let address = socket.local_addr().unwrap();
    let server = move || {
        let (mut heard, mut buffer, mut reliable_bit) = (Vec::new(), [0; 2048], 0);
        while let Ok((length @ 1.., client)) = socket.recv_from(&mut buffer) {
            let datagram = &buffer[..length];
            heard.extend(datagram);
            let reply = match datagram.strip_prefix(CONNECTIONLESS) {
                Some([b'g', ..]) => Reply::Connectionless(b"c-42\0"),
                Some([b'c', ..]) => Reply::Connectionless(verdict),
                Some(_) => continue,
                None => {
                    reliable_bit ^= datagram[3] & 0x80;
                    answer(&commands(&datagram[10..]))
                }
            };
            let number = &datagram[..3];
            let reply = match reply {
                Reply::Messages(bytes) => [number, &[0], number, &[reliable_bit], &bytes].concat(),
                Reply::Connectionless(bytes) => [CONNECTIONLESS, bytes].concat(),
                Reply::Silence => continue,
            };
            socket.send_to(&reply, client).unwrap();
        }
        String::from_utf8_lossy(&heard).into_owned()
    };
    thread::scope(|scope| {
        let server = scope.spawn(server);
        let outcome = visit(&address.to_string());
        UdpSocket::bind("127.0.0.1:0").unwrap().send_to(&[], address).unwrap();
        (outcome, server.join().unwrap())
    })
}

/// They come before the move.
fn commands(payload: &[u8]) -> Vec<&str> {
    let texts = payload.split(|&byte| byte == 0).map_while(|text| text.strip_prefix(&[4]));
    texts.map(|text| str::from_utf8(text).unwrap()).collect()
}
