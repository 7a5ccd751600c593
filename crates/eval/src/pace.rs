/// A band of horizontal speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pace {
    Standing,
    Walking,
    Running,
    Faster,
}

impl Pace {
    pub const ALL: [Self; 4] = [Self::Standing, Self::Walking, Self::Running, Self::Faster];

    pub fn of(speed: f32, run_speed: f32) -> Self {
        match speed / run_speed {
            ..0.15 => Self::Standing,
            ..0.8 => Self::Walking,
            ..1.15 => Self::Running,
            _ => Self::Faster,
        }
    }
}
