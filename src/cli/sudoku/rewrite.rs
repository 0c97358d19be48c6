//! The commands that print each puzzle in another form: show, minimize, shuffle and canonical.

use anyhow::Result;
use clap::Args;

use super::generate::SymmetryArgs;
use super::questions::SearchArgs;
use super::stream::{Form, Numbered, Question, Reply, USUAL_BATCH, Verdict, batch_size_for};
use super::{InputArgs, PrintArgs, ShapeArgs};
use crate::cli::values::Seed;
use crate::cli::{Answer, Context};
use crate::sudoku::format::Shape;
use crate::sudoku::solve::Failure;
use crate::sudoku::{Board, Layout, Size, setter};

#[derive(Args)]
pub struct ShowArgs {
    /// Print only the marks that occur in some solution
    #[arg(long = "true")]
    only_true: bool,

    #[command(flatten)]
    search: SearchArgs,
}

impl ShowArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        if !self.only_true {
            context.note_idle("timeout", "without --true");
        }
        let solver = self.search.time.solver(context);
        rewrite_each(&self.search.input, context, Some(Shape::Marks), |board| {
            match self.only_true {
                true => setter::true_marks(solver.started(), board),
                false => Ok(board.clone()),
            }
        })
    }
}

#[derive(Args)]
pub struct MinimizeArgs {
    /// The order in which givens are tried: a number, or 'random'
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,

    #[command(flatten)]
    symmetry: SymmetryArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    shape: ShapeArgs,
}

impl MinimizeArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let (solver, seed) = (self.search.time.solver(context), self.seed.resolve());
        let minimize = |boards: &[&Board]| {
            setter::minimize(solver.started(), boards, self.symmetry.symmetry, seed)
        };
        let batch_size = batch_size_for(solver, USUAL_BATCH);
        Rewrite { all: &minimize, batch_size }.run(&self.search.input, context, self.shape.to)
    }
}

#[derive(Args)]
pub struct ShuffleArgs {
    /// A number, or 'random' to pick one and report it
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,

    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shape: ShapeArgs,
}

impl ShuffleArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        let seed = self.seed.resolve();
        rewrite_each(&self.input, context, self.shape.to, |board| Ok(setter::shuffle(board, seed)))
    }
}

#[derive(Args)]
#[command(mut_arg("to", |to| to.help("The shape of the output").default_value("line")))]
pub struct CanonicalArgs {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    shape: ShapeArgs,
}

impl CanonicalArgs {
    pub fn run(&self, context: &Context) -> Result<Answer> {
        rewrite_each(&self.input, context, self.shape.to, |board| match board.clash() {
            _ if board.layout.has_conditions() => Err(Failure::Unsuited(
                "a board with cages or other constraints has no canonical form",
            )),
            _ if board.layout != Layout::classic(Size::NINE) => {
                Err(Failure::Unsuited("only a classic 9x9 board has a canonical form"))
            }
            _ if board.struck.is_some() => {
                Err(Failure::Unsuited("a canonical form has no room for pencil marks"))
            }
            Some(clash) => Err(Failure::Clash(clash)),
            None => Ok(setter::canonical(board)),
        })
    }
}

type Rewritten = Result<Board, Failure>;

fn rewrite_each(
    input: &InputArgs,
    context: &Context,
    to: Option<Shape>,
    one: impl Fn(&Board) -> Rewritten + Sync,
) -> Result<Answer> {
    let all = |boards: &[&Board]| boards.iter().copied().map(&one).collect();
    Rewrite { all: &all, batch_size: USUAL_BATCH }.run(input, context, to)
}

/// A puzzle that cannot be rewritten is printed unchanged.
struct Rewrite<'a> {
    all: &'a (dyn Fn(&[&Board]) -> Vec<Rewritten> + Sync),
    batch_size: usize,
}

impl Rewrite<'_> {
    fn run(&self, input: &InputArgs, context: &Context, to: Option<Shape>) -> Result<Answer> {
        let print = PrintArgs { shape: ShapeArgs { to }, save: false };
        input.answer_all(context, Form::Boards(&print), self)
    }
}

impl Question for Rewrite<'_> {
    type Finding = Rewritten;

    fn batch_size(&self) -> usize {
        self.batch_size
    }

    fn examine(&self, puzzles: &[&Board]) -> Vec<Rewritten> {
        (self.all)(puzzles)
    }

    fn answer(&self, puzzle: &Numbered, board: Rewritten, reply: &mut Reply) -> Verdict {
        let written = board.as_ref().unwrap_or(&puzzle.board);
        reply.board(written, puzzle, puzzle.shape);
        match board {
            Ok(board) if board.struck.is_some() && puzzle.shape != Shape::Marks => {
                Verdict::Noted("this shape has no room for the pencil marks")
            }
            Ok(_) => Verdict::Yes,
            Err(failure) => Verdict::Failed(failure),
        }
    }
}
