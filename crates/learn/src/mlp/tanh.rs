//! A Padé approximant, within 1e-4 of tanh. Unlike the library's, it vectorises.

use fearless_simd::{f32x16, prelude::*};

const LIMIT: f32 = 4.97;
/// Of polynomials in x², the constant first.
const ABOVE: [f32; 3] = [135_135.0, 17_325.0, 378.0];
const BELOW: [f32; 4] = [135_135.0, 62_370.0, 3150.0, 28.0];

#[inline]
pub(super) fn of(x: f32) -> f32 {
    let x = x.clamp(-LIMIT, LIMIT);
    let s = x * x;
    x * (ABOVE[0] + s * (ABOVE[1] + s * (ABOVE[2] + s)))
        / (BELOW[0] + s * (BELOW[1] + s * (BELOW[2] + s * BELOW[3])))
}

#[inline(always)]
pub(super) fn of_lanes<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    let x = x.max(-LIMIT).min(LIMIT);
    let s = x * x;
    x * (s + ABOVE[2]).mul_add(s, ABOVE[1]).mul_add(s, ABOVE[0])
        / s.mul_add(BELOW[3], BELOW[2]).mul_add(s, BELOW[1]).mul_add(s, BELOW[0])
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_rational_tanh_is_close() {
        for x in (-800..800).map(|step| step as f32 / 100.0) {
            assert!((super::of(x) - x.tanh()).abs() < 1.1e-4 && super::of(x).abs() <= 1.0, "{x}");
        }
    }
}
