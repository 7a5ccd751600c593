//! Where the data and the other programs are.

use crate::Result;
use fragmime_core::{Recording, Step};
use fragmime_world::World;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Setup {
    /// The folder of real demos and maps
    pub corpus: PathBuf,
    /// A Python that has faiss-cpu and PyTorch [default: leave those peers out]
    #[arg(long)]
    pub python: Option<PathBuf>,
    /// The program that trains
    #[arg(long, default_value = "fragmime")]
    pub fragmime: PathBuf,
    /// The dm6 bot that plays [default: one trained on the corpus]
    #[arg(long)]
    pub bot: Option<PathBuf>,
}

impl Setup {
    pub fn map_file(&self, map: &str) -> PathBuf {
        self.corpus.join(format!("quakeworld/maps/{map}.bsp"))
    }

    pub fn demo_folder(&self, map: &str) -> PathBuf {
        self.corpus.join("quakeworld/demos").join(map)
    }

    pub fn world(&self, map: &str) -> Result<World> {
        let file = self.map_file(map);
        Ok(World::load(&read(&file)?, map).map_err(naming(&file))?)
    }

    /// Every level of the map's demos, with its followed players' stretches of play.
    pub fn play_on(&self, world: &World) -> Result<Vec<(Recording, Vec<Vec<Step>>)>> {
        let mut play = Vec::new();
        for file in files_in(&self.demo_folder(world.name()))? {
            for level in fragmime_demo::read(&read(&file)?).map_err(naming(&file))?.levels {
                let steps_of =
                    |player| fragmime_dataset::inverse_dynamics::steps(&level, player, world);
                let stretches = level.followed().into_iter().flat_map(steps_of).collect();
                play.push((level, stretches));
            }
        }
        Ok(play)
    }
}

/// In the order of their names.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).map_err(naming(folder))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.sort();
    Ok(files)
}

pub fn read(file: &Path) -> Result<Vec<u8>> {
    Ok(fs::read(file).map_err(naming(file))?)
}

pub fn naming<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}
