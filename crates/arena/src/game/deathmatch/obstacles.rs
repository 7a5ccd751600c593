//! What a player's body and shots can run into.

use super::player::Player;
use super::{Deathmatch, Rulebook};
use fragmime_core::{ImpactKind, Vec3};
use fragmime_world::{Hull, Solid, Space, Trace, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::game) enum Target {
    Wall,
    Mover(usize),
    Player(usize),
    Trigger(usize),
}

impl Target {
    /// Players bleed; everything else shows `otherwise`.
    pub fn mark(self, otherwise: ImpactKind) -> ImpactKind {
        if let Self::Player(_) = self { ImpactKind::Blood } else { otherwise }
    }
}

/// The world, every mover in order, and then some boxes.
pub(super) struct Obstacles<'a> {
    world: &'a World,
    solids: Vec<Solid>,
}

impl Obstacles<'_> {
    pub fn space(&self) -> Space<'_> {
        Space { world: self.world, solids: &self.solids }
    }
}

impl<'a, R: Rulebook> Deathmatch<'a, R> {
    pub fn living(&self) -> impl Iterator<Item = (usize, &Player<R>)> {
        self.players.iter().enumerate().filter(|(_, player)| player.alive)
    }

    fn others(&self, spared: &[usize]) -> impl Iterator<Item = (usize, &Player<R>)> {
        self.living().filter(|(other, _)| !spared.contains(other))
    }

    /// The world and the movers.
    pub fn scenery(&self) -> Space<'_> {
        Space { world: self.world, solids: &self.mover_solids }
    }

    /// The scenery and everyone else.
    pub(super) fn obstacles(&self, slot: usize) -> Obstacles<'a> {
        self.obstacles_but(&[slot])
    }

    fn obstacles_but(&self, spared: &[usize]) -> Obstacles<'a> {
        let mut solids = Vec::with_capacity(self.mover_solids.len() + self.players.len());
        solids.extend_from_slice(&self.mover_solids);
        solids.extend(self.others(spared).map(|(_, player)| Solid::Box(player.bounds())));
        Obstacles { world: self.world, solids }
    }

    /// The first thing that a shot of this player's meets between two points.
    pub fn trace_shot(&self, slot: usize, from: Vec3, to: Vec3) -> (Trace, Option<Target>) {
        self.trace_shot_past(&[slot], from, to)
    }

    pub fn trace_shot_past(
        &self,
        spared: &[usize],
        from: Vec3,
        to: Vec3,
    ) -> (Trace, Option<Target>) {
        let mut obstacles = self.obstacles_but(spared);
        obstacles.solids.extend(self.shootable_triggers().map(|(_, bounds)| Solid::Box(bounds)));
        let (trace, hit) = obstacles.space().trace_hit(Hull::Point, from, to);
        let mut targets = (0..self.mover_solids.len())
            .map(Target::Mover)
            .chain(self.others(spared).map(|(other, _)| Target::Player(other)))
            .chain(self.shootable_triggers().map(|(row, _)| Target::Trigger(row)));
        let stopped = trace.fraction < 1.0 || trace.all_solid;
        (trace, hit.and_then(|index| targets.nth(index)).or(stopped.then_some(Target::Wall)))
    }
}
