//! Selects the birds or planets that the user has asked for by name or by row number. It works on a
//! stream, one row at a time, and reports at the end any request that matched nothing.

use bstr::ByteSlice;

use crate::text::{Fault, excerpt, fault};

/// A message lists no more choices than this.
const MOST_LISTED: usize = 30;

pub struct Choice {
    noun: &'static str,
    requests: Vec<Request>,
    /// The first rows, to be listed if a request matches nothing.
    listed: Vec<String>,
    rows: u64,
}

struct Request {
    /// A name, or the number of a row.
    text: Vec<u8>,
    is_found: bool,
}

impl Choice {
    /// If there are no requests, every row is chosen.
    pub fn new(noun: &'static str, requests: impl Iterator<Item = Vec<u8>>) -> Self {
        Self {
            noun,
            requests: requests.map(|text| Request { text, is_found: false }).collect(),
            listed: Vec::new(),
            rows: 0,
        }
    }

    /// Whether the next row is chosen. A request may give the row's number or any of its `names`.
    pub fn includes(&mut self, names: &[&[u8]]) -> bool {
        if self.requests.is_empty() {
            return true;
        }
        self.rows += 1;
        if self.listed.len() < MOST_LISTED {
            self.listed.push(format!("{} {}", self.rows, names[0].as_bstr()));
        }
        let mut is_chosen = false;
        for Request { text, is_found } in &mut self.requests {
            let is_number = text.to_str().is_ok_and(|text| text.parse() == Ok(self.rows));
            if is_number || names.iter().any(|name| is_same_name(name, text)) {
                (*is_found, is_chosen) = (true, true);
            }
        }
        is_chosen
    }

    /// To be called after the last row. Fails if a request has matched no row.
    pub fn finish(&self) -> Result<(), Fault> {
        let Some(Request { text, .. }) = self.requests.iter().find(|request| !request.is_found)
        else {
            return Ok(());
        };
        let choices = match self.rows - self.listed.len() as u64 {
            _ if self.rows == 0 => "the table has no rows".to_owned(),
            0 => format!("choose from {}", self.listed.join(", ")),
            more => format!("choose from {} and {more} more", self.listed.join(", ")),
        };
        Err(fault!("there is no {} {}; {choices}", self.noun, excerpt(text)))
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
