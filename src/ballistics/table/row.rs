//! Splits a line into the fields of a row.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::Kind;
use super::header::Columns;
use crate::text::fields::Separator;
use crate::text::numerals::number;
use crate::text::{Fault, fault, plural};

pub type Fields<'a> = Vec<Cow<'a, [u8]>>;

/// The fields of a line, and the columns that they stand in. Without a `header`, that depends on
/// how many there are.
pub fn split<'a>(
    text: &'a [u8],
    separator: Separator,
    header: Option<Columns>,
    kind: &Kind,
) -> Result<(Fields<'a>, Columns), Fault> {
    let mut fields = separator.split(text);
    let mut columns = header.unwrap_or(Columns::usual(3));
    // Only between these can more fields not be the halves of decimal numbers.
    if header.is_none() && matches!(separator, Separator::Mark(b'\t' | b';') | Separator::Bars) {
        // Extra tabs after a name only align it. Any other empty field is a missing value.
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if let Some(spare) = fields.get(1..fields.len().saturating_sub(2)) {
            fields.drain(1..1 + spare.iter().take_while(|field| field.is_empty()).count());
        }
        if (4..=kind.untitled + 1).contains(&fields.len()) {
            columns = Columns::usual(fields.len());
        }
    }
    let Columns { count, name, values, .. } = columns;
    // R numbers the rows, in quotes and under no title.
    let is_numbered = || fields[0].iter().all(u8::is_ascii_digit) && text.starts_with(b"\"");
    if header.is_some() && fields.len() == count + 1 && !fields[count].is_empty() && is_numbered() {
        fields.remove(0);
    }
    while fields.len() > count && fields.pop_if(|field| field.is_empty()).is_some() {}
    if fields.len() > count && separator == Separator::Mark(b'\t') {
        fields.retain(|field| !field.is_empty());
    }
    if fields.len() > count && matches!(separator, Separator::Space | Separator::Gap) {
        join_units(&mut fields, kind);
    }
    if fields.len() > count && separator == Separator::Space {
        let words: Vec<_> = fields.drain(name..=name + fields.len() - count).collect();
        if words[1..].iter().any(|word| is_measurement(word, kind)) {
            return Err(wrong_count(fields.len() + words.len(), count, kind));
        }
        fields.insert(name, words.join(&b' ').into());
    }
    // An editor that trims lines takes the empty optional fields at the end.
    let is_optional = |position| values[2..].contains(&Some(position));
    if separator == Separator::Mark(b'\t') && (fields.len()..count).all(is_optional) {
        fields.resize(count.max(fields.len()), Default::default());
    }
    if fields.len() != count {
        return Err(wrong_count(fields.len(), count, kind));
    }
    Ok((fields, columns))
}

/// Whether a word is a number with a fraction or a unit, and so no part of a name.
fn is_measurement(word: &[u8], kind: &Kind) -> bool {
    let has_unit =
        |quantity: &&super::Quantity| quantity.unit(&quantity.split(word).1.to_str_lossy()).is_ok();
    word.find_byteset(".,").is_some() && number(word).is_some()
        || kind.quantities[..2].iter().any(has_unit)
}

/// Puts a number and the words of its unit in one field: `25 m/s`, `5.97 x 10^24 kg`.
fn join_units(fields: &mut Fields, kind: &Kind) {
    const LONGEST_UNIT: usize = 5;
    let mut at = 1;
    while at + 1 < fields.len() {
        let starts_with_digit = fields[at]
            .trim_start_with(|c| "+-.−".contains(c))
            .first()
            .is_some_and(u8::is_ascii_digit);
        let is_unit = |&end: &usize| {
            let words = &fields[at + 1..end];
            // `1e24` and `1000` could be factors, but by themselves they are the next number.
            number(&words[0]).is_none()
                && number(&words[words.len() - 1])
                    .is_none_or(|_| words[0].len() <= 2 && words.len() == 2)
                && kind.is_unit(&words.join(&b' ').to_str_lossy())
        };
        if let Some(end) = (at + 2..=fields.len().min(at + 1 + LONGEST_UNIT))
            .rev()
            .filter(|_| starts_with_digit)
            .find(is_unit)
        {
            let joined = fields[at..end].join(&b' ');
            fields.splice(at..end, [joined.into()]);
        }
        at += 1;
    }
}

pub fn wrong_count(found: usize, count: usize, kind: &Kind) -> Fault {
    fault!(
        "the row has {}, and the table has {count} columns, with {}",
        plural(found, "field"),
        kind.required()
    )
}

pub fn ends_name_with_number(text: &[u8], name: usize) -> bool {
    let fields = Separator::Gap.split(text);
    let last_word = fields.get(name).and_then(|name| name.rsplit_str(" ").next());
    last_word.and_then(number).is_some()
}
