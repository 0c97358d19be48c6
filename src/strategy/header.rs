//! Finds the header of a table of games, and works out from its titles which column is which.

use crate::text::table::{self, Verdict};
use crate::text::{Fault, Input, fault, require};

const MOST_COLUMNS: usize = 4096;

const NO_HEADER: &str = "there is no header: expected columns such as Name and Price, \
    between commas, semicolons, tabs or bars, in a line of at most 1 MiB";

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Name,
    /// A rating as a number of stars.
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

    /// Whether the column holds numbers or dates. The only words that it can hold stand for a
    /// missing value.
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
        let has_title = |role: &Self| letters_of(title).eq(letters_of(role.title().as_bytes()));
        Self::KNOWN.into_iter().find(has_title).unwrap_or(Self::Other)
    }

    /// Whether two roles are the same column, before or after an edit.
    pub fn is_like(self, other: Self) -> bool {
        self == other
            || matches!((self, other), (Self::Stars, Self::Rating) | (Self::Rating, Self::Stars))
    }
}

pub struct Header {
    pub table: table::Header,
    pub roles: Vec<Role>,
    /// The columns that the edits use. The values of other columns are checked only when a repair
    /// depends on them.
    pub used: Vec<Role>,
}

impl Header {
    /// Reads up to the header: the first line that names two known columns or, failing that, a line
    /// that names one. `delimiter` is the one that the edits write, and is tried as well as the
    /// usual ones.
    pub fn read(input: &mut Input, delimiter: u8, used: Vec<Role>) -> Result<Self, Fault> {
        let judge = |header: &table::Header, _: &mut Input| {
            let known = header.titles.iter().filter(|title| Role::of(title) != Role::Other).count();
            match known {
                _ if known == 0 || header.dialect.is_spaced() => Verdict::No,
                1 => {
                    Verdict::Perhaps(header.titles.iter().filter(|title| !title.is_empty()).count())
                }
                _ => Verdict::Surely(known),
            }
        };
        let Some(mut table) = table::Header::find(input, vec![delimiter], judge)? else {
            input.skip_blank_lines()?;
            return Err(input.peek_line()?.ok_or("the input holds no table")?.fault(NO_HEADER));
        };
        table.skip(input)?;
        // A spreadsheet pads the header with delimiters to the length of the longest row.
        while table.titles.pop_if(|title| title.is_empty()).is_some() {}
        let roles = Vec::from_iter(table.titles.iter().map(|title| Role::of(title)));
        let header = Self { table, roles, used };
        header.check().map_err(|cause| Fault::at(header.table.line, cause))?;
        Ok(header)
    }

    fn check(&self) -> Result<(), Fault> {
        require!(self.roles.len() <= MOST_COLUMNS, "a header is limited to {MOST_COLUMNS} columns");
        for &role in &self.used {
            let count = self.roles.iter().filter(|other| other.is_like(role)).count();
            require!(count < 2, "two columns could be '{}'; rename one", role.title());
        }
        Ok(())
    }

    /// For rows that start with a number that has no title: adds an untitled first column.
    pub fn add_row_numbers(&mut self) {
        self.table.titles.insert(0, "".into());
        self.roles.insert(0, Role::Other);
    }

    /// The column that has `role`. A rating counts whether it is in stars or in words.
    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|other| other.is_like(role))
    }

    pub fn is_used(&self, role: Role) -> bool {
        self.used.iter().any(|used| used.is_like(role))
    }

    /// The position of a column without which `edit` cannot be done.
    pub fn require(&self, role: Role, edit: &str) -> Result<usize, Fault> {
        let cause =
            || fault!("the column '{}' is missing, and the edit '{edit}' needs it", role.title());
        self.find(role).ok_or_else(|| Fault::at(self.table.line, cause()))
    }
}

/// A title in lower case and without the characters that join words. Titles are compared in this
/// form, so that `Average.User.Rating` and
/// `average_user_rating` are equal.
pub fn letters_of(title: &[u8]) -> impl Iterator<Item = u8> {
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b"_.-'".contains(byte);
    title.iter().filter(move |byte| !is_gap(byte)).map(u8::to_ascii_lowercase)
}
