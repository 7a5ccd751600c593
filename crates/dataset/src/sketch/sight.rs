//! Where one can see: wherever a body or a shot has been, and likely above and below, unless a floor is there.

use super::{DEPTH_UNDER_FLIGHT, FLOOR_THICKNESS, upright};
use fragmime_core::{Event, EventKind, Game, ImpactKind, PlayerId, Recording, Step, Vec3};
use fragmime_world::{Carving, Finding};

const CELL: f32 = 16.0;
const USUAL_CEILING: f32 = 192.0;
const LONGEST_LINE: f32 = 4096.0;
/// A pellet flies within this angle of the view.
const SPREAD_DEGREES: f32 = 15.0;

pub(super) fn carve<'a>(
    steps: impl Iterator<Item = &'a Step>,
    recordings: &[&Recording],
    game: Game,
) -> Carving {
    let (mut sight, feet) = (Carving::new(CELL), game.player_box().min.z);
    for Step { body, .. } in steps {
        carve_body(&mut sight, game, body.origin, body.crouched);
        if body.on_ground {
            sight.note(Finding::Floor, upright(body.origin, CELL, feet - FLOOR_THICKNESS, feet));
        } else {
            sight.note(
                Finding::LikelyOpen,
                upright(body.origin, CELL, feet - DEPTH_UNDER_FLIGHT, feet),
            );
        }
    }
    for recording in recordings {
        let followed = recording.followed();
        for id in recording.player_ids().filter(|id| !followed.contains(id)) {
            let track = &recording.player(id).track;
            let living = (0..track.len()).filter(|&row| track.alive[row]);
            living.for_each(|row| {
                carve_body(&mut sight, game, track.origin[row], track.is_crouched(row))
            });
        }
        let flights = recording.projectiles.iter().flat_map(|flight| flight.origin.windows(2));
        flights.for_each(|ends| carve_line(&mut sight, ends[0], ends[1], 0.0));
        // Short of the end, which may be a thin wall.
        lines_of_fire(recording).for_each(|(from, to)| carve_line(&mut sight, from, to, CELL));
    }
    sight
}

fn carve_body(sight: &mut Carving, game: Game, origin: Vec3, crouched: bool) {
    sight.note(Finding::Open, game.posed_box(crouched).moved(origin));
    sight.note(Finding::LikelyOpen, upright(origin, CELL, 0.0, USUAL_CEILING));
}

fn carve_line(sight: &mut Carving, from: Vec3, to: Vec3, margin: f32) {
    let length = from.distance(to).min(LONGEST_LINE) - margin;
    let stride = (to - from).normalize_or_zero() * CELL / 2.0;
    for point in (0..(length * 2.0 / CELL).ceil() as u32).map(|count| from + stride * count as f32)
    {
        sight.note(Finding::Open, upright(point, CELL / 2.0, -4.0, 4.0));
        sight.note(
            Finding::LikelyOpen,
            upright(point, CELL / 2.0, -DEPTH_UNDER_FLIGHT, USUAL_CEILING / 2.0),
        );
    }
}

/// Beams, and the ways of pellets from the player who has just fired them.
fn lines_of_fire(recording: &Recording) -> impl Iterator<Item = (Vec3, Vec3)> {
    let from_gun = |player: PlayerId, time_ms, point: Vec3| {
        let track = &recording.player(player).track;
        let row = track.row_at(time_ms).filter(|&row| track.time_ms[row] + 100 > time_ms)?;
        let muzzle = recording.rules.game.posed_muzzle(track.origin[row], track.is_crouched(row));
        let miss = track.view[row].forward().angle_between(point - muzzle).to_degrees();
        (miss < SPREAD_DEGREES).then_some((muzzle, point))
    };
    recording.events.chunk_by(|one, other| one.time_ms == other.time_ms).flat_map(move |frame| {
        let shooter = frame.iter().find_map(|event| match event.kind {
            EventKind::Shot { player, .. } => Some(player),
            _ => None,
        });
        frame.iter().filter_map(move |&Event { time_ms, kind }| match kind {
            EventKind::Beam { start, end, .. } => Some((start, end)),
            EventKind::Impact { kind: ImpactKind::Pellets, origin } => {
                from_gun(shooter?, time_ms, origin)
            }
            _ => None,
        })
    })
}
