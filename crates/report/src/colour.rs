use std::fmt;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

impl Colour {
    // Okabe and Ito's palette, which colour-blind readers can tell apart.
    pub const BLUE: Self = Self(0, 114, 178);
    pub const RED: Self = Self(213, 94, 0);
    pub const GREEN: Self = Self(0, 158, 115);
    pub const ORANGE: Self = Self(230, 159, 0);
    pub const PURPLE: Self = Self(204, 121, 167);
    pub const SKY: Self = Self(86, 180, 233);
    pub const YELLOW: Self = Self(240, 228, 66);

    pub const INK: Self = Self(34, 38, 44);
    pub const GREY: Self = Self(120, 126, 134);
    pub const PALE: Self = Self(226, 229, 233);
    /// Behind a marked row of a table.
    pub const MARK: Self = Self(253, 234, 223);
    pub const WHITE: Self = Self(255, 255, 255);

    /// The colour a `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let share = if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) };
        let mix =
            |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// From pale yellow at 0 through red to dark purple at 1.
    pub fn heat(level: f32) -> Self {
        const STOPS: [Colour; 4] =
            [Colour(255, 240, 170), Colour(250, 150, 40), Colour(200, 40, 60), Colour(70, 10, 90)];
        let place = level * 3.0;
        let stop = (place as usize).min(2);
        STOPS[stop].mix(STOPS[stop + 1], place - stop as f32)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
