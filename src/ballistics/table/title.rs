//! Reads the title of one column: what it holds, and in what unit.

use bstr::ByteSlice;

use super::quantity::{Quantity, without_remarks};
use super::unit::Unit;
use crate::text::Fault;

const NAME_TITLES: [&str; 6] = ["name", "naam", "bird", "vogel", "planet", "planeet"];

/// Words that may stand beside a name without changing its meaning.
pub const QUALIFIERS: [&str; 16] = [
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
    "top",
    "max",
    "maximum",
];

/// The qualifiers that a platform's height may have.
const PLACES: [&str; 3] = ["launch", "initial", "start"];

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
        for character in without_remarks(field).chars() {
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

    /// Whether it heads a column that only counts the rows.
    pub fn is_index(&self) -> bool {
        ["", "#", "id", "nr", "no", "index", "row", "unnamed: 0"].contains(&&*self.text)
    }

    /// For a title such as `speed unit`, the title of what the units are of.
    pub fn owner_of_units(&self) -> Option<Self> {
        let words = ["unit", "units", "eenheid"];
        let rest = words.iter().find_map(|word| self.text.strip_suffix(word))?;
        (rest.is_empty() || rest.ends_with(' ')).then(|| Self { text: rest.trim().to_owned() })
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn naming(&self, quantity: &Quantity) -> Option<Naming> {
        let mut rank = None;
        let text = without_qualifiers(&self.text, &mut rank);
        let (factor, rest) =
            quantity.after_name(text).filter(|_| self.owner_of_units().is_none())?;
        let name = &text[..text.len() - rest.len()];
        let rest = without_qualifiers(rest.trim_matches([' ', ':', '*']), &mut rank);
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
        // As in `max height`, which is how high a bird gets and not where it starts.
        let is_result =
            quantity.name() == "height" && rank.is_some_and(|it| !PLACES.contains(&QUALIFIERS[it]));
        let rank = rank.map_or(0, |it| it + 1) + if factor == 1.0 { 0 } else { 1000 };
        (!is_other && !is_result).then_some(Naming { is_exact, factor, rank, unit })
    }

    /// The unit in brackets, or after the first word, if it is one of `quantity`. A length could
    /// as well be a diameter, so its title must start as `radius` does in most languages.
    pub fn unit_of(&self, quantity: &Quantity) -> Option<Unit> {
        if !quantity.stand_in.0.is_empty() && !self.text.starts_with('r') {
            return None;
        }
        let start = self.text.find(['(', '[']).or(self.text.find([' ', '/']))?;
        quantity.unit(&self.text[start..]).ok().filter(|unit| unit.is_named())
    }
}

/// `text` after its leading qualifiers. `rank` becomes the place of the best in their list.
fn without_qualifiers<'a>(mut text: &'a str, rank: &mut Option<usize>) -> &'a str {
    loop {
        let (word, rest) = text.split_once([' ', '-']).unwrap_or((text, ""));
        let Some(place) = QUALIFIERS.iter().position(|it| *it == word) else { return text };
        (text, *rank) = (rest.trim_start(), Some(rank.map_or(place, |best| best.min(place))));
    }
}
