//! Recordings of the scripted teachers, so that the mode runs with no data at hand.

use crate::{Recording, Settings, play, scripted};

macro_rules! files {
    ($teacher:literal) => {
        [files!($teacher, 0), files!($teacher, 1), files!($teacher, 2)]
    };
    ($teacher:literal, $number:literal) => {
        include_bytes!(concat!("../recordings/scripted-", $teacher, "-", $number, ".fight"))
    };
}

/// The matches of each teacher, in the order of `scripted::TEACHERS`.
const FILES: [[&[u8]; MATCHES]; 3] = [files!("rusher"), files!("jumper"), files!("counter")];

pub const MATCHES: usize = 3;

/// The bundled matches of one of the `scripted::TEACHERS`, who is their first player.
pub fn recordings(teacher: &str) -> Option<Vec<Recording>> {
    let files = FILES[scripted::TEACHERS.iter().position(|&name| name == teacher)?];
    let read = |bytes| Recording::from_bytes(bytes).expect("the bundled recordings are sound");
    Some(files.map(read).into())
}

/// Plays a teacher's match anew. The first two are against the defender. The last is against
/// another teacher, so that it shows blocking and getting up.
pub fn record(teacher: &str, number: usize) -> Option<Recording> {
    let teachers = scripted::TEACHERS;
    let index = teachers.iter().position(|&name| name == teacher)?;
    let rival = teachers[(index + 1) % teachers.len()];
    let opponent = if number + 1 < MATCHES { scripted::DEFENDER } else { rival };
    let seed = (index * MATCHES + number) as u64;
    let (mut first, mut second) =
        (scripted::named(teacher, seed)?, scripted::named(opponent, !seed)?);
    let [teacher, opponent] = [teacher, opponent].map(|name| format!("scripted:{name}"));
    Some(play([&mut *first, &mut *second], [&teacher, &opponent], Settings::default()))
}
