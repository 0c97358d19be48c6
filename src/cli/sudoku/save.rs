//! Where boards go: to the output, or with `--save` to a file beside their input.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::source::is_solution_file;
use crate::cli::Context;
use crate::sudoku::format::{Hints, Puzzle, Reader, Shape};
use crate::text::{Fault, InFile, Output, Wait};

/// Writes boards with a blank line between them, unless each is a line.
#[derive(Default)]
pub struct Spacer {
    previous: Option<Shape>,
}

impl Spacer {
    /// What goes before the next board.
    pub fn gap(&mut self, shape: Shape) -> &'static [u8] {
        match self.previous.replace(shape) {
            Some(previous) if previous != Shape::Line || shape != Shape::Line => b"\n",
            _ => b"",
        }
    }
}

/// The `.sol` file of an input.
pub struct Saved {
    pub path: PathBuf,
    pub output: Output,
}

impl Saved {
    pub fn create(context: &Context, input: &Path) -> Result<Self> {
        ensure!(
            input != Path::new("-") && !input.metadata().is_ok_and(|it| !it.is_file()),
            "--save needs a file name, such as game.msk"
        );
        ensure!(
            context.output_path.is_none(),
            "--save and --output both say where to write; give one"
        );
        context.output.leave_unused();
        let plain = if input.extension().is_some_and(|extension| extension == "gz") {
            &input.with_extension("")
        } else {
            input
        };
        let path =
            if is_solution_file(plain) { plain.to_owned() } else { plain.with_extension("sol") };
        Ok(Self { output: Output::create(&path)?, path })
    }

    /// Whether saving would replace something other than the input.
    pub fn would_replace(&self, input: &Path) -> bool {
        self.path != input && self.path.metadata().is_ok_and(|it| it.len() > 0)
    }

    /// What it would replace.
    pub fn earlier(
        &self,
        context: &Context,
        input: &Path,
        hints: Hints,
    ) -> Result<Option<Earlier>> {
        if !self.would_replace(input) {
            return Ok(None);
        }
        Ok(Some(Earlier(Reader::new(context.open(Some(&self.path))?, hints))))
    }
}

/// The boards that a save would overwrite.
pub struct Earlier(Reader);

impl Earlier {
    /// Refuses unless `next` keeps every move of the board that it replaces. At the end of the
    /// input, `next` is None.
    pub fn check(&mut self, next: Option<&Puzzle>) -> Result<()> {
        let name = self.0.input().name().to_owned();
        let Some(earlier) = self.0.next_puzzle(Wait::Yes).in_file(&name)? else { return Ok(()) };
        if next.is_none_or(|next| earlier.board.first_missing_from(&next.board).is_some()) {
            return Err(Fault::refusal(format!(
                "{name} holds other moves; continue from {name}, or remove it to start again"
            ))
            .into());
        }
        Ok(())
    }
}
