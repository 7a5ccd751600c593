//! What was left out, and a list of it that stays short.

use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A longer list is summed up.
pub const MAX_LINES: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Skipped {
    pub what: String,
    pub why: String,
    /// The reason without its particulars, if it has any.
    gist: Option<&'static str>,
}

impl Skipped {
    pub fn new(what: impl Into<String>, why: impl Into<String>) -> Self {
        Self { what: what.into(), why: why.into(), gist: None }
    }

    pub fn on_another_map(what: &str, played: &str, wanted: &str) -> Self {
        let version = if played.eq_ignore_ascii_case(wanted) { "another version of " } else { "" };
        Self::new(
            what,
            format!("it was played on {version}{played}, and does not fit the map {wanted}"),
        )
        .in_short("it was played on another map")
    }

    /// Gives the reason that stands for this one and its like in a [digest](Self::digest).
    pub fn in_short(self, gist: &'static str) -> Self {
        Self { gist: Some(gist), ..self }
    }

    /// The first few, for the end of an error's sentence.
    pub(super) fn in_brackets(all: &[Self]) -> String {
        const SHOWN: usize = 3;
        let digest = Self::digest(all);
        let shown = digest.iter().take(SHOWN).map(|it| format!(" ({}: {})", it.what, it.why));
        let rest = (digest.len() > SHOWN).then(|| format!(" (and {} more)", digest.len() - SHOWN));
        shown.chain(rest).collect()
    }

    /// A short list as it is. Of a long one, an entry for each reason, the commonest first.
    pub fn digest(all: &[Self]) -> Vec<Self> {
        if all.len() <= MAX_LINES {
            return all.to_vec();
        }
        let mut groups = BTreeMap::<&str, Vec<&Self>>::new();
        for one in all {
            groups.entry(one.gist.unwrap_or(&one.why)).or_default().push(one);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, members)| Reverse(members.len()));
        if groups.len() > MAX_LINES {
            let rest = groups.drain(MAX_LINES - 1..).flat_map(|(_, members)| members).collect();
            groups.push(("other reasons", rest));
        }
        let entry = |(why, members): (&str, Vec<&Self>)| match members[..] {
            [only] => only.clone(),
            _ => Self::new(format!("{} (and {} more)", members[0].what, members.len() - 1), why),
        };
        groups.into_iter().map(entry).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_take_a_few_lines_that_count_them_all() {
        let elsewhere = |n: usize| Skipped::on_another_map(&format!("{n}.mvd"), &n.to_string(), "");
        let odd = |n: usize| Skipped::new(format!("{n}.qwd"), format!("protocol {n}"));
        let all = Vec::from_iter((0..3000).map(elsewhere).chain((10..40).map(odd)));
        let digest = Skipped::digest(&all);
        assert_eq!(digest.len(), MAX_LINES);
        let first = Skipped::new("0.mvd (and 2999 more)", "it was played on another map");
        assert_eq!(digest[..2], [first, odd(10)]);
        assert_eq!(digest[MAX_LINES - 1], Skipped::new("28.qwd (and 11 more)", "other reasons"));
        assert_eq!(Skipped::digest(&all[..3]), all[..3]);
    }
}
