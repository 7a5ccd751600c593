use super::{Outcome, console, inputs, signals};
use crate::matches::bot_name;
use crate::online::{Happening, Maps, Venue, Visit, Watcher};
use crate::{Bot, Error, Result, input};
use fragmime_core::decode_text;
use fragmime_net::{Identity, Password, Standing};
use serde_json::json;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

/// Leaves room for the tag within the 15 letters that a scoreboard shows.
const LONGEST_NAME: usize = 10;
const MAX_PASSWORD_FILE_BYTES: usize = 1 << 20;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The server; the port is 27500 if left out
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// A .mime file, bundled:base or scripted:NAME; of several, the first that has seen the server's map played
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<PathBuf>,
    /// The server's map as a .bsp file, or a folder of such files
    #[arg(long, value_name = "MAP|DIR")]
    map: PathBuf,
    /// Send this to the server after spawning, a second after the one before; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    command: Vec<String>,
    /// The team to play for; it gets the bot's reports
    #[arg(long, default_value = "mime")]
    team: String,
    /// A file that holds the server's password; /dev/stdin reads it from a pipe
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    #[command(flatten)]
    guest: Guest,
}

/// The flags of every command that puts a bot on a server.
#[derive(Debug, clap::Args)]
pub(super) struct Guest {
    /// The name to play under [default: [bot] and the bot's own]
    #[arg(long)]
    pub name: Option<String>,
    /// Below 1 easier, above 1 harder than as it was learned; one for all, or one for each bot [default: 1]
    #[arg(long, value_name = "X", value_delimiter = ',', allow_negative_numbers = true)]
    pub skill: Vec<f32>,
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
        Identity {
            name: self.name.clone().unwrap_or_else(|| usual_name(bot)),
            team: team.into(),
            spectator: false,
            password: None,
        }
    }

    /// Prints what happens to `name` on a `visit`. `also` is told too, and ends the visit if it fails.
    pub fn attend(
        &self,
        name: &str,
        visit: impl FnOnce(Watcher) -> Result<()>,
        mut also: impl FnMut(&Happening) -> Outcome,
    ) -> Outcome {
        let (mut played, mut outcome) = (0, Ok(()));
        visit(&mut |happening| {
            played += u32::from(matches!(happening, Happening::MatchEnded { .. }));
            let printed = self.print(&happening, name);
            outcome = also(&happening).and(printed);
            if outcome.is_err() || self.matches.is_some_and(|most| played >= most.get()) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        })?;
        outcome
    }

    fn print(&self, happening: &Happening, name: &str) -> Outcome {
        remark_on(happening, name);
        match *happening {
            Happening::MatchEnded { map, standings, .. } => {
                console::print(self.result(map, standings))
            }
            _ => Ok(()),
        }
    }

    fn result(&self, map: &str, standings: &[Standing]) -> String {
        let teams = team_totals(standings);
        if self.json {
            let player = |it: &Standing| match teams.is_empty() {
                true => json!({ "name": it.name, "frags": it.frags }),
                false => json!({ "name": it.name, "team": it.team, "frags": it.frags }),
            };
            let players = Vec::from_iter(standings.iter().map(player));
            let mut result = json!({ "map": map, "players": players });
            if !teams.is_empty() {
                result["teams"] = teams
                    .iter()
                    .map(|(name, frags)| json!({ "name": name, "frags": frags }))
                    .collect();
            }
            return result.to_string();
        }
        let scores = |team: &str| {
            let members = standings.iter().filter(|it| it.team == team);
            Vec::from_iter(members.map(|it| format!("{} {}", it.name, it.frags))).join(", ")
        };
        let sides = teams.iter().map(|(team, frags)| format!("{team} {frags} ({})", scores(team)));
        let all = if teams.is_empty() { scores("") } else { Vec::from_iter(sides).join(", ") };
        console::printable(&format!("{map}: {all}"))
    }
}

/// The best first; none in a game without teams.
fn team_totals(standings: &[Standing]) -> Vec<(&str, i32)> {
    let mut totals = BTreeMap::new();
    if standings.iter().any(|it| !it.team.is_empty()) {
        standings.iter().for_each(|it| *totals.entry(&*it.team).or_default() += it.frags);
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by_key(|&(_, frags): &(_, i32)| -frags);
    totals
}

pub(super) fn usual_name(bot: &Bot) -> String {
    let short = String::from_iter(bot_name(bot.name()).chars().take(LONGEST_NAME));
    format!("[bot]{}", short.trim_end())
}

pub(super) fn remark_on(happening: &Happening, name: &str) {
    match *happening {
        Happening::Entered { map } => console::note(format_args!("playing {map} as {name}")),
        Happening::Printed(line) => console::note(format_args!("server: {line}")),
        Happening::MatchBegan { .. } | Happening::MatchEnded { .. } => {}
    }
}

fn read_password(path: &Path) -> Result<Password> {
    let bytes = input::read(path, "a password file", MAX_PASSWORD_FILE_BYTES)?;
    Password::new(decode_text(&bytes).trim()).map_err(|cause| Error::explained(cause).in_file(path))
}

pub(super) fn run(args: &Args) -> Outcome {
    let bots = inputs::skilled_bots(&args.bots, &args.guest.skill)?;
    let password = args.password_file.as_deref().map(read_password).transpose()?;
    let maps = Maps::at(&args.map)?;
    let visit = Visit {
        address: &args.address,
        identity: Identity { password, ..args.guest.identity(&bots[0], &args.team) },
        bots: &bots,
        venue: &Venue::new(&maps, None),
        commands: &args.command,
        seed: args.guest.seed,
        cue: None,
        stop: &*signals::stop_flag()?,
    };
    args.guest.attend(&visit.identity.name, |watcher| visit.run(watcher), |_| Ok(()))
}
