//! What a server demo would hold of play whose commands are known.

use crate::inverse_dynamics::{
    lives::lives,
    replay::{Sent, replay},
    resample::resample,
    stage::Stage,
};
use fragmime_core::{
    Angles, Event, EventKind, Player, Recording, SoundKind, Step, Track, Vec3, Viewpoint,
};
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;

const PAUSE_BETWEEN_LIVES_MS: u32 = 1000;

/// How a server samples its players.
#[derive(Clone, Copy, Debug)]
pub struct Sampling {
    pub hz: f32,
    /// The standard deviation of the time that a frame really shows.
    pub jitter_ms: f32,
}

/// Both on the clock of the commands' own lengths, which is the clock that physics runs by.
pub(super) struct Degraded {
    /// Holds only the one player.
    pub recording: Recording,
    pub truth: Vec<Vec<Step>>,
    /// The position before every command.
    pub exact: Track,
}

pub(super) fn degrade(stage: &Stage, sampling: Sampling) -> Degraded {
    let mut lives: Vec<Vec<Sent>> =
        lives(stage).iter().filter_map(|life| replay(stage, life)).collect();
    let mut clock_ms = 0;
    for life in &mut lives {
        for Sent { step, .. } in life {
            step.time_ms = clock_ms;
            clock_ms += u32::from(step.command.msec);
        }
        clock_ms += PAUSE_BETWEEN_LIVES_MS;
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut track, mut exact) = (Track::default(), Track::default());
    lives.iter().for_each(|life| sample(life, sampling, &mut rng, &mut track));
    let sent = lives.concat();
    for Sent { step, .. } in &sent {
        push_row(&mut exact, step.time_ms, step.body.origin, step.command.view);
    }
    let mut movers = stage.recording.movers.clone();
    for time_ms in movers.iter_mut().flat_map(|mover| &mut mover.time_ms) {
        *time_ms = retimed(&sent, *time_ms);
    }
    let recording = Recording {
        map: stage.recording.map.clone(),
        variant: None,
        viewpoint: Viewpoint::Server,
        duration_ms: clock_ms,
        match_ms: 0..clock_ms,
        events: events(stage, &sent, &track),
        players: vec![Player { track, ..Player::default() }],
        items: Vec::new(),
        projectiles: Vec::new(),
        movers,
        ..*stage.recording
    };
    Degraded { recording, truth: lives.iter().map(|life| resample(stage, life)).collect(), exact }
}

fn retimed(sent: &[Sent], shown_ms: u32) -> u32 {
    let next = sent.partition_point(|sent| sent.shown_ms < shown_ms);
    sent.get(next).map_or(u32::MAX, |sent| sent.step.time_ms)
}

fn sample(life: &[Sent], sampling: Sampling, rng: &mut impl Rng, track: &mut Track) {
    let (start_ms, end_ms) = (life[0].step.time_ms, life[life.len() - 1].step.time_ms);
    let frames = (0..).map(|frame| start_ms + (frame as f32 * 1000.0 / sampling.hz) as u32);
    for time_ms in frames.take_while(|&time_ms| time_ms < end_ms) {
        let shown_ms = time_ms as f32 + rng.sample::<f32, _>(StandardNormal) * sampling.jitter_ms;
        let next = life.partition_point(|sent| sent.step.time_ms as f32 <= shown_ms);
        let index = next.clamp(1, life.len() - 1) - 1;
        let (step, before) = (life[index].step, life[index.max(1) - 1].step);
        let share = (shown_ms - step.time_ms as f32) / f32::from(step.command.msec.max(1));
        let share = if step.teleported { 0.0 } else { share.clamp(0.0, 1.0) };
        let origin = step.body.origin.lerp(life[index + 1].step.body.origin, share);
        let view_before = if before.teleported { step } else { before }.command.view;
        let view = view_before.lerp(step.command.view, share);
        push_row(track, time_ms, (origin * 8.0).trunc() / 8.0, view);
    }
}

fn push_row(track: &mut Track, time_ms: u32, origin: Vec3, view: Angles) {
    track.time_ms.push(time_ms);
    track.origin.push(origin);
    track.view.push(view);
    track.velocity.push(None);
    track.alive.push(true);
    track.powerups.push(Default::default());
    track.after_command.push(None);
}

/// Damage, jump sounds and teleports, each in the first frame after it happened.
fn events(stage: &Stage, sent: &[Sent], track: &Track) -> Vec<Event> {
    let player = Default::default();
    let damage = stage.recording.events.iter().filter_map(|event| {
        let mut kind = event.kind;
        let EventKind::Damage { victim, attacker, .. } = &mut kind else { return None };
        let is_own = *victim == stage.id;
        (*victim, *attacker) = (player, None);
        is_own.then(|| (retimed(sent, event.time_ms), kind))
    });
    let jumps = sent.iter().filter(|sent| sent.jumped).map(|Sent { step, .. }| {
        let (kind, origin) = (SoundKind::Jump, step.body.origin);
        (step.time_ms + 1, EventKind::Sound { player: Some(player), kind, origin })
    });
    let teleports = sent.iter().filter(|sent| sent.step.teleported).map(|Sent { step, .. }| {
        (step.time_ms + u32::from(step.command.msec), EventKind::Teleport { player })
    });
    let in_frame = |(happened_ms, kind)| {
        let frame = track.time_ms.partition_point(|&time_ms| time_ms < happened_ms);
        Some(Event { time_ms: *track.time_ms.get(frame)?, kind })
    };
    let mut events: Vec<Event> =
        damage.chain(jumps).chain(teleports).filter_map(in_frame).collect();
    events.sort_by_key(|event| event.time_ms);
    events
}
