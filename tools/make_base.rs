//! Makes `bundled:base` from the corpus' demos that have an open licence, less those that
//! tools/benchmark/split.toml keeps for judging. docs/bot.md credits them.
//!
//! cargo run --release --example make_base -- $CORPUS crates/bot/base.mime

use clap::Parser;
use fragmime_bot::{Bot, Reference};
use fragmime_core::{Game, Recording, Rules};
use fragmime_dataset::selection::{Criteria, MapFinder, Maps, Outline, Selection};
use fragmime_train::{MapData, Practice, Report, TrainSettings, clone, gather, practise};
use fragmime_world::World;
use rayon::prelude::*;
use std::borrow::Cow;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const QUAKEWORLD: [&str; 18] = [
    "quakeworld/demos/aerowalk/20240617-1927_1on1_dago_vs_floc[aerowalk].mvd",
    "quakeworld/demos/dm2/4on4-andy.qwd.gz",
    "quakeworld/demos/dm2/4on4-slime.qwd.gz",
    "quakeworld/demos/dm2/duel-xalibur.qwd.gz",
    "quakeworld/demos/dm3/4on4-akke.qwd.gz",
    "quakeworld/demos/dm3/4on4-oddjob.qwd.gz",
    "quakeworld/demos/dm6/2on2-akke.qwd.gz",
    "quakeworld/demos/dm6/team-exile.qwd.gz",
    "quakeworld/demos/odd/duel_equ_vs_kaboom[povdmm4]20240422-1038.mvd",
    "quakeworld/demos/odd/spectator-ztndm3.qwd.gz",
    "quakeworld-more/demos/death32c-8on8-paradoks.qwd.gz",
    "quakeworld-more/demos/dm2-4on4-goljat.qwd.gz",
    "quakeworld-more/demos/dm2-duel-spectator.qwd.gz",
    "quakeworld-more/demos/dm3-2on2-kt.qwd.gz",
    "quakeworld-more/demos/dm3-4on4-spectator.qwd.gz",
    "quakeworld-more/demos/e1m2-4on4-oddjob.qwd.gz",
    "quakeworld-more/demos/e1m2-4on4-spectator.qwd.gz",
    "quakeworld-more/demos/e3m4-4on4-knight.qwd.gz",
];
const QUAKE2: [&str; 1] = ["quake2/demos/libq2-testduel.dm2"];
const RULES: Rules = Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false };
/// Where it practises, as often as each is named. Of others it keeps nothing.
const PRACTICE: [&str; 16] = [
    "dm6", "dm6", "dm6", "aerowalk", "aerowalk", "aerowalk", "dm4", "dm4", "dm4", "dm2", "dm3",
    "dm3", "ztndm3", "povdmm4", "q2rdm2", "millrace",
];

/// The share of the hours and the rate of each session of practice. A clone has far to go, and bears
/// a higher rate than a practised bot. The file is written after each.
const SESSIONS: [(f32, f32); 3] = [(2.0 / 7.0, 0.0012), (2.0 / 7.0, 0.001), (3.0 / 7.0, 0.0008)];
const FURTHER_SESSIONS: [(f32, f32); 3] = [(0.4, 0.0007), (0.4, 0.0005), (0.2, 0.0003)];

#[derive(Parser)]
struct Options {
    corpus: PathBuf,
    output: PathBuf,
    /// Of practice
    #[arg(long, default_value_t = 700.0)]
    hours: f32,
    /// Go on from this base, and not from nothing
    #[arg(long, value_name = "BOT.mime")]
    from: Option<PathBuf>,
}

struct Atlas(Vec<World>);

impl Atlas {
    fn named(&self, name: &str) -> Result<&World> {
        let found = self.0.iter().find(|world| world.name().eq_ignore_ascii_case(name));
        Ok(found.ok_or(format!("the corpus lacks the map {name}"))?)
    }
}

impl MapFinder for Atlas {
    fn find(&self, level: &Outline) -> Option<&World> {
        self.named(&level.map).ok()
    }
}

fn main() -> Result<()> {
    let Options { corpus, output, hours, from } = Options::parse();
    let read_bot = |file| -> Result<Bot> { Ok(Bot::from_bytes(&std::fs::read(file)?)?) };
    let earlier = from.map(read_bot).transpose()?;
    let settings = TrainSettings { base: earlier.as_ref(), ..TrainSettings::default() };
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let folders =
        ["quakeworld/maps", "quakeworld-more/maps", "quake2/maps"].map(|it| corpus.join(it));
    let atlas = atlas(folders.iter().chain([&root.join("maps")]))?;
    let mut maps = learn(&read(&corpus, &QUAKEWORLD)?, &atlas)?;
    maps.extend(learn(&read(&corpus, &QUAKE2)?, &atlas)?);
    let (mut bot, loss) = clone(&mut maps, RULES, &settings, &|_| {})?;
    eprintln!(
        "cloned {:.0} minutes to {loss:.2} nats a decision",
        maps.iter().map(MapData::minutes).sum::<f32>()
    );

    bot.maps.retain(|map| PRACTICE.contains(&map.name.as_str()));
    // A jump is a recorded track, and the bundled bot has none.
    bot.maps.iter_mut().for_each(|map| map.skills.clear());

    let worlds = PRACTICE.iter().map(|name| atlas.named(name)).collect::<Result<Vec<_>>>()?;
    let usual = bot.config.clone();
    for (seed, (share, rate)) in
        (0..).zip(if earlier.is_some() { FURTHER_SESSIONS } else { SESSIONS })
    {
        bot.config.practice.learning_rate = rate;
        let mut total = Report::default();
        let practice = Practice { worlds: &worlds, hours: hours * share, seed };
        bot = practise(&bot, &practice, &mut |_, round| {
            total += *round;
            ControlFlow::Continue(())
        })?;
        eprintln!(
            "{:.0?} against its start, {:.0?} against the scripted",
            total.duels, total.scripted_duels
        );
        std::fs::write(
            &output,
            anonymous(Bot { config: usual.clone(), ..bot.clone() }).to_bytes(),
        )?;
    }
    Ok(())
}

fn anonymous(mut bot: Bot) -> Bot {
    bot.teachers.iter_mut().for_each(|teacher| teacher.reference = Reference::default());
    bot.sources.iter_mut().for_each(|source| source.name.clear());
    bot
}

fn atlas<'a>(folders: impl Iterator<Item = &'a PathBuf>) -> Result<Atlas> {
    let mut worlds = Vec::new();
    for folder in folders {
        for entry in folder.read_dir().map_err(|cause| format!("{}: {cause}", folder.display()))? {
            let path = entry?.path();
            let name = path.file_stem().unwrap_or_default().to_string_lossy();
            worlds.extend(World::load(&std::fs::read(&path)?, &name));
        }
    }
    Ok(Atlas(worlds))
}

fn read(corpus: &Path, files: &[&str]) -> Result<Vec<Recording>> {
    let read = |file: &&str| -> Result<Vec<Recording>> {
        let bytes = std::fs::read(corpus.join(file)).map_err(|cause| format!("{file}: {cause}"))?;
        Ok(fragmime_demo::read(&bytes)?.levels)
    };
    Ok(files.par_iter().map(read).collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn learn(recordings: &[Recording], atlas: &Atlas) -> Result<Vec<MapData>> {
    let outlines = Vec::from_iter(recordings.iter().map(Outline::of));
    let levels = Vec::from_iter(outlines.iter().map(|outline| ("", outline)));
    let selection = Selection::of(
        &levels,
        Maps::Own(atlas),
        &Criteria { modes: vec![1, 3, 4], ..Criteria::default() },
    )?;
    let load = |places: &[usize]| {
        (places.iter().map(|&at| (at, Cow::Borrowed(&recordings[at]))).collect(), Vec::new())
    };
    Ok(gather(&selection, &load, &TrainSettings::default(), &mut Vec::new(), &|_| {})?)
}
