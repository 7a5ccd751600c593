//! The container of first-person demos.

use super::codec::UserCommand;
use super::mvd::{closes_demo, read_payload};
use crate::blocks::{BlockError, Framing};
use crate::bytes::Reader;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Block<'a> {
    Command(UserCommand),
    /// A packet from the server, which had run the client's commands up to `ack`.
    Packet {
        sequence: u32,
        ack: u32,
        payload: &'a [u8],
    },
    Connectionless,
    /// The sequence number of the next command.
    Outgoing(u32),
}

const RELIABLE: u32 = 1 << 31;
/// With its time and its type.
const COMMAND_BYTES: usize = 41;

impl<'a> Block<'a> {
    /// Also gives the block's time in seconds, which has any origin.
    #[inline(always)]
    pub fn read(reader: &mut Reader<'a>) -> Result<(f32, Self), BlockError> {
        let seconds = f32::from_le_bytes(reader.array()?);
        let block = match reader.u8()? {
            0 => {
                let [msec, ..] = reader.array::<4>()?;
                let command = UserCommand::decode_whole(reader, msec)?;
                let _view_angles = reader.take(12)?;
                Self::Command(command)
            }
            1 => {
                let mut packet = Reader::new(read_payload(reader)?);
                match (packet.u32(), packet.u32()) {
                    (Ok(sequence), Ok(ack)) if sequence != u32::MAX => Self::Packet {
                        sequence: sequence & !RELIABLE,
                        ack: ack & !RELIABLE,
                        payload: packet.rest(),
                    },
                    _ => Self::Connectionless,
                }
            }
            2 => {
                let (outgoing, _incoming) = (reader.u32()?, reader.u32()?);
                Self::Outgoing(outgoing & !RELIABLE)
            }
            _ => return Err(BlockError::Damaged),
        };
        Ok((seconds, block))
    }
}

pub(super) struct Qwd;

impl Framing for Qwd {
    #[inline]
    fn pass(reader: &mut Reader) -> Result<bool, BlockError> {
        let block = reader.rest();
        match reader.array()? {
            // Zeros would read as commands.
            [0, 0, 0, 0, 0] if block.iter().take(2 * COMMAND_BYTES).all(|&byte| byte == 0) => {
                Err(BlockError::Damaged)
            }
            [.., 0] => Ok(reader.take(COMMAND_BYTES - 5).map(|_| false)?),
            [.., 1] => read_payload(reader).map(closes_demo),
            [.., 2] => Ok(reader.take(8).map(|_| false)?),
            _ => Err(BlockError::Damaged),
        }
    }

    #[inline]
    fn is_ordinary(bytes: &[u8]) -> bool {
        let is_number = |at: usize, largest: f32| {
            let value = bytes.get(at..).and_then(<[u8]>::first_chunk).copied();
            let size = value.map_or(f32::NAN, f32::from_le_bytes).abs();
            size == 0.0 || (1e-6..largest).contains(&size)
        };
        let is_known = match bytes.get(4..) {
            Some([0, 1..=255, ..]) => [9, 13, 17].into_iter().all(|angle| is_number(angle, 1e6)),
            Some([1, low, high, 0, 0, ..]) => u16::from_le_bytes([*low, *high]) >= 8,
            Some([2, _, _, _, 0, _, _, _, 0, ..]) => true,
            _ => false,
        };
        is_known && is_number(0, 1e8)
    }
}

/// Turns block times into milliseconds that start at 0 and never go back.
#[derive(Debug, Default)]
pub(super) struct Clock {
    latest_s: Option<f64>,
    elapsed_s: f64,
}

impl Clock {
    /// Longer silences, and steps back, are damage or a reset clock: they take no time.
    const PLAUSIBLE_STEP_S: std::ops::Range<f64> = -1.0..120.0;

    /// `next` gives the time of the block after this one, which tells a damaged time from a leap.
    #[inline]
    pub fn advance(&mut self, seconds: f32, next: impl FnOnce() -> Option<f32>) -> u32 {
        let seconds = f64::from(seconds);
        let is_near = |seconds: f64| self.latest_s.is_some_and(|it| (seconds - it).abs() < 1.0);
        let is_damaged = !is_near(seconds) && next().is_some_and(|next| is_near(next.into()));
        match self.latest_s.map(|latest| seconds - latest) {
            _ if is_damaged => {}
            Some(step) if Self::PLAUSIBLE_STEP_S.contains(&step) => {
                self.elapsed_s += step.max(0.0);
                self.latest_s = Some(seconds - step.min(0.0));
            }
            _ => self.latest_s = Some(seconds),
        }
        // Rounds without a call into the maths library.
        (self.elapsed_s * 1000.0 + 0.5) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_passes_over_jitter_and_damage() {
        let mut clock = Clock::default();
        let seconds = [50.0, 50.5, 50.25, 51.0, f32::NAN, 51.5, 90.0, 52.0, 60.0, 60.5, 2.0, 2.5];
        let expected = [0, 500, 500, 1000, 1000, 1500, 1500, 2000, 10_000, 10_500, 10_500, 11_000];
        let times = (0..seconds.len())
            .map(|row| clock.advance(seconds[row], || seconds.get(row + 1).copied()));
        assert_eq!(Vec::from_iter(times), expected);
    }
}
