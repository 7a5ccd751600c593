//! Numbered packets, with one bundle of reliable messages in flight at a time.

use std::collections::VecDeque;

const RELIABLE: u32 = 1 << 31;
/// Leaves room for a move within the 1,450 bytes that a server takes.
const LARGEST_BUNDLE: usize = 1024;
/// A server that keeps asking for things does not get to fill the memory.
const LONGEST_QUEUE: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Channel {
    /// Tells this client from others behind the same address.
    qport: u16,
    sent: u32,
    received: u32,
    /// Flips with each bundle received.
    their_bit: bool,
    /// Flips with each bundle begun.
    own_bit: bool,
    queue: VecDeque<Vec<u8>>,
    bundle: Vec<u8>,
    /// The last packet that carried the bundle; `None` while it is waiting for one.
    bundle_sent_in: Option<u32>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Packet<'a> {
    pub sequence: u32,
    /// The last of our packets that the server had got.
    pub ack: u32,
    pub payload: &'a [u8],
}

impl Channel {
    pub fn new(qport: u16) -> Self {
        Self { qport, ..Self::default() }
    }

    pub fn next_sequence(&self) -> u32 {
        self.sent + 1
    }

    pub fn send_reliably(&mut self, message: Vec<u8>) {
        if self.queue.len() < LONGEST_QUEUE {
            self.queue.push_back(message);
        }
    }

    /// The next datagram.
    pub fn wrap(&mut self, unreliable: &[u8]) -> Vec<u8> {
        if self.bundle.is_empty() {
            self.begin_bundle();
        }
        self.sent += 1;
        let carries = !self.bundle.is_empty() && self.bundle_sent_in.is_none();
        let flagged = |number: u32, flag| (number | if flag { RELIABLE } else { 0 }).to_le_bytes();
        let header = [flagged(self.sent, carries), flagged(self.received, self.their_bit)];
        let mut datagram = [header.as_flattened(), &self.qport.to_le_bytes()].concat();
        if carries {
            datagram.extend(&self.bundle);
            self.bundle_sent_in = Some(self.sent);
        }
        datagram.extend(unreliable);
        datagram
    }

    fn begin_bundle(&mut self) {
        let fits = |bundle: &[u8], message: &[u8]| {
            bundle.is_empty() || bundle.len() + message.len() <= LARGEST_BUNDLE
        };
        while let Some(message) = self.queue.pop_front_if(|message| fits(&self.bundle, message)) {
            self.bundle.extend(message);
        }
        self.own_bit ^= !self.bundle.is_empty();
        self.bundle_sent_in = None;
    }

    /// `None` for a datagram that is too short, late, repeated or answers what was never sent.
    pub fn unwrap<'a>(&mut self, datagram: &'a [u8]) -> Option<Packet<'a>> {
        let (first, rest) = datagram.split_first_chunk()?;
        let (second, payload) = rest.split_first_chunk()?;
        let split = |word: u32| (word & !RELIABLE, word & RELIABLE != 0);
        let (sequence, is_reliable) = split(u32::from_le_bytes(*first));
        let (ack, acked_bit) = split(u32::from_le_bytes(*second));
        if sequence <= self.received || ack > self.sent {
            return None;
        }
        self.received = sequence;
        self.their_bit ^= is_reliable;
        if acked_bit == self.own_bit {
            self.bundle.clear();
        } else if self.bundle_sent_in.is_some_and(|sent_in| ack > sent_in) {
            self.bundle_sent_in = None;
        }
        Some(Packet { sequence, ack, payload })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    /// A server's header has no qport.
    fn as_from_a_server(mut datagram: Vec<u8>) -> Vec<u8> {
        datagram.drain(8..10);
        datagram
    }

    #[test]
    fn reliable_messages_arrive_once_and_in_order_whatever_is_lost_late_or_repeated() {
        for seed in 0..50 {
            let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
            let mut ends = [Channel::new(1), Channel::new(2)];
            let mut wires = [VecDeque::new(), VecDeque::new()];
            let mut heard = [Vec::<u8>::new(), Vec::new()];
            for tick in 0..1500_usize {
                for (from, to) in [(0, 1), (1, 0)] {
                    if tick % 10 == 0 && tick < 1000 {
                        ends[from].send_reliably(vec![(tick / 10) as u8]);
                    }
                    let datagram = as_from_a_server(ends[from].wrap(&[]));
                    let copies = [0, 1, 1, 1, 2][random.gen_range(0..5)];
                    wires[to].extend(std::iter::repeat_n(datagram, copies));
                    while wires[to].len() > 3 {
                        let datagram = wires[to].remove(usize::from(random.gen_bool(0.1))).unwrap();
                        heard[to]
                            .extend(ends[to].unwrap(&datagram).map_or(&[][..], |it| it.payload));
                    }
                }
            }
            assert_eq!(heard, [Vec::from_iter(0..100_u8), Vec::from_iter(0..100)], "seed {seed}");
        }
    }

    #[test]
    fn short_datagrams_and_answers_to_nothing_are_dropped() {
        let mut channel = Channel::new(1);
        assert_eq!(channel.unwrap(&[1, 0, 0, 0, 0]), None);
        assert_eq!(channel.unwrap(&[1, 0, 0, 0, 7, 0, 0, 0]), None);
        assert!(channel.unwrap(&[1, 0, 0, 0, 0, 0, 0, 0]).is_some());
    }
}
