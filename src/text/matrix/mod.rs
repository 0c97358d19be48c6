//! A rectangle of cells as text, read from a table or from lists in brackets. The readers of bare
//! grids and of sudoku boards share it, so both accept what spreadsheets, pandas and NumPy save.

mod lists;

use bstr::{BString, ByteSlice};

pub use self::lists::Lists;
use super::fields::is_among;
use super::numerals::number;
use super::table::Dialect;
use super::table::dialect::Quotes;
use super::{Fault, Line, as_text, fault, plural};

#[derive(Default)]
pub struct Matrix {
    /// In JSON, the key that it stands under.
    pub key: BString,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub line: u64,
    /// The cells, each followed by a line end. This takes far less memory than a list of strings.
    text: Vec<u8>,
}

impl Matrix {
    /// Drops a first row that numbers the columns, and a first column that numbers the rows. Row
    /// labels that are only `0` and `1` could be cells, so they stay unless the row of titles
    /// leaves a place for them.
    pub fn drop_labels(&mut self) -> Result<(), Fault> {
        let titles = self.rows.first().and_then(Row::as_labels);
        let corner = titles.map(|_| self.rows.remove(0)).filter(|titles| titles.label().is_empty());
        let is_wider = titles.zip(self.rows.first()).is_some_and(|(count, row)| {
            row.cells().nth(count).is_some_and(|cell| !cell.is_empty())
        });
        let count = count_labels(self.rows.iter().map(Row::label));
        if count > 2
            || count > 0 && (corner.is_some() || is_wider || self.rows[count - 1].label() == b"2")
        {
            if let Some(row) = self.rows[count..].iter().find(|row| !row.is_blank()) {
                return Err(Fault::at(row.line, "the label of this row is out of order"));
            }
            self.rows.iter_mut().for_each(Row::drop_label);
        }
        Ok(())
    }

    /// The width of the rows. Fails unless all have the same width.
    pub fn width(&self) -> Result<usize, Fault> {
        let width = self.rows.first().map_or(0, Row::width);
        let Some(row) = self.rows.iter().find(|row| row.width() != width) else { return Ok(width) };
        let cells = plural(row.width(), "cell");
        Err(Fault::at(row.line, fault!("the row has {cells}, and the first has {width}")))
    }

    /// The key and the first two cells, as `key: a b`.
    pub fn summary(&self) -> Vec<u8> {
        let values = bstr::join(" ", self.rows.iter().flat_map(Row::cells).take(2));
        [&self.key[..], b": ", &values].concat()
    }

    /// Whether the matrix is a single value under a key.
    pub fn is_value(&self) -> bool {
        !self.key.is_empty() && self.rows.iter().flat_map(Row::cells).nth(1).is_none()
    }
}

impl Row {
    pub fn new<T: AsRef<[u8]>>(line: u64, cells: impl IntoIterator<Item = T>) -> Self {
        let mut row = Self { line, text: Vec::new() };
        cells.into_iter().for_each(|cell| row.push(cell.as_ref()));
        row
    }

    pub fn of_table(line: Line, dialect: Dialect) -> Self {
        Self::new(line.number, dialect.fields(line.text, Quotes::Honoured))
    }

    /// Adds a cell in a normal form. A whole number loses its fraction, as in `1.0`, `1,0` and
    /// `1.00e+00`. `true` becomes 1, and `false` 0.
    pub fn push(&mut self, cell: &[u8]) {
        let cell = cell.trim_ascii();
        let has_fraction =
            matches!(cell, [b'0'..=b'9', _, ..]) && cell.find_byteset(".,+").is_some();
        match has_fraction.then(|| number(cell)).flatten().filter(|value| value.fract() == 0.0) {
            Some(value) => self.text.extend(value.to_string().bytes()),
            None if cell.len() > 3 && is_among(cell, "true, false") => {
                self.text.push(if cell.len() == "true".len() { b'1' } else { b'0' })
            }
            None => self.text.extend(cell),
        }
        self.text.push(b'\n');
    }

    pub fn cells(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
    }

    pub fn width(&self) -> usize {
        self.cells().count()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    /// If the row consists of labels that count up, perhaps after a corner cell, returns how many
    /// there are.
    pub fn as_labels(&self) -> Option<usize> {
        let labels = |corner| self.cells().filter(|cell| !cell.is_empty()).skip(corner);
        let counts = (0..2).map(|corner| (count_labels(labels(corner)), labels(corner).count()));
        counts.filter(|&(labels, all)| labels == all && all > 2).map(|(labels, _)| labels).next()
    }

    pub fn label(&self) -> &[u8] {
        self.cells().next().unwrap_or_default()
    }

    pub fn drop_label(&mut self) {
        self.text.drain(..self.text.find_byte(b'\n').map_or(0, |end| end + 1));
    }
}

/// How many labels at the start count up: `0 1 2`, `1 2 3`, `A B C` or `V1 V2 V3`.
fn count_labels<'a>(labels: impl Iterator<Item = &'a [u8]>) -> usize {
    let value = |label: &[u8]| match label {
        [letter] if letter.is_ascii_alphabetic() => {
            Some(usize::from(letter.to_ascii_uppercase() - b'A') + 1)
        }
        _ => as_text(label).trim_start_matches(char::is_alphabetic).parse().ok(),
    };
    let mut values = labels.map(value).peekable();
    let first = usize::from(values.peek() != Some(&Some(0)));
    values.zip(first..).take_while(|&(value, expected)| value == Some(expected)).count()
}
