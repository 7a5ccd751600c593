//! One round, in our game's units and actions.

use super::{Character, Frame, Move};
use crate::game::{FRAMES_A_SECOND, STAGE_HALF_WIDTH};
use crate::{Action, PlayerState, Recording, Side, Source, State, Status};

const STAGE: [f32; 2] = [960.0, 640.0];
/// Across, the stages agree; upwards, the bodies do.
const PIXELS_A_UNIT: [f32; 2] = [STAGE[0] / (2.0 * STAGE_HALF_WIDTH), 100.0];
/// Some replays count health down from 0, so the round's start tells nothing of the whole.
const USUAL_HEALTH: f32 = 400.0;

pub fn recording(frames: &[Frame], names: [String; 2]) -> Recording {
    let [first, second] =
        Side::BOTH.map(|side| track(&Vec::from_iter(frames.iter().map(|it| it.of(side)))));
    let states = first.into_iter().zip(second).map(|pair| State { players: pair.into() });
    Recording::from_states(Source::FightingIce, names, states.collect())
}

fn track(characters: &[&Character]) -> Vec<PlayerState> {
    let start = f32::from(characters[0].hp);
    let whole = if start >= 10.0 { start } else { USUAL_HEALTH };
    let mut track: Vec<PlayerState> = Vec::new();
    for (frame, now) in characters.iter().enumerate() {
        let health = PlayerState::FULL_HEALTH * (1.0 - (start - f32::from(now.hp)) / whole);
        let placed = PlayerState { health, ..placed(now) };
        let earlier = characters[frame.saturating_sub(1)];
        let state = acting(placed, track.last().unwrap_or(&placed), now, earlier);
        if let Some(last) = track.last_mut() {
            rest_between(last, &state);
        }
        track.push(state);
    }
    track
}

fn placed(character: &Character) -> PlayerState {
    let a_second = |speed: i16| f32::from(speed) * FRAMES_A_SECOND as f32;
    let x = character.middle() / PIXELS_A_UNIT[0] - STAGE_HALF_WIDTH;
    let y = ((STAGE[1] - f32::from(character.bottom)) / PIXELS_A_UNIT[1]).max(0.0);
    PlayerState {
        y,
        vx: a_second(character.speed_x) / PIXELS_A_UNIT[0],
        vy: -a_second(character.speed_y) / PIXELS_A_UNIT[1],
        grounded: y == 0.0,
        ..PlayerState::standing(x, character.front)
    }
}

/// Gives `placed` its action and its status.
fn acting(
    placed: PlayerState,
    before: &PlayerState,
    now: &Character,
    earlier: &Character,
) -> PlayerState {
    let is_hurt = now.hp < earlier.hp;
    let goes_on = now.action == earlier.action && now.remaining_frames <= earlier.remaining_frames;
    let (action, status) = match now.action {
        Move::Chosen(action) if action.is_block() && is_hurt => (action, Status::FreshBlock),
        Move::Struck | Move::Down if is_hurt => (Action::Stand, Status::FreshHit),
        Move::Struck => (Action::Stand, Status::Hit),
        Move::Down => (Action::Stand, Status::KnockdownHit),
        Move::Flying if before.status.is_hit() => (Action::Stand, Status::Hit),
        Move::Flying if before.action.is_jump() => (before.action, Status::Air),
        Move::Flying | Move::Landing => (before.action, Status::Recovery),
        Move::Chosen(action) if goes_on && before.status == Status::of(action) => {
            (if before.action.mirrored() == action { before.action } else { action }, before.status)
        }
        Move::Chosen(action) => {
            (if now.front { action } else { action.mirrored() }, Status::of(action))
        }
    };
    let is_again = status == Status::FreshHit || (now.action.is_attack() && !goes_on);
    let is_new = action != before.action || is_again;
    let action_frames = if is_new { 1 } else { before.action_frames + 1 };
    PlayerState { action, status, action_frames, ..placed }
}

/// In our game a move ends in standing or crouching, from which the next action is chosen.
/// FightingICE goes straight on, so the move's last frame is shown as that rest.
fn rest_between(last: &mut PlayerState, next: &PlayerState) {
    let is_chosen = next.action_frames == 1 && !next.status.is_hit() && !next.action.is_tech();
    let rest = if next.action == Action::LowAttack { Action::Crouch } else { Action::Stand };
    if is_chosen && last.grounded && !last.is_free() && next.action != rest {
        (last.action, last.status, last.action_frames) = (rest, Status::of(rest), 1);
    }
}
