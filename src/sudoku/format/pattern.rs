//! Reads a pattern of givens: a grid with `x` for each given, and `.` for each empty cell.

use crate::sudoku::Size;
use crate::sudoku::setter::Pattern;
use crate::text::fields::is_comment;
use crate::text::{Fault, Input, excerpt, fault, plural, require};

/// Generated boards are no larger.
const MOST_CELLS: usize = 25 * 25;

/// A puzzle will do as a pattern too, in a grid, with drawn boxes, or in one line.
pub fn read_pattern(input: &mut Input) -> Result<Pattern, Fault> {
    let (mut are_givens, mut width) = (Vec::new(), None);
    while let Some(line) = input.next_line()? {
        if is_comment(line.text) || line.text.iter().all(|byte| b"-=+|,; \t".contains(byte)) {
            continue;
        }
        let before = are_givens.len();
        // A puzzle in one line may have a remark after it.
        let first = line.text.split(u8::is_ascii_whitespace).next().filter(|word| word.len() == 81);
        for &symbol in first.unwrap_or(line.text).iter().filter(|byte| !b"|,; \t".contains(byte)) {
            are_givens.push(match symbol {
                b'x' | b'X' | b'1'..=b'9' | b'A'..=b'P' => true,
                b'.' | b'0' | b'_' => false,
                _ => return Err(line.fault(fault!("{} is neither x nor .", excerpt([symbol])))),
            });
        }
        let (count, first) = (are_givens.len() - before, *width.get_or_insert(are_givens.len()));
        if count != first {
            return Err(line.fault(fault!(
                "this row has {}, and the first has {first}",
                plural(count, "cell")
            )));
        }
        require!(are_givens.len() <= MOST_CELLS, "a pattern has at most {MOST_CELLS} cells");
    }
    let (count, width) = (are_givens.len(), width.unwrap_or(0));
    let size = Size::with_cell_count(count).filter(|size| [size.side(), count].contains(&width));
    let size = size.ok_or_else(|| {
        fault!(
            "a pattern is a square of x and ., and this has {} of {width}",
            plural(count / width.max(1), "row")
        )
    })?;
    Ok(Pattern { size, cells: (0..count).filter(|&cell| are_givens[cell]).collect() })
}
