//! A match: the countdown, the clock, what each side sees, and the recording.

use crate::game::{FRAMES_A_SECOND, Game};
use crate::{Action, Fighter, Recording, Side, Source, State, View};

/// As in FG, nobody moves for this long.
pub(crate) const COUNTDOWN_FRAMES: u32 = 51;

/// The default is the thesis' match: 20 seconds from -2 and 2, with no knock-out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The length after the countdown.
    pub frames: u32,
    pub start_x: [f32; 2],
    /// How many frames late each side sees its opponent.
    pub delay_frames: [u32; 2],
    /// Whether the match ends when a player has no health left.
    pub knockout: bool,
}

impl Settings {
    pub const LONGEST_SECONDS: f64 = 600.0;
}

impl Default for Settings {
    fn default() -> Self {
        let frames = 20 * FRAMES_A_SECOND;
        Self { frames, start_x: [-2.0, 2.0], delay_frames: [0, 0], knockout: false }
    }
}

/// A match that its owner steps a frame at a time.
#[derive(Clone, Debug)]
pub struct Duel {
    settings: Settings,
    game: Game,
    states: Vec<State>,
}

impl Duel {
    /// A match at the end of its countdown.
    pub fn new(settings: Settings) -> Self {
        let game = Game::new(settings.start_x);
        let mut duel = Self { settings, states: vec![game.state()], game };
        (0..COUNTDOWN_FRAMES).for_each(|_| duel.step([None, None]));
        Side::BOTH.into_iter().for_each(|side| duel.game.begin(side, Action::Stand));
        duel
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn frames_left(&self) -> u32 {
        self.settings.frames.saturating_sub(self.game.frame().saturating_sub(COUNTDOWN_FRAMES))
    }

    pub fn is_over(&self) -> bool {
        let is_out = self.game.state().players.iter().any(|player| player.health <= 0.0);
        self.frames_left() == 0 || (self.settings.knockout && is_out)
    }

    pub fn view(&self, side: Side) -> View {
        let frame = self.game.frame();
        let seen = frame.saturating_sub(self.settings.delay_frames[side.index()]);
        let opponent = *self.states[seen as usize].player(side.other());
        View { opponent, ..self.game.state().view(side, frame) }
    }

    pub fn step(&mut self, requests: [Option<Action>; 2]) {
        self.game.step(requests);
        self.states.push(self.game.state());
    }

    pub fn into_recording(self, names: [String; 2]) -> Recording {
        let (states, events) = (self.states, self.game.into_events());
        Recording {
            source: Source::Played,
            names,
            people: None,
            first_frame: COUNTDOWN_FRAMES,
            states,
            events,
        }
    }
}

/// Plays a match to its end.
pub fn play(fighters: [&mut dyn Fighter; 2], names: [&str; 2], settings: Settings) -> Recording {
    let [first, second] = fighters;
    let mut duel = Duel::new(settings);
    while !duel.is_over() {
        duel.step([first.act(&duel.view(Side::First)), second.act(&duel.view(Side::Second))]);
    }
    duel.into_recording(names.map(String::from))
}
