//! Finds the rules that a file states and that we do not apply. Solving such a board as a classic
//! one would answer another question.

use bstr::ByteSlice;

use crate::sudoku::game::cell_words;
use crate::sudoku::{Regions, Size};

/// Of constraints on cells, as in `# cage: 15 = r1c1 r1c2`. As a key of JSON they may be plural.
const CONSTRAINTS: &str = "antiking antiknight arrow between blackdot cage candidates diagonal \
    disjointgroups killercage kropki littlekiller littlekillersum nonconsecutive palindrome quad \
    quadruple regionsum renban sandwich sandwichsum skyscraper thermo thermometer whisper whitedot xsum";

/// Words that name a variant wherever they stand.
const VARIANTS: &str = "antiking antiknight jigsaw kropki nonconsecutive windoku";

/// These do so only before `sudoku`. By itself, `killer` is also a grade.
const ADJECTIVES: &str = "arrow diagonal hyper irregular killer sandwich thermo x";

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// Whether `key` in any spelling, such as `Killer cages` or `anti_knight`, is a kind of constraint.
fn is_kind(key: &str) -> bool {
    let letters = key.to_lowercase().replace(|c: char| !c.is_alphabetic(), "");
    is_among(letters.strip_suffix('s').unwrap_or(&letters), CONSTRAINTS)
        || is_among(&letters, CONSTRAINTS)
}

/// Whether the comment `# key: value` is a constraint: `KIND: CELLS` or `KIND: CLUE = CELLS`.
pub fn is_constraint(key: &str, value: &str) -> bool {
    let is_cell = |word: &str| cell_words(word).is_some_and(|parts| parts.len() == 2);
    let (clue, cells) = value.split_once('=').unwrap_or(("", value));
    let cells = Vec::from_iter(cells.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
    let are_cells = !cells.is_empty() && cells.iter().copied().all(is_cell);
    match key {
        "negative" => {
            value.split_whitespace().all(|kind| is_among(kind, "x v white-dot black-dot"))
        }
        "odd" | "even" => are_cells,
        _ if is_kind(key) => {
            are_cells || key != "candidates" && value.split([' ', ',']).any(is_cell)
        }
        // One cell after a word that we do not know is a remark, such as `# try: r5c5`.
        _ => are_cells && !key.contains(' ') && (cells.len() > 1 || !clue.is_empty()),
    }
}

/// The words with which a title, a remark or a line of JSON speaks of a variant.
pub fn mention(line: &[u8]) -> Option<String> {
    let line = line.to_str_lossy().to_lowercase();
    let mut keys = line.split("\":").filter_map(|before| Some(before.rsplit_once('"')?.1));
    let is_rule = |key: &&str| is_kind(key) && *key != "candidates";
    if let Some(key) = keys.find(is_rule).filter(|_| line.contains("\":")) {
        return Some(key.to_owned());
    }
    let words = Vec::from_iter(line.split(|c: char| !c.is_alphanumeric()));
    (0..words.len()).find_map(|at| match words[at..] {
        [word, ..] if is_among(word, VARIANTS) => Some(word.to_owned()),
        [first, second, ..]
            if is_among(&[first, second].concat(), VARIANTS)
                || is_among(first, ADJECTIVES) && matches!(second, "sudoku" | "sudokus") =>
        {
            Some(format!("{first} {second}"))
        }
        // But not the X of `Sudoku X-wing`.
        ["sudoku", "x", ref rest @ ..]
            if rest
                .first()
                .is_none_or(|next| !is_among(next, "wing wings chain chains cycle cycles")) =>
        {
            Some("sudoku x".to_owned())
        }
        _ => None,
    })
}

/// Gathers lines that look like titles, since they may be the rows of a map of regions.
#[derive(Default)]
pub struct MapSpotter {
    width: usize,
    labels: Vec<char>,
}

impl MapSpotter {
    /// Whether `title` is the last row of a map.
    pub fn completes_map(&mut self, title: &[u8]) -> bool {
        let row = Vec::from_iter(title.chars().filter(|c| c.is_alphanumeric()));
        if row.len() != self.width || self.labels.len() >= self.width * self.width {
            (self.width, self.labels) = (row.len(), Vec::new());
        }
        let Some(size) = Size::with_side(self.width) else { return false };
        self.labels.extend(row);
        self.labels.len() == size.cell_count() && Regions::of(&self.labels).is_ok()
    }
}
