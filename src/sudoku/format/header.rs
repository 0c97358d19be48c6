//! The comments above a board that say what shape it has, and maps of regions.

use std::collections::BTreeSet;

use bstr::{BStr, ByteSlice};

use super::Shape;
use crate::sudoku::{Boxes, Kind, Layout, Regions, Size, Variant};
use crate::text::fields::is_fence;
use crate::text::{Fault, Input, excerpt, fault};

const LABELS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@&";

/// In bytes: room for the largest board, with long labels and rules between them.
const LONGEST_MAP: usize = 64 << 10;

/// The two parts of `# key: value`, the first in small letters.
fn entry(comment: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let text = comment.trim_start_with(|it| "\u{feff}\u{a0}#/; \t\"".contains(it));
    let at = text.find_byteset(":=")?;
    // A spreadsheet pads a comment as it does every row.
    let value = text[at + 1..].trim_with(|it| it.is_whitespace() || ",;\"".contains(it));
    Some((text[..at].trim_ascii().to_ascii_lowercase(), value))
}

/// What a comment says of the next board. Prose that starts with one of the keys says nothing.
pub fn read(comment: &[u8]) -> Result<Option<Variant>, Fault> {
    let Some((key, value)) = entry(comment) else { return Ok(None) };
    let word = value.to_str_lossy().to_lowercase();
    let sides = || {
        let (width, height) = word.split_once(['x', '×']).unwrap_or((&word, &word));
        width
            .trim()
            .parse::<u8>()
            .ok()
            .zip(height.trim().parse::<u8>().ok())
            .map(|(a, b)| Boxes(a.into(), b.into()))
    };
    let mut variant = Variant::default();
    match &key[..] {
        b"variant" | b"variants" => {
            let unknown =
                || fault!("the variant {} is none of x, windoku and jigsaw", excerpt(value));
            variant.kind = Some(kind(value).ok_or_else(unknown)?);
        }
        b"size" => {
            variant.size = sides().filter(|it| it.0 == it.1).and_then(|it| Size::with_side(it.0))
        }
        b"box" if word.contains(['x', '×']) => variant.boxes = sides(),
        b"regions" if value.len() <= LONGEST_MAP => {
            let labels = labels(&[value]);
            let kinds = BTreeSet::from_iter(&labels).len();
            if labels.len() >= Size::FOUR.cell_count() && kinds <= labels.len().isqrt() + 2 {
                variant.regions = Some(Regions::of(&labels).map_err(|it| it.1)?);
            }
        }
        _ => {}
    }
    Ok(Some(variant).filter(|it| *it != Variant::default()))
}

pub fn kind(name: &[u8]) -> Option<Kind> {
    match name.to_str_lossy().to_lowercase().replace("sudoku", "").trim_matches([' ', '-']) {
        "" | "classic" | "standard" | "normal" | "regular" | "vanilla" | "none" => {
            Some(Kind::Classic)
        }
        "x" | "diagonal" => Some(Kind::X),
        "windoku" | "hyper" => Some(Kind::Windoku),
        "jigsaw" | "irregular" | "regions" => Some(Kind::Jigsaw),
        _ => None,
    }
}

/// Says all that the cells will not show by themselves.
#[inline]
pub fn write(layout: &Layout, shape: Shape, text: &mut Vec<u8>) {
    let (size, Variant { kind, boxes, regions, .. }) = (layout.size, layout.variant());
    if size == Size::NINE && *kind == Some(Kind::Classic) && *boxes == Some(Boxes(3, 3)) {
        return;
    }
    let boxes = boxes.filter(|&it| Some(it) != size.usual_boxes());
    let kind = kind.filter(|&it| it != Kind::Classic);
    let could_be_row = shape == Shape::Line && Size::with_side(size.cell_count()).is_some();
    let needs_size = could_be_row && boxes.is_none() && regions.is_none() && kind.is_some();
    let entries = [
        ("variant", kind.map(|it| it.name().to_owned())),
        ("size", needs_size.then(|| size.side().to_string())),
        ("box", boxes.map(|it| it.to_string())),
        ("regions", regions.as_ref().map(|it| rows_of(it).join(" "))),
    ];
    for (key, value) in entries {
        value.inspect(|value| text.extend(format!("# {key}: {value}\n").bytes()));
    }
}

/// The labels of each row.
pub fn rows_of(regions: &Regions) -> Vec<String> {
    let row = |row: &[u8]| row.iter().map(|&it| char::from(LABELS[usize::from(it)])).collect();
    regions.numbers().chunks(regions.size().side()).map(row).collect()
}

/// Words are labels if there are just enough of them for a board of that many regions, and else
/// characters are.
fn labels<'a>(rows: &[&'a [u8]]) -> Vec<&'a BStr> {
    let words = rows
        .iter()
        .flat_map(|row| row.fields_with(|it| it.is_whitespace() || ",;|/\"[]".contains(it)));
    let words = Vec::from_iter(words.map(BStr::new));
    let (longest, side) = (words.iter().map(|it| it.chars().count()).max(), words.len().isqrt());
    if side * side == words.len()
        && longest < Some(words.len())
        && (rows.len() == side || rows.len() == 1)
    {
        return words;
    }
    words
        .into_iter()
        .flat_map(|word| word.char_indices().map(move |(start, end, _)| &word[start..end]))
        .collect()
}

/// Reads a grid with a label for each cell, or the regions of a file's first board.
pub fn read_regions(input: &mut Input) -> Result<Regions, Fault> {
    let (mut rows, mut length) = (Vec::new(), 0);
    while let Some(line) = input.next_line()? {
        let text = line.text.trim_ascii();
        let is_rule = text.iter().all(|it| b"-=+|*.:' \t,;".contains(it));
        if text.starts_with(b"#") {
            if let Some(regions) =
                read(text).map_err(|it| line.fault(it))?.and_then(|it| it.regions)
            {
                return Ok(regions);
            }
        } else if !is_rule && !is_fence(text) {
            rows.push((line.number, text.to_vec()));
            length += text.len();
            if length > LONGEST_MAP {
                return Err(line.fault("a map of regions is limited to 64 KiB"));
            }
        }
    }
    let texts = Vec::from_iter(rows.iter().map(|it| &it.1[..]));
    let all = labels(&texts);
    let count =
        |row: &[u8]| all.iter().filter(|it| row.as_ptr_range().contains(&it.as_ptr())).count();
    if let Some((line, row)) = rows.iter().find(|it| rows.len() > 1 && count(&it.1) != rows.len()) {
        let (found, rows) = (crate::text::plural(count(row), "label"), rows.len());
        return Err(Fault::at(*line, fault!("this row has {found}, and the map has {rows} rows")));
    }
    let line_of =
        |cell: usize| rows.get(cell / rows.len().max(1)).or(rows.first()).map_or(1, |it| it.0);
    Regions::of(&all).map_err(|(cell, cause)| Fault::at(line_of(cell), cause))
}

/// The two halves of a line that has a board and as many labels, with the board first.
pub fn board_and_map(line: &[u8]) -> Option<[&[u8]; 2]> {
    let mut fields = line.split(|it| b" \t,;:|\"".contains(it)).filter(|it| !it.is_empty());
    let first = fields.next()?;
    let (board, map) = match Size::with_cell_count(first.len()) {
        Some(_) => (first, fields.next()?),
        None => first.split_at(first.len() / 2),
    };
    let is_board =
        |half: &[u8]| half.iter().all(|it| it.is_ascii_alphanumeric() || b".-_*".contains(it));
    let are_boards = map.len() == board.len()
        && Size::with_cell_count(map.len()).is_some()
        && is_board(board)
        && is_board(map);
    are_boards.then(|| if !is_map(map) && is_map(board) { [map, board] } else { [board, map] })
}

/// Whether it has no empty cell, as a puzzle would, and a label twice in a row, as no solution has.
pub fn is_map(half: &[u8]) -> bool {
    let repeats = |row: &[u8]| {
        row.iter().fold(0u128, |seen, it| seen | 1 << (it & 127)).count_ones() < row.len() as u32
    };
    half.iter().all(u8::is_ascii_alphanumeric)
        && half.chunks(half.len().isqrt()).any(repeats)
        && (!half.contains(&b'0')
            || half.iter().filter(|it| **it == b'0').count() == half.len().isqrt())
}

/// Whether what looks like a map has all the givens of `board`, and makes no regions.
pub fn is_wrong_solution(board: &[u8], map: &[u8]) -> bool {
    let is_kept = |(cell, label): (&u8, &u8)| cell == label || b".0".contains(cell);
    board.iter().zip(map).all(is_kept) && regions_in(map).is_err()
}

pub fn regions_in(map: &[u8]) -> Result<Regions, Fault> {
    Regions::of(&Vec::from_iter(map.iter().copied().map(char::from))).map_err(|it| it.1)
}
