//! Reads numbers as people and spreadsheets write them: `6051.8`, `6051,8`, `6,051.8`, `6 051,8`.

use std::borrow::Cow;

use super::{Fault, as_text, excerpt, fault, require};

const MARKS: [char; 2] = ['.', ','];

/// The signs that a spreadsheet puts before or after the numbers of a column.
const SYMBOLS: [&str; 5] = ["%", "$", "€", "£", "¥"];

/// A finite number, in which a lone comma or point is the decimal mark.
pub fn number(field: &[u8]) -> Option<f64> {
    let text = str::from_utf8(field).ok()?;
    let value = text.parse().ok().or_else(|| Numeral::new(text.into())?.plain().parse().ok());
    value.filter(|value: &f64| value.is_finite())
}

/// Reads numbers that are all written in one way, such as those of a column.
///
/// Most numbers show what their marks are: `0,5`, `1.000.000`. One such as `60,268` is *doubtful*,
/// and is read as the others are written.
#[derive(Clone, Default)]
pub struct Numbers {
    /// For the point and for the comma.
    marks: [Mark; 2],
    /// That of the first number, if there has been one.
    symbol: Option<&'static str>,
}

#[derive(Clone, Default)]
struct Mark {
    was_decimal: bool,
    was_grouping: bool,
    /// Whether it stands between thousands, as long as no number shows what it is.
    is_assumed_to_group: bool,
    /// The first number that was read by that assumption, and its line.
    guess: Option<(u64, Vec<u8>)>,
}

impl Numbers {
    /// For counts, in which a mark stands between thousands unless some number has a fraction.
    pub fn expect_whole(&mut self) {
        self.marks.iter_mut().for_each(|mark| mark.is_assumed_to_group = true);
    }

    /// Assumes the marks that `others` have shown.
    pub fn beside(mut self, others: &Self, commas_group: bool) -> Self {
        for (at, usual) in [false, commas_group].into_iter().enumerate() {
            self.marks[at].is_assumed_to_group = others.groups(at).unwrap_or(usual);
        }
        self
    }

    /// Whether a mark stands between thousands, if the numbers have shown it.
    fn groups(&self, at: usize) -> Option<bool> {
        let (mark, other) = (&self.marks[at], &self.marks[1 - at]);
        match (mark.was_grouping || mark.was_decimal, other.was_grouping || other.was_decimal) {
            (true, _) => Some(mark.was_grouping),
            (false, true) => Some(other.was_decimal),
            (false, false) => None,
        }
    }

    /// Takes note of a field's marks. If it is doubtful, returns which mark it has.
    pub fn learn(&mut self, field: &[u8]) -> Option<usize> {
        let text = as_text(field);
        let numeral = Numeral::new(without_symbol(&text).0)?;
        if numeral.is_doubtful() {
            return Some(usize::from(numeral.decimal == Some(',')));
        }
        if numeral.plain().parse::<f64>().is_ok() {
            for (mark, character) in self.marks.iter_mut().zip(MARKS) {
                mark.was_decimal |= numeral.decimal == Some(character);
                mark.was_grouping |= numeral.grouping == Some(character);
            }
        }
        None
    }

    /// None if the field is no number. `15%` is 15.
    pub fn read(&mut self, field: &[u8], line: u64) -> Result<Option<f64>, Fault> {
        let (text, point) = (as_text(field), &self.marks[0]);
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
        let Some(at) = self.learn(field) else { return self.check_guesses().map(|()| Some(value)) };
        if self.groups(at).is_none() {
            self.marks[at].guess.get_or_insert_with(|| (line, field.to_vec()));
        }
        let groups = self.groups(at).unwrap_or(self.marks[at].is_assumed_to_group);
        Ok(if groups { number(digits.replace(MARKS, "").as_bytes()) } else { Some(value) })
    }

    /// Fails if a doubtful number has turned out to be misread.
    fn check_guesses(&self) -> Result<(), Fault> {
        let is_wrong = |&at: &usize| self.groups(at) == Some(!self.marks[at].is_assumed_to_group);
        let wrong = (0..2).filter(is_wrong).find_map(|at| self.marks[at].guess.as_ref());
        wrong.map_or(Ok(()), |(line, field)| Err(Fault::at(*line, in_doubt(field))))
    }

    /// The first number with this mark that nothing has shown how to read, and its line.
    pub fn guess(&self, character: char) -> Option<&(u64, Vec<u8>)> {
        let at = usize::from(character == ',');
        self.marks[at].guess.as_ref().filter(|_| self.groups(at).is_none())
    }

    /// After the last row: a note if a comma was taken for a decimal mark on no evidence.
    pub fn note(&self) -> Option<Fault> {
        let (line, field) = self.guess(',').filter(|_| !self.marks[1].is_assumed_to_group)?;
        Some(Fault::at(
            *line,
            fault!("the comma in {} is taken for a decimal mark", excerpt(field)),
        ))
    }

    /// Whether only the other mark says that a doubtful field has thousands, as `1.5` does of `1,250`.
    pub fn has_only_implied_thousands(&mut self, field: &[u8]) -> bool {
        let is_implied = |numbers: &Self, at| {
            numbers.groups(at) == Some(true) && !numbers.marks[at].was_grouping
        };
        matches!(field, [.., b'.' | b',', _, _, _])
            && self.learn(field).is_some_and(|at| is_implied(self, at))
    }
}

pub fn in_doubt(field: &[u8]) -> Fault {
    fault!(
        "{} could have a fraction or a mark for thousands; write it without the mark, or with four decimals",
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

struct Numeral<'a> {
    text: Cow<'a, str>,
    decimal: Option<char>,
    grouping: Option<char>,
}

impl<'a> Numeral<'a> {
    /// None if thousands are set apart wrongly.
    fn new(text: Cow<'a, str>) -> Option<Self> {
        let text = match text.is_ascii() {
            true => text,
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
