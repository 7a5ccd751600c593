mod pool;

use super::connect::{Guest, usual_name};
use super::play_match::switch_parser;
use super::{Outcome, Stop, console, inputs, signals};
use crate::online::{Happening, Host, Maps, Recordings, Seat, Seating, TEAMS, Venue};
use crate::{Bot, Error, Result};
use fragmime_arena::{MatchError, PLAYER_LIMITS};
use fragmime_net::{Identity, LocalServer, ServerSettings};
use pool::Pool;
use std::net::{Ipv4Addr, SocketAddrV4};
use std::path::PathBuf;

/// A person connects first, and then a bot leaves. With two, KTX would name a 2on2's recording 3on3.
const SPARE_SEATS: u8 = 1;
/// A bot adds 1 to its seed for each match, so the bots' seeds start far apart.
const SEED_GAP: u64 = 1 << 32;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// The opponents: .mime files, bundled:base or scripted:NAME; they take any further seats in turn
    #[arg(value_name = "BOT", default_value = crate::bot::BASE)]
    bots: Vec<PathBuf>,
    /// A .bsp file, or a folder of them to vote among; may be repeated, and the first is played first
    #[arg(long, required = true, value_name = "MAP|DIR")]
    map: Vec<PathBuf>,
    /// The seats to keep free; a match waits for them, and bots leave for anybody more
    #[arg(long, value_name = "N", default_value_t = 1)]
    people: u8,
    /// Bots on the people's team; makes it a team game
    #[arg(long, value_name = "N", default_value_t = 0)]
    teammates: u8,
    /// Set the people against the opponents as a team, even with no bot among them
    #[arg(long)]
    teams: bool,
    /// Bots to play against; without teams, more than two players are a free-for-all [default: those named, or as many as the people's team]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    opponents: Option<u8>,
    /// The deathmatch mode: 1, 3 (weapons stay) or 4 [default: that of the first bot's demos; for teams 3, and 1 above 2on2]
    #[arg(long, value_name = "N")]
    mode: Option<u8>,
    /// Whether quad, invulnerability and ring are in play [default: on; in a duel as in the bot's demos]
    #[arg(long, value_parser = switch_parser())]
    powerups: Option<bool>,
    /// The server's UDP port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 27500)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST)]
    bind: Ipv4Addr,
    /// The length of a match
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=120))]
    minutes: u32,
    /// Keep the server's recordings of the matches in this folder
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    guest: Guest,
}

pub(super) fn run(args: &Args) -> Outcome {
    let bots = inputs::skilled_bots(&args.bots, &args.guest.skill)?;
    let seating = seating(args)?;
    let seats = seats(args, &bots, seating)?;
    let pool = Pool::of(&args.map)?;
    let maps = Maps::of(&args.map[0], pool.maps.iter().map(|it| it.1.clone()).collect());
    let mut settings = settings(args, &bots[0], seating, pool)?;
    let mut recordings = args.output.as_deref().map(Recordings::in_folder).transpose()?;
    settings.demo_folder = recordings.as_ref().map(Recordings::absolute_folder).transpose()?;
    let (venue, first) = (Venue::new(&maps, Some(settings.powerups)), maps.named(&settings.map)?);
    for bot in bots.chunks(1) {
        venue.cast(bot, &first.map, (settings.mode, settings.teams))?;
    }

    let stop = signals::stop_flag()?;
    let mut server = LocalServer::start(&settings).map_err(Error::explained)?;
    let address = server.address().to_string();
    console::print(match args.guest.json {
        true => serde_json::json!({ "address": address }).to_string(),
        false => invitation(&address, seating, &maps.names()),
    })?;
    let names = seats[..seating.opponents + seating.teammates].iter().map(|it| &*it.identity.name);
    let names = Vec::from_iter(names).join(", ");
    let on_failure = |error: &Error| console::warn(format_args!("a bot has dropped out: {error}"));
    let host = Host { venue: &venue, seating, seats, on_failure, stop: &stop };
    let played = args.guest.attend(
        &names,
        |watcher| host.run(&mut server, watcher),
        |happening| recordings.as_mut().map_or(Ok(()), |it| follow(it, happening)),
    );
    // The server completes a recording as it ends.
    drop(server);
    let kept = recordings.as_mut().map_or(Ok(()), finish);
    if let (Err(Stop::Failed(cause)), Err(_)) = (&played, &kept) {
        console::error(cause);
    }
    kept.and(played)
}

fn seating(args: &Args) -> Result<Seating> {
    let [people, teammates] = [args.people, args.teammates].map(usize::from);
    let (teams, named) = (args.teams || teammates > 0, args.bots.len());
    let usual = if teams { named.max(people + teammates) } else { named };
    let opponents = args.opponents.map_or(usual, usize::from);
    let seating = Seating { people, teammates, opponents, teams };
    if opponents < named {
        let cause =
            format!("{named} bots are named for {}", console::counted(opponents, "opponent"));
        Err(Error::new(cause, "leave out --opponents").wrong_call())
    } else if teams && people + teammates == 0 {
        Err(Error::new("the people's team is empty", "add --teammates").wrong_call())
    } else if !PLAYER_LIMITS.contains(&seating.players()) {
        let cause = MatchError::PlayerCount { count: seating.players() };
        Err(Error::new(cause, "change --people, --teammates or --opponents").wrong_call())
    } else {
        Ok(seating)
    }
}

/// Bots of one name are numbered, the opponents first.
fn seats<'a>(args: &Args, bots: &'a [Bot], seating: Seating) -> Result<Vec<Seat<'a>>> {
    let of_side =
        |side| bots.iter().cycle().take(seating.most_bots()[side]).map(move |it| (side, it));
    let places = Vec::from_iter(of_side(1).chain(of_side(0)));
    let name = |place: &(_, &Bot)| args.guest.name.clone().unwrap_or_else(|| usual_name(place.1));
    let names = Vec::from_iter(places.iter().map(name));
    let seat = |(row, (side, bot)): (usize, (usize, &'a Bot))| {
        let own = &names[row];
        let count =
            |among: &[String]| among.iter().filter(|it| it.eq_ignore_ascii_case(own)).count();
        let identity = Identity {
            name: match count(&names) {
                1 => own.clone(),
                _ => format!("{own} {}", count(&names[..=row])),
            },
            ..args.guest.identity(bot, if seating.teams { TEAMS[side] } else { "mime" })
        };
        identity.check().map_err(|cause| Error::explained(cause).wrong_call())?;
        let seed = args.guest.seed.wrapping_add(row as u64 * SEED_GAP);
        Ok(Seat { bot, identity, side, seed })
    };
    places.into_iter().enumerate().map(seat).collect()
}

fn settings(args: &Args, first: &Bot, seating: Seating, mut pool: Pool) -> Result<ServerSettings> {
    let ((map, _), players) = (pool.maps.remove(0), seating.players() as u8);
    let usual = if seating.teams {
        // The bots see to it that a match waits, and the teams may be uneven.
        let console = vec!["set k_membercount 1".into()];
        ServerSettings { console, ..ServerSettings::teams(&map, pool.bsp, players.div_ceil(2)) }
    } else {
        let duel = ServerSettings::duel(&map, pool.bsp);
        let mode = first.rules().map_or(duel.mode, |own| own.mode);
        let powerups = players > 2 || first.rules().is_some_and(|own| own.powerups);
        ServerSettings { mode, powerups, ..duel }
    };
    if let Some(mode) = args.mode.filter(|mode| ![1, 3, 4].contains(mode)) {
        let cause = format!("there is no deathmatch mode {mode}");
        return Err(Error::new(cause, "name 1, 3 or 4").wrong_call());
    }
    Ok(ServerSettings {
        other_maps: pool.maps,
        address: SocketAddrV4::new(args.bind, args.port),
        mode: args.mode.unwrap_or(usual.mode),
        powerups: args.powerups.unwrap_or(usual.powerups),
        minutes: args.minutes,
        players,
        spare_seats: SPARE_SEATS,
        overtime: true,
        // The user's client may well have another build of the same map.
        checks_map: false,
        ..usual
    })
}

fn invitation(address: &str, seating: Seating, maps: &[String]) -> String {
    let [own, other] = TEAMS;
    let team = if seating.teams { format!("    team {own}\n") } else { String::new() };
    let mut text = format!(
        "In your QuakeWorld client's console, type\n\n{team}    connect {address}\n    ready\n\n"
    );
    if seating.teams {
        text += &format!("With `team {other}` you take an opponent's seat.\n");
    }
    if seating.people > 1 {
        text += &format!("A match waits for {} people.\n", seating.people);
    }
    if maps.len() > 1 {
        text += &format!("Between matches, `votemap NAME` chooses among {}.\n", maps.join(", "));
    }
    text + "Ctrl-C ends the server."
}

fn follow(recordings: &mut Recordings, happening: &Happening) -> Outcome {
    match *happening {
        Happening::MatchBegan { recording } => {
            finish(recordings)?;
            Ok(recordings.begin(recording)?)
        }
        Happening::Entered { .. } | Happening::MatchEnded { is_still_recorded: false, .. } => {
            finish(recordings)
        }
        Happening::MatchEnded { .. } | Happening::Printed(_) => Ok(()),
    }
}

fn finish(recordings: &mut Recordings) -> Outcome {
    if let Some(path) = recordings.finish()? {
        console::note(format_args!("kept {}", path.display()));
    }
    Ok(())
}
