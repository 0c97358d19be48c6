//! Finds words near a board that state rules which this program does not apply, such as
//! `Killer cages:` or `anti-knight`. To solve such a board as a classic one would answer a
//! different question, so `preamble.rs` refuses it.

use bstr::ByteSlice;

use crate::sudoku::game::cell_words;
use crate::sudoku::{Regions, Size};

/// Kinds of constraint, which count as the key of a comment or of JSON. They may be plural.
const CONSTRAINTS: &str = "arrow between blackdot cage constraint diagonal disjointgroup even \
    killercage littlekiller littlekillersum negative odd palindrome quad quadruple region \
    regionsum renban sandwich sandwichsum skyscraper thermo thermometer whisper whitedot xsum";

/// Names of variants that count wherever they stand, in one word or in two.
const VARIANTS: &str = "antiking antiknight jigsaw kropki nonconsecutive sudokux windoku xsudoku";

/// Every name of a variant contains one of these stems, so most remarks need no closer look.
const STEMS: [&str; 5] = ["anti", "consecutive", "doku", "jigsaw", "kropki"];

/// Words that count only before `sudoku`, or as the value of a key such as `type`. By itself,
/// `killer` is also a grade of difficulty.
const ADJECTIVES: &str = "arrow diagonal even hyper irregular killer sandwich thermo";

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// Whether `key` in any spelling, such as `Killer cages`, is a kind of constraint.
fn is_constraint(key: &str) -> bool {
    let letters = key.replace(|c: char| !c.is_alphabetic(), "");
    is_among(letters.strip_suffix('s').unwrap_or(&letters), CONSTRAINTS)
}

/// The words with which a comment, a title, a remark or a line of JSON speaks of other rules.
pub fn mention(line: &[u8]) -> Option<String> {
    let line = line.to_str_lossy().to_lowercase();
    let mut entries = line.match_indices([':', '=']).map(|(at, _)| {
        let before = line[..at].trim_end_matches(['"', '\'', ' ']);
        let start = before.rfind(|c: char| !c.is_alphabetic() && !"-_ ".contains(c));
        let key = before[start.map_or(0, |at| before.ceil_char_boundary(at + 1))..].trim();
        (key, line[at + 1..].trim_start_matches(['"', '\'', ' ']))
    });
    if let Some((key, _)) = entries.find(|(key, value)| is_rule(key, value)) {
        return Some(key.to_owned());
    }
    let has_cell = line.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'c']));
    if !has_cell && !STEMS.iter().any(|stem| line.contains(stem)) {
        return None;
    }
    let is_off = |name: &str| {
        line.split_once(name)
            .is_some_and(|(_, rest)| is_off(rest.trim_start_matches(['"', ':', ' '])))
    };
    let words =
        Vec::from_iter(line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let name = (0..words.len()).find_map(|at| match words[at..] {
        // X-wings and X-chains are techniques, and no sign of Sudoku X.
        ["sudoku", "x", "wing" | "wings" | "chain" | "chains", ..] => None,
        [word, ..] if is_among(word, VARIANTS) || is_variant_sudoku(word) => Some(word.to_owned()),
        [first, second, ..]
            if is_among(&[first, second].concat(), VARIANTS)
                || is_variant_sudoku(&[first, second].concat()) =>
        {
            Some(format!("{first} {second}"))
        }
        [kind, ref rest @ ..]
            if is_constraint(kind) && rest.iter().take(2).any(|word| is_cell(word)) =>
        {
            Some(kind.to_owned())
        }
        _ => None,
    });
    name.filter(|name| !is_off(name))
}

fn is_variant_sudoku(word: &str) -> bool {
    word.trim_end_matches('s').strip_suffix("sudoku").is_some_and(|kind| is_among(kind, ADJECTIVES))
}

fn is_cell(word: &str) -> bool {
    cell_words(word).is_some_and(|parts| parts.len() == 2)
}

/// Whether a value says that its key does not apply.
fn is_off(value: &str) -> bool {
    ["false", "null", "none", "[]", "{}"].iter().any(|word| value.starts_with(word))
}

fn is_rule(key: &str, value: &str) -> bool {
    let first = value.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let (clue, cells) = value.split_once('=').unwrap_or(("", value));
    let cells = Vec::from_iter(cells.split([' ', '\t', ',']).filter(|word| !word.is_empty()));
    match key {
        _ if is_off(value) => false,
        "variant" | "type" | "kind" | "rules" => first == "x" || is_among(first, ADJECTIVES),
        _ if is_constraint(key) => true,
        // Any other kind has the shape `KIND: CLUE = CELLS`. With one cell it is a remark.
        _ => {
            !key.contains(' ')
                && cells.iter().copied().all(is_cell)
                && cells.len() + usize::from(!clue.is_empty() && key == "candidates") > 1
        }
    }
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
