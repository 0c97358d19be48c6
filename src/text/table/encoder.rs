//! Turns fields into the rows of a format. All quoting, escaping and guarding starts here.

use super::{Column, Format, Guard, Kind, Style, Titles, json, latex, markdown, tsv};
use crate::text::number::Fixed;
use crate::text::{Buffer, as_text};

/// Encodes rows in one format. It does not change, so each thread can have a copy and encode its
/// own rows for one [`Writer`](super::Writer).
#[derive(Clone)]
pub struct Encoder {
    format: Format,
    guard: Guard,
    kinds: Vec<Kind>,
    /// What stands before each cell of a row, and after the last.
    gaps: Vec<Vec<u8>>,
}

impl Encoder {
    pub fn new(style: Style, columns: &[Column]) -> Self {
        let alike = |[before, between, after]: [&str; 3]| {
            let betweens = std::iter::repeat_n(between, columns.len().saturating_sub(1));
            [before].into_iter().chain(betweens).chain([after]).map(Vec::from).collect()
        };
        let gaps = match style.format {
            Format::Tsv if style.titles == Titles::Beside => titled_lines(columns),
            Format::Tsv => alike(["", "\t", "\n"]),
            Format::Csv => alike(["", ",", "\n"]),
            Format::Markdown => alike(["| ", " | ", " |\n"]),
            Format::Latex => alike(["", " & ", " \\\\\n"]),
            Format::Json => json::gaps(columns),
        };
        let kinds = columns.iter().map(|column| column.kind).collect();
        Self { format: style.format, guard: style.guard, kinds, gaps }
    }

    pub fn row<T: AsRef<[u8]>>(&self, buffer: &mut Buffer, fields: impl IntoIterator<Item = T>) {
        for (column, field) in fields.into_iter().enumerate() {
            self.cell(buffer, column, field.as_ref());
        }
    }

    /// Writes a field and the gap after it. A row needs one cell for each column, in order.
    pub fn cell(&self, buffer: &mut Buffer, column: usize, field: &[u8]) {
        if column == 0 {
            self.push_gap(buffer, 0);
        }
        match self.format {
            Format::Tsv | Format::Csv if is_plain(field) => buffer.push(field),
            Format::Tsv => tsv::push(buffer, &self.guard.apply(field)),
            Format::Csv => self.push_csv(buffer, &self.guard.apply(field)),
            Format::Markdown => markdown::push(buffer, &as_text(field)),
            Format::Latex => latex::push(buffer, &as_text(field)),
            Format::Json => json::push(buffer, self.kinds[column], field),
        }
        self.push_gap(buffer, column + 1);
    }

    #[inline(always)]
    fn push_gap(&self, buffer: &mut Buffer, place: usize) {
        // A copy of unknown length takes a call.
        match self.gaps[place][..] {
            [] => {}
            [byte] => buffer.push(&[byte]),
            _ => buffer.push(&self.gaps[place]),
        }
    }

    /// Like [`cell`](Self::cell), but quicker, since digits need no escape in any format.
    #[inline(always)]
    pub fn number(&self, buffer: &mut Buffer, column: usize, decimals: Fixed, value: f64) {
        match &self.gaps[column + 1][..] {
            [first, rest @ ..] if column > 0 && value.is_finite() => {
                decimals.push(buffer, value, *first);
                if !rest.is_empty() {
                    buffer.push(rest);
                }
            }
            _ => self.cell(buffer, column, decimals.text(value).as_bytes()),
        }
    }

    /// The delimiter, if a row consists only of its cells, a one-byte delimiter between them and a
    /// line end.
    pub fn delimiter(&self) -> Option<u8> {
        match &self.gaps[..] {
            [before, between, ..] if before.is_empty() && between.len() == 1 => Some(between[0]),
            _ => None,
        }
    }

    fn push_csv(&self, buffer: &mut Buffer, field: &[u8]) {
        let would_be_blank_line = field.is_empty() && self.kinds.len() == 1;
        if would_be_blank_line || field.iter().any(|byte| b",\"\n\r".contains(byte)) {
            buffer.push(&quoted(field));
        } else {
            buffer.push(field);
        }
    }
}

fn quoted(field: &[u8]) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    builder.quote_style(csv::QuoteStyle::Always).buffer_capacity(2 * field.len() + 3);
    let mut writer = builder.terminator(csv::Terminator::Any(b'\n')).from_writer(Vec::new());
    writer.write_record([field]).expect("a Vec takes any write");
    let mut line = writer.into_inner().expect("a Vec takes any write");
    line.pop();
    line
}

/// Whether a field has only letters, digits and spaces, as most do. It then needs no guard and no
/// quotes.
fn is_plain(field: &[u8]) -> bool {
    !field.is_empty() && field.iter().all(|&byte| byte == b' ' || byte.is_ascii_alphanumeric())
}

/// The gaps that give each field a line of its own, after its title.
fn titled_lines(columns: &[Column]) -> Vec<Vec<u8>> {
    let gap = |(at, column): (usize, &Column)| {
        [if at == 0 { &b""[..] } else { b"\n" }, &column.title, b"\t"].concat()
    };
    columns.iter().enumerate().map(gap).chain([b"\n".to_vec()]).collect()
}
