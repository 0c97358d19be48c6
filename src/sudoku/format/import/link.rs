//! The links of f-puzzles and SudokuPad. They hold JSON, packed by lz-string into base 64.

use percent_encoding::percent_decode_str;

use crate::text::{Fault, require};

const SITE: &str = "https://www.f-puzzles.com/?load=";

/// What `{"` is packed to, and so the start of every puzzle.
pub const START: &str = "N4I";

/// In bytes. What a link unpacks to can grow with the square of its length.
const LONGEST: usize = 32 << 10;

pub const DAMAGED: &str = "this link does not unpack to a puzzle; is it cut short, or broken up?";
pub const SHORT: &str = "a short link holds no puzzle, and nothing is fetched; \
                         export the puzzle as a link of f-puzzles";

pub fn pack(json: &str) -> String {
    format!("{SITE}{}", lz_str::compress_to_base64(json))
}

/// The JSON in `word`, if that is a link or the packed part of one.
pub fn unpack(word: &str) -> Result<Option<String>, Fault> {
    let Some(start) = word.find(START) else { return Ok(None) };
    let (before, packed) = word.split_at(start);
    require!(
        !before.ends_with("scl") && !before.ends_with("ctc"),
        "SudokuPad's 'scl' links hold only drawing and prose, and no rules that can be applied"
    );
    if !before.is_empty() && !["load=", "fpuz", "fpuzzles"].iter().any(|end| before.ends_with(end))
    {
        return Ok(None);
    }
    let packed = packed.split(['&', '?', '#', ',', ';', '.']).next().unwrap_or_default();
    let packed = percent_decode_str(packed).decode_utf8_lossy();
    require!(packed.len() <= LONGEST, "a link is limited to {} KiB; use its JSON", LONGEST >> 10);
    let json = lz_str::decompress_from_base64(&packed).ok_or(DAMAGED)?;
    Ok(Some(String::from_utf16_lossy(&json)))
}

/// Whether a line is a link to a puzzle on one of the sites, and nothing else.
pub fn is_short(line: &str) -> bool {
    let sites = ["sudokupad.app/", "crackingthecryptic.com/", "f-puzzles.com/", "tinyurl.com/"];
    line.starts_with("http")
        && !line.contains(char::is_whitespace)
        && sites.iter().any(|site| line.contains(site))
}
