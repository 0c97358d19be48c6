//! Opens puzzle files, and finds the files that hold their givens.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::{BoardArgs, InputArgs};
use crate::cli::Context;
use crate::sudoku::Symbols;
use crate::sudoku::format::{Hints, Puzzles, Reader};
use crate::text::Output;

impl InputArgs {
    /// The operands, where `-` is standard input.
    pub fn paths(&self) -> Vec<&Path> {
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        self.files.iter().map(PathBuf::as_path).chain(stdin).collect()
    }

    /// `rewrite` is where the boards go, if they are written again.
    pub fn open(
        &self,
        context: &Context,
        path: &Path,
        rewrite: Option<&Output>,
    ) -> Result<Puzzles> {
        let (stdin, givens) = (Path::new("-"), self.boards.givens_of(path));
        ensure!(
            path != stdin || givens.as_deref() != Some(stdin),
            "the board and its givens cannot both come from standard input"
        );
        let open = |path: &Path, rewrite| -> Result<Reader> {
            Ok(Reader::new(context.open_for(Some(path), rewrite)?, self.boards.hints(context)?))
        };
        Ok(Puzzles::new(open(path, rewrite)?, givens.map(|path| open(&path, None)).transpose()?))
    }
}

impl BoardArgs {
    pub fn hints(&self, context: &Context) -> Result<Hints> {
        let (mut variant, implied) =
            (self.variant.resolve(context)?, self.symbols.as_ref().and_then(Symbols::size));
        let agree = variant.size.zip(implied).is_none_or(|(size, implied)| size == implied);
        ensure!(agree, "--symbols needs as many symbols as --size says");
        variant.size = variant.size.or(implied);
        Ok(Hints { variant, symbols: self.symbols.clone() })
    }

    /// The file that holds the givens of the boards in `path`, if there is one.
    pub fn givens_of(&self, path: &Path) -> Option<PathBuf> {
        self.givens.clone().or_else(|| mask_beside(path))
    }
}

pub fn is_solution_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sol"))
}

fn mask_beside(path: &Path) -> Option<PathBuf> {
    let masks = ["msk", "MSK"].into_iter().map(|extension| path.with_extension(extension));
    masks.filter(|_| is_solution_file(path)).find(|mask| mask.is_file())
}
