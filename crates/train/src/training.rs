//! From chosen demos to a bot: gathering, cloning and practice.

use crate::cloning::{self, FROM_A_BASE, FROM_NOTHING};
use crate::goals::fit_preference;
use crate::teachers::{respawn_quantiles_ms, teachers};
use crate::{MapData, Practice, PracticeError, Summary, practise};
use fragmime_bot::{Anchor, Bot, Config, Layer};
use fragmime_core::{Recording, Rules};
use fragmime_dataset::selection::{
    Criteria, MapGroup, Maps, Outline, Selection, SelectionError, Skipped,
};
use fragmime_dataset::{Demonstration, sketch};
use fragmime_learn::{Logit, rng};
use fragmime_world::World;
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::ops::ControlFlow;

/// A map of which there is less play than this, and less than of the first, is not practised on.
const PRACTICE_MAP_MINUTES: f32 = 5.0;
/// Of the work, the shares that are done when cloning and practice begin.
const SHARES: [f32; 2] = [0.15, 0.25];

#[derive(Clone, Debug, Default)]
pub struct TrainSettings<'a> {
    pub config: Config,
    pub without: Vec<Layer>,
    pub seed: u64,
    /// The bot to start from. It is passed over if the configuration asks for another shape.
    pub base: Option<&'a Bot>,
}

#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error(transparent)]
    Selection(#[from] SelectionError),
    #[error("the demos hold too little play to learn from; give at least a minute")]
    TooLittle,
    #[error(transparent)]
    Practice(#[from] PracticeError),
}

/// Gives the recordings at these rising places of the selection's offer, and why any are lost.
pub type Load<'a> = &'a dyn Fn(&[usize]) -> (BTreeMap<usize, Cow<'a, Recording>>, Vec<Skipped>);
/// Is told the share that is done, and the name of the stage.
pub type Progress<'a> = &'a dyn Fn(f32, &'static str);

/// Follows the players of one map, and hands them to `learn` with the map or its sketch.
/// Whoever cannot be followed joins `skipped`.
pub fn study<T>(
    (selection, group): (&Selection, &MapGroup),
    load: Load,
    skipped: &mut Vec<Skipped>,
    learn: impl FnOnce(&[Demonstration], &World) -> Result<T, TrainError>,
) -> Result<T, TrainError> {
    let blank = World::blank(group.name, selection.rules.rules.game);
    let world = group.world.unwrap_or(&blank);
    let levels = BTreeSet::from_iter(group.players.iter().map(|it| it.level));
    let (recordings, lost) = load(&Vec::from_iter(levels));
    skipped.extend(lost);
    let followed = group.players.par_iter().with_max_len(1).filter_map(|it| {
        let (recording, wanted) = (recordings.get(&it.level)?, selection.person.is(it.player));
        let followed = Demonstration::follow((it.file, recording), it.player.id, wanted, world);
        Some(followed.map_err(|why| it.skipped(why)))
    });
    let mut demonstrations = Vec::new();
    for found in followed.collect::<Vec<_>>() {
        found.map_or_else(|why| skipped.push(why), |it| demonstrations.push(it));
    }
    if demonstrations.is_empty() {
        return Err(SelectionError::NothingUsable(skipped.clone()).into());
    }
    let sketch = world.is_sketch().then(|| sketch(&demonstrations, world));
    learn(&demonstrations, sketch.as_ref().unwrap_or(world))
}

/// A map at a time, so that only one's recordings are held. It fails only if no map gives anything.
pub fn gather(
    selection: &Selection,
    load: Load,
    settings: &TrainSettings,
    skipped: &mut Vec<Skipped>,
    progress: &dyn Fn(f32),
) -> Result<Vec<MapData>, TrainError> {
    let (mut maps, mut failure) = (Vec::new(), None);
    for (number, group) in selection.maps.iter().enumerate() {
        progress(number as f32 / selection.maps.len() as f32);
        let learn = |demonstrations: &[Demonstration], world: &World| {
            MapData::learn(demonstrations, world, settings)
        };
        match study((selection, group), load, skipped, learn) {
            Ok(map) => maps.push(map),
            Err(error) => {
                skipped
                    .push(Skipped::new(format!("the map {}", group.name), "too little play on it"));
                failure = failure.or(Some(error));
            }
        }
    }
    failure.filter(|_| maps.is_empty()).map_or(Ok(maps), Err)
}

pub fn train(
    selection: &Selection,
    load: Load,
    settings: &TrainSettings,
    progress: Progress,
) -> Result<(Bot, Summary), TrainError> {
    let mut skipped = selection.skipped.clone();
    let gathering = |share: f32| progress(share * SHARES[0], "following the players");
    let mut maps = gather(selection, load, settings, &mut skipped, &gathering)?;
    let cloning = |share: f32| progress(SHARES[0] + share * (SHARES[1] - SHARES[0]), "cloning");
    let (mut bot, loss) = clone(&mut maps, selection.rules.rules, settings, &cloning)?;
    bot.person = selection.person.name().map(String::from);
    let mut summary = Summary::new(&bot, &maps, skipped, settings, loss);

    let enough = PRACTICE_MAP_MINUTES.min(maps[0].minutes());
    let is_known = |world: &&World| {
        let is_enough =
            maps.iter().any(|it| it.knowledge.name == world.name() && it.minutes() >= enough);
        is_enough && bot.demos_of(world).is_some() && !world.layout().spawns.is_empty()
    };
    let worlds =
        Vec::from_iter(selection.maps.iter().filter_map(|group| group.world).filter(is_known));
    drop(maps);
    let practice =
        Practice { worlds: &worlds, hours: settings.config.practice.hours, seed: settings.seed };
    let bot = practise(&bot, &practice, &mut |share, report| {
        progress(SHARES[1] + share * (1.0 - SHARES[1]), "practising");
        summary.practice += *report;
        ControlFlow::Continue(())
    })?;
    Ok((bot, summary))
}

/// Trains on those of the recordings, named by their files, that fit `world`.
pub fn train_on(
    recordings: &[(&str, &Recording)],
    world: &World,
    player: Option<&str>,
    settings: &TrainSettings,
) -> Result<(Bot, Summary), TrainError> {
    let outlines = Vec::from_iter(recordings.iter().map(|(_, it)| Outline::of(it)));
    let levels = Vec::from_iter(recordings.iter().map(|&(file, _)| file).zip(&outlines));
    let criteria =
        Criteria { players: Vec::from_iter(player.map(String::from)), ..Criteria::default() };
    let load = |places: &[usize]| {
        (places.iter().map(|&at| (at, Cow::Borrowed(recordings[at].1))).collect(), Vec::new())
    };
    train(&Selection::of(&levels, Maps::Only(world), &criteria)?, &load, settings, &|_, _| {})
}

impl TrainSettings<'_> {
    pub(crate) fn fitting_base(&self) -> Option<&Bot> {
        self.base.filter(|base| self.config.has_shape_of(&base.config))
    }
}

/// Clones the wanted people, and puts the most played map first. Also gives the loss, in nats a decision.
///
/// Cloning would undo a base's practice. So it is the base's anchor that learns from the demos,
/// and the same change is then made to its practised policy.
pub fn clone(
    maps: &mut [MapData],
    rules: Rules,
    settings: &TrainSettings,
    progress: &dyn Fn(f32),
) -> Result<(Bot, f32), TrainError> {
    let base = settings.fitting_base();
    let (config, rng) = (&settings.config, &mut rng(settings.seed, 3));
    let tracks = || maps.iter().flat_map(|map| &map.tracks);
    if tracks().all(|track| !track.wanted || track.samples.decisions.is_empty()) {
        return Err(TrainError::TooLittle);
    }
    let mut seen = BTreeSet::new();
    let inherited = base.iter().flat_map(|base| base.sources.iter().cloned());
    let sources = tracks()
        .map(|it| it.source())
        .chain(inherited)
        .filter(|it| seen.insert(it.fingerprint))
        .collect();

    let mut policy =
        base.map_or_else(|| cloning::blank_policy(maps, config, rng), |it| it.policy.clone());
    let blank =
        || Anchor { network: policy.network.clone(), preference: policy.preference.clone() };
    let before = base.map_or_else(blank, |base| base.anchor.clone());
    cloning::prepare(maps, &policy);
    let [others, wanted] = [false, true].map(|wanted| {
        let tracks =
            maps.iter_mut().flat_map(|map| &mut map.tracks).filter(|it| it.wanted == wanted);
        Vec::from_iter(tracks.flat_map(|track| take(&mut track.samples.choices)))
    });
    let preference = fit_preference(others, wanted, base.map(|_| &before.preference));
    let schedule = if base.is_some() { &FROM_A_BASE } else { &FROM_NOTHING };
    let (network, loss) =
        cloning::clone(before.network.clone(), &policy, maps, (config, schedule), rng, progress);

    policy.network.add_change(&before.network, &network, 1.0);
    policy.network = policy.network.rounded();
    let changes =
        preference.weights().iter().zip(before.preference.weights()).map(|(to, from)| to - from);
    policy.preference =
        Logit::with_weights(changes.zip(policy.preference.weights()).map(|(a, b)| a + b).collect());
    let usual_respawn = |kind: usize| base.map_or(vec![0], |base| base.respawn_ms[kind].clone());
    maps.sort_by(|a, b| b.minutes().total_cmp(&a.minutes()));
    let bot = Bot {
        rules: Rules { teams: false, ..rules },
        person: None,
        sources,
        config: config.clone(),
        without: settings.without.clone(),
        policy,
        anchor: Anchor { network, preference },
        critic: base.and_then(|base| base.critic.clone()),
        practised_hours: base.map_or(0.0, |base| base.practised_hours),
        teachers: teachers(maps),
        respawn_ms: [0, 1]
            .map(|kind| respawn_quantiles_ms(maps, kind).unwrap_or_else(|| usual_respawn(kind))),
        maps: maps.iter().map(|map| map.knowledge.clone()).collect(),
    };
    Ok((bot, loss))
}
