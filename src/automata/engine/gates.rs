//! Rules that only count live neighbours, as logic gates that work on many cells at once.
//!
//! A row of 64 cells is a `u64`, and a SIMD vector holds several rows. Counting neighbours one
//! cell at a time would waste that, so the counts are *bit-sliced*: one word holds the ones digit
//! of 64 counts, another the twos digit, and adding is done with the gates of a hardware adder.
//!
//! First each row is added to itself shifted left and right, which gives a [`RowSum`]:
//!
//! ```text
//! row     0 1 1 1 0 1
//! sum     1 2 3 2 2 1     each cell with its west and east neighbours
//! ones    1 0 1 0 0 1     west ^ row ^ east
//! twos    0 1 1 1 1 0     majority(west, row, east)
//! mixed   1 1 0 1 1 1     ones ^ twos: the three cells are not all alike
//! ```
//!
//! Then the sums of three rows give the *total* of each 3x3 square, so every row sum is used three
//! times. The total includes the cell itself: in Life, a cell lives next if its total is 3, or if
//! it is 4 and the cell lives now.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

/// A SIMD vector of 64-bit words, each of which holds 64 cells.
pub trait Lanes<S: Simd>: SimdBase<S, Element = u64> + Bits + Not<Output = Self> {}
impl<S: Simd, V: SimdBase<S, Element = u64> + Bits + Not<Output = V>> Lanes<S> for V {}

/// The sum of each cell with its west and east neighbours, from 0 to 3.
#[derive(Clone, Copy)]
pub struct RowSum<V> {
    pub ones: V,
    /// The second digit, in the form that is quickest on the processor: `twos` if it
    /// [`has_ternary`] gates, and else `mixed`.
    pub other: V,
}

impl<V: Bits> RowSum<V> {
    #[inline(always)]
    pub fn of_bits(simd: impl Simd, [west, cells, east]: [V; 3]) -> Self {
        let (ones, twos) = add_bits(cells, east, west);
        Self { ones, other: if has_ternary(simd) { twos } else { (west ^ cells) | (cells ^ east) } }
    }

    /// [`of_bits`](Self::of_bits) for vectors.
    #[inline(always)]
    pub fn of<S: Simd>([west, cells, east]: [V; 3]) -> Self
    where
        V: Lanes<S>,
    {
        if !has_ternary(cells.token()) {
            return Self::of_bits(cells.token(), [west, cells, east]);
        }
        let (ones, other) = add(west, cells, east);
        Self { ones, other }
    }

    /// The sum of rows that have nothing beside them. It is wrong for the first and the last cell.
    #[inline(always)]
    pub fn within<S: Simd>(cells: V) -> Self
    where
        V: Lanes<S> + Shl<u32, Output = V> + Shr<u32, Output = V>,
    {
        let west = cells << 1;
        if has_ternary(cells.token()) {
            return Self::of([west, cells, cells >> 1]);
        }
        let differs_from_west = west ^ cells;
        let differs_from_east = differs_from_west >> 1;
        Self { ones: west ^ differs_from_east, other: differs_from_west | differs_from_east }
    }

    #[inline(always)]
    fn twos(self, simd: impl Simd) -> V {
        if has_ternary(simd) { self.other } else { self.ones ^ self.other }
    }
}

/// The number of live cells in a 3x3 square, from 0 to 9, for many cells at once. It is left partly
/// added, as `ones + 2 * (carry + twos) + 4 * fours`, because finishing the sum would take more
/// gates.
struct Total<V> {
    ones: V,
    carry: V,
    twos: V,
    fours: V,
}

impl<V> Total<V> {
    #[inline(always)]
    fn of<S: Simd>(simd: S, [a, b, c]: [RowSum<V>; 3]) -> Self
    where
        V: Lanes<S>,
    {
        let (ones, carry) = add(a.ones, b.ones, c.ones);
        let (twos, fours) = add(a.twos(simd), b.twos(simd), c.twos(simd));
        Self { ones, carry, twos, fours }
    }
}

/// A rule as logic gates.
pub trait Logic: Copy + Send + Sync + 'static {
    /// The next generation of the cells in `alive`, given the sums of their own row and of the rows
    /// above and below. Their own must be one of the first two. Calls that begin with the same two
    /// sums share their work on them, so it pays to step two adjacent rows together.
    fn next<S: Simd, V: Lanes<S>>(self, simd: S, alive: V, sums: [RowSum<V>; 3]) -> V;
}

/// The rule B3/S23, which takes far fewer gates than a general [`Table`].
#[derive(Clone, Copy)]
pub struct Conway;

impl Logic for Conway {
    #[inline(always)]
    fn next<S: Simd, V: Lanes<S>>(self, simd: S, alive: V, sums: [RowSum<V>; 3]) -> V {
        if !has_ternary(simd) {
            return life_in_sixteen_gates(alive, sums);
        }
        let Total { ones, carry, twos, fours } = Total::of(simd, sums);
        // A total of 3 has a one and one pair; a total of 4 has no one and two pairs.
        let pairs_agree = !(ones ^ carry ^ twos);
        let is_3_or_4 = pairs_agree & (fours ^ (ones | carry));
        is_3_or_4 & (ones | alive)
    }
}

/// The smallest circuit that a computer search has found, so most of its wires have no simple
/// meaning. Six of its gates depend only on the first two sums, whose other digit is `mixed`.
#[inline(always)]
fn life_in_sixteen_gates<V: Bits + Not<Output = V>>(alive: V, [a, b, c]: [RowSum<V>; 3]) -> V {
    let (pair_is_odd, b_twos) = (a.ones ^ b.ones, b.ones ^ b.other);
    let both_have_twos = (a.ones ^ a.other) & b_twos;
    let pair_key = a.other ^ b_twos;
    let (is_odd, c_differs) = (c.ones ^ pair_is_odd, c.ones ^ b.ones);
    let is_near = (c_differs | (pair_key | pair_is_odd)) ^ both_have_twos;
    let is_off = (c.other ^ pair_key) ^ (c_differs & pair_is_odd);
    is_near & !is_off & (is_odd | alive)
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
    fn next<S: Simd, V: Lanes<S>>(self, simd: S, alive: V, sums: [RowSum<V>; 3]) -> V {
        let Total { ones, carry, twos, fours } = Total::of(simd, sums);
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

/// Whether any gate of three inputs is one instruction, as under AVX-512. Tests say so of the
/// baseline too, so that they cover both sets of gates on a machine without AVX-512.
#[inline(always)]
#[allow(unused_variables)]
fn has_ternary(simd: impl Simd) -> bool {
    #[cfg(target_arch = "x86_64")]
    return simd.level().as_avx512().is_some() || cfg!(test) && simd.level().as_avx2().is_none();
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// A full adder: the ones and the twos digit of `a + b + c`.
#[inline(always)]
fn add_bits<V: Bits>(a: V, b: V, c: V) -> (V, V) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// [`add_bits`] for vectors, which takes only two instructions under AVX-512.
#[inline(always)]
fn add<S: Simd, V: Lanes<S>>(a: V, b: V, c: V) -> (V, V) {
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

#[test]
fn the_sixteen_gates_give_life_for_every_square() {
    for square in 0..512u32 {
        let row = |at: u32| {
            let count = (square >> (3 * at) & 7).count_ones();
            RowSum { ones: count % 2 == 1, other: matches!(count, 1 | 2) }
        };
        let alive = square & 16 != 0;
        let expected = matches!((square.count_ones(), alive), (3, _) | (4, true));
        for order in [[0, 1, 2], [1, 2, 0]] {
            assert_eq!(life_in_sixteen_gates(alive, order.map(row)), expected, "{square:09b}");
        }
    }
}
