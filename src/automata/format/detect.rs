//! Recognises the format of an input from its first lines. File names play no part.
//!
//! Most formats have a mark, such as `#Life 1.06` or `x = 3, y = 3`, and the first mark decides.
//! Lines that could be rows of a grid, comments or titles decide nothing, and are skipped. If
//! nothing else is found, the input is a grid.

use bstr::ByteSlice;

use super::grid_cells::Alphabet;
use super::{directive, lif, macrocell_reader, mcell, rle_header, starts_with};
use crate::automata::Remedy;
use crate::automata::frame::Glyphs;
use crate::text::fields::{MOST_TITLE_LINES, is_comment, is_fence};
use crate::text::numerals::number;
use crate::text::table::{Field, Header, Rows, Verdict};
use crate::text::{Fault, Input};

#[derive(Clone, Copy)]
pub enum Format {
    Grid,
    Rle,
    Lif,
    MCell,
    Macrocell,
}

/// After this many bytes that could be a grid, the input is taken for one.
const ENOUGH: usize = 1 << 20;

/// Reads up to the first line that decides the format. `named` are the characters that the user has
/// named as cells.
pub fn format(input: &mut Input, named: Glyphs) -> Result<Format, Fault> {
    let alphabet = Alphabet::new(Glyphs::default(), named);
    let (mut length, mut titles, mut has_comment, mut has_block) = (0, 0, false, false);
    while let Some(line) = input.next_line()?.filter(|_| length < ENOUGH) {
        length += line.text.len() + 1;
        let text = line.text.trim_ascii();
        match text {
            _ if lif::is_mark(text) => return Ok(Format::Lif),
            [_, ..] if has_block && text.iter().all(|byte| b"*.O".contains(byte)) => {
                return Ok(Format::Lif);
            }
            _ if starts_with(text, mcell::MARK) => return Ok(Format::MCell),
            _ if starts_with(text, macrocell_reader::MARK) => return Ok(Format::Macrocell),
            [b'[', b'M' | b'm', b'0'..=b'9', b']', ..] => {
                return Err(line.fault("of the macrocell formats only [M2] is supported"));
            }
            _ if starts_with(text, "3D version") => {
                return Err(line.fault("3D patterns are not supported"));
            }
            _ if text.ends_with(b"= golly()") => {
                return Err(line.fault("Lua scripts are not supported"));
            }
            _ if starts_with(text, "@RULE") => {
                return Err(line
                    .fault("this is a rule and not a pattern")
                    .with(Remedy::ChooseFileAsRule));
            }
            _ => {}
        }
        if rle_header::starts_frame(text) || rle_header::is_in(text) {
            return Ok(Format::Rle);
        }
        if text.starts_with(b"!") {
            break;
        }
        // The comments of a script may go on for longer than titles do.
        if text.starts_with(b"-- ") {
            continue;
        }
        if text.chars().all(|c| alphabet.reads(c).is_some() || ",\tb".contains(c)) || is_fence(text)
        {
            continue;
        }
        if text.starts_with(b"#") {
            has_comment = true;
            has_block |= starts_with(text, "#P")
                && directive::position(line).is_ok_and(|place| place.is_some());
            continue;
        }
        if is_rle_body(text, has_comment) {
            return Ok(Format::Rle);
        }
        // The line may be a title, in which case a later line decides.
        titles += 1;
        if titles > MOST_TITLE_LINES {
            break;
        }
    }
    // If it is no valid grid either, the grid reader reports the first character that is no cell.
    Ok(Format::Grid)
}

/// Finds the header of a table, in an input that may also be a pattern. A header either has the
/// title `wanted`, or stands above a number that no grid could have. If the input is no table, this
/// returns None and consumes nothing.
pub fn table(input: &mut Input, wanted: &str) -> Result<Option<Header>, Fault> {
    Header::find(input, Vec::new(), |header, below| {
        let has_title = header.names().position(wanted).is_some();
        let is_figure = |field: &Field| {
            number(field).is_some_and(|value| has_title || value != 0.0 && value != 1.0)
        };
        // A line with numbers may be a row of cells, and then one row below it is enough to tell.
        let count = if has_number(header) { 1 } else { MOST_TITLE_LINES as usize };
        let has_figure = |below: &mut Input| {
            let rows = Rows::below(header.clone(), below);
            rows.is_ok_and(|rows| rows.sample(below, count).iter().flatten().any(is_figure))
        };
        match &header.text[..] {
            // Patterns may have any words in their comments.
            [b'!', ..] | [b'[', b'M', ..] => Verdict::TooLate,
            [b'#', b'A'..=b'Z', ..] if !header.text.contains(&b'\t') => Verdict::TooLate,
            text if rle_header::is_in(text) || lif::is_mark(text) => Verdict::TooLate,
            _ if header.titles.len() < 2 && !has_title => Verdict::No,
            text if has_title && !is_comment(text) && !header.dialect.is_spaced() => {
                Verdict::Surely(0)
            }
            _ if !has_figure(below) || has_title && is_named_again(below, wanted) => Verdict::No,
            _ if has_title => Verdict::Surely(0),
            _ => Verdict::Perhaps(0),
        }
    })
}

fn has_number(line: &Header) -> bool {
    line.titles.iter().any(|title| number(title).is_some())
}

/// Whether a later line above the rows also has the title `wanted`. Then the earlier line is only a
/// sentence that happens to have the word.
fn is_named_again(below: &mut Input, wanted: &str) -> bool {
    while let Ok(Some(line)) = below.next_line() {
        let readings = Vec::from_iter(Header::readings(line, &[]));
        if readings.iter().any(has_number) {
            break;
        } else if readings.iter().any(|header| header.names().position(wanted).is_some()) {
            return true;
        }
    }
    false
}

/// Whether a line that cannot be a row of a grid looks more like RLE than like a broken row.
fn is_rle_body(text: &[u8], has_comment: bool) -> bool {
    let has_only = |allowed: &[u8]| text.iter().all(|byte| allowed.contains(byte));
    let has_letter = text.find_byteset(b"bo").is_some();
    let count = |set: &[u8]| text.iter().filter(|byte| set.contains(byte)).count();
    let is_prose = count(b"acdefghilmn-=") > text.len() / 4;
    let is_of_runs = |byte: &u8| {
        matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'o'..=b'y') || b"b.$! ".contains(byte)
    };
    (text.contains(&b'$') || text.ends_with(b"!")) && text.iter().all(is_of_runs)
        || has_letter
            && (has_only(b"0123456789bo ")
                || !is_prose && (has_comment || text.find_byteset(b"$!").is_some()))
}
