//! Writes the cells of a LaTeX `tabular` that needs no package, and works in any font encoding.
//!
//! Special characters are escaped. A Latin letter that pdflatex would stop at is written twice: as
//! commands for pdflatex, and as itself for xelatex and lualatex, with a test that picks one.

use bstr::ByteSlice;
use unicode_normalization::UnicodeNormalization;

use super::{Column, Kind};
use crate::text::{Buffer, Fault, fault};

/// This many rows and their titles fit on a page of the standard classes, in their largest type.
pub const ROWS_PER_PAGE: usize = 35;
pub const RULE: &str = "\\hline\n";
pub const END: &str = "\\hline\n\\end{tabular}\n";

pub fn begin(columns: &[Column]) -> String {
    let letter = |column: &Column| if column.kind == Kind::Number { 'r' } else { 'l' };
    format!("\\begin{{tabular}}{{{}}}\n{RULE}", String::from_iter(columns.iter().map(letter)))
}

pub fn push(buffer: &mut Buffer, text: &str) {
    let mut previous = ' ';
    for character in text.nfc() {
        // Two of these in a row would be set as one dash or quotation mark.
        if character == previous && "-',".contains(character) {
            buffer.push(b"{}");
        }
        if let Some(Spelling { commands, .. }) = spelling(character) {
            // Only xelatex and lualatex have this primitive, and they take the letter as it is.
            let choice =
                format!(r"\ifx\Umathcode\undefined{{}}{commands}\else{{}}{character}\fi{{}}");
            buffer.push(choice.as_bytes());
            previous = character;
            continue;
        }
        let mut bytes = [0; 4];
        buffer.push(match character {
            '&' | '%' | '$' | '#' | '_' | '{' | '}' => {
                bytes[..2].copy_from_slice(&[b'\\', character as u8]);
                &bytes[..2]
            }
            '\\' => br"\textbackslash{}",
            '~' => br"\textasciitilde{}",
            '^' => br"\textasciicircum{}",
            '`' => br"\textasciigrave{}",
            '<' => br"\textless{}",
            '>' => br"\textgreater{}",
            '|' => br"\textbar{}",
            // Of LaTeX's usual fonts, only the typewriter has a straight double quote.
            '"' => br"\texttt{\char34}",
            // At the start of a row, these would belong to the `\\` that ends the one before.
            '[' => b"{[}",
            '*' => b"{*}",
            _ if character.is_control() => b" ",
            _ => character.encode_utf8(&mut bytes).as_bytes(),
        });
        previous = character;
    }
}

/// A note on the first character of `text` that pdflatex cannot set as it is.
pub fn note_on_letters(text: &[u8]) -> Option<Fault> {
    let is_exact = |character| spelling(character).is_some_and(|spelling| spelling.is_exact);
    let letter = text.chars().find(|&character| !is_known(character) && !is_exact(character))?;
    Some(fault!("pdflatex cannot set '{letter}' as it is; xelatex and lualatex can"))
}

/// Whether pdflatex takes a character in its default font encoding, OT1.
fn is_known(character: char) -> bool {
    let is_in_range = character < '\u{180}' || "ȘșȚț–—‘’“”†‡•…€™".contains(character);
    is_in_range && !"«»ÐÞðþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲųſ".contains(character)
}

/// How to write a character for pdflatex, which would stop at it.
struct Spelling {
    commands: String,
    /// False if the best that can be done is a letter without one of its accents, or a `?`.
    is_exact: bool,
}

/// The commands of the encoding T1, which every LaTeX has loaded.
#[rustfmt::skip]
const SYMBOLS: [(char, &str); 14] = [
    ('Ð', "DH"), ('ð', "dh"), ('Þ', "TH"), ('þ', "th"), ('Đ', "DJ"), ('đ', "dj"), ('Ŋ', "NG"),
    ('ŋ', "ng"), ('«', "guillemotleft"), ('»', "guillemotright"), ('‹', "guilsinglleft"),
    ('›', "guilsinglright"), ('„', "quotedblbase"), ('‚', "quotesinglbase"),
];

/// Each combining accent, and its command.
#[rustfmt::skip]
const ACCENTS: [(char, char); 15] = [
    ('\u{300}', '`'), ('\u{301}', '\''), ('\u{302}', '^'), ('\u{303}', '~'), ('\u{304}', '='),
    ('\u{306}', 'u'), ('\u{307}', '.'), ('\u{308}', '"'), ('\u{30a}', 'r'), ('\u{30b}', 'H'),
    ('\u{30c}', 'v'), ('\u{323}', 'd'), ('\u{327}', 'c'), ('\u{328}', 'k'), ('\u{331}', 'b'),
];

/// Returns `None` for a character that pdflatex takes as it is, and for one that is not Latin.
fn spelling(character: char) -> Option<Spelling> {
    if is_known(character) {
        return None;
    }
    if let Some((_, name)) = SYMBOLS.iter().find(|(symbol, _)| *symbol == character) {
        let commands = format!(r"\UseTextSymbol{{T1}}{{\{name}}}");
        return Some(Spelling { commands, is_exact: true });
    }
    let is_latin = matches!(character, ..'\u{370}' | '\u{1e00}'..'\u{1f00}' | 'ﬀ'..='ﬆ');
    let parts = Vec::from_iter(std::iter::once(character).filter(|_| is_latin).nfkd());
    let letters = String::from_iter(parts.iter().filter(|part| part.is_ascii_alphabetic()));
    if letters.is_empty() {
        return is_latin.then(|| Spelling { commands: "?".to_owned(), is_exact: false });
    }
    // TeX cannot put one accent on top of another.
    let accent = parts.iter().find_map(|part| ACCENTS.iter().find(|(accent, _)| accent == part));
    Some(match accent.filter(|_| letters.len() == 1) {
        Some((_, command)) => Spelling {
            commands: format!(r"\UseTextAccent{{T1}}{{\{command}}}{{{letters}}}"),
            is_exact: parts.len() == 2,
        },
        None => Spelling { is_exact: parts.len() == letters.len(), commands: letters },
    })
}
