//! What a player can touch or shoot, and the movers that it sets off through the map's wiring.

use crate::probe::{floor_below, step_height};
use fragmime_core::{Aabb, Vec3};
use fragmime_world::{Contents, Hull, Layout, Mover, MoverKind, Space};
use std::collections::BTreeMap;

/// Bounds the work on a map whose relays all fire each other.
const MAX_SIGNALS: usize = 32;
/// A switch is walked up to from no farther than this, and shot from no farther than that.
pub(crate) const TOUCH_RANGE: f32 = 160.0;
const SHOT_RANGE: f32 = 700.0;

#[derive(Clone, Debug)]
pub(crate) struct Switch {
    pub bounds: Aabb,
    pub is_shot: bool,
    /// The mover that gives way when it is set off: a button, or a door that is shot.
    pub body: Option<usize>,
    /// The lifts, doors and trains that it starts, each with the seconds until then.
    pub starts: Vec<(usize, f32)>,
}

pub(crate) fn switches(layout: &Layout) -> Vec<Switch> {
    let wiring = Wiring::of(layout);
    let of_mover = |(row, mover): (usize, &Mover)| {
        let is_first = mover.group == row;
        let bounds = mover.shootable.then(|| bounds_at(mover, 0));
        let is_solid = mover.shootable || mover.kind == MoverKind::Button;
        Some(Switch {
            bounds: bounds.or(mover.zone.filter(|_| is_first))?,
            is_shot: mover.shootable,
            body: is_solid.then_some(row),
            starts: wiring.follow(Source::Mover(row)),
        })
    };
    let triggers = layout.triggers.iter().enumerate().filter_map(|(row, trigger)| {
        let (bounds, is_shot) = (trigger.bounds?, trigger.shootable);
        Some(Switch { bounds, is_shot, body: None, starts: wiring.follow(Source::Trigger(row)) })
    });
    let movers = layout.movers.iter().enumerate().filter_map(of_mover);
    movers.chain(triggers).filter(|switch| !switch.starts.is_empty()).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Mover(usize),
    Trigger(usize),
}

struct Wiring<'a> {
    layout: &'a Layout,
    named: BTreeMap<&'a str, Vec<Source>>,
    groups: BTreeMap<usize, Vec<Source>>,
}

impl<'a> Wiring<'a> {
    fn of(layout: &'a Layout) -> Self {
        let mut wiring = Self { layout, named: BTreeMap::new(), groups: BTreeMap::new() };
        for (row, mover) in layout.movers.iter().enumerate() {
            wiring.groups.entry(mover.group).or_default().push(Source::Mover(row));
        }
        let movers = layout.movers.iter().map(|it| &it.name).zip((0..).map(Source::Mover));
        let triggers = layout.triggers.iter().map(|it| &it.name).zip((0..).map(Source::Trigger));
        for (name, source) in movers.chain(triggers) {
            if let Some(name) = name {
                wiring.named.entry(name).or_default().push(source);
            }
        }
        wiring
    }

    /// What works only once counts only for movers that then stay. Counters are not followed.
    fn follow(&self, first: Source) -> Vec<(usize, f32)> {
        let (mut signals, mut starts) = (vec![(first, 0.0, false)], Vec::new());
        for next in 0..MAX_SIGNALS {
            let Some(&(source, delay_s, is_once)) = signals.get(next) else { break };
            let (target, onward_s, wait_s, linked) = match source {
                Source::Trigger(row) => {
                    let trigger = &self.layout.triggers[row];
                    let target = trigger.target.as_deref().filter(|_| trigger.count <= 1);
                    (target, trigger.delay_s, trigger.wait_s, None)
                }
                Source::Mover(row) => {
                    let mover = &self.layout.movers[row];
                    let is_gate = is_door(mover) || mover.kind == MoverKind::Lift || runs(mover);
                    if is_gate && !(is_once && returns(mover)) {
                        starts.push((row, delay_s));
                    }
                    let onward_s = if is_gate { 0.0 } else { travel_s(mover) };
                    let target = mover.target.as_deref();
                    (target, onward_s, far_wait_s(mover), self.groups.get(&mover.group))
                }
            };
            let fired = target.and_then(|name| self.named.get(name)).into_iter().flatten();
            let fired = fired.map(|&it| (it, delay_s + onward_s, is_once || wait_s < 0.0));
            let linked = linked.into_iter().flatten().map(|&it| (it, delay_s, is_once));
            for signal in linked.chain(fired).take(MAX_SIGNALS) {
                if signals.iter().all(|known| known.0 != signal.0) {
                    signals.push(signal);
                }
            }
        }
        starts
    }
}

impl Switch {
    pub fn delay_s(&self, mover: usize) -> Option<f32> {
        self.starts.iter().find(|start| start.0 == mover).map(|start| start.1)
    }

    /// Where a player at `origin` gets to work it: the place that touches it, or `origin` for a shot.
    pub fn worked_from(&self, origin: Vec3, space: Space) -> Option<Vec3> {
        if self.is_shot {
            return self.mark(origin, space).map(|_| origin);
        }
        let (body, target) = (space.world.game().player_box(), self.inside(origin));
        if target.distance(origin) > TOUCH_RANGE {
            return None;
        }
        let end = if space.world.contents(origin) == Contents::Water {
            space.trace(Hull::Player, origin, target).end
        } else {
            let raised = space.trace(Hull::Player, origin, origin + Vec3::Z * step_height(space));
            let across = space.trace(Hull::Player, raised.end, target.with_z(raised.end.z));
            floor_below(space, across.end, 2.0 * step_height(space))?
        };
        self.bounds.overlaps(body.moved(end)).then_some(end)
    }

    /// The nearest point that is well inside it.
    pub fn inside(&self, point: Vec3) -> Vec3 {
        let core = self.bounds.grown(-(self.bounds.size() / 2.0).min(Vec3::splat(12.0)));
        point.max(core.min).min(core.max)
    }

    /// What to aim at from `origin`, if it is in sight.
    pub fn mark(&self, origin: Vec3, space: Space) -> Option<Vec3> {
        let muzzle = space.world.game().muzzle(origin);
        let mark = self.inside(muzzle).lerp(self.bounds.centre(), 0.5);
        let is_hit =
            || self.bounds.grown(Vec3::ONE).contains(space.trace(Hull::Point, muzzle, mark).end);
        (mark.distance(muzzle) < SHOT_RANGE && is_hit()).then_some(mark)
    }
}

pub(crate) fn is_door(mover: &Mover) -> bool {
    matches!(mover.kind, MoverKind::Door | MoverKind::SecretDoor)
}

/// A train that goes round for ever, if need be once it is started.
pub(crate) fn runs(mover: &Mover) -> bool {
    mover.kind == MoverKind::Train
        && mover.stops.len() > 1
        && mover.stops.iter().all(|stop| stop.wait_s >= 0.0)
}

pub(crate) fn bounds_at(mover: &Mover, stop: usize) -> Aabb {
    mover.bounds.moved(mover.stops[stop].offset)
}

pub(crate) fn far_stop(mover: &Mover) -> usize {
    mover.stops.len() - 1
}

pub(crate) fn far_wait_s(mover: &Mover) -> f32 {
    mover.stops[far_stop(mover)].wait_s
}

/// Whether it comes back to rest by itself.
pub(crate) fn returns(mover: &Mover) -> bool {
    far_wait_s(mover) >= 0.0 && !runs(mover)
}

/// From its first stop to its last.
pub(crate) fn travel_s(mover: &Mover) -> f32 {
    let legs = mover.stops.windows(2).map(|pair| {
        pair[0].offset.distance(pair[1].offset) / mover.speed + pair[0].wait_s.max(0.0)
    });
    legs.sum()
}

/// Where the origin of a player who stands on its middle is, while its offset is zero.
pub(crate) fn standing_spot(mover: &Mover, space: Space) -> Option<Vec3> {
    const NARROWEST: f32 = 24.0;
    // At its highest it is clear of the floor that it may rest in.
    let top = mover.stops.iter().map(|stop| stop.offset).max_by(|a, b| a.z.total_cmp(&b.z))?;
    let (bounds, feet) = (mover.bounds.moved(top), space.world.game().player_box().min.z);
    let solids = [fragmime_world::Solid::Model { model: mover.model, offset: top }];
    let above = bounds.centre().with_z(bounds.max.z - feet + 2.0);
    let spot = floor_below(Space { solids: &solids, ..space }, above, bounds.size().z + 2.0)?;
    (bounds.size().truncate().min_element() >= NARROWEST).then_some(spot - top)
}

/// Whether a player at `origin` stands on, or hops above, a mover at `offset` whose standing spot is `spot`.
pub(crate) fn is_aboard(mover: &Mover, spot: Vec3, offset: Vec3, origin: Vec3) -> bool {
    let over = mover.bounds.moved(offset).grown(Vec3::new(15.0, 15.0, f32::MAX));
    over.contains(origin) && (-10.0..60.0).contains(&(origin.z - spot.z - offset.z))
}
