//! Which map each level was played on.

use super::{Candidate, Candidates, Outline, Person, Skipped};
use fragmime_world::World;

pub trait MapFinder {
    /// The map that the level names, under the level's game, if there is one that it fits.
    fn find(&self, level: &Outline) -> Option<&World>;
}

/// Where the levels' geometry comes from.
#[derive(Clone, Copy)]
pub enum Maps<'a> {
    /// Only the levels that fit this map are taken, whatever they call it.
    Only(&'a World),
    /// Each level has its own map, or none.
    Own(&'a dyn MapFinder),
    Unknown,
}

/// The chosen play on one map.
pub struct MapGroup<'a> {
    pub name: &'a str,
    /// `None` if it was not found, or the file of that name is of another version.
    pub world: Option<&'a World>,
    /// In the order of the offer.
    pub players: Vec<Candidate<'a>>,
    /// Of the wanted players.
    pub minutes: f32,
}

impl<'a> Maps<'a> {
    /// Says why a level is on the wrong map, if it is.
    pub(super) fn objection<'b>(
        self,
        levels: &[(&str, &Outline)],
        name: Option<&'b str>,
    ) -> impl Fn(&str, &Outline) -> Option<Skipped> + use<'a, 'b> {
        let only = if let Self::Only(world) = self { Some(world) } else { None };
        let only = only.map(|world| {
            let fits = move |it: &Outline| world.under(it.game).is_ok_and(|world| it.fits(world));
            (world, Outline::fitting(levels, world.name(), fits))
        });
        move |file, level| {
            if let Some(name) = name.filter(|name| !level.map.eq_ignore_ascii_case(name)) {
                return Some(Skipped::on_another_map(file, &level.map, name));
            }
            let (world, _) = only.as_ref().filter(|(_, fits)| !fits(level))?;
            if world.under(level.game).is_ok() {
                return Some(Skipped::on_another_map(file, &level.map, world.name()));
            }
            let [own, other] = [level.game, world.game()].map(|game| game.spec().title);
            let why = format!("it is a demo of {own}, and the map {} is of {other}", world.name());
            Some(Skipped::new(file, why))
        }
    }

    /// Leaves the candidates of one map, and gives that map.
    pub(super) fn keep_most_played(
        self,
        candidates: &mut Candidates<'a>,
        levels: &[(&str, &Outline)],
        person: &Person,
    ) -> Self {
        let mut groups = self.group(&candidates.chosen, person);
        groups.retain(|group| group.minutes > 0.0);
        let found = groups.iter().find(|group| group.world.is_some());
        let Some(&MapGroup { name, world, .. }) = found.or(groups.first()) else { return self };
        let only = world.map_or(Self::Unknown, Self::Only);
        let misplaced = only.objection(levels, world.is_none().then_some(name));
        candidates.skip(|it| misplaced(it.file, it.outline));
        only
    }

    /// The wanted players' most played first.
    pub(super) fn group(self, chosen: &[Candidate<'a>], person: &Person) -> Vec<MapGroup<'a>> {
        let mut groups: Vec<MapGroup> = Vec::new();
        for players in chosen.chunk_by(|one, next| one.level == next.level) {
            let level = players[0].outline;
            let world = match self {
                Self::Only(world) => world.under(level.game).ok(),
                Self::Own(finder) => finder.find(level),
                Self::Unknown => None,
            };
            let name = world.map_or(level.map.as_str(), World::name);
            let is_same = |it: &MapGroup| {
                it.name.eq_ignore_ascii_case(name)
                    && it.world.map(std::ptr::from_ref) == world.map(std::ptr::from_ref)
            };
            let at = groups.iter().position(is_same).unwrap_or_else(|| {
                groups.push(MapGroup { name, world, players: Vec::new(), minutes: 0.0 });
                groups.len() - 1
            });
            let wanted = players.iter().filter(|it| person.is(it.player));
            groups[at].minutes += wanted.map(|it| it.player.minutes).sum::<f32>();
            groups[at].players.extend(players);
        }
        groups.sort_by(|one, other| other.minutes.total_cmp(&one.minutes));
        groups
    }
}
