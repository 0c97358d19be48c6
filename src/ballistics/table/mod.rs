//! Reads tables of birds and of planets, as people save them.

mod header;
mod quantity;
#[cfg(test)]
mod tests;

use std::marker::PhantomData;

use bstr::{BString, ByteSlice};

use self::header::{Columns, LineKind, MOST_QUANTITIES, Quantities};
use super::{Bird, Planet};
use crate::text::fields::{MOST_TITLE_LINES, Separator, is_empty_row};
use crate::text::numerals::{Convention, number};
use crate::text::{Fault, InFile, Input, Wait, plural};

pub const LONGEST_NAME: usize = 1000;
const LONGEST_LINE: usize = 64 << 10;

/// For a table that is held in memory.
const MOST_RECORDS: usize = 100_000;

/// A value for each quantity of a record. The first two are always there.
type Values = [Option<f64>; MOST_QUANTITIES];

/// What a row of a table becomes.
pub trait Record: Clone {
    const QUANTITIES: Quantities;

    fn new(name: BString, values: Values) -> Self;
    fn name(&self) -> &[u8];
}

impl Record for Bird {
    const QUANTITIES: Quantities = &[
        &quantity::SPEED,
        &quantity::ANGLE,
        &quantity::MASS,
        &quantity::DIAMETER,
        &quantity::DRAG_COEFFICIENT,
    ];

    /// Unless the table says otherwise, a bird is a smooth ball of 1 kg and 20 cm.
    fn new(name: BString, [speed, angle, mass, diameter, drag_coefficient]: Values) -> Self {
        Self {
            name,
            speed: speed.unwrap_or_default(),
            angle: angle.unwrap_or_default(),
            mass: mass.unwrap_or(1.0),
            diameter: diameter.unwrap_or(0.2),
            drag_coefficient: drag_coefficient.unwrap_or(0.47),
        }
    }

    fn name(&self) -> &[u8] {
        &self.name
    }
}

impl Record for Planet {
    const QUANTITIES: Quantities =
        &[&quantity::MASS, &quantity::RADIUS, &quantity::AIR_DENSITY, &quantity::DENSITY];

    fn new(name: BString, [mass, radius, air_density, density, _]: Values) -> Self {
        let (mass, radius) = (mass.unwrap_or_default(), radius.unwrap_or_default());
        // Fact sheets give the density of the planet itself, in kg/m³ or in g/cm³. That is no air.
        let own = mass / (4.0 / 3.0 * std::f64::consts::PI * radius * radius * radius);
        let is_air = |density: &f64| {
            [1.0, 1000.0].iter().all(|unit| (density * unit / own - 1.0).abs() > 0.25)
        };
        Self {
            name,
            mass,
            radius,
            air_density: air_density.or(density.filter(is_air)).unwrap_or(0.0),
        }
    }

    fn name(&self) -> &[u8] {
        &self.name
    }
}

pub struct Table<R> {
    input: Input,
    form: Form<R>,
}

/// What the lines so far have shown about those to come.
#[derive(Clone)]
struct Form<R> {
    columns: Columns,
    /// The units that comments since the last row have stated, for any table that follows.
    upcoming: Result<Columns, String>,
    separator: Option<Separator>,
    /// Whether a header or a row has been read.
    has_begun: bool,
    has_header: bool,
    convention: Convention,
    /// What is wrong with the first line, unless a header follows and shows it to be a title.
    doubt: Option<Fault>,
    record: PhantomData<R>,
}

impl<R: Record> Table<R> {
    pub fn new(input: Input) -> Self {
        let form = Form {
            columns: Columns::usual(R::QUANTITIES, 3),
            upcoming: Ok(Columns::usual(R::QUANTITIES, 3)),
            separator: None,
            has_begun: false,
            has_header: false,
            convention: Convention::default(),
            doubt: None,
            record: PhantomData,
        };
        Self { input, form }
    }

    pub fn input(&self) -> &Input {
        &self.input
    }

    /// None at the end, or if the next row is not at hand and `wait` forbids waiting.
    pub fn next_record(&mut self, wait: Wait) -> Result<Option<R>, Fault> {
        // Lines that are put back must leave no trace.
        let mut form = self.form.clone();
        let record = self.input.attempt(wait, |input| {
            while let Some(line) = input.next_line()? {
                match form.read(line.text).map_err(|cause| line.fault(cause)) {
                    Ok(None) => {}
                    Err(fault) if !form.has_begun && line.number <= MOST_TITLE_LINES => {
                        form.doubt.get_or_insert(fault);
                    }
                    read => return form.doubt.clone().map_or(read, Err),
                }
            }
            match &form.doubt {
                Some(fault) => Err(fault.clone()),
                None if form.has_begun => Ok(None),
                None => Err(Fault::new("the input holds no table")),
            }
        })?;
        if record.is_some() || wait == Wait::Yes {
            self.form = form;
        }
        Ok(record)
    }
}

/// All the rows of a table. An error names the file.
pub fn records<R: Record>(input: Input) -> impl Iterator<Item = anyhow::Result<R>> {
    let mut table = Table::new(input);
    std::iter::from_fn(move || {
        table.next_record(Wait::Yes).in_file(table.input().name()).transpose()
    })
}

pub fn all_records<R: Record>(input: Input) -> anyhow::Result<Vec<R>> {
    let name = input.name().to_owned();
    let all: Vec<R> = records(input).take(MOST_RECORDS + 1).collect::<Result<_, _>>()?;
    anyhow::ensure!(
        all.len() <= MOST_RECORDS,
        "{name}: the table is limited to {MOST_RECORDS} rows"
    );
    Ok(all)
}

impl<R: Record> Form<R> {
    fn read(&mut self, text: &[u8]) -> Result<Option<R>, String> {
        if text.len() > LONGEST_LINE {
            return Err("the line is longer than a table's limit of 64 KiB".to_owned());
        }
        // Tables that were joined with `cat` bring their own marks and headers.
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let content = text.trim_ascii();
        let is_hint = content.len() <= 5 && content.to_ascii_lowercase().starts_with(b"sep=");
        if is_hint || is_empty_row(content) {
            return Ok(None);
        }
        if content.starts_with(b"#") || content.starts_with(b"\"#") {
            let comment = content.replacen("#", "", 1);
            let comment = comment.trim_start_with(|c| c == '#' || c == ' ');
            let is_used =
                self.take_unit_row(comment) || self.take_header(comment, LineKind::Comment)?;
            if !is_used && self.separator.is_none() {
                self.columns.take_units_from(comment, R::QUANTITIES)?;
            } else if !is_used
                && let Ok(columns) = &mut self.upcoming
                && let Err(cause) = columns.take_units_from(comment, R::QUANTITIES)
            {
                self.upcoming = Err(cause);
            }
            return Ok(None);
        }
        match self.read_row(text) {
            Ok(record) => {
                self.upcoming = Ok(Columns::usual(R::QUANTITIES, 3));
                Ok(Some(record))
            }
            Err(_) if self.take_unit_row(text) => Ok(None),
            Err(_) if self.take_header(text, LineKind::Plain)? => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    fn take_header(&mut self, text: &[u8], kind: LineKind) -> Result<bool, String> {
        // The units of the lines just above hold on, but not those of a table before this one.
        let earlier =
            if self.separator.is_none() { Ok(self.columns) } else { self.upcoming.clone() };
        let known = *earlier.as_ref().unwrap_or(&self.columns);
        let Some(columns) = Columns::from_header(text, kind, R::QUANTITIES, known)? else {
            return Ok(false);
        };
        earlier?;
        (self.columns, self.separator, self.has_begun) = (columns, None, true);
        (self.has_header, self.convention, self.doubt) = (true, Convention::default(), None);
        Ok(true)
    }

    fn take_unit_row(&mut self, text: &[u8]) -> bool {
        let is_after_header = self.has_header && self.separator.is_none();
        is_after_header
            && Separator::all_in(text)
                .any(|it| self.columns.take_unit_row(&it.split(text), R::QUANTITIES))
    }

    /// A row is split like the one before it. Otherwise the first separator that fits is taken.
    fn read_row(&mut self, text: &[u8]) -> Result<R, String> {
        if let Some(separator @ Separator::Mark(_)) =
            self.separator.filter(|known| known.is_in(text))
        {
            return self.split_row(text, separator);
        }
        let mut first_cause = None;
        for separator in Separator::all_in(text) {
            match self.split_row(text, separator) {
                Ok(record) => {
                    (self.separator, self.has_begun) = (Some(separator), true);
                    return Ok(record);
                }
                Err(cause) => first_cause.get_or_insert(cause),
            };
            // A name may hold a space or a comma by chance, but not a tab. And where columns are
            // aligned, a number at the end of a name must not stand in for a missing field.
            let is_aligned = separator == Separator::Gap && self.separator == Some(separator);
            if separator == Separator::Mark(b'\t')
                || is_aligned && ends_name_with_number(text, self.columns)
            {
                break;
            }
        }
        Err(first_cause.unwrap_or_else(|| self.wrong_count(1)))
    }

    fn split_row(&mut self, text: &[u8], separator: Separator) -> Result<R, String> {
        let mut fields = separator.split(text);
        let mut columns = self.columns;
        // Only between tabs or semicolons can more fields not be the halves of decimal numbers.
        if !self.has_header && matches!(separator, Separator::Mark(b'\t' | b';')) {
            // Extra tabs after a name only align it. Any other empty field is a missing value.
            while fields.pop_if(|field| field.is_empty()).is_some() {}
            if let Some(spare) = fields.get(1..fields.len().saturating_sub(2)) {
                fields.drain(1..1 + spare.iter().take_while(|field| field.is_empty()).count());
            }
            let filled = fields.len();
            if (4..=R::QUANTITIES.len() + 1).contains(&filled) {
                let required = columns.values;
                columns = Columns::usual(R::QUANTITIES, filled);
                columns.values[..2].copy_from_slice(&required[..2]);
            }
        }
        let Columns { count, name, values } = columns;
        while fields.len() > count && fields.pop_if(|field| field.is_empty()).is_some() {}
        if fields.len() > count && separator == Separator::Mark(b'\t') {
            fields.retain(|field| !field.is_empty());
        }
        if fields.len() > count && separator == Separator::Space {
            let words: Vec<_> = fields.drain(name..=name + fields.len() - count).collect();
            if words[1..]
                .iter()
                .any(|word| word.find_byteset(".,").is_some() && number(word).is_some())
            {
                return Err(self.wrong_count(fields.len() + words.len()));
            }
            fields.insert(name, words.join(&b' ').into());
        }
        // An editor that trims lines takes the empty optional fields at the end.
        let is_optional = |position| values[2..].iter().flatten().any(|value| value.0 == position);
        if separator == Separator::Mark(b'\t') && (fields.len()..count).all(is_optional) {
            fields.resize(count.max(fields.len()), Default::default());
        }
        if fields.len() != count {
            return Err(self.wrong_count(fields.len()));
        }
        if fields[name].is_empty() || fields[name].len() > LONGEST_NAME {
            return Err(format!("the name is missing, or longer than {LONGEST_NAME} bytes"));
        }
        let present = || {
            (0..)
                .zip(values.into_iter().zip(R::QUANTITIES))
                .filter_map(|(at, (value, quantity))| Some((at, value?, quantity)))
        };
        let mut convention = self.convention;
        present().for_each(|(_, (position, _), quantity)| {
            convention.learn(quantity.split(&fields[position]).0)
        });
        let mut read = Values::default();
        for (at, (position, unit), quantity) in present() {
            if at < 2 || !fields[position].is_empty() {
                read[at] = Some(quantity.value(&fields[position], unit, &convention)?);
            }
        }
        self.convention = convention;
        Ok(R::new(fields[name].to_vec().into(), read))
    }

    fn wrong_count(&self, found: usize) -> String {
        let (first, second) = (R::QUANTITIES[0].name(), R::QUANTITIES[1].name());
        let (found, count) = (plural(found, "field"), self.columns.count);
        format!(
            "the row has {found}, and the table has {count} columns, with name, {first} and {second}"
        )
    }
}

fn ends_name_with_number(text: &[u8], columns: Columns) -> bool {
    let fields = Separator::Gap.split(text);
    let last_word = fields.get(columns.name).and_then(|name| name.rsplit_str(" ").next());
    last_word.and_then(number).is_some()
}
