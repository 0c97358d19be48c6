//! Where boards go: to the output, or with `--save` to a file beside their input.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use bstr::ByteSlice;

use super::source::is_solution_file;
use crate::cli::Context;
use crate::sudoku::format::{Hints, Puzzle, Reader, Shape};
use crate::text::fields::is_comment;
use crate::text::{Fault, InFile, Output, Wait, full_name};

/// Writes boards with a blank line between them, unless each is a line.
#[derive(Default)]
pub struct Spacer {
    previous: Option<Shape>,
}

impl Spacer {
    /// What goes before the next board.
    pub fn gap(&mut self, shape: Shape) -> &'static [u8] {
        match self.previous.replace(shape) {
            Some(previous) if !previous.is_one_line() || !shape.is_one_line() => b"\n",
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
            input != Path::new("-") && !input.metadata().is_ok_and(|file| !file.is_file()),
            "--save needs a file name, such as game.msk"
        );
        ensure!(
            context.output_path.is_none(),
            "--save and --output both say where to write; give one"
        );
        context.output.leave_unused();
        let path = solution_file(input);
        Ok(Self { output: Output::create(&path)?, path })
    }

    /// Refuses inputs of which two would be saved in one file.
    pub fn check_names(inputs: &[&Path]) -> Result<()> {
        let mut savers = HashMap::new();
        for &input in inputs {
            let path = solution_file(input);
            let other = savers.insert(full_name(&path), input).unwrap_or(input);
            ensure!(
                other == input,
                "{} and {} would both be saved as {}; rename one",
                other.display(),
                input.display(),
                path.display()
            );
        }
        Ok(())
    }

    /// Whether saving would replace something other than the input.
    pub fn would_replace(&self, input: &Path) -> bool {
        self.path != input && self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// The boards that saving would replace.
    pub fn earlier(
        &self,
        context: &Context,
        input: &Path,
        hints: Hints,
    ) -> Result<Option<Earlier>> {
        if !self.would_replace(input) {
            return Ok(None);
        }
        Ok(Some(Earlier(Reader::new(
            context.open_for(Some(&self.path), Some(&self.output))?,
            hints,
        ))))
    }
}

fn solution_file(input: &Path) -> PathBuf {
    let is_packed = input.extension().is_some_and(|extension| extension == "gz");
    let plain = if is_packed { input.with_extension("") } else { input.to_owned() };
    if is_solution_file(&plain) { plain } else { plain.with_extension("sol") }
}

/// The boards that a save would overwrite.
pub struct Earlier(Reader);

impl Earlier {
    /// Refuses unless `next` keeps every move of the board that it replaces, and the old board has
    /// no comment. At the end of the input, `next` is None.
    pub fn check(&mut self, next: Option<&Puzzle>) -> Result<()> {
        let name = self.0.input().name().to_owned();
        let earlier = self.0.next_puzzle(Wait::Yes).in_file(&name)?;
        if let Some(earlier) = &earlier
            && next.is_none_or(|next| !earlier.board.is_kept_by(&next.board))
        {
            return Err(self.refusal("other moves"));
        }
        self.refuse_comments(earlier.as_ref())
    }

    /// The check before solutions are saved. They may replace moves, but not comments.
    pub fn check_comments(mut self) -> Result<()> {
        loop {
            let Ok(earlier) = self.0.next_puzzle(Wait::Yes) else {
                // A file that cannot be read holds no game. Only its lines with a comment sign
                // count as comments.
                let has_comments = self.0.comments.lines().any(is_comment);
                return if has_comments { Err(self.refusal("comments")) } else { Ok(()) };
            };
            self.refuse_comments(earlier.as_ref())?;
            if earlier.is_none() {
                return Ok(());
            }
        }
    }

    fn refuse_comments(&self, earlier: Option<&Puzzle>) -> Result<()> {
        let comments = earlier.map_or(&self.0.comments, |earlier| &earlier.comments);
        if comments.is_empty() { Ok(()) } else { Err(self.refusal("comments")) }
    }

    fn refusal(&self, what: &str) -> Error {
        let name = self.0.input().name();
        let cause =
            format!("{name} holds {what}; continue from {name}, or remove it to start again");
        Fault::refusal(cause).into()
    }
}
