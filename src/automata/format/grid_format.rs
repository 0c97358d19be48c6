//! Picks the format of a bare grid's rows, and reads them by it. One format holds for all rows:
//!
//! ```text
//! Drawing    Table    Lists           Points
//! .x.        0,1,0    [[0, 1, 0],     1 0
//! ..x        0,0,1     [0, 0, 1],     2 1
//! xxx        1,1,1     [1, 1, 1]]     0 2 ...
//! ```
//!
//! Rows that could be either coordinates or cells are refused, and not guessed at.

use std::collections::BTreeSet;

use bstr::ByteSlice;

use super::coordinate;
use super::grid_cells::{Alphabet, Grid, glyph};
use super::grid_drawing::{self, NamedGlyphs};
use crate::text::fields::is_among;
use crate::text::matrix::{Lists, Matrix, Row};
use crate::text::table::Dialect;
use crate::text::{Fault, Line, as_text, excerpt, fault, require};

pub enum Format {
    /// A character for each cell.
    Drawing,
    /// As in `0,1,0` and `. * .`, with or without labels.
    Table(Dialect),
    /// As in `[[0, 1], [1, 0]]`.
    Lists,
    /// The coordinates of the live cells.
    Points(Vec<(i64, i64)>),
}

impl Format {
    /// Picks the format. The lines are a table if some separator splits at least half of them into
    /// single characters.
    pub fn of(lines: &[Line], alphabet: &Alphabet) -> Result<Self, Fault> {
        let filled = || lines.iter().filter(|line| !line.is_blank());
        let opening = filled().next().and_then(|line| Lists::opening(line.text));
        if opening.is_some_and(|list| !alphabet.is_named(list[0].into())) {
            return Ok(Self::Lists);
        }
        let has = |mark: &u8| lines.iter().any(|line| line.text.contains(mark));
        let marks = b" \t;,".iter().filter(|mark| has(mark) || **mark == b' ' && has(&b'\t'));
        for &mark in marks.filter(|&&mark| !alphabet.is_named(mark.into())) {
            let dialect = Dialect::of_line(b"", mark);
            let rows = Vec::from_iter(filled().map(|&line| Row::of_table(line, dialect)));
            let is_split = |row: &&Row| row.width() > 1 && are_single(row.cells().skip(1));
            if let Some(points) = points(&rows)? {
                return Ok(Self::Points(points));
            } else if 2 * rows.iter().filter(is_split).count() >= rows.len()
                && (mark != b' ' || are_spaced(&rows, has(&b'\t'), alphabet))
            {
                return Ok(Self::Table(dialect));
            }
        }
        Ok(Self::Drawing)
    }

    /// Reads the rows. Any values that stand beside the matrix in JSON are passed to `on_comment`,
    /// as lines `key: value`.
    pub fn read(
        self,
        lines: &[Line],
        named: NamedGlyphs,
        on_comment: OnComment,
    ) -> Result<Grid, Fault> {
        match self {
            Self::Drawing => grid_drawing::read(lines, named),
            Self::Table(dialect) => {
                let lines = lines.iter().skip_while(|line| line.text.is_empty());
                let rows = lines.map(|&line| Row::of_table(line, dialect)).collect();
                let mut matrix = Matrix { rows, ..Matrix::default() };
                matrix.drop_labels()?;
                grid_drawing::read_cells(&matrix, named)
            }
            Self::Lists => read_lists(lines, named, on_comment),
            Self::Points(points) => Ok(Grid::of_points(points)),
        }
    }
}

/// Receives each line of prose round a grid.
pub type OnComment<'a> = &'a mut dyn FnMut(Line) -> Result<(), Fault>;

fn are_single<'a>(mut cells: impl Iterator<Item = &'a [u8]>) -> bool {
    cells.all(|cell| glyph(cell).is_some())
}

/// Whether spaces or tabs separate the cells, as opposed to being the dead cells.
fn are_spaced(rows: &[Row], has_tabs: bool, alphabet: &Alphabet) -> bool {
    let cells = || rows.iter().flat_map(Row::cells);
    let glyphs = BTreeSet::from_iter(cells().filter_map(glyph));
    let is_rectangle = rows.iter().all(|row| row.width() == rows[0].width());
    match glyphs.iter().any(|&glyph| alphabet.reads(glyph) == Some(false)) {
        true => is_rectangle || !has_tabs,
        false => {
            let is_drawing = glyphs.len() == 1 && !glyphs.contains(&'1');
            is_rectangle && !has_tabs && !is_drawing && are_single(cells())
        }
    }
}

/// The order of a pair of coordinates.
#[derive(PartialEq, Eq)]
pub enum Axes {
    ColumnFirst,
    RowFirst,
}

/// What a line such as `x,y` or `# row col` says of the coordinates below it.
pub fn axes(titles: &[u8]) -> Option<Axes> {
    let mut words = titles.fields_with(|c| !c.is_alphanumeric());
    let (rows, columns) = ("y, r, row", "x, c, col, column");
    match [words.next()?, words.next()?] {
        _ if words.next().is_some() => None,
        [first, second] if is_among(first, columns) && is_among(second, rows) => {
            Some(Axes::ColumnFirst)
        }
        [first, second] => {
            (is_among(first, rows) && is_among(second, columns)).then_some(Axes::RowFirst)
        }
    }
}

/// The rows as coordinates. None if they are not pairs of whole numbers, or are plainly a grid that
/// is two cells wide. It is an error if they could be either.
fn points(rows: &[Row]) -> Result<Option<Vec<(i64, i64)>>, Fault> {
    let axes = axes(&bstr::join(" ", rows.iter().take(1).flat_map(Row::cells).take(4)));
    let (has_titles, is_turned) = (axes.is_some(), axes == Some(Axes::RowFirst));
    let pair = |row: &Row| {
        // Digits with a zero in front are a group of cells, and not a number.
        let mut cells = row.cells().filter(|cell| !matches!(cell, [b'0', _, ..]));
        let (a, b) = (coordinate(&as_text(cells.next()?))?, coordinate(&as_text(cells.next()?))?);
        (row.width() == 2).then_some(if is_turned { (b, a) } else { (a, b) })
    };
    let points: Option<Vec<_>> = rows.iter().skip(has_titles.into()).map(pair).collect();
    let Some(points @ &[first, ref others @ ..]) = points.as_deref() else { return Ok(None) };
    let are_within = |points: &[(i64, i64)], (width, height)| {
        !has_titles && points.iter().all(|(x, y)| (0..width).contains(x) && (0..height).contains(y))
    };
    let has_repeats = BTreeSet::from_iter(points).len() < points.len();
    let doubt = match others.len() {
        count if are_within(others, (2, 2)) && (has_repeats || count < 2) => return Ok(None),
        _ if are_within(points, (2, 2)) => "these rows could be cells",
        _ if [(first.0 + 1, first.1 + 1), (first.1 + 1, first.0 + 1)]
            .iter()
            .any(|&size| are_within(others, size)) =>
        {
            "the first pair could be a size"
        }
        _ => return Ok(Some(points.to_vec())),
    };
    let advice = "if they are coordinates, put the line '#Life 1.06' above them";
    Err(Fault::at(rows[0].line, fault!("{doubt}; {advice}")))
}

/// Reads nested lists. They must hold one matrix: of cells, of coordinates, or of strings that each
/// draw a row.
fn read_lists(lines: &[Line], named: NamedGlyphs, on_comment: OnComment) -> Result<Grid, Fault> {
    let mut lists = Lists::default();
    lines.iter().try_for_each(|&line| lists.read(line))?;
    let last_line = lines.iter().rfind(|line| !line.is_blank()).map_or(1, |line| line.number);
    let (values, mut matrices): (Vec<_>, Vec<_>) =
        lists.finish(last_line)?.into_iter().partition(Matrix::is_value);
    values
        .iter()
        .try_for_each(|value| on_comment(Line::new(value.rows[0].line, &value.summary())))?;
    let matrix = matrices.pop().ok_or("these lists hold no grid")?;
    let first = &matrix.rows[0];
    let second_list =
        || fault!("the list {} is a second one; keep only the grid", excerpt(&matrix.key));
    if !matrices.is_empty() {
        return Err(Fault::at(first.line, second_list()));
    } else if let Some(points) = points(&matrix.rows)? {
        return Ok(Grid::of_points(points));
    } else if matrix.rows.len() == 1 && !are_single(first.cells()) {
        let rows = first.cells().map(|cell| Line::new(first.line, cell));
        return grid_drawing::read(&Vec::from_iter(rows), named);
    }
    let is_flat = matrix.rows.len() == 1 && (first.line < last_line || !values.is_empty());
    require!(!is_flat, "this list does not show where its rows end");
    matrix.width().and_then(|_| grid_drawing::read_cells(&matrix, named))
}
