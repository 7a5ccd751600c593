//! Damage events: from the server's records where the demo has them, and otherwise from what
//! players felt, matched to the hits that could have done it.
//!
//! An explosion is traced to its shot by time of flight and aim, and blood to a beam, shotgun or nail. What
//! was felt is the damage message or a loss of health. A first-person recorder's opponents show neither, so
//! a hit on them must be seen: blood, or an explosion that throws the victim.

use super::blasts::{self, Launch, row_near};
use super::hits::Scene;
use super::notes::Notes;
use super::roster::Cast;
use crate::hits::{Evidence, Hit, Targets};
use crate::sightings::inventory_changes;
use crate::timeline::{Timeline, cheapest};
use fragmime_core::quakeworld::{LIGHTNING_GUN, PLAYER_BOX};
use fragmime_core::{Cause, Event, EventKind, PlayerId, Recording, Vec3, Viewpoint};

/// Damage is felt with the victim's next packet, which can be some frames after the hit.
const FELT_AFTER_MS: u32 = 110;
const FELT_BEFORE_MS: u32 = 45;
/// Stats are resent when lost, so they can trail by this much.
const STATS_LAG_MS: u32 = 300;
/// Each point of damage changes the victim's velocity by this much.
const KNOCK_BACK: f32 = 8.0;

#[derive(Clone, Copy, Debug)]
struct Hurt {
    victim: PlayerId,
    amount: i16,
    /// The server gives the attacker's place for shots that hit at once, and nothing for projectiles.
    from: Option<Vec3>,
}

/// `recording.events` must hold the sounds and impacts.
pub(super) fn find(recording: &Recording, notes: &Notes, cast: &Cast) -> Vec<Event> {
    if !notes.damage.is_empty() {
        // The records name the shooters, so no shot has to be traced.
        return recorded(&scene_with(recording, notes, cast, Timeline::default()));
    }
    let scene = scene(recording, notes, cast);
    let hits = scene.hits();
    let mut events = felt(&scene, &hits);
    if recording.viewpoint != Viewpoint::Server {
        events.extend(seen(recording, &hits, |time_ms, hit| {
            let is_followed = |id| recording.is_followed(id, time_ms);
            let is_felt = is_followed(hit.victim)
                && (recording.viewpoint != Viewpoint::Spectator
                    || recording.inventory_at(hit.victim, time_ms).is_some());
            !is_felt && (is_followed(hit.victim) || hit.attacker.is_some_and(is_followed))
        }));
    }
    events
}

pub(super) fn scene<'a>(recording: &'a Recording, notes: &'a Notes, cast: &'a Cast) -> Scene<'a> {
    // Lightning is traced by its beams.
    let launches = blasts::launches(recording, |weapon| weapon != LIGHTNING_GUN);
    scene_with(recording, notes, cast, launches)
}

fn scene_with<'a>(
    recording: &'a Recording,
    notes: &'a Notes,
    cast: &'a Cast,
    launches: Timeline<Launch>,
) -> Scene<'a> {
    let (targets, blasts) = (Targets::new(recording), blasts::find(recording, &launches));
    Scene { recording, notes, cast, targets, launches, blasts }
}

pub(super) fn recorded(scene: &Scene) -> Vec<Event> {
    let reported = reported_hurts(scene);
    let events = scene.notes.damage.iter().filter_map(|(time_ms, &(record, attacker, victim))| {
        let (victim, attacker) =
            (scene.cast.id(victim)?, attacker.and_then(|seat| scene.cast.id(seat)));
        let (amount, cause, splash) = (record.amount, record.cause, record.splash);
        let reported = || {
            let mut felt = reported.between(time_ms, time_ms + FELT_BEFORE_MS);
            felt.find(|found| found.value.victim == victim)?.value.from
        };
        let from = attacker
            .and_then(|attacker| source(scene, time_ms, victim, attacker, cause).or_else(reported));
        Some(Event {
            time_ms,
            kind: EventKind::Damage { victim, attacker, amount, cause, splash, from },
        })
    });
    events.collect()
}

/// The explosion that did it, or else the attacker's place.
fn source(
    scene: &Scene,
    time_ms: u32,
    victim: PlayerId,
    attacker: PlayerId,
    cause: Cause,
) -> Option<Vec3> {
    let centre = |id| {
        let row = row_near(scene.recording, id, time_ms)?;
        Some(scene.recording.player(id).track.origin[row] + PLAYER_BOX.centre())
    };
    match cause {
        Cause::Weapon(weapon) if scene.recording.rules.game.weapon(weapon).splash > 0.0 => {
            let victim = centre(victim)?;
            let blasts =
                scene.blasts.around(time_ms, FELT_BEFORE_MS).map(|found| found.value.origin);
            cheapest(blasts.map(|origin| (origin.distance(victim), origin)))
        }
        _ => centre(attacker),
    }
}

fn reported_hurts(scene: &Scene) -> Timeline<Hurt> {
    let hurts = scene.notes.felt.iter().filter_map(|(time_ms, felt)| {
        let from = Some(felt.from).filter(|&from| from != Vec3::ZERO);
        Some((time_ms, Hurt { victim: scene.cast.id(felt.seat)?, amount: felt.amount, from }))
    });
    hurts.filter(|(_, hurt)| hurt.amount > 0).collect()
}

/// What was reported, and the losses of health and armour whose report was lost or stripped.
fn hurts(scene: &Scene) -> Timeline<Hurt> {
    let reported = reported_hurts(scene);
    let mut hurts: Vec<_> = reported.iter().map(|(time_ms, hurt)| (time_ms, *hurt)).collect();
    for victim in scene.recording.player_ids() {
        for (time_ms, before, after) in inventory_changes(scene.recording, victim) {
            let (health, armour) = (before.health - after.health, before.armour - after.armour);
            let rotted = health == 1 && armour <= 0 && before.health > 100;
            let mut reports = reported.around(time_ms, STATS_LAG_MS);
            if before.health > 0
                && health > 0
                && !rotted
                && !scene.notes.is_near_start(time_ms, STATS_LAG_MS)
                && !reports.any(|found| found.value.victim == victim)
            {
                hurts.push((time_ms, Hurt { victim, amount: health + armour.max(0), from: None }));
            }
        }
    }
    hurts.into_iter().collect()
}

/// Each hurt is shared among the hits that come nearest to it in time.
pub(super) fn felt(scene: &Scene, hits: &Timeline<Hit>) -> Vec<Event> {
    let hurts = hurts(scene);
    let mut causes: Vec<Vec<&Hit>> = vec![Vec::new(); hurts.len()];
    for (time_ms, hit) in hits.iter() {
        let window = hurts.between(time_ms.saturating_sub(FELT_BEFORE_MS), time_ms + FELT_AFTER_MS);
        let candidates = window.filter(|found| found.value.victim == hit.victim).map(|found| {
            let early = if found.time_ms < time_ms { 3.0 } else { 1.0 };
            let misfit = (f32::from(found.value.amount) - hit.expected).abs().min(60.0) / 2.0;
            (found.time_ms.abs_diff(time_ms) as f32 * early + misfit, found.row)
        });
        if let Some(row) = cheapest(candidates) {
            causes[row].push(hit);
        }
    }
    let mut events = Vec::new();
    for ((time_ms, hurt), mut causes) in hurts.iter().zip(causes) {
        let amount = f32::from(hurt.amount);
        drop_excess(&mut causes, amount);
        let total: f32 = causes.iter().map(|hit| hit.expected).sum();
        let shares = causes.iter().map(|hit| hit.event(amount * hit.expected / total));
        let unexplained = causes.is_empty().then(|| unexplained(scene, time_ms, hurt));
        events.extend(shares.chain(unexplained).map(|kind| Event { time_ms, kind }));
    }
    events
}

/// Leaves out the explosions without which the amount is explained better.
fn drop_excess(causes: &mut Vec<&Hit>, amount: f32) {
    causes.truncate(16);
    loop {
        let total: f32 = causes.iter().map(|hit| hit.expected).sum();
        let misfit = |total: f32| if total > 0.0 { (total / amount).ln().abs() } else { 1.5 };
        let without = causes.iter().enumerate().filter(|(_, hit)| hit.evidence != Evidence::Blood);
        let gains = without.map(|(row, hit)| {
            let doubt = if hit.evidence == Evidence::NearMiss { 0.3 } else { 0.0 };
            (misfit(total - hit.expected) - doubt, row)
        });
        match cheapest(gains.filter(|gain| gain.0 < misfit(total))) {
            Some(row) if causes.len() > 1 || total > amount => _ = causes.remove(row),
            _ => return,
        }
    }
}

/// Without a hit in sight, the direction of the hurt or the victim's cry may still tell.
fn unexplained(scene: &Scene, time_ms: u32, hurt: &Hurt) -> EventKind {
    let Hurt { victim, amount, from } = *hurt;
    let recent = scene.recording.events_in(time_ms.saturating_sub(FELT_AFTER_MS)..time_ms + 1);
    let shooters = recent.iter().take(512).filter_map(|event| match event.kind {
        EventKind::Shot { player, weapon } if player != victim => {
            let row = row_near(scene.recording, player, time_ms)?;
            let miss = scene.recording.player(player).track.origin[row].distance(from?);
            (miss <= 64.0).then_some((miss, (Some(player), Cause::Weapon(weapon))))
        }
        _ => None,
    });
    let (attacker, cause) = cheapest(shooters).unwrap_or((None, hazard(scene, time_ms, hurt)));
    let from = from.filter(|_| attacker.is_some() || cause == Cause::Unknown);
    EventKind::Damage { victim, attacker, amount, cause, splash: false, from }
}

/// A burning player cries out less often than they are hurt. Lava and slime share the cry.
fn hazard(scene: &Scene, time_ms: u32, hurt: &Hurt) -> Cause {
    let cries = scene.notes.cries.around(time_ms, 1000).filter_map(|found| {
        let (apart_ms, &(seat, cause)) = (found.time_ms.abs_diff(time_ms), found.value);
        let fits = apart_ms <= FELT_AFTER_MS || cause == Cause::Lava;
        (fits && scene.cast.id(seat) == Some(hurt.victim)).then_some((apart_ms as f32, cause))
    });
    match cheapest(cries) {
        Some(Cause::Lava) if [4, 8, 12].contains(&hurt.amount) => Cause::Slime,
        cause => cause.unwrap_or(Cause::Unknown),
    }
}

/// The `wanted` hits that can be seen to land, for victims whose feelings the demo does not hold.
pub(super) fn seen(
    recording: &Recording,
    hits: &Timeline<Hit>,
    wanted: impl Fn(u32, &Hit) -> bool,
) -> Vec<Event> {
    let landed = hits.iter().filter(|&(time_ms, hit)| {
        wanted(time_ms, hit)
            && (hit.evidence == Evidence::Blood || was_thrown(recording, time_ms, hit))
    });
    landed.map(|(time_ms, hit)| Event { time_ms, kind: hit.event(hit.expected) }).collect()
}

/// A wall may have been in the way: only knock-back shows that it was not.
fn was_thrown(recording: &Recording, time_ms: u32, hit: &Hit) -> bool {
    let track = &recording.player(hit.victim).track;
    let first = track.row_at(time_ms.saturating_sub(FELT_BEFORE_MS)).unwrap_or(0);
    let last = track.row_at(time_ms + FELT_BEFORE_MS).unwrap_or(0);
    if track.velocity[last].is_none() {
        return hit.evidence != Evidence::NearMiss;
    }
    (first..last).take(16).any(|row| {
        let change =
            track.velocity[row + 1].unwrap_or_default() - track.velocity[row].unwrap_or_default();
        let away = (track.origin[row] - hit.from).normalize_or_zero();
        let died = track.alive[row] && !track.alive[row + 1] && hit.evidence != Evidence::NearMiss;
        died || change.dot(away) >= (0.35 * KNOCK_BACK * hit.expected).clamp(110.0, 250.0)
    })
}
