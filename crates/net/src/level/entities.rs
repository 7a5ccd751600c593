//! Items, projectiles and movers, as the latest packet has them.

use fragmime_arena::{Flight, Pack, Scene};
use fragmime_core::quakeworld::{NAILGUN, PACK};
use fragmime_core::{Angles, Delivery, Game, SeenProjectile, TICK_S, Vec3, WeaponId};
use fragmime_demo::quakeworld::assets::Model;
use fragmime_demo::quakeworld::codec::{EntityDelta, EntityState, Nail, Snapshots};
use fragmime_world::Layout;

/// A velocity is measured over up to this many packets: the server's frames are not in step with ours.
const MEASURING_PACKETS: u32 = 4;
/// What moved faster is another entity under the same number.
const TOP_SPEED: f32 = 2500.0;

#[derive(Debug, Default)]
pub(crate) struct Entities {
    pub models: Vec<Model>,
    /// With the packet that they came in; a packet without any says nothing of them.
    pub nails: (u32, Vec<Nail>),
    /// The last packet whose entities could be worked out.
    pub latest: Option<u32>,
    snapshots: Snapshots,
}

impl Entities {
    pub fn model(&self, index: u16) -> Model {
        Model::in_list(&self.models, index)
    }

    pub fn set_baseline(&mut self, entity: u16, state: EntityState) {
        self.snapshots.set_baseline(entity, state);
    }

    pub fn update(&mut self, sequence: u32, base: Option<u8>, deltas: Vec<EntityDelta>) {
        self.latest = self.snapshots.update(sequence, base, &deltas).then_some(sequence);
    }

    pub fn fit(&self, layout: &Layout) -> bool {
        let balance = |state: &EntityState| match self.model(state.model).with_skin(state.skin) {
            Model::Item(kind) if layout.item_near(kind, state.origin).is_some() => 1,
            Model::Item(_) => -1,
            _ => 0,
        };
        self.snapshots.baselines().map(balance).sum::<i32>() >= 0
    }

    /// Projectiles are put where they will be `ahead_s` later. A mover that was not sent stays put.
    pub fn describe(&self, layout: &Layout, ahead_s: f32, scene: &mut Scene) {
        let Some(sequence) = self.latest else { return };
        scene.spots.fill(false);
        scene.packs.clear();
        scene.flights.clear();
        let mut fly = |serial, weapon, origin: Vec3, velocity: Vec3| {
            let projectile =
                SeenProjectile { weapon, origin: origin + velocity * ahead_s, velocity };
            scene.flights.push(Flight { serial, projectile });
        };
        for &(entity, state) in self.snapshots.of(sequence) {
            let (serial, origin) = (usize::from(entity), state.origin);
            match self.model(state.model).with_skin(state.skin) {
                Model::Item(PACK) => scene.packs.push(Pack { serial, kind: PACK, origin }),
                Model::Item(kind) => {
                    layout.item_near(kind, origin).inspect(|&row| scene.spots[row] = true);
                }
                Model::Projectile(weapon) => {
                    fly(serial, weapon, origin, self.velocity(sequence, entity, &state, weapon));
                }
                Model::Brush(model) => {
                    let row = layout.movers.iter().position(|mover| mover.model == model);
                    row.inspect(|&row| scene.mover_offsets[row] = origin);
                }
                Model::Eyes | Model::Other => {}
            }
        }
        for nail in self.nails.1.iter().filter(|_| self.nails.0 == sequence) {
            fly(0, NAILGUN, nail.origin, launched(NAILGUN, nail.direction));
        }
    }

    fn velocity(&self, sequence: u32, entity: u16, now: &EntityState, weapon: WeaponId) -> Vec3 {
        let measured = (1..=MEASURING_PACKETS).rev().find_map(|age| {
            let earlier = self.snapshots.of(sequence.checked_sub(age)?);
            let row = earlier.binary_search_by_key(&entity, |it| it.0).ok()?;
            let then = Some(earlier[row].1).filter(|then| then.model == now.model)?;
            let velocity = (now.origin - then.origin) / (age as f32 * TICK_S);
            (velocity.length() < TOP_SPEED).then_some(velocity)
        });
        let pointed = Angles::new(-now.angles.x, now.angles.y).forward();
        match Game::QuakeWorld.weapon(weapon).delivery {
            Delivery::Missile { .. } => {
                launched(weapon, measured.and_then(Vec3::try_normalize).unwrap_or(pointed))
            }
            _ => measured.unwrap_or_else(|| launched(weapon, pointed)),
        }
    }
}

fn launched(weapon: WeaponId, direction: Vec3) -> Vec3 {
    match Game::QuakeWorld.weapon(weapon).delivery {
        Delivery::Missile { speed } | Delivery::Lobbed { speed, .. } => direction * speed,
        _ => Vec3::ZERO,
    }
}
