//! A slow and lossy line between one client and a server.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// How soon the threads notice that the relay is gone.
const POLL: Duration = Duration::from_millis(100);

/// Listens on 127.0.0.1 until it is dropped.
pub struct Relay {
    address: SocketAddr,
    is_closed: Arc<AtomicBool>,
}

impl Relay {
    /// Adds half of `round_trip` each way, and loses the share `loss` of the packets each way.
    pub fn to(server: SocketAddr, round_trip: Duration, loss: f64, seed: u64) -> io::Result<Self> {
        let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
        socket.set_read_timeout(Some(POLL))?;
        let relay = Self { address: socket.local_addr()?, is_closed: Arc::default() };
        let (outlet, is_closed) = (socket.try_clone()?, relay.is_closed.clone());
        let (post, line) = mpsc::channel::<(Instant, Vec<u8>, SocketAddr)>();
        thread::spawn(move || {
            for (due, datagram, to) in line {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                _ = outlet.send_to(&datagram, to);
            }
        });
        thread::spawn(move || {
            let (mut random, client) = (Xoshiro256PlusPlus::seed_from_u64(seed), OnceLock::new());
            let mut buffer = [0; 8192];
            while !is_closed.load(Ordering::Relaxed) {
                let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
                let client = *client.get_or_init(|| from);
                let to = if from == server { client } else { server };
                if !random.gen_bool(loss) {
                    _ = post.send((Instant::now() + round_trip / 2, buffer[..length].to_vec(), to));
                }
            }
        });
        Ok(relay)
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }
}
