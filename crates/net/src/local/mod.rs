//! A real server on this machine, and a bad connection to it.

mod folder;
mod install;
mod relay;
mod server;
#[cfg(unix)]
mod watchdog;

pub use relay::Relay;
pub use server::LocalServer;

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::path::PathBuf;

const LONGEST_MAP_NAME: usize = 32;

#[derive(Clone, Debug)]
pub struct ServerSettings {
    /// The map's name, and its .bsp file's content.
    pub map: String,
    pub bsp: Vec<u8>,
    /// The names and whole paths of more maps, which the players may vote for.
    pub other_maps: Vec<(String, PathBuf)>,
    /// Port 0 takes any that is free.
    pub address: SocketAddrV4,
    pub mode: u8,
    pub powerups: bool,
    pub minutes: u32,
    /// Without teams, two play a duel, and more a free-for-all.
    pub players: u8,
    /// Two teams with the team overlay. A match begins only when each has half of the players.
    pub teams: bool,
    /// So many more may connect. They may also join a running match, unless it is a duel.
    pub spare_seats: u8,
    /// Whether a draw is played out.
    pub overtime: bool,
    /// Whether a client with another build of the map is turned away.
    pub checks_map: bool,
    /// A .bot file for the Frogbots, instead of the one that KTX comes with.
    pub waypoints: Option<String>,
    /// Where the recordings go, as a whole path. Without one they end with the server.
    pub demo_folder: Option<PathBuf>,
    /// More lines for the server's console.
    pub console: Vec<String>,
}

impl ServerSettings {
    /// A ten-minute duel on a free port of 127.0.0.1.
    pub fn duel(map: &str, bsp: Vec<u8>) -> Self {
        Self {
            map: map.to_owned(),
            bsp,
            other_maps: Vec::new(),
            address: SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0),
            mode: 3,
            powerups: false,
            minutes: 10,
            players: 2,
            teams: false,
            spare_seats: 0,
            overtime: false,
            checks_map: true,
            waypoints: None,
            demo_folder: None,
            console: Vec::new(),
        }
    }

    /// Two teams of this size, under KTX's usual rules: with powerups, and above 2on2 in mode 1.
    pub fn teams(map: &str, bsp: Vec<u8>, size: u8) -> Self {
        let mode = if size > 2 { 1 } else { 3 };
        Self { mode, powerups: true, players: 2 * size, teams: true, ..Self::duel(map, bsp) }
    }

    pub fn is_duel(&self) -> bool {
        !self.teams && self.players <= 2
    }

    /// It goes into console commands and paths.
    pub fn check_map_name(name: &str) -> Result<(), ServerError> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let is_valid = (1..=LONGEST_MAP_NAME).contains(&name.len())
            && name.chars().all(is_plain)
            && !name.starts_with('-');
        if is_valid { Ok(()) } else { Err(ServerError::MapName(name.into())) }
    }

    /// KTX's name for the kind of match.
    fn kind(&self) -> &'static str {
        match (self.teams, self.players) {
            (false, ..=2) => "1on1",
            (false, _) => "ffa",
            (true, ..=4) => "2on2",
            (true, ..=6) => "3on3",
            (true, ..=8) => "4on4",
            (true, _) => "10on10",
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    #[error(
        "{what} is not installed; on Debian or Ubuntu run `apt-get install mvdsv ktx`, or name its file in {variable}"
    )]
    Missing { what: &'static str, variable: &'static str },
    #[error(
        "{variable} names {}, which is no file; correct it, or unset it and run `apt-get install mvdsv ktx`",
        .path.display()
    )]
    Misplaced { variable: &'static str, path: PathBuf },
    #[error("a server cannot load a map called {0:?}; rename it, with letters, digits, - and _")]
    MapName(String),
    #[error("cannot listen on {0}: {1}; choose another port or address")]
    Address(SocketAddr, std::io::Error),
    #[error("cannot set up the server: {0}")]
    Io(#[from] std::io::Error),
    #[error("the server did not start: {0}")]
    Failed(String),
}
