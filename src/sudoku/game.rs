//! A game in progress: the commands that a player can give, and what each does to the board.
//! Scripts of moves and the interactive prompt both go through [`Game::apply`].

use std::str::FromStr;

use super::constraint::Condition;
use super::digits::{Digit, Digits};
use super::logic::{self, Step, Style, Wording};
use super::size::{Cell, Size};
use super::solve::{self, Solver};
use super::{Board, Remedy, Symbols, advice};
use crate::text::{Fault, excerpt, fault};

/// A row and a column, from 1, not yet checked against a board.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub row: i64,
    pub column: i64,
}

impl Position {
    /// Reads `ROW COL`, or a name such as `r1c2`.
    pub fn parse(text: &str) -> Option<Self> {
        let [row, column] = words(text)[..] else { return None };
        Self::of(row, column)
    }

    fn of(row: &str, column: &str) -> Option<Self> {
        Some(Self { row: row.parse().ok()?, column: column.parse().ok()? })
    }

    pub fn on(self, size: Size) -> Result<Cell, Fault> {
        let (Self { row, column }, side) = (self, size.side() as i64);
        if !(1..=side).contains(&row) || !(1..=side).contains(&column) {
            return Err(fault!(
                "r{row}c{column} is not on this {size} board; rows and columns run from 1 to {side}"
            ));
        }
        Ok(((row - 1) * side + column - 1) as Cell)
    }
}

/// The row and the column in `r1c2`, and in `r1c2=5` the value too. None for any other word.
pub fn cell_words(word: &str) -> Option<Vec<&str>> {
    let (name, value) =
        word.split_once('=').map_or((word, None), |(name, value)| (name, Some(value)));
    let (row, column) = name.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Position::of(row, column).map(|_| [row, column].into_iter().chain(value).collect())
}

/// The words of a command, with the names of cells taken apart.
fn words(text: &str) -> Vec<&str> {
    text.split_whitespace()
        .flat_map(|word| cell_words(word).unwrap_or_else(|| vec![word]))
        .collect()
}

#[derive(Clone, Debug)]
pub enum Command {
    /// Fills a cell. The value is written in the symbols of the board.
    Set(Position, String),
    Clear(Position),
    /// Leaves a cell only these pencil marks, or all of them if there are none.
    Mark(Position, String),
    /// Strikes pencil marks.
    Strike(Position, String),
    /// Moves that stand together, as a hint prints them.
    Several(Vec<Command>),
    Reset,
    /// Fills the first cell that allows only one digit.
    Hint,
    /// Fills the next cell that a person could find, and says how.
    LogicHint,
    Solve,
    /// Repeats [`Hint`](Self::Hint) until it is stuck.
    SolveSingles,
}

/// The commands of a script. They end at a line end or `;`, and `#` starts a comment.
pub fn commands(script: &str) -> impl Iterator<Item = &str> {
    let code = script.lines().map(|line| line.split_once('#').map_or(line, |(code, _)| code));
    code.flat_map(|line| line.split(';')).map(str::trim).filter(|command| !command.is_empty())
}

impl FromStr for Command {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let unknown = || {
            fault!(
                "{} is not one of: set ROW COL VALUE, r1c2=5, r1c2<>5, mark ROW COL VALUES, \
                 clear ROW COL, reset, hint, hint logic, solve, solve singles",
                excerpt(text.trim())
            )
        };
        let position = |row, column| Position::of(row, column).ok_or_else(unknown);
        let joined = text.replace(" = ", "=").replace(" <> ", "<>");
        let as_in_hint = |word: &str| match word.split_once("<>") {
            Some((_, "")) => None,
            Some((cell, value)) => Some(Self::Strike(Position::parse(cell)?, value.to_owned())),
            None => word.split_once('=').and_then(|(cell, value)| {
                Some(Self::Set(Position::parse(cell)?, value.to_owned()))
            }),
        };
        if let Some(moves @ [_, ..]) =
            joined.split_whitespace().map(as_in_hint).collect::<Option<Vec<_>>>().as_deref()
        {
            return Ok(Self::Several(moves.to_vec()));
        }
        match words(&text.to_ascii_lowercase())[..] {
            ["mark", row, column, ref values @ ..] => {
                Ok(Self::Mark(position(row, column)?, values.join(" ")))
            }
            ["solve", "singles"] => Ok(Self::SolveSingles),
            ["set", row, column, value] => Ok(Self::Set(position(row, column)?, value.to_owned())),
            ["clear", row, column] => Ok(Self::Clear(position(row, column)?)),
            ["reset"] => Ok(Self::Reset),
            ["hint"] => Ok(Self::Hint),
            ["hint", kind] if kind.trim_start_matches('-') == "logic" => Ok(Self::LogicHint),
            ["solve"] => Ok(Self::Solve),
            _ => Err(unknown()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Rules {
    /// Whether to refuse a move after which there is no solution.
    pub is_strict: bool,
    pub solver: Solver,
    pub style: Style,
}

/// The messages that a command has for the player.
#[derive(Default)]
pub struct Messages {
    pub lines: Vec<String>,
    pub warning: Option<Fault>,
}

#[derive(Clone)]
pub struct Game {
    pub board: Board,
    pub givens: Board,
    /// Whether the givens are merely the cells that were filled at the start.
    are_givens_assumed: bool,
    has_moved: bool,
    /// Whether the player has changed pencil marks, which only a grid of marks can hold.
    pub has_own_marks: bool,
    /// The marks that the file or the player has struck. Those that hints or constraints rule out
    /// may rest on an entry, and come back when one is taken away.
    struck_for_good: Option<Box<[Digits]>>,
    symbols: Symbols,
}

impl Game {
    /// `board` must agree with `givens`.
    pub fn new(board: Board, givens: Option<Board>, symbols: Symbols) -> Self {
        let are_givens_assumed = givens.is_none();
        let givens = givens.unwrap_or_else(|| board.clone());
        Self {
            has_own_marks: false,
            struck_for_good: board
                .struck
                .as_ref()
                .map(|struck| {
                    let allowed = Board { struck: None, ..board.clone() }.allowed_everywhere();
                    let by_hand =
                        |cell: Cell| (struck[cell] & allowed[cell]) | givens.struck_out(cell);
                    (0..struck.len()).map(by_hand).collect()
                })
                .or(givens.struck.clone()),
            givens,
            board,
            are_givens_assumed,
            has_moved: false,
            symbols,
        }
    }

    /// Carries out a command, or leaves the board as it was.
    pub fn apply(&mut self, command: &Command, rules: Rules) -> Result<Messages, Fault> {
        let mut news = Messages::default();
        match command {
            Command::Set(position, value) => {
                self.set(position.on(self.board.size())?, self.digit(value)?, rules)?;
            }
            Command::Clear(position) => {
                let cell = position.on(self.board.size())?;
                self.refuse_given(cell)?;
                (self.board.cells[cell], self.board.struck) = (None, self.struck_for_good.clone());
            }
            Command::Mark(position, values) => {
                let kept = self.digits(values)?;
                let others =
                    if kept.is_empty() { kept } else { self.board.size().all_digits() - kept };
                self.strike(*position, |_| others)?;
            }
            Command::Strike(position, value) => {
                let digits = self.digits(value)?;
                self.strike(*position, |struck| struck | digits)?;
            }
            Command::Several(moves) => {
                let mut after = self.clone();
                moves.iter().try_for_each(|command| after.apply(command, rules).map(drop))?;
                *self = after;
            }
            Command::SolveSingles => {
                news.lines.push(self.hint()?);
                news.lines.extend(std::iter::from_fn(|| self.hint().ok()));
                news.lines = vec![news.lines.join(" ")];
                news.warning = self.warning_of_mistake(rules);
            }
            Command::Reset if self.are_givens_assumed && !self.has_moved => {
                return Err(
                    fault!("nothing tells the givens from the entries").with(Remedy::NameGivens)
                );
            }
            Command::Reset => {
                (self.board, self.struck_for_good) =
                    (self.givens.clone(), self.givens.struck.clone())
            }
            Command::Hint => {
                news.lines.push(self.hint()?);
                news.warning = self.warning_of_mistake(rules);
            }
            Command::LogicHint => {
                let steps = self.next_steps(rules)?;
                news.lines = steps.iter().flat_map(|step| self.wording().lines(step)).collect();
                self.board = logic::after(&self.board, &steps);
            }
            Command::Solve => {
                let solution =
                    rules.solver.solve(&self.board).map_err(|failure| self.refusal(failure))?;
                news.warning = rules.solver.warning_of_several(&self.board).map(Fault::new);
                self.board = solution;
            }
        }
        self.has_moved = true;
        Ok(news)
    }

    fn digit(&self, value: &str) -> Result<Digit, Fault> {
        let size = self.board.size();
        self.symbols.parse_digit(value, size).ok_or_else(|| {
            fault!(
                "{} is no value of this {size} board; use {}",
                excerpt(value),
                self.symbols.summary(size)
            )
        })
    }

    /// Where each value is one character, values need nothing between them.
    fn digits(&self, values: &str) -> Result<Digits, Fault> {
        let is_split = self.symbols != Symbols::Numbers;
        let values =
            values.split([' ', ',']).flat_map(|value| value.split_inclusive(move |_| is_split));
        values.map(|value| self.digit(value)).collect()
    }

    fn warning_of_mistake(&self, rules: Rules) -> Option<Fault> {
        let is_lost =
            rules.solver.hurried().search(&self.board, 1).is_ok_and(|found| found.count == 0);
        is_lost.then(|| {
            fault!("the board has no solution, so this hint builds on a mistake")
                .with(Remedy::NameMistake)
        })
    }

    /// Changes which marks of a cell are struck. Those that the puzzle has struck stay so.
    fn strike(
        &mut self,
        position: Position,
        change: impl Fn(Digits) -> Digits,
    ) -> Result<(), Fault> {
        let (size, cell) = (self.board.size(), position.on(self.board.size())?);
        let changed = |struck: &Option<Box<[Digits]>>| {
            let mut struck = struck.clone().unwrap_or(vec![Digits::NONE; size.cell_count()].into());
            struck[cell] = change(struck[cell]) | self.givens.struck_out(cell);
            struck.iter().any(|digits| !digits.is_empty()).then_some(struck)
        };
        let after = Board { struck: changed(&self.board.struck), ..self.board.clone() };
        let why_not = match self.board.cells[cell] {
            Some(_) => "is filled, and has no pencil marks",
            None if after.allowed(cell).is_empty() => "would have no allowed value left",
            None => {
                (self.struck_for_good, self.board) = (changed(&self.struck_for_good), after);
                self.has_own_marks = true;
                return Ok(());
            }
        };
        Err(Fault::refusal(format!("{} {why_not}", size.cell_name(cell))))
    }

    fn set(&mut self, cell: Cell, digit: Digit, rules: Rules) -> Result<(), Fault> {
        self.refuse_given(cell)?;
        let size = self.board.size();
        let (value, name) = (self.symbols.name(digit), self.move_name(cell, digit));
        if let Some((house, other)) = self.board.rival(cell, digit) {
            return Err(Fault::refusal(format!(
                "{name} clashes: {} has {value} at {}",
                self.board.layout.house_name(house),
                size.cell_name(other)
            )));
        }
        if self.board.cells[cell].is_none() && !self.board.not_struck_out(cell).contains(digit) {
            return Err(Fault::refusal(format!(
                "{name} is not among the pencil marks of that cell"
            )));
        }
        let mut after = self.board.clone();
        if after.cells[cell].replace(digit).is_some_and(|old| old != digit) {
            after.struck = self.struck_for_good.clone();
        }
        if let Some(Condition { name: broken, rule, .. }) = after.broken_at(cell) {
            return Err(Fault::refusal(format!("{name} breaks {broken}; {rule}")));
        }
        if let Some(clash) = after.clash() {
            return Err(self.refusal(solve::Failure::Clash(clash)));
        }
        if let Some(dead) =
            after.dead_cells().min_by_key(|&dead| self.board.allowed(dead).is_empty())
        {
            return Err(Fault::refusal(format!(
                "{name} leaves {} with no allowed value",
                size.cell_name(dead)
            )));
        }
        if rules.is_strict
            && rules.solver.search(&after, 1).map_err(|failure| self.refusal(failure))?.count == 0
        {
            return Err(Fault::refusal(format!("{name} leaves the puzzle with no solution")));
        }
        self.board = after;
        Ok(())
    }

    /// The logical steps that lead to the next filled cell.
    pub fn next_steps(&self, rules: Rules) -> Result<Vec<Step>, Fault> {
        let are_known = !self.are_givens_assumed || self.board.cells != self.givens.cells;
        advice::next_cell(&self.board, are_known.then_some(&self.givens), rules, &self.wording())
    }

    pub fn wording(&self) -> Wording<'_> {
        Wording { layout: &self.board.layout, symbols: &self.symbols }
    }

    fn hint(&mut self) -> Result<String, Fault> {
        if let Some(clash) = self.board.clash() {
            return Err(self.refusal(solve::Failure::Clash(clash)));
        }
        let (cell, digit) =
            self.board.first_single().ok_or_else(|| match self.board.is_full() {
                true => Fault::refusal("there is no hint: the board is full"),
                false => Fault::refusal("there is no hint: no empty cell allows exactly one value")
                    .with(Remedy::UseLogic),
            })?;
        self.board.cells[cell] = Some(digit);
        Ok(self.move_name(cell, digit))
    }

    fn refuse_given(&self, cell: Cell) -> Result<(), Fault> {
        let name = self.board.size().cell_name(cell);
        match self.givens.cells[cell] {
            None => Ok(()),
            Some(_) if self.are_givens_assumed => Err(Fault::refusal(format!(
                "{name} is a given, as is every filled cell of the input"
            ))
            .with(Remedy::NameGivens)),
            Some(_) => Err(Fault::refusal(format!("{name} is a given"))),
        }
    }

    fn refusal(&self, failure: solve::Failure) -> Fault {
        Fault::refusal(failure.describe(&self.givens, &self.symbols))
    }

    fn move_name(&self, cell: Cell, digit: Digit) -> String {
        format!("{}={}", self.board.size().cell_name(cell), self.symbols.name(digit))
    }
}
