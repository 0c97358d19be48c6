//! Turns a JSON table, which is an array with an object for each row, into CSV as it is read. The
//! readers of tables then need to know nothing of JSON.
//!
//! Numbers keep their digits, and `null` becomes `NA`. The keys of the first object are the header.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};

use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::header::LONGEST_RECORD;
use crate::text::{Fault, Input, as_text, excerpt, fault, require};

/// An object that is not complete is parsed again whenever a line may end it.
const MOST_LINES_IN_OBJECT: usize = 2000;

/// Whether the input starts as an array of objects. Nothing is taken from it.
pub fn is_json(input: &mut Input) -> Result<bool, Fault> {
    input.look_ahead(|ahead| {
        let mut start = Vec::new();
        while start.len() < 2
            && let Some(line) = ahead.next_line()?
        {
            start.extend(line.text.iter().filter(|byte| !byte.is_ascii_whitespace()).take(2));
        }
        Ok(start.starts_with(b"[{"))
    })
}

pub fn as_csv(json: Input) -> Input {
    let (name, monitor) = (json.name().to_owned(), json.monitor());
    let (text, line_count, titles, csv) = Default::default();
    let converter = Converter { json, text, line_count, titles, csv, has_ended: false };
    Input::of_text(name, Box::new(converter), monitor)
}

struct Converter {
    json: Input,
    /// The lines of an object that is not complete yet.
    text: String,
    line_count: usize,
    titles: Option<Vec<String>>,
    /// The rows that are converted and not yet read.
    csv: Cursor<Vec<u8>>,
    /// Whether the bracket that closes the array has come.
    has_ended: bool,
}

impl Converter {
    /// Reads one more line, and converts the objects that it completes. Returns false at the end.
    fn convert_line(&mut self) -> Result<bool, Fault> {
        require!(self.text.len() <= LONGEST_RECORD, "the row is longer than the limit of 1 MiB");
        let Some(line) = self.json.next_line()? else {
            require!(self.has_ended, "the JSON stops before its end; is the file cut short?");
            return Ok(false);
        };
        self.text += &as_text(line.text);
        self.line_count += 1;
        require!(
            self.line_count <= MOST_LINES_IN_OBJECT,
            "an object is limited to {MOST_LINES_IN_OBJECT} lines"
        );
        if !line.text.iter().any(|byte| b"}]".contains(byte)) {
            return Ok(true);
        }
        let (text, mut csv) = (std::mem::take(&mut self.text), Vec::new());
        let mut rest = text.as_str();
        loop {
            rest = rest.trim_start_matches(['[', ',', ' ', '\t']);
            if rest.starts_with(']') {
                self.has_ended = true;
                rest = &rest[1..];
                continue;
            }
            let mut objects = Deserializer::from_str(rest).into_iter();
            match objects.next() {
                Some(Ok(object)) => self.write_row(object, &mut csv)?,
                Some(Err(error)) if !error.is_eof() => {
                    return Err(fault!("{} is no JSON object", excerpt(rest)));
                }
                _ => break,
            }
            (rest, self.line_count, self.has_ended) = (&rest[objects.byte_offset()..], 0, false);
        }
        (self.text, self.csv) = (rest.to_owned(), Cursor::new(csv));
        Ok(true)
    }

    fn write_row(
        &mut self,
        object: BTreeMap<String, &RawValue>,
        csv: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let titles = self.titles.get_or_insert_with(|| {
            let mut titles = Vec::from_iter(object.keys().cloned());
            // The values are slices of the text, so their addresses give the order of the keys.
            titles.sort_by_key(|title| object[title].get().as_ptr());
            push_record(csv, titles.iter().cloned());
            titles
        });
        let has_same_keys =
            object.len() == titles.len() && titles.iter().all(|title| object.contains_key(title));
        require!(has_same_keys, "this object has other keys than the first");
        let field = |title| match object[title].get() {
            "null" => "NA".to_owned(),
            value => serde_json::from_str(value).unwrap_or_else(|_| value.to_owned()),
        };
        push_record(csv, titles.iter().map(field));
        Ok(())
    }
}

fn push_record(csv: &mut Vec<u8>, fields: impl Iterator<Item = String>) {
    let quoted = fields.map(|field| format!("\"{}\"", field.replace('"', "\"\"")));
    csv.extend(bstr::join(",", quoted));
    csv.push(b'\n');
}

impl Read for Converter {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.csv.read(buffer)?;
            if length > 0 || !self.convert_line().map_err(io::Error::other)? {
                return Ok(length);
            }
        }
    }
}
