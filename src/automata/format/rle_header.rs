//! The `x = 3, y = 3, rule = B3/S23` line of RLE.

use super::starts_with;
use crate::automata::world::cells::FARTHEST;
use crate::text::{Fault, excerpt, fault};

pub struct Header<'a> {
    pub size: (i64, i64),
    pub rule: Option<&'a str>,
    /// The names of the fields that mean nothing to us.
    pub others: Vec<&'a str>,
}

/// Whether a line starts like `x = 3, y = 3`.
pub fn is_in(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    starts_with(text, "x") && text[1..].trim_ascii_start().starts_with(b"=")
}

pub fn rule_text(text: &str) -> Option<String> {
    Some(parse(text).ok()?.rule?.to_owned())
}

/// Parses a header line. A rule may contain commas, so the line is split at each `=`, and the word
/// before one is the name of a field.
pub fn parse(text: &str) -> Result<Header<'_>, Fault> {
    let malformed =
        || fault!("{} is not a header such as 'x = 3, y = 3, rule = B3/S23'", excerpt(text));
    // The `==` that may end a MAP rule starts no field.
    let padding = text.find("==").filter(|&at| text[..at].to_ascii_lowercase().contains("map"));
    let count = padding.map_or(usize::MAX, |at| text[..at].matches('=').count() + 1);
    let mut pieces = text.splitn(count, '=').map(str::trim).peekable();
    let (mut name, mut sides, mut rule, mut others) =
        (pieces.next().unwrap_or_default(), [None; 2], None, Vec::new());
    while let Some(piece) = pieces.next() {
        let length = match pieces.peek() {
            Some(_) => piece.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len(),
            None => piece.len(),
        };
        let value = piece[..length].trim_end_matches([',', ';', ' ', '\t']);
        let side = || value.parse().ok().filter(|side| (0..=2 * FARTHEST).contains(side));
        match &*name.to_ascii_lowercase() {
            "x" if sides[0].is_none() => sides[0] = side(),
            "y" if sides[1].is_none() => sides[1] = side(),
            "rule" | "rules" | "r" if rule.is_none() => rule = Some(value),
            "" | "x" | "y" | "rule" => return Err(malformed()),
            // A value with a slash is probably a rule whose field is mistyped, and must not be
            // ignored.
            _ if value.contains('/') => return Err(malformed()),
            _ => others.push(name),
        }
        name = &piece[length..];
    }
    Ok(Header { size: sides[0].zip(sides[1]).ok_or_else(malformed)?, rule, others })
}

/// Starts a frame of Golly's extended RLE, on the line that gives its position and generation.
pub const MARK: &str = "#CXRLE";

pub fn starts_frame(text: &[u8]) -> bool {
    starts_with(text.trim_ascii_start(), MARK)
}
