//! A rule file at the end of an RLE file, as Golly allows. In a stream it follows the first frame.

use bstr::ByteSlice;

use super::notes::Notes;
use super::{Rules, after, directive, rle_header, rle_reader};
use crate::automata::rule::Library;
use crate::text::{Fault, Input, require};

/// The name on an `@RULE` line.
pub fn rule_name(text: &[u8]) -> Option<String> {
    let name = after(text.trim_ascii(), "@RULE")?.fields_with(char::is_whitespace).next();
    Some(name.unwrap_or_default().to_str_lossy().into_owned())
}

/// Looks past the first pattern for the rule that it names, and returns whether that was there.
///
/// This takes the whole pattern in, so it is not done for a two-state rule that we know, nor for a
/// frame of a stream that can be answered without it.
pub fn take_rule(ahead: &mut Input, rules: &Rules) -> Result<bool, Fault> {
    let (mut text, mut is_frame, mut notes) = (None, false, Notes::default());
    while text.is_none()
        && let Some(line) = ahead.next_line()?
    {
        is_frame |= rle_reader::starts_frame(line.text);
        // A wrong note is met again when the frame is read.
        after(line.text, "#C ").into_iter().for_each(|it| _ = notes.read(&it.to_str_lossy()));
        text = match line.text.trim_ascii() {
            [] | [b'#', ..] => directive::rule_text(line.text, rules),
            header => rle_header::rule_text(&header.to_str_lossy()).or(Some(String::new())),
        };
    }
    let text = text.unwrap_or_default();
    let name = Library::split(&text).0;
    let is_known = rules.library().rule(name).is_ok_and(|it| is_frame || it.state_count == 2);
    if is_known && !notes.rule_follows || name.is_empty() || name.contains(['/', ',']) {
        return Ok(false);
    }
    while let Some(line) = ahead.peek_line()?.filter(|it| !rle_reader::starts_frame(it.text)) {
        if rule_name(line.text).is_some_and(|it| it == name) {
            return rules.library().embed(ahead, name).map(|()| true);
        }
        ahead.next_line()?;
    }
    require!(
        !notes.rule_follows,
        "the rule {name} should follow the first frame; is the stream cut short?"
    );
    Ok(false)
}
