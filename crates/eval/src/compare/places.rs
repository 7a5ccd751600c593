//! A map's named places, as its demos show them. It needs no map file.

use super::appearance::{Appearance, Block};
use super::counts::{Circumstance, Count, Counts, Spot};
use super::items::SAME_SPOT;
use crate::titles::title;
use fragmime_core::Vec3;
use serde::Serialize;

/// Two sightings of one item or spawn point are within this distance.
const SAME_PLACE: f32 = 64.0;
/// With fewer items to name places after, the spawn points serve too.
const MIN_LANDMARKS: usize = 3;
/// A mod that spawns players anywhere has no spawn points worth a figure each.
const MAX_SPAWNS: usize = 64;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Place {
    /// As it stands in a sentence.
    pub name: String,
    /// The short name of the item that lies there.
    pub item: Option<&'static str>,
    pub origin: Vec3,
}

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct MapPlaces {
    pub landmarks: Vec<Place>,
    pub spawns: Vec<Place>,
}

impl MapPlaces {
    pub fn of(appearances: &[&Appearance]) -> Self {
        let items = distinct(appearances.iter().flat_map(|it| &it.landmarks).copied(), usize::MAX);
        let landmark = |&(item, origin): &(&'static str, Vec3)| {
            let alike = Vec::from_iter(items.iter().filter(|it| it.0 == item).map(|it| it.1));
            Place { name: item_name(title(item), origin, &alike), item: Some(item), origin }
        };
        let mut places =
            Self { landmarks: items.iter().map(landmark).collect(), spawns: Vec::new() };

        let starts = appearances.iter().flat_map(|it| &it.blocks).flat_map(|block| &block.starts);
        let spawns = distinct(starts.map(|start| ("", start.path[0])), MAX_SPAWNS);
        for (number, (_, origin)) in (1..).zip(spawns) {
            places.spawns.push(Place { name: format!("spawn {number}"), item: None, origin });
        }
        if places.landmarks.len() < MIN_LANDMARKS {
            places.landmarks.extend(places.spawns.clone());
        }
        places
    }

    /// Height counts double, so that a place is named after what is on its own floor.
    pub fn landmark_near(&self, at: Vec3) -> Option<Spot> {
        let distance =
            |spot: &Spot| ((self.landmarks[*spot].origin - at) * Vec3::new(1.0, 1.0, 2.0)).length();
        (0..self.landmarks.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub fn spawn_at(&self, at: Vec3) -> Option<Spot> {
        self.spawns.iter().position(|spawn| spawn.origin.distance(at) < SAME_PLACE)
    }

    /// Such as "spawn 2 (near the red armour)".
    pub fn spawn_title(&self, spawn: Spot) -> String {
        let Place { name, origin, .. } = &self.spawns[spawn];
        match self.landmark_near(*origin).map(|spot| &self.landmarks[spot]) {
            Some(Place { name: near, item: Some(_), .. }) => format!("{name} (near {near})"),
            _ => name.clone(),
        }
    }

    /// What happened in the block, by place.
    pub fn counts(&self, block: &Block) -> Counts {
        let mut counts = Counts::default();
        for &at in &block.positions {
            counts.add(Count::Positions(None), 1);
            self.landmark_near(at).inspect(|&spot| counts.add(Count::Positions(Some(spot)), 1));
        }
        for &(at, is_won) in &block.fights {
            self.landmark_near(at).inspect(|&it| counts.add_fight(Circumstance::Near(it), is_won));
        }
        for taking in &block.takings {
            let alike = (0..).zip(&self.landmarks).filter(|it| it.1.item == Some(taking.item));
            let distances = alike.map(|(spot, place)| (spot, place.origin.distance(taking.origin)));
            if let Some((spot, ..SAME_SPOT)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) {
                counts.add(Count::Takings(spot), 1);
                counts.add(Count::OwnTakings(spot), taking.is_own);
            }
        }
        for start in &block.starts {
            let Some(spawn) = self.spawn_at(start.path[0]) else { continue };
            start.count(Some(spawn), &mut counts);
            if let Some(spot) = start.heading().and_then(|at| self.landmark_near(at)) {
                counts.add(Count::Headings(spawn, spot), 1);
            }
        }
        counts
    }
}

/// One for each kind and place, by kind and from west to east, whatever the order of the demos.
fn distinct(
    sightings: impl Iterator<Item = (&'static str, Vec3)>,
    limit: usize,
) -> Vec<(&'static str, Vec3)> {
    let mut sightings = Vec::from_iter(sightings.map(|(kind, at)| (kind, at.round())));
    sightings.sort_by_key(|(kind, at)| (*kind, at.as_ivec3().to_array()));
    let mut places: Vec<(&str, Vec3)> = Vec::new();
    for (kind, at) in sightings {
        let is_same = |known: &(&str, Vec3)| known.0 == kind && known.1.distance(at) < SAME_PLACE;
        if places.len() < limit && !places.iter().any(is_same) {
            places.push((kind, at));
        }
    }
    places
}

/// Tells two of a kind apart as players would, and numbers more.
fn item_name(title: &str, origin: Vec3, alike: &[Vec3]) -> String {
    let &[one, other] = alike else {
        let number = alike.iter().position(|&it| it == origin).filter(|_| alike.len() > 1);
        return number.map_or(format!("the {title}"), |number| format!("{title} {}", number + 1));
    };
    let offset = origin - one.midpoint(other);
    let (words, along) = match offset.abs() {
        apart if apart.z > SAME_PLACE => (["lower", "upper"], offset.z),
        apart if apart.x > apart.y => (["west", "east"], offset.x),
        _ => (["south", "north"], offset.y),
    };
    format!("the {} {title}", words[usize::from(along > 0.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn items_of_one_kind_get_different_names() {
        let names =
            |alike: &[Vec3]| Vec::from_iter(alike.iter().map(|&it| item_name("x", it, alike)));
        let [east, up] = [Vec3::X * 900.0, Vec3::Z * 200.0];
        assert_eq!(names(&[east]), ["the x"]);
        assert_eq!(names(&[east, Vec3::ZERO]), ["the east x", "the west x"]);
        assert_eq!(names(&[east, up]), ["the lower x", "the upper x"]);
        assert_eq!(names(&[east, up, Vec3::ZERO]), ["x 1", "x 2", "x 3"]);
    }
}
