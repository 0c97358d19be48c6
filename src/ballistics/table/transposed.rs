//! Reads a table that has a column for each planet or bird, as NASA's fact sheet has.
//!
//! ```text
//!                    MERCURY   VENUS   EARTH
//! Mass (10^24 kg)    0.330     4.87    5.97
//! Diameter (km)      4879      12,104  12,756
//! ```
//!
//! The lines about known quantities are read whole. Their first cells then act as the header, and
//! each further column as a row.

use std::collections::VecDeque;

use bstr::BString;

use super::columns::Columns;
use super::quantity::Quantity;
use super::schema::Schema;
use super::title::Title;
use super::{Kind, LONGEST_LINE, Record};
use crate::text::fields::{is_comment, is_filler};
use crate::text::table::{Dialect, Field, Header};
use crate::text::{Fault, Input, Line, excerpt, fault, plural};

const MOST_LINES: u64 = 200;

/// Splits any line into trimmed cells. The `Header` only serves to hold them.
fn cells(line: Line, dialect: Dialect) -> Header {
    let mut cells = Header::new(line, dialect);
    cells.titles.iter_mut().for_each(|cell| *cell = cell.trim_ascii().into());
    while cells.titles.pop_if(|cell| cell.is_empty()).is_some() {}
    cells
}

/// Which quantity a line is about, and its dialect, if it has a title and then numbers.
fn subject_of(line: Line, kind: &Kind) -> Option<(&'static Quantity, Dialect)> {
    let dialects =
        Dialect::all_in(line.text, &[]).into_iter().filter(|&dialect| dialect != Dialect::SPACES);
    dialects.into_iter().find_map(|dialect| {
        let [title, value, ..] = &cells(line, dialect).titles[..] else { return None };
        let title = Title::new(title);
        let quantity = kind.quantities.iter().find(|quantity| title.names_exactly(quantity))?;
        value.first()?.is_ascii_digit().then_some((*quantity, dialect))
    })
}

/// The dialect of the table, if it is transposed: at least two quantities, and all that are needed,
/// have a line of their own.
fn detect(input: &mut Input, kind: &Kind) -> Option<Dialect> {
    let mut found = Vec::new();
    while let Some(line) = input
        .next_line()
        .ok()?
        .filter(|line| line.number <= MOST_LINES && line.text.len() <= LONGEST_LINE)
    {
        if let Some((quantity, dialect)) = subject_of(line, kind) {
            found.push(quantity);
            if found[0] != quantity
                && kind.first_missing(|needed| found.contains(&needed)).is_none()
            {
                return Some(dialect);
            }
        } else if kind.is_streamed
            && found.is_empty()
            && line.text.iter().any(u8::is_ascii_digit)
            && !is_comment(line.text)
        {
            // This is a row of an ordinary table, and must be answered without waiting for another.
            break;
        }
    }
    None
}

/// Reads all records of a transposed table. Returns `None`, and reads nothing, if the table is not
/// transposed.
pub fn read<R: Record>(
    input: &mut Input,
    schema: &mut Schema,
) -> Result<Option<VecDeque<R>>, Fault> {
    let Some(dialect) = input.look_ahead(|ahead| detect(ahead, R::KIND)) else { return Ok(None) };
    let (noun, mut above, mut lines) = (R::KIND.nouns[0], Vec::new(), Vec::new());
    while let Some(line) = input.next_line()? {
        if line.number > MOST_LINES || line.text.len() > LONGEST_LINE {
            return Err(line.fault(fault!(
                "a table with a column for each {noun} is limited to {MOST_LINES} lines of 64 KiB"
            )));
        } else if subject_of(line, R::KIND).is_some() {
            lines.push(cells(line, dialect));
        } else if lines.is_empty() && !is_filler(line.text, dialect.delimiter) {
            above.push(cells(line, dialect));
        }
    }
    let count = lines[0].titles.len() - 1;
    // The corner above the titles may be empty, and between spaces that leaves no field.
    let has_names = |line: &Header| {
        line.titles.len() == count + 1
            || line.titles.len() == count && (count > 1 || dialect.is_spaced())
    };
    let unnamed =
        || fault!("this table has a column for each {noun}, but no line above names them all");
    let start =
        above.iter().position(has_names).ok_or_else(|| Fault::at(lines[0].line, unnamed()))?;
    above[..start].iter().for_each(|title| schema.read_comment(title.line, &title.text));
    if let Some(Header { line, titles, .. }) =
        lines.iter().find(|line| line.titles.len() != count + 1)
    {
        let (title, values) = (excerpt(&titles[0]), plural(titles.len() - 1, "value"));
        return Err(Fault::at(
            *line,
            fault!("{title} has {values}, and the table has {}", plural(count, "name")),
        ));
    }
    let mut names = above.swap_remove(start);
    // The corner becomes `name`, whatever it held.
    names.titles.splice(..names.titles.len() - count, [BString::from("name")]);
    lines.insert(0, names);
    let row =
        |at: usize| Vec::from_iter(lines.iter().map(|line| Field::from(&line.titles[at][..])));
    let titles = Vec::from_iter(row(0).iter().map(|title| Title::new(title)));
    schema.begin(Columns::of_titles(&titles, lines[1].line, R::KIND)?, input);
    input.monitor().pass_over(lines[0].line, "this table's other lines");
    (1..=count).for_each(|at| schema.learn(&row(at)));
    let record = |at| {
        schema
            .record(&row(at), &|position| lines[position].line)
            .map_err(|cause| Fault::at(lines[0].line, cause))
    };
    (1..=count).map(record).collect::<Result<_, _>>().map(Some)
}
