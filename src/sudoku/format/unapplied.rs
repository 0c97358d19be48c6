//! Finds words near a board that speak of rules, such as `Killer cages:` or `anti-knight`. If the
//! board does not get those rules, to solve it would answer a different question. So `preamble.rs`
//! refuses it.

use bstr::ByteSlice;
use strsim::damerau_levenshtein;

use super::variant_comments;
use crate::sudoku::constraint::kinds::{self, MARKS};
use crate::sudoku::game::cell_words;
use crate::sudoku::{Regions, Rule, RuleSet, Size, Variant};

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

const LONGEST_KEY: usize = 20;

/// A limit on the work for one line.
const MOST_MENTIONS: usize = 100;

fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// Whether `key` in any spelling, such as `Killer cages`, is a kind of constraint.
fn is_constraint(key: &str) -> bool {
    let letters = key.replace(|c: char| !c.is_alphabetic(), "");
    is_among(letters.strip_suffix('s').unwrap_or(&letters), CONSTRAINTS)
}

/// Words with which a comment, a title, a remark or a line of JSON speaks of rules.
#[derive(Clone, PartialEq, Eq)]
pub struct Mention {
    pub words: String,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The name of a variant or of a kind, which is harmless if the board has it.
    Name,
    /// A constraint with its data, in a form that is not understood.
    Data,
    /// A comment that was likely meant to have this key, but is mistyped.
    Slip(&'static str),
    /// Cells after an unknown key, such as `# try: r5c5`. Only among constraints is that likely
    /// to be one.
    Cells,
}

impl Mention {
    /// Whether a board of this variant would be solved without what is mentioned.
    pub fn is_unapplied(&self, variant: &Variant) -> bool {
        match self.form {
            Form::Data | Form::Slip(_) => true,
            Form::Cells => !variant.constraints.is_empty(),
            Form::Name => {
                let letters = self.words.replace(|c: char| !c.is_alphabetic(), "");
                !is_applied(letters.replace("sudoku", "").trim_end_matches('s'), variant)
            }
        }
    }
}

fn is_applied(letters: &str, variant: &Variant) -> bool {
    let kind = match letters {
        "killer" | "killercage" => "cage",
        "thermometer" => "thermo",
        "kropki" | "negative" => "dot",
        "quadruple" => "quad",
        "x" => "diagonal",
        _ => letters,
    };
    let has_kind = |name: &str| name.replace('-', "") == kind || name.ends_with(kind);
    let rules = variant_comments::rule(letters).or(variant_comments::rule(&format!("{letters}s")));
    rules.zip(variant.rules).is_some_and(|(meant, applied)| applied.includes(meant))
        || variant.constraints.iter().any(|constraint| has_kind(constraint.kind.name))
        || letters == "constraint" && !variant.constraints.is_empty()
        || rules == Some(Rule::NonConsecutive.into()) && !variant.negative.is_empty()
}

/// All that a line says of rules.
pub fn mentions(line: &[u8]) -> Vec<Mention> {
    let line = line.to_str_lossy().to_lowercase();
    if let Some(slip) = line.starts_with(['#', '/', '"']).then(|| slip(&line)).flatten() {
        return vec![slip];
    }
    let entries = line.match_indices([':', '=']).filter_map(|(at, _)| {
        let before = line[..at].trim_end_matches(['"', '\'', ' ']);
        let start = before.rfind(|c: char| !c.is_alphabetic() && !"-_ ".contains(c));
        let key = before[start.map_or(0, |at| before.ceil_char_boundary(at + 1))..].trim();
        in_entry(key, line[at + 1..].trim_start_matches(['"', '\'', ' ']))
    });
    let mut mentions = Vec::from_iter(entries.take(MOST_MENTIONS));
    let has_cell = line.as_bytes().windows(2).any(|pair| matches!(pair, [b'0'..=b'9', b'c']));
    if !has_cell && !STEMS.iter().any(|stem| line.contains(stem)) {
        return mentions;
    }
    let is_off = |name: &str| {
        line.split_once(name)
            .is_some_and(|(_, rest)| is_off(rest.trim_start_matches(['"', ':', ' '])))
    };
    let words =
        Vec::from_iter(line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()));
    let is_name = |word: &str| is_among(word, VARIANTS) || is_variant_sudoku(word);
    let names = (0..words.len()).filter_map(|at| {
        let (words, form) = match words[at..] {
            // X-wings and X-chains are techniques, and no sign of Sudoku X.
            ["sudoku", "x", "wing" | "wings" | "chain" | "chains", ..] => return None,
            [word, ..] if is_name(word) => (word.to_owned(), Form::Name),
            [first, second, ..] if is_name(&[first, second].concat()) => {
                (format!("{first} {second}"), Form::Name)
            }
            [kind, ref rest @ ..]
                if is_constraint(kind) && rest.iter().take(2).any(|word| is_cell(word)) =>
            {
                (kind.to_owned(), Form::Data)
            }
            _ => return None,
        };
        Some(Mention { words, form })
    });
    mentions.extend(names.take(MOST_MENTIONS).filter(|name| !is_off(&name.words)));
    mentions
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

/// Recognises a comment that is nearly a statement: its first word is almost a key, or it lacks its
/// colon. Cells by themselves may be the rest of a constraint that was wrapped.
fn slip(line: &str) -> Option<Mention> {
    let words =
        line.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    let [first, rest @ ..] = &Vec::from_iter(words.take(5))[..] else { return None };
    let is_like = |key: &&str| {
        key == first
            || key.len() > 3 && (first.starts_with(key) || damerau_levenshtein(key, first) == 1)
    };
    let has_clue_first = || {
        rest.iter().position(|word| is_cell(word)).is_some_and(|at| {
            rest[..at].iter().all(|word| word.len() == 1 || word.parse::<u32>().is_ok())
        })
    };
    let form = if first.len() > LONGEST_KEY {
        return None;
    } else if is_cell(first) && rest.iter().all(|word| is_cell(word)) {
        Form::Cells
    } else if has_clue_first() {
        Form::Slip(kinds::ALL.into_iter().map(|kind| kind.name).find(is_like)?)
    } else {
        let is_name = |word: &&str| {
            variant_comments::rule(&word.replace('-', ""))
                .is_some_and(|rules| rules != RuleSet::CLASSIC)
                || MARKS.iter().any(|mark| mark.kind.name == *word)
        };
        let is_list = line.starts_with('#') && !rest.is_empty() && rest.iter().all(is_name);
        Form::Slip(["variant", "negative"].into_iter().filter(|_| is_list).find(is_like)?)
    };
    Some(Mention { words: first.to_string(), form })
}

/// What `KEY: VALUE` says of rules.
fn in_entry(key: &str, value: &str) -> Option<Mention> {
    let words = || value.split(|c: char| !c.is_alphanumeric());
    let first = words().next().unwrap_or_default();
    let before_remark = value.split(['#', '(']).next().unwrap_or_default();
    let (clue, cells) = before_remark.split_once('=').unwrap_or(("", before_remark));
    let mut cells = cells.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let form = match key {
        _ if is_off(value) => return None,
        "variant" | "type" | "kind" | "rules" => {
            let is_name = first == "x" || is_among(first, ADJECTIVES);
            return is_name.then(|| Mention { words: first.to_owned(), form: Form::Name });
        }
        _ if is_constraint(key) => {
            let is_prose = !value.contains(['[', '{', '=']) && !words().any(is_cell);
            if is_prose && first.starts_with(char::is_alphabetic) { Form::Name } else { Form::Data }
        }
        "clone" | "fortress" | "maximum" | "minimum" if is_cell(first) => Form::Data,
        // Any other kind has the shape `KIND: CLUE = CELLS`. With one cell it may be a remark.
        _ if key.is_empty() || !cells.clone().all(is_cell) => return None,
        _ => match cells.nth(usize::from(clue.is_empty())) {
            Some(_) if !key.contains(' ') => Form::Data,
            _ if before_remark.split([' ', ',']).any(is_cell) => Form::Cells,
            _ => return None,
        },
    };
    Some(Mention { words: key.to_owned(), form })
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
