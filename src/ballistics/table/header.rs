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

/// A unit in brackets.
static BRACKETED_UNIT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)[(\[] *(?:in )?([^)\]]*)[)\]]").expect("the pattern is fixed")
});

/// The title of a column, in lower case.
struct Title {
    word: String,
    unit: Option<String>,
}

impl Title {
    fn new(field: &[u8]) -> Self {
        let text = field.to_str_lossy().to_lowercase().replace('（', "(").replace('）', ")");
        let mut rest = text.as_str();
        let mut bracketed = None;
        if let Some(start) = text.find(['(', '[']) {
            // The usual form needs no pattern, which would take a tenth of a small job to compile.
            let plain =
                text[start + 1..].strip_suffix(')').filter(|it| !it.contains([' ', ')', ']']));
            let unit = plain.map(str::to_owned).or_else(|| {
                Some(BRACKETED_UNIT.captures(text.as_bytes())?[1].to_str_lossy().into_owned())
            });
            (rest, bracketed) =
                (&text[..start], Some(unit.unwrap_or_else(|| text[start..].to_owned())));
        }
        let mut words =
            rest.split([' ', '_']).filter(|word| !word.is_empty() && !QUALIFIERS.contains(word));
        let word = words.next().unwrap_or_default().to_owned();
        let tail = words
            .filter(|word| *word != "in" && !COMPLEMENTS.contains(word))
            .collect::<Vec<_>>()
            .join("_");
        Self { word, unit: bracketed.or((!tail.is_empty()).then_some(tail)) }
    }

    fn is_name(&self) -> bool {
        NAME_TITLES.contains(&self.word.as_str())
    }

    fn is(&self, quantity: &Quantity) -> bool {
        quantity.names.contains(&self.word.as_str())
    }

    fn has_unit_of(&self, quantity: &Quantity) -> bool {
        self.unit.as_ref().is_some_and(|unit| quantity.unit(unit).is_ok())
    }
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
        let is_nameless = fields.get(self.name).is_some_and(|name| name.is_empty());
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

    /// None if the line is no header, but prose or a row.
    pub fn from_header(
        text: &[u8],
        kind: LineKind,
        quantities: Quantities,
    ) -> Result<Option<Self>, String> {
        let Some(separator) = Separator::all_in(text).next() else { return Ok(None) };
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
        let name = titles.iter().position(Title::is_name);
        let [first, second] = [0, 1].map(|index| {
            let by_title = titles.iter().position(|title| title.is(quantities[index]));
            // In the usual place, a unit is enough to tell what an unknown title means.
            let is_in_place = titles.len() == 3 && titles[index + 1].has_unit_of(quantities[index]);
            by_title.or((is_in_place && titles[index + 1].word != "diameter").then_some(index + 1))
        });
        let is_tabular = kind == LineKind::Plain || separator == Separator::Mark(b'\t');
        let (first, second) = match (first, second) {
            (Some(first), Some(second)) if is_tabular || name.is_some() => (first, second),
            (Some(1), Some(2)) if titles.len() == 3 => (1, 2),
            (Some(_), Some(_)) => return Ok(None),
            _ if titles.len() >= 3
                && is_tabular
                && (name.is_some() || first.or(second).is_some()) =>
            {
                let missing = quantities[usize::from(first.is_some())].name();
                let (first, second) = (quantities[0].name(), quantities[1].name());
                return Err(format!(
                    "the header has no column '{missing}'; this table needs name, {first} and {second}"
                ));
            }
            _ => return Ok(None),
        };
        let column = |position: usize, quantity: &Quantity| {
            if titles.iter().filter(|title| title.is(quantity)).count() > 1 {
                return Err(format!("the header has two columns for the {}", quantity.name()));
            }
            let unit =
                titles[position].unit.as_ref().map(|unit| quantity.unit(unit)).transpose()?;
            Ok((position, unit.unwrap_or(quantity.usual_unit())))
        };
        let mut values = [None; MOST_QUANTITIES];
        for (at, quantity) in quantities.iter().enumerate() {
            let position = [first, second]
                .get(at)
                .copied()
                .or(titles.iter().position(|title| title.is(quantity)));
            values[at] = position.map(|position| column(position, quantity)).transpose()?;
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
    pub fn take_units_from(&mut self, comment: &[u8], quantities: Quantities) {
        let comment = comment.replace(",", " ").replace(";", " ").replace(":", " ");
        let fields =
            regroup(&Separator::Space.split(comment.trim_end_with(|c| c == '.')), quantities);
        for title in fields.iter().map(|field| Title::new(field)) {
            for ((_, size), quantity) in self.values.iter_mut().flatten().zip(quantities) {
                if let Some(Ok(unit)) = title
                    .unit
                    .as_ref()
                    .filter(|_| title.is(quantity))
                    .map(|unit| quantity.unit(unit))
                {
                    *size = unit;
                }
            }
        }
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
