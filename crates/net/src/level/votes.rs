//! Goes along with the people's votes. KTX counts a bot as a player, so one that never voted would
//! block each change of map and each early end of a match.

use super::roster::Roster;
use fragmime_core::PlayerId;
use std::collections::BTreeMap;

const FOR_A_MAP: [&str; 4] =
    [" suggests map ", " agrees to map ", " agrees on map ", " would rather play on "];

#[derive(Clone, Debug, PartialEq)]
enum Motion {
    Map(String),
    Break,
}

#[derive(Debug, Default)]
pub(crate) struct Votes {
    cast: BTreeMap<PlayerId, Motion>,
    /// The last that anybody voted for, until the client has.
    latest: Option<Motion>,
}

impl Votes {
    /// `line` is the server's own.
    pub fn read(&mut self, line: &str, roster: &Roster) {
        let mut names = roster.names().into_iter();
        let Some((deed, voter)) = names.find_map(|it| Some((line.strip_prefix(it.0)?, it.1)))
        else {
            return;
        };
        let motion = match FOR_A_MAP.iter().find_map(|words| deed.strip_prefix(words)) {
            Some(map) => Motion::Map(map.to_lowercase()),
            None if deed.starts_with(" votes for stopping the match") => Motion::Break,
            None if deed.starts_with(" withdraws ") => {
                return self.cast.retain(|&id, motion| id != voter || *motion != Motion::Break);
            }
            None => return,
        };
        self.cast.insert(voter, motion.clone());
        self.latest = Some(motion);
    }

    /// What to type once most of the people want the same. Among bots alone, one vote is enough.
    /// `maps` are those that the client can play.
    pub fn answer(&mut self, roster: &Roster, me: PlayerId, maps: &[String]) -> Option<&str> {
        let motion = self.latest.as_ref()?;
        let is_for = |id: &PlayerId| self.cast.get(id) == Some(motion);
        let people = Vec::from_iter(roster.people());
        let is_carried =
            people.is_empty() || 2 * people.iter().filter(|id| is_for(id)).count() > people.len();
        let command = match motion {
            _ if !is_carried || is_for(&me) => return None,
            Motion::Map(map) if maps.iter().any(|own| own.eq_ignore_ascii_case(map)) => "agree",
            Motion::Map(_) => return None,
            Motion::Break => "break",
        };
        // A second `break` would take the first back.
        self.cast.extend(self.latest.take().map(|motion| (me, motion)));
        Some(command)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_demo::quakeworld::text::Info;

    #[test]
    fn the_bot_votes_once_with_most_of_the_people_and_only_for_maps_that_it_has() {
        let mut roster = Roster::default();
        for (slot, info) in (0..).zip(["\\name\\me\\*bot\\1", "\\name\\ann", "\\name\\bob"]) {
            roster.introduce(slot, Info::parse(info.as_bytes()));
        }
        let mut votes = Votes::default();
        for (line, answer) in [
            ("ann suggests map dm2", None),
            ("bob agrees on map dm2", None),
            ("ann would rather play on dm4", None),
            ("bob agrees on map dm4", Some("agree")),
            ("me agrees on map dm4", None),
            ("ann votes for stopping the match (1)", None),
            ("ann withdraws her vote (2)", None),
            ("bob votes for stopping the match (1)", None),
            ("ann votes for stopping the match", Some("break")),
            ("bob votes for stopping the match", None),
        ] {
            votes.read(line, &roster);
            assert_eq!(votes.answer(&roster, PlayerId(0), &["DM4".into()]), answer, "{line}");
        }
    }
}
