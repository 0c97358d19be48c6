//! Reads any table that has a header and columns of numbers.

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::text::fields::{MOST_TITLE_LINES, Separator, is_comment, is_filler};
use crate::text::numerals::{Convention, number};
use crate::text::{Fault, Input, as_text, excerpt, fault, plural, printable};

pub struct Header {
    pub line: u64,
    pub separator: Separator,
    pub titles: Titles,
    text: Vec<u8>,
}

pub struct Titles(pub Vec<String>);

impl Titles {
    /// The column that has this title in any letter case, with or without its unit.
    pub fn position(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        let has_unit = |title: &String| {
            title.split_once(['(', '[']).is_some_and(|(it, _)| it.trim().to_lowercase() == name)
        };
        let titles = || self.0.iter();
        titles()
            .position(|title| title.to_lowercase() == name)
            .or_else(|| titles().position(has_unit))
    }

    pub fn find(&self, name: &str) -> Result<usize, Fault> {
        let choices = || self.0.iter().take(60).cloned().collect::<Vec<_>>().join(", ");
        let at = self.position(name).ok_or_else(|| {
            fault!("there is no column {}; choose from {}", excerpt(name), choices())
        })?;
        match self.0[at + 1..].contains(&self.0[at]) {
            true => Err(fault!("two columns are called {}", excerpt(name))),
            false => Ok(at),
        }
    }
}

impl Header {
    /// Reads up to the header: a line of titles that has the one `wanted`, or else stands above a
    /// row with a number. None, with nothing read, if the input is no table.
    pub fn read(input: &mut Input, wanted: &str) -> Result<Option<Self>, Fault> {
        let header = input.look_ahead(|ahead| Self::find(ahead, wanted))?;
        let (monitor, last) = (input.monitor(), header.as_ref().map_or(0, |header| header.line));
        while input.lines_read() < last
            && let Some(line) = input.next_line()?
        {
            if line.number < last && !line.is_blank() {
                monitor.pass_over(line.number, "this line above the header");
            }
        }
        Ok(header)
    }

    /// For TSV whose header was left out.
    pub fn assumed(titles: &[&str]) -> Self {
        let (text, titles) =
            (titles.join("\t").into(), titles.iter().map(|&it| it.into()).collect());
        Self { line: 0, separator: Separator::Mark(b'\t'), titles: Titles(titles), text }
    }

    fn find(input: &mut Input, wanted: &str) -> Result<Option<Self>, Fault> {
        let mut above: Vec<Self> = Vec::new();
        while let Some(line) = input.next_line()?.filter(|it| it.number <= MOST_TITLE_LINES + 3) {
            if is_filler(line.text) && !is_comment(line.text) {
                continue;
            }
            // A grid of cells has only 0 and 1.
            let is_figure =
                |field: &Cow<[u8]>| number(field).is_some() && !matches!(**field, [b'0' | b'1']);
            let is_row = |header: &Self| match header.split(line.text) {
                _ if is_comment(line.text) => false,
                Ok(row) if header.titles.position(wanted).is_some() => {
                    row.iter().any(|it| number(it).is_some())
                }
                Ok(row) => row.iter().any(is_figure),
                Err(_) => false,
            };
            if let Some(at) = above.iter().position(is_row) {
                return Ok(Some(above.swap_remove(at)));
            }
            above.retain(|it| {
                it.split(line.text).is_ok_and(|row| row.iter().all(|it| number(it).is_some()))
            });
            if !above.is_empty() {
                continue;
            }
            above = Self::readings(line.number, line.text).collect();
            let is_sure =
                |it: &Self| it.titles.position(wanted).is_some() && !is_comment(line.text);
            if let Some(at) =
                above.iter().position(|it| is_sure(it) && it.separator != Separator::Space)
            {
                return Ok(Some(above.swap_remove(at)));
            }
            // Frames are told by their first line, and may have any words in their comments.
            if line.text.starts_with(b"!")
                || above.is_empty()
                    && line.text.find_byteset("!$=[").is_some()
                    && !line.text.starts_with(b"sep=")
            {
                break;
            }
        }
        Ok(None)
    }

    /// The ways in which a line could be a header.
    fn readings(line: u64, text: &[u8]) -> impl Iterator<Item = Self> {
        // As in `#C`, a letter after the mark makes a comment of a pattern file.
        let is_frame = text.starts_with(b"!")
            || text.contains_str("=")
            || is_comment(text) && !text.starts_with(b"# ") && !text.contains(&b'\t');
        let bare = text.trim_start_with(|c| c == '#' || c == ' ');
        let titles = if bare.starts_with(b"\t") { text } else { bare };
        Separator::all_in(titles).filter(move |_| !is_frame).filter_map(move |separator| {
            let fields = separator.split(titles);
            let titles = fields.iter().map(|field| printable(&as_text(&separator.text_of(field))));
            let header =
                Self { line, separator, titles: Titles(titles.collect()), text: text.to_vec() };
            fields.iter().all(|field| number(field).is_none()).then_some(header)
        })
    }

    /// Whether a later line holds no row. Tables that were joined repeat their header, with any BOM.
    pub fn skips(&self, text: &[u8]) -> bool {
        text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text) == self.text || is_filler(text)
    }

    pub fn split<'a>(&self, row: &'a [u8]) -> Result<Vec<Cow<'a, [u8]>>, Fault> {
        let (fields, count) = (self.separator.split(row), self.titles.0.len());
        match fields.len() {
            found if found == count => Ok(fields),
            found => {
                Err(fault!("the row has {}, and the header has {count}", plural(found, "field")))
            }
        }
    }
}

/// Reads the numbers of one column. A lone mark, as in `1,250`, is decimal unless they show otherwise.
#[derive(Default)]
pub struct Numbers {
    convention: Convention,
    /// The first that was read with a decimal comma, and could have had thousands.
    doubtful: Option<(u64, Vec<u8>)>,
}

impl Numbers {
    pub fn read(&mut self, field: &[u8], line: u64) -> Result<Option<f64>, Fault> {
        self.convention.learn(field);
        let value = self.convention.number(field)?;
        if self.doubtful.is_none()
            && field.contains(&b',')
            && value != Convention::WHOLE.number(field)?
        {
            self.doubtful = Some((line, field.to_vec()));
        }
        Ok(value)
    }

    /// After the last row: a note if a comma is still in doubt, and an error if it was misread.
    pub fn finish(&self) -> Result<Option<Fault>, Fault> {
        let Some((line, field)) = &self.doubtful else { return Ok(None) };
        let about =
            |words: &str| Fault::at(*line, format!("the comma in {} {words}", excerpt(field)));
        if self.convention.number(field).ok() != Some(number(field)) {
            return Err(about("seems to stand between thousands; write the numbers without it"));
        }
        Ok((!self.convention.has_fractions()).then(|| about("is taken for a decimal mark")))
    }
}
