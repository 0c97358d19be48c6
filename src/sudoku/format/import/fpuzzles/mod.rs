//! Reads the JSON of f-puzzles. Each key is a rule of the whole board, a list of constraints,
//! drawing, or a remark. Any other key is refused, since it may be a rule.

mod drawing;
pub mod export;
mod values;

use std::collections::BTreeSet;

use bstr::ByteSlice;
use serde_json::Value;

use self::drawing::{DRAWING, check_drawing};
use self::values::{is_set, items, number, shown};
use super::Imported;
use crate::sudoku::constraint::kinds::*;
use crate::sudoku::constraint::{Clue, ClueForm, Constraint, MOST_CONSTRAINTS};
use crate::sudoku::digits::Digit;
use crate::sudoku::format::constraint_comments::{self, Statement};
use crate::sudoku::format::unapplied;
use crate::sudoku::game::Position;
use crate::sudoku::size::Cell;
use crate::sudoku::{Boxes, Regions, Rule, RuleSet, Size, Variant};
use crate::text::{Fault, excerpt, fault, require};

/// How an item of a list gives the cells of its constraint.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Cell,
    Cells,
    /// Each of its `lines` is a constraint.
    Lines,
    /// Its `cell` is outside the board, at one end of a row or a column.
    Outside,
}

/// The keys whose items are constraints of one kind.
static KINDS: [(&str, &Kind, Place); 18] = [
    ("killercage", &CAGE, Place::Cells),
    ("littlekillersum", &LITTLE_KILLER, Place::Cells),
    ("extraregion", &ALL_DIFFERENT, Place::Cells),
    ("arrow", &ARROW, Place::Lines),
    ("thermometer", &THERMO, Place::Lines),
    ("difference", &WHITE_DOT, Place::Cells),
    ("ratio", &BLACK_DOT, Place::Cells),
    ("odd", &ODD, Place::Cell),
    ("even", &EVEN, Place::Cell),
    ("palindrome", &PALINDROME, Place::Lines),
    ("renban", &RENBAN, Place::Lines),
    ("whispers", &WHISPER, Place::Lines),
    ("betweenline", &BETWEEN, Place::Lines),
    ("regionsumline", &REGION_SUM, Place::Lines),
    ("quadruple", &QUAD, Place::Cells),
    ("sandwichsum", &SANDWICH, Place::Outside),
    ("xsum", &X_SUM, Place::Outside),
    ("skyscraper", &SKYSCRAPER, Place::Outside),
];

const RULES: [(&str, Rule); 3] = [
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::DisjointGroups),
];

/// Holds what f-puzzles has no terms for, as the text of a comment.
const OWN_KEY: &str = "pipelab";

/// The keys that are remarks or settings, or that are read elsewhere.
const NO_LISTS: &str = "antiking antiknight author diagonal+ diagonal- disabledlogic disjointgroups \
    grid highlightConflicts negative nonconsecutive ruleset size solution title truecandidatesoptions";

const KEYS_OF_A_CELL: &str = "c cArray candidates centerPencilMarks cornerPencilMarks given \
    givenPencilMarks highlight highlightArray parity region value";

fn is_among(key: &str, keys: &str) -> bool {
    keys.split(' ').any(|known| known == key)
}

/// Whether a document has a size, and a grid whose cells are objects.
pub fn is_puzzle(text: &[u8]) -> bool {
    let has_objects =
        |rest: &[u8]| rest.iter().filter(|byte| !byte.is_ascii_whitespace()).take(4).eq(b":[[{");
    text.contains_str("\"size\"") && text.split_str("\"grid\"").skip(1).any(has_objects)
}

/// Says what the cells have that is not read.
pub fn notes(puzzle: &Value) -> impl Iterator<Item = &'static str> {
    let cells = || items(&puzzle["grid"]).iter().flat_map(items);
    let has_colours = cells().any(|cell| is_set(&cell["c"]) || is_set(&cell["cArray"]));
    let has_entries = cells().any(|cell| is_set(&cell["value"]) && !is_set(&cell["given"]));
    let colours = has_colours.then_some("the colours of the cells are taken for decoration");
    colours.into_iter().chain(has_entries.then_some("the digits that are no givens are left out"))
}

pub fn read(puzzle: &Value) -> Result<Imported, Fault> {
    require!(puzzle["grid"].is_array(), "a puzzle of f-puzzles cannot be inside other JSON");
    let size = number(&puzzle["size"])?.and_then(|side| Size::with_side(side as usize));
    let size = size.ok_or("the size of this puzzle is not from 4 to 64")?;
    let mut reader = Reader { puzzle, size, variant: Variant::default() };
    let givens = reader.read_grid().map_err(|cause| cause.within("in 'grid': "))?;
    let entries = puzzle.as_object().into_iter().flatten().filter(|(_, value)| is_set(value));
    let lists = entries.filter(|(key, _)| !is_among(key, NO_LISTS) && !is_among(key, DRAWING));
    for (key, list) in lists {
        let is_known = is_among(key, "clone maximum minimum pipelab xv")
            || KINDS.iter().any(|(known, ..)| known == key);
        require!(is_known && list.is_array(), "{} is a rule that cannot be applied", excerpt(key));
        for item in items(list) {
            reader.read_item(key, item).map_err(|cause| cause.within(format!("in '{key}': ")))?;
        }
    }
    reader.read_rules()?;
    check_drawing(puzzle)?;
    // These two have no drawing, so a setter may well state them only in prose.
    let mut mentions =
        unapplied::mentions(puzzle["ruleset"].as_str().unwrap_or_default().as_bytes());
    mentions.retain(|mention| mention.words.starts_with("anti"));
    let name = puzzle["title"].as_str().unwrap_or_default().to_owned();
    Ok(Imported { name, mentions, ..Imported::new(size, reader.variant, givens) })
}

struct Reader<'a> {
    puzzle: &'a Value,
    size: Size,
    variant: Variant,
}

impl Reader<'_> {
    fn add(&mut self, kind: &'static Kind, clue: Clue, cells: Vec<Cell>) -> Result<(), Fault> {
        self.variant.constraints.push(Constraint::new(kind, clue, cells, self.size)?);
        require!(
            self.variant.constraints.len() <= MOST_CONSTRAINTS,
            "a board is limited to {MOST_CONSTRAINTS} constraints"
        );
        Ok(())
    }

    /// Takes the regions and the constraints of single cells, and returns the givens.
    fn read_grid(&mut self) -> Result<Vec<Option<Digit>>, Fault> {
        let (size, rows) = (self.size, items(&self.puzzle["grid"]));
        let is_square =
            rows.len() == size.side() && rows.iter().all(|row| items(row).len() == size.side());
        require!(is_square, "the rows do not make a {size} board");
        let (mut labels, mut givens) =
            (Regions::boxes(size.squarest_boxes()).numbers().to_vec(), Vec::new());
        for (at, cell) in rows.iter().flat_map(items).enumerate() {
            let mut keys = cell.as_object().into_iter().flatten();
            if let Some((key, _)) =
                keys.find(|(key, value)| is_set(value) && !is_among(key, KEYS_OF_A_CELL))
            {
                return Err(fault!(
                    "the {} of {} cannot be applied",
                    excerpt(key),
                    size.cell_name(at)
                ));
            }
            let value =
                Some(&cell["value"]).filter(|value| is_set(&cell["given"]) && is_set(value));
            givens.push(value.map(|value| self.digit(value)).transpose()?);
            if let Some(region) = cell.get("region") {
                let label = number(region)?.and_then(|label| u8::try_from(label).ok());
                labels[at] =
                    label.ok_or_else(|| fault!("{} is in no region", size.cell_name(at)))?;
            }
            if is_set(&cell["givenPencilMarks"]) {
                self.add(&CANDIDATES, self.digits(&cell["givenPencilMarks"])?, vec![at])?;
            }
            if let Some(parity) = cell["parity"].as_str() {
                let kind =
                    [&ODD, &EVEN].into_iter().find(|kind| parity.eq_ignore_ascii_case(kind.name));
                self.add(kind.ok_or("a parity is odd or even")?, Clue::None, vec![at])?;
            }
        }
        let (regions, side) = (Regions::of(&labels).map_err(|(_, cause)| cause)?, size.side());
        let shapes =
            (1..=side).filter(|width| side % width == 0).map(|width| Boxes(width, side / width));
        self.variant.boxes = shapes.into_iter().find(|&boxes| Regions::boxes(boxes) == regions);
        self.variant.regions = self.variant.boxes.is_none().then_some(regions);
        Ok(givens)
    }

    fn read_item(&mut self, key: &str, item: &Value) -> Result<(), Fault> {
        match key {
            "xv" => match item["value"].as_str().map(str::to_lowercase).as_deref() {
                Some(name @ ("x" | "v")) => self.add(
                    if name == "x" { &X } else { &V },
                    Clue::None,
                    self.cells(&item["cells"])?,
                ),
                _ => Err("a mark is neither X nor V".into()),
            },
            "clone" => {
                let (cells, clones) =
                    (self.cells(&item["cells"])?, self.cells(&item["cloneCells"])?);
                require!(cells.len() == clones.len(), "a clone and its original differ in size");
                let mut pairs = cells.into_iter().zip(clones).filter(|(cell, clone)| cell != clone);
                pairs.try_for_each(|(cell, clone)| self.add(&EQUAL, Clue::None, vec![cell, clone]))
            }
            "maximum" | "minimum" => {
                let (cell, size) = (self.cell(&item["cell"])?, self.size);
                let alike = items(&self.puzzle[key]).iter().map(|item| self.cell(&item["cell"]));
                let alike = alike.collect::<Result<Vec<_>, _>>()?;
                size.neighbours(cell).filter(|other| !alike.contains(other)).try_for_each(|other| {
                    let cells = if key == "maximum" { [cell, other] } else { [other, cell] };
                    self.add(&GREATER, Clue::None, cells.into())
                })
            }
            OWN_KEY => {
                let text = item["value"].as_str().unwrap_or_default();
                let statement = Statement::of(text.as_bytes())?.ok_or("this is no constraint")?;
                let Constraint { kind, clue, cells } = statement.constraint(self.size)?;
                self.add(kind, clue, cells)
            }
            _ => {
                let mut kinds = KINDS.iter().filter(|(known, ..)| *known == key);
                kinds.try_for_each(|&(_, kind, place)| self.read_constraints(kind, place, item))
            }
        }
    }

    fn read_constraints(
        &mut self,
        kind: &'static Kind,
        place: Place,
        item: &Value,
    ) -> Result<(), Fault> {
        let value = number(&item["value"])?;
        let clue = match kind.clue {
            ClueForm::Digits if is_set(&item["values"]) => self.digits(&item["values"])?,
            // A pill is read as numbers are, in whatever order it was drawn.
            ClueForm::Cells => {
                Clue::Cells(Vec::from_iter(BTreeSet::from_iter(self.cells(&item["cells"])?)))
            }
            ClueForm::None => {
                let usual = if *kind == BLACK_DOT { 2 } else { 1 };
                require!(
                    value.is_none_or(|value| value == usual),
                    "only the usual value can be applied"
                );
                Clue::None
            }
            // Without its clue, such an item says nothing.
            ClueForm::Number | ClueForm::Digits if value.is_none() => return Ok(()),
            _ => value.map_or(Clue::None, Clue::Number),
        };
        let all = match place {
            Place::Cell => vec![vec![self.cell(&item["cell"])?]],
            Place::Cells => vec![self.cells(&item["cells"])?],
            Place::Outside => vec![self.line_from(&item["cell"])?],
            Place::Lines => {
                require!(item["lines"].is_array(), "an item has no 'lines'");
                items(&item["lines"])
                    .iter()
                    .map(|line| self.cells(line))
                    .collect::<Result<_, _>>()?
            }
        };
        for mut cells in all {
            // The line of an arrow starts in its circle. A line of one cell is a stray click.
            if place == Place::Lines && cells.len() < 2 {
                continue;
            } else if let Clue::Cells(circle) = &clue {
                cells.retain(|cell| !circle.contains(cell));
            } else if *kind == RENBAN && cells.first() == cells.last() {
                cells.pop();
            }
            self.add(kind, clue.clone(), cells)?;
        }
        Ok(())
    }

    /// The rules of the whole board. They are read last, since dots lift `nonconsecutive`.
    fn read_rules(&mut self) -> Result<(), Fault> {
        let (puzzle, side) = (self.puzzle, self.size.side());
        let mut rules =
            Vec::from_iter(RULES.iter().filter(|(key, _)| is_set(&puzzle[key])).map(|rule| rule.1));
        let diagonal = |first: Cell, step| (0..side).map(|at| first + at * step).collect();
        match ["diagonal-", "diagonal+"].map(|key| is_set(&puzzle[key])) {
            [true, true] => rules.push(Rule::X),
            [true, false] => self.add(&DIAGONAL, Clue::None, diagonal(0, side + 1))?,
            [false, true] => self.add(&DIAGONAL, Clue::None, diagonal(side - 1, side - 1))?,
            [false, false] => {}
        }
        let has_dots = is_set(&puzzle["difference"]) || is_set(&puzzle["ratio"]);
        match is_set(&puzzle["nonconsecutive"]) {
            true if has_dots => self.variant.negative.push(&WHITE_DOT),
            true => rules.push(Rule::NonConsecutive),
            false => {}
        }
        for name in items(&puzzle["negative"]) {
            self.variant.negative.extend(match name.as_str() {
                Some("ratio") => vec![&BLACK_DOT],
                Some("difference") => vec![&WHITE_DOT],
                Some("xv") => vec![&X, &V],
                Some("x") => vec![&X],
                Some("v") => vec![&V],
                _ => return Err(fault!("the negative rule {} cannot be applied", shown(name))),
            });
        }
        self.variant.rules = rules.into_iter().map(RuleSet::from).reduce(|all, rule| all | rule);
        Ok(())
    }

    fn cell(&self, name: &Value) -> Result<Cell, Fault> {
        constraint_comments::cell(name.as_str().ok_or("a cell is missing")?, self.size)
    }

    fn cells(&self, names: &Value) -> Result<Vec<Cell>, Fault> {
        items(names).iter().map(|name| self.cell(name)).collect()
    }

    /// The row or the column that a clue outside the board looks along.
    fn line_from(&self, outside: &Value) -> Result<Vec<Cell>, Fault> {
        let wrong = || fault!("{} is not beside a row or a column", shown(outside));
        let Position { row, column } =
            outside.as_str().and_then(Position::parse).ok_or_else(wrong)?;
        let beyond = self.size.side() as i64 + 1;
        let inwards = |line| i64::from(line == 0) - i64::from(line == beyond);
        let (down, right) = (inwards(row), inwards(column));
        let cell =
            |at| Position { row: row + at * down, column: column + at * right }.on(self.size);
        let cells = ((down == 0) != (right == 0)).then(|| (1..beyond).map(cell).collect());
        cells.and_then(Result::ok).ok_or_else(wrong)
    }

    fn digit(&self, value: &Value) -> Result<Digit, Fault> {
        let digit = number(value)?.and_then(|number| Digit::new(u8::try_from(number).ok()?));
        let digit = digit.filter(|digit| digit.index() < self.size.side());
        digit.ok_or_else(|| fault!("{} is no digit of a {} board", shown(value), self.size))
    }

    fn digits(&self, values: &Value) -> Result<Clue, Fault> {
        items(values)
            .iter()
            .map(|value| self.digit(value))
            .collect::<Result<_, _>>()
            .map(Clue::Digits)
    }
}
