//! Splits a line of a table.

use std::borrow::Cow;

use bstr::ByteSlice;

/// The most lines that may stand above a header.
pub const MOST_TITLE_LINES: u64 = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Separator {
    Mark(u8),
    /// Two or more spaces, so that one can be part of a name.
    Gap,
    Space,
}

impl Separator {
    /// Those that occur in `text`, the most telling first.
    pub fn all_in(text: &[u8]) -> impl Iterator<Item = Self> {
        let all = [Self::Mark(b'\t'), Self::Mark(b';'), Self::Mark(b','), Self::Gap, Self::Space];
        all.into_iter().filter(|separator| separator.is_in(text))
    }

    pub fn is_in(self, text: &[u8]) -> bool {
        match self {
            Self::Mark(mark) => text.contains(&mark),
            Self::Gap => text.trim_ascii().contains_str("  "),
            Self::Space => text.trim_ascii().contains(&b' '),
        }
    }

    /// The fields, without quotes or the spaces around them.
    pub fn split(self, text: &[u8]) -> Vec<Cow<'_, [u8]>> {
        let mark = match self {
            Self::Mark(mark) => mark,
            Self::Gap | Self::Space => b' ',
        };
        let mut fields = Vec::with_capacity(8);
        let trimmed = |piece| Cow::from(<[u8]>::trim_ascii(piece));
        match self {
            Self::Gap => fields.extend(text.split_str("  ").map(trimmed)),
            _ => fields.extend(text.split(|&byte| byte == mark).map(trimmed)),
        }
        if has_quoted_field(&fields) {
            let mut reader = csv::ReaderBuilder::new();
            reader.has_headers(false).delimiter(mark).trim(csv::Trim::All);
            if let Some(Ok(record)) = reader.from_reader(text).byte_records().next() {
                fields = record.iter().map(|field| field.to_vec().into()).collect();
            }
        }
        if mark == b' ' {
            fields.retain(|field| !field.is_empty());
        }
        fields
    }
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
