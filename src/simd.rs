//! Chooses the instruction set at run time.

use fearless_simd::Level;

/// The names by which the instruction set can be capped, lowest first.
pub const CAPS: [&str; 3] = ["baseline", "avx2", "avx512"];

/// The best level that this processor has and `cap` allows. None if `cap` is not in [`CAPS`].
pub fn capped(cap: &str) -> Option<Level> {
    let best = Level::new();
    match cap {
        "baseline" => Some(Level::baseline()),
        "avx2" => Some(up_to_avx2(best)),
        "avx512" => Some(best),
        _ => None,
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn up_to_avx2(best: Level) -> Level {
    best.as_avx2().map_or(best, Level::Avx2)
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn up_to_avx2(best: Level) -> Level {
    best
}

/// Every level that can be tested on this processor.
#[cfg(test)]
pub fn levels() -> impl Iterator<Item = Level> {
    CAPS.into_iter().filter_map(capped)
}
