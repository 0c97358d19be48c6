//! The year of a date. Day and month may come in either order, but must make a real date.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

pub type Year = u16;

/// Two-digit years up to this one are in the 2000s, as in POSIX.
const LAST_SHORT_YEAR: u16 = 68;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// In a common year, with a zero for month 0.
const DAYS_IN_MONTH: [u8; 13] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

/// An optional weekday, three parts that are numbers or words, and an optional time.
static SPELLED_OUT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix-u) ^ (?: (?:mon|tue|wed|thu|fri|sat|sun) [a-z]* ,? \x20+ )?
        (\d+|[a-z]+) (?:st|nd|rd|th)? [-/.,\x20]+ (\d+|[a-z]+) (?:st|nd|rd|th)? [-/.,\x20]+ (\d+)
        (?: (?:T|,?\x20+) \d\d?:\d\d (?: :\d\d (?:[.,]\d+)? )? \x20* (?:[ap]m)? \x20* (?:z|utc|gmt)?
            (?:[-+]\d\d:?(?:\d\d)?)? )? $";
    Regex::new(pattern).expect("the pattern is fixed")
});

/// None if `field` is no date.
pub fn year(field: &[u8]) -> Option<Year> {
    let field = field.trim_ascii();
    if !field.last()?.is_ascii_alphanumeric() || !field.iter().any(u8::is_ascii_digit) {
        return None;
    }
    let mut tail = [0; 10];
    if let Some(start) = tail.len().checked_sub(field.len()) {
        tail[start..].copy_from_slice(field);
        if let Some(year) = classic_year(&tail, field.len()) {
            return Some(year);
        }
    }
    any_year(field)
}

fn any_year(field: &[u8]) -> Option<Year> {
    // Most dates are three numbers, which need no pattern to be compiled.
    if field.iter().all(|byte| byte.is_ascii_digit() || b"/-.".contains(byte)) {
        let mut parts = field.split(|byte| !byte.is_ascii_digit());
        return match [parts.next(), parts.next(), parts.next(), parts.next()] {
            [Some(first), Some(second), Some(third), None] => year_of([first, second, third]),
            _ => None,
        };
    }
    let parts = SPELLED_OUT.captures(field)?;
    year_of([&parts[1], &parts[2], &parts[3]])
}

fn year_of([first, second, third]: [&[u8]; 3]) -> Option<Year> {
    let is_date = |year, month, day| is_date(year, month, day) == Some(true);
    if first.len() == 4 && first[0].is_ascii_digit() {
        return number(first).filter(|&year| is_date(year, second, third));
    }
    let year = match (third.len(), number(third)?) {
        (4, year) => year,
        (2, year @ ..=LAST_SHORT_YEAR) => 2000 + year,
        (2, year) => 1900 + year,
        _ => return None,
    };
    (is_date(year, second, first) || is_date(year, first, second)).then_some(year)
}

fn is_date(year: Year, month: &[u8], day: &[u8]) -> Option<bool> {
    let is_named = |name: &&str| {
        month.len() >= 3 && name.as_bytes().starts_with_str(month.to_ascii_lowercase())
    };
    let month =
        number(month).map(usize::from).or_else(|| Some(MONTHS.iter().position(is_named)? + 1))?;
    let is_leap = year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
    let days = u16::from(*DAYS_IN_MONTH.get(month)?) + u16::from(month == 2 && is_leap);
    Some((1..=days).contains(&number(day)?))
}

fn number(digits: &[u8]) -> Option<u16> {
    let is_number = (1..=4).contains(&digits.len()) && digits.iter().all(u8::is_ascii_digit);
    is_number.then(|| digits.iter().fold(0, |value, digit| value * 10 + u16::from(digit - b'0')))
}

/// A short cut for `3/08/2008` and `30/07/2008` that does not branch on which of the two it is.
///
/// `tail` ends with the field, which has `length` bytes. None means only: ask [`year`].
#[inline(always)]
pub fn classic_year(tail: &[u8; 10], length: usize) -> Option<Year> {
    // An exclusive or with the pattern leaves 0 to 9 for each digit and 0 for each slash. Adding the
    // headroom then sets the top bit of any byte that is more.
    const PATTERN: u64 = u64::from_le_bytes(*b"/00/0000");
    const HEADROOM: u64 = u64::from_le_bytes([127, 118, 118, 127, 118, 118, 118, 118]);
    const TOP_BITS: u64 = u64::from_le_bytes([128; 8]);
    let [tens, units, rest @ ..] = *tail;
    let digits = u64::from_le_bytes(rest) ^ PATTERN;
    let tens = tens.wrapping_sub(b'0') * u8::from(length == 10);
    let units = units.wrapping_sub(b'0');
    let is_well_formed = (digits | digits.wrapping_add(HEADROOM)) & TOP_BITS == 0;
    if !(is_well_formed & (9..=10).contains(&length) & (tens <= 3) & (units <= 9)) {
        return None;
    }
    // Each byte becomes the two-digit number that starts there.
    let [_, month, _, _, century, _, year, _] =
        (digits.wrapping_mul(10) + (digits >> 8)).to_le_bytes();
    let is_real = (tens * 10 + units).wrapping_sub(1) < *DAYS_IN_MONTH.get(usize::from(month))?;
    is_real.then(|| Year::from(century) * 100 + Year::from(year))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn spellings() {
        for date in [
            "3/08/2008",
            "11/7/08",
            "2008-08-03",
            "03.08.2008",
            "3 Aug 2008",
            "8/30/2008",
            "29/02/2008",
            "3-AUG-08",
            "August 3rd, 2008",
            "Sun, 3 Aug 2008",
            "2008-08-03T07:00:00Z",
            "2008-08-03 07:00:00.5+02:00",
            "8/3/08 7:00 PM",
        ] {
            assert_eq!(year(date.as_bytes()), Some(2008), "{date}");
        }
        assert_eq!([year(b"1/1/68"), year(b"1/1/69")], [Some(2068), Some(1969)]);
        for bad in [
            "",
            "2008",
            "39663",
            "29/02/2009",
            "13/13/2008",
            "0/1/2008",
            "1/1/200",
            "3 Foo 2008",
            "1/1/2008 x",
        ] {
            assert_eq!(year(bad.as_bytes()), None, "{bad}");
        }
    }

    proptest! {
        #![proptest_config(seeded(5000))]
        #[test]
        fn the_short_cut_agrees(field in "[0-3 ]?[0-9][/:][01][0-9]/[12][0-9][0-9][0-9/]") {
            let line = format!("7{field}");
            if let Some(quick) = classic_year(line.as_bytes().last_chunk().unwrap(), field.len()) {
                prop_assert_eq!(Some(quick), any_year(field.as_bytes()));
            }
        }
    }
}
