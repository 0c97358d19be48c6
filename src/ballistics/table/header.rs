//! Finds in a header which column is which, and in what unit.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::quantity::Quantity;
use super::title::{Naming, QUALIFIERS, Title};
use super::unit::Unit;
use super::{Kind, MOST_QUANTITIES};
use crate::text::fields::Separator;
use crate::text::numerals::number;
use crate::text::{Fault, excerpt, fault};

/// Words that only complete the one before, as in `air density`.
const COMPLEMENTS: [&str; 4] = ["density", "dichtheid", "coefficient", "coeff"];

/// A comment with one of these is a sentence, and no header.
const FUNCTION_WORDS: [&str; 18] = [
    "the", "and", "of", "each", "are", "is", "were", "with", "for", "from", "de", "het", "en",
    "van", "zijn", "met", "voor", "elke",
];

#[derive(Clone, Copy)]
pub struct Columns {
    pub count: usize,
    pub name: usize,
    /// The position of each quantity that is there.
    pub values: [Option<usize>; MOST_QUANTITIES],
    /// The position of a column that may hold its unit, row by row.
    pub units: [Option<usize>; MOST_QUANTITIES],
}

pub struct Header {
    pub columns: Columns,
    /// For each quantity: the factor of a stand-in, and the unit if the title has one.
    pub scales: [(f64, Option<Unit>); MOST_QUANTITIES],
    /// Why a column that seems to hold a quantity is not used.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Comment,
    Plain,
}

impl Columns {
    /// The name, and then `count - 1` quantities.
    pub fn usual(count: usize) -> Self {
        Self {
            count,
            name: 0,
            values: std::array::from_fn(|at| Some(at + 1).filter(|&it| it < count)),
            units: [None; MOST_QUANTITIES],
        }
    }

    /// A column `speed unit` is that of the speed. One that is just called `unit` is that of the
    /// column before it, or of a required quantity if it fits that.
    fn find_units(&mut self, titles: &[Title], kind: &Kind) {
        for (at, title) in titles.iter().enumerate().skip(1) {
            let Some(owner) = title.owner_of_units() else { continue };
            let before = self.values.iter().position(|it| *it == Some(at - 1));
            for (index, quantity) in kind.quantities.iter().enumerate() {
                let is_owner = match before {
                    _ if !owner.is_empty() => owner.naming(quantity).is_some_and(|it| it.is_exact),
                    Some(before) => index == before || index < 2 && self.units[index].is_none(),
                    None => index < 2 && at - 1 == self.name,
                };
                if is_owner {
                    self.units[index] = Some(at);
                }
            }
        }
    }

    /// The unit that a row gives for a quantity in a column of units.
    pub fn unit_in_row(
        &self,
        index: usize,
        fields: &[Cow<[u8]>],
        kind: &Kind,
    ) -> Result<Option<Unit>, Fault> {
        let Some(at) = self.units[index].filter(|&at| !fields[at].is_empty()) else {
            return Ok(None);
        };
        let text = fields[at].to_str_lossy();
        let mut owners = kind.quantities.iter().zip(self.units).filter(|it| it.1 == Some(at));
        match kind.quantities[index].unit(&text) {
            Err(_) if owners.any(|(other, _)| other.unit(&text).is_ok()) => Ok(None),
            unit => unit.map(Some),
        }
    }

    /// The units in a row that holds nothing else. None if `fields` is no such row.
    pub fn unit_row(
        &self,
        fields: &[Cow<[u8]>],
        kind: &Kind,
    ) -> Option<[Option<Unit>; MOST_QUANTITIES]> {
        let is_blank = |at: usize| fields.get(at).is_none_or(|it| matches!(&**it, b"" | b"-"));
        let mut units = [None; MOST_QUANTITIES];
        for ((unit, position), quantity) in units.iter_mut().zip(self.values).zip(kind.quantities) {
            let Some(position) = position else { continue };
            *unit =
                quantity.unit(&fields.get(position).map_or("".into(), |it| it.to_str_lossy())).ok();
            if unit.is_none()
                && !(is_blank(self.name) && self.name < fields.len() && is_blank(position))
            {
                return None;
            }
        }
        Some(units)
    }
}

impl Header {
    /// None if the line is no header, but prose or a row.
    pub fn read(text: &[u8], line: LineKind, kind: &Kind) -> Result<Option<Self>, Fault> {
        let Some(separator) = Separator::all_in(text).next() else { return Ok(None) };
        let is_tabular = matches!(separator, Separator::Mark(b'\t') | Separator::Bars);
        let is_function_word =
            |word: &[u8]| FUNCTION_WORDS.iter().any(|it| word.eq_ignore_ascii_case(it.as_bytes()));
        let is_prose =
            !is_tabular && text.split(|byte| b" ,;".contains(byte)).any(is_function_word);
        let mut fields = separator.split(text);
        if separator == Separator::Space {
            fields = regroup(&fields, kind);
        }
        if line == LineKind::Comment && is_prose || fields.iter().any(|it| number(it).is_some()) {
            return Ok(None);
        }
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        if separator == Separator::Mark(b'\t')
            && fields.iter().filter(|it| !it.is_empty()).count() == 3
        {
            // Extra tabs only align the titles, but a first column may have none.
            let is_name = |field: &Cow<[u8]>| Title::new(field).name_rank(kind.nouns).is_some();
            if !fields[0].is_empty() || fields.iter().any(is_name) {
                fields.retain(|field| !field.is_empty());
            }
        }
        Self::of_fields(&fields, line, is_tabular, kind)
    }

    pub fn of_fields(
        fields: &[Cow<[u8]>],
        line: LineKind,
        is_tabular: bool,
        kind: &Kind,
    ) -> Result<Option<Self>, Fault> {
        let titles: Vec<_> = fields.iter().map(|field| Title::new(field)).collect();
        // Its speeds are in m/s, and would be taken for km/h.
        if [&b"impact_speed"[..], b"best_angle"].iter().all(|it| fields.contains(&Cow::from(*it))) {
            return Err(fault!("this is a summary of flights, and no table of {}s", kind.nouns[0]));
        }
        let mut candidates: Vec<_> =
            kind.quantities.iter().map(|it| candidates(&titles, it)).collect();
        let has_quantity = candidates.iter().flatten().any(|(_, naming)| naming.is_exact);
        let is_quantity =
            |at: usize| candidates.iter().flatten().any(|it| it.0 == at && it.1.is_exact);
        let ranked =
            (0..titles.len()).filter_map(|at| Some((titles[at].name_rank(kind.nouns)?, at)));
        let name = ranked.filter(|&(_, at)| !is_quantity(at)).min();
        // In the usual place, a unit is enough to tell what an unknown title means.
        for index in (0..2).filter(|_| titles.len() == 3) {
            if let Some(unit) = titles[index + 1].unit_of(kind.quantities[index])
                && candidates[index].is_empty()
            {
                let naming = Naming { is_exact: false, factor: 1.0, rank: 0, unit: Ok(Some(unit)) };
                candidates[index].push((index + 1, naming));
            }
        }
        let missing = candidates[..2].iter().filter(|it| it.is_empty()).count();
        let is_meant_as_header = match line {
            LineKind::Plain => name.is_some() || missing < 2,
            LineKind::Comment => {
                matches!(name, Some((0, _))) || has_quantity && (is_tabular || name.is_some())
            }
        };
        if titles.len() < 3 && (line == LineKind::Comment || missing > 0)
            || missing > 0 && !is_meant_as_header
        {
            return Ok(None);
        }

        let columns = Columns { count: titles.len(), ..Columns::usual(0) };
        let mut header =
            Self { columns, scales: [(1.0, None); MOST_QUANTITIES], notes: Vec::new() };
        for (index, (candidates, quantity)) in candidates.iter().zip(kind.quantities).enumerate() {
            match &candidates[..] {
                [] if index < 2 => {
                    return Err(fault!(
                        "the header has no column '{}'; this table needs {}",
                        quantity.name(),
                        kind.required()
                    ));
                }
                [] => {}
                [(_, best), (_, next), ..] if next.is_exact && next.rank == best.rank => {
                    return Err(fault!("the header has two columns for the {}", quantity.name()));
                }
                [(position, naming), ..] if index < 2 || naming.is_exact => {
                    header.columns.values[index] = Some(*position);
                    header.scales[index] = (naming.factor, naming.unit.clone()?);
                }
                [(position, naming), ..] => {
                    let why =
                        naming.unit.clone().err().unwrap_or_else(|| {
                            fault!("call it '{}' if it is that", quantity.name())
                        });
                    header.notes.push(format!(
                        "the column {} is not used: {why}",
                        excerpt(&*fields[*position])
                    ));
                }
            }
        }
        let free = (0..titles.len()).filter(|&at| !header.columns.values.contains(&Some(at)));
        let name = name.map(|(_, at)| at).or_else(|| {
            free.min_by_key(|&at| {
                (titles[at].is_index() || Some(at) > header.columns.values[0], at)
            })
        });
        header.columns.name = name.ok_or("the header has no column 'name'")?;
        header.columns.find_units(&titles, kind);
        Ok(Some(header))
    }
}

/// The columns that name `quantity`, the best first.
fn candidates(titles: &[Title], quantity: &Quantity) -> Vec<(usize, Naming)> {
    let namings = titles.iter().enumerate().filter_map(|(at, it)| Some((at, it.naming(quantity)?)));
    let mut candidates: Vec<_> = namings.collect();
    candidates.sort_by_key(|(_, naming)| (!naming.is_exact, naming.rank));
    candidates
}

fn is_complement(title: &[u8], word: &str) -> bool {
    COMPLEMENTS.contains(&word)
        && [&b"air"[..], b"lucht", b"drag"].iter().any(|it| title.eq_ignore_ascii_case(it))
}

/// Joins words that are separated by single spaces into titles: a unit goes with the word before.
fn regroup<'a>(words: &[Cow<[u8]>], kind: &Kind) -> Vec<Cow<'a, [u8]>> {
    let mut titles: Vec<Vec<u8>> = Vec::new();
    let mut is_open = false;
    for word in words {
        let lower = word.to_str_lossy().to_lowercase();
        let is_joint = matches!(&*lower, "in" | "per");
        let is_unit =
            lower.starts_with(['(', '[']) || number(word).is_none() && kind.is_unit(&lower);
        let completes_unit = |title: &[u8]| {
            let last = title.rsplit_str(" ").next().unwrap_or_default().to_str_lossy();
            kind.is_unit(&format!("{last} {lower}"))
        };
        match titles.last_mut() {
            Some(title)
                if is_open
                    || is_unit
                    || is_joint
                    || is_complement(title, &lower)
                    || completes_unit(title) =>
            {
                title.extend([b" ", &**word].concat())
            }
            _ => titles.push(word.to_vec()),
        }
        let title = titles.last().map_or(&[][..], Vec::as_slice);
        let is_in_brackets = title.rfind_byteset("([") > title.rfind_byteset(")]");
        let is_qualifier =
            QUALIFIERS.contains(&&*lower) && Title::new(word).name_rank(kind.nouns).is_none();
        is_open = is_in_brackets || is_joint || is_qualifier;
    }
    titles.into_iter().map(Into::into).collect()
}
