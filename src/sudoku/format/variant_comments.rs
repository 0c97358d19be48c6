//! Reads and writes the comments that say what shape a board has, and reads maps of regions.
//!
//! ```text
//! # variant: x anti-knight
//! # negative: x v
//! # box: 3x2
//! # regions: AAAB ABBB CCCD CDDD
//! ```
//!
//! A *map* has a label for each cell, and cells with equal labels form a region. It may stand in a
//! comment, in a file of its own, or after the board on one line.

use std::collections::BTreeSet;

use bstr::{BStr, ByteSlice};

use super::{Shape, constraint_comments};
use crate::sudoku::constraint::Kind;
use crate::sudoku::constraint::kinds::MARKS;
use crate::sudoku::{Boxes, Layout, Regions, Rule, RuleSet, Size, Variant};
use crate::text::fields::is_fence;
use crate::text::{Fault, Input, excerpt, fault};

const LABELS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789@&";

/// The limit on a map, in bytes. It leaves room for the largest board, with long labels and lines
/// between them.
const LONGEST_MAP: usize = 64 << 10;

/// The key, in lower case, and the value of a comment such as `# key: value`.
pub fn entry(comment: &[u8]) -> Option<(Vec<u8>, &[u8])> {
    let text = comment.trim_start_with(|character| "\u{feff}\u{a0}#/; \t\"".contains(character));
    let at = text.find_byteset(":=")?;
    // A spreadsheet pads a comment as it does every row.
    let value = text[at + 1..]
        .trim_with(|character| character.is_whitespace() || ",;\"".contains(character));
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
        b"variant" | b"variants" => variant.rules = Some(rules(&word)?),
        b"negative" if !["", "none", "false", "null", "[]"].contains(&&*word) => {
            let marks = MARKS.each_ref().map(|mark| mark.kind.name);
            variant.negative = names(&word, mark, "negative rule", &marks)?
        }
        b"size" => {
            variant.size = sides()
                .filter(|&Boxes(width, height)| width == height)
                .and_then(|Boxes(side, _)| Size::with_side(side))
        }
        b"box" if word.contains(['x', '×']) => variant.boxes = sides(),
        b"regions" if value.len() <= LONGEST_MAP => {
            let labels = labels(&[value]);
            let kinds = BTreeSet::from_iter(&labels).len();
            if labels.len() >= Size::FOUR.cell_count() && kinds <= labels.len().isqrt() + 2 {
                variant.regions = Some(Regions::of(&labels).map_err(|(_, fault)| fault)?);
            }
        }
        _ => {}
    }
    Ok(Some(variant).filter(|variant| *variant != Variant::default()))
}

/// The rules in a list such as `x anti-knight`, in any of their usual spellings.
fn rules(list: &str) -> Result<RuleSet, Fault> {
    let named = names(&list.replace("sudoku", " "), rule, "variant", &Rule::ALL.map(Rule::name))?;
    Ok(named.into_iter().fold(RuleSet::CLASSIC, |all, rules| all | rules))
}

/// Looks up each name of a list by its letters. A name is one word or two, as `anti knight` is.
/// A message calls a name `what`, and offers the `known` ones.
fn names<T>(
    list: &str,
    look_up: impl Fn(&str) -> Option<T>,
    what: &str,
    known: &[&str],
) -> Result<Vec<T>, Fault> {
    let words = list.split(|gap: char| gap.is_whitespace() || ",;+-_\"[]".contains(gap));
    let (words, mut found) = (Vec::from_iter(words.filter(|word| !word.is_empty())), Vec::new());
    let mut rest = &words[..];
    while let Some(first) = rest.first() {
        let named = |count| Some((look_up(&rest.get(..count)?.concat())?, count));
        let (value, count) = named(2).or_else(|| named(1)).ok_or_else(|| {
            let whole = list.split([' ', ',']).find(|word| word.contains(first)).unwrap_or(first);
            fault!("the {what} {} is none of {}", excerpt(whole), known.join(", "))
        })?;
        found.push(value);
        rest = &rest[count..];
    }
    Ok(found)
}

/// The rule whose name has these letters.
pub fn rule(letters: &str) -> Option<RuleSet> {
    let rule = match letters {
        "classic" | "standard" | "normal" | "regular" | "vanilla" | "none" => {
            return Some(RuleSet::CLASSIC);
        }
        "diagonal" => Rule::X,
        "hyper" => Rule::Windoku,
        "irregular" | "regions" => Rule::Jigsaw,
        _ => Rule::ALL.into_iter().find(|rule| rule.name().replace('-', "") == letters)?,
    };
    Some(rule.into())
}

fn mark(letters: &str) -> Option<&'static Kind> {
    MARKS.iter().map(|mark| mark.kind).find(|kind| kind.name.replace('-', "") == letters)
}

/// Writes comments for everything about the layout that the cells do not show by themselves.
#[inline]
pub fn write(layout: &Layout, shape: Shape, text: &mut Vec<u8>) {
    let (size, variant) = (layout.size, layout.variant());
    let Variant { boxes, regions, constraints, negative, .. } = variant;
    let rules = variant.rules.filter(|&rules| rules != RuleSet::CLASSIC);
    let is_classic = rules.is_none() && !layout.has_conditions();
    if size == Size::NINE && is_classic && *boxes == Some(Boxes(3, 3)) {
        return;
    }
    let boxes = boxes.filter(|&boxes| Some(boxes) != size.usual_boxes());
    // Beside other rules, the map is enough to say that the board is a jigsaw.
    let rules = rules.map(|rules| match rules.without(Rule::Jigsaw) {
        RuleSet::CLASSIC => rules,
        others => others,
    });
    let could_be_row = shape == Shape::Line && Size::with_side(size.cell_count()).is_some();
    let needs_size = could_be_row && boxes.is_none() && regions.is_none() && !is_classic;
    let negative = Vec::from_iter(negative.iter().map(|kind| kind.name));
    let entries = [
        ("variant", rules.map(|rules| rules.to_string())),
        ("size", needs_size.then(|| size.side().to_string())),
        ("box", boxes.map(|boxes| boxes.to_string())),
        ("regions", regions.as_ref().map(|regions| rows_of(regions).join(" "))),
        ("negative", (!negative.is_empty()).then(|| negative.join(" "))),
    ];
    for (key, value) in entries {
        value.inspect(|value| text.extend(format!("# {key}: {value}\n").bytes()));
    }
    for constraint in constraints {
        text.extend(format!("# {}\n", constraint_comments::text(constraint, size)).bytes());
    }
}

/// The labels of each row.
pub fn rows_of(regions: &Regions) -> Vec<String> {
    let row =
        |row: &[u8]| row.iter().map(|&region| char::from(LABELS[usize::from(region)])).collect();
    regions.numbers().chunks(regions.size().side()).map(row).collect()
}

/// The labels in the rows of a map. Each word is a label if the words make a square of the right
/// shape. Otherwise each character is a label.
fn labels<'a>(rows: &[&'a [u8]]) -> Vec<&'a BStr> {
    let words = rows.iter().flat_map(|row| {
        row.fields_with(|character| character.is_whitespace() || ",;|/\"[]".contains(character))
    });
    let words = Vec::from_iter(words.map(BStr::new));
    let (longest, side) =
        (words.iter().map(|word| word.chars().count()).max(), words.len().isqrt());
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
        let is_rule = text.iter().all(|byte| b"-=+|*.:' \t,;".contains(byte));
        if text.starts_with(b"#") {
            if let Some(regions) =
                read(text).map_err(|cause| line.fault(cause))?.and_then(|variant| variant.regions)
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
    let texts = Vec::from_iter(rows.iter().map(|(_, row)| &row[..]));
    let all = labels(&texts);
    let count = |row: &[u8]| {
        all.iter().filter(|label| row.as_ptr_range().contains(&label.as_ptr())).count()
    };
    if let Some((line, row)) =
        rows.iter().find(|(_, row)| rows.len() > 1 && count(row) != rows.len())
    {
        let (found, rows) = (crate::text::plural(count(row), "label"), rows.len());
        return Err(Fault::at(*line, fault!("this row has {found}, and the map has {rows} rows")));
    }
    let line_of = |cell: usize| {
        rows.get(cell / rows.len().max(1)).or(rows.first()).map_or(1, |&(line, _)| line)
    };
    Regions::of(&all).map_err(|(cell, cause)| Fault::at(line_of(cell), cause))
}

/// The two halves of a line that has a board and as many labels, with the board first.
pub fn board_and_map(line: &[u8]) -> Option<[&[u8]; 2]> {
    let mut fields =
        line.split(|byte| b" \t,;:|\"".contains(byte)).filter(|field| !field.is_empty());
    let first = fields.next()?;
    let (board, map) = match Size::with_cell_count(first.len()) {
        Some(_) => (first, fields.next()?),
        None => first.split_at(first.len() / 2),
    };
    let is_board = |half: &[u8]| {
        half.iter().all(|byte| byte.is_ascii_alphanumeric() || b".-_*".contains(byte))
    };
    let are_boards = map.len() == board.len()
        && Size::with_cell_count(map.len()).is_some()
        && is_board(board)
        && is_board(map);
    are_boards.then(|| if !is_map(map) && is_map(board) { [map, board] } else { [board, map] })
}

/// Whether half of a line is a map. Unlike a puzzle, a map has no empty cell. Unlike a solution, it
/// has some label twice in a row.
pub fn is_map(half: &[u8]) -> bool {
    let repeats = |row: &[u8]| {
        row.iter().fold(0u128, |seen, label| seen | 1 << (label & 127)).count_ones()
            < row.len() as u32
    };
    half.iter().all(u8::is_ascii_alphanumeric)
        && half.chunks(half.len().isqrt()).any(repeats)
        && (!half.contains(&b'0')
            || half.iter().filter(|label| **label == b'0').count() == half.len().isqrt())
}

/// Whether `map` is really a wrong solution: it agrees with all the givens of `board`, and makes no
/// valid regions.
pub fn is_wrong_solution(board: &[u8], map: &[u8]) -> bool {
    let is_kept = |(cell, label): (&u8, &u8)| cell == label || b".0".contains(cell);
    board.iter().zip(map).all(is_kept) && regions_in(map).is_err()
}

pub fn regions_in(map: &[u8]) -> Result<Regions, Fault> {
    Regions::of(&Vec::from_iter(map.iter().copied().map(char::from))).map_err(|(_, fault)| fault)
}
