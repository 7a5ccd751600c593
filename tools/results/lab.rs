//! Reads, trains and plays on demand, in parallel, and remembers the results for later tables.

use crate::figures::Figures;
use crate::fixture::{Fixture, Recipe};
use crate::site::{Site, about};
use crate::{Options, Result};
use fragmime_bot::Bot;
use fragmime_core::Game;
use fragmime_train::TrainSettings;
use rayon::prelude::*;
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The players of one match, in slot order.
pub type Played = Vec<Figures>;

pub struct Lab {
    pub corpus: PathBuf,
    pub settings: TrainSettings<'static>,
    seeds: u64,
    pub minutes: u32,
    pub servers: usize,
    pub bots: Option<PathBuf>,
    pub save: Option<PathBuf>,
    benches: BTreeMap<&'static str, Bench>,
}

/// The work on one map.
pub struct Bench {
    pub site: Arc<Site>,
    save: Option<PathBuf>,
    settings: TrainSettings<'static>,
    bots: Memo<Recipe, Bot>,
    matches: Memo<Fixture, Played>,
}

impl Lab {
    pub fn new(options: &Options) -> Result<Self> {
        let Options { seeds, minutes, .. } = *options;
        let save = options.save.clone();
        save.iter().try_for_each(|folder| about(folder, || Ok(fs::create_dir_all(folder)?)))?;
        let corpus = options.corpus.join("quakeworld");
        let mut settings = TrainSettings { base: Some(Bot::base()), ..Default::default() };
        settings.config.practice.hours = options.practice.unwrap_or(settings.config.practice.hours);
        Ok(Self {
            corpus,
            settings,
            seeds,
            minutes,
            bots: options.bots.clone(),
            servers: options.servers.into(),
            save,
            benches: BTreeMap::new(),
        })
    }

    pub fn seeds(&self) -> Range<u64> {
        0..self.seeds
    }

    pub fn bench(&mut self, map: &'static str) -> Result<&mut Bench> {
        self.bench_with(map, |corpus| Site::read(corpus, map))
    }

    /// `read` is given the QuakeWorld folder, and is called only the first time.
    pub fn bench_with(
        &mut self,
        map: &'static str,
        read: impl FnOnce(&Path) -> Result<Site>,
    ) -> Result<&mut Bench> {
        Ok(match self.benches.entry(map) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Bench {
                site: Arc::new(read(&self.corpus)?),
                save: self.save.clone(),
                settings: self.settings.clone(),
                bots: Memo(Vec::new()),
                matches: Memo(Vec::new()),
            }),
        })
    }

    pub fn site(&mut self, map: &'static str) -> Result<Arc<Site>> {
        Ok(Arc::clone(&self.bench(map)?.site))
    }

    pub fn against_itself(&self, bot: Recipe, team_size: usize, seed: u64) -> Fixture {
        Fixture { bot, team_size, minutes: self.minutes, seed }
    }

    pub fn play(&mut self, map: &'static str, fixtures: &[Fixture]) -> Result<Vec<Played>> {
        self.bench(map)?.play(fixtures)
    }
}

impl Bench {
    pub fn train(&mut self, recipes: &[Recipe]) -> Result<Vec<&Bot>> {
        self.bots.fill(recipes, |recipe| recipe.train(&self.site, &self.settings))?;
        Ok(recipes.iter().map(|recipe| self.bots.get(recipe)).collect())
    }

    fn play(&mut self, fixtures: &[Fixture]) -> Result<Vec<Played>> {
        self.train(&Vec::from_iter(fixtures.iter().map(|fixture| fixture.bot.clone())))?;
        let Self { site, save, bots, matches, .. } = self;
        matches.fill(fixtures, |fixture| {
            let recording = fixture.play(site, bots.get(&fixture.bot))?;
            if let Some(folder) = save.as_deref() {
                let kind = if site.world.game() == Game::Quake2 { "dm2" } else { "mvd" };
                let file = folder.join(format!("{}_{}.{kind}", site.name, fixture.name()));
                about(&file, || Ok(fs::write(&file, fragmime_demo::write(&recording)?)?))?;
            }
            Ok(Figures::all(&recording, &site.world))
        })?;
        Ok(fixtures.iter().map(|fixture| matches.get(fixture).clone()).collect())
    }
}

struct Memo<K, V>(Vec<(K, V)>);

impl<K: Clone + PartialEq + Send + Sync, V: Send> Memo<K, V> {
    /// Makes what is missing.
    fn fill(&mut self, keys: &[K], make: impl Fn(&K) -> Result<V> + Sync) -> Result<()> {
        let mut missing = Vec::new();
        for key in keys {
            if !missing.contains(key) && self.0.iter().all(|(known, _)| known != key) {
                missing.push(key.clone());
            }
        }
        let made: Vec<V> = missing.par_iter().with_max_len(1).map(&make).collect::<Result<_>>()?;
        self.0.extend(missing.into_iter().zip(made));
        Ok(())
    }

    fn get(&self, key: &K) -> &V {
        &self.0.iter().find(|(known, _)| known == key).expect("it was filled in").1
    }
}
