//! Team reports in the words that people use, such as "took ra" and "enemy at mega-pent".
//!
//! Every word that is said comes from the game's item table or from this file, so nothing that a
//! server or a map holds can reach a command.

use fragmime_core::{Game, TeamReport, Topic, Vec3};
use fragmime_world::{ItemSpot, Layout};

/// Each topic, as it is said and as it is recognised.
const TOPICS: [(Topic, &str, &[&str]); 4] = [
    (Topic::Took, "took", &["took", "got"]),
    (Topic::Lost, "lost", &["lost", "died"]),
    (Topic::Enemy, "enemy at", &["enemy", "enemies", "nmy"]),
    (Topic::Need, "need", &["need"]),
];
const SYNONYMS: [(&str, &str); 8] = [
    ("mh", "mega"),
    ("red", "ra"),
    ("yellow", "ya"),
    ("green", "ga"),
    ("shaft", "lg"),
    ("penta", "pent"),
    ("666", "pent"),
    ("eyes", "ring"),
];

/// The names of a map's major items. Where a map has several of a kind, each is also called after
/// the nearest that is the only one of its kind, and then numbered if need be.
pub struct Phrasebook(Vec<Place>);

struct Place {
    spot: u16,
    origin: Vec3,
    /// The item's own name comes first.
    words: Vec<String>,
}

impl Phrasebook {
    pub fn new(game: Game, layout: &Layout) -> Self {
        let name = |spot: &ItemSpot| game.item(spot.kind).name;
        let majors = layout.items.iter().zip(0..=u16::MAX);
        let majors = Vec::from_iter(majors.filter(|it| game.item(it.0.kind).effect.is_major()));
        let is_single = |spot| majors.iter().filter(|it| name(it.0) == name(spot)).count() == 1;
        let singles = Vec::from_iter(majors.iter().map(|it| it.0).filter(|&it| is_single(it)));
        let names = Vec::from_iter(majors.iter().map(|&(spot, _)| {
            let distance = |other: &ItemSpot| other.origin.distance(spot.origin);
            let nearest = singles.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
            (name(spot), nearest.filter(|_| !is_single(spot)).map(|it| name(it)))
        }));
        let place = |(row, &(item, spot)): (usize, &(&ItemSpot, u16))| {
            let count = |among: &[_]| among.iter().filter(|&it| *it == names[row]).count();
            let mut words = vec![names[row].0.to_owned()];
            words.extend(names[row].1.map(String::from));
            words.extend((count(&names) > 1).then(|| count(&names[..=row]).to_string()));
            Place { spot, origin: item.origin, words }
        };
        Self(majors.iter().enumerate().map(place).collect())
    }

    /// `None` if the report is about no major item.
    pub fn say(&self, report: TeamReport) -> Option<String> {
        let place = self.0.iter().find(|place| place.spot == report.spot)?;
        let (_, opening, _) = TOPICS.iter().find(|it| it.0 == report.topic)?;
        Some(format!("{opening} {}", place.words.join("-")))
    }

    /// Of several items that the words fit, the one nearest to the `speaker` is meant.
    pub fn read(&self, message: &str, speaker: Option<Vec3>) -> Option<TeamReport> {
        let message = message.to_ascii_lowercase();
        let words = message.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
        let usual = |word| SYNONYMS.iter().find(|it| it.0 == word).map_or(word, |it| it.1);
        let words = Vec::from_iter(words.filter(|it| !it.is_empty()).map(usual));
        // Clients put a short nickname first, after a carriage return, which is a dot by now.
        let openings = if message.starts_with('.') { 2 } else { 1 };
        let (topic, mut rest) =
            words.iter().take(openings).enumerate().find_map(|(at, word)| {
                Some((TOPICS.iter().find(|it| it.2.contains(word))?.0, &words[at + 1..]))
            })?;
        // In "enemy quad at ra", the place is the armour.
        if let (Topic::Enemy | Topic::Lost, Some(at)) =
            (topic, rest.iter().position(|&word| word == "at"))
        {
            rest = &rest[at + 1..];
        }
        let start = rest.iter().position(|word| self.0.iter().any(|it| it.words[0] == *word))?;
        let fit = |place: &Place| {
            place.words.iter().zip(&rest[start..]).take_while(|(own, said)| own == *said).count()
        };
        let best = self.0.iter().map(fit).max()?;
        let fitting = Vec::from_iter(self.0.iter().filter(|place| fit(place) == best));
        let place = match (&fitting[..], speaker) {
            ([only], _) => only,
            (several, Some(speaker)) => several
                .iter()
                .min_by(|a, b| a.origin.distance(speaker).total_cmp(&b.origin.distance(speaker)))?,
            (_, None) => return None,
        };
        Some(TeamReport { topic, spot: place.spot })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fragmime_core::ItemKind;
    use fragmime_core::quakeworld::{HEALTH, MEGA, PENT, QUAD, RED_ARMOUR};
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::Xoshiro256PlusPlus;

    fn book(items: impl IntoIterator<Item = (ItemKind, f32)>) -> Phrasebook {
        let spot = |(kind, x)| ItemSpot { kind, origin: Vec3::X * x, team: None };
        let items = items.into_iter().map(spot).collect();
        Phrasebook::new(Game::QuakeWorld, &Layout { items, ..Layout::default() })
    }

    fn example() -> Phrasebook {
        let megas = [100.0, 800.0, 900.0].map(|x| (MEGA, x));
        let others = [(RED_ARMOUR, 0.0), (PENT, 1000.0), (QUAD, 3000.0), (HEALTH, 0.0)];
        book(megas.into_iter().chain(others))
    }

    #[test]
    fn places_are_named_after_items() {
        let said = [0, 2, 3, 6].map(|spot| example().say(TeamReport { topic: Topic::Enemy, spot }));
        let names = ["enemy at mega-ra", "enemy at mega-pent-2", "enemy at ra", ""];
        assert_eq!(said.map(Option::unwrap_or_default), names);
    }

    #[test]
    fn peoples_messages_are_understood_and_their_talk_is_not() {
        let read = |text, x: Option<f32>| {
            example().read(text, x.map(|x| Vec3::X * x)).map(|it| (it.topic, it.spot))
        };
        assert_eq!(read(".bob: Took {RA} [ra-top]", None), Some((Topic::Took, 3)));
        assert_eq!(read("enemy quad at penta", None), Some((Topic::Enemy, 4)));
        assert_eq!(read("lost [quad] 2", None), Some((Topic::Lost, 5)));
        assert_eq!(read("need mh", Some(780.0)), Some((Topic::Need, 1)));
        for talk in ["need mh", "no enemy at ra", "took a break", "need rl", "ra", ""] {
            assert_eq!(read(talk, None), None, "{talk}");
        }
    }

    #[test]
    fn on_any_map_what_is_said_is_plain_and_is_read_back() {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(1);
        for count in 0..60 {
            let item = |_| (ItemKind(random.gen_range(0..24)), random.gen_range(0.0..4000.0));
            let book = book((0..count).map(item));
            for (place, (topic, ..)) in book.0.iter().zip(TOPICS.into_iter().cycle()) {
                let report = TeamReport { topic, spot: place.spot };
                let said = book.say(report).unwrap();
                assert!(said.chars().all(|it| it.is_ascii_alphanumeric() || " -".contains(it)));
                assert_eq!(book.read(&said, None), Some(report), "{said}");
            }
        }
    }
}
