//! Works out from a header which column holds which quantity, and in what unit. It also decides
//! whether a line is a header at all, or only prose above the table.

use bstr::ByteSlice;

use super::Kind;
use super::quantity::{Quantity, Scale};
use super::title::{self, Naming, Title};
use super::unit::Unit;
use crate::text::fields::{is_among, is_comment};
use crate::text::numerals::number;
use crate::text::table::{Dialect, Field, Header};
use crate::text::{Fault, excerpt, fault, require};

/// A line with one of these words is a sentence and no header, unless tabs or bars cut it into
/// fields.
const FUNCTION_WORDS: &str = "the, and, of, on, each, are, is, were, with, for, from, de, het, \
    en, van, zijn, met, voor, elke";

#[derive(Clone)]
pub struct Columns {
    pub kind: &'static Kind,
    /// The line number of the header, or 0 if there is none.
    pub line: u64,
    pub count: usize,
    /// The position of the column of names.
    pub name: usize,
    /// The columns of values, in the order of the kind's quantities.
    pub values: Vec<Column>,
}

#[derive(Clone)]
pub struct Column {
    pub quantity: &'static Quantity,
    pub position: usize,
    /// How the column's numbers become values, or why they cannot. The fault is raised only if a
    /// value is asked for.
    pub scale: Result<Scale, Fault>,
    /// The unit in its title.
    pub titled: Option<Unit>,
    /// The position of another column that may give this column's unit, row by row.
    units: Option<usize>,
    /// Whether the table has stated its unit anywhere so far.
    pub has_stated_unit: bool,
    /// Whether a value has been taken from it.
    pub is_read: bool,
}

impl Column {
    fn new(quantity: &'static Quantity, position: usize) -> Self {
        let scale = Ok(Scale { unit: quantity.usual_unit, factor: 1.0 });
        Self {
            quantity,
            position,
            scale,
            titled: None,
            units: None,
            has_stated_unit: false,
            is_read: false,
        }
    }

    /// The column whose title names `quantity` best.
    fn find(titles: &[Title], quantity: &'static Quantity, line: u64, kind: &Kind) -> Option<Self> {
        let namings =
            titles.iter().enumerate().filter_map(|(at, title)| Some((at, title.naming(quantity)?)));
        let mut candidates = Vec::from_iter(namings);
        candidates.sort_by_key(|(_, naming)| (!naming.is_exact, naming.rank));
        let (position, best) = candidates.first()?;
        let is_rival = |(_, next): &(usize, Naming)| next.is_exact && next.rank == best.rank;
        let unit = match best.unit.clone() {
            _ if candidates.get(1).is_some_and(is_rival) => {
                Err(fault!("the header has two columns for the {}", quantity.name()))
            }
            Ok(_) if !best.is_exact && !kind.is_needed(quantity) => Err(fault!(
                "the column {} may hold the {}; call it that, or something else",
                excerpt(&titles[*position].0),
                quantity.name()
            )),
            unit => unit,
        };
        Some(
            Self::new(quantity, *position)
                .with_title(best.factor, unit.map_err(|cause| Fault::at(line, cause))),
        )
    }

    fn with_title(self, factor: f64, unit: Result<Option<Unit>, Fault>) -> Self {
        let (titled, usual) =
            (unit.clone().unwrap_or(None), Scale { unit: self.quantity.usual_unit, factor });
        let scale = unit.map(|unit| unit.map_or(usual, |unit| usual.with(unit)));
        Self { scale, titled, has_stated_unit: titled.is_some(), ..self }
    }
}

impl Columns {
    pub fn untitled(kind: &'static Kind) -> Self {
        let quantities = kind.quantities[..kind.untitled].iter().zip(1..);
        let values =
            quantities.map(|(quantity, position)| Column::new(quantity, position)).collect();
        Self { kind, line: 0, count: kind.untitled + 1, name: 0, values }
    }

    /// Reads a line as a header. Returns `None` if it is prose or a row, and a fault if it is meant
    /// as a header but will not do.
    pub fn of(header: &Header, kind: &'static Kind) -> Option<Result<Self, Fault>> {
        let Header { text, dialect, line, .. } = header;
        let is_tabular = b"\t|".contains(&dialect.delimiter);
        let may_be_prose = !is_tabular && (is_comment(text) || *dialect == Dialect::SPACES);
        let is_sentence =
            || text.split(|byte| b" ,;".contains(byte)).any(|word| is_among(word, FUNCTION_WORDS));
        if may_be_prose && is_sentence()
            || dialect.is_spaced() && text.find_byteset("\t|;,").is_some()
            || header.titles.iter().any(|title| number(title).is_some())
        {
            return None;
        }
        let titles = title::all_in(header, kind);
        let columns = Self::of_titles(&titles, *line, kind);
        let name_rank = titles.iter().filter_map(|title| title.name_rank(kind.nouns)).min();
        let is_quantity =
            |title: &&Title| kind.quantities.iter().any(|quantity| title.names_exactly(quantity));
        let signs = titles.iter().filter(is_quantity).count() + usize::from(name_rank.is_some());
        let is_meant = match &columns {
            Ok(_) => !may_be_prose || signs > 1,
            Err(_) if is_comment(text) => {
                titles.len() > 2
                    && (name_rank == Some(0) || signs > 1 && (is_tabular || name_rank.is_some()))
            }
            Err(_) => titles.len() > 2 && signs > 0 || signs > 1,
        };
        is_meant.then_some(columns)
    }

    pub fn of_titles(titles: &[Title], line: u64, kind: &'static Kind) -> Result<Self, Fault> {
        // A summary has its speeds in m/s, and they would be taken for km/h.
        let is_summary = ["impact speed", "best angle"]
            .iter()
            .all(|own| titles.iter().any(|title| title.0 == *own));
        require!(!is_summary, "this is a summary of flights, and no table of {}s", kind.nouns[0]);
        let column = |(&quantity, usual_position): (&&'static Quantity, usize)| {
            // In the usual place, a unit is enough to tell what an unknown title means.
            let by_unit = || {
                let unit =
                    titles.get(usual_position).filter(|_| titles.len() == 3)?.unit_of(quantity)?;
                Some(Column::new(quantity, usual_position).with_title(1.0, Ok(Some(unit))))
            };
            Column::find(titles, quantity, line, kind).or_else(by_unit)
        };
        let values = Vec::from_iter(kind.quantities.iter().zip(1..).filter_map(column));
        if let Some(missing) =
            kind.first_missing(|quantity| values.iter().any(|column| column.quantity == quantity))
        {
            return Err(fault!(
                "the header has no column '{}'; this table needs {}",
                missing.name(),
                kind.required
            ));
        }
        let free =
            (0..titles.len()).filter(|&at| values.iter().all(|column| column.position != at));
        let name = free.min_by_key(|&at| {
            let is_unlikely = titles[at].is_index() || at > values[0].position;
            (titles[at].name_rank(kind.nouns).unwrap_or(u8::MAX), is_unlikely)
        });
        let name = name.ok_or("the header has no column 'name'")?;
        let mut columns = Self { kind, line, count: titles.len(), name, values };
        columns.find_units(titles);
        Ok(columns)
    }

    /// Finds the columns that hold units. One called `speed unit` gives the unit of the speed. One
    /// that is just called `unit` belongs to the column before it, and also to any needed quantity
    /// that its units fit.
    fn find_units(&mut self, titles: &[Title]) {
        for (at, owner) in
            titles.iter().enumerate().filter_map(|(at, title)| Some((at, title.owner_of_units()?)))
        {
            let follows_ours =
                at == self.name + 1 || self.values.iter().any(|column| column.position + 1 == at);
            for column in &mut self.values {
                let may_share =
                    follows_ours && column.units.is_none() && self.kind.is_needed(column.quantity);
                if owner.names_exactly(column.quantity)
                    || owner.0.is_empty() && (column.position + 1 == at || may_share)
                {
                    column.units = Some(at);
                }
            }
        }
    }

    /// The unit that a row gives for one of the values in a column of units.
    pub fn unit_in_row(&self, index: usize, fields: &[Field]) -> Result<Option<Unit>, Fault> {
        let Column { quantity, units, .. } = self.values[index];
        let Some(text) = units.map(|at| fields[at].to_str_lossy()).filter(|text| !text.is_empty())
        else {
            return Ok(None);
        };
        let mut owners = self.values.iter().filter(|other| other.units == units);
        match quantity.unit(&text) {
            Err(_) if owners.any(|other| other.quantity.unit(&text).is_ok()) => Ok(None),
            unit => unit.map(Some),
        }
    }
}
