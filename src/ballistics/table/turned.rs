//! A table with a column for each planet or bird, as NASA's fact sheet has.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::title::Title;
use super::{Kind, LONGEST_LINE};
use crate::text::fields::{Separator, is_empty_row, is_rule};
use crate::text::{Fault, Input, excerpt, plural};

/// The most lines of such a table.
const MOST_LINES: u64 = 200;

/// A field, and the line that it is on.
pub type Cell = (u64, Cow<'static, [u8]>);

pub struct Turned {
    /// The lines above the names.
    pub titles: Vec<(u64, Vec<u8>)>,
    /// The header, and then the rows, as they would stand in an ordinary table.
    pub rows: Vec<Vec<Cell>>,
}

/// Which quantity a line is about, and its separator, if it has a title and then numbers.
fn subject_of(text: &[u8], kind: &Kind) -> Option<(usize, Separator)> {
    let separator = Separator::all_in(text)
        .find(|it| *it != Separator::Space)
        .filter(|it| *it != Separator::Mark(b',') || !Separator::Gap.is_in(text))
        .or(Separator::all_in(text).find(|it| *it == Separator::Gap))?;
    let fields = separator.split(text);
    let title = Title::new(fields.first()?);
    let index =
        kind.quantities.iter().position(|it| title.naming(it).is_some_and(|it| it.is_exact))?;
    fields.get(1)?.first()?.is_ascii_digit().then_some((index, separator))
}

/// The separator, if each of the two required quantities has a line of its own.
pub fn detect(input: &mut Input, kind: &Kind) -> Result<Option<Separator>, Fault> {
    let mut found = [None; 2];
    while let Some(line) =
        input.next_line()?.filter(|it| it.number <= MOST_LINES && it.text.len() <= LONGEST_LINE)
    {
        match subject_of(line.text, kind) {
            Some((index @ 0..2, separator)) => found[index] = Some(separator),
            // The first row of a stream must be answered without waiting for another.
            None if kind.is_streamed
                && found == [None; 2]
                && line.text.find_byteset("0123456789").is_some()
                && !line.text.starts_with(b"#") =>
            {
                break;
            }
            _ => {}
        }
        if let [Some(separator), Some(_)] = found {
            return Ok(Some(separator));
        }
    }
    Ok(None)
}

pub fn read(input: &mut Input, separator: Separator, kind: &Kind) -> Result<Turned, Fault> {
    let mut lines = Vec::new();
    while let Some(line) = input.next_line()? {
        if line.number > MOST_LINES || line.text.len() > LONGEST_LINE {
            return Err(line.fault(format!(
                "a table with a column for each {} is limited to {MOST_LINES} lines of 64 KiB",
                kind.nouns[0]
            )));
        }
        if !is_empty_row(line.text) && !is_rule(line.text) {
            lines.push((line.number, line.text.to_vec()));
        }
    }
    let cells_of = |(number, text): &(u64, Vec<u8>)| {
        let mut fields = separator.split(text.trim_start_with(|c| c == '#'));
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields.into_iter().map(|field| (*number, field.into_owned().into())).collect::<Vec<Cell>>()
    };
    let is_used = |(_, text): &&(u64, Vec<u8>)| subject_of(text, kind).is_some();
    let mut columns: Vec<_> = lines.iter().filter(is_used).map(cells_of).collect();
    let (first_line, count) = columns.first().map_or((1, 0), |cells| (cells[0].0, cells.len()));
    // The corner above the titles may be empty, and between spaces that leaves no field.
    let are_names = |cells: &Vec<Cell>| {
        cells.len() == count
            || cells.len() + 1 == count && (count > 2 || separator == Separator::Gap)
    };
    let start = lines.iter().position(|line| line.0 < first_line && are_names(&cells_of(line)));
    let start = start.ok_or_else(|| {
        Fault::at(
            first_line,
            format!(
                "this table has a column for each {}, but no line above names them all",
                kind.nouns[0]
            ),
        )
    })?;
    let mut names = cells_of(&lines[start]);
    names.splice(..names.len() + 1 - count, [(lines[start].0, b"name".into())]);
    if let Some(cells) = columns.iter().find(|cells| cells.len() != count) {
        let (title, values, names) =
            (excerpt(&*cells[0].1), plural(cells.len() - 1, "value"), plural(count - 1, "name"));
        return Err(Fault::at(
            cells[0].0,
            format!("{title} has {values}, and the table has {names}"),
        ));
    }
    columns.insert(0, names);
    let rows =
        (0..count).map(|at| columns.iter().map(|cells| cells[at].clone()).collect()).collect();
    lines.truncate(start);
    Ok(Turned { titles: lines, rows })
}
