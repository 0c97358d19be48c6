//! `sudoku play`: a prompt at which a puzzle is played. Moves go to the same `Game` that
//! `sudoku edit` uses. This file adds undo, saving and loading, and shows the board after each
//! move.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail};

use super::{Prompt, banner};
use crate::sudoku::format::{self, Puzzle, Shape};
use crate::sudoku::game::{self, Command, Game, Position, Rules};
use crate::sudoku::{Board, Remedy, Symbols};
use crate::text::{Fault, FaultKind, excerpt, printable};

const HELP: &str = "\
set ROW COL VALUE  fill a cell            undo         take back the last move
clear ROW COL      empty a cell           save         write NAME.sol
info ROW COL       what a cell allows     load [FILE]  another game, or anew
hint               fill a certain cell    reset        back to the givens
hint logic         fill any next cell     marks        show or hide pencil marks
why                the steps to that      solve        fill all cells
help, quit";

const UNSAVED: &str =
    "The last moves are not saved: 'save' keeps them, and the same key again drops them.";

/// Where games are kept.
pub trait Files {
    fn load(&self, path: &Path) -> Result<Puzzle>;

    /// Saves a game that came from `path`, and returns the path of the saved file. If that file
    /// holds other moves, this is refused unless `may_replace` is true.
    fn save(&self, path: &Path, puzzle: &Puzzle, may_replace: bool) -> Result<PathBuf>;
}

struct Session<'a> {
    prompt: &'a Prompt<'a>,
    files: &'a dyn Files,
    path: PathBuf,
    /// The board as it was loaded or last saved.
    on_disk: Puzzle,
    has_saved: bool,
    game: Game,
    undo_stack: Vec<Board>,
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
    path: &Path,
    rules: &dyn Fn() -> Rules,
) -> Result<()> {
    let mut session = Session::load(prompt, files, path)?;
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
    fn load(prompt: &'a Prompt, files: &'a dyn Files, path: &Path) -> Result<Self> {
        let on_disk = files.load(path)?;
        let givens = on_disk.givens_or_board().clone();
        let game = Game::new(on_disk.board.clone(), Some(givens), on_disk.symbols.clone());
        Ok(Self {
            prompt,
            files,
            path: path.to_owned(),
            shows_marks: on_disk.shape == Shape::Marks,
            on_disk,
            has_saved: false,
            game,
            undo_stack: Vec::new(),
        })
    }

    fn has_unsaved_moves(&self) -> bool {
        self.game.board.cells != self.on_disk.board.cells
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
                *self = Self::load(
                    self.prompt,
                    self.files,
                    if name.is_empty() { &self.path } else { Path::new(name) },
                )?;
                self.show()?;
            }
            ("save", "") => return self.save(is_confirmed),
            ("undo", "") => {
                self.game.board = self.undo_stack.pop().context("there is no move to take back")?;
                self.show()?;
            }
            ("marks", "") => {
                self.shows_marks ^= true;
                self.show()?;
            }
            ("why", "") => {
                let steps = self.game.next_steps(rules)?;
                steps
                    .iter()
                    .try_for_each(|step| self.prompt.say(self.game.wording().sentence(step)))?;
            }
            ("info", cell) => {
                let cell = Position::parse(cell)
                    .context("expected: info ROW COL")?
                    .on(self.game.board.size())?;
                let [allowed, excluded] =
                    format::info(&self.game.board, &self.game.givens, cell, &self.on_disk.symbols);
                self.prompt.say(format_args!("allowed\t{allowed}\nexcluded\t{excluded}"))?;
            }
            ("set" | "clear" | "reset" | "hint" | "solve", _) => {
                let before = self.game.board.clone();
                let news = self.game.apply(&text.parse::<Command>().map_err(Error::msg)?, rules)?;
                self.undo_stack.push(before);
                self.show()?;
                let warning = news.warning.map(|warning| match warning.remedy() {
                    Some(Remedy::NameMistake) => format!("{warning}; 'why' looks for it"),
                    _ => warning.to_string(),
                });
                news.lines.into_iter().chain(warning).try_for_each(|line| self.prompt.say(line))?;
            }
            _ => bail!("{} is no command; 'help' lists them", excerpt(text)),
        }
        Ok(Outcome::Done)
    }

    fn save(&mut self, is_confirmed: bool) -> Result<Outcome> {
        let puzzle = Puzzle { board: self.game.board.clone(), ..self.on_disk.clone() };
        match self.files.save(&self.path, &puzzle, is_confirmed || self.has_saved) {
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
