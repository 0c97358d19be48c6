//! Reads the long body of an RLE on several threads.
//!
//! The text is cut after a `$`, where a row begins, so only the number of the row is unknown there.
//! Each later part is read as if it were at the top of the pattern, and is then moved down to where
//! the part before it has ended:
//!
//! ```text
//! 3o$2bo$  |  o2$bo$  |  4o$
//! rows 0-1    rows 0-2   row 0      as the three threads read them
//! rows 0-1    rows 2-4   row 5      after they are joined
//! ```
//!
//! A part with anything wrong in it is read again in its true place, so that the fault is the one
//! that a single thread would meet.

use std::ops::Range;

use bstr::ByteSlice;
use memchr::{memchr, memchr_iter, memchr2, memrchr};

use super::runs::Runs;
use crate::text::batches::share_out;
use crate::text::{Fault, Input, Line};

/// The bytes that a thread is given at a time.
const PART: usize = if cfg!(test) { 100 } else { 512 << 10 };

/// Threads are tried after this many bytes of a body have been read on one. If a line stops them,
/// they are tried again after as many more.
pub const LONG: usize = PART / 4;

#[cfg(test)]
thread_local! {
    pub static PARTS_MOVED: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Reads on, up to the first line with a `#` or a `!`. Such a line may be a comment or the last,
/// and is left to the caller.
pub fn read(body: &mut Runs, input: &mut Input, threads: usize) -> Result<(), Fault> {
    let (mut text, mut has_more) = (Vec::new(), threads > 1);
    while has_more {
        let first_line = input.lines_read() + 1;
        text.clear();
        while text.len() < threads * PART {
            let lines = input.peek_lines()?;
            let plain = &lines[..memchr2(b'!', b'#', lines).unwrap_or(lines.len())];
            let Some(last) = memrchr(b'\n', plain) else { break };
            text.extend_from_slice(&plain[..=last]);
            input.skip_lines(last + 1);
        }
        read_parts(body, &text, first_line, threads.min(1 + 8 * text.len() / PART))?;
        has_more = text.len() >= threads * PART;
    }
    Ok(())
}

fn read_parts(body: &mut Runs, text: &[u8], first_line: u64, count: usize) -> Result<(), Fault> {
    let cut = |part: usize| match part * text.len() / count {
        0 => 0,
        from => memchr(b'$', &text[from..]).map_or(text.len(), |at| from + at + 1),
    };
    let ranges = Vec::from_iter(
        (0..count).map(|part| cut(part)..cut(part + 1)).filter(|range| !range.is_empty()),
    );
    let mut later = Vec::from_iter(ranges.iter().skip(1).map(|_| body.new_reader()));
    let mut outcomes = vec![Ok(()); ranges.len()];
    let parts = [&mut *body].into_iter().chain(&mut later).zip(&ranges).zip(&mut outcomes);
    share_out(count, parts, |((runs, range), outcome)| {
        *outcome = read_part(runs, text, range, first_line)
    });

    let mut outcomes = outcomes.into_iter();
    outcomes.next().transpose()?;
    for ((part, outcome), range) in later.into_iter().zip(outcomes).zip(ranges.iter().skip(1)) {
        if outcome.is_ok() && body.append(part) {
            #[cfg(test)]
            PARTS_MOVED.set(PARTS_MOVED.get() + 1);
        } else {
            read_part(body, text, range, first_line)?;
        }
    }
    Ok(())
}

fn read_part(
    runs: &mut Runs,
    text: &[u8],
    range: &Range<usize>,
    first_line: u64,
) -> Result<(), Fault> {
    let start = memrchr(b'\n', &text[..range.start]).map_or(0, |at| at + 1);
    let numbers = first_line + memchr_iter(b'\n', &text[..start]).count() as u64..;
    let mut offset = range.start - start;
    for (number, text) in numbers.zip(text[start..range.end].lines()) {
        let (line, offset) = (Line { number, text, terminated: true }, std::mem::take(&mut offset));
        if !line.is_blank() {
            runs.read(line, offset)?;
        }
    }
    Ok(())
}
