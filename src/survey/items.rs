//! Which items can be reached, are taken and fought over, and go with winning.

use super::play::Play;
use crate::Estimate;
use fragmime_core::Rules;
use fragmime_eval::estimate::share;
use fragmime_nav::{Access, NavMap};
use serde::Serialize;

/// An item decides if whoever has it surely wins this share of their fights, and those are that share of all.
const DECISIVE_SHARE: f64 = 0.7;
const DECISIVE_FIGHTS: f64 = 0.25;

#[derive(Clone, Serialize)]
pub(super) struct Item {
    pub name: &'static str,
    pub origin: [f32; 3],
    /// A weapon, an armour, a megahealth or a powerup.
    pub major: bool,
    pub reach: Reach,
    /// Why it cannot be reached.
    pub reason: Option<&'static str>,
    pub pickups: usize,
    pub contested: usize,
    /// The kills in which just one of the two had taken it since spawning, and the share that that one made.
    pub fights: usize,
    pub holder_wins: Option<Estimate>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reach {
    OnFoot,
    /// A long jump or a rocket jump.
    ByTrick,
    /// Exploration found no way, but a bot got there.
    ByChance,
    Unreachable,
}

/// Those that the rules put in play.
pub(super) fn assess(plays: &[Play], nav: &NavMap, rules: Rules) -> Vec<Item> {
    let spots = nav.world.layout().items.iter().zip(nav.access()).enumerate();
    let item = |(row, (spot, access)): (usize, (&fragmime_world::ItemSpot, Access))| {
        let pickups = || plays.iter().flat_map(|play| &play.pickups).filter(|it| it.0 == row);
        let fights = plays.iter().flat_map(|play| &play.fights);
        let holders = fights.map(|sides| sides.each_ref().map(|taken| taken.contains(&row)));
        let won = Vec::from_iter(holders.filter(|it| it[0] != it[1]).map(|it| it[0]));
        let wins = won.iter().filter(|&&won| won).count();
        let (reach, reason) = match access {
            Access::OnFoot => (Reach::OnFoot, None),
            Access::BySkill => (Reach::ByTrick, None),
            Access::Blocked(_) if pickups().next().is_some() => (Reach::ByChance, None),
            Access::Blocked(obstacle) => (Reach::Unreachable, Some(obstacle.reason())),
        };
        let spec = rules.game.item(spot.kind);
        rules.has_item(spot.kind).then(|| Item {
            name: spec.name,
            origin: spot.origin.round().into(),
            major: spec.effect.is_major(),
            reach,
            reason,
            pickups: pickups().count(),
            contested: pickups().filter(|it| it.1).count(),
            fights: won.len(),
            holder_wins: (!won.is_empty()).then(|| share(wins as f64, won.len() as f64)),
        })
    };
    spots.filter_map(item).collect()
}

/// Any item goes with winning, as the newly spawned have none. One that decides stands clear of the others.
pub(super) fn decisive(items: &[Item], kills: usize) -> Option<usize> {
    let is_common =
        |item: &Item| item.major && item.fights as f64 >= DECISIVE_FIGHTS * kills as f64;
    let common = items.iter().enumerate().filter(|(_, item)| is_common(item));
    let mut shares = Vec::from_iter(common.filter_map(|(row, it)| Some((row, it.holder_wins?))));
    shares.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let bar = shares.get(1).map_or(0.0, |second| second.1.value).max(DECISIVE_SHARE);
    shares.first().filter(|best| best.1.low > bar).map(|best| best.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn item(wins: usize, fights: usize) -> Item {
        Item {
            name: "ra",
            origin: [0.0; 3],
            major: true,
            reach: Reach::OnFoot,
            reason: None,
            pickups: fights,
            contested: 0,
            fights,
            holder_wins: Some(share(wins as f64, fights as f64)),
        }
    }

    #[test]
    fn an_item_decides_only_if_it_is_sure_common_and_alone() {
        assert_eq!(decisive(&[item(120, 200), item(180, 200)], 400), Some(1));
        assert_eq!(decisive(&[item(176, 200), item(180, 200)], 400), None, "two are as good");
        assert_eq!(decisive(&[item(6, 6)], 10), None, "too few fights to be sure");
        assert_eq!(decisive(&[item(120, 200), item(40, 40)], 400), None, "it is seldom held");
    }
}
