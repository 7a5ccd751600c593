//! The map as an engine's bot meets it, which presses no button and waits for no train.

use super::pilot::{Gait, Passage, Pilot};
use fragmime_arena::{Movement, movement};
use fragmime_core::{Aabb, Vec3};
use fragmime_nav::EdgeKind;
use fragmime_world::{Contents, Hull, Mover, MoverKind, Solid, Space, World};

/// A mover that rises less is a step.
const LOWEST_LIFT: f32 = 32.0;

pub(crate) struct Ground<'a> {
    pub world: &'a World,
    movement: Box<dyn Movement>,
    /// What can be relied on to stay where it rests.
    solids: Vec<Solid>,
    /// The doors that a volume beside them opens.
    triggered: Vec<&'a Mover>,
}

impl<'a> Ground<'a> {
    pub fn new(world: &'a World) -> Self {
        let stays = |mover: &&Mover| mover.kind != MoverKind::Train && !opens_itself(mover, world);
        let solids = world.layout().movers.iter().filter(stays).map(|it| solid(it, 0.0)).collect();
        let is_triggered = |door: &&Mover| door.zone.is_none() && opens_itself(door, world);
        let triggered = world.layout().movers.iter().filter(is_triggered).collect();
        Self { world, movement: movement(world.game(), world.game().physics()), solids, triggered }
    }

    pub fn space(&self) -> Space<'_> {
        Space { world: self.world, solids: &self.solids }
    }

    /// The easiest way in which running straight gets a player there.
    pub fn passage(&self, from: Vec3, to: Vec3) -> Option<Passage> {
        let crawl = self.world.game().spec().crouch.map(|_| Gait::Crawl);
        let mut gaits = [Gait::Run, Gait::Jump].into_iter().chain(crawl);
        let solids = self.solids_met(from, to);
        let space = Space { world: self.world, solids: &solids };
        let passage = gaits.find_map(|gait| self.fly(space, gait, from, to))?;
        let is_door = passage.kind == EdgeKind::Walk && self.door_between(from, to).is_some();
        Some(if is_door { Passage { kind: EdgeKind::Door, ..passage } } else { passage })
    }

    pub fn rocket_jump(&self, from: Vec3, to: Vec3) -> Option<Passage> {
        let solids = self.solids_met(from, to);
        self.fly(Space { world: self.world, solids: &solids }, Gait::RocketJump, from, to)
    }

    /// Includes the doors whose triggers lie only on the far side.
    fn solids_met(&self, from: Vec3, to: Vec3) -> Vec<Solid> {
        let doors: Vec<Solid> = self.triggered.iter().map(|door| solid(door, 0.0)).collect();
        let (trace, door) =
            Space { world: self.world, solids: &doors }.trace_hit(Hull::Player, from, to);
        let (body, stop) = (self.world.game().player_box(), trace.end);
        let swept = Aabb::new(from.min(stop) + body.min, from.max(stop) + body.max);
        let is_opened =
            |door: usize| triggers(self.triggered[door], self.world).any(|it| it.overlaps(swept));
        [&self.solids[..], if door.is_some_and(is_opened) { &[] } else { &doors }].concat()
    }

    /// Riding up the lift that `from` stands on, if standing there starts it, and running off it.
    pub fn ride(&self, from: Vec3, to: Vec3) -> Option<Passage> {
        let lift = self.lift_under(from).filter(|lift| lift.zone.is_some())?;
        let top = from + Vec3::Z * rise(lift);
        let solids = [&self.solids[..], &[solid(lift, rise(lift))]].concat();
        let space = Space { world: self.world, solids: &solids };
        let is_up = to.z > from.z + LOWEST_LIFT && self.is_open(top, to);
        is_up.then(|| self.fly(space, Gait::Run, top, to))??;
        Some(Passage { kind: EdgeKind::Lift, flight: None })
    }

    fn fly(&self, space: Space, gait: Gait, from: Vec3, to: Vec3) -> Option<Passage> {
        Pilot { space, movement: &*self.movement, gait, from, to }.fly()
    }

    /// Whether no wall lies between two players' waists or eyes. Doors are no walls.
    pub fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        let (space, game) = (Space::from(self.world), self.world.game());
        space.is_clear(from, to) || space.is_clear(game.eye(from), game.eye(to))
    }

    /// Also if only the lip of the ledge that is climbed lies between.
    pub fn is_open_over_lip(&self, from: Vec3, to: Vec3) -> bool {
        let (low, high) = if from.z < to.z { (from, to) } else { (to, from) };
        let over = |share| low.lerp(high, share).with_z(high.z);
        let is_way = |corner| self.is_open(low, corner) && self.is_open(corner, high);
        self.is_open(from, to) || [0.0, 0.3, 0.6].map(over).into_iter().any(is_way)
    }

    /// Where a player at `origin` comes to stand, unharmed, after falling at most `depth`.
    pub fn stand(&self, origin: Vec3, depth: f32) -> Option<Vec3> {
        let trace = self.space().trace(Hull::Player, origin + Vec3::Z, origin - Vec3::Z * depth);
        let feet = trace.end + Vec3::Z * (self.world.game().player_box().min.z + 1.0);
        let is_safe = !matches!(self.world.contents(feet), Contents::Lava | Contents::Slime);
        (!trace.start_solid && trace.normal.z >= 0.7 && is_safe).then_some(trace.end)
    }

    pub fn is_under_water(&self, origin: Vec3) -> bool {
        self.world.contents(origin) == Contents::Water
    }

    pub fn lift_under(&self, origin: Vec3) -> Option<&'a Mover> {
        let feet = origin + Vec3::Z * self.world.game().player_box().min.z;
        let carries = |mover: &&Mover| at_rest(mover).grown(Vec3::splat(8.0)).contains(feet);
        self.world.layout().movers.iter().filter(|it| rise(it) > LOWEST_LIFT).find(carries)
    }

    pub fn door_between(&self, from: Vec3, to: Vec3) -> Option<&'a Mover> {
        let is_door = |it: &&Mover| matches!(it.kind, MoverKind::Door | MoverKind::SecretDoor);
        self.world.layout().movers.iter().filter(is_door).find(|door| {
            let space = Space { world: self.world, solids: &[solid(door, 0.0)] };
            space.trace_hit(Hull::Point, from, to).1.is_some()
        })
    }

    pub fn is_near_a_train(&self, from: Vec3, to: Vec3) -> bool {
        let swept = Aabb::new(from.min(to), from.max(to)).grown(Vec3::splat(32.0));
        let trains = self.world.layout().movers.iter().filter(|it| it.kind == MoverKind::Train);
        trains.map(at_rest).any(|train| train.overlaps(swept))
    }
}

pub(crate) fn at_rest(mover: &Mover) -> Aabb {
    mover.bounds.moved(mover.stops[0].offset)
}

fn rise(mover: &Mover) -> f32 {
    mover.stops.iter().map(|stop| stop.offset.z - mover.stops[0].offset.z).fold(0.0, f32::max)
}

fn solid(mover: &Mover, raised_by: f32) -> Solid {
    Solid::Model { model: mover.model, offset: mover.stops[0].offset + Vec3::Z * raised_by }
}

/// Whether walking up to the door opens it. One that is flat is a floor or a lift.
fn opens_itself(mover: &Mover, world: &World) -> bool {
    let size = mover.bounds.size();
    let is_upright_door = mover.kind == MoverKind::Door && size.z > size.x.min(size.y);
    is_upright_door && (mover.zone.is_some() || triggers(mover, world).next().is_some())
}

/// The volumes just before a door that open it at a touch.
fn triggers(door: &Mover, world: &World) -> impl Iterator<Item = Aabb> {
    let (layout, near) = (world.layout(), at_rest(door).grown(Vec3::splat(96.0)));
    let name = &layout.movers[door.group].name;
    let opening = layout
        .triggers
        .iter()
        .filter(move |it| name.is_some() && it.target == *name && !it.shootable);
    opening.filter_map(|trigger| trigger.bounds).filter(move |bounds| bounds.overlaps(near))
}
