//! What the client types: the user's commands, and then `ready` before each match.

use crate::NetError;
use std::collections::VecDeque;

const COMMAND_GAP_MS: u32 = 1000;
/// A `ready` can be refused, for instance while the teams are uneven.
const READY_GAP_MS: u32 = 5000;
const LONGEST_COMMAND: usize = 512;

#[derive(Debug, Default)]
pub struct CommandQueue {
    commands: VecDeque<String>,
    due_ms: Option<u32>,
}

impl CommandQueue {
    pub fn new(commands: &[String]) -> Result<Self, NetError> {
        let mut queue = Self::default();
        commands.iter().try_for_each(|command| queue.push(command))?;
        Ok(queue)
    }

    pub(crate) fn push(&mut self, command: &str) -> Result<(), NetError> {
        if command.len() > LONGEST_COMMAND || command.contains(char::is_control) {
            return Err(NetError::Unsendable(format!(
                "the command {command:?} must be one line of at most {LONGEST_COMMAND} bytes"
            )));
        }
        self.commands.push_back(command.into());
        Ok(())
    }

    /// To be called each tick once the client has spawned. `to_be_ready` is asked what to type
    /// when the user's commands are through.
    pub(crate) fn next(
        &mut self,
        now_ms: u32,
        to_be_ready: impl FnOnce() -> Option<&'static str>,
    ) -> Option<String> {
        if now_ms < *self.due_ms.get_or_insert(now_ms + COMMAND_GAP_MS) {
            return None;
        }
        let text = self.commands.pop_front().or_else(|| to_be_ready().map(String::from))?;
        let is_retried = text == "ready" && self.commands.is_empty();
        let gap_ms = if is_retried { READY_GAP_MS } else { COMMAND_GAP_MS };
        self.due_ms = Some(now_ms + gap_ms);
        Some(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_go_once_and_a_second_apart_and_then_ready_until_it_is_heard() {
        let mut queue = CommandQueue::new(&["a".into(), "b c".into()]).unwrap();
        let typed = (0..20_000)
            .filter_map(|ms| Some((ms, queue.next(ms, || (ms < 9000).then_some("ready"))?)));
        let expected = [(1000, "a"), (2000, "b c"), (3000, "ready"), (8000, "ready")];
        assert_eq!(Vec::from_iter(typed), expected.map(|(ms, text)| (ms, text.to_owned())));
    }

    #[test]
    fn a_command_is_one_line() {
        assert!(CommandQueue::new(&["say a\nkill".into()]).is_err());
    }
}
