//! What somebody who watches a player notices at once: the hands, the gaze and the pace.

use super::seconds;
use super::sight::Lookout;
use crate::pace::Pace;
use crate::yardstick::{Pose, pieces};
use fragmime_core::{Delivery, Game, Player, PlayerId, Recording};
use fragmime_world::{Hull, World};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::{AddAssign, Range};

pub(super) const PERIOD_MS: u32 = 50;
/// Less than the smallest turn that a demo can hold.
const REST_DEGREES: f32 = 0.002;
/// A slower turn has no direction to reverse.
const MIN_TURN_DEGREES_S: f32 = 10.0;
const WALL_REACH: f32 = 48.0;
/// Somebody who stays dead for longer has left the keyboard.
const MAX_RESPAWN_MS: u32 = 10_000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Signs {
    pub mouse_rest: Count,
    /// While the player owns the rocket launcher.
    pub heavy_in_hand: Count,
    pub facing_wall: Count,
    /// While no opponent is in view.
    pub view_reversals: Count,
    /// In the order of [`Pace::ALL`].
    pub paces: [Count; 4],
    /// The pairs of forward and sideways speeds that each track's commands hold.
    pub key_values: BTreeMap<(u64, PlayerId), BTreeSet<(i16, i16)>>,
    pub respawns_s: Vec<f32>,
}

/// At how many of the moments looked at something held.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Count {
    pub held: u32,
    pub moments: u32,
}

impl Count {
    pub const MOMENTS_A_SECOND: f32 = 1000.0 / PERIOD_MS as f32;

    pub(super) fn note(&mut self, holds: bool) {
        *self += Self { held: holds.into(), moments: 1 };
    }
}

impl AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.held += other.held;
        self.moments += other.moments;
    }
}

impl Signs {
    pub(super) fn of(
        recording: &Recording,
        id: PlayerId,
        sight: Option<(&World, &Lookout)>,
        span_ms: &Range<u32>,
    ) -> Self {
        let (game, player) = (recording.rules.game, recording.player(id));
        let mut signs = Self { respawns_s: respawns_s(recording, id, span_ms), ..Self::default() };
        let counts = |time_ms| span_ms.contains(&time_ms) && recording.counts(id, time_ms);
        for piece in pieces(&player.track, PERIOD_MS, counts) {
            signs.note_motion(&piece, recording.physics.max_speed);
            signs.note_weapons(&piece, player, game);
            if let Some((world, lookout)) = sight {
                signs.note_gaze(&piece, player, game, world, lookout);
            }
        }
        let commands = player.commands.time_ms.iter().zip(&player.commands.command);
        let sent = commands.filter(|(time_ms, _)| span_ms.contains(time_ms));
        let keys = BTreeSet::from_iter(sent.map(|(_, command)| (command.forward, command.side)));
        if !keys.is_empty() {
            signs.key_values.insert((recording.fingerprint(), id), keys);
        }
        signs
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.mouse_rest += other.mouse_rest;
        self.heavy_in_hand += other.heavy_in_hand;
        self.facing_wall += other.facing_wall;
        self.view_reversals += other.view_reversals;
        self.paces.iter_mut().zip(other.paces).for_each(|(own, theirs)| *own += theirs);
        for (&track, keys) in &other.key_values {
            self.key_values.entry(track).or_default().extend(keys);
        }
        self.respawns_s.extend(&other.respawns_s);
    }

    fn note_motion(&mut self, piece: &[Pose], run_speed: f32) {
        for (from, to) in piece.iter().zip(&piece[1..]) {
            let turn = from.view.turn_to(to.view);
            self.mouse_rest.note(turn.yaw.abs().max(turn.pitch.abs()) < REST_DEGREES);
        }
        // Over two steps, as the timing of a first-person demo's frames jitters.
        for (from, to) in piece.iter().zip(piece.iter().skip(2)) {
            let speed = (to.origin - from.origin).truncate().length() / seconds(2 * PERIOD_MS);
            for (count, pace) in self.paces.iter_mut().zip(Pace::ALL) {
                count.note(Pace::of(speed, run_speed) == pace);
            }
        }
    }

    fn note_weapons(&mut self, piece: &[Pose], player: &Player, game: Game) {
        let Some(launcher) = game.weapon_ids().find(|&id| game.weapon(id).name == "rl") else {
            return;
        };
        let owned = piece.iter().filter_map(|pose| player.inventory.at(pose.time_ms));
        for owned in owned.filter(|owned| owned.weapons.contains(launcher)) {
            let delivery = game.weapon(owned.weapon).delivery;
            let is_heavy = matches!(delivery, Delivery::Beam { .. } | Delivery::Rail { .. });
            self.heavy_in_hand.note(is_heavy || owned.weapon == launcher);
        }
    }

    fn note_gaze(
        &mut self,
        piece: &[Pose],
        player: &Player,
        game: Game,
        world: &World,
        lookout: &Lookout,
    ) {
        let mut direction: Option<bool> = None;
        for (from, to) in piece.iter().zip(&piece[1..]) {
            let row = player.track.row_at(to.time_ms);
            let eye =
                game.posed_eye(to.origin, row.is_some_and(|row| player.track.is_crouched(row)));
            let sight = world.trace(Hull::Point, eye, eye + to.view.forward() * WALL_REACH);
            self.facing_wall.note(sight.fraction < 1.0);

            let rate = (to.view.yaw - from.view.yaw) * Count::MOMENTS_A_SECOND;
            let before = direction;
            direction = (rate.abs() >= MIN_TURN_DEGREES_S).then_some(rate > 0.0);
            if lookout.at(to.time_ms).is_some_and(|glance| glance.target.is_none()) {
                self.view_reversals
                    .note(before.zip(direction).is_some_and(|(before, now)| before != now));
            }
        }
    }
}

/// From each death in the span to the next spawn.
fn respawns_s(recording: &Recording, id: PlayerId, span_ms: &Range<u32>) -> Vec<f32> {
    let track = &recording.player(id).track;
    let changes = (1..track.len()).filter(|&row| track.alive[row] != track.alive[row - 1]);
    let changes = Vec::from_iter(changes);
    let deaths = changes.windows(2).filter(|rows| !track.alive[rows[0]]);
    let times = deaths.map(|rows| (track.time_ms[rows[0]], track.time_ms[rows[1]]));
    let times = times.filter(|it| recording.is_followed_through(id, it.0..it.1));
    let delays = times.filter(|it| span_ms.contains(&it.0)).map(|it| it.1.saturating_sub(it.0));
    delays.filter(|&delay_ms| delay_ms <= MAX_RESPAWN_MS).map(seconds).collect()
}
