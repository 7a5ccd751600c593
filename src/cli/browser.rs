//! What the commands that show a page have in common.

use super::{Stop, console};
use crate::Error;
use fragmime_web::{Server, Site};

#[derive(Debug, clap::Args)]
pub(super) struct Browser {
    /// The port on 127.0.0.1 to serve the page on; 0 takes any [default: 27580, or else any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    /// Only print the page's address, and open no browser
    #[arg(long)]
    pub no_open: bool,
}

impl Browser {
    /// Starts the server, prints its address and opens it. Catch Ctrl-C first, with `stop_flag`.
    pub fn show(&self, site: Site) -> Result<Server, Stop> {
        let server = Server::start(self.port, site)
            .map_err(|cause| Error::new(cause, "name another with --port, or leave it out"))?;
        console::print(server.url())?;
        if self.no_open || open::that_detached(server.url()).is_err() {
            console::note("open that address in a browser; Ctrl-C ends the program");
        } else {
            console::note("opening that address in your browser; Ctrl-C ends the program");
        }
        Ok(server)
    }
}
