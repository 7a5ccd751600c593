//! What a utility function can read.

use crate::game::{FRAMES_A_SECOND, STAGE_HALF_WIDTH};
use crate::{Action, Status, View};
use std::ops::Index;

macro_rules! inputs {
    ($($variant:ident $name:literal $meaning:literal,)*) => {
        /// The first six are those of Chen et al.; the others only our game knows.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Input { $($variant),* }

        impl Input {
            pub const ALL: [Self; [$($name),*].len()] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Self::$variant => $meaning),* }
            }
        }
    };
}

inputs! {
    Health "health" "0.5 when level, 1 when a whole bar ahead, 0 when a whole bar behind",
    Distance "distance" "0 in the same place, 0.27 at the end of reach, 1 when far",
    Speed "speed" "0.5 when the gap holds, more when it closes, less when it opens",
    OpponentAttacking "opponent_attacking" "the opponent is in an attack",
    InRange "in_range" "the opponent is within reach",
    Cornered "cornered" "the fighter is at an end of the stage",
    Close "close" "the opponent is within 1.5 units",
    Far "far" "the opponent is beyond 3 units",
    Standing "standing" "the fighter stands still",
    Crouching "crouching" "it crouches or blocks low",
    Advancing "advancing" "it walks, dashes or jumps towards the opponent",
    Retreating "retreating" "it does so away from the opponent",
    Airborne "airborne" "it is in the air",
    Falling "falling" "it is on the way down",
    Recovered "recovered" "it has just come out of an attack, a jump, a dash or a roll",
    Settled "settled" "its action has lasted 12 frames or more",
    OpponentAirborne "opponent_airborne" "the opponent is in the air",
    OpponentDown "opponent_down" "the opponent is knocked down, or in the first half of getting up",
    OpponentRising "opponent_rising" "the opponent is in the second half of getting up",
    OpponentHigh "opponent_high" "the opponent blocks high",
    OpponentLow "opponent_low" "the opponent blocks low",
}

/// Every input, from 0 to 1. A yes is 1 and a no is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Inputs([f64; Input::ALL.len()]);

impl Inputs {
    pub fn from_fn(value: impl FnMut(Input) -> f64) -> Self {
        Self(Input::ALL.map(value))
    }

    /// `view` has the opponent on the right, and `before` is the action before the current one.
    pub fn in_game(view: &View, before: Action) -> Self {
        const HALF_RISEN_FRAMES: u32 = 16;
        let (View { own, opponent, .. }, paper) = (view, PaperState::in_game(view));
        let is_getting_up = opponent.status == Status::Tech;
        let is_half_up = is_getting_up && opponent.action_frames >= HALF_RISEN_FRAMES;
        Self::from_fn(|input| {
            f64::from(match input {
                Input::Cornered => own.x.abs() > STAGE_HALF_WIDTH - 0.5,
                Input::Close => view.distance() <= 1.5,
                Input::Far => view.distance() > 3.0,
                Input::Standing => own.status == Status::Stand,
                Input::Crouching => own.action.is_crouched(),
                Input::Advancing => own.action.direction() > 0.0,
                Input::Retreating => own.action.direction() < 0.0,
                Input::Airborne => !own.grounded,
                Input::Falling => own.vy < 0.0,
                Input::Recovered => is_just_recovered(view, before),
                Input::Settled => own.action_frames >= 12,
                Input::OpponentAirborne => !opponent.grounded,
                Input::OpponentDown => opponent.status.is_hit() || (is_getting_up && !is_half_up),
                Input::OpponentRising => is_half_up,
                Input::OpponentHigh => opponent.action == Action::StandBlock,
                Input::OpponentLow => opponent.action == Action::CrouchBlock,
                _ => return paper.input(input),
            })
        })
    }
}

pub fn is_just_recovered(view: &View, before: Action) -> bool {
    view.own.action.is_held() && view.own.action_frames <= 1 && !before.is_held()
}

impl Index<Input> for Inputs {
    type Output = f64;

    fn index(&self, input: Input) -> &f64 {
        &self.0[input as usize]
    }
}

/// The state of Chen et al., in FightingICE's units: hit points, pixels and pixels a frame.
/// Each pair is the player's, then the opponent's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PaperState {
    pub health: [f64; 2],
    pub x: [f64; 2],
    pub speed: [f64; 2],
    pub opponent_attacking: bool,
}

impl PaperState {
    pub const FULL_HEALTH: f64 = 400.0;
    pub const REACH: f64 = 245.0;
    pub const STAGE: f64 = 960.0;
    const FARTHEST: f64 = 920.0;
    const FASTEST: f64 = 25.0;
    const CORNER: f64 = 30.0;

    /// Scaled so that the reaches agree, and formulas from one game play in the other.
    fn in_game(View { own, opponent, .. }: &View) -> Self {
        const PIXELS_A_UNIT: f64 = PaperState::REACH / 2.4;
        let pair = |own: f32, other: f32, scale: f64| [own, other].map(|it| f64::from(it) * scale);
        Self {
            health: pair(own.health, opponent.health, Self::FULL_HEALTH / 100.0),
            x: pair(own.x, opponent.x, PIXELS_A_UNIT),
            speed: pair(own.vx, opponent.vx, PIXELS_A_UNIT / f64::from(FRAMES_A_SECOND)),
            opponent_attacking: opponent.action.is_attack(),
        }
    }

    pub fn input(&self, input: Input) -> f64 {
        let lead = |[own, other]: [f64; 2], most: f64| ((own - other) / most + 1.0) / 2.0;
        let gap = (self.x[0] - self.x[1]).abs();
        let value = match input {
            Input::Health => lead(self.health, Self::FULL_HEALTH),
            Input::Distance => gap / Self::FARTHEST,
            Input::Speed => lead(self.speed, Self::FASTEST),
            Input::OpponentAttacking => self.opponent_attacking.into(),
            Input::InRange => (gap <= Self::REACH).into(),
            Input::Cornered => (self.x[0].min(Self::STAGE - self.x[0]) < Self::CORNER).into(),
            _ => 0.0,
        };
        value.clamp(0.0, 1.0)
    }

    pub fn inputs(&self) -> Inputs {
        Inputs::from_fn(|input| self.input(input))
    }
}
