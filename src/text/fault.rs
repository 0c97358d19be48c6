//! [`Fault`], the error type of all domains, and some helpers for the wording of messages. A note,
//! which does not end the run, is a `Fault` too.

use std::any::Any;
use std::sync::Arc;
use std::{fmt, io};

use bstr::ByteSlice;

/// What is wrong, and where if that is known. A reader knows the line, and whoever opened the file
/// adds its name with [`InFile`].
#[derive(Clone, Debug)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    kind: FaultKind,
    file: Option<String>,
    line: Option<u64>,
    column: Option<usize>,
    cause: String,
    remedy: Option<Arc<dyn Any + Send + Sync>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The input is malformed, or a limit is exceeded.
    Trouble,
    /// The input is well formed and the answer is no.
    Refusal,
    /// The output cannot be written.
    Unwritable,
    /// The reader of the output pipe has closed it, which is not a failure.
    ReaderGone,
}

/// A [`Fault`] with a cause that is given as for `format!`.
macro_rules! fault {
    ($($cause:tt)+) => { $crate::text::Fault::new(format!($($cause)+)) };
}

/// Returns a [`Fault`] unless a condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::text::fault!($($cause)+).into());
        }
    };
}

pub(crate) use {fault, require};

impl Fault {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self::of_kind(FaultKind::Trouble, cause)
    }

    pub fn refusal(cause: impl fmt::Display) -> Self {
        Self::of_kind(FaultKind::Refusal, cause)
    }

    pub(super) fn of_kind(kind: FaultKind, cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self(Box::new(Details { kind, file: None, line: None, column: None, cause, remedy: None }))
    }

    /// Adds a line number to `cause`, unless it already has a line or a file, or is not about
    /// malformed input.
    pub fn at(line: u64, cause: impl Into<Self>) -> Self {
        let mut fault = cause.into();
        if fault.0.kind == FaultKind::Trouble && fault.0.file.is_none() {
            fault.0.line.get_or_insert(line);
        }
        fault
    }

    pub fn in_column(mut self, column: usize) -> Self {
        self.0.column = Some(column);
        self
    }

    pub fn of_file(mut self, name: &str) -> Self {
        if self.0.kind == FaultKind::Trouble {
            self.0.file.get_or_insert_with(|| name.to_owned());
        }
        self
    }

    /// Adds what the user could do about it: a value of the domain's `Remedy`. The command line
    /// turns that into the name of a flag.
    pub fn with(mut self, remedy: impl Any + Send + Sync) -> Self {
        self.0.remedy = Some(Arc::new(remedy));
        self
    }

    /// Puts `context` before the cause. The fault's file and line become part of the text of the
    /// cause.
    pub fn within(self, context: impl fmt::Display) -> Self {
        let (cause, details) = (format!("{context}{self}"), *self.0);
        Self(Box::new(Details { file: None, line: None, column: None, cause, ..details }))
    }

    /// Puts `ending` after the cause, and drops any remedy.
    pub fn followed_by(mut self, ending: &str) -> Self {
        self.0.cause += ending;
        self.0.remedy = None;
        self
    }

    pub fn kind(&self) -> FaultKind {
        self.0.kind
    }

    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    pub fn remedy<R: Any>(&self) -> Option<&R> {
        self.0.remedy.as_ref()?.downcast_ref()
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Details { file, line, column, cause, .. } = &*self.0;
        let numbers = [line.map(|line| line.to_string()), column.map(|column| column.to_string())];
        let place: Vec<_> = file.iter().cloned().chain(numbers.into_iter().flatten()).collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(":"))?;
        }
        f.write_str(cause)
    }
}

impl std::error::Error for Fault {}

impl PartialEq for Fault {
    fn eq(&self, other: &Self) -> bool {
        (self.kind(), self.to_string()) == (other.kind(), other.to_string())
    }
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self::new(cause)
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        Self::new(cause)
    }
}

/// This is only for `write!` into memory, which does not fail. An error on a file needs the file's
/// name.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::new(error)
    }
}

impl From<fmt::Error> for Fault {
    fn from(error: fmt::Error) -> Self {
        Self::new(error)
    }
}

/// Adds a file name to a [`Fault`] that has none.
pub trait InFile {
    fn in_file(self, name: &str) -> Self;
}

impl<T> InFile for Result<T, Fault> {
    fn in_file(self, name: &str) -> Self {
        self.map_err(|fault| fault.of_file(name))
    }
}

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

/// A count with its noun: "1 row", "2 rows".
pub fn plural(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// Escapes what would break a line, or act on a terminal.
pub fn printable(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{feff}' | '\u{fffe}' | '\u{ffff}') {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}
