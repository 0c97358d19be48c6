//! Writes numbers as text, exactly and without `fmt`'s overhead.

use std::io::Write;

pub fn push_integer(text: &mut Vec<u8>, value: u64) {
    push_scaled(text, value, 0);
}

/// Writes `value / 10^decimals`, with a digit before the point.
fn push_scaled(text: &mut Vec<u8>, mut value: u64, decimals: usize) {
    let mut digits = [b'0'; 20];
    let mut first = digits.len();
    while value > 0 {
        first -= 1;
        digits[first] = b'0' + (value % 10) as u8;
        value /= 10;
    }
    let point = digits.len() - decimals;
    text.extend_from_slice(&digits[first.min(point - 1)..point]);
    if decimals > 0 {
        text.push(b'.');
        text.extend_from_slice(&digits[point..]);
    }
}

/// Writes `value` correctly rounded to `decimals` places, ties to even, and never as `-0`.
pub fn push_fixed(text: &mut Vec<u8>, value: f64, decimals: usize) {
    if let Some(scaled) = scale_exactly(value.abs(), decimals) {
        if value < 0.0 && scaled > 0 {
            text.push(b'-');
        }
        return push_scaled(text, scaled, decimals);
    }
    let start = text.len();
    write!(text, "{value:.decimals$}").expect("a Vec takes any write");
    if text[start] == b'-' && text[start + 1..].iter().all(|byte| b"0.".contains(byte)) {
        text.remove(start);
    }
}

/// `magnitude * 10^decimals` rounded to an integer, if that is quick to do without error.
///
/// A float is `mantissa / 2^shift`, so the product is an integer followed by a shift.
fn scale_exactly(magnitude: f64, decimals: usize) -> Option<u64> {
    const FRACTION_BITS: u32 = 52;
    let bits = magnitude.to_bits();
    let shift = 1075u32.checked_sub((bits >> FRACTION_BITS) as u32).filter(|&shift| shift > 0)?;
    let power = 10u64.checked_pow(decimals.try_into().ok()?)?;
    if shift >= u128::BITS {
        return Some(0);
    }
    let mantissa = (bits & ((1 << FRACTION_BITS) - 1)) | (1 << FRACTION_BITS);
    let product = u128::from(mantissa) * u128::from(power);
    let just_under_half = (1 << (shift - 1)) - 1;
    let is_odd = (product >> shift) & 1;
    ((product + just_under_half + is_odd) >> shift).try_into().ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    fn fixed(value: f64, decimals: usize) -> String {
        let mut text = Vec::new();
        push_fixed(&mut text, value, decimals);
        String::from_utf8(text).unwrap()
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!(fixed(-0.0001, 3), "0.000");
        assert_eq!(fixed(-0.0, 0), "0");
        assert_eq!(fixed(-1e-30, 20), "0.00000000000000000000");
        assert_eq!(fixed(-0.0006, 3), "-0.001");
    }

    proptest! {
        #![proptest_config(seeded(20_000))]
        #[test]
        fn agrees_with_the_standard_library(
            value in prop_oneof![
                any::<f64>(),
                -1e4..1e4,
                (any::<i32>(), 0..12).prop_map(|(ties, bits)| f64::from(ties) / f64::from(1 << bits)),
            ],
            decimals in 0..22usize,
        ) {
            let expected = format!("{value:.decimals$}");
            let is_zero = expected.parse() == Ok(0.0);
            prop_assert_eq!(fixed(value, decimals), &expected[usize::from(is_zero && value.is_sign_negative())..]);
        }
    }
}
