//! Fits the fields of a line to the columns of its table.
//!
//! A table that was typed by hand seldom has exactly one field for each column. Extra tabs are
//! dropped, a number is joined with its unit, and so are the words of a name:
//!
//! ```text
//! Bald Eagle 25 m/s 45   ->   Bald Eagle | 25 m/s | 45
//! ```

use bstr::ByteSlice;

use super::Kind;
use super::columns::{Column, Columns};
use crate::text::fields::is_missing;
use crate::text::numerals::number;
use crate::text::table::{Dialect, Field, Rows};
use crate::text::{Fault, fault, plural};

/// A name and the two quantities that every table without a header has.
const FEWEST_UNTITLED: usize = 3;

/// The longest unit is one such as `x 10^24 kg per m3`.
const MOST_WORDS_IN_UNIT: usize = 5;

/// The fields of the current record, one for each column.
pub fn fields<'a>(
    rows: &'a Rows,
    dialect: Dialect,
    columns: &Columns,
) -> Result<Vec<Field<'a>>, Fault> {
    let fit = |dialect| fit(rows.split(dialect), dialect, columns);
    fit(dialect).or_else(|cause| {
        fallback(rows, dialect, columns).and_then(|other| fit(other).ok()).ok_or(cause)
    })
}

/// Another dialect to try for a row that does not fit in the dialect of its table.
fn fallback(rows: &Rows, dialect: Dialect, columns: &Columns) -> Option<Dialect> {
    let (text, fields) = (rows.line().text, rows.split(dialect));
    let last_word = fields.get(columns.name).and_then(|name| name.rsplit_str(" ").next());
    match dialect {
        // A row that was added with `echo` may not have the table's delimiter at all.
        _ if fields.len() == 1 && rows.has_rows() => Dialect::all_in(text, &[]).first().copied(),
        // A long name may leave only one space. But a number that ends a name is not the next
        // field.
        Dialect::ALIGNED if last_word.and_then(number).is_none() => Some(Dialect::SPACES),
        _ => None,
    }
}

/// Fails unless the fields are a row: enough of them, and a number where one belongs.
pub fn fit<'a>(
    mut fields: Vec<Field<'a>>,
    dialect: Dialect,
    columns: &Columns,
) -> Result<Vec<Field<'a>>, Fault> {
    let (is_untitled, has_tabs) = (columns.line == 0, dialect.delimiter == b'\t');
    // Without a header, further fields between commas or spaces could be the halves of numbers.
    let most = if is_untitled && b", ".contains(&dialect.delimiter) {
        FEWEST_UNTITLED
    } else {
        columns.count
    };
    while fields.len() > most && fields.pop_if(|field| field.is_empty()).is_some() {}
    if has_tabs
        && (fields.len() > most
            || is_untitled && fields.get(1).is_some_and(|field| field.is_empty()))
    {
        // Extra tabs only align the fields.
        let aligned = Vec::from_iter(fields.iter().filter(|field| !field.is_empty()).cloned());
        fields = if aligned.len() >= FEWEST_UNTITLED { aligned } else { fields };
    }
    if fields.len() > most && dialect.is_spaced() {
        join_units(&mut fields, columns.kind);
    }
    if fields.len() > most && dialect == Dialect::SPACES {
        let words = columns.name..=columns.name + fields.len() - most;
        let later = &fields[words.clone()][1..];
        let numbers = later.iter().filter(|word| number(word).is_some());
        if numbers.count() < 2 && !later.iter().any(|word| is_measurement(word, columns)) {
            fields.splice(words.clone(), [fields[words].join(&b' ').into()]);
        }
    }
    // An editor that trims lines removes the empty optional fields at the end.
    let is_optional = |position| {
        columns
            .values
            .iter()
            .any(|column| column.position == position && !columns.kind.is_needed(column.quantity))
    };
    let may_be_short = (has_tabs || is_untitled) && (fields.len()..most).all(is_optional);
    if fields.len() != most && !(fields.len() < most && may_be_short) {
        let (found, required) = (plural(fields.len(), "field"), columns.kind.required);
        return Err(match is_untitled {
            true => {
                fault!("the row has {found}, and no header names them; this table needs {required}")
            }
            false => fault!("the row has {found}, and the header has {most}"),
        });
    }
    fields.resize(columns.count, Field::default());
    let has_number = |column: &Column| column.quantity.parts(&fields[column.position]).map(drop);
    // Between single spaces, only the numbers show where the name ends.
    let mut filled = columns.values.iter().filter(|column| !is_missing(&fields[column.position]));
    if dialect == Dialect::SPACES {
        filled.try_for_each(has_number)?;
    }
    if !columns.values.iter().any(|column| has_number(column).is_ok()) {
        has_number(&columns.values[0])?;
    }
    Ok(fields)
}

/// Whether a word is a number with a fraction or a unit, and so no part of a name.
fn is_measurement(word: &[u8], columns: &Columns) -> bool {
    let mut needed = columns.values.iter().filter(|column| columns.kind.is_needed(column.quantity));
    word.find_byteset(".,").is_some() && number(word).is_some()
        || needed.any(|column| matches!(column.quantity.parts(word), Ok((_, Some(_)))))
}

/// Puts a number and the words of its unit in one field: `25 m/s`, `5.97 x 10^24 kg`.
fn join_units(fields: &mut Vec<Field>, kind: &Kind) {
    let mut at = 1;
    while at + 1 < fields.len() {
        let is_number = fields[at]
            .trim_start_with(|c| "+-.−".contains(c))
            .first()
            .is_some_and(u8::is_ascii_digit);
        let is_unit = |&end: &usize| {
            let words = &fields[at + 1..end];
            // `1e24` and `1000` could be factors, but by themselves they are the next number.
            number(&words[0]).is_none()
                && (number(&words[words.len() - 1]).is_none()
                    || words[0].len() <= 2 && words.len() == 2)
                && kind.is_unit(&words.join(&b' ').to_str_lossy())
        };
        let mut ends =
            (at + 2..=fields.len().min(at + 1 + MOST_WORDS_IN_UNIT)).rev().filter(|_| is_number);
        if let Some(end) = ends.find(is_unit) {
            fields.splice(at..end, [fields[at..end].join(&b' ').into()]);
        }
        at += 1;
    }
}
