//! Two fighters, the matches that they play, and the score.

use crate::measures::Effectiveness;
use crate::{Fighter, Mind, PlayerState, Recording, Settings, Side, play, scripted};
use fragmime_report::aligned;
use rayon::prelude::*;
use serde::Serialize;

/// All matches of one call stay in memory: about 350 MB at this many frames.
const MAX_FRAMES: u64 = 6_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is more than {MAX_FRAMES} frames in all")]
pub struct TooManyFrames;

/// A fighter and what it is called in recordings.
#[derive(Clone, Debug)]
pub struct Contender {
    pub name: String,
    pub mind: Mind,
}

impl Contender {
    /// `name` is one of [`scripted::NAMES`], in any letter case.
    pub fn scripted(name: &str) -> Option<Self> {
        let name = scripted::NAMES.into_iter().find(|it| it.eq_ignore_ascii_case(name))?;
        Some(Self { name: format!("{}{name}", scripted::PREFIX), mind: Mind::Scripted(name) })
    }
}

/// Two contenders and the terms on which they meet.
#[derive(Clone, Copy, Debug)]
pub struct Pairing<'a> {
    pub contenders: [&'a Contender; 2],
    pub settings: Settings,
}

impl<'a> Pairing<'a> {
    /// The delays of `settings` apply only to learned fighters.
    pub fn new(contenders: [&'a Contender; 2], mut settings: Settings) -> Self {
        for (delay, contender) in settings.delay_frames.iter_mut().zip(contenders) {
            *delay = contender.mind.delay(*delay);
        }
        Self { contenders, settings }
    }

    /// Different even if one contender meets itself.
    pub fn names(&self) -> [String; 2] {
        let [first, second] = self.contenders.map(|contender| contender.name.clone());
        let second = if first == second { format!("{second} (2)") } else { second };
        [first, second]
    }

    pub(crate) fn fighters(&self, seed: u64) -> [Box<dyn Fighter>; 2] {
        [self.contenders[0].mind.fighter(seed), self.contenders[1].mind.fighter(!seed)]
    }

    /// Each match adds 1 to the seed, and calls `progress`.
    pub fn play(
        &self,
        matches: u32,
        seed: u64,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Recording>, TooManyFrames> {
        if u64::from(matches) * u64::from(self.settings.frames) > MAX_FRAMES {
            return Err(TooManyFrames);
        }
        let [first_name, second_name] = self.names();
        let one = |number: u32| {
            let [mut first, mut second] = self.fighters(seed.wrapping_add(number.into()));
            progress();
            play([&mut *first, &mut *second], [&first_name, &second_name], self.settings)
        };
        Ok((0..matches).into_par_iter().map(one).collect())
    }
}

/// One side's totals over some matches. Scripts depend on the field names.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    pub name: String,
    /// The matches that it ended with more health than its opponent.
    pub wins: usize,
    pub hits: usize,
    pub damage: f32,
    pub actions: usize,
}

impl Score {
    /// `played` holds at least one match.
    pub fn of(played: &[Recording], side: Side) -> Self {
        let ends = || played.iter().filter_map(|recording| recording.states.last());
        let Effectiveness { hits, actions, .. } =
            Effectiveness::of(played.iter().map(|it| it.of(side)));
        Self {
            name: played[0].of(side).name().into(),
            wins: ends()
                .filter(|end| end.player(side).health > end.player(side.other()).health)
                .count(),
            hits,
            damage: ends()
                .map(|end| PlayerState::FULL_HEALTH - end.player(side.other()).health)
                .sum(),
            actions,
        }
    }

    /// Both sides' scores, for a terminal.
    pub fn table(played: &[Recording]) -> String {
        let row = |side| {
            let Self { name, wins, hits, damage, actions } = Self::of(played, side);
            vec![name, wins.to_string(), hits.to_string(), damage.to_string(), actions.to_string()]
        };
        let header = [&count_matches(played.len()), "Wins", "Hits", "Damage", "Actions"];
        aligned(&[header.map(String::from).into(), row(Side::First), row(Side::Second)])
    }
}

/// "1 match", "2 matches".
pub fn count_matches(matches: usize) -> String {
    format!("{matches} {}", if matches == 1 { "match" } else { "matches" })
}
