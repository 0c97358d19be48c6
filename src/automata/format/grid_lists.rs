//! Takes the rows of a grid out of what NumPy, JSON and pandas put round them.

use bstr::ByteSlice;

use super::CUT;
use super::grid_cells::no_cell;
use crate::text::{Fault, Line};

/// A row, and the line where it begins.
type Row = (u64, Vec<u8>);

/// The rows of lists such as `[[0, 1], [1, 0]]`, over any lines. None if `lines` are no list.
pub fn in_brackets(lines: &[Line]) -> Result<Option<Vec<Row>>, Fault> {
    let filled = || lines.iter().filter(|line| !line.is_blank());
    if !filled().next().is_some_and(|line| without_call(line.text).starts_with(b"[")) {
        return Ok(None);
    }
    if let Some(rows) = filled().map(|&line| boxes(line)).collect() {
        return Ok(Some(rows));
    }
    // `open` is the list that was opened last, unless it has been closed.
    let (mut rows, mut open, mut depth) = (Vec::new(), None::<Row>, 0);
    for &line in filled() {
        let text = without_call(line.text);
        for (offset, &byte) in text.iter().enumerate() {
            match (byte, &mut open) {
                (b'[', open) if depth < 2 && open.as_ref().is_none_or(|it| it.1.is_empty()) => {
                    (*open, depth) = (Some((line.number, Vec::new())), depth + 1);
                }
                (b']', _) if depth > 0 => {
                    rows.extend(open.take());
                    depth -= 1;
                }
                (b' ' | b'\t', Some((_, row))) if row.is_empty() => {}
                (b' ' | b'\t' | b',' | b')' | b';', None) => {}
                (_, Some((_, row))) if byte != b'[' => row.push(byte),
                _ => {
                    let column = line.text.find(text).unwrap_or(0) + offset;
                    return Err(no_cell(
                        line,
                        column,
                        String::from_iter(text[offset..].chars().take(1)),
                    ));
                }
            }
        }
        open.iter_mut().filter(|it| !it.1.is_empty()).for_each(|(_, row)| row.push(b' '));
    }
    let is_shortened = |row: &[u8]| row.contains_str(" ...") && row.find_byteset("01").is_some();
    if let Some((line, _)) = rows.iter().find(|(_, row)| is_shortened(row)) {
        return Err(Fault::at(*line, "'...' stands for cells that were left out in printing"));
    }
    match filled().next_back() {
        Some(last) if depth > 0 => Err(last.fault(CUT)),
        _ => Ok(Some(rows)),
    }
}

/// A line without NumPy's `array(` and `dtype=int8)`.
fn without_call(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii();
    let text = text.strip_prefix(b"np.").unwrap_or(text);
    let text = text.strip_prefix(b"array(").unwrap_or(text);
    &text[..text.find("dtype=").unwrap_or(text.len())]
}

/// The cells of a row that is drawn as `[ ][x][ ]`, with commas between them.
fn boxes(line: Line) -> Option<Row> {
    let inner = line.text.trim_ascii().strip_prefix(b"[")?.strip_suffix(b"]")?.replace("] [", "][");
    let cells: Vec<_> = inner.split_str("][").collect();
    (cells.len() > 1 && cells.iter().all(|cell| cell.chars().count() == 1))
        .then(|| (line.number, cells.join(&b',')))
}

/// The lines without the numbers that pandas gives to columns and rows.
pub fn without_labels<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    let unlabelled = || {
        let (first, rows) = lines.split_first().filter(|it| !it.1.is_empty())?;
        let mark = [*first.text.iter().find(|byte| b",;\t".contains(byte))?];
        let titles = first.text.strip_prefix(&mark);
        let mut numbers = titles.unwrap_or(first.text).split_str(&mark).enumerate();
        // Without a `2`, it could be a row.
        if !(first.text.contains(&b'2') && numbers.all(|(at, it)| it == at.to_string().as_bytes()))
        {
            return None;
        }
        let cells = |(at, row): (usize, &Line<'a>)| match titles {
            Some(_) if !row.is_blank() => {
                let text = row.text.strip_prefix(at.to_string().as_bytes())?.strip_prefix(&mark)?;
                Some(Line { text, ..*row })
            }
            _ => Some(*row),
        };
        rows.iter().enumerate().map(cells).collect()
    };
    unlabelled().unwrap_or_else(|| lines.to_vec())
}
