//! `ca-run paint`.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, ValueEnum};

use super::edit::FilterArgs;
use crate::automata::world::Shape;
use crate::cli::automata::{self, Loader};
use crate::cli::console;
use crate::text::excerpt;

#[derive(Args)]
pub struct PaintArgs {
    /// The number or the name of a state
    state: String,

    /// What to paint
    #[arg(ignore_case = true)]
    shape: ShapeName,

    /// X Y for a cell; X0 Y0 X1 Y1 for a rect or line; X Y R for a disc. Then any FILE
    #[arg(value_name = "NUMBER", required = true)]
    operands: Vec<PathBuf>,

    #[command(flatten)]
    pub filter: FilterArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum ShapeName {
    Cell,
    Rect,
    Line,
    Disc,
}

impl PaintArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let usage = match self.shape {
            ShapeName::Cell => "cell X Y",
            ShapeName::Rect => "rect X0 Y0 X1 Y1",
            ShapeName::Line => "line X0 Y0 X1 Y1",
            ShapeName::Disc => "disc X Y R",
        };
        let Some((numbers, files @ ([] | [_]))) =
            self.operands.split_at_checked(usage.matches(' ').count())
        else {
            bail!("expected: ca-run paint STATE {usage} [FILE]");
        };
        let number = |operand: &PathBuf| {
            let text = operand.to_string_lossy();
            automata::coordinate(&text)
                .map_err(|cause| anyhow!("{} in '{usage}': {cause}", excerpt(&*text)))
        };
        let numbers = numbers.iter().map(number).collect::<Result<Vec<_>>>()?;
        let first = (numbers[0], numbers[1]);
        let figure = match self.shape {
            ShapeName::Cell => Shape::Rect(first, first),
            ShapeName::Rect => Shape::Rect(first, (numbers[2], numbers[3])),
            ShapeName::Line => Shape::Line(first, (numbers[2], numbers[3])),
            ShapeName::Disc => {
                ensure!(numbers[2] >= 0, "the radius of a disc cannot be negative");
                Shape::Disc(first, numbers[2])
            }
        };
        self.filter.run(loader, files.first().map(PathBuf::as_path), |frame, _| {
            let note = frame.paint(figure, frame.rule.state_called(&self.state)?)?;
            note.into_iter().for_each(console::note);
            Ok(())
        })
    }
}
