use proptest::prelude::*;
use proptest::sample::select;

use super::{causes, for_random, rows};
use crate::shell::Shell;

#[test]
fn each_mistake_is_named() {
    for_random(10, any::<u16>(), |shell, seed| {
        let line = |command: &str| shell.output(command).into_bytes();
        let puzzle = line(&format!("sudoku generate --seed {seed} --to line | tee puzzle"));
        let solution = line("sudoku puzzle | tee expected");
        let [given, open] = [true, false]
            .map(|is_given| (0..81).find(|&at| (puzzle[at] != b'.') == is_given).unwrap());
        let name = |at: usize| format!("r{}c{}", at / 9 + 1, at % 9 + 1);
        // The cell beside another in its row.
        let beside = |at: usize| at / 9 * 9 + (at + 1) % 9;
        for (cell, digit, cause) in [
            (open, b'.', "left empty".to_owned()),
            (given, solution[beside(given)], "a given changed".to_owned()),
            (open, solution[beside(open)], format!("a clash with {}", name(beside(open)))),
        ] {
            let mut board = solution.clone();
            board[cell] = digit;
            shell.write("actual", board);
            let digits = [solution[cell], digit].map(|digit| char::from(digit).to_string());
            assert_eq!(
                rows(shell, "sudoku diff --givens puzzle expected actual"),
                [["1", &name(cell), &digits[0], &digits[1], &cause]]
            );
        }
    });
}

#[test]
fn a_second_solution_is_named_only_if_it_keeps_the_givens() {
    let shell = Shell::new(".");
    shell.write("puzzle", "12..\n....\n....\n....\n");
    shell.write("expected", "1234\n3412\n2143\n4321\n");
    shell.write("second", "1243\n3421\n2134\n4312\n");
    shell.write("other", "2134\n3421\n1243\n4312\n");
    assert_eq!(
        causes(&shell, "sudoku diff --givens puzzle expected second"),
        ["another valid solution"]
    );
    assert_eq!(
        causes(&shell, "sudoku diff --givens puzzle expected other"),
        ["a given changed", "NA"]
    );
}

#[test]
fn a_wrong_digit_that_breaks_no_rule_has_no_cause() {
    for_random(20, any::<u16>(), |shell, seed| {
        let puzzle = shell.output(&format!("sudoku generate --seed {seed} --to line | tee puzzle"));
        let (cell, solution) =
            (puzzle.rfind('.').unwrap(), shell.output("sudoku puzzle | tee expected"));
        let sees = |at: usize| {
            at / 9 == cell / 9
                || at % 9 == cell % 9
                || (at / 27, at % 9 / 3) == (cell / 27, cell % 9 / 3)
        };
        // The last empty cell gets the digit of its neighbour, which all cells that it sees then lose.
        let digit = solution.as_bytes()[cell / 9 * 9 + (cell + 1) % 9];
        let board = solution.bytes().enumerate().take(81).map(|(at, own)| match at {
            _ if at == cell => digit,
            _ if own == digit && sees(at) => b'.',
            _ => own,
        });
        shell.write("actual", Vec::from_iter(board));
        let found = rows(shell, "sudoku diff expected actual");
        assert!(
            found.iter().all(|row| row[4] == if row[3] == "." { "left empty" } else { "NA" }),
            "{found:?}"
        );
        assert_eq!(found.iter().filter(|row| row[4] == "NA").count(), 1);
    });
}

#[test]
fn a_puzzle_that_is_printed_before_its_solution_is_passed_over() {
    let shell = Shell::new(".");
    shell.output("sudoku generate -n 3 --to line | tee puzzles | sudoku >expected");
    shell.output(r"paste -d '\n' puzzles expected >both; sudoku diff expected both");
    assert_eq!(causes(&shell, "sed 4d both | sudoku diff expected -"), ["left empty"]);
    assert_eq!(rows(&shell, "sudoku diff both expected").len(), 3);
    let moved =
        rows(&shell, "{ tail -n 2 expected; head -n 1 expected; } | sudoku diff expected -");
    assert_eq!(moved, [["1", "NA", "board 1", "board 3", "NA"]]);
}

#[test]
fn a_lost_board_is_one_difference_and_spelling_is_none() {
    let kinds = select(vec![
        "",
        "--size 4",
        "--size 6",
        "--size 16",
        "--variant x",
        "--variant jigsaw --size 5",
    ]);
    for_random(12, (any::<u16>(), kinds), |shell, (seed, kind)| {
        shell.output(&format!("sudoku generate -n 2 --seed {seed} {kind} | sudoku >expected"));
        for shape in ["grid", "line", "boxed", "marks"] {
            assert_eq!(
                shell.output(&format!("sudoku --to {shape} expected | sudoku diff expected -")),
                ""
            );
        }
    });
    let shell = Shell::new(".");
    let lost = "sudoku generate -n 30 --to line | sudoku >expected; sed 7d expected | sudoku diff expected -";
    assert_eq!(rows(&shell, lost), [["7", "NA", "present", "absent", "NA"]]);
}
