//! Picks birds or planets by name or number, as the rows of a table go by.

use bstr::ByteSlice;

use crate::text::{Fault, excerpt, fault};

/// A message lists no more choices than this.
const MOST_LISTED: usize = 30;

pub struct Choice {
    noun: &'static str,
    /// What was asked for, and whether it has been found.
    wishes: Vec<(Vec<u8>, bool)>,
    listed: Vec<String>,
    rows: u64,
}

impl Choice {
    /// With no wishes, every row is chosen.
    pub fn new(noun: &'static str, wishes: impl Iterator<Item = Vec<u8>>) -> Self {
        Self {
            noun,
            wishes: wishes.map(|wish| (wish, false)).collect(),
            listed: Vec::new(),
            rows: 0,
        }
    }

    /// Whether the next row is chosen. It answers to its number and to each of `names`.
    pub fn includes(&mut self, names: &[&[u8]]) -> bool {
        if self.wishes.is_empty() {
            return true;
        }
        self.rows += 1;
        if self.listed.len() < MOST_LISTED {
            self.listed.push(format!("{} {}", self.rows, names[0].as_bstr()));
        }
        let mut is_chosen = false;
        for (wish, is_found) in &mut self.wishes {
            let is_number = wish.to_str().is_ok_and(|wish| wish.parse() == Ok(self.rows));
            if is_number || names.iter().any(|name| is_same_name(name, wish)) {
                (*is_found, is_chosen) = (true, true);
            }
        }
        is_chosen
    }

    /// After the last row: an error if a wish was not found.
    pub fn finish(&self) -> Result<(), Fault> {
        let Some((wish, _)) = self.wishes.iter().find(|(_, is_found)| !is_found) else {
            return Ok(());
        };
        let choices = match self.rows - self.listed.len() as u64 {
            _ if self.rows == 0 => "the table has no rows".to_owned(),
            0 => format!("choose from {}", self.listed.join(", ")),
            more => format!("choose from {} and {more} more", self.listed.join(", ")),
        };
        Err(fault!("there is no {} {}; {choices}", self.noun, excerpt(wish)))
    }
}

fn is_same_name(a: &[u8], b: &[u8]) -> bool {
    match (a.to_str(), b.to_str()) {
        (Ok(a), Ok(b)) => {
            a.chars().flat_map(char::to_lowercase).eq(b.chars().flat_map(char::to_lowercase))
        }
        _ => a.eq_ignore_ascii_case(b),
    }
}
