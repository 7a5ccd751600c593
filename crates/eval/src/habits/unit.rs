use super::Spread;
use crate::Interval;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    /// From 0 to 1.
    Share,
    Seconds,
    Degrees,
    /// For each minute alive.
    PerMinute,
    PerSecond,
    MapUnits,
    Count,
}

impl Unit {
    pub fn show(self, value: f32) -> String {
        self.number(value) + self.suffix()
    }

    pub fn show_range(self, spread: Spread) -> String {
        let (low, high) = (self.number(spread.low), self.number(spread.high));
        if low == high { high + self.suffix() } else { format!("{low} to {high}{}", self.suffix()) }
    }

    /// The value, with its interval in brackets.
    pub fn show_with(self, value: f32, interval: Option<Interval>) -> String {
        format!("{} {}", self.show(value), self.brackets(interval)).trim_end().into()
    }

    pub(crate) fn brackets(self, interval: Option<Interval>) -> String {
        let ends = |it: Interval| format!("[{}, {}]", self.number(it.low), self.number(it.high));
        interval.map(ends).unwrap_or_default()
    }

    fn number(self, value: f32) -> String {
        match self {
            Self::Share if value > 0.0 && value < 0.0995 => format!("{:.1}", value * 100.0),
            Self::Share => format!("{:.0}", value * 100.0),
            Self::MapUnits | Self::Count => format!("{value:.0}"),
            Self::Seconds | Self::PerMinute | Self::PerSecond if value < 10.0 => {
                format!("{value:.2}")
            }
            Self::Seconds | Self::PerMinute | Self::PerSecond | Self::Degrees => {
                format!("{value:.1}")
            }
        }
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Share => "%",
            Self::Seconds => " s",
            Self::Degrees => "°",
            Self::PerMinute => " a minute",
            Self::PerSecond => " a second",
            Self::MapUnits => " units",
            Self::Count => "",
        }
    }
}
