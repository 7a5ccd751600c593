//! Other players and their missiles. Opponents are known one reaction delay late.

use super::schema::group;
use super::{Frame, SPEED, fade, saturate};
use crate::memory::{Moment, Target};
use crate::policy::{DECISION_S, PITCH, YAW};
use crate::tactics::Suspect;
use crate::weapons::{LAUNCHER, slots};
use fragmime_core::{Angles, Delivery, Vec3};

group! {
    /// The opponent in contact who is nearest to the crosshair. Errors are turns from the view.
    Opponent {
        /// 1 if the opponent is in view, and if no wall lies between.
        even in_sight: f32,
        even has_line: f32,
        /// 1 if they have just come into sight, or left it.
        even novelty: f32,
        /// Their distance, fading from 1 to 0, and on a log scale.
        even nearness: f32,
        even distance: f32,
        /// How far they are above the player, and above the floor.
        even height: f32,
        even above_floor: f32,
        /// 1 if they have a powerup.
        even empowered: f32,
        /// The turn that would aim at them, on the scale of turns.
        odd yaw_error: f32,
        even pitch_error: f32,
        /// The same turn, linear.
        odd wide_yaw_error: f32,
        even wide_pitch_error: f32,
        /// How far the crosshair passes them by, on a log scale.
        even miss: f32,
        /// How their bearing changes in a decision, and the error by then.
        odd yaw_drift: f32,
        even pitch_drift: f32,
        odd next_yaw_error: f32,
        even next_pitch_error: f32,
        /// The turn to where their feet will be when a rocket gets there, and the miss.
        odd lead_yaw_error: f32,
        even lead_pitch_error: f32,
        even lead_miss: f32,
        /// How near to them a rocket that is fired now would burst or pass.
        even blast: f32,
        /// Their velocity as the player sees it, and its sideways part a moment ago.
        even away: f32,
        odd left: f32,
        even climb: f32,
        odd earlier_left: f32,
    }
}

impl Opponent {
    pub fn of(
        Moment { seen, terrain, .. }: Moment,
        frame: Frame,
        target: &Target,
        impact: Vec3,
    ) -> Self {
        let (game, body) = (terrain.game(), &seen.body);
        let offset = target.origin - game.posed_muzzle(body.origin, body.crouched);
        let (range, bearing) = (offset.length(), Angles::along(offset));
        let later = Angles::along(offset + (target.velocity - body.velocity) * DECISION_S);
        let rocket = slots(game)[LAUNCHER].map(|weapon| game.weapon(weapon).delivery);
        let flight_s =
            if let Some(Delivery::Missile { speed }) = rocket { range / speed } else { 0.0 };
        let feet = Vec3::Z * (game.player_box().min.z - target.above_floor.min(48.0));
        let ahead = offset + target.course() * flight_s.min(0.8);
        let lead = Angles::along(ahead + feet);
        let burst = impact - target.origin + offset;
        let passing = ahead.distance(burst.clamp_length_max(ahead.length()));
        let [error, next, lead] = [bearing, later, lead].map(|it| seen.view.turn_to(it));
        let drift = bearing.turn_to(later);
        let theirs = Frame { heading: bearing.heading(), ..frame };
        let velocity = theirs.local(target.velocity) / SPEED;
        let miss =
            |error: Angles| (1.0 + error.yaw.hypot(error.pitch).to_radians() * range / 16.0).ln();
        Self {
            in_sight: target.in_sight.into(),
            has_line: terrain.has_line(body.origin, target.origin).into(),
            novelty: fade(target.age_s, 0.3),
            nearness: fade(range, 400.0),
            distance: (range.max(32.0) / 32.0).ln(),
            height: saturate(target.origin.z - body.origin.z, 128.0),
            above_floor: saturate(target.above_floor, 48.0),
            empowered: target.is_empowered.into(),
            yaw_error: YAW.squash(error.yaw / 3.0),
            pitch_error: PITCH.squash(error.pitch / 3.0),
            wide_yaw_error: error.yaw / 45.0,
            wide_pitch_error: error.pitch / 20.0,
            miss: miss(error),
            yaw_drift: YAW.squash(drift.yaw),
            pitch_drift: PITCH.squash(drift.pitch),
            next_yaw_error: YAW.squash(next.yaw),
            next_pitch_error: PITCH.squash(next.pitch),
            lead_yaw_error: YAW.squash(lead.yaw / 3.0),
            lead_pitch_error: PITCH.squash(lead.pitch / 3.0),
            lead_miss: miss(lead),
            blast: fade(ahead.distance(burst), 110.0).max(fade(passing, 28.0)),
            away: velocity.x,
            left: velocity.y,
            climb: velocity.z,
            earlier_left: theirs.local(target.earlier_velocity).y / SPEED,
        }
    }
}

group! {
    /// The threatened doorway, and the likeliest place of the opponent who was last heard of.
    Expectation {
        /// How likely an opponent is at the doorway that is most threatened.
        even confidence: f32,
        /// That doorway's direction, the turn to it, and its distance on a log scale.
        even door_forward: f32,
        odd door_left: f32,
        odd door_yaw_error: f32,
        even door_pitch_error: f32,
        even door_distance: f32,
        /// 1 if an opponent has just been seen or heard.
        even freshness: f32,
        /// The direction and nearness of their likeliest place.
        even forward: f32,
        odd left: f32,
        even nearness: f32,
        /// The turn to it, if the news is fresh.
        odd yaw_error: f32,
        even pitch_error: f32,
        /// How soon they could be in sight, if the news is fresh.
        even imminence: f32,
        /// How near the crosshair points to the doorway, and the chance that somebody is near where it points.
        even door_blast: f32,
        even blast: f32,
        /// Whether they are thought to be armed, and their endurance.
        even strength: [f32; 2],
        /// 1 if they have just spawned.
        even just_spawned: f32,
        /// How many opponents are known of, on a log scale.
        even crowd: f32,
    }
}

impl Expectation {
    pub fn of(Moment { seen, memory, terrain }: Moment, frame: Frame, impact: Vec3) -> Self {
        let Some(beliefs) = &memory.beliefs else { return Self::default() };
        let (threat, Suspect { node, age_s, estimate }) =
            (beliefs.threat(), beliefs.latest(seen.time_ms));
        let offset = threat.origin - terrain.game().eye(frame.origin);
        let (error, door) = (seen.view.turn_to(Angles::along(offset)), frame.toward(threat.origin));
        let (place, freshness) = (terrain.graph.origin(node), fade(age_s, 1.5));
        let toward = frame.toward(place) * freshness;
        let turn = seen.view.turn_to(Angles::along(place - terrain.game().eye(frame.origin)));
        Self {
            confidence: threat.confidence.min(1.0).sqrt(),
            door_forward: door.x,
            door_left: door.y,
            door_yaw_error: YAW.squash(error.yaw / 10.0),
            door_pitch_error: PITCH.squash(error.pitch / 10.0),
            door_distance: (offset.length().max(32.0) / 300.0).ln(),
            freshness,
            forward: toward.x,
            left: toward.y,
            nearness: fade(place.distance(frame.origin), 500.0),
            yaw_error: YAW.squash(turn.yaw / 10.0) * freshness,
            pitch_error: PITCH.squash(turn.pitch / 10.0) * freshness,
            imminence: terrain.outlook(memory.node).doorways[node.index()].1 * freshness,
            door_blast: fade(impact.distance(threat.origin), 120.0),
            blast: beliefs.mass_near(impact, 200.0, terrain).min(1.0).sqrt(),
            strength: estimate.strength(seen.time_ms),
            just_spawned: fade(estimate.life_s(seen.time_ms), 4.0),
            crowd: (beliefs.len() as f32).ln(),
        }
    }
}

group! {
    Danger {
        /// 1 just after a hit, and where it came from.
        even hurt: f32,
        even hurt_forward: f32,
        odd hurt_left: f32,
        /// How near the worst missile will come, and on which side.
        even missile: f32,
        even missile_forward: f32,
        odd missile_left: f32,
    }
}

impl Danger {
    pub fn of(Moment { seen, memory, terrain }: Moment, frame: Frame) -> Self {
        let sightings = &memory.sightings;
        let (hurt, from) = sightings.hurt.map_or((0.0, None), |(then_ms, from)| {
            (fade(seen.time_ms.saturating_sub(then_ms) as f32, 600.0), from)
        });
        let from = from.map(|from| frame.toward(from) * hurt).unwrap_or_default();
        let explosives =
            sightings.missiles.iter().filter(|it| terrain.game().weapon(it.weapon).splash > 0.0);
        let approaches = explosives.filter_map(|missile| {
            let (offset, speed) = (missile.origin - frame.origin, missile.velocity.length());
            let closest_s = -offset.dot(missile.velocity) / (speed * speed).max(1.0);
            // A slow grenade is a danger where it lies.
            (closest_s >= 0.0 || speed < SPEED)
                .then(|| offset + missile.velocity * closest_s.clamp(0.0, 1.0))
        });
        let worst = approaches.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let missile = worst.map_or(0.0, |miss| fade(miss.length(), 120.0));
        let miss = frame.local(worst.unwrap_or_default());
        Self {
            hurt,
            hurt_forward: from.x,
            hurt_left: from.y,
            missile,
            missile_forward: saturate(miss.x, 30.0) * missile,
            missile_left: saturate(miss.y, 30.0) * missile,
        }
    }
}

group! {
    Team {
        /// The directions of teammates, the nearer the stronger.
        even forward: f32,
        odd left: f32,
        /// How many are in the line of fire.
        even in_the_way: f32,
    }
}

impl Team {
    pub fn of(Moment { seen, memory, .. }: Moment, frame: Frame) -> Self {
        let mut team = Self::default();
        for (mate, freshness) in memory.teammates.seen(seen.time_ms) {
            let (offset, weight) = (frame.local(mate - frame.origin), freshness.powi(8));
            let pull = frame.toward(mate) * fade(offset.length(), 150.0) * weight;
            (team.forward, team.left) = (team.forward + pull.x, team.left + pull.y);
            team.in_the_way += f32::from(offset.x > 0.0) * fade(offset.y, 48.0) * weight;
        }
        team
    }
}
