//! Any number of demos, known by their outlines. A job chooses among those, and loads only its choice.

use crate::demo_files::{self, DemoFile};
use crate::{Demo, Error, Result};
use fragmime_core::Recording;
use fragmime_dataset::selection::{Outline, Skipped};
use rayon::prelude::*;
use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) struct Archive<'a> {
    sources: Vec<Source<'a>>,
    /// In the order of their sources.
    levels: Vec<Level>,
    /// The files that are no demos, and the levels that were set aside.
    pub skipped: Vec<Skipped>,
    /// The most play that a job takes, summed over the players.
    pub budget_minutes: f32,
    /// Whether long lists of files are given in full.
    pub is_verbose: bool,
}

enum Source<'a> {
    Held(&'a Demo),
    /// With the length that it had, since it may still be being written.
    File(DemoFile, usize),
}

struct Level {
    source: usize,
    /// Within its demo.
    number: usize,
    file: String,
    outline: Outline,
}

/// The levels that bear one map's name.
pub(crate) struct Played<'a> {
    /// In lower case.
    pub name: String,
    pub levels: Vec<&'a Outline>,
}

impl Played<'_> {
    pub fn match_ms(&self) -> usize {
        self.levels.iter().map(|level| level.match_ms).sum()
    }
}

impl<'a> Archive<'a> {
    /// Whoever holds the demos has chosen them, so there is no budget.
    pub fn of(demos: &'a [Demo]) -> Self {
        let mut archive = Self {
            sources: Vec::new(),
            levels: Vec::new(),
            skipped: Vec::new(),
            budget_minutes: f32::INFINITY,
            is_verbose: true,
        };
        demos.iter().for_each(|demo| archive.add(Source::Held(demo), outlines(demo)));
        archive
    }

    /// Reads each of the `files` that `paths` led to, one a core at a time. Also gives the damage found.
    pub fn survey(
        paths: &[PathBuf],
        files: Vec<DemoFile>,
        tick: impl Fn() + Sync,
    ) -> Result<(Self, Vec<Skipped>)> {
        let look = |file: &DemoFile| {
            let found = file.read().and_then(|bytes| {
                let demo = Demo::from_bytes(&bytes, &file.path)?;
                let outlines = demo_files::guarded(&file.path, || outlines(&demo))?;
                Ok((bytes.len(), outlines, damage(&demo)))
            });
            tick();
            found
        };
        let findings: Vec<_> = files.par_iter().with_max_len(1).map(look).collect();
        let (mut archive, mut damage, mut failures) = (Self::of(&[]), Vec::new(), Vec::new());
        for (file, found) in files.into_iter().zip(findings) {
            match found {
                Ok((length, outlines, warnings)) => {
                    archive.add(Source::File(file, length), outlines);
                    damage.extend(warnings);
                }
                Err(error) => {
                    archive.skipped.push(error.to_skipped());
                    failures.push((file.should_be_a_demo(), error));
                }
            }
        }
        if archive.sources.is_empty() {
            return Err(demo_files::none_read(paths, failures));
        }
        Ok((archive, damage))
    }

    fn add(&mut self, source: Source<'a>, outlines: Vec<Outline>) {
        let (file, at) = (source.path().to_string_lossy(), self.sources.len());
        let level =
            |(number, outline)| Level { source: at, number, file: file.to_string(), outline };
        self.levels.extend(outlines.into_iter().enumerate().map(level));
        self.sources.push(source);
    }

    /// Of the files that are demos.
    pub fn paths(&self) -> Vec<&Path> {
        self.sources.iter().map(Source::path).collect()
    }

    /// With the names of their files. [`Archive::load`] takes places in this list.
    pub fn levels(&self) -> Vec<(&str, &Outline)> {
        self.levels.iter().map(|level| (level.file.as_str(), &level.outline)).collect()
    }

    /// The file of the level at this place, and its number there.
    pub fn origin(&self, place: usize) -> (&str, usize) {
        (&self.levels[place].file, self.levels[place].number)
    }

    /// The most played first.
    pub fn maps(&self) -> Vec<Played<'_>> {
        let mut maps = BTreeMap::<String, Vec<&Outline>>::new();
        for Level { outline, .. } in &self.levels {
            maps.entry(outline.map.to_lowercase()).or_default().push(outline);
        }
        let mut maps =
            Vec::from_iter(maps.into_iter().map(|(name, levels)| Played { name, levels }));
        maps.sort_by_cached_key(|map| Reverse(map.match_ms()));
        maps
    }

    /// That map's name, in lower case.
    pub fn most_played(&self) -> String {
        self.maps().into_iter().next().map(|map| map.name).unwrap_or_default()
    }

    /// Sets aside the levels that name another map.
    pub fn keep_only(&mut self, map: &str) {
        let others = self.levels.extract_if(.., |it| !it.outline.map.eq_ignore_ascii_case(map));
        self.skipped
            .extend(others.map(|it| Skipped::on_another_map(&it.file, &it.outline.map, map)));
    }

    /// What `take` makes of the levels at these rising places, and why any of them are lost.
    pub fn load<T: Send>(
        &self,
        places: &[usize],
        take: impl Fn(usize, Cow<'a, Recording>) -> T + Sync,
    ) -> (BTreeMap<usize, T>, Vec<Skipped>) {
        let source_of = |&place: &usize| self.levels[place].source;
        let of_source = |places: &[usize]| {
            let source = &self.sources[source_of(&places[0])];
            let recordings = source.recordings(places.iter().map(|&place| &self.levels[place]))?;
            let taken = places.iter().zip(recordings).map(|(&at, it)| (at, take(at, it)));
            demo_files::guarded(source.path(), || Vec::from_iter(taken))
        };
        let groups = Vec::from_iter(places.chunk_by(|one, next| source_of(one) == source_of(next)));
        let (mut loaded, mut lost) = (BTreeMap::new(), Vec::new());
        for taken in groups.into_par_iter().with_max_len(1).map(of_source).collect::<Vec<_>>() {
            match taken {
                Ok(taken) => loaded.extend(taken),
                Err(error) => lost.push(error.to_skipped()),
            }
        }
        (loaded, lost)
    }

    /// All of `skipped`, or a digest.
    pub fn listed(&self, skipped: &[Skipped]) -> Vec<Skipped> {
        if self.is_verbose { skipped.to_vec() } else { Skipped::digest(skipped) }
    }
}

impl<'a> Source<'a> {
    fn path(&self) -> &Path {
        match self {
            Self::Held(demo) => demo.path(),
            Self::File(file, _) => &file.path,
        }
    }

    fn recordings<'b>(
        &self,
        levels: impl Iterator<Item = &'b Level>,
    ) -> Result<Vec<Cow<'a, Recording>>> {
        let (file, length) = match *self {
            Self::Held(demo) => {
                return Ok(levels.map(|it| Cow::Borrowed(&demo.levels()[it.number])).collect());
            }
            Self::File(ref file, length) => (file, length),
        };
        let demo = file
            .read()
            .and_then(|all| Demo::from_bytes(&all[..length.min(all.len())], &file.path))?;
        let mut read = BTreeMap::from_iter(demo.into_levels().into_iter().enumerate());
        let same = |level: &Level| {
            let recording = read.remove(&level.number)?;
            (Outline::of(&recording) == level.outline).then_some(Cow::Owned(recording))
        };
        let changed = || Error::explained("it changed while it was being used").in_file(&file.path);
        levels.map(same).collect::<Option<_>>().ok_or_else(changed)
    }
}

fn outlines(demo: &Demo) -> Vec<Outline> {
    demo.levels().iter().map(Outline::of).collect()
}

/// Its warnings, as entries of a list.
pub(crate) fn damage(demo: &Demo) -> Vec<Skipped> {
    let entry = |warning| {
        Skipped::new(demo.path().to_string_lossy(), warning)
            .in_short("a part is cut off or damaged, and the rest is used")
    };
    demo.warnings().iter().map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    const KILN: &[u8] = include_bytes!("../recordings/scripted-kiln.mvd.gz");
    const MILLRACE: &[u8] = include_bytes!("../recordings/scripted-millrace.mvd.gz");

    #[test]
    fn a_demo_may_grow_after_the_survey_and_one_that_changes_goes_or_panics_is_lost_alone() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["changes", "goes", "grows", "panics"].map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, &KILN[..50_000]).unwrap());
        let (archive, damage) =
            Archive::survey(&paths, DemoFile::expand(&paths).unwrap(), || {}).unwrap();
        assert!(damage[0].why.contains("cut off"));

        fs::write(&paths[0], &MILLRACE[..50_000]).unwrap();
        fs::remove_file(&paths[1]).unwrap();
        fs::write(&paths[2], KILN).unwrap();
        let (loaded, lost) = archive.load(&[0, 1, 2, 3], |place, recording| {
            assert_ne!(place, 3, "out of luck");
            recording.match_ms.len()
        });
        assert_eq!(Vec::from_iter(loaded), [(2, archive.levels()[2].1.match_ms)]);
        assert_eq!(lost.len(), 3);
        for (lost, why) in lost.iter().zip(["it changed", "cannot read it", "out of luck"]) {
            assert!(lost.why.contains(why), "{lost:?}");
        }
    }
}
