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

/// This is quicker than `count_ones` where the CPU is not known to have an instruction for it.
#[inline(always)]
pub fn has_at_most(bits: u64, count: usize) -> bool {
    (0..count).fold(bits, |left, _| left & left.wrapping_sub(1)) == 0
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

/// A bit for each cell that is not zero.
#[inline(always)]
pub fn nonzero_cells(cells: &[u8; 64]) -> u64 {
    let eights = cells.as_chunks().0;
    u64::from_le_bytes(std::array::from_fn(|at| nonzero(eights[at])))
}

/// Entry n holds the eight bits of n, each as a byte that is 0 or 1.
pub static SPREAD: [u64; 256] = {
    let (mut table, mut bits) = ([0; 256], 1);
    while bits < 256 {
        table[bits] = table[bits >> 1] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};

/// For each byte: the positions of its ones, a byte each, and how many there are.
static ONES: ([u64; 256], [u8; 256]) = {
    let (mut positions, mut counts, mut at) = ([0; 256], [0; 256], 0);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            positions[byte] |= (bit as u64) << (8 * counts[byte]);
            counts[byte] += 1;
        }
        at += 1;
    }
    (positions, counts)
};

/// Lists `base`, a multiple of 64, plus the position of each one, without a branch. Returns how
/// many there are. The list is so long that a `u8` cannot point outside it.
#[inline(always)]
pub fn list_ones(bits: u64, base: u8, list: &mut [u8; 256 + 8]) -> usize {
    let (mut bases, mut count) = (u64::from_le_bytes([base; 8]), 0u8);
    for byte in bits.to_le_bytes() {
        let byte = usize::from(byte);
        list[usize::from(count)..][..8].copy_from_slice(&(bases + ONES.0[byte]).to_le_bytes());
        (bases, count) = (bases.wrapping_add(u64::from_le_bytes([8; 8])), count + ONES.1[byte]);
    }
    usize::from(count)
}
