//! Flat shapes as pixels.

use fragmime_core::Vec2;
use fragmime_report::Colour;
use std::f32::consts::TAU;

/// A simple picture of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Red, green and blue for each pixel, row by row from the top.
    pub pixels: Vec<u8>,
}

/// A picture of a part of the world, with +Y up.
#[derive(Clone)]
pub(crate) struct Canvas {
    pub picture: Picture,
    centre: Vec2,
    /// Pixels for a unit.
    scale: f32,
}

impl Canvas {
    /// Shows all from `min` to `max`.
    pub fn new([width, height]: [usize; 2], (min, max): (Vec2, Vec2), ground: Colour) -> Self {
        let scale = (Vec2::new(width as f32, height as f32) / (max - min)).min_element();
        let pixels = [ground.0, ground.1, ground.2].repeat(width * height);
        Self { picture: Picture { width, height, pixels }, centre: min.midpoint(max), scale }
    }

    pub fn units(&self, pixels: f32) -> f32 {
        pixels / self.scale
    }

    /// Fills a convex polygon.
    pub fn polygon(&mut self, corners: &[Vec2], Colour(red, green, blue): Colour) {
        let Picture { width, height, ref mut pixels } = self.picture;
        let middle = Vec2::new(width as f32, height as f32) / 2.0;
        let pixel = |it: &Vec2| middle + (*it - self.centre) * Vec2::new(self.scale, -self.scale);
        let corners = Vec::from_iter(corners.iter().map(pixel));
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        for row in covered(corners.iter().map(|it| it.y), height) {
            let y = row as f32 + 0.5;
            let crossing = edges.clone().filter(|(from, to)| (from.y <= y) != (to.y <= y));
            let xs = crossing.map(|(from, to)| from.lerp(*to, (y - from.y) / (to.y - from.y)).x);
            for column in covered(xs, width) {
                pixels[(row * width + column) * 3..][..3].copy_from_slice(&[red, green, blue]);
            }
        }
    }

    pub fn rectangle(&mut self, min: Vec2, max: Vec2, colour: Colour) {
        self.polygon(&[min, min.with_x(max.x), max, min.with_y(max.y)], colour);
    }

    pub fn dot(&mut self, centre: Vec2, radius: f32, colour: Colour) {
        let corner = |at: usize| centre + Vec2::from_angle(at as f32 * TAU / 12.0) * radius;
        self.polygon(&std::array::from_fn::<_, 12, _>(corner), colour);
    }
}

/// The pixels, of `count`, whose middles lie between the least and the most of `ends`.
fn covered(ends: impl Iterator<Item = f32>, count: usize) -> std::ops::Range<usize> {
    let (least, most) = ends.fold((f32::MAX, f32::MIN), |(a, b), it| (a.min(it), b.max(it)));
    least.round() as usize..count.min(most.round() as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn north_is_up_and_shapes_are_cut_at_the_border() {
        let mut canvas = Canvas::new([4, 2], (Vec2::ZERO, Vec2::new(40.0, 20.0)), Colour(0, 0, 0));
        canvas.rectangle(Vec2::new(20.0, 10.0), Vec2::splat(1e6), Colour(1, 1, 1));
        canvas.dot(Vec2::NAN, 5.0, Colour(2, 2, 2));
        let reds = Vec::from_iter(canvas.picture.pixels.into_iter().step_by(3));
        assert_eq!(reds, [0, 0, 1, 1, 0, 0, 0, 0]);
    }
}
