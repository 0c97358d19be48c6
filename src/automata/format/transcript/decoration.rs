//! Takes the decoration off the rows of a transcript, so that one character is left for each cell.
//!
//! ```text
//! 3: ..x.      a label           |.|.|x|.|      bars          [0, 0, 1, 0]             a list
//! #..x.#       a frame           [ ][ ][x][ ]   brackets      false false true false   words
//! ....xx..     double width      +-+-+-+-+      a ruled line between each two rows
//! ```
//!
//! Bars, brackets, lists and words can be seen in a single line. The others could as well be cells, so
//! they are worked out from the head of the transcript.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::commonest;

const BARS: [char; 3] = ['|', '│', '║'];

/// Characters that may be cells, but may also be drawn all round a grid.
const FRAME_GLYPHS: &str = "#*+=";

#[derive(Default)]
pub struct Decoration {
    /// Whether each row starts with its number.
    has_labels: bool,
    /// The character of a frame, and the length of its lines.
    frame: Option<(char, usize)>,
    /// Whether each cell is printed twice, to make it square.
    is_doubled: bool,
    /// Whether ruled lines stand between the rows. Otherwise such a line ends a grid.
    is_lattice: bool,
    /// Whether any line has a bar.
    has_bars: bool,
}

impl Decoration {
    /// `width` is that of the expected grids, if it is known.
    pub fn of(head: &[String], width: Option<usize>) -> Self {
        let is_lattice = head
            .windows(3)
            .any(|lines| lines[0].contains(BARS) && is_ruled(&lines[1]) && lines[2].contains(BARS));
        let has_bars = head.iter().any(|line| line.contains(BARS));
        let mut decoration =
            Self { has_labels: has_labels(head), is_lattice, has_bars, ..Self::default() };
        decoration.frame = frame(&decoration.likely_rows(head, 3), width);
        let rows = decoration.likely_rows(head, 2);
        let mut drawn = rows.iter().filter(|row| glyph_count(row) == 2 && !row.trim().is_empty());
        let is_too_wide = |row: &Cow<str>| width.is_some_and(|width| row.chars().count() > width);
        decoration.is_doubled =
            drawn.clone().any(is_too_wide) && drawn.all(|row| halved(row).is_some());
        decoration
    }

    /// The stripped lines that are written in at most `most` different characters.
    fn likely_rows<'a>(&self, head: &'a [String], most: usize) -> Vec<Cow<'a, str>> {
        let lines = head.iter().filter_map(|line| self.strip(line));
        lines.filter(|line| (1..=most).contains(&glyph_count(line))).collect()
    }

    /// Whether a line is to be passed over, as if it were not there.
    pub fn is_between_rows(&self, line: &str) -> bool {
        self.is_lattice && is_ruled(line)
    }

    /// What is left of a line, which may still be text. None if it is surely no row.
    pub fn strip<'a>(&self, line: &'a str) -> Option<Cow<'a, str>> {
        let mut line = if self.has_labels { split_label(line)?.1 } else { line };
        if let Some((glyph, _)) = self.frame.filter(|&(_, length)| line.chars().count() == length) {
            line = inside(line, &[glyph]).filter(|_| !is_side_of_frame(line, glyph))?;
        }
        // Without corners, or without bars, hyphens and plus signs may be cells.
        if line.contains(['─', '═'])
            || self.has_bars && is_ruled(line) && inside(line, &['+']).is_some()
        {
            return None;
        }
        let cells = bare_cells(line);
        Some(self.is_doubled.then(|| halved(&cells)).flatten().map_or(cells, Cow::Owned))
    }
}

fn glyph_count(line: &str) -> usize {
    BTreeSet::from_iter(line.chars()).len()
}

/// The number with which a line such as `3 ..x` or `Row 3: ..x` starts, and the rest.
fn split_label(line: &str) -> Option<(u64, &str)> {
    let line = line.trim_start().trim_start_matches("Row ").trim_start();
    let (digits, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_digit).count());
    let rest = rest.trim_start().strip_prefix(':').unwrap_or(rest);
    Some((digits.parse().ok()?, rest.strip_prefix(' ').unwrap_or(rest)))
}

/// Whether three lines in a row count up, and have nothing but cells after their numbers.
fn has_labels(head: &[String]) -> bool {
    head.windows(3).any(|lines| {
        let labelled = lines.iter().map_while(|line| split_label(line));
        let (numbers, rests): (Vec<_>, Vec<_>) = labelled.unzip();
        let cells = String::from_iter(rests.into_iter().map(bare_cells));
        let steps = numbers.windows(2).filter(|pair| pair[0].checked_add(1) == Some(pair[1]));
        steps.count() == 2 && (1..=2).contains(&glyph_count(&cells.replace([' ', '\t', ','], "")))
    })
}

/// The frame that all rows of the commonest length have, unless that is just the width of a grid.
fn frame(rows: &[Cow<str>], width: Option<usize>) -> Option<(char, usize)> {
    let length = commonest(rows.iter().map(|row| row.chars().count()))?;
    let mut rows = rows.iter().filter(|row| row.chars().count() == length);
    let glyph =
        rows.clone().next()?.chars().next().filter(|&glyph| FRAME_GLYPHS.contains(glyph))?;
    let side_count = rows.clone().filter(|row| is_side_of_frame(row, glyph)).count();
    let is_frame = (2..rows.clone().count()).contains(&side_count)
        && width.is_some_and(|width| length > width)
        && rows.all(|row| inside(row, &[glyph]).is_some());
    is_frame.then_some((glyph, length))
}

/// Whether a line is the top or the bottom of a frame, such as `####` or `# # #`.
fn is_side_of_frame(line: &str, glyph: char) -> bool {
    line.split(' ').all(|part| !part.is_empty() && part.chars().all(|own| own == glyph))
}

/// What stands between the characters at the two ends of a line, if those are among `ends`.
fn inside<'a>(line: &'a str, ends: &[char]) -> Option<&'a str> {
    line.trim().strip_prefix(ends)?.strip_suffix(ends)
}

/// Whether a line is like `-----`, `+---+` or `┌───┐`.
fn is_ruled(line: &str) -> bool {
    line.contains(['─', '═'])
        || line.contains('-') && line.trim().trim_matches(['-', '+']).is_empty()
}

/// A line without its bars, brackets and words.
fn bare_cells(line: &str) -> Cow<'_, str> {
    let list = line.trim().strip_prefix(['[', '{']);
    let list =
        list.map(|rest| rest.trim_start_matches(['[', '{']).trim_end_matches([']', '}', ',']));
    let line = list.or(inside(line, &BARS)).unwrap_or(line);
    let glyphs: Option<String> = if line.contains("][") {
        line.split("][").map(glyph_of).collect()
    } else if line.contains(BARS) {
        line.split(BARS).map(glyph_of).collect()
    } else if list.is_some() && line.contains(',') {
        line.split(',').map(glyph_of).collect()
    } else if list.is_some() || line.trim_start().starts_with(['t', 'T', 'f', 'F']) {
        line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(glyph_of).collect()
    } else {
        None
    };
    glyphs.map_or(line.into(), Cow::Owned)
}

/// The character for one item of a list.
fn glyph_of(item: &str) -> Option<char> {
    let item = inside(item, &['\'', '"']).unwrap_or(item).trim();
    match item {
        "true" | "True" | "1." | "1.0" => Some('1'),
        "false" | "False" | "0." | "0.0" => Some('0'),
        "" => Some(' '),
        _ => item.parse().ok(),
    }
}

/// Every second character, if each is there twice.
fn halved(line: &str) -> Option<String> {
    let half = String::from_iter(line.chars().step_by(2));
    half.chars().eq(line.chars().skip(1).step_by(2)).then_some(half)
}
