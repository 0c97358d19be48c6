//! Reads the title of one column: what it holds, and in what unit.

use bstr::ByteSlice;

use super::quantity::Quantity;
use super::unit::Unit;
use crate::text::Fault;

const NAME_TITLES: [&str; 6] = ["name", "naam", "bird", "vogel", "planet", "planeet"];

/// Words that may stand before a title without changing its meaning.
pub const QUALIFIERS: [&str; 13] = [
    "mean",
    "average",
    "avg",
    "volumetric",
    "equatorial",
    "launch",
    "initial",
    "start",
    "gemiddelde",
    "body",
    "bird",
    "planet",
    "planetary",
];

/// These are names of a quantity only with a unit, or with nothing after them: `air pressure` is
/// another column.
const VAGUE_NAMES: [&str; 5] = ["air", "atmos", "lucht", "drag", "v"];

pub struct Title {
    /// In lower case, with spaces between the words however they were joined.
    text: String,
}

/// How a title names a quantity.
pub struct Naming {
    /// Whether it has no other words, as `speed error` has.
    pub is_exact: bool,
    /// Not 1 if it names a stand-in.
    pub factor: f64,
    /// Of several columns for one quantity, the lowest is taken: `radius` before `mean radius`.
    pub rank: usize,
    pub unit: Result<Option<Unit>, Fault>,
}

impl Title {
    pub fn new(field: &[u8]) -> Self {
        let (mut text, mut previous, mut is_in_brackets) = (String::new(), ' ', false);
        for character in field.chars() {
            is_in_brackets |= "([（".contains(character);
            if !is_in_brackets && previous.is_lowercase() && character.is_uppercase() {
                text.push(' ');
            }
            match character {
                '_' | '.' | '\u{a0}' => text.push(' '),
                '（' => text.push('('),
                '）' => text.push(')'),
                _ => text.extend(character.to_lowercase()),
            }
            previous = character;
        }
        Self { text: text.trim().to_owned() }
    }

    /// How well it does as the title of the names, the best lowest. `nouns` say what a row is.
    pub fn name_rank(&self, nouns: [&str; 2]) -> Option<u8> {
        let mut words = self.text.split([' ', '(', '[']).filter(|word| !word.is_empty());
        match (words.next()?, words.next()) {
            ("name" | "naam", None) => Some(0),
            (word, None | Some("name" | "naam")) if nouns.contains(&word) => Some(1),
            (word, _) => NAME_TITLES.contains(&word).then_some(2),
        }
    }

    pub fn naming(&self, quantity: &Quantity) -> Option<Naming> {
        let (mut text, mut rank) = (&*self.text, 0);
        while let Some((word, rest)) = text.split_once([' ', '-'])
            && let Some(position) = QUALIFIERS.iter().position(|it| *it == word)
        {
            (text, rank) = (rest.trim_start(), rank + 1 + position);
        }
        let (factor, rest) = quantity.after_name(text)?;
        let name = &text[..text.len() - rest.len()];
        let rest = rest.trim_matches([' ', ':', '*']);
        let (words, brackets) = rest.split_at(rest.find(['(', '[']).unwrap_or(rest.len()));
        let (bracketed, after) = brackets.split_once([')', ']']).unwrap_or((brackets, ""));
        // A number outside the brackets may be a factor, so it must be understood too.
        let has_number = [words, after.split('[').next()?].concat().contains(char::is_numeric);
        let (is_exact, unit) = match quantity.unit(rest) {
            _ if rest.is_empty() => (true, Ok(None)),
            Ok(unit) => (true, Ok(Some(unit))),
            Err(cause) if brackets.is_empty() || has_number => (words.is_empty(), Err(cause)),
            Err(_) => (words.is_empty(), quantity.unit(&bracketed[1..]).map(Some)),
        };
        // By itself, `atmosphere` heads a column of gases.
        let is_vague = !name.contains(' ')
            && VAGUE_NAMES.iter().any(|it| name == *it || name.starts_with("atmos"));
        let is_other = is_vague
            && (!is_exact && unit.is_err() || name.starts_with("atmos") && rest.is_empty());
        let rank = rank + if factor == 1.0 { 0 } else { 1000 };
        (!is_other).then_some(Naming { is_exact, factor, rank, unit })
    }

    /// The unit in brackets, or after the first word, if it is one of `quantity`.
    pub fn unit_of(&self, quantity: &Quantity) -> Option<Unit> {
        let start = self.text.find(['(', '[']).or(self.text.find([' ', '/']))?;
        quantity.unit(&self.text[start..]).ok().filter(|unit| unit.is_named())
    }
}
