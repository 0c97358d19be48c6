//! A numbered choice, wherever it is asked.

use crate::text::excerpt;

pub struct Menu {
    pub title: String,
    pub entries: Vec<String>,
}

impl Menu {
    pub fn new(title: &str, entries: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { title: title.to_owned(), entries: entries.into_iter().map(Into::into).collect() }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        (1..).zip(&self.entries).map(|(number, entry): (usize, _)| format!("{number:2} {entry}"))
    }

    pub fn question(&self) -> String {
        format!("Choose 1 to {}", self.entries.len())
    }

    /// The position of the entry that `answer` gives the number of.
    pub fn pick(&self, answer: &str) -> Result<usize, String> {
        let count = self.entries.len();
        match answer.trim().parse() {
            Ok(number) if (1..=count).contains(&number) => Ok(number - 1),
            _ => Err(format!("{} is not a number from 1 to {count}", excerpt(answer.trim()))),
        }
    }
}
