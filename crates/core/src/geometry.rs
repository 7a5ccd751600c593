use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// The same angle within -180..=180.
#[inline]
pub fn wrap_degrees(angle: f32) -> f32 {
    if angle.abs() <= 180.0 { angle } else { (angle + 180.0).rem_euclid(360.0) - 180.0 }
}

/// A view direction. Yaw 0 is +X and 90 is +Y; positive pitch looks down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Angles {
    pub pitch: f32,
    pub yaw: f32,
}

impl Angles {
    pub const fn new(pitch: f32, yaw: f32) -> Self {
        Self { pitch, yaw }
    }

    /// The view that looks along `direction`.
    pub fn along(direction: Vec3) -> Self {
        Self {
            pitch: (-direction.z).atan2(direction.truncate().length()).to_degrees(),
            yaw: direction.y.atan2(direction.x).to_degrees(),
        }
    }

    #[inline]
    pub fn forward(self) -> Vec3 {
        let (sin, cos) = self.pitch.to_radians().sin_cos();
        (self.heading() * cos).extend(-sin)
    }

    /// The horizontal unit vector of the yaw.
    #[inline]
    pub fn heading(self) -> Vec2 {
        Vec2::from_angle(self.yaw.to_radians())
    }

    #[inline]
    pub fn right(self) -> Vec3 {
        (-self.heading().perp()).extend(0.0)
    }

    pub fn up(self) -> Vec3 {
        self.right().cross(self.forward())
    }

    /// The shortest turn from this view to `other`.
    pub fn turn_to(self, other: Self) -> Self {
        Self::new(other.pitch - self.pitch, wrap_degrees(other.yaw - self.yaw))
    }

    pub fn turned(self, turn: Self) -> Self {
        Self::new(self.pitch + turn.pitch, wrap_degrees(self.yaw + turn.yaw))
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self::new(self.pitch * factor, self.yaw * factor)
    }

    /// Interpolates the short way round.
    pub fn lerp(self, other: Self, share: f32) -> Self {
        self.turned(self.turn_to(other).scaled(share))
    }
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    #[inline]
    pub fn moved(self, offset: Vec3) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    #[inline]
    pub fn grown(self, margin: Vec3) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    #[inline]
    pub fn contains(self, point: Vec3) -> bool {
        self.overlaps(Self::new(point, point))
    }

    pub fn centre(self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(self) -> Vec3 {
        self.max - self.min
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    #[test]
    fn positive_pitch_looks_down_and_right_is_clockwise() {
        assert!(Angles::new(90.0, 0.0).forward().abs_diff_eq(Vec3::NEG_Z, 1e-6));
        assert!(Angles::new(0.0, 90.0).right().abs_diff_eq(Vec3::X, 1e-6));
        assert!(Angles::default().up().abs_diff_eq(Vec3::Z, 1e-6));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_view_survives_its_direction(pitch in -85f32..85.0, yaw in -720f32..720.0) {
            let view = Angles::new(pitch, yaw);
            let error = view.turn_to(Angles::along(view.forward()));
            prop_assert!(error.pitch.abs() < 0.01 && error.yaw.abs() < 0.01);
        }
    }
}
