//! Reads boards together with their givens, which may stand in a second file.

use super::{Puzzle, Reader, Shape};
use crate::sudoku::{Size, Symbols};
use crate::text::{Fault, InFile, Wait};

/// The boards of one input, each with its givens.
pub struct Puzzles {
    pub name: String,
    pub reader: Reader,
    givens: Option<Reader>,
}

impl Puzzles {
    pub fn new(reader: Reader, givens: Option<Reader>) -> Self {
        Self { name: reader.input().name().to_owned(), reader, givens }
    }

    /// The next board, with its givens if a second input or an export says what they are.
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
                "the board and its givens in {name} are different variants, or differ in a constraint"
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
