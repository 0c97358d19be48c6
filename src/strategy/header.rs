//! Finds the header, its delimiter, and which column is which.

use bstr::{BString, ByteSlice};

use super::dialect::Dialect;
use super::tokens::Quotes;
use crate::text::fields::MOST_TITLE_LINES;
use crate::text::{Fault, Input};

pub const MOST_COLUMNS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    /// Stars only.
    Stars,
    /// Stars, or the words that the edit `rate` writes.
    Rating,
    Price,
    Developer,
    Size,
    Genres,
    Date,
    Approved,
    Other,
}

impl Role {
    const KNOWN: [Self; 9] = [
        Self::Name,
        Self::Stars,
        Self::Rating,
        Self::Price,
        Self::Developer,
        Self::Size,
        Self::Genres,
        Self::Date,
        Self::Approved,
    ];

    /// Whether no word can be in such a column, unless it says that the value is missing.
    pub fn is_typed(self) -> bool {
        matches!(self, Self::Stars | Self::Price | Self::Size | Self::Date)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Stars => "Average User Rating",
            Self::Rating => "Rating",
            Self::Price => "Price",
            Self::Developer => "Developer",
            Self::Size => "Size",
            Self::Genres => "Genres",
            Self::Date => "Original Release Date",
            Self::Approved => "Approved",
            Self::Other => "another column",
        }
    }

    fn of(title: &[u8]) -> Self {
        let is_it = |role: &Self| letters_of(title).eq(letters_of(role.title().as_bytes()));
        Self::KNOWN.into_iter().find(is_it).unwrap_or(Self::Other)
    }

    /// Whether this and `other` are the same column, before or after an edit.
    fn is_like(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Stars, Self::Rating) | (Self::Rating, Self::Stars))
    }
}

pub struct Header {
    pub line: u64,
    /// The line as it was read.
    pub text: BString,
    pub dialect: Dialect,
    pub titles: Vec<BString>,
    pub roles: Vec<Role>,
    /// The lines above it that are not blank, with their numbers.
    pub preamble: Vec<(u64, BString)>,
}

impl Header {
    /// Reads up to the first line that names two known columns.
    pub fn read(input: &mut Input, chosen_delimiter: u8) -> Result<Self, Fault> {
        let mut delimiters = vec![b'|', b',', b';', b'\t', chosen_delimiter];
        let mut preamble: Vec<(u64, BString)> = Vec::new();
        while preamble.len() as u64 <= MOST_TITLE_LINES
            && let Some(line) = input.next_line()?
        {
            if let Some(delimiter) = separator_hint(line.text)
                && !delimiters.contains(&delimiter)
            {
                delimiters.push(delimiter);
            }
            let readings =
                delimiters.iter().map(|&delimiter| Self::parse(line.number, line.text, delimiter));
            if let Some(header) =
                readings.max_by_key(Self::known_count).filter(|best| best.known_count() >= 2)
            {
                return Self { preamble, ..header }.checked();
            }
            if !line.text.iter().all(|byte| byte.is_ascii_whitespace() || delimiters.contains(byte))
            {
                preamble.push((line.number, line.text.into()));
            }
        }
        Err(match preamble.first() {
            Some(&(line, _)) => Fault::at(
                line,
                "there is no header: expected columns such as Name and Price, between commas, semicolons, tabs or bars",
            ),
            None => Fault::new("the input holds no table"),
        })
    }

    fn parse(line: u64, text: &[u8], delimiter: u8) -> Self {
        let content = &text[..text.len().min(1 << 20)];
        let (dialect, mut tokens) = (Dialect::of_header(content, delimiter), Vec::new());
        dialect.cut(content, Quotes::Honoured, usize::MAX, &mut tokens);
        let mut titles: Vec<BString> =
            tokens.iter().map(|token| token.value(content).to_vec().into()).collect();
        // A spreadsheet pads the header with delimiters to the length of the longest row.
        while titles.pop_if(|title| title.is_empty()).is_some() {}
        let roles = titles.iter().map(|title| Role::of(title)).collect();
        Self { line, text: text.into(), dialect, titles, roles, preamble: Vec::new() }
    }

    fn known_count(&self) -> usize {
        self.roles.iter().filter(|&&role| role != Role::Other).count()
    }

    fn checked(self) -> Result<Self, Fault> {
        if self.roles.len() > MOST_COLUMNS || self.text.len() > 1 << 20 {
            return Err(Fault::at(
                self.line,
                format!("a header is limited to {MOST_COLUMNS} columns and 1 MiB"),
            ));
        }
        for role in Role::KNOWN {
            if self.roles.iter().filter(|other| other.is_like(role)).count() > 1 {
                return Err(Fault::at(
                    self.line,
                    format!("two columns could be '{}'; rename one", role.title()),
                ));
            }
        }
        Ok(self)
    }

    /// Adds a column without a title in front.
    pub fn add_row_numbers(&mut self) {
        self.titles.insert(0, BString::default());
        self.roles.insert(0, Role::Other);
    }

    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|other| other.is_like(role))
    }

    /// The position of a column without which `edit` cannot be done.
    pub fn require(&self, role: Role, edit: &str) -> Result<usize, Fault> {
        let missing =
            || format!("the column '{}' is missing, and the edit '{edit}' needs it", role.title());
        self.find(role).ok_or_else(|| Fault::at(self.line, missing()))
    }

    /// Whether a line is this header again, as where files were joined with `cat`.
    pub fn is_repeated_by(&self, line: &[u8]) -> bool {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        line.trim_ascii_end() == self.text.trim_ascii_end()
    }
}

/// The delimiter that a line such as `sep=;` names.
pub fn separator_hint(line: &[u8]) -> Option<u8> {
    match *line.trim_ascii().trim_with(|c| c == '"') {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, ..] => Some(delimiter),
        _ => None,
    }
}

/// What counts in a title, so that `Average.User.Rating` and `average_user_rating` are the same.
pub fn letters_of(title: &[u8]) -> impl Iterator<Item = u8> {
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b"_.-'".contains(byte);
    title.iter().filter(move |byte| !is_gap(byte)).map(u8::to_ascii_lowercase)
}
