use super::connect::Guest;
use super::{Outcome, Stop, console, inputs, signals};
use crate::Error;
use crate::online::{Cast, Happening, Maps, Recordings, ServerMap, Visit};
use fragmime_net::{LocalServer, ServerSettings};
use std::net::{Ipv4Addr, SocketAddrV4};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// A .mime file or scripted:NAME
    bot: PathBuf,
    /// The map, as a .bsp file
    #[arg(long, value_name = "MAP.bsp")]
    map: PathBuf,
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
    let bots = inputs::skilled_bots(std::slice::from_ref(&args.bot), &[args.guest.skill])?;
    let ServerMap { map, bsp, .. } = ServerMap::open(&args.map)?;
    let mut recordings = args.output.as_deref().map(Recordings::in_folder).transpose()?;
    let usual = ServerSettings::duel(map.name(), bsp);
    let settings = ServerSettings {
        address: SocketAddrV4::new(args.bind, args.port),
        mode: bots[0].rules().map_or(usual.mode, |own| own.mode),
        powerups: bots[0].rules().is_some_and(|own| own.powerups),
        minutes: args.minutes,
        overtime: true,
        // The user's client may well have another build of the same map.
        checks_map: false,
        demo_folder: recordings.as_ref().map(Recordings::absolute_folder).transpose()?,
        ..usual
    };
    Cast::first_fit(&bots, &map, (settings.mode, false))?;
    let stop = signals::stop_flag()?;
    let server = LocalServer::start(&settings).map_err(Error::explained)?;
    let address = server.address().to_string();
    console::print(match args.guest.json {
        true => serde_json::json!({ "address": address }).to_string(),
        false => format!(
            "In your QuakeWorld client's console, type\n\n    connect {address}\n    ready\n\nCtrl-C ends the server."
        ),
    })?;
    let visit = Visit {
        address: &address,
        identity: args.guest.identity(&bots[0], "mime"),
        bots: &bots,
        maps: &Maps::at(&args.map)?,
        commands: &[],
        seed: args.guest.seed,
        stop: &stop,
    };
    let played = args.guest.attend(&visit, |happening| {
        recordings.as_mut().map_or(Ok(()), |recordings| follow(recordings, happening))
    });
    // The server completes a recording as it ends.
    drop(server);
    let kept = recordings.as_mut().map_or(Ok(()), finish);
    if let (Err(Stop::Failed(cause)), Err(_)) = (&played, &kept) {
        console::error(cause);
    }
    kept.and(played)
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
