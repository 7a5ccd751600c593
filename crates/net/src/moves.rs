//! The messages that a client sends.

use fragmime_demo::quakeworld::codec::UserCommand;

const MOVE: u8 = 3;
const TEXT: u8 = 4;
const DELTA: u8 = 5;

/// A command for the server's console. `command` must hold no NUL.
pub(crate) fn text(command: &str) -> Vec<u8> {
    [&[TEXT], command.as_bytes(), &[0]].concat()
}

/// Asks for entities as changes to those of that packet.
pub(crate) fn delta_request(sequence: u32) -> [u8; 2] {
    [DELTA, sequence as u8]
}

/// The last three commands, oldest first, so that two lost packets lose nothing.
pub(crate) fn moves(commands: &[UserCommand; 3], sequence: u32) -> Vec<u8> {
    let loss_percent = 0;
    let mut body = vec![loss_percent];
    let mut base = &UserCommand::default();
    for command in commands {
        body.extend(command.delta_from(base));
        base = command;
    }
    let check = quakeworld::crc::generate_checksum(&body[..], 0, body.len(), sequence);
    [&[MOVE, check as u8], &body[..]].concat()
}
