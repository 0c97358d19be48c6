//! Reads a rule file that is embedded in an RLE file.
//!
//! Golly allows an `@RULE` section after the pattern. We read that, but write the rule into the
//! comments of a stream's first frame, so that the stream still ends with its last cells.

use std::io::Cursor;

use bstr::ByteSlice;

use super::{Rules, after, directive, rle_header};
use crate::automata::rule::Library;
use crate::text::{Fault, Input};

/// Begins each comment that holds a line of a rule file.
pub const MARK: &str = "#C | ";

/// The name on an `@RULE` line.
pub fn rule_name(text: &[u8]) -> Option<String> {
    let name = after(text.trim_ascii(), "@RULE")?.fields_with(char::is_whitespace).next();
    Some(name.unwrap_or_default().to_str_lossy().into_owned())
}

/// Looks for a definition of the rule that the first pattern names, in its comments and after its
/// cells. If there is one, this adds it to the library and returns true.
///
/// Looking past the cells means holding the whole pattern in memory. So that is not done for a
/// two-state rule that we know, nor for any known rule in a frame of a stream.
pub fn take_rule(ahead: &mut Input, rules: &Rules) -> Result<bool, Fault> {
    let (mut text, mut is_frame, mut quoted) = (None, false, Vec::new());
    while text.is_none()
        && let Some(line) = ahead.next_line()?
    {
        is_frame |= rle_header::starts_frame(line.text);
        // Other lines are kept as blank lines, so that a fault in the rule gets the right line
        // number.
        quoted.extend(line.text.strip_prefix(MARK.as_bytes()).into_iter().flatten().chain(b"\n"));
        text = match line.text.trim_ascii() {
            [] | [b'#', ..] => directive::rule_text(line.text, rules),
            header => rle_header::rule_text(&header.to_str_lossy()).or(Some(String::new())),
        };
    }
    let text = text.unwrap_or_default();
    let name = Library::split(&text).0;
    if quoted.lines().any(|line| rule_name(line).is_some_and(|defined| defined == name)) {
        let mut file =
            Input::of_text(ahead.name().to_owned(), Box::new(Cursor::new(quoted)), ahead.monitor());
        file.skip_blank_lines()?;
        return rules.library().embed(&mut file, name).map(|()| true);
    }
    let is_known = rules.library().rule(name).is_ok_and(|rule| is_frame || rule.state_count == 2);
    if is_known || name.is_empty() || name.contains(['/', ',']) {
        return Ok(false);
    }
    while let Some(line) = ahead.peek_line()?.filter(|line| !rle_header::starts_frame(line.text)) {
        if rule_name(line.text).is_some_and(|defined| defined == name) {
            return rules.library().embed(ahead, name).map(|()| true);
        }
        ahead.next_line()?;
    }
    Ok(false)
}
