//! A numbered list of choices, and the check of an answer to it. The line prompt and the viewer's
//! dialogs both use it.

use crate::text::excerpt;

pub struct Menu {
    pub title: String,
    pub entries: Vec<String>,
    /// The number of the first entry.
    pub first: usize,
}

impl Menu {
    pub fn new(title: &str, entries: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let entries = entries.into_iter().map(Into::into).collect();
        Self { title: title.to_owned(), entries, first: 1 }
    }

    pub fn lines(&self) -> impl Iterator<Item = String> {
        (self.first..).zip(&self.entries).map(|(number, entry)| format!("{number:2} {entry}"))
    }

    pub fn question(&self) -> String {
        format!("Choose {} to {}", self.first, self.last())
    }

    fn last(&self) -> usize {
        (self.first + self.entries.len()).saturating_sub(1)
    }

    /// The position of the entry that `answer` gives the number of.
    pub fn pick(&self, answer: &str) -> Result<usize, String> {
        let (first, last) = (self.first, self.last());
        match answer.trim().parse() {
            Ok(number) if (first..=last).contains(&number) => Ok(number - first),
            _ => Err(format!("{} is not a number from {first} to {last}", excerpt(answer.trim()))),
        }
    }
}
