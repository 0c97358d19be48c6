//! Rules that only count live neighbours, as logic gates that work on many cells at once.
//!
//! A row of 64 cells is a `u64`, and a SIMD vector holds several rows. Counting neighbours one
//! cell at a time would waste that, so the counts are *bit-sliced*: one word holds the ones digit
//! of 64 counts, another the twos digit, and adding is done with the gates of a hardware adder.
//!
//! First each row is added to itself shifted left and right:
//!
//! ```text
//! row     0 1 1 1 0 1
//! sum     1 2 3 2 2 1     each cell with its west and east neighbours
//! ones    1 0 1 0 0 1     west ^ row ^ east
//! twos    0 1 1 1 1 0     majority(west, row, east)
//! ```
//!
//! Then the sums of three rows give the *total* of each 3x3 square, so every row sum is used three
//! times. The total includes the cell itself: in Life, a cell lives next if its total is 3, or if
//! it is 4 and the cell lives now.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;

/// A SIMD vector of 64-bit words, each of which holds 64 cells.
pub trait Lanes<S: Simd>: SimdBase<S, Element = u64> + Bits + Not<Output = Self> {}
impl<S: Simd, V: SimdBase<S, Element = u64> + Bits + Not<Output = V>> Lanes<S> for V {}

/// The number of live cells in a 3x3 square, from 0 to 9, for many cells at once. It is left partly
/// added, as `ones + 2 * (carry + twos) + 4 * fours`, because finishing the sum would take more
/// gates.
pub struct Total<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

impl<V> Total<V> {
    /// Adds the sums of three rows, which are given as their ones and their twos.
    #[inline(always)]
    pub fn of<S: Simd>(ones: [V; 3], twos: [V; 3]) -> Self
    where
        V: Lanes<S>,
    {
        let (ones, carry) = add(ones[0], ones[1], ones[2]);
        let (twos, fours) = add(twos[0], twos[1], twos[2]);
        Self { ones, carry, twos, fours }
    }
}

/// A rule as logic gates.
pub trait Logic: Copy + Send + Sync + 'static {
    /// The next generation of the cells in `alive`, given the total of each one's 3x3 square.
    fn next<S: Simd, V: Lanes<S>>(self, simd: S, alive: V, total: Total<V>) -> V;
}

/// The rule B3/S23, which takes far fewer gates than a general [`Table`].
#[derive(Clone, Copy)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(self, _: S, alive: V, total: Total<V>) -> V {
        let Total { ones, carry, twos, fours } = total;
        // A total of 3 has a one and one pair; a total of 4 has no one and two pairs.
        let pairs_agree = !(ones ^ carry ^ twos);
        let is_3_or_4 = pairs_agree & (fours ^ (ones | carry));
        is_3_or_4 & (ones | alive)
    }
}

/// Any Life-like rule, indexed by the total and then by the cell's state. An entry is all ones if
/// the cell lives next and all zeros if not, so that it can serve as a mask.
#[derive(Clone, Copy, PartialEq)]
pub struct Table([[u64; 2]; 10]);

impl Table {
    /// `lives` is given a cell and its number of live neighbours.
    pub fn new(lives: impl Fn(u8, u32) -> bool) -> Self {
        Self(std::array::from_fn(|total| {
            let total = total as u32;
            let (is_born, survives) =
                (total < 9 && lives(0, total), total > 0 && lives(1, total - 1));
            [is_born, survives].map(|lives| if lives { u64::MAX } else { 0 })
        }))
    }

    /// The outcome for the totals `2 * pairs` and `2 * pairs + 1`.
    #[inline(always)]
    fn lookup<S: Simd, V: Lanes<S>>(&self, simd: S, pairs: usize, alive: V, ones: V) -> V {
        let [even, odd] = [self.0[2 * pairs], self.0[2 * pairs + 1]];
        let even = choose(alive, V::splat(simd, even[0]), V::splat(simd, even[1]));
        let odd = choose(alive, V::splat(simd, odd[0]), V::splat(simd, odd[1]));
        choose(ones, even, odd)
    }
}

impl Logic for Table {
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(self, simd: S, alive: V, total: Total<V>) -> V {
        let Total { ones, carry, twos, fours } = total;
        let (one_pair, two_pairs) = (carry ^ twos, carry & twos);
        let from_0 = self.lookup(simd, 0, alive, ones);
        let from_2 = self.lookup(simd, 1, alive, ones);
        let from_4 = self.lookup(simd, 2, alive, ones);
        let from_6 = self.lookup(simd, 3, alive, ones);
        let from_8 = self.lookup(simd, 4, alive, ones);
        let without_fours = choose(two_pairs, choose(one_pair, from_0, from_2), from_4);
        let with_fours = choose(two_pairs, choose(one_pair, from_4, from_6), from_8);
        choose(fours, without_fours, with_fours)
    }
}

/// Anything with bitwise operators: a word, or a vector of words.
pub trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
}
impl<V: Copy + BitAnd<Output = V> + BitOr<Output = V> + BitXor<Output = V>> Bits for V {}

/// A multiplexer: takes each bit from `if_set` where `condition` has a one, and else from
/// `if_clear`.
#[inline(always)]
pub fn choose<V: Bits>(condition: V, if_clear: V, if_set: V) -> V {
    if_clear ^ (condition & (if_clear ^ if_set))
}

/// A full adder: the ones and the twos digit of `a + b + c`. Calls that begin with the same two
/// arguments share their work on them.
#[inline(always)]
pub fn add_bits<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// [`add_bits`] for vectors, which takes only two instructions under AVX-512.
#[inline(always)]
pub fn add<S: Simd, V: Lanes<S>>(a: V, b: V, c: V) -> (V, V) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = a.token().level().as_avx512().filter(|_| V::LEN == 8) {
        let wide = |vector: V| fearless_simd::u64x8::from_slice(avx512, vector.as_slice());
        let (ones, twos) = ternary::add(avx512, wide(a), wide(b), wide(c));
        let simd = a.token();
        return (V::from_slice(simd, ones.as_slice()), V::from_slice(simd, twos.as_slice()));
    }
    add_bits(a, b, c)
}

/// AVX-512 computes any function of three inputs in one instruction, given its truth table. The
/// compiler does not find these two by itself.
#[cfg(target_arch = "x86_64")]
mod ternary {
    use std::arch::x86_64::_mm512_ternarylogic_epi64;

    use fearless_simd::prelude::*;
    use fearless_simd::{Avx512, kernel, u64x8};

    const ODD: i32 = 0b1001_0110;
    const MAJORITY: i32 = 0b1110_1000;

    type Vector = u64x8<Avx512>;

    kernel!(
        #[inline(always)]
        pub fn add(avx512: Avx512, a: Vector, b: Vector, c: Vector) -> (Vector, Vector) {
            let (a, b, c) = (a.into(), b.into(), c.into());
            let ones = _mm512_ternarylogic_epi64::<ODD>(a, b, c);
            let twos = _mm512_ternarylogic_epi64::<MAJORITY>(a, b, c);
            (ones.simd_into(avx512), twos.simd_into(avx512))
        }
    );

    #[test]
    fn the_truth_tables_are_those_of_the_adder() {
        assert_eq!(super::add_bits(0b1111_0000, 0b1100_1100, 0b1010_1010), (ODD, MAJORITY));
    }
}
