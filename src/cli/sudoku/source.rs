//! Opens puzzle files, and pairs each board with its givens.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::InputArgs;
use crate::cli::Context;
use crate::sudoku::format::{Hints, Puzzle, Reader, Shape};
use crate::sudoku::{Size, Symbols};
use crate::text::{Fault, InFile, Output, Wait};

pub struct Source {
    pub name: String,
    pub reader: Reader,
    givens: Option<Reader>,
}

impl InputArgs {
    /// The operands, where `-` is standard input.
    pub fn paths(&self) -> Vec<&Path> {
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(PathBuf::as_path).chain(stdin).collect()
    }

    pub fn hints(&self, context: &Context) -> Result<Hints> {
        let (mut variant, implied) =
            (self.variant.resolve(context)?, self.symbols.as_ref().and_then(Symbols::size));
        let agree = variant.size.zip(implied).is_none_or(|(size, implied)| size == implied);
        ensure!(agree, "--symbols needs as many symbols as --size says");
        variant.size = variant.size.or(implied);
        Ok(Hints { variant, symbols: self.symbols.clone() })
    }

    /// `rewrite` is where the boards go, if they are written again.
    pub fn open(&self, context: &Context, path: &Path, rewrite: Option<&Output>) -> Result<Source> {
        let stdin = Path::new("-");
        ensure!(
            path != stdin || self.givens.as_deref() != Some(stdin),
            "the board and its givens cannot both come from standard input"
        );
        let open = |path: &Path, rewrite| -> Result<Reader> {
            Ok(Reader::new(context.open_for(Some(path), rewrite)?, self.hints(context)?))
        };
        let reader = open(path, rewrite)?;
        let givens = self
            .givens
            .clone()
            .or_else(|| mask_beside(path))
            .map(|path| open(&path, None))
            .transpose()?;
        Ok(Source { name: reader.input().name().to_owned(), reader, givens })
    }
}

pub fn is_solution_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sol"))
}

fn mask_beside(path: &Path) -> Option<PathBuf> {
    let masks = ["msk", "MSK"].into_iter().map(|extension| path.with_extension(extension));
    masks.filter(|_| is_solution_file(path)).find(|mask| mask.is_file())
}

impl Source {
    /// The next board, with its givens if a flag, a file or an export says what they are.
    pub fn next(&mut self, wait: Wait) -> Result<Option<Puzzle>, Fault> {
        let Some(mut puzzle) = self.reader.next_puzzle(wait).in_file(&self.name)? else {
            return Ok(None);
        };
        let Some(reader) = &mut self.givens else { return Ok(Some(puzzle)) };
        let size = puzzle.board.size();
        // The givens alone may be too few to show which alphabet they are in.
        reader.hints.symbols = if size > Size::NINE && puzzle.symbols != Symbols::Numbers {
            Some(puzzle.symbols.clone())
        } else {
            self.reader.hints.symbols.clone()
        };
        let name = reader.input().name().to_owned();
        let contradiction = |cause: String| Fault::at(puzzle.line, cause).of_file(&self.name);
        let givens = reader
            .next_puzzle(Wait::Yes)
            .in_file(&name)?
            .map(|givens| givens.board)
            .filter(|givens| givens.size() == size);
        let givens = givens
            .ok_or_else(|| contradiction(format!("{name} has no givens for this {size} board")))?;
        if givens.layout != puzzle.board.layout {
            return Err(contradiction(format!(
                "the board and its givens in {name} are different variants"
            )));
        }
        if let Some((cell, digit)) = givens.first_missing_from(&puzzle.board) {
            let (cell, value) = (size.cell_name(cell), puzzle.symbols.name(digit));
            return Err(contradiction(format!(
                "the board contradicts its givens: {name} has {value} at {cell}"
            )));
        }
        puzzle.givens = Some(Box::new(givens));
        Ok(Some(puzzle))
    }

    /// The shape to write `puzzle` in: the one that is `chosen`, or else its own.
    pub fn shape_for(&self, puzzle: &Puzzle, chosen: Option<Shape>) -> Shape {
        if puzzle.board.struck.is_some() && chosen.is_some_and(|shape| shape != Shape::Marks) {
            self.reader.input().monitor().pass_over(puzzle.line, "the pencil marks");
        }
        chosen.unwrap_or(puzzle.shape)
    }
}
