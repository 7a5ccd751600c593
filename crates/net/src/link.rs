//! The socket, and the handshake that opens a channel over it.

use crate::NetError;
use fragmime_demo::quakeworld::codec::Dialect;
use fragmime_demo::quakeworld::text::plain_lines;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(crate) const CONNECTIONLESS: [u8; 4] = [0xff; 4];
const USUAL_PORT: u16 = 27500;
const HANDSHAKE: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(5);
const LARGEST_DATAGRAM: usize = 8192;

/// The socket is connected, so it sends to no other address and hears from none.
pub(crate) struct Link {
    socket: UdpSocket,
    /// Since the last datagram, the server's machine has said that the port is closed.
    pub was_turned_away: bool,
    /// The client has asked to connect, so the server may hold a place for it.
    pub has_asked: bool,
}

impl Link {
    /// `address` is `HOST:PORT`, or a host on the usual port.
    pub fn to(address: &str) -> Result<Self, NetError> {
        let server = resolve(address)?;
        let own = match server {
            _ if server.ip().is_loopback() => server.ip(),
            SocketAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            SocketAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((own, 0))?;
        socket.connect(server)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, was_turned_away: false, has_asked: false })
    }

    /// Differs between the clients of one machine.
    pub fn qport(&self) -> u16 {
        self.socket.local_addr().map_or(0, |address| address.port())
    }

    /// A datagram that cannot be sent is one more lost on the way.
    pub fn send(&mut self, datagram: &[u8]) {
        if let Err(error) = self.socket.send(datagram) {
            self.note(&error);
        }
    }

    /// Does not wait.
    pub fn receive(&mut self) -> Option<Vec<u8>> {
        let mut buffer = [0; LARGEST_DATAGRAM];
        let length = self.socket.recv(&mut buffer).inspect_err(|error| self.note(error)).ok()?;
        self.was_turned_away = false;
        Some(buffer[..length].to_vec())
    }

    fn note(&mut self, error: &std::io::Error) {
        self.was_turned_away |=
            matches!(error.kind(), ErrorKind::ConnectionRefused | ErrorKind::ConnectionReset);
    }

    pub fn shake_hands(&mut self, userinfo: &str, stop: &AtomicBool) -> Result<(), NetError> {
        let start = Instant::now();
        let (mut request, mut due) = (String::from("getchallenge"), start);
        while start.elapsed() < HANDSHAKE {
            if stop.load(Ordering::Relaxed) {
                return Err(NetError::Interrupted);
            }
            if Instant::now() >= due {
                self.send(&connectionless(&request));
                due = Instant::now() + RETRY;
            }
            match self.receive().as_deref().and_then(Greeting::read) {
                Some(Greeting::Challenge(number)) if !self.has_asked => {
                    let (protocol, qport) = (Dialect::PROTOCOL, self.qport());
                    let garbled = || NetError::Garbled("its challenge is no number".into());
                    let challenge = number.ok_or_else(garbled)?;
                    request = format!("connect {protocol} {qport} {challenge} \"{userinfo}\"");
                    (self.has_asked, due) = (true, start);
                }
                Some(Greeting::Welcome) if self.has_asked => return Ok(()),
                Some(Greeting::Refusal(reason)) => return Err(refusal(reason)),
                _ => std::thread::sleep(POLL),
            }
        }
        Err(match (self.was_turned_away, self.has_asked) {
            (true, _) => NetError::NobodyListens,
            (false, true) => NetError::NoWelcome(HANDSHAKE.as_secs()),
            (false, false) => NetError::NoAnswer(HANDSHAKE.as_secs()),
        })
    }
}

fn resolve(address: &str) -> Result<SocketAddr, NetError> {
    let found = match address.contains(':') {
        true => address.to_socket_addrs(),
        false => (address, USUAL_PORT).to_socket_addrs(),
    };
    // Servers listen on IPv4, while `localhost` often comes first as IPv6.
    let best = found.map(|found| found.min_by_key(SocketAddr::is_ipv6));
    let best = best.map_err(|cause| NetError::Address(cause.to_string()))?;
    best.ok_or_else(|| NetError::Address("the host has none".into()))
}

pub(crate) fn connectionless(text: &str) -> Vec<u8> {
    [&CONNECTIONLESS, text.as_bytes(), b"\n"].concat()
}

/// What a server says outside the channel.
#[derive(Debug, PartialEq)]
pub enum Greeting {
    /// `None` if it is no number.
    Challenge(Option<i64>),
    Welcome,
    Refusal(String),
}

impl Greeting {
    pub fn read(datagram: &[u8]) -> Option<Self> {
        match datagram.strip_prefix(&CONNECTIONLESS)? {
            [b'c', rest @ ..] => Some(Self::Challenge(challenge(rest))),
            [b'j', ..] => Some(Self::Welcome),
            [b'n', reason @ ..] => Some(Self::Refusal(plain_lines(reason))),
            _ => None,
        }
    }
}

fn challenge(reply: &[u8]) -> Option<i64> {
    let digits = reply.split(|&byte| byte == 0).next()?;
    str::from_utf8(digits).ok()?.trim().parse().ok()
}

fn refusal(reason: String) -> NetError {
    if reason.to_lowercase().contains("is full") {
        NetError::Full
    } else {
        NetError::Refused(reason)
    }
}
