//! Reads numbers as people and spreadsheets write them: `6051.8`, `6051,8`, `6,051.8`, `6 051,8`.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::{Fault, excerpt, fault};

const MARKS: [char; 2] = ['.', ','];

/// What the numbers of a table have shown of the point and of the comma, in that order.
#[derive(Clone, Copy, Default)]
pub struct Convention {
    is_decimal: [bool; 2],
    is_grouping: [bool; 2],
}

/// A finite number, in which a lone comma or point is the decimal mark.
pub fn number(field: &[u8]) -> Option<f64> {
    let text = str::from_utf8(field).ok()?;
    let value = text.parse().ok().or_else(|| Numeral::new(text)?.plain().parse().ok());
    value.filter(|value: &f64| value.is_finite())
}

impl Convention {
    /// For numbers that are known to be whole.
    pub const WHOLE: Self = Self { is_decimal: [false; 2], is_grouping: [true; 2] };

    /// Takes note of a field's marks, unless it could be read in two ways.
    pub fn learn(&mut self, field: &[u8]) {
        let Some(numeral) =
            str::from_utf8(field).ok().and_then(Numeral::new).filter(|it| !it.is_doubtful())
        else {
            return;
        };
        for (at, mark) in MARKS.into_iter().enumerate() {
            self.is_decimal[at] |= numeral.decimal == Some(mark);
            self.is_grouping[at] |= numeral.grouping == Some(mark);
        }
    }

    pub fn has_fractions(self) -> bool {
        self.is_decimal.contains(&true)
    }

    /// Takes it that where one mark is decimal, the other stands between thousands.
    pub fn with_thousands(self) -> Self {
        let is_implied = |at: usize| self.is_decimal[1 - at] && !self.is_decimal[at];
        Self { is_grouping: [0, 1].map(|at| self.is_grouping[at] || is_implied(at)), ..self }
    }

    /// Like [`number`], but `60,268` is read as the rest of the table is written.
    pub fn number(&self, field: &[u8]) -> Result<Option<f64>, Fault> {
        if !matches!(field, [.., b'.' | b',', _, _, _]) {
            return Ok(number(field));
        }
        let Some(numeral) =
            str::from_utf8(field).ok().and_then(Numeral::new).filter(Numeral::is_doubtful)
        else {
            return Ok(number(field));
        };
        let at = usize::from(numeral.decimal == Some(','));
        match (self.is_decimal[at], self.is_grouping[at]) {
            (_, true) => Ok(number(&field.replace(".", "").replace(",", ""))),
            (false, false) if self.is_decimal[1 - at] => Err(fault!(
                "{} has a '{}' where other numbers have a '{}'; write it without a mark for thousands",
                excerpt(field),
                MARKS[at],
                MARKS[1 - at]
            )),
            _ => Ok(number(field)),
        }
    }
}

struct Numeral<'a> {
    text: Cow<'a, str>,
    decimal: Option<char>,
    grouping: Option<char>,
}

impl<'a> Numeral<'a> {
    /// None if thousands are set apart wrongly.
    fn new(text: &'a str) -> Option<Self> {
        let text: Cow<str> = match text.is_ascii() {
            true => text.into(),
            false => text.replace('−', "-").replace(['\u{a0}', '\u{202f}', '’'], " ").into(),
        };
        let mut marks = text.chars().filter(|c| matches!(c, '.' | ',' | '\'' | ' '));
        let (first, last) = (marks.next(), marks.next_back());
        let (decimal, grouping) = match (first, last) {
            (Some('.' | ','), None) => (first, None),
            (_, Some('.' | ',')) if first != last => (last, first),
            _ => (None, first),
        };
        if let Some(mark) = grouping {
            let whole = text.trim_start_matches(['+', '-']).split(decimal.as_slice()).next()?;
            let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
            let mut groups = whole.split(mark);
            let leads_well = groups
                .next()
                .is_some_and(|group| (1..=3).contains(&group.len()) && is_digits(group));
            let is_proper = leads_well && groups.all(|group| group.len() == 3 && is_digits(group));
            (is_proper && whole.matches(mark).count() == text.matches(mark).count())
                .then_some(())?;
        }
        Some(Self { text, decimal, grouping })
    }

    /// Whether the one mark could also stand between thousands.
    fn is_doubtful(&self) -> bool {
        let parts =
            self.text.trim_start_matches(['+', '-']).split_once(|c| Some(c) == self.decimal);
        parts.is_some_and(|(whole, fraction)| {
            (1..=3).contains(&whole.len())
                && !whole.starts_with('0')
                && fraction.len() == 3
                && fraction.bytes().all(|byte| byte.is_ascii_digit())
        })
    }

    fn plain(&self) -> String {
        self.text.replace(self.grouping.as_slice(), "").replace(',', ".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_for_thousands_must_be_in_place() {
        for text in
            ["-6051.8", "−6051,8", "-6,051.8", "-6.051,8", "-6\u{a0}051,8", "-6'051.8", "-6,0518e3"]
        {
            assert_eq!(number(text.as_bytes()), Some(-6051.8), "{text}");
        }
        for text in
            ["60,51.8", "1.2.3", "1 2", "1,234.5,6", "1,234,5.6.7", "1 234.5 6", "NaN", "1e999", ""]
        {
            assert_eq!(number(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn a_decimal_mark_can_imply_the_other_for_thousands() {
        for (earlier, values) in [
            (&["12"][..], [60.268, 60.268]),
            (&["0.5"], [60268.0, 60.268]),
            (&["0,5"], [60.268, 60268.0]),
            (&["0.5", "0,5"], [60.268, 60.268]),
        ] {
            let mut convention = Convention::default();
            earlier.iter().for_each(|field| convention.learn(field.as_bytes()));
            assert_eq!(convention.has_fractions(), earlier != ["12"]);
            let read = |field: &str| convention.with_thousands().number(field.as_bytes());
            assert_eq!(
                ["60,268", "60.268"].map(read),
                values.map(|it| Ok(Some(it))),
                "{earlier:?}"
            );
        }
    }

    #[test]
    fn a_doubtful_number_follows_its_table() {
        let after = |earlier: &str| {
            let mut convention = Convention::default();
            convention.learn(earlier.as_bytes());
            convention.number(b"60,268")
        };
        assert_eq!(
            [after("12"), after("1,5"), after("6,051.8")],
            [60.268, 60.268, 60268.0].map(|it| Ok(Some(it)))
        );
        assert!(after("5.6846e26").is_err());
    }
}
