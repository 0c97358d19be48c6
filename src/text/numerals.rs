//! Reads numbers as people and spreadsheets write them: `6051.8`, `6051,8`, `6,051.8`, `6 051,8`.
//!
//! A point or a comma is a *separator*, which either starts the decimals or groups the thousands.
//! Most numbers show which it does, but some are *doubtful*:
//!
//! ```text
//! 0,5          the comma is decimal
//! 1.000.000    the point groups
//! 60,268       doubtful: a little over sixty, or sixty thousand
//! ```
//!
//! [`Numbers`] reads a doubtful number in the way that the other numbers of its column are written.
//! If they have shown nothing yet, it guesses. If a later number proves the guess wrong, it fails.

use std::borrow::Cow;

use super::{Fault, as_text, excerpt, fault, require};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Point,
    Comma,
}

impl Separator {
    const ALL: [Self; 2] = [Self::Point, Self::Comma];

    /// Anything but a comma counts as a point.
    fn of(character: char) -> Self {
        if character == ',' { Self::Comma } else { Self::Point }
    }

    fn character(self) -> char {
        match self {
            Self::Point => '.',
            Self::Comma => ',',
        }
    }

    fn other(self) -> Self {
        match self {
            Self::Point => Self::Comma,
            Self::Comma => Self::Point,
        }
    }
}

/// The signs that a spreadsheet puts before or after the numbers of a column.
const SYMBOLS: [&str; 5] = ["%", "$", "€", "£", "¥"];

/// Reads a finite number. A lone comma or point is taken to be the decimal separator.
pub fn number(field: &[u8]) -> Option<f64> {
    let text = str::from_utf8(field).ok()?;
    let value = text.parse().ok().or_else(|| Numeral::new(text.into())?.plain().parse().ok());
    value.filter(|value: &f64| value.is_finite())
}

/// Reads numbers that are all written in one way, such as the numbers of a column.
#[derive(Clone, Default)]
pub struct Numbers {
    point: Usage,
    comma: Usage,
    /// The percent or currency sign of the first number, which may be empty. `None` before any
    /// number.
    symbol: Option<&'static str>,
}

/// What the numbers so far have shown about one separator.
#[derive(Clone, Default)]
struct Usage {
    was_decimal: bool,
    was_grouping: bool,
    /// Whether the separator is taken to group thousands, as long as no number shows what it does.
    is_assumed_to_group: bool,
    /// The first number that was read by that assumption, and its line.
    guess: Option<(u64, Vec<u8>)>,
}

impl Numbers {
    fn usage(&self, separator: Separator) -> &Usage {
        match separator {
            Separator::Point => &self.point,
            Separator::Comma => &self.comma,
        }
    }

    fn usage_mut(&mut self, separator: Separator) -> &mut Usage {
        match separator {
            Separator::Point => &mut self.point,
            Separator::Comma => &mut self.comma,
        }
    }

    /// Declares that the numbers are counts. A separator is then assumed to group thousands, unless
    /// some number has a fraction.
    pub fn expect_whole(&mut self) {
        self.point.is_assumed_to_group = true;
        self.comma.is_assumed_to_group = true;
    }

    /// Assumes that the separators are used as in `others`. If `others` show nothing, a point is
    /// assumed to be decimal, and `commas_group` decides about a comma.
    pub fn beside(mut self, others: &Self, commas_group: bool) -> Self {
        self.point.is_assumed_to_group = others.groups(Separator::Point).unwrap_or(false);
        self.comma.is_assumed_to_group = others.groups(Separator::Comma).unwrap_or(commas_group);
        self
    }

    /// Whether `separator` groups thousands, if the use of either separator has shown it.
    fn groups(&self, separator: Separator) -> Option<bool> {
        let (own, other) = (self.usage(separator), self.usage(separator.other()));
        match (own.was_grouping || own.was_decimal, other.was_grouping || other.was_decimal) {
            (true, _) => Some(own.was_grouping),
            (false, true) => Some(other.was_decimal),
            (false, false) => None,
        }
    }

    /// Records how a field uses the separators. If the field is doubtful, returns its separator.
    pub fn learn(&mut self, field: &[u8]) -> Option<Separator> {
        let text = as_text(field);
        let numeral = Numeral::new(without_symbol(&text).0)?;
        if numeral.is_doubtful() {
            return Some(Separator::of(numeral.decimal.unwrap_or('.')));
        }
        if numeral.plain().parse::<f64>().is_ok() {
            for separator in Separator::ALL {
                let (usage, character) = (self.usage_mut(separator), separator.character());
                usage.was_decimal |= numeral.decimal == Some(character);
                usage.was_grouping |= numeral.grouping == Some(character);
            }
        }
        None
    }

    /// Returns `None` if the field is not a number. `15%` is read as 15.
    pub fn read(&mut self, field: &[u8], line: u64) -> Result<Option<f64>, Fault> {
        let (text, point) = (as_text(field), &self.point);
        if self.symbol == Some("")
            && (point.was_decimal && !point.was_grouping || !text.contains('.'))
            && let Ok(value) = text.parse::<f64>()
        {
            return Ok(value.is_finite().then_some(value));
        }
        let (digits, symbol) = without_symbol(&text);
        let Some(value) = number(digits.as_bytes()) else { return Ok(None) };
        let first = *self.symbol.get_or_insert(symbol);
        require!(
            first == symbol,
            "{} and the numbers above it differ in their '{first}{symbol}'",
            excerpt(field)
        );
        let Some(separator) = self.learn(field) else {
            return self.check_guesses().map(|()| Some(value));
        };
        if self.groups(separator).is_none() {
            self.usage_mut(separator).guess.get_or_insert_with(|| (line, field.to_vec()));
        }
        let groups = self.groups(separator).unwrap_or(self.usage(separator).is_assumed_to_group);
        Ok(if groups { number(digits.replace(['.', ','], "").as_bytes()) } else { Some(value) })
    }

    /// Fails if a doubtful number has turned out to be misread.
    fn check_guesses(&self) -> Result<(), Fault> {
        let is_wrong = |&separator: &Separator| {
            self.groups(separator) == Some(!self.usage(separator).is_assumed_to_group)
        };
        let wrong = Separator::ALL
            .into_iter()
            .filter(is_wrong)
            .find_map(|separator| self.usage(separator).guess.as_ref());
        wrong.map_or(Ok(()), |(line, field)| Err(Fault::at(*line, in_doubt(field))))
    }

    /// The line and the text of the first doubtful number with the separator `character`, if
    /// nothing has shown how to read it.
    pub fn guess(&self, character: char) -> Option<&(u64, Vec<u8>)> {
        let separator = Separator::of(character);
        self.usage(separator).guess.as_ref().filter(|_| self.groups(separator).is_none())
    }

    /// To be called after the last row. Returns a note if a comma was taken to be decimal without
    /// evidence.
    pub fn note(&self) -> Option<Fault> {
        let (line, field) = self.guess(',').filter(|_| !self.comma.is_assumed_to_group)?;
        Some(Fault::at(
            *line,
            fault!("the comma in {} is taken for a decimal mark", excerpt(field)),
        ))
    }

    /// Whether a doubtful field is read as thousands only because of how the other separator is
    /// used. For example, `1.5` implies that `1,250` is 1250.
    pub fn has_only_implied_thousands(&mut self, field: &[u8]) -> bool {
        let is_implied = |numbers: &Self, separator| {
            numbers.groups(separator) == Some(true) && !numbers.usage(separator).was_grouping
        };
        matches!(field, [.., b'.' | b',', _, _, _])
            && self.learn(field).is_some_and(|separator| is_implied(self, separator))
    }
}

pub fn in_doubt(field: &[u8]) -> Fault {
    fault!(
        "{} could have a fraction or a mark for thousands; write it without the mark, or with \
         four decimals",
        excerpt(field)
    )
}

/// A number without its percent or currency sign, and that sign.
fn without_symbol(text: &str) -> (Cow<'_, str>, &'static str) {
    let has =
        |symbol: &&str| text.trim_start_matches('-').starts_with(symbol) || text.ends_with(symbol);
    match SYMBOLS.into_iter().find(has) {
        Some(symbol) => (text.split(symbol).map(str::trim).collect::<String>().into(), symbol),
        None => (text.into(), ""),
    }
}

/// The text of one number, and the characters that it seems to use as separators.
struct Numeral<'a> {
    text: Cow<'a, str>,
    decimal: Option<char>,
    grouping: Option<char>,
}

impl<'a> Numeral<'a> {
    /// Returns `None` if the thousands are grouped wrongly.
    fn new(text: Cow<'a, str>) -> Option<Self> {
        let text = match text.is_ascii() {
            true => text,
            false => text.replace('−', "-").replace(['\u{a0}', '\u{202f}', '’'], " ").into(),
        };
        let mut separators = text.chars().filter(|c| matches!(c, '.' | ',' | '\'' | ' '));
        let (first, last) = (separators.next(), separators.next_back());
        let (decimal, grouping) = match (first, last) {
            (Some('.' | ','), None) => (first, None),
            (_, Some('.' | ',')) if first != last => (last, first),
            _ => (None, first),
        };
        if let Some(separator) = grouping {
            let whole = text.trim_start_matches(['+', '-']).split(decimal.as_slice()).next()?;
            let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
            let mut groups = whole.split(separator);
            let leads_well = groups
                .next()
                .is_some_and(|group| (1..=3).contains(&group.len()) && is_digits(group));
            let is_proper = leads_well && groups.all(|group| group.len() == 3 && is_digits(group));
            if !is_proper || whole.matches(separator).count() != text.matches(separator).count() {
                return None;
            }
        }
        Some(Self { text, decimal, grouping })
    }

    /// Whether the decimal separator could also be one that groups thousands.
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

    /// The number as Rust parses it: without grouping, and with a decimal point.
    fn plain(&self) -> String {
        self.text.replace(self.grouping.as_slice(), "").replace(',', ".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_for_thousands_must_be_in_place() {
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

    fn column(fields: &str) -> Result<Vec<f64>, String> {
        let mut numbers = Numbers::default();
        let read = |(line, field): (u64, &str)| match numbers.read(field.as_bytes(), line) {
            Ok(value) => value.ok_or("no number".to_owned()),
            Err(fault) => Err(fault.to_string()),
        };
        (1..).zip(fields.split('|')).map(read).collect()
    }

    #[test]
    fn a_doubtful_number_follows_its_column() {
        for (earlier, values) in [
            ("12", [60.268, 60.268]),
            ("0.5", [60268.0, 60.268]),
            ("0,5", [60.268, 60268.0]),
            ("1.000.000", [60.268, 60268.0]),
            ("6,051.8", [60268.0, 60.268]),
            ("0.5|0,5", [60.268, 60.268]),
        ] {
            let read = column(&format!("{earlier}|60,268|60.268")).unwrap();
            assert_eq!(read[read.len() - 2..], values, "{earlier}");
        }
    }

    #[test]
    fn a_guess_that_a_later_number_belies_is_an_error() {
        for fields in ["7|1.250|1.250.000", "7|1,250|0.5", "7|1.250|0,5"] {
            assert!(column(fields).unwrap_err().starts_with("2: '1"), "{fields}");
        }
    }

    #[test]
    fn all_numbers_of_a_column_have_one_symbol() {
        assert_eq!(column("10%|2,5 %"), Ok(vec![10.0, 2.5]));
        assert_eq!(column("$0.50|-$1,250|$-3"), Ok(vec![0.5, -1250.0, -3.0]));
        for fields in ["10%|0.15", "5|$5", "€5|$5", "5%%x"] {
            assert!(column(fields).is_err(), "{fields}");
        }
    }
}
