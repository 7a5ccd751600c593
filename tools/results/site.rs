//! A map of the corpus with its demos.

use crate::Result;
use crate::figures::Figures;
use fragmime_core::Recording;
use fragmime_eval::{Floor, Score, score};
use fragmime_world::World;
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};

const SPLIT: &str = include_str!("../benchmark/split.toml");

pub struct Site {
    pub name: &'static str,
    pub world: World,
    /// In the order of their file names; never empty.
    pub demos: Vec<Demo>,
    /// From all the demos.
    floor: Floor,
    corpus: PathBuf,
}

pub struct Demo {
    pub name: String,
    pub recording: Recording,
    /// No bot that is measured may learn from it, or be tuned on it.
    pub is_final: bool,
    /// Of the players who can be followed.
    pub players: Vec<Figures>,
}

impl Site {
    pub fn read(corpus: &Path, name: &'static str) -> Result<Self> {
        let folder = corpus.join("demos").join(name);
        let mut files: Vec<_> = about(&folder, || {
            fs::read_dir(&folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()
        })?;
        files.sort();
        Self::of_demos(corpus, name, &files)
    }

    /// `corpus` is one game's folder.
    pub fn of_demos(corpus: &Path, name: &'static str, files: &[PathBuf]) -> Result<Self> {
        let map = map_file(corpus, name);
        let world = about(&map, || Ok(World::load(&fs::read(&map)?, name)?))?;
        let demos: Vec<_> =
            files.par_iter().map(|file| Demo::read(file, &world)).collect::<Result<_>>()?;
        let samples: Vec<_> = demos.iter().map(|demo| Figures::samples(&demo.players)).collect();
        let floor = about(&map, || Ok(Floor::of(&samples)?))?;
        Ok(Self { name, world, demos, floor, corpus: corpus.to_owned() })
    }

    pub fn map_file(&self) -> PathBuf {
        map_file(&self.corpus, self.name)
    }

    /// Each demo is left out in turn.
    pub fn folds(&self) -> std::ops::Range<usize> {
        0..self.demos.len()
    }

    pub fn all_but(&self, left_out: usize) -> Vec<usize> {
        self.folds().filter(|&demo| demo != left_out).collect()
    }

    pub fn people(&self, demos: impl IntoIterator<Item = usize>) -> Vec<Figures> {
        demos.into_iter().flat_map(|demo| self.demos[demo].players.clone()).collect()
    }

    pub fn score(&self, candidate: &[Figures], humans: &[Figures]) -> Result<Score> {
        Ok(score(&Figures::samples(candidate), &Figures::samples(humans), &self.floor)?)
    }
}

impl Demo {
    fn read(file: &Path, world: &World) -> Result<Self> {
        about(file, || {
            let levels = fragmime_demo::read(&fs::read(file)?)?.levels.into_iter();
            let longest = levels.max_by_key(|level| level.match_ms.len());
            let recording = longest.filter(|level| world.fits(level)).ok_or("not of its map")?;
            let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let split: toml::Table = SPLIT.parse()?;
            let mut finals =
                split["final"].as_array().into_iter().flatten().filter_map(|it| it.as_str());
            let is_final = finals.any(|it| file.ends_with(it));
            Ok(Self { name, is_final, players: Figures::all(&recording, world), recording })
        })
    }
}

fn map_file(corpus: &Path, name: &str) -> PathBuf {
    corpus.join(format!("maps/{name}.bsp"))
}

/// Puts the file's name before an error.
pub fn about<T>(file: &Path, job: impl FnOnce() -> Result<T>) -> Result<T> {
    job().map_err(|cause| format!("{}: {cause}", file.display()).into())
}
