//! What the client types: the user's commands, and then `ready` before each match.

use crate::NetError;
use std::collections::VecDeque;

const COMMAND_GAP_MS: u32 = 1000;
/// A `ready` can be refused, for instance while the teams are uneven.
const READY_GAP_MS: u32 = 5000;
const LONGEST_COMMAND: usize = 512;

#[derive(Debug, Default)]
pub struct Errands {
    commands: VecDeque<String>,
    due_ms: Option<u32>,
}

impl Errands {
    pub fn new(commands: &[String]) -> Result<Self, NetError> {
        let is_unsendable =
            |text: &&String| text.len() > LONGEST_COMMAND || text.contains(char::is_control);
        if let Some(command) = commands.iter().find(is_unsendable) {
            return Err(NetError::Unsendable(format!(
                "the command {command:?} must be one line of at most {LONGEST_COMMAND} bytes"
            )));
        }
        Ok(Self { commands: commands.iter().cloned().collect(), due_ms: None })
    }

    /// To be called each tick once the client has spawned.
    pub fn next(&mut self, now_ms: u32, should_be_ready: bool) -> Option<String> {
        if now_ms < *self.due_ms.get_or_insert(now_ms + COMMAND_GAP_MS) {
            return None;
        }
        let (text, gap_ms) = match self.commands.pop_front() {
            Some(command) => (command, COMMAND_GAP_MS),
            None => (should_be_ready.then(|| "ready".into())?, READY_GAP_MS),
        };
        self.due_ms = Some(now_ms + gap_ms);
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_go_once_and_a_second_apart_and_then_ready_until_it_is_heard() {
        let mut errands = Errands::new(&["a".into(), "b c".into()]).unwrap();
        let typed = (0..20_000).filter_map(|ms| Some((ms, errands.next(ms, ms < 9000)?)));
        let expected = [(1000, "a"), (2000, "b c"), (3000, "ready"), (8000, "ready")];
        assert_eq!(Vec::from_iter(typed), expected.map(|(ms, text)| (ms, text.to_owned())));
    }

    #[test]
    fn a_command_is_one_line() {
        assert!(Errands::new(&["say a\nkill".into()]).is_err());
    }
}
