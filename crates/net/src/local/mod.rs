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

#[derive(Clone, Debug)]
pub struct ServerSettings {
    /// The map's name, and its .bsp file's content.
    pub map: String,
    pub bsp: Vec<u8>,
    /// Port 0 takes any that is free.
    pub address: SocketAddrV4,
    pub mode: u8,
    pub powerups: bool,
    pub minutes: u32,
    /// Two play a duel, and more a free-for-all.
    pub players: u8,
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
            address: SocketAddrV4::new(Ipv4Addr::LOCALHOST, 0),
            mode: 3,
            powerups: false,
            minutes: 10,
            players: 2,
            overtime: false,
            checks_map: true,
            waypoints: None,
            demo_folder: None,
            console: Vec::new(),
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
