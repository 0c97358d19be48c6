//! Finds what a comment or a title says about units.

use bstr::ByteSlice;

use super::quantity::Quantity;
use super::title::QUALIFIERS;
use super::unit::{Dimension, Unit};
use super::{Kind, MOST_QUANTITIES};
use crate::text::numerals::number;
use crate::text::{Fault, excerpt};

/// As in `kilograms per cubic metre`, with a power of ten in front.
const LONGEST_UNIT: usize = 6;

/// Words that may stand between a quantity and its unit, or make a sentence of units alone.
const FILLERS: [&str; 33] = [
    "in",
    "is",
    "are",
    "were",
    "was",
    "all",
    "the",
    "of",
    "each",
    "and",
    "given",
    "measured",
    "stated",
    "expressed",
    "listed",
    "below",
    "here",
    "value",
    "values",
    "column",
    "unit",
    "units",
    "everything",
    "bird",
    "birds",
    "planet",
    "planets",
    "zijn",
    "alle",
    "alles",
    "en",
    "gemeten",
    "eenheden",
];

/// After `in`, these show that no unit follows: `speeds in this table`.
const DETERMINERS: [&str; 12] =
    ["the", "this", "these", "that", "a", "my", "our", "each", "order", "de", "het", "deze"];

#[derive(Clone)]
pub enum Statement {
    /// As in `speeds in m/s`. The factor is that of a stand-in.
    Unit(f64, Unit),
    /// As in `speed (furlongs/h)`, with the cause.
    Unknown(Fault),
    /// Words that may be meant as its unit, and the size that they would give it if that is known.
    Hint(String, Option<f64>),
}

/// What a line says of each quantity.
pub fn statements(line: &[u8], kind: &Kind) -> [Option<Statement>; MOST_QUANTITIES] {
    let text = line.to_str_lossy().to_lowercase().replace(['(', '[', '（'], " ( ");
    let text =
        text.replace([')', ']', '）'], " ) ").replace([':', '='], " : ").replace([',', ';'], " , ");
    let words: Vec<_> =
        text.split_whitespace().map(|it| it.trim_matches(['.', '"', '*'])).collect();
    std::array::from_fn(|index| {
        let quantity = kind.quantities.get(index)?;
        let named = (0..words.len()).filter_map(|at| {
            let statement = after_name(&words[at..], quantity)?;
            match statement {
                _ if at == 0 || may_lead_name(words[at - 1], kind) => Some(statement),
                Statement::Unit(_, unit) => {
                    let words = excerpt(words[at - 1..=at].join(" "));
                    Some(Statement::Hint(format!("the unit of {words}"), Some(unit.size_or(1.0))))
                }
                _ => None,
            }
        });
        // A unit without a name is only taken for one of the two required quantities.
        let statement = (named.min_by_key(|it| matches!(it, Statement::Hint(..))))
            .or_else(|| without_name(&words, quantity, kind).filter(|_| index < 2))?;
        Some(match (conversion(&words, quantity), statement) {
            (Some((words, size)), Statement::Hint(..)) => Statement::Hint(words, Some(size)),
            (Some((words, _)), _) => Statement::Hint(words, None),
            (None, statement) => statement,
        })
    })
}

/// Whether a name after this word is still that of our quantity, as it is not in `wind speed`.
fn may_lead_name(word: &str, kind: &Kind) -> bool {
    [&FILLERS[..], &DETERMINERS, &QUALIFIERS, &["its", "their", "with", "hun", "met"]]
        .iter()
        .any(|list| list.contains(&word))
        || !word.contains(char::is_alphabetic)
        || kind.is_unit(word)
}

/// The new unit and its size, in a line such as `was in mph, now km/h`. Neither unit is obeyed.
fn conversion(words: &[&str], quantity: &Quantity) -> Option<(String, f64)> {
    (0..words.len())
        .filter(|&at| ["now", "to", "into", "nu", "naar"].contains(&words[at]))
        .find_map(|at| {
            let rest = &words[at + 1..];
            let rest = rest.strip_prefix(&["in"]).unwrap_or(rest);
            let (unit, length) = leading_unit(rest, quantity).filter(|it| it.0.is_named())?;
            Some((excerpt(rest[..length].join(" ")), unit.size_or(1.0)))
        })
}

/// The longest run of words at the start that is a unit, and its length.
fn leading_unit(words: &[&str], quantity: &Quantity) -> Option<(Unit, usize)> {
    let clause =
        words.iter().take(LONGEST_UNIT).take_while(|it| ![",", "(", ")", ":"].contains(it)).count();
    let unit = |length| Some((quantity.dimension.unit(&words[..length].join(" "))?, length));
    // In `miles per fortnight` and `m / day`, the first word is not the unit.
    (1..=clause)
        .rev()
        .find_map(unit)
        .filter(|&(_, length)| !matches!(words.get(length), Some(&("per" | "/"))))
}

fn after_name(words: &[&str], quantity: &Quantity) -> Option<Statement> {
    let start = words[..words.len().min(2)].join(" ");
    let (factor, rest) =
        quantity.after_name(&start).filter(|_| quantity.dimension != Dimension::None)?;
    if let Some(unit) = rest.split(' ').next().and_then(|joined| quantity.dimension.unit(joined)) {
        return Some(Statement::Unit(factor, unit));
    }
    let words = &words[1 + usize::from(rest.is_empty() && words.len() > 1)..];
    let is_filler = |word: &&&str| FILLERS.contains(word) || ["(", ":"].contains(word);
    let (lead, words) = words.split_at(words.iter().take_while(is_filler).count());
    if let Some((unit, _)) = leading_unit(words, quantity) {
        return Some(Statement::Unit(factor, unit));
    }
    let is_bracketed = lead.contains(&"(");
    if lead.ends_with(&["(", "in"]) && words.first() == Some(&")") || lead.ends_with(&["in", "in"])
    {
        return quantity.dimension.unit("in").map(|unit| Statement::Unit(factor, unit));
    }
    let phrase: Vec<_> =
        words.iter().copied().take_while(|it| ![",", ")", "and"].contains(it)).collect();
    let has_ratio = phrase.iter().take(2).any(|word| word.contains('/') || *word == "per");
    let is_after_in =
        lead.last().is_some_and(|it| ["in", "of"].contains(it)) && lead.contains(&"in");
    match phrase[..] {
        [] => None,
        [first, _, ..] if number(first.as_bytes()).is_some() => None,
        _ if !(is_bracketed || is_after_in || has_ratio && lead.contains(&":")) => None,
        [first, ..]
            if has_ratio
                || is_bracketed && phrase.len() == 1 && number(first.as_bytes()).is_none() =>
        {
            quantity.unit(&phrase.join(" ")).err().map(Statement::Unknown)
        }
        [first, ..] if DETERMINERS.contains(&first) || number(first.as_bytes()).is_some() => None,
        _ => Some(Statement::Hint(excerpt(phrase.join(" ")), None)),
    }
}

/// A line of nothing but units states them. In any other, a unit is a hint, unless it follows a
/// number as in `a swift reaches 110 mph`.
fn without_name(words: &[&str], quantity: &Quantity, kind: &Kind) -> Option<Statement> {
    let is_plain = |at: usize| {
        words[at].len() > 1
            && words[at] != "in"
            && (at == 0 || number(words[at - 1].as_bytes()).is_none())
    };
    if words.contains(&"si") && quantity.dimension != Dimension::Angle {
        return Some(Statement::Hint("'SI'".to_owned(), Some(1.0)));
    }
    let mut units = (0..words.len())
        .filter(|&at| is_plain(at))
        .filter_map(|at| Some((at, leading_unit(&words[at..], quantity)?)));
    let (start, (unit, length)) = units.find(|(_, (unit, _))| unit.is_named())?;
    let is_idle = |word: &&str| {
        FILLERS.contains(word) || !word.contains(char::is_alphanumeric) || kind.is_unit(word)
    };
    Some(match words[..start].iter().chain(&words[start + length..]).all(is_idle) {
        true => Statement::Unit(1.0, unit),
        false => Statement::Hint(
            excerpt(words[start..start + length].join(" ")),
            Some(unit.size_or(1.0)),
        ),
    })
}
