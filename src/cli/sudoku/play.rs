//! `sudoku play`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::Args;

use super::InputArgs;
use super::moves::RuleArgs;
use super::save::Saved;
use super::source::is_solution_file;
use crate::cli::{Answer, Context};
use crate::sudoku::format::{self, Puzzle};
use crate::text::{Fault, Output, Wait};
use crate::tui::sudoku::{Files, play};

#[derive(Args)]
#[command(mut_arg("files", |files| files.required(true).num_args(1).help("The puzzle")))]
pub struct PlayArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

impl PlayArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let [path] = self.input.paths()[..] else { anyhow::bail!("play takes one file") };
        play(
            &context.prompt().with_editor()?,
            &Folder { context, input: &self.input },
            path,
            &|| self.rules.rules(context),
        )?;
        Ok(Answer::Yes)
    }
}

struct Folder<'a> {
    context: &'a Context,
    input: &'a InputArgs,
}

impl Files for Folder<'_> {
    fn load(&self, path: &Path) -> Result<Puzzle> {
        ensure!(
            path != Path::new("-"),
            "the commands come from standard input, so the puzzle needs a file"
        );
        // The flags describe only the file on the command line, not one that is loaded later.
        let plain = InputArgs::default();
        let input = if self.input.files[0] == path { self.input } else { &plain };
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
