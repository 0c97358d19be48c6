//! Decides which tokens make which field, when a row has more tokens than the table has columns.
//!
//! ```text
//! Name   Rating Price Developer   Size   Genres        Date
//! Go,    4,     0,    Fun, Inc.,  51200, Games, Board, 3/05/2009
//! ```
//!
//! A text column may stretch over several tokens. A rating, price, size or date must be valid, and
//! no genre is a number, so these columns limit how far the text can stretch. Here Size can only be
//! `51200`. A depth-first search tries every length for each column in turn, and the row is good if
//! exactly one way fits.

use bstr::ByteSlice;

use super::date::{self, Date};
use super::header::{Header, Role};
use super::rating::Rating;
use super::values::{self, Price};
use crate::text::fields::{is_missing, names_a_total};
use crate::text::table::dialect::ESCAPED_QUOTE;
use crate::text::table::token::{Spelling, Token};
use crate::text::{excerpt, plural};

/// The search is cut off beyond this many surplus tokens, or steps.
pub const MOST_SURPLUS: usize = 200;
const MOST_STEPS: usize = 100_000;

/// A row whose fields are known and valid.
pub struct Row {
    pub fields: Vec<Token>,
    pub rating: Rating,
    pub price: Price,
    pub date: Option<Date>,
    /// Whether a name, a developer or a spread list was put together again.
    pub is_repaired: bool,
}

impl Default for Row {
    fn default() -> Self {
        Self {
            fields: Vec::new(),
            rating: Rating::Missing,
            price: Price::Missing,
            date: None,
            is_repaired: false,
        }
    }
}

/// Which values must be valid in a row that has one token for each column. In a row that needs
/// repair, all values must be valid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Checks {
    /// Only the values that the edits read.
    Used,
    All,
}

/// Why a row is bad. It is put into words only if the message is shown.
#[derive(Clone, Copy, Debug)]
pub enum RowError {
    /// The row has this many tokens, which cannot be fitted to the columns.
    Count(usize),
    Invalid(Role, Token),
    /// More than one way to split the row fits.
    Ambiguous,
    Unclosed,
    EscapedQuote,
    TooLong,
}

impl RowError {
    pub fn describe(self, header: &Header, text: &[u8]) -> String {
        let delimiter = header.table.dialect.delimiter;
        let mut cells =
            text.split(|&byte| byte == delimiter).map(|cell| cell.trim_with(|c| c == '"'));
        let first = cells.next().unwrap_or_default();
        match self {
            _ if names_a_total(first.trim_ascii()) => {
                "this is a row of totals, and no game".to_owned()
            }
            Self::Count(_) | Self::Ambiguous if cells.all(|cell| cell.trim_ascii().is_empty()) => {
                format!(
                    "the row holds only {}, as a title or a remark does",
                    excerpt(first.trim_ascii())
                )
            }
            Self::Count(count) => format!(
                "the row has {} and the header has {}",
                plural(count, "field"),
                header.roles.len()
            ),
            Self::Invalid(role, token) => {
                let expected = match role {
                    Role::Stars | Role::Rating => "a rating from 0 to 5",
                    Role::Price => "a price",
                    Role::Size => "a size",
                    Role::Date => "a date",
                    _ => "a genre",
                };
                format!(
                    "{} in the column '{}' is not {expected}",
                    excerpt(token.raw(text)),
                    role.title()
                )
            }
            Self::Ambiguous => format!(
                "it is not certain which '{}' ends a field; put quotes around the field that \
                 holds one",
                delimiter as char
            ),
            Self::Unclosed => "a quote is opened and never closed".to_owned(),
            Self::EscapedQuote => ESCAPED_QUOTE.to_owned(),
            Self::TooLong => "the row is longer than the limit of 1 MiB".to_owned(),
        }
    }
}

/// The state of the search. It is kept from row to row so that its buffers are reused.
#[derive(Default)]
pub struct Splitter {
    /// For each column that has been given tokens, the position of the token after its last.
    ends: Vec<usize>,
    /// The `ends` of the latest way that fits.
    fitting_ends: Vec<usize>,
    fit_count: usize,
    steps: usize,
    /// The invalid token that was met furthest into the row, which is the likeliest cause.
    furthest: Option<(usize, Token)>,
}

impl Splitter {
    /// Makes the fields of `row` from `tokens`, and reads and checks their values.
    pub fn split(
        &mut self,
        header: &Header,
        text: &[u8],
        tokens: &[Token],
        checks: Checks,
        row: &mut Row,
    ) -> Result<(), RowError> {
        let count = header.roles.len();
        if !(count..=count + MOST_SURPLUS).contains(&tokens.len()) {
            return Err(RowError::Count(tokens.len()));
        }
        row.fields.clear();
        row.is_repaired = false;
        if tokens.len() == count {
            row.fields.extend_from_slice(tokens);
        } else {
            self.search(&Record { header, text, tokens }, row)?;
        }
        let is_repair = tokens.len() > count;
        // Before a list without quotes, a word in place of the size may be the list's first item.
        let may_lack_size = header.find(Role::Genres).is_some_and(|at| {
            let follows_size = at > 0 && header.roles[at - 1] == Role::Size;
            follows_size && header.table.dialect.delimiter == b',' && !row.fields[at].is_quoted()
        });
        for (&role, field) in header.roles.iter().zip(&mut row.fields) {
            let is_checked = is_repair
                || checks == Checks::All
                || match role {
                    Role::Size => may_lack_size && !field.raw(text).iter().any(u8::is_ascii_digit),
                    _ => header.is_used(role),
                };
            let is_valid = match role {
                Role::Stars | Role::Rating => {
                    let rating = rating(role, &field.value(text));
                    row.rating = rating.unwrap_or(Rating::Missing);
                    rating.is_some()
                }
                Role::Price => {
                    let price = values::price(&field.value(text));
                    row.price = price.unwrap_or_default();
                    price.is_some()
                }
                Role::Date => {
                    // A date usually ends the line, where trailing spaces mean nothing.
                    field.end = field.start + field.raw(text).trim_ascii_end().len();
                    row.date = date::read(&field.value(text));
                    let is_cut = is_repair && may_be_cut_date(header, text, *field);
                    row.date.is_some() && !is_cut || is_missing(&field.value(text))
                }
                Role::Size | Role::Genres => is_repair || suits(role, field.raw(text)),
                Role::Name | Role::Developer | Role::Approved | Role::Other => true,
            };
            if is_checked && !is_valid {
                return Err(RowError::Invalid(role, *field));
            }
        }
        Ok(())
    }

    /// Finds the only way to fit more tokens than columns, and puts its fields in `row`.
    fn search(&mut self, record: &Record, row: &mut Row) -> Result<(), RowError> {
        let Record { header, tokens, .. } = record;
        (self.fit_count, self.steps, self.furthest) = (0, 0, None);
        self.ends.clear();
        self.extend(record, 0);
        if self.fit_count > 1 || self.steps > MOST_STEPS {
            return Err(RowError::Ambiguous);
        }
        if self.fit_count == 0 {
            let invalid =
                |(column, token): (usize, Token)| RowError::Invalid(header.roles[column], token);
            let culprit = record.only_flaw().or(self.furthest);
            return Err(culprit.map_or(RowError::Count(tokens.len()), invalid));
        }
        let mut first = 0;
        for (&role, &end) in header.roles.iter().zip(&self.fitting_ends) {
            let mut field = Token { end: tokens[end - 1].end, ..tokens[first] };
            if end - first > 1 {
                // Nothing says that an unknown column may hold a delimiter.
                if role == Role::Other {
                    return Err(RowError::Ambiguous);
                }
                let is_spread = role == Role::Genres && !record.is_bare_list(first, end - 1);
                let is_padded = role == Role::Genres && header.table.dialect.trims_fields();
                if is_spread || is_padded {
                    field.spelling =
                        Spelling::Spread { delimiter: header.table.dialect.delimiter, is_padded };
                }
                row.is_repaired |= role != Role::Genres || is_spread;
            }
            row.fields.push(field);
            first = end;
        }
        Ok(())
    }

    /// Tries every length for the next column, which starts at token `first`.
    fn extend(&mut self, record: &Record, first: usize) {
        let Record { header, text, tokens } = *record;
        let column = self.ends.len();
        let Some(&role) = header.roles.get(column) else {
            // Empty tokens at the end are a spreadsheet's padding.
            if tokens[first..].iter().all(|token| token.raw(text).trim_ascii().is_empty()) {
                self.fit_count += 1;
                self.fitting_ends.clone_from(&self.ends);
            }
            return;
        };
        let later_columns = header.roles.len() - column - 1;
        for (last, &token) in (first..).zip(&tokens[first..tokens.len() - later_columns]) {
            self.steps += 1;
            if self.fit_count > 1
                || self.steps > MOST_STEPS
                || last > first && !record.may_join(role, first, last)
            {
                return;
            }
            let raw = token.raw(text);
            if !suits(role, raw) {
                if last == first
                    && self
                        .furthest
                        .is_none_or(|(furthest, _)| column > furthest || later_columns == 0)
                {
                    self.furthest = Some((column, token));
                }
                return;
            }
            let ends_in_padding =
                raw.trim_ascii().is_empty() && (role == Role::Genres || later_columns == 0);
            if last == first || !ends_in_padding {
                self.ends.push(last + 1);
                self.extend(record, last + 1);
                self.ends.pop();
            }
        }
    }
}

/// The record that is being split.
#[derive(Clone, Copy)]
struct Record<'a> {
    header: &'a Header,
    text: &'a [u8],
    tokens: &'a [Token],
}

impl Record<'_> {
    /// Whether these tokens, as they stand, are a list between commas.
    fn is_bare_list(&self, first: usize, last: usize) -> bool {
        self.header.table.dialect.delimiter == b','
            && !self.tokens[first..=last].iter().any(|token| token.is_quoted())
    }

    /// If all surplus tokens are taken for genres and just one token is then invalid, returns that
    /// token and its column.
    fn only_flaw(&self) -> Option<(usize, Token)> {
        let genres = self.header.find(Role::Genres)?;
        let surplus = self.tokens.len() - self.header.roles.len();
        let column_of = |at: usize| at.min(genres).max(at.saturating_sub(surplus));
        let mut flaws = (self.tokens.iter().enumerate().map(|(at, &token)| (column_of(at), token)))
            .filter(|&(column, token)| !suits(self.header.roles[column], token.raw(self.text)));
        flaws.next().filter(|_| flaws.next().is_none())
    }

    /// Whether token `last` can go on a field of this role that starts at token `first`.
    fn may_join(&self, role: Role, first: usize, last: usize) -> bool {
        if role == Role::Genres {
            // A spreadsheet that opens the classic table gives each genre a cell of its own.
            let is_one_genre =
                |token: &Token| !token.raw(self.text).iter().any(|byte| b",\"".contains(byte));
            return self.is_bare_list(first, last)
                || self.tokens[first..=last].iter().all(is_one_genre);
        }
        let (first, last) = (self.tokens[first], self.tokens[last]);
        !first.is_quoted()
            && !last.is_quoted()
            && match role {
                // A date in a name means that the name has swallowed the rest of a row.
                Role::Name | Role::Developer => !date::is_surely_a_date(last.raw(self.text)),
                // A size such as `15,853,568` may be joined. It has to be tried, because its first
                // groups could also be the end of a name.
                Role::Size => first.raw(self.text).len() <= 3 && last.raw(self.text).len() == 3,
                // A list is of numbers or of words: an ID does not run on into a name.
                Role::Other => {
                    values::is_number(first.raw(self.text))
                        == values::is_number(last.raw(self.text))
                }
                _ => false,
            }
    }
}

/// Whether a field may be only the end of a date with a comma, such as `Aug 3, 2012`.
fn may_be_cut_date(header: &Header, text: &[u8], field: Token) -> bool {
    let before = text[..field.start].rsplit(|&byte| byte == b',').nth(1).unwrap_or_default();
    header.table.dialect.delimiter == b','
        && !field.is_quoted()
        && !date::is_surely_a_date(field.raw(text))
        && (field.raw(text).starts_with(b" ")
            || before.iter().any(u8::is_ascii_digit) && !values::is_number(before))
}

/// Reads a rating. A word such as `Positive` is valid only in a column with [`Role::Rating`].
pub fn rating(role: Role, raw: &[u8]) -> Option<Rating> {
    values::rating(raw)
        .filter(|rating| role == Role::Rating || !matches!(rating, Rating::Graded(_)))
}

/// Whether a token can be, or be part of, a field of this role.
pub fn suits(role: Role, raw: &[u8]) -> bool {
    match role {
        Role::Stars | Role::Rating => rating(role, raw).is_some(),
        Role::Price => values::price(raw).is_some(),
        Role::Size => values::is_size(raw),
        Role::Date => is_missing(raw) || date::read(raw).is_some(),
        Role::Genres => {
            let has_digit = raw.iter().fold(false, |found, byte| found | byte.is_ascii_digit());
            !raw.starts_with(b"\"")
                && !(has_digit && (values::is_number(raw) || date::is_surely_a_date(raw)))
        }
        Role::Name | Role::Developer | Role::Approved | Role::Other => true,
    }
}
