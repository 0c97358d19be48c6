//! Reads any table of `birds` as rows with names and figures. Each figure remembers to how many digits
//! it was written.

use bstr::{BString, ByteSlice};

use crate::ballistics::trajectory::COLUMNS;
use crate::text::diff::{NA, REMARK, may_be_row};
use crate::text::fields::is_missing;
use crate::text::numerals::{Numbers, number};
use crate::text::table::{self, Field, Header, Rows, Verdict};
use crate::text::{Fault, InFile, Input, Wait, as_text};

/// The titles that name a row, and the one that orders the rows of a flight.
pub const NAME_TITLES: [&str; 2] = ["planet", "bird"];
pub const TIME_TITLE: &str = "t";

/// Other titles that a program may give these columns.
const ALIASES: [(&str, &str); 10] = [
    ("planeet", "planet"),
    ("name", "bird"),
    ("naam", "bird"),
    ("vogel", "bird"),
    ("time", "t"),
    ("tijd", "t"),
    ("distance", "x"),
    ("afstand", "x"),
    ("height", "y"),
    ("hoogte", "y"),
];

/// The units that may follow a figure. Any other would change its value.
const UNITS: [&str; 4] = ["m/s", "m", "s", "°"];

/// A number as it was written.
#[derive(Clone, Copy)]
pub struct Rounded {
    pub value: f64,
    /// The worth of its last digit, such as 0.01 for `1.50`.
    pub unit: f64,
}

impl Rounded {
    fn of(value: f64, text: &[u8]) -> Self {
        let mantissa = text.split(|byte| b"eE".contains(byte)).next().unwrap_or_default();
        let digits = mantissa.iter().filter(|byte| byte.is_ascii_digit());
        let whole = digits.fold(0.0, |whole, digit| 10.0 * whole + f64::from(digit - b'0'));
        let decimals = || mantissa.rfind_byteset(".,").map_or(0, |at| mantissa.len() - at - 1);
        let unit =
            if whole > 0.0 { value.abs() / whole } else { libm::exp10(-(decimals() as f64)) };
        Self { value, unit }
    }

    /// Whether the two are equal to the digits that both have.
    pub fn agrees_with(self, other: Self) -> bool {
        let noise = 4.0 * f64::EPSILON * self.value.abs();
        (self.value - other.value).abs() <= 0.500_001 * self.unit.max(other.unit) + noise
    }
}

#[derive(Clone)]
pub struct Figure {
    pub text: BString,
    /// None for `NA` and other words.
    pub number: Option<Rounded>,
}

impl Figure {
    pub fn is_same_word(&self, other: &Self) -> bool {
        self.text == other.text || is_missing(&self.text) && is_missing(&other.text)
    }
}

/// The planet and the bird. A name is empty if one of the tables has no column for it.
pub type Names = [BString; 2];

#[derive(Clone)]
pub struct Row {
    pub line: u64,
    pub names: Names,
    /// One for each of the columns that both tables have. The time, if they have one, is the first.
    pub figures: Vec<Figure>,
    pub time: Option<f64>,
}

impl Row {
    /// Whether this row goes on with the flight of `previous`. Without times, each row is a flight.
    pub fn continues(&self, previous: &Self) -> bool {
        let Some((now, then)) = self.time.zip(previous.time) else { return false };
        // Under the same names, a time that falls but not to 0 is a wrong figure, and no new flight.
        let is_named = self.names.iter().any(|name| !name.is_empty());
        let starts_again = now < then && (now <= 0.0 || !is_named);
        self.names == previous.names && !starts_again
    }

    /// About how much memory the row takes.
    pub fn bytes(&self) -> usize {
        let texts = self.names.iter().chain(self.figures.iter().map(|figure| &figure.text));
        100 + texts.map(|text| 64 + text.len()).sum::<usize>()
    }
}

/// The columns that are read.
#[derive(Default)]
struct Columns {
    names: [Option<usize>; 2],
    figures: Vec<usize>,
    has_times: bool,
    /// A reader for each of `figures`.
    numbers: Vec<Numbers>,
}

pub struct Table {
    pub input: Input,
    pub rows: Rows,
    /// In lower case and without units.
    pub titles: Vec<String>,
    columns: Columns,
    /// The row that is next, once [`advance`](Self::advance) has read it.
    pub next: Option<Row>,
}

impl Table {
    /// Reads the header. A table without one is taken to have the titles of `like`, or else those of
    /// trajectories.
    pub fn open(input: Input, like: Option<&Self>) -> Result<Self, Fault> {
        let name = input.name().to_owned();
        let usual =
            like.map_or(COLUMNS.to_vec(), |like| like.titles.iter().map(String::as_str).collect());
        let open = || {
            let (mut input, _) = table::in_readable_format(input)?;
            let rows = Rows::under(find_header(&mut input, &usual)?, &mut input)?;
            let titles = titles_of(&rows.header);
            Ok(Self { input, rows, titles, columns: Columns::default(), next: None })
        };
        open().in_file(&name)
    }

    /// Settles which columns are read: those of `names` and of `figures`.
    pub fn select(&mut self, names: [Option<&str>; 2], figures: &[String]) {
        let position = |wanted: &str| self.titles.iter().position(|title| title == wanted);
        let has_times = figures.first().is_some_and(|title| title == TIME_TITLE);
        let (names, figures) = (
            names.map(|title| position(title?)),
            Vec::from_iter(figures.iter().filter_map(|title| position(title))),
        );
        let numbers = self.rows.numbers(&mut self.input, &figures);
        self.columns = Columns { names, figures, has_times, numbers };
    }

    /// Reads the next row into [`next`](Self::next), and returns the one that was there.
    pub fn advance(&mut self) -> Result<Option<Row>, Fault> {
        let next = self.read().in_file(self.input.name())?;
        Ok(std::mem::replace(&mut self.next, next))
    }

    fn read(&mut self) -> Result<Option<Row>, Fault> {
        while self.rows.advance(&mut self.input, Wait::Yes)? {
            let line = self.rows.line().number;
            if self.is_remark() {
                self.input.note(self.rows.line().fault(REMARK));
            } else if let Some(fields) = self.rows.row(&mut self.input)? {
                return self.columns.row(line, &fields).map(Some);
            }
        }
        Ok(None)
    }

    /// Whether the current line is only text, as a farewell or a stack trace is.
    fn is_remark(&self) -> bool {
        let (rows, text) = (&self.rows, self.rows.line().text);
        // Nearly every line ends the test here, and is then not cut into fields twice.
        if may_be_row(text, self.titles.len()) {
            return false;
        }
        let is_known_to_rows = rows.is_comment() || rows.header.is_repeated_by(text);
        let has_figure = rows.split(rows.dialect()).iter().any(|field| is_figure(field));
        // Until there is a first row, the rows may have another delimiter than the header.
        let may_be_first = !rows.has_rows() && text.iter().any(u8::is_ascii_digit);
        !(has_figure || may_be_first || is_known_to_rows)
    }

    /// Reads a line that has been skipped, if it is a whole row by itself.
    pub fn row_in(&mut self, line: &[u8]) -> Option<Row> {
        let fields = self.rows.header.split(line, self.rows.dialect());
        let row = (fields.len() == self.titles.len()).then(|| self.columns.row(0, &fields));
        row?.ok().filter(|row| {
            row.figures.iter().all(|figure| figure.number.is_some() || is_missing(&figure.text))
        })
    }
}

impl Columns {
    fn row(&mut self, line: u64, fields: &[Field]) -> Result<Row, Fault> {
        let mut figures = Vec::with_capacity(self.figures.len());
        for (&column, numbers) in self.figures.iter().zip(&mut self.numbers) {
            let text = &fields[column];
            let digits = without_unit(text);
            let value = numbers.read(digits, line).map_err(|fault| Fault::at(line, fault))?;
            figures.push(Figure {
                text: text.as_bstr().into(),
                number: value.map(|value| Rounded::of(value, digits)),
            });
        }
        let name = |column: Option<usize>| column.map(|at| as_text(&fields[at]).as_bytes().into());
        // A row whose time is no number stays with its flight.
        let time = self.has_times.then(|| figures[0].number.map_or(f64::NAN, |time| time.value));
        Ok(Row {
            line,
            names: self.names.map(|column| name(column).unwrap_or_default()),
            figures,
            time,
        })
    }
}

fn without_unit(field: &[u8]) -> &[u8] {
    UNITS
        .iter()
        .find_map(|unit| field.strip_suffix(unit.as_bytes()))
        .unwrap_or(field)
        .trim_ascii_end()
}

fn is_figure(field: &[u8]) -> bool {
    field == NA.as_bytes() || number(without_unit(field)).is_some()
}

fn titles_of(header: &Header) -> Vec<String> {
    let plain = |title: String| {
        let title = title
            .split(['(', '['])
            .next()
            .unwrap_or_default()
            .trim()
            .to_lowercase()
            .replace(' ', "_");
        ALIASES
            .iter()
            .find(|(alias, _)| *alias == title)
            .map_or(title, |(_, own)| (*own).to_owned())
    };
    let mut titles = Vec::from_iter(header.names().0.into_iter().map(plain));
    // Two titles may differ only in their units.
    for at in (0..titles.len()).rev() {
        let earlier =
            titles[..at].iter().filter(|title| !title.is_empty() && **title == titles[at]).count();
        if earlier > 0 {
            titles[at] += &format!(" {}", earlier + 1);
        }
    }
    titles
}

/// The header is the first line that has our titles, or that has a word above each figure.
fn find_header(input: &mut Input, usual: &[&str]) -> Result<Header, Fault> {
    let number_count = |line: &Header| line.titles.iter().filter(|field| is_figure(field)).count();
    let heads_figures = |line: &Header, below: &mut Input| {
        let row = below.peek_line().ok().flatten().map(|row| Header::new(row, line.dialect));
        row.is_some_and(|row| row.titles.len() == line.titles.len() && number_count(&row) > 1)
    };
    let found = Header::find(input, Vec::new(), |line, below| {
        let known = titles_of(line)
            .iter()
            .filter(|title| COLUMNS.contains(&title.as_str()) || usual.contains(&title.as_str()))
            .count();
        match number_count(line) {
            0 if known > 1 => Verdict::Surely(1 + known),
            // If titles that are not known were passed over, the columns would be matched by their order.
            0 if line.titles.len() > 1 && heads_figures(line, below) => Verdict::Surely(1),
            0 if known == 1 && line.titles.len() > 1 && !line.dialect.is_spaced() => {
                Verdict::Perhaps(0)
            }
            2.. if line.titles.len() == usual.len() => Verdict::Surely(0),
            2.. => Verdict::TooLate,
            _ => Verdict::No,
        }
    })?;
    match found {
        Some(header) if number_count(&header) == 0 => Ok(header),
        // This is the first row. The header that is assumed stands just above it.
        Some(row) => {
            Ok(Header { line: row.line - 1, dialect: row.dialect, ..Header::assumed(usual) })
        }
        None => {
            input.skip_blank_lines()?;
            let cause = format!(
                "expected a header such as '{}', or rows with those fields",
                usual.join(" ")
            );
            Err(input
                .peek_line()?
                .map_or("the input holds no table".into(), |line| line.fault(cause)))
        }
    }
}
