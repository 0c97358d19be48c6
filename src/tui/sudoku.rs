//! `sudoku play`: a prompt at which a puzzle is played. Moves go to the same `Game` that
//! `sudoku edit` uses. This file adds undo and redo, saving and loading, and shows the board after each
//! move.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::{Prompt, banner};
use crate::sudoku::format::{self, Puzzle, Shape};
use crate::sudoku::game::{self, Command, Game, Position, Rules};
use crate::sudoku::{Board, Remedy, Symbols};
use crate::text::{Fault, FaultKind, excerpt, printable};

const HELP: &str = "\
set ROW COL VALUE    fill a cell; or r1c2=5  undo, redo     back and forth
clear ROW COL        empty a cell            reset          back to the givens
mark ROW COL VALUES  keep only these marks   marks          show or hide the marks
r1c2<>5              strike one mark         info ROW COL   what a cell allows
hint                 fill a certain cell     solve singles  fill all certain cells
hint logic           fill any next cell      solve          fill all cells
why                  the steps to that       save           write NAME.sol
help, quit                                   load [FILE]    another game, or anew";

const UNSAVED: &str =
    "The last moves are not saved: 'save' keeps them, and the same key again drops them.";

/// Where games are kept.
pub trait Files {
    fn load(&self, path: &Path) -> Result<Puzzle>;

    /// Writes the givens of a game that came from a pipe to a new file, and returns its path.
    fn keep_givens(&self, name: &Path, puzzle: &Puzzle) -> Result<PathBuf>;

    /// Saves a game that came from `path`, and returns the path of the saved file. If that file
    /// holds other moves, this is refused unless `may_replace` is true.
    fn save(&self, path: &Path, puzzle: &Puzzle, may_replace: bool) -> Result<PathBuf>;
}

struct Session<'a> {
    prompt: &'a Prompt<'a>,
    files: &'a dyn Files,
    /// A puzzle from a pipe has none until it is saved.
    path: Option<PathBuf>,
    /// The board as it was loaded or last saved.
    on_disk: Puzzle,
    has_saved: bool,
    game: Game,
    undo_stack: Vec<Game>,
    redo_stack: Vec<Game>,
    shows_marks: bool,
}

/// The result of one command.
enum Outcome {
    Done,
    /// The command would lose work, and is carried out only if it is typed again.
    Warned,
    Quit,
}

pub fn play(
    prompt: &Prompt,
    files: &dyn Files,
    puzzle: Puzzle,
    path: Option<&Path>,
    rules: &dyn Fn() -> Rules,
) -> Result<()> {
    let mut session = Session::new(prompt, files, puzzle, path);
    prompt.say(banner("sudoku", "play a puzzle; 'help' lists the commands"))?;
    session.show()?;
    let mut warned_of = None;
    while let Some(line) = prompt.ask("sudoku")? {
        for text in game::commands(&line) {
            let is_confirmed = warned_of.take().is_some_and(|earlier| earlier == text);
            match prompt.report_error(session.run_command(text, is_confirmed, rules()))? {
                Some(Outcome::Quit) => return Ok(()),
                Some(Outcome::Warned) => warned_of = Some(text.to_owned()),
                Some(Outcome::Done) | None => {}
            }
            prompt.warn_before_leaving(session.has_unsaved_moves().then_some(UNSAVED));
        }
    }
    if session.has_unsaved_moves() {
        prompt.say("The input has ended, and the last moves are not saved.")
    } else {
        Ok(())
    }
}

impl<'a> Session<'a> {
    fn new(prompt: &'a Prompt, files: &'a dyn Files, on_disk: Puzzle, path: Option<&Path>) -> Self {
        let givens = on_disk.givens_or_board().clone();
        let game = Game::new(on_disk.board.clone(), Some(givens), on_disk.symbols.clone());
        Self {
            prompt,
            files,
            path: path.map(Path::to_owned),
            shows_marks: on_disk.shape == Shape::Marks,
            on_disk,
            has_saved: false,
            game,
            undo_stack: Vec::new(),
            redo_stack: Vec::new(),
        }
    }

    fn has_unsaved_moves(&self) -> bool {
        let (board, saved) = (&self.game.board, &self.on_disk.board);
        board.cells != saved.cells || self.game.has_own_marks && board.struck != saved.struck
    }

    fn run_command(&mut self, text: &str, is_confirmed: bool, rules: Rules) -> Result<Outcome> {
        let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        match (&*word.to_ascii_lowercase(), rest.trim()) {
            ("help" | "?", _) => self.prompt.say(HELP)?,
            (word @ ("quit" | "exit" | "q" | "load"), _)
                if self.has_unsaved_moves() && !is_confirmed =>
            {
                self.prompt.say(format_args!(
                    "The last moves are not saved: 'save' keeps them, \
                     and '{word}' again drops them."
                ))?;
                return Ok(Outcome::Warned);
            }
            ("quit" | "exit" | "q", _) => return Ok(Outcome::Quit),
            ("load", name) => {
                let path = if name.is_empty() { self.path.clone() } else { Some(name.into()) };
                let path = path.filter(|path| path != "-").context("name the file to load")?;
                *self = Self::new(self.prompt, self.files, self.files.load(&path)?, Some(&path));
                self.show()?;
            }
            ("save", "") => return self.save(is_confirmed),
            ("save", name) if self.path.is_none() => {
                self.path = Some(self.files.keep_givens(Path::new(name), &self.on_disk)?);
                return self.save(is_confirmed);
            }
            ("undo", "") => {
                let earlier = self.undo_stack.pop().context("there is no move to take back")?;
                self.redo_stack.push(std::mem::replace(&mut self.game, earlier));
                self.show()?;
            }
            ("redo", "") => {
                let later = self.redo_stack.pop().context("no move has been taken back")?;
                self.undo_stack.push(std::mem::replace(&mut self.game, later));
                self.show()?;
            }
            ("marks", "") => {
                self.shows_marks ^= true;
                self.show()?;
            }
            ("why", "") => {
                let steps = self.game.next_steps(rules)?;
                let mut lines = steps.iter().flat_map(|step| self.game.wording().lines(step));
                lines.try_for_each(|line| self.prompt.say(line))?;
            }
            ("info", cell) => {
                let cell = Position::parse(cell)
                    .context("expected: info ROW COL")?
                    .on(self.game.board.size())?;
                let [allowed, excluded] =
                    format::info(&self.game.board, &self.game.givens, cell, &self.on_disk.symbols);
                self.prompt.say(format_args!("allowed\t{allowed}\nexcluded\t{excluded}"))?;
            }
            ("set" | "clear" | "mark" | "reset" | "hint" | "solve", _) => {
                self.make_move(text, rules)?
            }
            _ if text.contains(['=', '<']) => self.make_move(text, rules)?,
            _ => bail!("{} is no command; 'help' lists them", excerpt(text)),
        }
        Ok(Outcome::Done)
    }

    fn make_move(&mut self, text: &str, rules: Rules) -> Result<()> {
        let advised = |fault: Fault| match fault.remedy() {
            Some(Remedy::NameMistake) => format!("{fault}; 'why' looks for it"),
            Some(Remedy::UseLogic) => format!("{fault}; 'hint logic' looks further"),
            _ => fault.to_string(),
        };
        let before = self.game.clone();
        let news = self
            .game
            .apply(&text.parse::<Command>()?, rules)
            .map_err(|fault| anyhow!(advised(fault)))?;
        self.shows_marks |= self.game.has_own_marks && !before.has_own_marks;
        self.undo_stack.push(before);
        self.redo_stack.clear();
        self.show()?;
        news.lines
            .into_iter()
            .chain(news.warning.map(advised))
            .try_for_each(|line| self.prompt.say(line))
    }

    fn save(&mut self, is_confirmed: bool) -> Result<Outcome> {
        let path = self
            .path
            .as_ref()
            .context("this puzzle came from a pipe; give it a name, as in 'save game'")?;
        let shape = if self.game.has_own_marks { Shape::Marks } else { self.on_disk.shape };
        let puzzle = Puzzle { board: self.game.board.clone(), shape, ..self.on_disk.clone() };
        match self.files.save(path, &puzzle, is_confirmed || self.has_saved) {
            Err(error) if error.downcast_ref().map(Fault::kind) == Some(FaultKind::Refusal) => {
                self.prompt.say(format_args!("{error}; or 'save' again to replace it"))?;
                Ok(Outcome::Warned)
            }
            saved => {
                self.prompt.say(format_args!("Saved in {}", saved?.display()))?;
                (self.on_disk, self.has_saved) = (puzzle, true);
                Ok(Outcome::Done)
            }
        }
    }

    fn show(&self) -> Result<()> {
        let Game { board, givens, .. } = &self.game;
        if let Some(title) = board.layout.variant().title() {
            self.prompt.say(format_args!("\nThe rules are those of {title}."))?;
        }
        for constraint in &board.layout.variant().constraints {
            self.prompt
                .say(format_args!("  {}", format::constraint_text(constraint, board.size())))?;
        }
        // A jigsaw has the map of its regions at its side.
        let map = board.layout.variant().regions.as_ref().map(format::rows_of).unwrap_or_default();
        let mut rows = 1..;
        let mut say_line =
            |line: &str, is_rule: bool| match (!is_rule).then(|| rows.next()).flatten() {
                None => self.prompt.say(format_args!("    {line}")),
                Some(row) => {
                    let labels = map.get(row - 1).into_iter().flat_map(|labels| labels.chars());
                    let labels = String::from_iter(labels.flat_map(|label| [' ', label]));
                    let line = format!("{row:>2}  {line}    {}", printable(&labels));
                    Ok(self.prompt.output.write_with_controls([line.trim_end(), "\n"].concat())?)
                }
            };
        if self.shows_marks && !board.is_full() {
            let marks = drawn(board, &self.on_disk.symbols, Shape::Marks);
            // A grid of marks gets column numbers only if it has more than nine columns.
            let row = marks.lines().nth(1).filter(|_| board.size().side() > 9);
            self.prompt.say(row.map(column_numbers).unwrap_or_default())?;
            return marks.lines().try_for_each(|line| say_line(line, !line.starts_with('|')));
        }
        let [all, givens] =
            [board, givens].map(|board| drawn(board, &self.on_disk.symbols, Shape::Boxed));
        let full =
            drawn(&Board::counting(board.layout.clone()), &self.on_disk.symbols, Shape::Boxed);
        self.prompt.say(column_numbers(full.lines().next().unwrap_or_default()))?;
        for (line, given) in all.lines().zip(givens.lines()) {
            let cell = |(symbol, given): (char, char)| match self.prompt.has_color
                && !" .|-+=".contains(given)
            {
                true => format!("\x1b[1m{symbol}\x1b[22m"),
                false => symbol.to_string(),
            };
            let cells = String::from_iter(line.chars().zip(given.chars()).map(cell));
            say_line(&cells, line.starts_with(['-', '=']))?;
        }
        if board.is_full() && board.clash().is_none() { self.prompt.say("Solved.") } else { Ok(()) }
    }
}

/// A blank line, and then a line with each column's number above its cell in `row`. If there is no
/// room for two digits, the tens stand above the units.
fn column_numbers(row: &str) -> String {
    let is_cell = |at: usize| !matches!(row.as_bytes()[at], b' ' | b'|');
    let starts =
        Vec::from_iter((0..row.len()).filter(|&at| is_cell(at) && (at == 0 || !is_cell(at - 1))));
    let line = |label: &dyn Fn(usize) -> String| {
        let labels = starts.iter().zip(1..);
        let line = labels.fold(String::new(), |line, (&start, column)| {
            format!("{line:start$}{}", label(column))
        });
        format!("\n    {}", line.trim_end())
    };
    if starts.windows(2).skip(9).all(|pair| pair[1] - pair[0] > 2) {
        return line(&|column| column.to_string());
    }
    let tens = |column: usize| if column < 10 { String::new() } else { (column / 10).to_string() };
    line(&tens) + &line(&|column| (column % 10).to_string())
}

fn drawn(board: &Board, symbols: &Symbols, shape: Shape) -> String {
    let mut text = Vec::new();
    format::write_cells(board, symbols, shape, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
