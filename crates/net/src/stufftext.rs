//! What a server's console text may make the client do.
//!
//! A real client runs whatever it is sent. Here a few fixed forms are recognised, and nothing but
//! their numbers is ever sent back.

use crate::level::Overlay;
use crate::step::Step;
use fragmime_core::TeamStatus;
use fragmime_demo::quakeworld::text::Info;

const MAX_STEP_NUMBERS: usize = 3;

#[derive(Debug, PartialEq)]
pub(crate) enum Stuffed {
    /// Go on with the sign-on. Servers differ in how many numbers a step takes.
    Request(Step, Vec<i64>),
    ListExtensions,
    Begin,
    AwaitNewMap,
    Disconnect,
    /// Send these outside the channel, to show that the address is ours.
    ProveAddress([u32; 2]),
    ServerInfo(Info),
    Teammate(TeamStatus),
}

pub(crate) fn parse(text: &[u8]) -> impl Iterator<Item = Stuffed> {
    let lines = text.split(|&byte| byte == b'\n');
    let overlay = lines.clone().filter_map(Overlay::parse).map(Stuffed::Teammate);
    let lines = lines.filter(|line| !line.starts_with(b"//"));
    lines.flat_map(commands).filter_map(recognise).chain(overlay)
}

/// A semicolon ends a command, except between quotes.
fn commands(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut is_quoted = false;
    line.split(move |&byte| {
        is_quoted ^= byte == b'"';
        byte == b';' && !is_quoted
    })
}

fn recognise(command: &[u8]) -> Option<Stuffed> {
    if let Some(info) = Info::of_server(command) {
        return Some(Stuffed::ServerInfo(info));
    }
    let words = str::from_utf8(command).ok()?.split([' ', '"']).filter(|word| !word.is_empty());
    Some(match Vec::from_iter(words)[..] {
        ["cmd", "pext"] => Stuffed::ListExtensions,
        ["cmd", "new"] | ["reconnect"] => Stuffed::Request(Step::New, Vec::new()),
        ["cmd", name, ref numbers @ ..] if (1..=MAX_STEP_NUMBERS).contains(&numbers.len()) => {
            let steps = [Step::SoundList, Step::ModelList, Step::Prespawn, Step::Spawn];
            let step = steps.into_iter().find(|step| step.command() == name)?;
            let numbers = numbers.iter().map(|number| number.parse().ok());
            Stuffed::Request(step, numbers.collect::<Option<_>>()?)
        }
        ["skins"] => Stuffed::Begin,
        ["changing"] => Stuffed::AwaitNewMap,
        ["disconnect"] => Stuffed::Disconnect,
        ["packet", _address, "ip", slot, number] => {
            Stuffed::ProveAddress([slot.parse().ok()?, number.parse().ok()?])
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_on_is_understood() {
        let text = b"cmd prespawn 3 0 -7\npacket 127.0.0.1:1 \"ip 2 4711\"\nwait; skins\n";
        let prespawn = Stuffed::Request(Step::Prespawn, vec![3, 0, -7]);
        assert_eq!(
            Vec::from_iter(parse(text)),
            [prespawn, Stuffed::ProveAddress([2, 4711]), Stuffed::Begin]
        );
    }

    #[test]
    fn nothing_else_is() {
        let text = b"cmd say 1\ncmd spawn 1 kill\ncmd spawn 1 2 3 4\nconnect 127.0.0.1:1\n\
                     exec a.cfg\npacket 127.0.0.1:1 \"rcon x quit\"\nalias a \"cmd new\"\n\xff\n\
                     alias b \"wait;disconnect;wait\"\n//ktx a;disconnect\n";
        assert_eq!(parse(text).next(), None);
    }
}
