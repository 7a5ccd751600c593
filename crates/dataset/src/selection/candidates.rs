//! Narrowing down the players of many recordings, for training and evaluation alike.

use super::{Followed, Outline, Skipped};
use std::collections::BTreeSet;

/// With each minute of a budget comes this much memory for recordings. It matters only for crowded ones.
const BYTES_A_MINUTE: f32 = 1.25e6;

/// One player in one of the levels on offer.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<'a> {
    /// The level's place in the offer.
    pub level: usize,
    pub file: &'a str,
    pub outline: &'a Outline,
    pub player: &'a Followed,
}

/// Those who are still in, in the order of the offer, and why the others are out.
#[derive(Debug, Default)]
pub struct Candidates<'a> {
    pub chosen: Vec<Candidate<'a>>,
    pub skipped: Vec<Skipped>,
}

impl Candidate<'_> {
    pub fn skipped(&self, why: impl Into<String>) -> Skipped {
        Skipped::new(self.player.in_file(self.file), why)
    }
}

impl<'a> Candidates<'a> {
    /// The followed players of the levels, named by their files, that meet no objection and repeat no other.
    pub fn among(
        levels: &[(&'a str, &'a Outline)],
        objection: impl Fn(&str, &Outline) -> Option<Skipped>,
    ) -> Self {
        let objections = Vec::from_iter(levels.iter().map(|(file, it)| objection(file, it)));
        let outlines = levels.iter().map(|&(_, outline)| outline).enumerate();
        let repeats = Outline::repeats(outlines.filter(|&(level, _)| objections[level].is_none()));
        let mut candidates = Self::default();
        for (level, (&(file, outline), objection)) in levels.iter().zip(objections).enumerate() {
            let repeat = || Skipped::new(file, "it repeats another of the demos");
            match objection.or_else(|| repeats.contains(&level).then(repeat)) {
                Some(skipped) => candidates.skipped.push(skipped),
                None => candidates.chosen.extend(outline.followed.iter().map(|player| Candidate {
                    level,
                    file,
                    outline,
                    player,
                })),
            }
        }
        candidates
    }

    /// Leaves out those who meet an objection. One that is about a whole level is listed once.
    pub fn skip(&mut self, objection: impl Fn(&Candidate) -> Option<Skipped>) {
        let mut last_level = None;
        self.chosen.retain(|candidate| {
            let Some(skipped) = objection(candidate) else { return true };
            let is_same_level = last_level.replace(candidate.level) == Some(candidate.level);
            if !is_same_level || self.skipped.last() != Some(&skipped) {
                self.skipped.push(skipped);
            }
            false
        });
    }

    /// Keeps about `minutes` of play, from levels spread evenly over the offer. The preferred come first.
    pub fn keep_within(&mut self, minutes: f32, is_preferred: impl Fn(&Candidate) -> bool) {
        let offered: f32 = self.chosen.iter().map(|it| it.player.minutes).sum();
        let mut queue = even_order(&self.chosen);
        queue.sort_by_key(|candidate| !is_preferred(candidate));
        let (mut players, mut levels) = (BTreeSet::new(), BTreeSet::new());
        let (mut played, mut bytes) = (0.0, 0.0);
        for Candidate { level, outline, player, .. } in queue {
            if played < minutes && bytes < minutes * BYTES_A_MINUTE && levels.insert(level) {
                bytes += outline.bytes as f32;
            }
            if played < minutes && levels.contains(&level) {
                players.insert((level, player.id));
                played += player.minutes;
            }
        }
        let why = format!("it is over the budget, which took {played:.0} of {offered:.0} minutes");
        let out = self.chosen.extract_if(.., |it| !players.contains(&(it.level, it.player.id)));
        for of_level in Vec::from_iter(out).chunk_by(|one, next| one.level == next.level) {
            if levels.contains(&of_level[0].level) {
                self.skipped.extend(of_level.iter().map(|candidate| candidate.skipped(&why)));
            } else {
                self.skipped.push(Skipped::new(of_level[0].file, &why));
            }
        }
    }

    /// The places of the levels in the offer, rising.
    pub fn levels(&self) -> Vec<usize> {
        let mut levels = Vec::from_iter(self.chosen.iter().map(|candidate| candidate.level));
        levels.dedup();
        levels
    }
}

/// Level by level, so that those taken are evenly spread wherever the taking stops.
fn even_order<'a>(candidates: &[Candidate<'a>]) -> Vec<Candidate<'a>> {
    const GOLDEN_STEP: u32 = 0x9e37_79b9;
    let levels = Vec::from_iter(candidates.chunk_by(|one, next| one.level == next.level));
    let mut places = Vec::from_iter(0..levels.len());
    places.sort_by_key(|&place| (place as u32).wrapping_mul(GOLDEN_STEP));
    places.into_iter().flat_map(|place| levels[place]).copied().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::{Game, Physics, Player, Recording, Rules, Track, Vec3, Viewpoint};

    /// Two players wait at one place for `waiting` rows of half a second, and then go along `y`.
    fn duel(waiting: u32, moving: u32, y: u32) -> Outline {
        let rows = 0..=waiting + moving;
        let origin = |row: u32| match row.checked_sub(waiting) {
            Some(x) => Vec3::new(x as f32, y as f32, 0.0),
            None => Vec3::ZERO,
        };
        let track = Track {
            time_ms: rows.clone().map(|row| row * 500).collect(),
            origin: rows.clone().map(origin).collect(),
            alive: rows.map(|_| true).collect(),
            ..Track::default()
        };
        let player =
            |name: &str| Player { name: name.into(), track: track.clone(), ..Player::default() };
        Outline::of(&Recording {
            map: "yard".into(),
            rules: Rules { game: Game::QuakeWorld, mode: 3, teams: false, powerups: false },
            variant: None,
            physics: Physics::default(),
            viewpoint: Viewpoint::Server,
            duration_ms: u32::MAX,
            match_ms: 0..u32::MAX,
            players: vec![player("ann"), player("bob")],
            items: Vec::new(),
            projectiles: Vec::new(),
            movers: Vec::new(),
            events: Vec::new(),
        })
    }

    fn everybody(outlines: &[Outline]) -> Candidates<'_> {
        Candidates::among(&Vec::from_iter(outlines.iter().map(|it| ("a.mvd", it))), |_, _| None)
    }

    /// Of a minute each.
    fn hundred_duels() -> Vec<Outline> {
        (0..100).map(|y| duel(0, 120, y)).collect()
    }

    #[test]
    fn of_copies_the_longest_is_kept_and_a_long_wait_makes_no_copy() {
        let (cut, whole) = (duel(0, 2100, 1), duel(0, 2500, 1));
        assert_eq!(everybody(&[cut, whole.clone(), whole]).levels(), [1]);
        let idle_starts = [duel(2100, 100, 1), duel(2100, 100, 2)];
        assert_eq!(idle_starts[0].fingerprint, idle_starts[1].fingerprint);
        assert_eq!(everybody(&idle_starts).levels(), [0, 1]);
    }

    #[test]
    fn a_level_that_fits_by_chance_is_refused_and_one_of_a_renamed_map_is_not() {
        // In this test, the levels of mode 3 are those that fit.
        let levels = [("yard", 3, 60), ("yard2", 3, 9), ("cave", 3, 5), ("cave", 1, 70)].map(
            |(map, mode, match_ms)| {
                let mut level = duel(0, 1, 0);
                (level.map, level.mode, level.match_ms) = (map.into(), mode, match_ms);
                level
            },
        );
        let fitting = |levels: &[Outline], map| {
            let named = Vec::from_iter(levels.iter().map(|it| ("a.mvd", it)));
            Vec::from_iter(levels.iter().map(Outline::fitting(&named, map, |it| it.mode == 3)))
        };
        assert_eq!(fitting(&levels, "yard"), [true, true, false, false]);
        assert_eq!(fitting(&levels, "cave"), [true, true, true, false]);
        assert_eq!(fitting(&levels[2..], "renamed"), [true, false]);
    }

    #[test]
    fn a_budget_is_spread_evenly_and_reported() {
        let outlines = hundred_duels();
        let mut candidates = everybody(&outlines);
        candidates.keep_within(20.0, |_| true);
        let levels = candidates.levels();
        assert_eq!((levels.len(), candidates.chosen.len(), candidates.skipped.len()), (10, 20, 90));
        let gaps = levels.iter().chain([&100]).zip([&0].into_iter().chain(&levels));
        assert!(gaps.into_iter().all(|(later, earlier)| later - earlier <= 21), "{levels:?}");
        assert!(candidates.skipped[0].why.ends_with("took 20 of 200 minutes"));
    }

    #[test]
    fn the_preferred_player_gets_the_budget_first_and_the_least_budget_takes_somebody() {
        let outlines = hundred_duels();
        for (minutes, bobs, all) in [(110.0, 100, 110), (0.001, 1, 1), (f32::INFINITY, 100, 200)] {
            let mut candidates = everybody(&outlines);
            candidates.keep_within(minutes, |candidate| candidate.player.name == "bob");
            let chosen = &candidates.chosen;
            let counted = chosen.iter().filter(|candidate| candidate.player.name == "bob").count();
            assert_eq!((counted, chosen.len()), (bobs, all));
        }
    }

    #[test]
    fn crowded_levels_use_up_a_budget_sooner() {
        let mut outlines = hundred_duels();
        outlines.iter_mut().for_each(|outline| outline.bytes = 5 * BYTES_A_MINUTE as usize);
        let mut candidates = everybody(&outlines);
        candidates.keep_within(20.0, |_| true);
        assert_eq!(candidates.levels().len(), 4);
    }
}
