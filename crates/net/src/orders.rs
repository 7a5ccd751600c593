//! What a server's console text may make the client do.
//!
//! A real client runs whatever it is sent. Here a few fixed forms are recognised, and nothing but
//! their numbers is ever sent back.

use fragmime_demo::quakeworld::text::Info;

#[derive(Debug, PartialEq)]
pub(crate) enum Order {
    ListExtensions,
    /// Ask for the level, at first or after a change of map.
    SignOn,
    Prespawn([u32; 2]),
    Spawn([u32; 2]),
    Begin,
    AwaitNewMap,
    /// Send these outside the channel, to show that the address is ours.
    ProveAddress([u32; 2]),
    ServerInfo(Info),
}

pub(crate) fn orders(text: &[u8]) -> impl Iterator<Item = Order> {
    text.split(|&byte| byte == b'\n').filter_map(order)
}

fn order(line: &[u8]) -> Option<Order> {
    if let Some(info) = Info::of_server(line) {
        return Some(Order::ServerInfo(info));
    }
    let words = str::from_utf8(line).ok()?.split([' ', '"']).filter(|word| !word.is_empty());
    let numbers = |words: [&str; 2]| Some([words[0].parse().ok()?, words[1].parse().ok()?]);
    match Vec::from_iter(words)[..] {
        ["cmd", "pext"] => Some(Order::ListExtensions),
        ["cmd", "new"] | ["reconnect"] => Some(Order::SignOn),
        ["cmd", "prespawn", count, part] => numbers([count, part]).map(Order::Prespawn),
        ["cmd", "spawn", count, part] => numbers([count, part]).map(Order::Spawn),
        ["skins"] => Some(Order::Begin),
        ["changing"] => Some(Order::AwaitNewMap),
        ["packet", _address, "ip", slot, number] => {
            numbers([slot, number]).map(Order::ProveAddress)
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sign_on_is_understood() {
        let text = b"cmd prespawn 3 1\npacket 127.0.0.1:1 \"ip 2 4711\"\nskins\n";
        assert_eq!(
            Vec::from_iter(orders(text)),
            [Order::Prespawn([3, 1]), Order::ProveAddress([2, 4711]), Order::Begin]
        );
    }

    #[test]
    fn nothing_else_is() {
        let text = b"cmd say hello\ncmd spawn 1 2;kill\ncmd spawn 1 2 3\nconnect 127.0.0.1:1\n\
                     exec a.cfg\npacket 127.0.0.1:1 \"rcon x quit\"\nalias a \"cmd new\"\n\xff\n";
        assert_eq!(orders(text).next(), None);
    }
}
