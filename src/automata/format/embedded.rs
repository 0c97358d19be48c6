//! A rule file at the end of an RLE file, as Golly allows. In a stream it travels in the comments
//! of the first frame, so that the stream still ends with its last cells.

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

/// Looks before and past the first pattern for the rule that it names, and returns whether that was there.
///
/// This takes the whole pattern in, so it is not done for a two-state rule that we know, nor for a
/// frame of a stream that can be answered without it.
pub fn take_rule(ahead: &mut Input, rules: &Rules) -> Result<bool, Fault> {
    let (mut text, mut is_frame, mut quoted) = (None, false, Vec::new());
    while text.is_none()
        && let Some(line) = ahead.next_line()?
    {
        is_frame |= rle_header::starts_frame(line.text);
        // Other lines stay as blanks, so that a fault has the right number.
        quoted.extend(line.text.strip_prefix(MARK.as_bytes()).into_iter().flatten().chain(b"\n"));
        text = match line.text.trim_ascii() {
            [] | [b'#', ..] => directive::rule_text(line.text, rules),
            header => rle_header::rule_text(&header.to_str_lossy()).or(Some(String::new())),
        };
    }
    let text = text.unwrap_or_default();
    let name = Library::split(&text).0;
    if quoted.lines().any(|line| rule_name(line).is_some_and(|it| it == name)) {
        let mut file =
            Input::of_text(ahead.name().to_owned(), Box::new(Cursor::new(quoted)), ahead.monitor());
        file.skip_blank_lines()?;
        return rules.library().embed(&mut file, name).map(|()| true);
    }
    let is_known = rules.library().rule(name).is_ok_and(|it| is_frame || it.state_count == 2);
    if is_known || name.is_empty() || name.contains(['/', ',']) {
        return Ok(false);
    }
    while let Some(line) = ahead.peek_line()?.filter(|it| !rle_header::starts_frame(it.text)) {
        if rule_name(line.text).is_some_and(|it| it == name) {
            return rules.library().embed(ahead, name).map(|()| true);
        }
        ahead.next_line()?;
    }
    Ok(false)
}
