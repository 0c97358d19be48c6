//! A `tabular` that needs no package, in any font encoding.

use super::{Column, Kind};
use crate::text::Buffer;

/// What stands before, between and after the cells of a row.
pub const ROW: [&str; 3] = ["", " & ", " \\\\\n"];
pub const RULE: &str = "\\hline\n";
pub const END: &str = "\\hline\n\\end{tabular}\n";

pub fn begin(columns: &[Column]) -> String {
    let letter = |column: &Column| if column.kind == Kind::Number { 'r' } else { 'l' };
    format!("\\begin{{tabular}}{{{}}}\n{RULE}", String::from_iter(columns.iter().map(letter)))
}

pub fn push(buffer: &mut Buffer, text: &str) {
    let mut previous = ' ';
    for character in text.chars() {
        // Two of these in a row would be set as one dash or quotation mark.
        if character == previous && "-',".contains(character) {
            buffer.push(b"{}");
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
