//! The errors that decide a diagnostic's shape and the exit status.

use std::{fmt, io};

use bstr::ByteSlice;

/// Something wrong with the input, and where.
///
/// A reader knows the line; the command that opened the file adds its name with [`InFile`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    file: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    cause: String,
}

impl Fault {
    /// A fault of the file as a whole.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, column: None, cause: cause.to_string() }
    }

    pub fn at(line: u64, cause: impl fmt::Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    pub fn in_column(self, column: usize) -> Self {
        Self { column: Some(column), ..self }
    }

    pub fn of_file(mut self, name: &str) -> Self {
        self.file.get_or_insert_with(|| name.to_owned());
        self
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let line = self.line.map(|line| line.to_string());
        let column = self.column.map(|column| column.to_string());
        let place: Vec<_> = [self.file.clone(), line, column].into_iter().flatten().collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(":"))?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Fault {}

/// Adds a file name to a [`Fault`] that has none, and lets other errors pass.
pub trait InFile<T> {
    fn in_file(self, name: &str) -> anyhow::Result<T>;
}

impl<T, E: Into<anyhow::Error>> InFile<T> for Result<T, E> {
    fn in_file(self, name: &str) -> anyhow::Result<T> {
        self.map_err(|error| match error.into().downcast::<Fault>() {
            Ok(fault) => fault.of_file(name).into(),
            Err(other) => other,
        })
    }
}

/// The input is well formed and the answer is no.
#[derive(Debug, PartialEq, Eq)]
pub struct Refusal(pub String);

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Refusal {}

/// The system's words for an error, without its number.
pub fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or_default().to_lowercase()
}

/// Quotes a piece of the input for a message, cut short if it is long.
pub fn excerpt(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 40;
    let mut characters = text.as_ref().chars();
    let shown: String = characters.by_ref().take(LONGEST).collect();
    format!("'{shown}{}'", if characters.next().is_some() { "..." } else { "" })
}

/// "1 row", "2 rows".
pub fn plural(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
