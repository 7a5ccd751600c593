//! Writes a bot, by default the bundled one, without what demos showed it of the named maps.
//!
//! `cargo run --example forget_maps -- [--bot BOT.mime] OUT.mime MAP...`

use clap::Parser;
use fragmime_bot::Bot;
use std::path::PathBuf;
use std::{error::Error, fs};

#[derive(Parser)]
struct Options {
    #[arg(long)]
    bot: Option<PathBuf>,
    output: PathBuf,
    maps: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { bot, output, maps } = Options::parse();
    let mut bot = match bot {
        Some(path) => Bot::from_bytes(&fs::read(path)?)?,
        None => Bot::base().clone(),
    };
    bot.maps.retain(|known| !maps.iter().any(|name| name.eq_ignore_ascii_case(&known.name)));
    bot.check_game(bot.rules.game).map_err(|_| "a bot needs one map for its game states")?;
    Ok(fs::write(output, bot.to_bytes())?)
}
