//! The table of jumps from drills, each tried from perturbed starts. `trial` has the method.

mod trial;

use fragmime_arena::{Entrant, MatchSettings, play_match};
use fragmime_bot::{BotPlayer, Stage};
use fragmime_core::{Agent, Command, Observation, Recording, Rules};
use fragmime_train::{TrainSettings, train_on};
use fragmime_world::World;
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::{error::Error, fmt::Write, fs};
use trial::{Kind, Trial};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const MAPS: [&str; 4] = ["dm2", "dm3", "dm4", "dm6"];
/// A drill, and a time at which its player is in the air. Each is one clear jump, without quad.
const JUMPS: [(&str, u32, Kind); 10] = [
    ("dm2_stairs_to_high", 1900, Kind::Rocket),
    ("dm2_rjump_water_to_low", 1600, Kind::Rocket),
    ("dm2_high_to_quad", 2300, Kind::Long),
    ("dm3_rj-pent-to-lifts-to-window-to-quad", 2600, Kind::Rocket),
    ("dm3_highbridge-to-rl", 2400, Kind::Long),
    ("dm3_(spawn)rarox-to-quad", 2700, Kind::Long),
    ("dm4_rjumps_to_armors", 8700, Kind::Rocket),
    ("dm4_lg_jump_advanced", 2900, Kind::Long),
    ("dm6_main_rjumps", 5000, Kind::Rocket),
    ("dm6_gl_jumps", 2500, Kind::Long),
];
const STARTS: u64 = 20;
const DUEL_MS: u32 = 180_000;

/// In Markdown. `folder` holds `demos` and `maps`.
pub fn print(folder: &Path, settings: &TrainSettings) -> Result<()> {
    let mut jumps = String::from(
        "| Drill | Jump | Drill's time | Bot's median | Made |\n|---|---|--:|--:|--:|\n",
    );
    let mut shares =
        String::from("| Map | Time in long jumps | Time in rocket jumps |\n|---|--:|--:|\n");
    let rows = MAPS.par_iter().map(|map| rows(folder, map, settings));
    for (jump_rows, share_row) in rows.collect::<Result<Vec<_>>>()? {
        jumps += &jump_rows;
        shares += &share_row;
    }
    print!("\n## Drills\n\n{jumps}\n## Time in jumps\n\n{shares}");
    Ok(())
}

/// One map's rows of the two tables.
fn rows(folder: &Path, map: &str, settings: &TrainSettings) -> Result<(String, String)> {
    let path = folder.join(format!("maps/{map}.bsp"));
    let world = naming(&path, || Ok(World::load(&fs::read(&path)?, map)?))?;
    let mut demos = read_all(&folder.join("demos").join(map), "")?;
    demos.extend(read_all(&folder.join("demos/drills"), map)?);
    let named: Vec<_> = demos.iter().map(|(name, level)| (name.as_str(), level)).collect();
    let (bot, _) = train_on(&named, &world, None, settings)?;
    let rules = bot.rules;
    let stage = bot.stage(&world, rules)?;

    let mut rows = String::new();
    for &(name, flying_ms, kind) in JUMPS.iter().filter(|jump| jump.0.starts_with(map)) {
        let drill = demos.iter().find(|demo| demo.0 == format!("{name}.qwd"));
        let trial =
            drill.and_then(|(_, drill)| Trial::of(drill, flying_ms, kind, &world)).ok_or_else(
                || format!("the drill {name} is missing, or has no flight at {flying_ms} ms"),
            )?;
        let runs = (0..STARTS).map(|seed| trial.run(&stage, &world, rules, seed));
        let mut times: Vec<u32> = runs.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        times.sort_unstable();
        let seconds = |ms: u32| format!("{:.1} s", ms as f32 / 1000.0);
        writeln!(
            rows,
            "| `{name}` | {} | {} | {} | {} of {STARTS} |",
            if kind == Kind::Rocket { "rocket" } else { "long" },
            seconds(trial.drill_ms),
            times.get(times.len() / 2).map_or("-".into(), |&ms| seconds(ms)),
            times.len(),
        )?;
    }
    let [long, rocket] = time_in_jumps(&stage, &world, rules)?;
    Ok((rows, format!("| {map} | {long:.1}% | {rocket:.1}% |\n")))
}

fn naming<T>(path: &Path, read: impl FnOnce() -> Result<T>) -> Result<T> {
    read().map_err(|error| format!("{}: {error}", path.display()).into())
}

/// The levels of the demos whose file names begin with `prefix`.
fn read_all(folder: &Path, prefix: &str) -> Result<Vec<(String, Recording)>> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect();
    let mut paths: Vec<PathBuf> = naming(folder, list)?;
    paths.sort();
    let mut levels = Vec::new();
    for path in paths {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if name.starts_with(prefix) {
            let demo = naming(&path, || Ok(fragmime_demo::read(&fs::read(&path)?)?))?;
            levels.extend(demo.levels.into_iter().map(|level| (name.clone(), level)));
        }
    }
    Ok(levels)
}

/// Counts a bot's ticks: alive, in long jumps and in rocket jumps.
struct Watched<'a>(BotPlayer<'a>, &'a mut [u32; 3]);

impl Agent for Watched<'_> {
    fn act(&mut self, seen: &Observation) -> Command {
        let command = self.0.act(seen);
        let decisions = self.0.decisions();
        let does = |reason| decisions.iter().any(|bid| bid.won && bid.reason == reason);
        let counted = [seen.alive, does("a long jump"), does("a rocket jump")];
        self.1.iter_mut().zip(counted).for_each(|(ticks, counts)| *ticks += u32::from(counts));
        command
    }
}

/// The percentages of its life that the bot gives to long jumps and rocket jumps, in a duel with itself.
fn time_in_jumps(stage: &Stage, world: &World, rules: Rules) -> Result<[f32; 2]> {
    let mut ticks = [[0; 3]; 2];
    let entrants = ticks.iter_mut().zip(0..).map(|(ticks, seed)| Entrant {
        name: format!("bot {seed}"),
        team: String::new(),
        agent: Box::new(Watched(stage.player(seed), ticks)),
    });
    let settings = MatchSettings { rules, duration_ms: DUEL_MS, seed: 0 };
    play_match(world, &settings, entrants.collect(), &mut |_| {})?;
    let total = |column: usize| ticks.iter().map(|ticks| ticks[column]).sum::<u32>() as f32;
    Ok([1, 2].map(|column| 100.0 * total(column) / total(0)))
}
