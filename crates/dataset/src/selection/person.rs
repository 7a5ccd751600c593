//! The one to imitate, who may have played under several names.

use super::{Followed, Outline, SelectionError};
use fragmime_core::{NameMiss, Player, Recording, find_name};
use std::collections::BTreeSet;

/// Shorter words, such as a clan's initials, are shared by chance.
const MIN_NICK_LETTERS: usize = 3;

/// Without a name it stands for everybody.
#[derive(Clone, Debug, Default)]
pub struct Person(Vec<Alias>);

#[derive(Clone, Debug)]
struct Alias {
    name: String,
    /// Bots are often named after people.
    is_bot: bool,
}

impl Person {
    /// Each of `parts` picks one name: among those `on_offer`, or else among `everybody`.
    pub fn find(
        parts: &[String],
        on_offer: &[&Followed],
        everybody: &[&Followed],
    ) -> Result<Self, SelectionError> {
        let alias = |part: &String| {
            let wanted = part.clone();
            Alias::find(part, on_offer).or_else(|miss| match miss {
                NameMiss::Nobody(found) => Alias::find(part, everybody)
                    .map_err(|_| SelectionError::NoSuchPlayer { wanted, found }),
                NameMiss::Several(found) => Err(SelectionError::SeveralPlayers { wanted, found }),
            })
        };
        parts.iter().map(alias).collect::<Result<_, _>>().map(Self)
    }

    /// The one whose name contains `part`.
    pub fn named(part: &str, players: &[&Followed]) -> Result<Self, NameMiss> {
        Alias::find(part, players).map(|alias| Self(vec![alias]))
    }

    /// The first that was asked for.
    pub fn name(&self) -> Option<&str> {
        self.0.first().map(|alias| alias.name.as_str())
    }

    pub fn is(&self, player: &Followed) -> bool {
        let fits =
            |it: &Alias| it.is_bot == player.is_bot && it.name.eq_ignore_ascii_case(&player.name);
        self.0.is_empty() || self.0.iter().any(fits)
    }

    /// Names people who have the person's nickname, and never played beside them.
    pub(super) fn hint(&self, levels: &[(&str, &Outline)]) -> Option<String> {
        let name = self.name()?;
        let (with, without): (Vec<&[Followed]>, Vec<_>) = (levels.iter())
            .map(|(_, level)| &level.followed[..])
            .partition(|players| players.iter().any(|it| self.is(it)));
        let met = Vec::from_iter(with.into_iter().flatten());
        let nicks =
            BTreeSet::from_iter(met.iter().filter(|it| self.is(it)).flat_map(|it| &it.nicks));
        let met = BTreeSet::from_iter(met.iter().map(|it| &it.name));
        let alike = without.into_iter().flatten().filter(|it| {
            !it.is_bot && !met.contains(&it.name) && it.nicks.iter().any(|it| nicks.contains(it))
        });
        let alike = Vec::from_iter(BTreeSet::from_iter(alike.map(|it| it.name.clone())));
        (!alike.is_empty()).then(|| {
            let alike = quoted(&alike);
            format!("\"{name}\" may also have played as {alike}; repeat --player for each name that is theirs")
        })
    }
}

impl Alias {
    /// A whole name wins over longer ones, and otherwise a person over a bot.
    fn find(part: &str, players: &[&Followed]) -> Result<Self, NameMiss> {
        let people = || players.iter().filter(|it| !it.is_bot).map(|it| it.name.as_str());
        let name = find_name(part, players.iter().map(|it| it.name.as_str()))
            .or_else(|miss| find_name(part, people()).map_err(|_| miss))?;
        let is_bot = !people().any(|it| it.eq_ignore_ascii_case(name));
        Ok(Self { name: name.to_owned(), is_bot })
    }
}

/// The words of a player's name, without clan tags: those of their team's name or of others' names.
pub(super) fn nicks(player: &Player, recording: &Recording) -> Vec<String> {
    let others = recording.players.iter().filter(|other| other.name != player.name);
    let tags =
        BTreeSet::from_iter(others.flat_map(|it| words(&it.name)).chain(words(&player.team)));
    let own = Vec::from_iter(words(&player.name).filter(|word| !tags.contains(word)));
    if own.is_empty() { words(&player.name).collect() } else { own }
}

fn words(name: &str) -> impl Iterator<Item = String> {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| word.len() >= MIN_NICK_LETTERS).map(str::to_lowercase)
}

/// For a message, so not all of an archive's thousands.
pub fn quoted(names: &[String]) -> String {
    const MAX_NAMES: usize = 60;
    let shown = Vec::from_iter(names.iter().take(MAX_NAMES).map(|name| format!("\"{name}\"")));
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
