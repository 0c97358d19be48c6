//! Parses ratings, prices and sizes, as people and spreadsheets write them. Both readers use these
//! functions, and the repair of rows uses them to tell which column a token can belong to.

use bstr::ByteSlice;

use super::rating::{Grade, Rating};
use crate::text::fields::{is_among, is_missing};

const BEST_RATING: f64 = 5.0;
const SIZE_UNITS: &str = "k, kB, KiB, M, MB, MiB, G, GB, GiB, B, bytes";

/// The signs of currencies. The last three are €, £ and ¥ in Windows-1252.
const CURRENCIES: [&[u8]; 10] = [
    b"US$",
    b"$",
    b"USD",
    b"EUR",
    "€".as_bytes(),
    "£".as_bytes(),
    "¥".as_bytes(),
    b"\x80",
    b"\xa3",
    b"\xa5",
];

/// All that the edits need to know about a price.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Price {
    #[default]
    Missing,
    Zero,
    Positive,
}

pub fn rating(field: &[u8]) -> Option<Rating> {
    let field = field.trim_ascii();
    if is_missing(field) {
        return Some(Rating::Missing);
    }
    if let Some(grade) = Grade::named(field) {
        return Some(Rating::Graded(grade));
    }
    let stars = match *field {
        [units @ b'0'..=b'9'] => f64::from(units - b'0'),
        [units @ b'0'..=b'9', b'.' | b',', tenths @ b'0'..=b'9'] => {
            f64::from((units - b'0') * 10 + (tenths - b'0')) / 10.0
        }
        _ if is_decimal(mantissa(field)) => field.replace(",", ".").to_str().ok()?.parse().ok()?,
        _ => return None,
    };
    (stars <= BEST_RATING).then_some(Rating::Stars(stars))
}

pub fn price(field: &[u8]) -> Option<Price> {
    // An earlier stage of a pipeline may have put an apostrophe before `- €`, which starts like a
    // formula.
    let field = if field.starts_with(b"'-") { &field[1..] } else { field };
    let mut amount = mantissa(field.trim_ascii());
    if is_missing(amount) {
        // An accounting format writes zero as a dash. So a dash without a currency could be zero or
        // missing, and is refused.
        return (amount != b"-").then_some(Price::Missing);
    }
    if !is_decimal(amount) {
        let without =
            |sign: &&[u8]| amount.strip_prefix(*sign).or_else(|| amount.strip_suffix(*sign));
        amount = trim_any_space(CURRENCIES.iter().find_map(without).unwrap_or(amount));
        if !is_amount(amount) && amount != b"-" {
            return None;
        }
    }
    Some(if amount.iter().any(|digit| (b'1'..=b'9').contains(digit)) {
        Price::Positive
    } else {
        Price::Zero
    })
}

/// Whether a field is a number of bytes, or a size as the stores print it: `19M`, `1.2 GB`.
pub fn is_size(field: &[u8]) -> bool {
    let has_unit = || {
        let (amount, unit) = field.split_at(field.iter().rposition(u8::is_ascii_digit)? + 1);
        Some(is_amount(amount.trim_ascii()) && is_among(trim_any_space(unit), SIZE_UNITS))
    };
    is_bytes(field) || has_unit().unwrap_or_else(|| is_unknown_size(field))
}

/// Whether a field is the phrase that Google Play prints in place of a size.
pub fn is_unknown_size(field: &[u8]) -> bool {
    field.trim_ascii().eq_ignore_ascii_case(b"Varies with device")
}

/// Whether a field is missing or a number of bytes, perhaps as `1.59E+07`.
fn is_bytes(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    match field.iter().position(|byte| byte.eq_ignore_ascii_case(&b'e')) {
        _ if is_missing(field) => true,
        Some(at) => {
            let exponent = &field[at + 1..];
            is_decimal(&field[..at]) && is_digits(exponent.strip_prefix(b"+").unwrap_or(exponent))
        }
        None => is_amount(field),
    }
}

/// Whether a field is a number of any kind, with or without a sign or a currency.
pub fn is_number(field: &[u8]) -> bool {
    let field = field.trim_ascii();
    let unsigned = field.strip_prefix(b"-").unwrap_or(field);
    unsigned.iter().any(u8::is_ascii_digit) && (is_bytes(unsigned) || price(unsigned).is_some())
}

/// A number without the exponent that a spreadsheet may give it, as in `2.99E+00`.
fn mantissa(number: &[u8]) -> &[u8] {
    match number {
        [rest @ .., b'e' | b'E', b'+' | b'-', b'0'..=b'9', b'0'..=b'9'] if is_decimal(rest) => rest,
        _ => number,
    }
}

fn is_digits(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// Digits with at most one decimal point or comma.
fn is_decimal(text: &[u8]) -> bool {
    match text.iter().position(|byte| !byte.is_ascii_digit()) {
        None => !text.is_empty(),
        Some(at) => {
            matches!(text[at], b'.' | b',')
                && text.len() > 1
                && text[at + 1..].iter().all(u8::is_ascii_digit)
        }
    }
}

/// A decimal whose thousands may be set apart: `1,299.00`, `15.853.568`, `15 853 568`.
fn is_amount(text: &[u8]) -> bool {
    if is_decimal(text) {
        return true;
    }
    if !text.first().is_some_and(u8::is_ascii_digit) {
        return false;
    }
    let text = text.replace("\u{a0}", " ").replace("\u{202f}", " ").replace(b"\xa0", " ");
    let Some(&separator) = text
        .iter()
        .find(|byte| !byte.is_ascii_digit())
        .filter(|separator| b"., '".contains(separator))
    else {
        return false;
    };
    let point = text.iter().position(|&byte| byte != separator && matches!(byte, b'.' | b','));
    let (whole, fraction) = text.split_at(point.unwrap_or(text.len()));
    let mut groups = whole.split(|&byte| byte == separator);
    groups.next().is_some_and(|first| first.len() <= 3 && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
        && (fraction.is_empty() || is_decimal(fraction))
}

/// Trims ASCII spaces, and the no-break space that stands between an amount and its currency.
fn trim_any_space(text: &[u8]) -> &[u8] {
    let spaces: [&[u8]; 2] = ["\u{a0}".as_bytes(), b"\xa0"];
    let trimmed = spaces
        .iter()
        .find_map(|space| text.strip_prefix(*space).or_else(|| text.strip_suffix(*space)));
    trimmed.unwrap_or(text).trim_ascii()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices() {
        for zero in [
            "0",
            "0.0",
            "0,00",
            "$0",
            " 0 ",
            "€ 0,00",
            "0,00\u{a0}€",
            "000",
            ".0",
            "0E+00",
            " $-   ",
            "- €",
        ] {
            assert_eq!(price(zero.as_bytes()), Some(Price::Zero), "{zero}");
        }
        for positive in ["0.01", "$1,299.00", "1.299,00 €", "007", "9.9E-01"] {
            assert_eq!(price(positive.as_bytes()), Some(Price::Positive), "{positive}");
        }
        for bad in ["free", "-1", "$", ".", "0.0.0", "1e3", "0 0", "-"] {
            assert_eq!(price(bad.as_bytes()), None, "{bad}");
        }
        assert_eq!(price(b"0,00\xa0\x80"), Some(Price::Zero));
    }

    #[test]
    fn ratings() {
        for (text, stars) in [
            ("4", 4.0),
            ("2,5", 2.5),
            ("2.50", 2.5),
            ("2.3", 2.3),
            ("2.501", 2.501),
            ("4,5E+00", 4.5),
        ] {
            assert_eq!(rating(text.as_bytes()), Some(Rating::Stars(stars)));
        }
        for bad in ["5.5", "-1", "inf", "good", "1e0"] {
            assert_eq!(rating(bad.as_bytes()), None, "{bad}");
        }
    }

    #[test]
    fn missing_values() {
        for word in ["", " ", "NA", "n/a", "#N/A", "<NA>", "nan", "NULL", r"\N", "None", "?"] {
            let word = word.as_bytes();
            assert_eq!((rating(word), price(word)), (Some(Rating::Missing), Some(Price::Missing)));
            assert!(is_size(word) && !is_number(word));
        }
    }

    #[test]
    fn sizes() {
        for size in [
            "",
            "12",
            "15853568.0",
            "1,59E+07",
            "15,853,568",
            "15.853.568",
            "15 853 568",
            "19M",
            "1.2 GB",
        ] {
            assert!(is_size(size.as_bytes()), "{size}");
        }
        for bad in ["big", "-1", "12 Men", "1,23,4", "e5", "1e"] {
            assert!(!is_size(bad.as_bytes()), "{bad}");
        }
    }
}
