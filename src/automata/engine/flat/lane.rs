//! The three widths of number in which counts are kept, and running sums along a row of them.

use fearless_simd::prelude::*;
use fearless_simd::{SimdIntElement, u8x32, u16x16, u32x8};

use super::canvas::CHUNK;

/// A count for each cell of a chunk. There are enough vectors for `u32`, and narrower types leave
/// the later vectors unused.
pub type ChunkCounts<T, S> = [<T as Lane>::Vector<S>; CHUNK / 8];

/// An integer type that holds a count in one lane of a vector. Its arithmetic wraps around.
pub trait Lane: SimdIntElement + Default + From<u8> + Into<i64> + 'static {
    type Vector<S: Simd>: SimdInt<S, Element = Self, ByteVector = u8x32<S>>;

    const LANES: usize = 32 / size_of::<Self>();

    #[inline(always)]
    fn load<S: Simd>(simd: S, row: &[Self]) -> Self::Vector<S> {
        Self::Vector::from_slice(simd, &row[..Self::LANES])
    }

    /// The low bits of `value`.
    fn wrapped(value: i64) -> Self;

    /// The low bytes of 32 numbers, which take one, two or four vectors.
    fn bytes<S: Simd>(vectors: &[Self::Vector<S>]) -> u8x32<S>;
}

impl Lane for u8 {
    type Vector<S: Simd> = u8x32<S>;

    fn wrapped(value: i64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn bytes<S: Simd>(vectors: &[u8x32<S>]) -> u8x32<S> {
        vectors[0]
    }
}

impl Lane for u16 {
    type Vector<S: Simd> = u16x16<S>;

    fn wrapped(value: i64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn bytes<S: Simd>(vectors: &[u16x16<S>]) -> u8x32<S> {
        vectors[0].narrow(vectors[1])
    }
}

impl Lane for u32 {
    type Vector<S: Simd> = u32x8<S>;

    fn wrapped(value: i64) -> Self {
        value as Self
    }

    #[inline(always)]
    fn bytes<S: Simd>(vectors: &[u32x8<S>]) -> u8x32<S> {
        vectors[0].narrow(vectors[1]).narrow(vectors[2].narrow(vectors[3]))
    }
}

/// A prefix sum: `into[n] = from[n] + from[n - STEP] + from[n - 2 * STEP] + ...`. `STEP` is 1 or 2.
///
/// Each 16-byte half of a vector is added to itself shifted by 1, 2, 4 and 8 bytes, leaving out
/// shifts that are shorter than a step. The total of the half is then at its end, from where it is
/// carried to all later halves.
#[inline(always)]
pub fn sum_along<S: Simd, T: Lane, const STEP: usize>(simd: S, from: &[T], into: &mut [T]) {
    let (none, unit) = (u8x32::splat(simd, 0), STEP * size_of::<T>());
    let ends = u8x32::from_fn(simd, |at| (16 - unit + at % unit) as u8);
    let numbers = T::Vector::<S>::from_bytes;
    let (mut carried, mut last_totals) = (numbers(none), none);
    for (from, into) in from.chunks_exact(T::LANES).zip(into.chunks_exact_mut(T::LANES)) {
        let mut sums = T::load(simd, from);
        if unit <= 1 {
            sums += numbers(none.slide_within_blocks::<15>(sums.to_bytes()));
        }
        if unit <= 2 {
            sums += numbers(none.slide_within_blocks::<14>(sums.to_bytes()));
        }
        if unit <= 4 {
            sums += numbers(none.slide_within_blocks::<12>(sums.to_bytes()));
        }
        sums += numbers(none.slide_within_blocks::<8>(sums.to_bytes()));
        let totals = sums.to_bytes().swizzle_dyn_within_blocks(ends);
        carried += numbers(last_totals) + numbers(last_totals.slide::<16>(totals));
        last_totals = totals;
        (sums + carried).store_slice(into);
    }
}
