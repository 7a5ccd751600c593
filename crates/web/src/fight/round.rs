//! A round under way, and the moments after it.

use super::protocol::{Ending, Figure, Frame, Phase};
use fragmime_fight::game::{Controls, Game};
use fragmime_fight::{Action, Duel, Fighter, Insight, Recording, Settings, Side};

const READY_FRAMES: u32 = 60;
/// Time to get the hands back on the keys.
const RESUME_FRAMES: u32 = 30;
/// Enough for the longest move or fall.
const AFTERMATH_FRAMES: u32 = 75;

pub struct Round {
    duel: Duel,
    names: [String; 2],
    /// It plays the second side. Without it, a person does.
    opponent: Option<Box<dyn Fighter>>,
    ready_frames: u32,
    is_paused: bool,
}

impl Round {
    pub fn new(settings: Settings, names: [String; 2], opponent: Option<Box<dyn Fighter>>) -> Self {
        let duel = Duel::new(settings);
        Self { duel, names, opponent, ready_frames: READY_FRAMES, is_paused: false }
    }

    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    pub fn phase(&self) -> Phase {
        match self {
            Self { is_paused: true, .. } => Phase::Paused,
            Self { ready_frames: 1.., .. } => Phase::Ready,
            _ if self.duel.is_over() => Phase::Over,
            _ => Phase::Fighting,
        }
    }

    pub fn set_paused(&mut self, is_paused: bool) {
        if is_paused {
            self.ready_frames = self.ready_frames.max(RESUME_FRAMES);
        }
        self.is_paused = is_paused;
    }

    pub fn step(&mut self, controls: &mut [Controls; 2]) {
        if self.phase() != Phase::Fighting {
            self.ready_frames = self.ready_frames.saturating_sub((!self.is_paused).into());
            return controls.iter_mut().for_each(Controls::forget_taps);
        }
        let requests = Side::BOTH.map(|side| {
            let view = self.duel.view(side);
            match &mut self.opponent {
                Some(fighter) if side == Side::Second => fighter.act(&view),
                _ => controls[side.index()].request(&view.own),
            }
        });
        self.duel.step(requests);
    }

    pub fn frame(&self) -> Frame {
        Frame {
            phase: self.phase(),
            frames_left: self.duel.frames_left(),
            players: figures(self.duel.game()),
            insight: self.opponent.as_ref().map(|it| it.insight()).unwrap_or_default(),
        }
    }

    /// `None` while it is undecided.
    pub fn ending(&self) -> Option<Ending> {
        match self.duel.frames_left() {
            0 => Some(Ending::Time),
            _ => self.duel.is_over().then_some(Ending::Knockout),
        }
    }

    /// There is no recording of a round that was left before any person had moved.
    pub fn end(self) -> (Option<Recording>, Aftermath) {
        let people = [true, self.opponent.is_none()];
        let is_over = self.duel.is_over();
        let game = self.duel.game().clone();
        let aftermath = Aftermath {
            health: game.state().players.map(|player| player.health),
            game,
            round_frames_left: self.duel.frames_left(),
            frames: AFTERMATH_FRAMES,
        };
        let recording = Recording { people: Some(people), ..self.duel.into_recording(self.names) };
        let has_moved = |side: Side| people[side.index()] && recording.of(side).moves() > 0;
        let is_kept = is_over || Side::BOTH.into_iter().any(has_moved);
        (is_kept.then_some(recording), aftermath)
    }
}

/// The frames in which moves and falls run their course, only for show.
pub struct Aftermath {
    game: Game,
    /// As the round ended. Hits that land now do not count.
    health: [f32; 2],
    round_frames_left: u32,
    frames: u32,
}

impl Iterator for Aftermath {
    type Item = Frame;

    fn next(&mut self) -> Option<Frame> {
        self.frames = self.frames.checked_sub(1)?;
        self.game.step([Some(Action::Stand); 2]);
        let mut players = figures(&self.game);
        players.iter_mut().zip(self.health).for_each(|(it, health)| it.state.health = health);
        let (frames_left, insight) = (self.round_frames_left, Insight::default());
        Some(Frame { phase: Phase::Over, frames_left, players, insight })
    }
}

fn figures(game: &Game) -> [Figure; 2] {
    Side::BOTH.map(|side| Figure {
        state: *game.state().player(side),
        hit_box: game.attack_box(side),
        hurt_box: game.hurt_box(side),
    })
}
