use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Place,
    Speed,
    Turn,
    Slip,
    Pitch,
    Climb,
}

impl Measure {
    pub const ALL: [Self; 6] =
        [Self::Place, Self::Speed, Self::Turn, Self::Slip, Self::Pitch, Self::Climb];

    pub fn name(self) -> &'static str {
        match self {
            Self::Place => "place",
            Self::Speed => "speed",
            Self::Turn => "turn",
            Self::Slip => "slip",
            Self::Pitch => "pitch",
            Self::Climb => "climb",
        }
    }

    pub fn quantity(self) -> &'static str {
        match self {
            Self::Place => "Where the time is spent",
            Self::Speed => "Horizontal speed",
            Self::Turn => "Rate of turning",
            Self::Slip => "Angle between view and travel",
            Self::Pitch => "Pitch of the view (positive is down)",
            Self::Climb => "Vertical speed",
        }
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Place => "units",
            Self::Speed | Self::Climb => "units/s",
            Self::Turn => "degrees/s",
            Self::Slip | Self::Pitch => "degrees",
        }
    }
}
