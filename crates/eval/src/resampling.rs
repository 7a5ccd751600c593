//! The groups that are left out in turn to get an interval.

use crate::behaviour::Behaviour;
use crate::{Play, Sample};
use serde::Serialize;

/// The equal spans of time that a match is cut into.
pub(crate) const BLOCKS: usize = 5;
/// With fewer matches, an interval over them would span nearly everything.
const MIN_MATCHES: usize = 3;
/// More matches are dealt into this many groups, which bounds the work.
const MAX_GROUPS: usize = 10;

/// What one side is split or resampled by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Grouping {
    Matches,
    /// Of time, within matches. These miss how one match differs from the next.
    Blocks,
}

/// For the candidate and for the people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Groupings {
    pub candidate: Grouping,
    pub humans: Grouping,
}

/// The play of one side in one group, pooled.
pub(crate) struct Group {
    pub sample: Sample,
    pub behaviour: Behaviour,
}

impl Grouping {
    pub(crate) fn for_resampling(matches: usize) -> Self {
        if matches < MIN_MATCHES { Self::Blocks } else { Self::Matches }
    }

    pub(crate) fn group_of(self, match_number: usize, block: usize) -> usize {
        match self {
            Self::Matches => match_number % MAX_GROUPS,
            Self::Blocks => (match_number * BLOCKS + block) % MAX_GROUPS,
        }
    }
}

impl Group {
    /// Leaves out the groups in which nobody lived.
    pub fn all(matches: &[Vec<&Play>]) -> Vec<Self> {
        let grouping = Grouping::for_resampling(matches.len());
        let mut members: [Vec<(Sample, &Behaviour)>; MAX_GROUPS] = Default::default();
        for (number, plays) in matches.iter().enumerate() {
            for play in plays {
                for (at, block) in play.blocks.iter().enumerate() {
                    let member = (play.sample.within(&block.span_ms), &block.behaviour);
                    members[grouping.group_of(number, at)].push(member);
                }
            }
        }
        let groups = members.iter().map(|members| Self {
            sample: Sample::pooled(members.iter().map(|member| &member.0)),
            behaviour: Behaviour::pooled(members.iter().map(|member| member.1)),
        });
        groups.filter(|group| !group.sample.is_empty()).collect()
    }
}

/// All items but the one at `left_out`.
pub(crate) fn all_but<T>(items: &[T], left_out: usize) -> impl Iterator<Item = &T> + Clone {
    items[..left_out].iter().chain(&items[left_out + 1..])
}
