//! Numbers side by side, for the vector instructions that the processor turns out to have.
//!
//! A function that takes a `Simd` must be `#[inline(always)]`, or it is compiled without them.

use fearless_simd::{f32x16, prelude::*};

pub(crate) const LANES: usize = 16;

/// Fills a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub(crate) struct Block(pub [f32; LANES]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, values: f32x16<S>) {
        values.store_array(&mut self.0);
    }
}

/// Every set of instructions that this processor can run, the plainest first.
#[cfg(test)]
pub(crate) fn levels() -> Vec<fearless_simd::Level> {
    use fearless_simd::Level;
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    {
        levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
        levels.extend(Level::new().as_avx2().map(Level::Avx2));
    }
    levels.push(Level::new());
    levels
}
