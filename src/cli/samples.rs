//! Demos as observations, actions and rewards, one demo at a time.

use super::choosing::Offer;
use crate::archive::Archive;
use crate::{Bot, Error, Map, Result, map_search};
use fragmime_bot::Stage;
use fragmime_core::{PlayerId, Recording, Rules};
use fragmime_dataset::Demonstration;
use fragmime_dataset::selection::{Criteria, Skipped};
use fragmime_env::Trajectory;
use fragmime_env::deathmatch::{restore_bodies, trajectory};
use rayon::prelude::*;
use self_cell::self_cell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

self_cell! {
    /// A map as a policy perceives it under some rules.
    struct Ground {
        owner: Arc<Map>,
        #[covariant]
        dependent: Stage,
    }
}

/// The play that a training would choose. Only the demo that is being read is held.
pub struct Samples {
    archive: Archive<'static>,
    /// The chosen levels of each demo.
    demos: Vec<Vec<Chosen>>,
    weights: Vec<f32>,
    pub(super) skipped: Vec<Skipped>,
}

struct Chosen {
    /// In the archive.
    place: usize,
    ground: Arc<Ground>,
    players: Vec<PlayerId>,
}

/// One player's samples in one level.
pub struct Track<'a> {
    pub file: &'a str,
    /// Within its demo.
    pub level: usize,
    pub recording: &'a Recording,
    pub player: PlayerId,
    pub rows: Trajectory,
}

impl Samples {
    /// `weights` has one for each counter.
    pub(super) fn choose(offer: Offer, criteria: Criteria, weights: Vec<f32>) -> Result<Self> {
        let selection = offer.choose(criteria)?;
        let (mut maps, mut levels) = (Vec::new(), BTreeMap::new());
        for group in &selection.maps {
            let Some(map) = offer.map_of(group) else { continue };
            for it in group.players.iter().filter(|it| selection.person.is(it.player)) {
                let level = (maps.len(), it.outline.rules(), Vec::new());
                levels.entry(it.level).or_insert(level).2.push(it.player.id);
            }
            maps.push(map);
        }
        if levels.is_empty() {
            return Err(map_search::not_found(selection.maps[0].name, &offer.demos));
        }
        let skipped = [&selection.skipped[..], &offer.demos.skipped].concat();
        let archive = offer.into_demos();
        let own = |map| Arc::new(Rc::into_inner(map).expect("the offer is gone"));
        let (maps, mut grounds) = (Vec::from_iter(maps.into_iter().map(own)), Vec::new());
        let (names, mut demos) = (archive.levels(), Vec::<Vec<Chosen>>::new());
        for (place, (map, rules, players)) in levels {
            let chosen =
                Chosen { place, ground: ground(&mut grounds, &maps[map], rules)?, players };
            match demos.last_mut().filter(|last| names[last[0].place].0 == names[place].0) {
                Some(last) => last.push(chosen),
                None => demos.push(vec![chosen]),
            }
        }
        Ok(Self { archive, demos, weights, skipped })
    }

    /// Of the demos that hold any of the play.
    pub fn files(&self) -> Vec<&str> {
        self.demos.iter().map(|levels| self.archive.origin(levels[0].place).0).collect()
    }

    /// What `take` makes of each track of the demo at this place in [`Samples::files`].
    ///
    /// # Errors
    /// If the demo has changed or gone since it was chosen.
    pub fn read<T: Send>(&self, demo: usize, take: impl Fn(Track) -> T + Sync) -> Result<Vec<T>> {
        let levels = &self.demos[demo];
        let of_level = |place: usize, mut recording: Recording| -> Vec<T> {
            let chosen = levels.iter().find(|it| it.place == place).expect("it was asked for");
            let (stage, (file, level)) =
                (chosen.ground.borrow_dependent(), self.archive.origin(place));
            restore_bodies(&mut recording, stage.terrain.world);
            let (recording, world) = (&recording, stage.terrain.world);
            let track = |&player: &PlayerId| {
                let shown = Demonstration::follow((file, recording), player, true, world).ok()?;
                let rows = trajectory(&shown, stage, &self.weights);
                Some(take(Track { file, level, recording, player, rows }))
            };
            chosen.players.par_iter().with_max_len(1).filter_map(track).collect()
        };
        let places = Vec::from_iter(levels.iter().map(|it| it.place));
        let (tracks, lost) =
            self.archive.load(&places, |place, it| of_level(place, it.into_owned()));
        whole(lost).map(|()| tracks.into_values().flatten().collect())
    }
}

/// Fails for the first of the demos that were lost.
pub(super) fn whole(lost: Vec<Skipped>) -> Result<()> {
    lost.first().map_or(Ok(()), |it| Err(Error::explained(&it.why).in_file(it.what.as_ref())))
}

/// The one among `known` for this map and these rules, which is added if it is new.
fn ground(known: &mut Vec<Arc<Ground>>, map: &Arc<Map>, rules: Rules) -> Result<Arc<Ground>> {
    let fits = |it: &&Arc<Ground>| {
        Arc::ptr_eq(it.borrow_owner(), map) && it.borrow_dependent().terrain.rules == rules
    };
    if let Some(ground) = known.iter().find(fits) {
        return Ok(ground.clone());
    }
    let ground = Arc::new(Ground::try_new(map.clone(), |map| Bot::bundled().stage(map, rules))?);
    known.push(ground.clone());
    Ok(ground)
}
