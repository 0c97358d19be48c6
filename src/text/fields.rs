//! Splits a line of a table.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, SeekFrom};

use bstr::ByteSlice;

use super::table::{formula, markdown, tsv};

/// The most lines that may stand above a header.
pub const MOST_TITLE_LINES: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Mark(u8),
    /// As in Markdown: bars, which may stand round the row too.
    Bars,
    /// Two or more spaces, so that one can be part of a name.
    Gap,
    Space,
}

impl Separator {
    /// Those that occur in `text`, the most telling first.
    pub fn all_in(text: &[u8]) -> impl Iterator<Item = Self> {
        let all = [
            Self::Mark(b'\t'),
            Self::Bars,
            Self::Mark(b';'),
            Self::Mark(b','),
            Self::Gap,
            Self::Space,
        ];
        all.into_iter().filter(|separator| separator.is_in(text))
    }

    pub fn is_in(self, text: &[u8]) -> bool {
        match self {
            Self::Mark(mark) => text.contains(&mark),
            Self::Bars => text.iter().filter(|&&byte| byte == b'|').nth(1).is_some(),
            Self::Gap => text.trim_ascii().contains_str("  "),
            Self::Space => text.trim_ascii().contains(&b' '),
        }
    }

    /// The text that a field stands for, without the escapes of TSV and the marks on formulas.
    pub fn text_of(self, field: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Mark(b'\t') if field.contains(&b'\\') => {
                formula::unmarked(&tsv::unescape(field)).into_owned().into()
            }
            Self::Mark(_) => formula::unmarked(field),
            Self::Bars | Self::Gap | Self::Space => field.into(),
        }
    }

    /// The fields, without quotes or the spaces around them.
    pub fn split(self, text: &[u8]) -> Vec<Cow<'_, [u8]>> {
        let mark = match self {
            Self::Mark(mark) => mark,
            Self::Bars => return markdown::cells(text),
            Self::Gap | Self::Space => b' ',
        };
        let mut fields = Vec::with_capacity(8);
        let trimmed = |piece| Cow::from(<[u8]>::trim_ascii(piece));
        match self {
            Self::Gap => fields.extend(text.split_str("  ").map(trimmed)),
            _ => fields.extend(text.split(|&byte| byte == mark).map(trimmed)),
        }
        if has_quoted_field(&fields) {
            fields = unquoted(text, mark).unwrap_or(fields);
        }
        if mark == b' ' {
            fields.retain(|field| !field.is_empty());
        }
        fields
    }
}

/// The fields of a line that has quotes.
fn unquoted(text: &[u8], mark: u8) -> Option<Vec<Cow<'static, [u8]>>> {
    type Reader = csv::Reader<Cursor<Vec<u8>>>;
    thread_local! {
        /// One for each mark, since a reader takes far longer to build than a line to read.
        static READERS: RefCell<BTreeMap<u8, Reader>> = RefCell::default();
    }
    READERS.with_borrow_mut(|readers| {
        let reader = readers.entry(mark).or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(mark).trim(csv::Trim::All);
            builder.from_reader(Cursor::default())
        });
        text.clone_into(reader.get_mut().get_mut());
        reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
        let mut record = csv::ByteRecord::new();
        reader.read_byte_record(&mut record).ok()?;
        Some(record.iter().map(|field| field.to_vec().into()).collect())
    })
}

/// Whether a field is empty, or says so as R, pandas, SQL or a spreadsheet does.
pub fn is_missing(field: &[u8]) -> bool {
    const WORDS: [&str; 13] =
        ["", "NA", "N/A", "#N/A", "<NA>", "NaN", "NaT", "NULL", r"\N", "None", "nil", "-", "?"];
    let field = field.trim_ascii();
    field.len() <= 4
        && !field.last().is_some_and(u8::is_ascii_digit)
        && WORDS.iter().any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a line only draws a rule, as under a header.
pub fn is_rule(text: &[u8]) -> bool {
    text.iter().all(|byte| b"-=+|: \t".contains(byte))
        && (text.contains_str("--")
            || text.contains_str("==")
            || text.contains_str("-|")
            || text.contains_str(":-"))
}

/// Whether a line has nothing but separators, as a spreadsheet saves an empty row.
pub fn is_empty_row(text: &[u8]) -> bool {
    text.iter().all(|byte| b" \t,;".contains(byte))
}

/// Whether a quote opens one piece and closes the same or a later one. Other quotes are part of
/// a name.
fn has_quoted_field(pieces: &[Cow<[u8]>]) -> bool {
    pieces.iter().skip_while(|piece| !piece.starts_with(b"\"")).any(|piece| piece.ends_with(b"\""))
}

/// Whether a line starts with `#`, and not with a spreadsheet's error in its first cell.
pub fn is_comment(text: &[u8]) -> bool {
    const ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let rest = text.trim_ascii_start().strip_prefix(b"#");
    rest.is_some_and(|rest| !ERRORS.iter().any(|error| rest.starts_with(error.as_bytes())))
}

/// Whether a line of a table is a comment, or holds no row for another reason.
pub fn is_filler(text: &[u8]) -> bool {
    is_comment(text) || is_empty_row(text) || is_rule(text) || is_fence(text)
}

/// Whether a line is one of those that Markdown puts round code, and that get copied with it.
pub fn is_fence(text: &[u8]) -> bool {
    let language = text.trim_ascii().strip_prefix(b"```");
    language.is_some_and(|language| language.iter().all(u8::is_ascii_alphanumeric))
}

/// Whether this is what a spreadsheet calls the row in which it adds up the others.
pub fn names_a_total(name: &[u8]) -> bool {
    const NAMES: [&str; 8] =
        ["total", "totals", "subtotal", "grand total", "sum", "totaal", "subtotaal", "som"];
    let name = name.trim_ascii();
    NAMES
        .iter()
        .any(|it| name.strip_suffix(b":").unwrap_or(name).eq_ignore_ascii_case(it.as_bytes()))
}

#[test]
fn a_row_that_starts_with_a_spreadsheet_error_is_no_comment() {
    assert!(is_filler(b" # a remark") && is_filler(b"#NAME,SPEED"));
    assert!(!is_filler(b"#DIV/0!\t5\t3") && !is_filler(b"#N/A,1,2"));
}
