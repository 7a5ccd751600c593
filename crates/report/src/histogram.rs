use crate::svg::{self, Svg};
use crate::{Colour, Stroke};

const SIZE: [f32; 2] = [360.0, 220.0];
const LEFT: f32 = 44.0;
const RIGHT: f32 = 344.0;
const TOP: f32 = 48.0;
const BOTTOM: f32 = 180.0;

#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    pub name: &'a str,
    pub colour: Colour,
    pub values: &'a [f32],
}

/// Overlaid histograms of each series' share in a bin. The end bins take in the far tails.
pub fn histograms(title: &str, unit: &str, series: &[Series]) -> Svg {
    let sorted: Vec<Vec<f32>> = series.iter().map(|series| sorted(series.values)).collect();
    let filled = || sorted.iter().filter(|values| !values.is_empty());
    let low = filled().map(|values| values[values.len() / 100]).reduce(f32::min);
    let high = filled().map(|values| values[values.len() * 98 / 100]).reduce(f32::max);
    let across = Axis::covering(low.unwrap_or(0.0), high.unwrap_or(1.0), 7.0);
    let fewest = filled().map(Vec::len).min().unwrap_or(0);
    let bins = across.steps * if fewest < 500 { 4 } else { 10 };
    let percents: Vec<_> = sorted.iter().map(|values| across.percents(values, bins)).collect();
    let up = Axis::covering(0.0, percents.iter().flatten().copied().fold(1.0, f32::max), 4.0);

    let mut body = svg::text([8.0, 16.0], "start", title) + &grid(&across, &up, unit);
    let mut legend_x = LEFT;
    for (series, percents) in series.iter().zip(&percents) {
        body += &bars(percents, &up, series.colour);
        body += &svg::rectangle([legend_x, 26.0], [10.0, 10.0], series.colour, 1.0);
        body += &svg::text([legend_x + 14.0, 35.0], "start", series.name);
        legend_x += 28.0 + svg::text_width(series.name);
    }
    Svg::new(SIZE, title, &body)
}

fn sorted(values: &[f32]) -> Vec<f32> {
    let mut values: Vec<f32> = values.iter().copied().filter(|value| value.is_finite()).collect();
    values.sort_by(f32::total_cmp);
    values
}

fn grid(across: &Axis, up: &Axis, unit: &str) -> String {
    let mut body = svg::text([LEFT.midpoint(RIGHT), BOTTOM + 33.0], "middle", unit);
    for (share, label) in up.ticks() {
        let y = BOTTOM + (TOP - BOTTOM) * share;
        body += &Stroke::new(Colour::PALE, 1.0).along([[LEFT, y], [RIGHT, y]]);
        body += &svg::text([LEFT - 5.0, y + 4.0], "end", &format!("{label}%"));
    }
    for (share, label) in across.ticks() {
        body += &svg::text([LEFT + (RIGHT - LEFT) * share, BOTTOM + 16.0], "middle", &label);
    }
    body
}

fn bars(percents: &[f32], up: &Axis, colour: Colour) -> String {
    let x = |bin: usize| LEFT + (RIGHT - LEFT) * bin as f32 / percents.len() as f32;
    let tops = percents.iter().enumerate().flat_map(|(bin, &percent)| {
        [x(bin), x(bin + 1)].map(|x| [x, BOTTOM + (TOP - BOTTOM) * up.share(percent)])
    });
    let points = svg::points([[LEFT, BOTTOM]].into_iter().chain(tops).chain([[RIGHT, BOTTOM]]));
    format!(
        "<polyline points='{points}' fill='{colour}' fill-opacity='.2' stroke='{colour}' \
         stroke-width='1.5'/>\n"
    )
}

/// A range between round numbers.
#[derive(Debug, PartialEq)]
struct Axis {
    start: f32,
    step: f32,
    steps: usize,
}

impl Axis {
    fn covering(low: f32, high: f32, about_steps: f32) -> Self {
        let span = if high > low { high - low } else { 1.0 };
        let rough = (span / about_steps).clamp(1e-3, 1e30);
        let power = 10f32.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|f| f * power >= rough).unwrap_or(10.0) * power;
        let start = (low / step).floor() * step;
        Self { start, step, steps: (((high - start) / step).ceil() as usize).clamp(1, 12) }
    }

    fn share(&self, value: f32) -> f32 {
        (value - self.start) / (self.step * self.steps as f32)
    }

    fn ticks(&self) -> impl Iterator<Item = (f32, String)> {
        let decimals = (-self.step.log10() - 0.01).ceil().max(0.0) as usize;
        (0..=self.steps).map(move |tick| {
            let value = self.start + self.step * tick as f32;
            (tick as f32 / self.steps as f32, format!("{value:.decimals$}"))
        })
    }

    fn percents(&self, values: &[f32], bins: usize) -> Vec<f32> {
        let mut counts = vec![0usize; bins];
        for &value in values {
            counts[((self.share(value) * bins as f32) as usize).min(bins - 1)] += 1;
        }
        counts.iter().map(|&count| 100.0 * count as f32 / values.len().max(1) as f32).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn axes_end_on_round_numbers_and_tails_fall_in_the_end_bins() {
        let axis = Axis::covering(-13.0, 41.0, 4.0);
        assert_eq!(axis, Axis { start: -20.0, step: 20.0, steps: 4 });
        assert_eq!(axis.percents(&[-500.0, 1.0, 2.0, 500.0], 4), [25.0, 50.0, 0.0, 25.0]);
    }

    #[test]
    fn empty_and_constant_series_are_drawn() {
        for values in [&[][..], &[3.0; 5], &[f32::NAN]] {
            let series = Series { name: "a<b", colour: Colour::RED, values };
            let svg = histograms("speed", "units/s", &[series]).to_string();
            assert!(svg.contains("a&lt;b") && !svg.contains("NaN"), "{svg}");
        }
    }
}
