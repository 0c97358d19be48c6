//! Finds in a header which column is which, and in what unit.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::quantity::Quantity;
use crate::text::fields::Separator;
use crate::text::numerals::number;

/// Those that follow the name in a table without a header. The first two are required.
pub type Quantities = &'static [&'static Quantity];

pub const MOST_QUANTITIES: usize = 5;

#[derive(Clone, Copy)]
pub struct Columns {
    pub count: usize,
    pub name: usize,
    /// For each quantity that is there, its position and the size of its unit.
    pub values: [Option<(usize, f64)>; MOST_QUANTITIES],
}

const NAME_TITLES: [&str; 6] = ["name", "naam", "bird", "vogel", "planet", "planeet"];

/// Words that may stand before a title without changing its meaning.
const QUALIFIERS: [&str; 6] = ["launch", "initial", "start", "mean", "average", "equatorial"];

/// Words that only complete the one before, as in `air density`.
const COMPLEMENTS: [&str; 4] = ["density", "dichtheid", "coefficient", "coeff"];

/// A comment with one of these is a sentence, and no header.
const FUNCTION_WORDS: [&str; 18] = [
    "the", "and", "of", "each", "are", "is", "were", "with", "for", "from", "de", "het", "en",
    "van", "zijn", "met", "voor", "elke",
];

/// A unit in brackets.
static BRACKETED_UNIT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[(\[] *(?:in )?([^)\]]*)[)\]]").expect("the pattern is fixed")
});

/// The title of a column, in lower case.
struct Title {
    word: String,
    /// The other words, which may be a unit.
    tail: String,
    unit: Option<String>,
    is_bracketed: bool,
    has_complement: bool,
}

impl Title {
    fn new(field: &[u8]) -> Self {
        let text = field.to_str_lossy().to_lowercase().replace('（', "(").replace('）', ")");
        let (rest, brackets) = text.split_at(text.find(['(', '[']).unwrap_or(text.len()));
        let mut words =
            rest.split([' ', '_']).filter(|word| !word.is_empty() && !QUALIFIERS.contains(word));
        let first = words.next().unwrap_or_default();
        let (word, after_slash) = first.split_once('/').unwrap_or((first, ""));
        let is_kept = |word: &&str| !matches!(*word, "" | "in") && !COMPLEMENTS.contains(word);
        let tail =
            [after_slash].into_iter().chain(words).filter(is_kept).collect::<Vec<_>>().join("_");
        // A number outside the brackets is a factor, as in `mass (kg) x 1e24`. No unit has one.
        let outside = [&tail, brackets.rsplit([')', ']']).next().unwrap_or_default()];
        let unit = match brackets {
            "" => Some(tail.clone()).filter(|tail| !tail.is_empty()),
            _ if outside.iter().any(|it| it.contains(|c: char| c.is_ascii_digit())) => {
                Some(format!("{tail}{brackets}"))
            }
            _ => Some(unit_in(brackets)),
        };
        let has_complement = COMPLEMENTS.iter().any(|it| rest.contains(it));
        Self {
            word: word.to_owned(),
            tail,
            unit,
            is_bracketed: !brackets.is_empty(),
            has_complement,
        }
    }

    /// How well it does as the title of the names, the best lowest.
    fn name_rank(&self, quantities: Quantities) -> Option<u8> {
        let nouns =
            if quantities[0].name() == "speed" { ["bird", "vogel"] } else { ["planet", "planeet"] };
        match (&*self.word, &*self.tail) {
            ("name" | "naam", "") => Some(0),
            (word, "" | "name" | "naam") if nouns.contains(&word) => Some(1),
            (word, _) => NAME_TITLES.contains(&word).then_some(2),
        }
    }

    fn is(&self, quantity: &Quantity) -> bool {
        // By itself, `atmosphere` heads a column of gases.
        let is_vague =
            self.word.starts_with("atmos") && self.unit.is_none() && !self.has_complement;
        !is_vague
            && [&*self.word, self.word.trim_end_matches('s')]
                .iter()
                .any(|it| quantity.names.contains(it))
    }

    /// As `speed` is, and `speed error` is not.
    fn is_just(&self, quantity: &Quantity) -> bool {
        self.is(quantity) && (self.tail.is_empty() || quantity.unit(&self.tail).is_ok())
    }

    fn has_unit_of(&self, quantity: &Quantity) -> bool {
        self.unit.as_ref().is_some_and(|unit| quantity.unit(unit).is_ok())
    }
}

fn unit_in(brackets: &str) -> String {
    // The usual form needs no pattern, which would take a tenth of a small job to compile.
    let plain = brackets[1..].strip_suffix(')').filter(|it| !it.contains([' ', ')', ']']));
    let matched =
        || Some(BRACKETED_UNIT.captures(brackets.as_bytes())?[1].to_str_lossy().into_owned());
    plain.map(str::to_owned).or_else(matched).unwrap_or_else(|| brackets.to_owned())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Comment,
    Plain,
}

impl Columns {
    /// The name, and then `count - 1` quantities.
    pub fn usual(quantities: Quantities, count: usize) -> Self {
        let column = |at: usize| {
            quantities.get(at).filter(|_| at + 1 < count).map(|it| (at + 1, it.usual_unit()))
        };
        Self { count, name: 0, values: std::array::from_fn(column) }
    }

    /// Takes the units from a row that holds nothing else. False if `fields` is no such row.
    pub fn take_unit_row(
        &mut self,
        fields: &[std::borrow::Cow<[u8]>],
        quantities: Quantities,
    ) -> bool {
        let mut values = self.values;
        let is_nameless = fields.get(self.name).is_some_and(|name| matches!(&**name, b"" | b"-"));
        for (value, quantity) in values.iter_mut().zip(quantities) {
            let Some((position, size)) = value else { continue };
            let text = fields
                .get(*position)
                .map(|field| field.to_str_lossy().to_lowercase())
                .unwrap_or_default();
            match quantity.unit(text.trim_matches(['(', ')', '[', ']'])) {
                Ok(unit) => *size = unit,
                Err(_) if is_nameless && matches!(&*text, "" | "-") => {}
                Err(_) => return false,
            }
        }
        self.values = values;
        true
    }

    /// None if the line is no header, but prose or a row. Where it states no unit for the first
    /// two quantities, they have those of `earlier`.
    pub fn from_header(
        text: &[u8],
        kind: LineKind,
        quantities: Quantities,
        earlier: Self,
    ) -> Result<Option<Self>, String> {
        let Some(separator) = Separator::all_in(text).next() else { return Ok(None) };
        let (is_comment, has_tabs) =
            (kind == LineKind::Comment, separator == Separator::Mark(b'\t'));
        let is_function_word =
            |word: &[u8]| FUNCTION_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
        if is_comment && !has_tabs && text.split(|byte| b" ,;".contains(byte)).any(is_function_word)
        {
            return Ok(None);
        }
        let mut fields = separator.split(text);
        if fields.iter().any(|field| number(field).is_some()) {
            return Ok(None);
        }
        if separator == Separator::Space {
            fields = regroup(&fields, quantities);
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if separator == Separator::Mark(b'\t')
            && fields.iter().filter(|field| !field.is_empty()).count() == 3
        {
            fields.retain(|field| !field.is_empty());
        }
        let titles: Vec<_> = fields.iter().map(|field| Title::new(field)).collect();
        let ranked =
            (0..titles.len()).filter_map(|at| Some((titles[at].name_rank(quantities)?, at)));
        let name = ranked.min().map(|(_, at)| at);
        let exact = |quantity: &Quantity| titles.iter().position(|title| title.is_just(quantity));
        let [first, second] = [0, 1].map(|index| {
            let by_title = exact(quantities[index])
                .or(titles.iter().position(|title| title.is(quantities[index])));
            // In the usual place, a unit is enough to tell what an unknown title means.
            let is_in_place = titles.len() == 3 && titles[index + 1].has_unit_of(quantities[index]);
            by_title.or((is_in_place && titles[index + 1].word != "diameter").then_some(index + 1))
        });
        let has_quantity = quantities.iter().any(|quantity| exact(quantity).is_some());
        let is_meant_as_header = match kind {
            LineKind::Plain => name.is_some() || first.or(second).is_some(),
            LineKind::Comment if titles.iter().any(|it| it.name_rank(quantities) == Some(0)) => {
                true
            }
            LineKind::Comment => has_quantity && (has_tabs || name.is_some()),
        };
        let (first, second) = match (first, second) {
            _ if is_comment && titles.len() < 3 => return Ok(None),
            (Some(first), Some(second)) => (first, second),
            _ if titles.len() >= 3 && is_meant_as_header => {
                let missing = quantities[usize::from(first.is_some())].name();
                let (first, second) = (quantities[0].name(), quantities[1].name());
                return Err(format!(
                    "the header has no column '{missing}'; this table needs name, {first} and {second}"
                ));
            }
            _ => return Ok(None),
        };
        let column = |position: usize, quantity: &Quantity, unstated: f64| {
            if titles.iter().filter(|title| title.is_just(quantity)).count() > 1 {
                return Err(format!("the header has two columns for the {}", quantity.name()));
            }
            let unit =
                titles[position].unit.as_ref().map(|unit| quantity.unit(unit)).transpose()?;
            Ok((position, unit.unwrap_or(unstated)))
        };
        let mut values = [None; MOST_QUANTITIES];
        for (at, quantity) in quantities.iter().enumerate() {
            let position = [first, second].get(at).copied().or(exact(quantity));
            let unstated =
                earlier.values[at].filter(|_| at < 2).map_or(quantity.usual_unit(), |it| it.1);
            values[at] =
                position.map(|position| column(position, quantity, unstated)).transpose()?;
        }
        let name = name.or_else(|| {
            (0..titles.len()).find(|&other| values.iter().flatten().all(|value| value.0 != other))
        });
        Ok(Some(Self {
            count: titles.len(),
            name: name.ok_or("the header has no column 'name'")?,
            values,
        }))
    }

    /// Honours `speed (m/s)` and `speed in m/s` in a comment that is prose.
    pub fn take_units_from(
        &mut self,
        comment: &[u8],
        quantities: Quantities,
    ) -> Result<(), String> {
        let comment = comment.replace(",", " ").replace(";", " ").replace(":", " ");
        let fields =
            regroup(&Separator::Space.split(comment.trim_end_with(|c| c == '.')), quantities);
        for title in fields.iter().map(|field| Title::new(field)) {
            for ((_, size), quantity) in self.values.iter_mut().flatten().zip(quantities) {
                let Some(unit) = title.unit.as_ref().filter(|_| title.is(quantity)) else {
                    continue;
                };
                // Other words after `in` need not be meant as a unit.
                let is_meant = title.is_bracketed || unit.contains('/') || unit == "knots";
                if is_meant || title.has_unit_of(quantity) {
                    *size = quantity.unit(unit)?;
                }
            }
        }
        Ok(())
    }
}

fn is_complement(title: &[u8], word: &str) -> bool {
    COMPLEMENTS.contains(&word)
        && [&b"air"[..], b"lucht", b"drag"].iter().any(|it| title.eq_ignore_ascii_case(it))
}

/// Joins words that are separated by single spaces into titles: a unit goes with the word before.
fn regroup<'a>(
    words: &[std::borrow::Cow<[u8]>],
    quantities: Quantities,
) -> Vec<std::borrow::Cow<'a, [u8]>> {
    let mut titles: Vec<Vec<u8>> = Vec::new();
    let mut is_open = false;
    for word in words {
        let lower = word.to_str_lossy().to_lowercase();
        let is_unit =
            lower.starts_with(['(', '[']) || quantities.iter().any(|it| it.unit(&lower).is_ok());
        match titles.last_mut() {
            Some(title) if is_open || is_unit || lower == "in" || is_complement(title, &lower) => {
                title.extend([b" ", &**word].concat())
            }
            _ => titles.push(word.to_vec()),
        }
        let title = titles.last().map_or(&[][..], Vec::as_slice);
        let is_in_brackets = title.rfind_byteset("([") > title.rfind_byteset(")]");
        is_open = is_in_brackets || lower == "in" || QUALIFIERS.contains(&lower.as_str());
    }
    titles.into_iter().map(Into::into).collect()
}
