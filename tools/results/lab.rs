//! Reads, trains and plays on demand, in parallel, and remembers the results for later tables.

use crate::figures::Figures;
use crate::fixture::{Fixture, Recipe, Side, Trained};
use crate::site::{Site, about};
use crate::{Options, Result};
use fragmime_core::Game;
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::btree_map::{BTreeMap, Entry};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The players of one match, in slot order.
pub type Played = Vec<Figures>;

pub struct Lab {
    pub corpus: PathBuf,
    seeds: u64,
    pub minutes: u32,
    pub servers: usize,
    pub save: Option<PathBuf>,
    benches: BTreeMap<&'static str, Bench>,
}

/// The work on one map.
pub struct Bench {
    pub site: Arc<Site>,
    save: Option<PathBuf>,
    bots: Memo<Recipe, Trained>,
    matches: Memo<Fixture, Played>,
}

impl Lab {
    pub fn new(options: &Options) -> Result<Self> {
        let Options { seeds, minutes, .. } = *options;
        let save = options.save.clone();
        save.iter().try_for_each(|folder| about(folder, || Ok(fs::create_dir_all(folder)?)))?;
        let corpus = options.corpus.join("quakeworld");
        Ok(Self {
            corpus,
            seeds,
            minutes,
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
                bots: Memo(Vec::new()),
                matches: Memo(Vec::new()),
            }),
        })
    }

    pub fn site(&mut self, map: &'static str) -> Result<Arc<Site>> {
        Ok(Arc::clone(&self.bench(map)?.site))
    }

    pub fn duel(&self, sides: [Side; 2], seed: u64) -> Fixture {
        Fixture { sides, team_size: 1, duration_ms: self.minutes * 60_000, seed }
    }

    pub fn against_itself(&self, side: Side, team_size: usize, seed: u64) -> Fixture {
        Fixture { team_size, ..self.duel([side.clone(), side], seed) }
    }

    pub fn play(&mut self, map: &'static str, fixtures: &[Fixture]) -> Result<Vec<Played>> {
        self.bench(map)?.play(fixtures)
    }
}

impl Bench {
    pub fn train(&mut self, recipes: &[Recipe]) -> Result<Vec<&Trained>> {
        self.bots.fill(recipes, |recipe| recipe.train(&self.site))?;
        Ok(recipes.iter().map(|recipe| self.bots.get(recipe)).collect())
    }

    fn play(&mut self, fixtures: &[Fixture]) -> Result<Vec<Played>> {
        let sides = fixtures.iter().flat_map(|fixture| &fixture.sides);
        self.train(&Vec::from_iter(sides.filter_map(Side::recipe).map(Recipe::training)))?;
        let Self { site, save, bots, matches } = self;
        let bot = |recipe: &Recipe| {
            let bot = &bots.get(&recipe.training()).bot;
            match recipe.without {
                Some(layer) => Cow::Owned(bot.clone().without(&[layer])),
                None => Cow::Borrowed(bot),
            }
        };
        matches.fill(fixtures, |fixture| {
            let bots = fixture.sides.each_ref().map(|side| side.recipe().map(bot));
            let recording = fixture.play(site, bots.each_ref().map(Option::as_deref))?;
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
