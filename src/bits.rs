//! Sets that are kept as the bits of a word.

/// The positions of the ones in `bits`, lowest first.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A bit for each byte that is not zero.
#[inline(always)]
pub fn nonzero(bytes: [u8; 8]) -> u8 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let bytes = u64::from_le_bytes(bytes);
    let high_bits = (((bytes & LOW_BITS) + LOW_BITS) | bytes) & !LOW_BITS;
    // The multiplier moves the high bit of byte n to bit 56 + n.
    (high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}
