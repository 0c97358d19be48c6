//! Tests that every reader of tables shares: whether a field stands for a missing value, and
//! whether a line is a comment, a rule or another line without data.

use bstr::ByteSlice;

/// The most lines that may stand above a header.
pub const MOST_TITLE_LINES: u64 = 20;

/// Whether `text` is one of the words in `list`, which has commas between them, in any letter case.
pub fn is_among(text: impl AsRef<[u8]>, list: &str) -> bool {
    let mut words = list.as_bytes().split(|&byte| byte == b',');
    words.any(|word| text.as_ref().eq_ignore_ascii_case(word.trim_ascii_start()))
}

/// Whether a field is empty, or says so as R, pandas, SQL, a spreadsheet or a statistics office
/// does.
pub fn is_missing(field: &[u8]) -> bool {
    #[rustfmt::skip]
    const WORDS: [&str; 17] = [
        "", "NA", "N/A", "#N/A", "<NA>", "NaN", "NaT", "NULL", r"\N", "None", "nil", "-", "--",
        "---", "..", ":", "?",
    ];
    let field = field.trim_ascii();
    field.len() <= 4
        && !field.last().is_some_and(u8::is_ascii_digit)
        && WORDS.iter().any(|word| field.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether `name` is what a spreadsheet calls a row that adds up the other rows.
pub fn names_a_total(name: &[u8]) -> bool {
    const NAMES: [&str; 8] =
        ["total", "totals", "subtotal", "grand total", "sum", "totaal", "subtotaal", "som"];
    let name = name.strip_suffix(b":").unwrap_or(name);
    NAMES.iter().any(|word| name.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a line starts with `#`, and not with a spreadsheet's error in its first cell.
pub fn is_comment(text: &[u8]) -> bool {
    const ERRORS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    let rest = text.trim_ascii_start().strip_prefix(b"#");
    rest.is_some_and(|rest| !ERRORS.iter().any(|error| rest.starts_with(error.as_bytes())))
}

/// Whether a line holds nothing of a table: it is an empty row, a rule, a fence or a `sep=`.
pub fn is_filler(line: &[u8], delimiter: u8) -> bool {
    let has_only = |set: &[u8]| line.iter().all(|byte| *byte == delimiter || set.contains(byte));
    let is_empty_row = has_only(b" \t,;|\"")
        && line.split(|&byte| byte != b'"').all(|quotes| matches!(quotes.len(), 0 | 2));
    is_empty_row || is_rule(line) || is_fence(line) || named_delimiter(line).is_some()
}

/// Whether a line only draws a rule, as under a header.
pub fn is_rule(line: &[u8]) -> bool {
    line.iter().all(|byte| b"-=+|: \t".contains(byte))
        && ["--", "==", "-|", "- |", ":-"].iter().any(|stroke| line.contains_str(stroke))
}

/// Whether a line is one of Markdown's code fences, which often get copied together with a table.
pub fn is_fence(line: &[u8]) -> bool {
    let language = line.trim_ascii().strip_prefix(b"```");
    language.is_some_and(|language| language.iter().all(u8::is_ascii_alphanumeric))
}

/// The delimiter that a line such as `sep=;` names. A spreadsheet may have quoted or padded it.
pub fn named_delimiter(line: &[u8]) -> Option<u8> {
    match line.strip_prefix(b"\"").unwrap_or(line) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, rest @ ..] => {
            rest.iter().all(|byte| b"\" \t,;".contains(byte)).then_some(*delimiter)
        }
        _ => None,
    }
}

#[test]
fn a_row_that_starts_with_a_spreadsheet_error_is_no_comment() {
    assert!(is_comment(b" # a remark") && is_comment(b"#NAME,SPEED"));
    assert!(!is_comment(b"#DIV/0!\t5\t3") && !is_comment(b"#N/A,1,2"));
}
