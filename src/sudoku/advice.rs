//! Help for a player: the steps to the next cell that logic can fill or, if the board has no
//! solution, the move that has gone wrong. `game.rs` uses this for `hint logic`.

use super::game::Rules;
use super::logic::{self, Step, Wording};
use super::solve::{Failure, Solved, Solver, Want};
use super::{Board, Remedy};
use crate::text::Fault;

/// The steps up to the next cell that a person could fill. `givens` is `None` if it is not known
/// which cells are givens.
pub fn next_cell(
    board: &Board,
    givens: Option<&Board>,
    Rules { solver, style, .. }: Rules,
    wording: &Wording,
) -> Result<Vec<Step>, Fault> {
    let refusal = |failure: Failure| {
        Fault::refusal(failure.describe(givens.unwrap_or(board), wording.symbols))
    };
    let solved = match solver.solve_for_reasoning(&[board]).swap_remove(0) {
        Ok(solved) => solved,
        Err(Failure::TimedOut) => return Err(refusal(Failure::TimedOut)),
        Err(failure) => {
            if let Some(cells) = lacking_marks(board, solver) {
                return Err(Fault::refusal(format!(
                    "the right value is missing from the marks of {cells}"
                )));
            }
            let mistake = mistake(board, givens, solver, wording).map_err(refusal)?;
            let fault = mistake.map_or_else(|| refusal(failure), Fault::refusal);
            return Err(if givens.is_none() { fault.with(Remedy::NameGivens) } else { fault });
        }
    };
    let mut steps = Vec::new();
    for step in logic::steps(board, &solved, style, Some(solver)) {
        if step.is_guess() {
            break;
        }
        steps.push(step);
        if steps.last().is_some_and(|step| step.placed.is_some()) {
            return Ok(steps);
        }
    }
    let why = match solved {
        _ if board.is_full() => "the board is full",
        Solved { has_others: true, .. } => {
            "the puzzle has several solutions, and no cell is certain"
        }
        _ if solver.is_late() => return Err(refusal(Failure::TimedOut)),
        _ => "no technique finds the next step",
    };
    Err(Fault::refusal(format!("there is no hint: {why}")))
}

/// If the filled cells have exactly one solution, names the cells whose pencil marks lack their
/// digit in it.
fn lacking_marks(board: &Board, solver: Solver) -> Option<String> {
    board.struck.as_ref()?;
    let unmarked = Board { struck: None, ..board.clone() };
    let solution = solver.solve_all(&[&unmarked], Want::Unique).swap_remove(0).ok()?;
    let lacking = solution.filled().filter(|&(cell, digit)| {
        board.cells[cell].is_none() && !board.allowed(cell).contains(digit)
    });
    Some(Vec::from_iter(lacking.map(|(cell, _)| board.size().cell_name(cell))).join(" "))
}

/// Says what has left `board` without a solution, if that can be told.
fn mistake(
    board: &Board,
    givens: Option<&Board>,
    solver: Solver,
    wording: &Wording,
) -> Result<Option<String>, Failure> {
    let solution_of = |board: &Board| match solver.solve(board) {
        Err(Failure::TimedOut) => Err(Failure::TimedOut),
        result => Ok(result.ok()),
    };
    let unmarked = |board: &Board| Board { struck: None, ..board.clone() };
    if solution_of(&unmarked(board))?.is_some() {
        return Ok(Some("the pencil marks leave no solution".to_owned()));
    }
    let mut wrong = Vec::new();
    if let Some(givens) = givens {
        // Add the entries to the givens one by one. An entry is wrong if it leaves no solution.
        let mut sound = unmarked(givens);
        let Some(mut solution) = solution_of(&sound)? else { return Ok(None) };
        for (cell, digit) in board.filled() {
            sound.cells[cell] = Some(digit);
            if solution.cells[cell] != Some(digit) {
                match solution_of(&sound)? {
                    Some(other) => solution = other,
                    None => {
                        sound.cells[cell] = None;
                        wrong.push((cell, digit));
                    }
                }
            }
        }
    } else {
        for (cell, digit) in board.filled() {
            let mut without = unmarked(board);
            without.cells[cell] = None;
            wrong.extend(solution_of(&without)?.map(|_| (cell, digit)));
        }
    }
    let names = wording.marks(&wrong, "=");
    Ok(match (wrong.len(), givens) {
        (0, _) => None,
        (1, _) => Some(format!("{names} is a mistake")),
        (_, Some(_)) => Some(format!("{names} are mistakes")),
        (_, None) => Some(format!("there is no solution, but there is without any one of {names}")),
    })
}
