//! Fills in the frames of a match from the few things that a file says about it.
//!
//! The game acts out the logged actions, lands hits only where the file has them, and spreads each
//! correction of place over the frames since the last entry.

use crate::game::{Attack, Contact, Game, STAGE_HALF_WIDTH};
use crate::{Action, ActionEvent, Side, State};
use std::collections::BTreeMap;

/// Where a file has a player.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub x: f32,
    /// How far from `x` the player may really have been.
    pub slack: f32,
    pub y: Option<f32>,
    pub health: Option<f32>,
}

/// What is known of one player on one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cue {
    pub begins: Option<Action>,
    pub is_hit: bool,
    pub mark: Option<Mark>,
}

#[derive(Default)]
pub struct Script {
    cues: BTreeMap<u32, [Cue; 2]>,
}

impl Script {
    pub fn cue(&mut self, frame: u32, side: Side) -> &mut Cue {
        &mut self.cues.entry(frame).or_default()[side.index()]
    }

    /// Acts the script out. Hits land where it says, and only there.
    pub fn perform(&self) -> (Vec<State>, Vec<ActionEvent>) {
        let start_x = Side::BOTH.map(|side| {
            let mark = self.cues.values().find_map(|cues| cues[side.index()].mark);
            mark.map_or(0.0, |mark| mark.x)
        });
        let mut stage = Stage { game: Game::new(start_x), states: vec![], last_marks: [0; 2] };
        for frame in 0..=self.cues.keys().last().copied().unwrap_or(0) {
            stage.act_out(self.cues.get(&frame).copied().unwrap_or_default());
        }
        (stage.states, stage.game.into_events())
    }
}

struct Stage {
    game: Game,
    states: Vec<State>,
    last_marks: [usize; 2],
}

impl Stage {
    fn act_out(&mut self, cues: [Cue; 2]) {
        for (side, contact) in Side::BOTH.map(|side| (side, self.contact(side, &cues))) {
            if let Some((attack, contact)) = contact {
                self.game.connect(side, attack, contact);
            }
        }
        for (side, cue) in Side::BOTH.into_iter().zip(cues) {
            if let Some(mark) = cue.mark {
                self.move_to(side, mark);
            }
            let player = self.game.player_mut(side);
            let rests = matches!(cue.begins, Some(Action::Stand | Action::Crouch));
            player.finishing = rests && !player.action.is_held();
        }
        self.states.push(self.game.state());
        for (side, cue) in Side::BOTH.into_iter().zip(cues) {
            if let Some(action) = cue.begins.filter(|_| self.game.frame() > 0) {
                self.game.begin(side, action);
            }
        }
        self.game.advance();
    }

    fn contact(&self, side: Side, cues: &[Cue; 2]) -> Option<(&'static Attack, Contact)> {
        if cues[side.other().index()].is_hit {
            let attack = Attack::of(self.game.state().player(side).action);
            attack.or(Attack::of(Action::Attack)).map(|attack| (attack, Contact::Hit))
        } else {
            self.game.contact(side).filter(|&(_, contact)| contact == Contact::Blocked)
        }
    }

    /// Puts the player on its mark, and spreads the correction over the frames since the last.
    fn move_to(&mut self, side: Side, mark: Mark) {
        let player = self.game.player_mut(side);
        let x = player.x.clamp(mark.x - mark.slack, mark.x + mark.slack);
        let correction = x - player.x;
        player.x = x;
        player.health = mark.health.unwrap_or(player.health);
        if let Some(y) = mark.y.filter(|_| !player.grounded) {
            player.y = y.max(0.0);
        }
        let last = std::mem::replace(&mut self.last_marks[side.index()], self.states.len());
        let since = &mut self.states[last..];
        let each = correction / since.len() as f32;
        for (count, state) in since.iter_mut().enumerate().skip(1) {
            let x = &mut state.players[side.index()].x;
            *x = (*x + each * count as f32).clamp(-STAGE_HALF_WIDTH, STAGE_HALF_WIDTH);
        }
    }
}
