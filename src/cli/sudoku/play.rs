//! `sudoku play`.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;

use super::moves::RuleArgs;
use super::save::Saved;
use super::source::is_solution_file;
use super::{InputArgs, StyleArgs};
use crate::cli::{Answer, Context};
use crate::sudoku::format::{self, Puzzle};
use crate::sudoku::game::Rules;
use crate::text::{Fault, Output, Wait};
use crate::tui::sudoku::{Files, play};

#[derive(Args)]
#[command(mut_arg("files", |files| files.num_args(1).help("The puzzle [default: standard input]")))]
pub struct PlayArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    style: StyleArgs,
}

impl PlayArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let [path] = self.input.paths()[..] else { anyhow::bail!("play takes one file") };
        let folder = Folder { context, input: &self.input };
        // The keyboard is opened first, so that commands in a pipe are not taken for a puzzle.
        let keyboard = (path == Path::new("-")).then(|| File::open("/dev/tty")).transpose();
        let keyboard = keyboard
            .ok()
            .context("there is no terminal to take commands from, so the puzzle needs a file")?;
        let puzzle = folder.load(path)?;
        let path = keyboard.is_none().then_some(path);
        keyboard.map(rustix::stdio::dup2_stdin).transpose()?;
        let rules = || Rules { style: self.style.style, ..self.rules.rules(context) };
        play(&context.prompt().with_editor()?, &folder, puzzle, path, &rules)?;
        Ok(Answer::Yes)
    }
}

struct Folder<'a> {
    context: &'a Context,
    input: &'a InputArgs,
}

impl Files for Folder<'_> {
    fn load(&self, path: &Path) -> Result<Puzzle> {
        // The flags describe only the file on the command line, not one that is loaded later.
        let plain = InputArgs::default();
        let input = if self.input.paths()[0] == path { self.input } else { &plain };
        // A game that cannot be saved at all can still be played.
        let saved =
            is_solution_file(path).then(|| Saved::create(self.context, path).ok()).flatten();
        let rewrite = saved.as_ref().map(|saved| &saved.output);
        let mut source = input.open(self.context, path, rewrite)?;
        let mut puzzle = source.next(Wait::Yes)?.context("the input holds no board")?;
        let would_lose_boards = is_solution_file(path) && source.next(Wait::Yes)?.is_some();
        ensure!(
            !would_lose_boards,
            "{} holds several boards, and a game is saved as one",
            source.name
        );
        // What a save would lose is said before any move is made.
        rewrite.map(Output::flush).transpose()?;
        puzzle.comments.extend(source.reader.comments);
        Ok(puzzle)
    }

    fn keep_givens(&self, name: &Path, puzzle: &Puzzle) -> Result<PathBuf> {
        let path = name.with_extension("msk");
        for file in [&path, &name.with_extension("sol")] {
            ensure!(!file.exists(), "{} exists; choose another name", file.display());
        }
        let (output, mut text) = (Output::create(&path)?, Vec::new());
        format::write(puzzle.givens_or_board(), &puzzle.symbols, puzzle.shape, &mut text);
        output.write(text)?;
        output.finish()?;
        Ok(path)
    }

    fn save(&self, path: &Path, puzzle: &Puzzle, may_replace: bool) -> Result<PathBuf> {
        let saved = Saved::create(self.context, path)?;
        if !may_replace
            && let Some(mut earlier) =
                saved.earlier(self.context, path, self.input.boards.hints(self.context)?)?
        {
            earlier.check(Some(puzzle)).and_then(|()| earlier.check(None))?;
            saved.output.flush().map_err(Fault::refusal)?;
        }
        let mut text = puzzle.comments.clone();
        format::write(&puzzle.board, &puzzle.symbols, puzzle.shape, &mut text);
        saved.output.write(text)?;
        saved.output.finish()?;
        Ok(saved.path)
    }
}
