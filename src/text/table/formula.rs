//! Keeps a spreadsheet from computing users' text.
//!
//! A cell that starts with `=`, `+`, `-` or `@` is a formula, and a `'` in front makes it text. We
//! cannot know at which character a spreadsheet will split our rows, so a cell may also start
//! inside a field:
//!
//! ```text
//! =1+1            '=1+1
//! Go,=1+1,x       Go,'=1+1,x
//! "@SUM(1)"       "'@SUM(1)"      TSV has no quoting, but a spreadsheet takes these quotes off
//! -1.5            -1.5            a number
//! -Sea Battle-    -Sea Battle-    no formula ends in an operator
//! ```

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::text::numerals::number;

const APOSTROPHE: u8 = b'\'';

/// The characters at which a spreadsheet may end a cell.
const BREAKS: [u8; 5] = *b",;\t\n\r";

/// Which text gets an apostrophe in front.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guard {
    Off,
    /// What a spreadsheet would compute.
    Formulas,
    /// Also what only starts like a formula, and would be shown as an error.
    Strict,
}

impl Guard {
    /// Puts an apostrophe before each formula in `field`. A formula that has one already gets no
    /// second.
    pub fn apply(self, field: &[u8]) -> Cow<'_, [u8]> {
        // Few fields have any of these characters. A test without early exit lets the compiler
        // vectorise the search.
        let may_start = |byte: u8| {
            (byte == b'=') | (byte == b'+') | (byte == b'-') | (byte == b'@') | (byte == b'\t')
        };
        if !field.iter().fold(false, |found, &byte| found | may_start(byte)) {
            return field.into();
        }
        let (mut guarded, mut copied) = (Vec::new(), 0);
        for at in (0..field.len())
            .filter(|&at| may_start(field[at]) && self.needs_apostrophe(&field[..at], &field[at..]))
        {
            guarded.extend_from_slice(&field[copied..at]);
            guarded.push(APOSTROPHE);
            copied = at;
        }
        if guarded.is_empty() { field.into() } else { [&guarded, &field[copied..]].concat().into() }
    }

    /// Removes the apostrophes that [`apply`](Self::apply) has added.
    pub fn remove(self, field: &[u8]) -> Cow<'_, [u8]> {
        let is_guard = |at: usize| {
            field[at] == APOSTROPHE && self.needs_apostrophe(&field[..at], &field[at + 1..])
        };
        if !(0..field.len()).any(is_guard) {
            return field.into();
        }
        (0..field.len()).filter(|&at| !is_guard(at)).map(|at| field[at]).collect()
    }

    /// Whether an apostrophe belongs between these two parts of a field.
    #[inline]
    fn needs_apostrophe(self, before: &[u8], after: &[u8]) -> bool {
        match (self, after) {
            (Self::Off, _) => false,
            // Some spreadsheets trim their cells. A sign after a space is only a dash in a
            // sentence.
            (_, [b'=', ..]) => {
                let is_trimmed = |c: char| {
                    (c == '"' || c.is_whitespace() || c.is_control())
                        && !matches!(c, '\t' | '\n' | '\r')
                };
                before.trim_end_with(is_trimmed).last().is_none_or(|last| BREAKS.contains(last))
            }
            (_, [b'+' | b'-' | b'@', ..]) => match before.iter().rfind(|&&byte| byte != b'"') {
                None => self.is_formula_at_any_break(after),
                Some(opener) if BREAKS.contains(opener) => {
                    self.is_formula_at_any_break(up_to(*opener, after))
                }
                Some(_) => false,
            },
            (Self::Strict, [b'\t', ..]) => before.is_empty(),
            _ => false,
        }
    }

    /// Whether `text`, which starts with a sign or `@`, is a formula for some spreadsheet. The cell
    /// may be all of `text`, or end at any of the [`BREAKS`].
    fn is_formula_at_any_break(self, text: &[u8]) -> bool {
        let cells = BREAKS.into_iter().map(|end| up_to(end, text)).chain([text]);
        cells.map(<[u8]>::trim_ascii_end).any(|cell| {
            let ends_in_sign = matches!(cell, [.., b'+' | b'-']);
            number(cell).is_none() && (self == Self::Strict || !ends_in_sign)
        })
    }
}

/// Removes the apostrophes that are added by default.
pub fn without_guards(field: &[u8]) -> Cow<'_, [u8]> {
    Guard::Formulas.remove(field)
}

fn up_to(end: u8, text: &[u8]) -> &[u8] {
    &text[..memchr::memchr(end, text).unwrap_or(text.len())]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    #[test]
    fn formulas_get_one_mark_and_other_text_none() {
        let guarded = [
            "'=1+1",
            "'+1+1",
            "'-A1",
            "'@SUM(1)",
            "'=-",
            " '=1",
            "\u{a0}\u{3000}'=1",
            "\"'=1\"",
            "Go,'=1+1,x",
            "a;'@b\t'+c\n'-d",
            "a, '=1",
            "'-1,5+1;x-",
            "'-a,b-",
        ];
        let plain = [
            "-Sea Battle-",
            "+ Sudoku + ",
            "-",
            "-1,5",
            "+1e5",
            "a,-1,b",
            "a=b",
            "rooms, - and more",
            "me@example.com",
        ];
        for expected in guarded.into_iter().chain(plain) {
            let bare = expected.replace('\'', "");
            assert_eq!(Guard::Formulas.apply(bare.as_bytes()).as_bstr(), expected);
            assert_eq!(Guard::Formulas.apply(expected.as_bytes()).as_bstr(), expected);
            assert_eq!(Guard::Off.apply(bare.as_bytes()).as_bstr(), bare);
        }
    }

    #[test]
    fn the_strict_guard_spares_only_numbers() {
        for expected in ["'-Sea Battle-", "'-", "'\tGo", "-1.5", "a-b"] {
            let bare = expected.replace('\'', "");
            assert_eq!(Guard::Strict.apply(bare.as_bytes()).as_bstr(), expected);
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]
        #[test]
        fn no_way_to_split_finds_a_formula_and_the_marks_come_off(
            field in "[=+@a1,;\t\n \"-]{0,9}",
            breaks in proptest::sample::subsequence(BREAKS.to_vec(), 0..4),
        ) {
            let guarded = Guard::Formulas.apply(field.as_bytes());
            for cell in guarded.split(|byte| breaks.contains(byte)) {
                let cell = cell.trim_start_with(|character| character == '"').trim_ascii_end();
                let is_harmless = number(cell).is_some() || matches!(cell, [.., b'+' | b'-']);
                prop_assert!(!cell.trim_ascii_start().starts_with(b"="));
                prop_assert!(is_harmless || !matches!(cell, [b'+' | b'-' | b'@', ..]));
            }
            prop_assert_eq!(&*without_guards(&guarded), field.as_bytes());
        }
    }
}
