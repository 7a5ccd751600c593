use super::{Outcome, console, inputs};
use crate::matches::plain_name;
use crate::online::{Happening, Maps, Visit};
use crate::{Bot, Error, Result};
use fragmime_net::{Identity, Standing};
use serde_json::json;
use signal_hook::consts::TERM_SIGNALS;
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Leaves room for the tag within the 15 letters that a scoreboard shows.
const LONGEST_NAME: usize = 10;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The server; the port is 27500 if left out
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// A .mime file or scripted:NAME; of several, the first that fits the server's map plays
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// The server's map as a .bsp file, or a folder of such files
    #[arg(long, value_name = "MAP|DIR")]
    map: PathBuf,
    /// Send this to the server after spawning, a second after the one before; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    command: Vec<String>,
    /// The team to play for
    #[arg(long, default_value = "mime")]
    team: String,
    #[command(flatten)]
    guest: Guest,
}

/// The flags of every command that puts a bot on a server.
#[derive(Debug, clap::Args)]
pub(super) struct Guest {
    /// The name to play under [default: [bot] and the bot's own]
    #[arg(long)]
    name: Option<String>,
    /// Below 1 easier, above 1 harder than the bot's teachers
    #[arg(long, value_name = "X", default_value_t = 1.0, allow_negative_numbers = true)]
    pub skill: f32,
    /// Leave after this many matches [default: stay until Ctrl-C]
    #[arg(long, value_name = "N")]
    matches: Option<NonZeroU32>,
    /// Varies the bot's chance decisions
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Print each match's result as a line of JSON
    #[arg(long)]
    pub json: bool,
}

impl Guest {
    pub fn identity(&self, bot: &Bot, team: &str) -> Identity {
        let own = || {
            let short = String::from_iter(plain_name(bot.name()).chars().take(LONGEST_NAME));
            format!("[bot]{}", short.trim_end())
        };
        Identity {
            name: self.name.clone().unwrap_or_else(own),
            team: team.into(),
            spectator: false,
        }
    }

    /// Plays, and prints what happens.
    pub fn attend(&self, visit: &Visit) -> Outcome {
        let (mut played, mut printing) = (0, Ok(()));
        visit.run(&mut |happening| {
            match happening {
                Happening::Entered { map } => {
                    console::note(format_args!("playing {map} as {}", visit.identity.name));
                }
                Happening::Printed(line) => console::note(format_args!("server: {line}")),
                Happening::MatchEnded { map, standings } => {
                    played += 1;
                    printing = console::print(self.result(map, standings));
                }
            }
            let has_had_enough = self.matches.is_some_and(|most| played >= most.get());
            if has_had_enough || printing.is_err() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        printing
    }

    fn result(&self, map: &str, standings: &[Standing]) -> String {
        if self.json {
            let players = standings.iter().map(|it| json!({ "name": it.name, "frags": it.frags }));
            return json!({ "map": map, "players": Vec::from_iter(players) }).to_string();
        }
        let scores = standings.iter().map(|it| format!("{} {}", it.name, it.frags));
        console::printable(&format!("{map}: {}", Vec::from_iter(scores).join(", ")))
    }
}

/// Is set by Ctrl-C and its like, which then no longer end the program at once.
pub(super) fn stop_flag() -> Result<Arc<AtomicBool>> {
    let stop = Arc::<AtomicBool>::default();
    #[cfg(unix)]
    let signals = TERM_SIGNALS.iter().chain([&signal_hook::consts::SIGHUP]);
    #[cfg(not(unix))]
    let signals = TERM_SIGNALS.iter();
    for &signal in signals {
        signal_hook::flag::register(signal, stop.clone())
            .map_err(|cause| Error::explained(format_args!("cannot catch Ctrl-C: {cause}")))?;
    }
    super::signals::leave_to_command();
    Ok(stop)
}

pub(super) fn run(args: &Args) -> Outcome {
    let bots = inputs::skilled_bots(&args.bots, &[args.guest.skill])?;
    args.guest.attend(&Visit {
        address: &args.address,
        identity: args.guest.identity(&bots[0], &args.team),
        bots: &bots,
        maps: &Maps::at(&args.map)?,
        commands: &args.command,
        seed: args.guest.seed,
        stop: &*stop_flag()?,
    })
}
