//! Says what one line of a puzzle file is.

use bstr::ByteSlice;

use super::exports::{self, Found};
use super::marks;
use crate::sudoku::{Size, Symbols};
use crate::text::fields::{is_comment, is_fence, is_missing};
use crate::text::numerals::number;
use crate::text::{Fault, excerpt, fault};

/// A cell as it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Character(u8),
    /// Two decimal digits.
    Number(u8),
    /// The next of the lists of pencil marks.
    List,
}

pub const DASH: Mark = Mark::Character(b'-');

/// Nothing at all, between two delimiters.
pub const BLANK: Mark = Mark::Character(b' ');

pub struct Cells {
    pub marks: Vec<Mark>,
    /// Whether each cell stands apart, as numbers must.
    pub is_spaced: bool,
    /// Whether a bar comes before the first.
    pub is_framed: bool,
    pub lists: Vec<Vec<u8>>,
}

impl Cells {
    pub fn of_characters(text: &[u8]) -> Self {
        Self::new(text.iter().copied().map(Mark::Character).collect(), false)
    }

    pub fn new(marks: Vec<Mark>, is_spaced: bool) -> Self {
        Self { marks, is_spaced, is_framed: false, lists: Vec::new() }
    }
}

/// What is known of a board before one of its lines is read.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub size: Option<Size>,
    pub symbols: Option<&'a Symbols>,
}

impl Known<'_> {
    fn admits(self, size: Size) -> bool {
        size.is_square() || self.size.map_or(size.usual_boxes().is_some(), |known| known == size)
    }

    /// The size of which so many cells may be a row.
    pub fn row(self, count: usize) -> Option<Size> {
        Size::with_side(count).filter(|&size| self.admits(size))
    }

    /// The size of which they may be all.
    pub fn board(self, count: usize) -> Option<Size> {
        let is_row =
            |size: Size| self.size != Some(size) && !size.is_square() && self.row(count).is_some();
        Size::with_cell_count(count).filter(|&size| self.admits(size) && !is_row(size))
    }
}

/// The beginnings of the names of the sections that hold no puzzle.
const OTHER_SECTIONS: [&str; 5] = ["[state", "[pencil", "[colo", "[solution", "[candidate"];

pub enum Kind {
    Blank,
    Comment,
    /// The lines of a drawn box.
    Rule,
    /// So many dashes or blank fields: an empty row if the board has its empty cells like that, and
    /// else a rule or a spreadsheet's padding.
    Filler(Mark, usize),
    Title,
    /// The size of the board that follows, or its number.
    Number,
    /// One in which a program has saved something besides the puzzle.
    OtherSection,
    /// Boards of 9x9 among other text.
    Boards(Vec<Found>),
    /// A row or a whole board, if their number is right.
    Cells(Cells),
}

impl Kind {
    pub fn is_prose(&self) -> bool {
        matches!(self, Self::Comment | Self::Title | Self::Number)
    }

    /// Whether `text`, which is of this kind, has more to say than the cells of one board.
    pub fn has_remark(&self, text: &[u8]) -> bool {
        let symbols = |text: &[u8]| text.chars().filter(|c| c.is_alphanumeric()).count();
        let is_symbol = |mark: &&Mark| matches!(mark, Mark::Character(symbol) if symbol.is_ascii_alphanumeric());
        match self {
            Self::OtherSection => true,
            Self::Boards(found) => {
                found[0].givens.is_some() || symbols(text) > symbols(&found[0].cells)
            }
            // Each field of such a row is a cell, up to a comment.
            Self::Cells(Cells { is_spaced: true, .. }) => {
                text.contains(&b'#') || text.contains_str("//")
            }
            Self::Cells(cells) => symbols(text) > cells.marks.iter().filter(is_symbol).count(),
            _ => false,
        }
    }
}

pub fn classify(text: &[u8], known: Known) -> Result<Kind, Fault> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    if let Some(dash) = ["–", "—", "−"].iter().find(|it| !text.is_ascii() && text.contains_str(it))
    {
        return classify(&text.replace(dash, "-"), known);
    }
    let content = text.trim_ascii();
    // A spreadsheet saves an empty row as tabs alone.
    if content.is_empty() {
        let is_row = text.iter().all(|&it| it == b'\t') && known.row(text.len() + 1).is_some();
        return Ok(if is_row { Kind::Filler(BLANK, text.len() + 1) } else { Kind::Blank });
    }
    // The usual row or board, with at most a remark after it, needs none of the work below.
    let (plain, rest) =
        content.split_at(content.find_not_byteset(".0123456789").unwrap_or(content.len()));
    if plain.len() == 9 && text.len() == 9
        || plain.len() == 81 && rest.len() < 81 && rest.starts_with(b" ")
    {
        return Ok(Kind::Cells(Cells::of_characters(plain)));
    }
    if let Some(cells) = marks::untagged(content).or_else(|| marks::in_places(content)) {
        return Ok(Kind::Cells(cells));
    }
    let is_section = |name: &&str| content.to_ascii_lowercase().starts_with(name.as_bytes());
    match content {
        _ if is_comment(content) || content.starts_with(b"//") => return Ok(Kind::Comment),
        [b'#', ..] => return Err(fault!("{} starts with a spreadsheet's error", excerpt(content))),
        [b'[', .., b']'] if OTHER_SECTIONS.iter().any(is_section) => return Ok(Kind::OtherSection),
        [b'[', first, second, .., b']'] if is_word(&[*first, *second]) => return Ok(Kind::Title),
        _ if content.starts_with(b"\"solution") || is_row_of_titles(content) => {
            return Ok(Kind::Title);
        }
        [_, ..]
            if content.len() <= 3
                && content.iter().all(|byte| b"[]{},".contains(byte))
                && content[0] != b',' =>
        {
            return Ok(Kind::Rule);
        }
        _ if is_fence(content) => return Ok(Kind::Rule),
        _ if content.iter().all(|byte| b"-| \t".contains(byte)) && content.contains(&b'-') => {
            return Ok(Kind::Filler(DASH, content.iter().filter(|&&byte| byte == b'-').count()));
        }
        _ if is_rule(content) => return Ok(Kind::Rule),
        _ if is_number(content, known) && text.find_iter("\t").count() < 3 => {
            return Ok(Kind::Number);
        }
        _ => {}
    }
    let whole = text;
    let text = &text
        [..[text.find("#"), text.find("//")].into_iter().flatten().min().unwrap_or(text.len())];
    let fields = || text.split(|byte| b" \t,;:|\"".contains(byte));
    let is_board = |field: &&[u8]| {
        known.board(field.len()).is_some_and(|size| match size.side() {
            ..9 => known.size == Some(size) && !is_word(field),
            _ => {
                size.is_square()
                    || field.iter().all(|it| it.is_ascii_alphanumeric() || b".-".contains(it))
            }
        })
    };
    let (field, cells) = (fields().find(is_board), split(text, known));
    // Any other board may hold a run of 81 digits and dots by chance.
    let is_other = |count| known.board(count).is_some_and(|size| size > Size::NINE);
    // But 100 or 144 characters in several fields are more likely a puzzle with remarks.
    let count = field.map_or(cells.marks.len(), <[u8]>::len);
    if !(is_other(count) && (count > 144 || field.is_some() || cells.is_spaced))
        && known.size.is_none_or(|it| it == Size::NINE)
    {
        let found = exports::boards_in(if field.is_some() { text } else { whole })?;
        let has_other_blanks =
            field.is_some_and(|it| it.find_byteset("-_*xX").is_some() && !is_word(it));
        if !found.is_empty() && !has_other_blanks {
            return Ok(Kind::Boards(found));
        }
    }
    if !cells.marks.is_empty() && cells.marks.iter().all(|&mark| mark == BLANK) {
        return Ok(Kind::Filler(BLANK, cells.marks.len()));
    }
    if let Some(slip) = slip_in(text, known).filter(|_| field.is_none() && !cells.is_spaced) {
        return Err(fault!("{} is not a cell; use a value, or . for an empty cell", excerpt(slip)));
    }
    let is_markup = content.starts_with(b"<");
    if let Some(field) = field.filter(|_| !is_markup) {
        return Ok(Kind::Cells(Cells::of_characters(field)));
    }
    let is_title = is_markup
        || fields().all(|it| it.len() <= 40)
            && is_prose(text)
            && !cells.is_spaced
            && !is_row_of_letters(text, &cells, known);
    // Most of a board is a board with a slip in it, whatever stands round it.
    let least = if whole.contains_str("://") && !is_markup { 20 } else { 40 };
    let mut runs = whole.split(|byte| !byte.is_ascii_digit() && !b".-_".contains(byte));
    Ok(
        match runs.find(|run| {
            run.len() > least && run.iter().filter(|it| it.is_ascii_digit()).count() > 10
        }) {
            Some(run) if is_title => Kind::Cells(Cells::of_characters(run)),
            _ if is_title => Kind::Title,
            _ => Kind::Cells(Cells { is_framed: content.starts_with(b"|"), ..cells }),
        },
    )
}

/// The one field that is no cell, in a row of a table that has the right number.
fn slip_in<'a>(text: &'a [u8], known: Known) -> Option<&'a [u8]> {
    let delimiter = *b",;\t".iter().find(|delimiter| text.contains(delimiter))?;
    let fields = || text.split(|&byte| byte == delimiter).map(|field| field.trim_with(is_gap));
    let mut slips = fields().filter(|field| mark(field).is_none());
    let has_values = fields().any(|field| matches!(field, [b'0'..=b'9', ..]))
        && fields().filter(|it| matches!(it, [b'0'..=b'9', ..]) || is_word_for_blank(it)).count()
            > 1;
    slips.next().filter(|_| {
        has_values && slips.all(is_word_for_blank) && known.row(fields().count()).is_some()
    })
}

/// As in `"V1","V2","V3","V4"`.
fn is_row_of_titles(content: &[u8]) -> bool {
    let titles = content.fields_with(|c| is_gap(c) || c == ',' || c == ';');
    let is_title = |(at, title): (usize, &[u8])| {
        title[0].is_ascii_alphabetic() && title[1..] == *(at + 1).to_string().as_bytes()
    };
    content.len() > 8 && content.find_byteset("123").is_some() && titles.enumerate().all(is_title)
}

fn is_word_for_blank(field: &[u8]) -> bool {
    field.len() > 1 && is_missing(field)
}

/// The cells that `fields` are. `NA` and the like are empty cells in a row that has no others.
fn marks_of(fields: &[&[u8]]) -> Option<Vec<Mark>> {
    let is_blank =
        |field: &&[u8]| matches!(mark(field), Some(Mark::Character(b'0' | b'.') | BLANK));
    let is_absent = |field| is_word_for_blank(field) && !fields.iter().any(is_blank);
    fields.iter().map(|field| mark(field).or_else(|| is_absent(field).then_some(BLANK))).collect()
}

/// As in `9`, `3 3` and `16x16`. None of these can be a row.
fn is_number(content: &[u8], known: Known) -> bool {
    let value = |word: &[u8]| word.trim_ascii().to_str().ok()?.parse::<usize>().ok();
    let is_side = |side| (2..=8).contains(&side) || known.row(side).is_some();
    match content.find_byteset(" \t,;xX") {
        Some(at) => {
            let (first, second) =
                (value(&content[..at]), content[at..].trim_start_with(|c| " \t,;xX".contains(c)));
            first.is_some_and(is_side)
                && *second == content[..at]
                && content.iter().filter(|it| it.is_ascii_alphabetic()).count() < 2
        }
        None => content.len() <= 3 && value(content).is_some(),
    }
}

fn is_rule(content: &[u8]) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '─' | '━' | '═' | '╌');
    let corners = if content.contains_str("---") { "*.:' \t,`" } else { "*.:' \t" };
    content.chars().all(|c| is_stroke(c) || is_drawing(c) || corners.contains(c))
        && content.chars().filter(|&c| is_stroke(c)).count()
            > content.iter().filter(|&&byte| byte == b'.').count()
}

fn is_drawing(character: char) -> bool {
    matches!(character, '|' | '+' | '!' | '\u{2500}'..='\u{257f}')
}

fn is_word(text: &[u8]) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !c.eq_ignore_ascii_case(&'x');
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| is_letter(a) && is_letter(b))
}

/// Whether a line has words, and is not a row of digits and dots with a slip in it.
fn is_prose(text: &[u8]) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    is_word(text)
        && text.iter().filter(|&&byte| byte.is_ascii_digit() || byte == b'.').count() <= 3 * letters
}

fn is_row_of_letters(text: &[u8], cells: &Cells, known: Known) -> bool {
    let count = cells.marks.len();
    let Some(size) = known.row(count).or(known.board(count)) else { return false };
    let last_letter = if size <= Size::SIXTEEN { b'A' + size.side() as u8 - 1 } else { b'Z' };
    let is_cell = |mark: &Mark| match (*mark, known.symbols) {
        (Mark::Number(_) | Mark::List | Mark::Character(b'.' | b'0') | DASH | BLANK, _) => true,
        (Mark::Character(character), Some(symbols)) => symbols.digit_of(character).is_some(),
        (Mark::Character(character), None) => {
            size > Size::NINE
                && character.is_ascii_alphanumeric()
                && character.to_ascii_uppercase() <= last_letter
        }
    };
    let groups = || text.fields_with(|c| is_gap(c) || c == ',');
    let is_regular = groups().all(|group| Some(group.len()) == groups().next().map(<[u8]>::len));
    is_regular && cells.marks.iter().all(is_cell)
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_drawing(character) || matches!(character, '"' | '[' | ']')
}

fn split(text: &[u8], known: Known) -> Cells {
    let is_whole = |count| known.row(count).or(known.board(count)).is_some();
    // Between delimiters, nothing at all is an empty cell.
    if let Some(delimiter) =
        [b',', b';', b'\t'].into_iter().find(|delimiter| text.contains(delimiter))
    {
        let fields: Vec<_> =
            text.split(|&byte| byte == delimiter).map(|field| field.trim_with(is_gap)).collect();
        // Nine fields are a row of nine, and ten a row of nine with a delimiter at its end.
        let is_row = known
            .row(fields.len())
            .is_some_and(|row| known.size.map_or(row.is_square(), |it| it == row));
        let has_spare = !is_row
            && fields.last().is_some_and(|last| last.is_empty())
            && is_whole(fields.len() - 1);
        let marks = marks_of(&fields[..fields.len() - usize::from(has_spare)]);
        // But tabs round a full row are a margin, unless they make up a usual size.
        let inner = text.trim_ascii().split(|&it| it == b'\t').map(<[u8]>::len);
        let is_square = |count| known.row(count).is_some_and(Size::is_square);
        let has_margin = |count| {
            known.size.is_none()
                && !is_square(count)
                && is_square(inner.clone().count())
                && inner.clone().all(|it| it > 0)
        };
        if let Some(marks) =
            marks.filter(|it| delimiter != b'\t' || is_whole(it.len()) && !has_margin(it.len()))
        {
            return Cells::new(marks, true);
        }
    }
    let has_exponents = text.contains_str("0e+0");
    let is_apart = |c| (is_gap(c) || matches!(c, ',' | ';')) && !(c == '+' && has_exponents);
    let groups: Vec<_> = text.fields_with(is_apart).collect();
    // NumPy prints a whole number as `5.`.
    let is_list = text.trim_ascii().starts_with(b"[") && is_whole(groups.len());
    let numbers: Vec<_> = (groups.iter())
        .map(|&group| match group {
            [number @ .., b'.'] if is_list && number.last().is_some_and(u8::is_ascii_digit) => {
                number
            }
            _ => group,
        })
        .collect();
    match marks_of(&numbers) {
        // Two groups of two are a row of a 4x4 board.
        // And in `1.0 2.0 3.0`, each group is a box.
        Some(marks)
            if marks.len() > 2
                && (is_whole(marks.len()) || groups.iter().all(|it| it.len() <= 2)) =>
        {
            Cells::new(marks, true)
        }
        _ => known
            .row(groups.len())
            .and_then(|size| marks::of_words(&groups, size))
            .unwrap_or_else(|| {
                let characters = groups.iter().flat_map(|it| it.chars());
                Cells::new(
                    characters
                        .map(|c| Mark::Character(if c.is_ascii() { c as u8 } else { b'?' }))
                        .collect(),
                    false,
                )
            }),
    }
}

/// The number of fields of a line, and whether the last is empty.
pub fn fields_of(text: &[u8]) -> (usize, bool) {
    let mut fields = text.split(|it| b",;\t".contains(it));
    (fields.clone().count(), fields.next_back().is_some_and(|it| it.trim_with(is_gap).is_empty()))
}

pub fn mark(field: &[u8]) -> Option<Mark> {
    match *field {
        [] => Some(BLANK),
        [b'.', b'.'] => Some(Mark::Character(b'.')),
        [character] | [b'0', character @ b'0'..=b'9'] => Some(Mark::Character(character)),
        [tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
            Some(Mark::Number((tens - b'0') * 10 + (units - b'0')))
        }
        // A column with gaps becomes one of fractions in pandas, and any does in NumPy.
        [b'0'..=b'9', .., b'.', b'0'] | [b'0'..=b'9', .., b'e' | b'E', b'+', b'0', _] => {
            let value = number(field).filter(|value| value.fract() == 0.0 && *value < 100.0)? as u8;
            Some(if value < 10 { Mark::Character(b'0' + value) } else { Mark::Number(value) })
        }
        _ => None,
    }
}
