//! Many matches between the same bots, to tell strength from luck.

use super::{Lineup, MatchOptions};
use crate::{Bot, Error, Estimate, Map, Progress, Result};
use fragmime_core::{Game, Tally};
use fragmime_eval::estimate::{self, TTest};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Mutex;

const MATCH_LIMITS: RangeInclusive<usize> = 1..=10_000;

/// Matches between the same bots, who take the slots in turn.
// Scripts depend on the field names: only add to them.
#[derive(Clone, Debug, Serialize)]
pub struct Series {
    pub(crate) game: Game,
    pub(crate) map: String,
    pub(crate) mode: u8,
    pub(crate) teams: bool,
    powerups: bool,
    pub(crate) duration_s: f64,
    pub(crate) seed: u64,
    pub(crate) matches: usize,
    stronger: Option<String>,
    sides: Vec<Standing>,
    pub(crate) players: Vec<Total>,
    results: Vec<MatchResult>,
}

/// How one side did in a [`Series`]: a team, or without teams a player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// The player's, or `red` or `blue`.
    pub name: String,
    /// The matches in which it alone had the most frags.
    pub wins: u32,
    /// Those in which it shared the most.
    pub draws: u32,
    /// The others.
    pub losses: u32,
    /// From 0 to 1. A draw is split among those who drew.
    pub win_share: Estimate,
    /// In a match.
    pub frags: Estimate,
    /// Its frags in a match less the other side's, or less the mean of the others'.
    pub frag_difference: Estimate,
    /// The sides that it outscores by more than luck explains.
    pub ahead_of: Vec<String>,
}

/// One player's sums over all the matches.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Total {
    pub name: String,
    pub team: &'static str,
    #[serde(flatten)]
    pub tally: Tally,
}

#[derive(Clone, Debug, Serialize)]
struct MatchResult {
    seed: u64,
    /// Each player's, in the order in which they were named.
    slots: Vec<usize>,
    frags: Vec<i32>,
}

impl Series {
    /// Plays 1 to 10,000 matches on all cores. Each adds 1 to the seed.
    ///
    /// # Errors
    /// As for [`Match::play`](crate::Match::play), and if the number is out of range.
    pub fn play(bots: &[&Bot], map: &Map, options: &MatchOptions, matches: usize) -> Result<Self> {
        Self::of(&Lineup::new(bots, map, options)?, matches, options.seed, &|_, _| {})
    }

    /// In the order in which the bots were named.
    pub fn standings(&self) -> &[Standing] {
        &self.sides
    }

    /// The side that is ahead of all others by more than luck explains, if there is one.
    pub fn stronger(&self) -> Option<&Standing> {
        self.sides.iter().find(|side| side.ahead_of.len() + 1 == self.sides.len())
    }

    /// The line that `fragmime match --matches N --json` prints.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a series is plain data")
    }

    pub(crate) fn of(
        lineup: &Lineup,
        matches: usize,
        seed: u64,
        progress: Progress,
    ) -> Result<Self> {
        if !MATCH_LIMITS.contains(&matches) {
            let advice = format!("ask for {} to {}", MATCH_LIMITS.start(), MATCH_LIMITS.end());
            let cause = format!("the number of matches cannot be {matches}");
            return Err(Error::new(cause, advice).wrong_call());
        }
        let (rules, names) = (lineup.rules(), lineup.names());
        let shares = Mutex::new(vec![0.0; matches]);
        let play = |number: usize| {
            let (seating, seed) =
                (seating(names.len(), rules.teams, number), seed.wrapping_add(number as u64));
            let mut slots = Vec::from_iter(0..names.len());
            slots.sort_by_key(|&slot| seating[slot]);
            let played = lineup.seated(seating).play(seed, &|share| {
                let mut shares = shares.lock().expect("no holder panics");
                shares[number] = share;
                progress(shares.iter().sum::<f32>() / matches as f32, "playing matches");
            })?;
            let recording = played.recording;
            let by_slot = Vec::from_iter(recording.player_ids().map(|id| recording.tally(id)));
            let tallies = Vec::from_iter(slots.iter().map(|&slot| by_slot[slot].clone()));
            let frags = tallies.iter().map(|tally| tally.frags).collect();
            Ok((MatchResult { seed, slots, frags }, tallies))
        };
        let played = (0..matches).into_par_iter().with_max_len(1).map(play);
        let (results, tallies): (Vec<_>, Vec<_>) = played.collect::<Result<_>>()?;
        let total = |(player, name): (usize, &String)| Total {
            name: name.clone(),
            team: lineup.team(player),
            tally: sum(tallies.iter().map(|of_match| &of_match[player])),
        };
        let players = Vec::from_iter(names.iter().enumerate().map(total));
        let mut series = Self {
            game: rules.game,
            map: lineup.map_name().into(),
            mode: rules.mode,
            teams: rules.teams,
            powerups: rules.powerups,
            duration_s: f64::from(lineup.duration_ms()) / 1000.0,
            seed,
            matches,
            stronger: None,
            sides: standings(&frags_by_side(&players, &results)),
            players,
            results,
        };
        series.stronger = series.stronger().map(|side| side.name.clone());
        Ok(series)
    }
}

/// Who takes each slot in the match of that number. Teams swap whole, and their members rotate.
fn seating(players: usize, teams: bool, number: usize) -> Vec<usize> {
    let mut seating = Vec::from_iter(0..players);
    if teams {
        let (red, blue) = seating.split_at_mut(players / 2);
        for team in [red, blue] {
            team.rotate_left(number / 2 % team.len());
        }
        seating.rotate_left(number % 2 * (players / 2));
    } else {
        seating.rotate_left(number % players);
    }
    seating
}

fn sum<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Tally {
    let add = |sums: &mut BTreeMap<_, u32>, counts: &BTreeMap<&'static str, u32>| {
        counts.iter().for_each(|(&name, count)| *sums.entry(name).or_default() += count);
    };
    let mut sum = Tally::default();
    for tally in tallies {
        sum.frags += tally.frags;
        sum.kills += tally.kills;
        sum.deaths += tally.deaths;
        sum.suicides += tally.suicides;
        add(&mut sum.shots, &tally.shots);
        add(&mut sum.hits, &tally.hits);
        add(&mut sum.pickups, &tally.pickups);
    }
    sum
}

/// Each side's name, and its frags in each match.
fn frags_by_side<'a>(players: &'a [Total], results: &[MatchResult]) -> Vec<(&'a str, Vec<f64>)> {
    let side_of = |player: usize| match &players[player] {
        Total { team: "", name, .. } => name.as_str(),
        Total { team, .. } => team,
    };
    let all = Vec::from_iter(0..players.len());
    let side = |members: &[usize]| {
        let frags = |it: &MatchResult| members.iter().map(|&one| f64::from(it.frags[one])).sum();
        (side_of(members[0]), results.iter().map(frags).collect())
    };
    all.chunk_by(|&one, &next| side_of(one) == side_of(next)).map(side).collect()
}

fn standings(sides: &[(&str, Vec<f64>)]) -> Vec<Standing> {
    let (rivals, pairs) = (sides.len() - 1, sides.len() * (sides.len() - 1) / 2);
    let standing = |(name, own): &(&str, Vec<f64>)| {
        let others = || sides.iter().filter(|other| other.0 != *name);
        let against = |number: usize| others().map(move |other| other.1[number]);
        // For each match that it did not lose, how many others had as many frags.
        let ties = Vec::from_iter(own.iter().enumerate().filter_map(|(number, &frags)| {
            let ties = against(number).filter(|&theirs| theirs == frags).count();
            against(number).all(|theirs| theirs <= frags).then_some(ties)
        }));
        let wins = ties.iter().filter(|&&ties| ties == 0).count();
        let points = ties.iter().fold(0.0, |sum, &ties| sum + 1.0 / (ties + 1) as f64);
        let margins = (0..).zip(own).map(|(at, it)| it - against(at).sum::<f64>() / rivals as f64);
        let is_behind = |(_, theirs): &&(&str, Vec<f64>)| {
            let lead = lead(own.iter().zip(theirs).map(|(own, theirs)| own - theirs));
            lead.value > 0.0 && lead.is_significant(pairs)
        };
        Standing {
            name: (*name).into(),
            wins: wins as u32,
            draws: (ties.len() - wins) as u32,
            losses: (own.len() - ties.len()) as u32,
            win_share: estimate::share(points, own.len() as f64),
            frags: lead(own.iter().copied()).estimate(),
            frag_difference: lead(margins).estimate(),
            ahead_of: others().filter(is_behind).map(|other| other.0.into()).collect(),
        }
    };
    sides.iter().map(standing).collect()
}

/// Frags are whole, so a few matches can end alike by chance. They are taken to vary by 1 at least.
fn lead(frags: impl Iterator<Item = f64>) -> TTest {
    let test = TTest::of_mean(frags);
    let least_error = (test.degrees_of_freedom + 1.0).sqrt().recip();
    TTest { standard_error: test.standard_error.max(least_error), ..test }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{Rng, SeedableRng, rngs::StdRng};

    #[test]
    fn everybody_takes_every_slot_and_teams_swap_whole() {
        for (players, teams) in [(2, false), (5, false), (2, true), (4, true), (8, true)] {
            for slot in 0..players {
                let mut takers =
                    Vec::from_iter((0..players).map(|it| seating(players, teams, it)[slot]));
                takers.sort_unstable();
                assert_eq!(takers, Vec::from_iter(0..players));
            }
        }
        assert_eq!([1, 2].map(|it| seating(5, true, it)), [[2, 3, 4, 0, 1], [1, 0, 3, 4, 2]]);
    }

    #[test]
    fn draws_are_split_and_a_lead_is_over_the_mean_of_the_others() {
        let frags = [("a", vec![9.0, 5.0, 1.0]), ("b", vec![3.0, 5.0, 4.0]), ("c", vec![0.0; 3])];
        let [a, _, c] = &standings(&frags)[..] else { panic!("three sides") };
        assert_eq!((a.wins, a.draws, a.losses, a.win_share.value), (1, 1, 1, 0.5));
        assert_eq!((a.frag_difference.value, c.frag_difference.value, c.losses), (3.0, -4.5, 3));
    }

    #[test]
    fn two_matches_that_end_alike_prove_nothing() {
        assert!(standings(&[("a", vec![3.0; 2]), ("b", vec![1.0; 2])])[0].ahead_of.is_empty());
    }

    #[test]
    fn equals_are_told_apart_in_one_series_of_twenty_however_many_they_are() {
        let mut random = StdRng::seed_from_u64(1);
        for names in [&["a", "b"][..], &["a", "b", "c", "d", "e"]] {
            let mut is_fooled = || {
                let mut frags = || (0..8).map(|_| random.gen_range(0..40).into()).collect();
                let sides = Vec::from_iter(names.iter().map(|&name| (name, frags())));
                standings(&sides).iter().any(|side| !side.ahead_of.is_empty())
            };
            let fooled = (0..1000).filter(|_| is_fooled()).count();
            assert!((25..=75).contains(&fooled), "{fooled}");
        }
    }
}
