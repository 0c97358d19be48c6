//! How a transcript draws its rows: in which two characters, and whether they are trimmed. The style
//! is worked out from the head of the transcript, and then tells the rows from all other lines.

use std::collections::{BTreeMap, BTreeSet};

use super::commonest;
use crate::automata::format::grid_cells::Alphabet;
use crate::automata::frame::Glyphs;

/// What may stand between the cells of a row, as in `. x .` and `0,1,0`.
const SEPARATORS: &str = " \t,;";

pub struct Style {
    alive: char,
    dead: char,
    /// If dead cells are spaces: whether a further space stands beside each cell, and if so whether
    /// the first cell is in column 0 or 1.
    first_spaced_column: Option<usize>,
    /// Whether the dead cells at the end of a row are left out. An empty line may then be a row.
    pub is_trimmed: bool,
    /// The commonest number of cells in a row.
    usual_width: usize,
}

impl Style {
    /// `head` is without its decoration. Returns None if none of its lines could be a row.
    pub fn of(head: &[String], named: Glyphs) -> Option<Self> {
        let (alive, dead) = glyphs(head, named)?;
        let mut style =
            Self { alive, dead, first_spaced_column: None, is_trimmed: false, usual_width: 0 };
        if dead == ' ' {
            style.first_spaced_column =
                first_spaced_column(head.iter().filter_map(|line| style.cells(line)));
        }
        let rows = Vec::from_iter(head.iter().filter_map(|line| style.cells(line)));
        // A line of one character may be a ruler, and a short one a number that was typed.
        let is_surely_row =
            |row: &&Vec<bool>| row.len() > 2 && row.contains(&true) && row.contains(&false);
        let mut sample = Vec::from_iter(rows.iter().filter(is_surely_row));
        if sample.is_empty() {
            sample.extend(&rows);
        }
        let usual_width = commonest(sample.iter().map(|row| row.len()))?;
        let has_whole_dead_row = sample.iter().all(|row| row.len() == usual_width)
            && rows.iter().any(|row| row.len() == usual_width && !row.contains(&true));
        style.is_trimmed =
            sample.iter().all(|row| row.last() == Some(&true)) && !has_whole_dead_row;
        style.usual_width = usual_width;
        Some(style)
    }

    /// The cells of a line, or None if it is no row. `width` is that of the expected grids, if it is
    /// known.
    pub fn row(&self, line: &str, width: Option<usize>) -> Option<Vec<bool>> {
        let mut cells = self.cells(line)?;
        let is_uniform = cells.iter().all(|&cell| cell == cells[0]);
        let is_row = match self.is_trimmed {
            true => !is_uniform || cells[0] && width.is_none_or(|width| cells.len() <= width),
            // A ruler seldom has just the width of the rows, or is off by one as a wrong row may be.
            false if is_uniform => cells.len().abs_diff(self.usual_width) <= 1,
            false => 2 * cells.len() >= self.usual_width,
        };
        // Spaces at the end of a line cannot be seen, so they do not make a grid too wide.
        let is_spare =
            |cells: &[bool]| self.dead == ' ' && width.is_some_and(|width| cells.len() > width);
        while is_spare(&cells) && cells.pop_if(|is_alive| !*is_alive).is_some() {}
        is_row.then_some(cells)
    }

    /// Whether `cells` have the full width. A trimmed row cannot be told from a typed answer.
    pub fn is_whole_row(&self, cells: &[bool]) -> bool {
        !self.is_trimmed && cells.len() == self.usual_width
    }

    /// The cells of a line that has only the two characters, with or without separators.
    fn cells(&self, line: &str) -> Option<Vec<bool>> {
        let cell = |glyph| [self.alive, self.dead].contains(&glyph).then_some(glyph == self.alive);
        let is_separator = |glyph| SEPARATORS.contains(glyph) && cell(glyph).is_none();
        let words = Vec::from_iter(line.split(is_separator).filter(|word| !word.is_empty()));
        if words.is_empty() || words.len() > 1 && words.iter().any(|word| word.chars().count() > 1)
        {
            return None;
        }
        let cells =
            words.iter().flat_map(|word| word.chars()).map(cell).collect::<Option<Vec<_>>>()?;
        Some(match self.first_spaced_column {
            // A live cell between the columns shows that this is no row.
            Some(first) if cells.iter().skip(1 - first).step_by(2).any(|&cell| cell) => {
                return None;
            }
            Some(first) => cells.into_iter().skip(first).step_by(2).collect(),
            None => cells,
        })
    }

    /// The third character in a line that is otherwise a row.
    pub fn typo(&self, line: &str) -> Option<char> {
        let visible = line.chars().filter(|&glyph| !SEPARATORS.contains(glyph));
        let (cells, others): (Vec<_>, Vec<_>) =
            visible.partition(|glyph| [self.alive, self.dead].contains(glyph));
        let first = *others.first()?;
        let is_as_wide = self.is_trimmed || cells.len() + others.len() == self.usual_width;
        let is_one_kind = others.iter().all(|&glyph| glyph == first);
        (is_as_wide && is_one_kind && cells.len() >= 3 * others.len()).then_some(first)
    }
}

/// Picks the live and the dead character: the pair in which most of the text is written.
fn glyphs(head: &[String], named: Glyphs) -> Option<(char, char)> {
    if let Glyphs { alive: Some(alive), dead: Some(dead) } = named {
        return Some((alive, dead));
    }
    let alphabet = Alphabet::new(Glyphs::default(), named);
    // For each pair, how often each of its characters is used. Lines of one character are counted
    // apart, since they do not show the other one.
    let (mut pairs, mut singles) =
        (BTreeMap::<[char; 2], [usize; 2]>::new(), BTreeMap::<char, usize>::new());
    for line in head {
        let used = BTreeSet::from_iter(line.chars().filter(|&glyph| !SEPARATORS.contains(glyph)));
        let has_gaps = line.contains("  ") || line.starts_with(' ');
        let pair = match Vec::from_iter(used)[..] {
            [first, second] => [first, second],
            [only] if has_gaps && alphabet.reads(only) != Some(false) => [only, ' '],
            [only] => {
                *singles.entry(only).or_default() += line.len();
                continue;
            }
            _ => continue,
        };
        let counts = pairs.entry(pair).or_default();
        (0..2).for_each(|at| counts[at] += line.matches(pair[at]).count());
    }
    let has_named = |pair: &[char; 2]| {
        [named.alive, named.dead].iter().flatten().all(|glyph| pair.contains(glyph))
    };
    let best = pairs
        .into_iter()
        .filter(|(pair, _)| has_named(pair))
        .max_by_key(|(_, counts)| counts[0] + counts[1]);
    let (single, single_count) =
        singles.into_iter().max_by_key(|&(_, count)| count).unwrap_or((' ', 0));
    match best.filter(|(pair, counts)| {
        pair.contains(&single) || 10 * (counts[0] + counts[1]) > single_count
    }) {
        Some((pair @ [first, second], counts)) => {
            let [first_count, second_count] =
                [0, 1].map(|at| counts[at] + if pair[at] == single { single_count } else { 0 });
            let is_first_alive = match pair.map(|glyph| alphabet.reads(glyph)) {
                [Some(state), _] if alphabet.is_named(first) => state,
                [_, Some(state)] if alphabet.is_named(second) || second == ' ' => !state,
                [Some(true), Some(false)] | [None, Some(false)] => true,
                [Some(false), Some(true)] | [Some(false), None] => false,
                _ => first_count < second_count,
            };
            Some(if is_first_alive { (first, second) } else { (second, first) })
        }
        None if single_count == 0 => None,
        None if alphabet.reads(single) == Some(false) => {
            Some((named.alive.unwrap_or(Glyphs::ALIVE), single))
        }
        None => Some((single, ' ')),
    }
}

/// If no live cell of `rows` is in an even column, or none in an odd one, a space stands beside each
/// cell. Returns the column of the first cell then.
fn first_spaced_column(rows: impl Iterator<Item = Vec<bool>>) -> Option<usize> {
    let (mut has_column, mut has_neighbours) = ([false; 2], false);
    // A longer line of nothing but live cells may be a ruler.
    for row in rows.filter(|row| row.contains(&false) || row.len() <= 4) {
        (0..row.len()).filter(|&at| row[at]).for_each(|at| has_column[at % 2] = true);
        has_neighbours |= row.windows(3).any(|cells| cells == [true, false, true]);
    }
    (has_neighbours && has_column[0] != has_column[1]).then_some(usize::from(has_column[1]))
}
