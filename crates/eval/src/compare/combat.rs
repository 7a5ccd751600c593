//! Shots, damage and fights.

use super::appearance::{Block, Subject};
use super::counts::{Circumstance, Count, Counts};
use crate::behaviour::{Reach, Shot};
use fragmime_core::{Cause, Event, EventKind, PlayerId, Recording};

/// A killing shot's target is dead by the frame that reports it, so places are from this much earlier.
const LOOK_BACK_MS: u32 = 100;
const HALF_VIEW_DEGREES: f32 = 50.0;
/// Two players who do not hurt each other for this long have ended a fight.
const LULL_MS: u32 = 3000;
/// More than a jump.
const HIGH_GROUND: f32 = 64.0;

pub(super) fn note_shots(subject: &Subject, shots: &[Shot], counts: &mut Counts) {
    let Subject { recording, span_ms, .. } = subject;
    for shot in shots.iter().filter(|shot| span_ms.contains(&shot.time_ms)) {
        let reach = shot.reach.unwrap_or_else(|| reach_without_walls(subject, shot.time_ms));
        let seconds = f64::from(recording.rules.game.weapon(shot.weapon).refire_ms) / 1000.0;
        for reach in [None, Some(reach)] {
            counts.add(Count::FiringSeconds(None, reach), seconds);
            counts.add(Count::FiringSeconds(Some(shot.weapon), reach), seconds);
            if let Some(is_hit) = shot.hurt_opponent {
                counts.add(Count::Shots(shot.weapon, reach), 1);
                counts.add(Count::Hits(shot.weapon, reach), is_hit);
            }
        }
    }
}

/// `losses` has the damage of each of the recording's events, without the overkill.
pub(super) fn note_damage(subject: &Subject, losses: &[Option<i16>], counts: &mut Counts) {
    let Subject { recording, id, span_ms } = subject;
    let earlier = recording.events_in(0..span_ms.start).len();
    for (event, loss) in recording.events_in(span_ms.clone()).iter().zip(&losses[earlier..]) {
        let EventKind::Damage { victim, attacker: Some(attacker), cause: Cause::Weapon(_), .. } =
            event.kind
        else {
            continue;
        };
        let count = match (attacker == *id, victim == *id) {
            (true, true) => Count::DamageToSelf,
            (true, _) if subject.is_opponent(victim) => Count::DamageDealt,
            (_, true) if subject.is_opponent(attacker) => Count::DamageTaken,
            _ => continue,
        };
        counts.add(count, loss.unwrap_or(0).max(0));
    }
}

/// The range of the opponent who is nearest to the crosshair, hidden or not.
fn reach_without_walls(subject: &Subject, time_ms: u32) -> Reach {
    let track = &subject.recording.player(subject.id).track;
    let Some(row) = track.row_at(time_ms) else { return Reach::Unseen };
    let opponents = subject.recording.player_ids().filter(|&other| subject.is_opponent(other));
    let offsets = opponents.filter_map(|other| {
        let earlier = || subject.position(other, time_ms.saturating_sub(LOOK_BACK_MS));
        let offset = subject.position(other, time_ms).or_else(earlier)? - track.origin[row];
        Some((offset.angle_between(track.view[row].forward()).to_degrees(), offset.length()))
    });
    let in_view = offsets.filter(|(degrees, _)| *degrees <= HALF_VIEW_DEGREES);
    Reach::at(in_view.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, distance)| distance))
}

pub(super) fn note_outcomes(subject: &Subject, block: &mut Block) {
    let me = subject.id;
    for &Event { time_ms, kind } in subject.recording.events_in(subject.span_ms.clone()) {
        match kind {
            EventKind::Death { victim, killer, .. } if victim == me => {
                block.counts.add(Count::Deaths, 1);
                if let Some(killer) = killer.filter(|&killer| subject.is_opponent(killer)) {
                    note_fight(subject, killer, time_ms, false, block);
                }
            }
            EventKind::Death { victim, killer, cause }
                if killer == Some(me) && subject.is_opponent(victim) =>
            {
                block.counts.add(Count::Kills(None), 1);
                if let Cause::Weapon(weapon) = cause {
                    block.counts.add(Count::Kills(Some(weapon)), 1);
                }
                note_fight(subject, victim, time_ms, true, block);
            }
            _ => {}
        }
    }
}

/// A fight is an exchange of hits that ends in a kill.
fn note_fight(subject: &Subject, rival: PlayerId, end_ms: u32, is_won: bool, block: &mut Block) {
    let (pair, counts) = ([subject.id, rival], &mut block.counts);
    counts.add_fight(Circumstance::Any, is_won);
    let track = &subject.recording.player(subject.id).track;
    let place = track.row_at(end_ms.saturating_sub(LOOK_BACK_MS)).map(|row| track.origin[row]);
    block.fights.extend(place.filter(|at| at.is_finite()).map(|at| (at, is_won)));

    let Some((first_ms, opener)) = first_hit(subject.recording, pair, end_ms) else { return };
    counts.add(Count::FightsWithOpening, 1);
    if opener == subject.id {
        counts.add_fight(Circumstance::HitFirst, is_won);
    }
    let before_ms = first_ms.saturating_sub(LOOK_BACK_MS);
    if let [Some(own), Some(theirs)] = pair.map(|player| subject.position(player, before_ms)) {
        let height = match own.z - theirs.z {
            rise if rise > HIGH_GROUND => Circumstance::Above,
            rise if rise < -HIGH_GROUND => Circumstance::Below,
            _ => Circumstance::Level,
        };
        counts.add_fight(height, is_won);
    }
    let stack = |player| Some(subject.recording.inventory_at(player, before_ms)?.endurance());
    match pair.map(stack) {
        [Some(own), Some(theirs)] if own > theirs => {
            counts.add_fight(Circumstance::Stronger, is_won)
        }
        [Some(own), Some(theirs)] if own < theirs => counts.add_fight(Circumstance::Weaker, is_won),
        _ => {}
    }
}

/// When the exchange that ended at `end_ms` began, and who hit first.
fn first_hit(recording: &Recording, pair: [PlayerId; 2], end_ms: u32) -> Option<(u32, PlayerId)> {
    let mut first = None;
    let so_far = recording.events_in(recording.match_ms.start..end_ms.saturating_add(1));
    for &Event { time_ms, kind } in so_far.iter().rev() {
        if first.map_or(end_ms, |(first_ms, _)| first_ms) - time_ms > LULL_MS {
            break;
        }
        match kind {
            EventKind::Damage { victim, attacker: Some(attacker), .. }
                if pair == [victim, attacker] || pair == [attacker, victim] =>
            {
                first = Some((time_ms, attacker));
            }
            EventKind::Spawn { player } if pair.contains(&player) && time_ms < end_ms => break,
            _ => {}
        }
    }
    first
}
