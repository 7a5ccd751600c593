//! The three ways in which a Frogbot gets through a door that does not open by itself.
//!
//! One that stays open gets marker flag `f`, and KTX fires it when the match starts. One that is shot and
//! slides west gets marker and path flag `6`, with what lies behind it in zone 1. The link through one with
//! a button within a straight run of 400 units starts at the button's marker.

use super::entities::OwnMarker;
use crate::reduce::{Ground, Link, Net, at_rest};
use fragmime_core::Vec3;
use fragmime_nav::EdgeKind;
use fragmime_world::{Hull, Mover, MoverKind, Solid, Space};
use std::collections::{BTreeMap, BTreeSet};

/// KTX takes the door that it shoots for open once that has slid this far west.
const SHOT_DOOR_OPEN_X: f32 = -64.0;
/// A bot runs straight to a button, and straight on from it, for at most this far.
const BUTTON_REACH: f32 = 400.0;
const WAYS_TO_A_BUTTON: usize = 3;

/// What the file must say for the gates that were opened.
#[derive(Default)]
pub(super) struct Openings {
    /// By the map's own markers.
    pub marker_flags: BTreeMap<usize, &'static str>,
    /// The ends of the links through the door that bots shoot.
    pub shot_links: BTreeSet<(usize, usize)>,
    /// The spots behind that door, which must be zone 1.
    pub behind_shot_door: Vec<usize>,
}

/// Makes ordinary links of the gates that a Frogbot can work. Each of the map's markers has its spot.
pub(super) fn open(net: &mut Net, own: &[OwnMarker], ground: &Ground) -> Openings {
    let (mut openings, movers) = (Openings::default(), &ground.world.layout().movers);
    let marker_of = |mover: &Mover| own.iter().position(|it| it.model == Some(mover.model));
    let gates = Vec::from_iter(net.links().filter(|it| it.1.is_gate()).map(|it| (it.0, it.1.to)));
    let mut shot_door = None;
    for (from, to) in gates {
        let Some(door) = barring(net.origin(from), net.origin(to), ground) else { continue };
        let (first, far) = (&movers[door.group], door.stops[door.stops.len() - 1]);
        let Some(marker) = marker_of(first) else { continue };
        let is_secret = door.kind == MoverKind::SecretDoor;
        if far.wait_s < 0.0 && (is_secret || !door.shootable) {
            let named = movers.iter().filter(|it| it.name.is_some() && it.name == first.name);
            let fired = named.filter(|it| it.kind == first.kind).filter_map(marker_of);
            openings.marker_flags.extend(fired.chain([marker]).map(|it| (it, "f")));
            clear(net, from, to);
        } else if door.shootable && far.offset.x < SHOT_DOOR_OPEN_X {
            if *shot_door.get_or_insert(marker) == marker {
                openings.marker_flags.insert(marker, "6");
                openings.shot_links.insert((from, to));
            }
        } else {
            let opens = |it: &&Mover| {
                it.kind == MoverKind::Button
                    && !it.shootable
                    && it.target.is_some()
                    && it.target == first.name
            };
            let spot_of = |marker| net.ids().find(|&spot| net.spots[spot].marker == Some(marker));
            let buttons =
                movers.iter().filter(opens).filter_map(|it| Some((it, spot_of(marker_of(it)?)?)));
            let buttons = Vec::from_iter(buttons);
            _ = buttons.into_iter().any(|button| lead_by_button(net, button, [from, to], ground));
        }
    }
    let open = |net: &Net| net.from(net.hub, f32::INFINITY, |_, link| !link.is_gate());
    let before = open(net);
    openings.shot_links.iter().for_each(|&(from, to)| clear(net, from, to));
    let after = open(net);
    openings.behind_shot_door =
        net.ids().filter(|&it| after.reach(it) && !before.reach(it)).collect();
    openings
}

fn clear(net: &mut Net, from: usize, to: usize) {
    let links = net.spots[from].links.iter_mut().filter(|link| link.to == to);
    links.for_each(|link| link.is_doubtful = false);
}

/// The door that a player meets on the way across, or then down.
fn barring<'a>(from: Vec3, to: Vec3, ground: &Ground<'a>) -> Option<&'a Mover> {
    let doors = ground.world.layout().movers.iter();
    let mut doors = doors.filter(|it| matches!(it.kind, MoverKind::Door | MoverKind::SecretDoor));
    doors.find(|door| {
        let solids = [Solid::Model { model: door.model, offset: door.stops[0].offset }];
        let (space, over) = (Space { world: ground.world, solids: &solids }, to.with_z(from.z));
        [[from, to], [from, over], [over, to]]
            .into_iter()
            .any(|[start, end]| space.trace_hit(Hull::Point, start, end).1.is_some())
    })
}

/// Leaves the gate's link only from the button's marker, so that the shortest way through presses it.
fn lead_by_button(
    net: &mut Net,
    (button, spot): (&Mover, usize),
    [from, to]: [usize; 2],
    ground: &Ground,
) -> bool {
    let world = ground.world;
    let stop_before = |start: Vec3, end: Vec3| {
        world.trace(Hull::Player, start + Vec3::Z * 18.0, end + Vec3::Z * 18.0)
    };
    let touch = at_rest(button).grown(Vec3::splat(4.0));
    let press = |start: Vec3| {
        let end = stop_before(start, net.origin(spot).with_z(start.z)).end - Vec3::Z * 18.0;
        let touches = world.game().player_box().moved(end).overlaps(touch);
        (touches && start.distance(end) < BUTTON_REACH && ground.stand(end, 24.0).is_some())
            .then_some(end)
    };
    let open = net.from(net.hub, f32::INFINITY, |_, link| link.is_easy());
    let near = net.ids().filter(|&it| it != spot && open.reach(it) == open.reach(from));
    let mut near = Vec::from_iter(near.filter_map(|it| Some((it, press(net.origin(it))?))));
    near.retain(|&(it, end)| ground.door_between(net.origin(it), end).is_none());
    near.sort_by_key(|&(it, end)| net.origin(it).distance(end) as u32);
    let Some(&(_, stand)) = near.first() else { return false };
    let end = net.origin(to);
    if stand.distance(end) > BUTTON_REACH || stop_before(stand, end).fraction < 1.0 {
        return false;
    }
    net.spots[from].links.retain(|link| link.to != to);
    net.join(spot, Link::new(to, EdgeKind::Door, 0.0));
    near.retain(|it| net.spots[it.0].links.len() < super::MAX_PATHS);
    for &(start, _) in near.iter().take(WAYS_TO_A_BUTTON) {
        net.join(start, Link::new(spot, EdgeKind::Walk, 0.0));
    }
    true
}
