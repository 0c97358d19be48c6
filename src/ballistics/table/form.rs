//! Reads a table line by line, and keeps what the lines so far have shown about those to come.

use std::borrow::Cow;

use bstr::ByteSlice;

use super::header::{Columns, Header, LineKind};
use super::prose::{self, Statement};
use super::quantity::Scale;
use super::record::Values;
use super::{Kind, LONGEST_LINE, LONGEST_NAME, MOST_QUANTITIES, Record, row};
use crate::text::fields::{
    MOST_TITLE_LINES, Separator, is_comment, is_empty_row, is_fence, is_missing, is_rule,
    names_a_total,
};
use crate::text::numerals::Convention;
use crate::text::{Fault, Input, Line, excerpt};

/// Rows that sum up the others, but could be meant to fly.
const AVERAGES: [&str; 5] = ["average", "mean", "median", "gemiddeld", "gemiddelde"];

const MOST_LINES_FORESEEN: u64 = 200;

type Row<'a> = (Separator, row::Fields<'a>, Columns);

#[derive(Clone)]
pub struct Form {
    kind: &'static Kind,
    header: Option<Columns>,
    scales: [Scale; MOST_QUANTITIES],
    /// What the lines since the last row have said of each unit, and where.
    said: [Option<(u64, Statement)>; MOST_QUANTITIES],
    /// That of the rows under this header, once there is one.
    separator: Option<Separator>,
    has_rows: bool,
    convention: Convention,
    /// What is wrong with the first line, unless a header follows and shows it to be a title.
    doubt: Option<Fault>,
    /// One doubtful row is enough to question the units of a table.
    has_doubted_values: bool,
    pub notes: Vec<Fault>,
    /// The first line that holds more than the names, the quantities and their titles.
    pub prose: Option<u64>,
}

impl Form {
    pub fn new(kind: &'static Kind) -> Self {
        Self {
            kind,
            header: None,
            scales: usual_scales(kind),
            said: Default::default(),
            separator: None,
            has_rows: false,
            convention: Convention::default(),
            doubt: None,
            has_doubted_values: false,
            notes: Vec::new(),
            prose: None,
        }
    }

    fn has_begun(&self) -> bool {
        self.has_rows || self.header.is_some()
    }

    pub fn read<R: Record>(&mut self, line: Line) -> Result<Option<R>, Fault> {
        if line.text.len() > LONGEST_LINE {
            return Err(line.fault("the line is longer than a table's limit of 64 KiB"));
        }
        // Tables that were joined with `cat` bring their own marks and headers.
        let text = line.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line.text);
        let content = text.trim_ascii();
        let is_hint = content.len() <= 5 && content.to_ascii_lowercase().starts_with(b"sep=");
        if is_hint || is_empty_row(content) || is_rule(content) || is_fence(content) {
            return Ok(None);
        }
        let outcome = if is_comment(content) || content.starts_with(b"\"#") {
            let comment = content.replacen("#", "", 1);
            let text = comment.trim_start_with(|c| c == '#' || c == ' ');
            self.read_heading(Line { text, ..line }, LineKind::Comment).map(drop)
        } else {
            match self.split_row(text) {
                Ok(_) if let Some(doubt) = self.doubt.take() => return Err(doubt),
                Ok((separator, fields, columns)) => {
                    let record = self.record(&fields, columns, |_| line.number);
                    self.separator = Some(separator);
                    return record;
                }
                Err(cause) => self
                    .read_heading(Line { text, ..line }, LineKind::Plain)
                    .and_then(|is_used| is_used.then_some(()).ok_or(cause)),
            }
        };
        match outcome.map_err(|cause| line.fault(cause)) {
            Ok(()) => {}
            Err(fault) if !self.has_begun() && line.number <= MOST_TITLE_LINES => {
                self.doubt.get_or_insert(fault);
            }
            Err(fault) => return Err(self.doubt.take().unwrap_or(fault)),
        }
        Ok(None)
    }

    /// At the end of the input.
    pub fn finish(&mut self) -> Result<(), Fault> {
        self.doubt.take().map_or(Ok(()), Err)?;
        if !self.has_begun() {
            return Err(Fault::new("the input holds no table"));
        }
        let before = self.scales;
        let lines = self.said.each_ref().map(|said| said.as_ref().map_or(0, |it| it.0));
        self.apply_what_was_said()?;
        match (0..MOST_QUANTITIES)
            .find(|&at| self.separator.is_some() && self.scales[at] != before[at])
        {
            Some(at) => Err(Fault::at(
                lines[at],
                "this unit comes too late for the rows above it; move it to the top",
            )),
            None => Ok(()),
        }
    }

    /// A row of units, a header or prose. False for prose.
    fn read_heading(&mut self, line: Line, kind: LineKind) -> Result<bool, Fault> {
        let unit_row = |it: Separator| self.header?.unit_row(&it.split(line.text), self.kind);
        if self.separator.is_none()
            && let Some(units) = Separator::all_in(line.text).find_map(unit_row)
        {
            self.hear(line.number, units.map(|unit| Some(Statement::Unit(1.0, unit?))));
            return Ok(true);
        }
        let header = Header::read(line.text, kind, self.kind);
        if !matches!(header, Ok(Some(_))) && (kind == LineKind::Comment || !self.has_begun()) {
            self.read_prose(line.number, line.text);
        }
        Ok(header?.map(|header| self.begin(line.number, header)).is_some())
    }

    pub fn read_prose(&mut self, line: u64, text: &[u8]) {
        self.prose.get_or_insert(line);
        self.hear(line, prose::statements(text, self.kind));
    }

    /// A later statement replaces an earlier one, but a hint does not replace a unit.
    fn hear(&mut self, line: u64, statements: [Option<Statement>; MOST_QUANTITIES]) {
        for (said, statement) in self.said.iter_mut().zip(statements) {
            match (&said, statement) {
                (_, None) | (Some((_, Statement::Unit(..))), Some(Statement::Hint(..))) => {}
                (_, Some(statement)) => *said = Some((line, statement)),
            }
        }
    }

    /// Starts a table. The units of the lines just above hold on, but not those of a table before.
    pub fn begin(&mut self, line: u64, Header { columns, scales, notes }: Header) {
        self.scales = usual_scales(self.kind);
        self.scales.iter_mut().zip(scales).for_each(|(scale, (factor, _))| scale.factor = factor);
        self.hear(line, scales.map(|(factor, unit)| Some(Statement::Unit(factor, unit?))));
        self.notes.extend(notes.into_iter().map(|note| Fault::at(line, note)));
        if columns.count > 1 + columns.values.iter().flatten().count() {
            self.prose.get_or_insert(line);
        }
        (self.header, self.separator, self.doubt) = (Some(columns), None, None);
        if self.has_rows {
            self.convention = Convention::default();
        }
    }

    fn apply_what_was_said(&mut self) -> Result<(), Fault> {
        for (at, quantity) in self.kind.quantities.iter().enumerate() {
            let Some((line, statement)) = self.said[at].take() else { continue };
            let is_there =
                self.header.map_or(at < self.kind.untitled, |it| it.values[at].is_some());
            let (scale, name) = (&mut self.scales[at], quantity.name());
            match statement {
                _ if !is_there => {}
                Statement::Unit(factor, unit) => {
                    scale.unit = unit.size_or(quantity.usual_unit);
                    scale.factor = if self.header.is_some() { scale.factor } else { factor };
                }
                Statement::Unknown(cause) if self.separator.is_none() => {
                    return Err(Fault::at(line, cause));
                }
                Statement::Unknown(cause) => {
                    self.notes.push(Fault::at(line, format!("{cause}; the unit stays as it was")))
                }
                Statement::Hint(_, size) if size == Some(scale.unit) => {}
                Statement::Hint(words, _) => {
                    let usual = quantity.usual_unit_name();
                    self.notes.push(Fault::at(line, format!("{words} is not taken for the unit of the {name}; state one as in '# {name} in {usual}'")));
                }
            }
        }
        Ok(())
    }

    /// A row is split like the one before it. Otherwise the first separator that fits is taken.
    fn split_row<'a>(&self, text: &'a [u8]) -> Result<Row<'a>, Fault> {
        let split = |separator| {
            let (fields, columns) = row::split(text, separator, self.header, self.kind)?;
            Ok((separator, fields, columns))
        };
        let is_marked = |known: &Separator| !matches!(known, Separator::Gap | Separator::Space);
        if let Some(separator) =
            self.separator.filter(|known| is_marked(known) && known.is_in(text))
        {
            return split(separator).and_then(|row| self.check_shape(row));
        }
        let (columns, mut first_cause) = (self.header.unwrap_or(Columns::usual(3)), None);
        for separator in Separator::all_in(text) {
            match split(separator).and_then(|row| self.check_shape(row)) {
                Ok(row) => return Ok(row),
                Err(cause) => first_cause.get_or_insert(cause),
            };
            // A name may hold a space or a comma by chance, but not a tab. And where columns are
            // aligned, a number at the end of a name must not stand in for a missing field.
            let is_aligned = separator == Separator::Gap && self.separator == Some(separator);
            if separator == Separator::Mark(b'\t')
                || is_aligned && row::ends_name_with_number(text, columns.name)
            {
                break;
            }
        }
        if text.trim_ascii().starts_with(b"\"") && text.find_iter("\"").count() == 1 {
            return Err(
                "a quote is not closed on its line, and a name cannot hold a line break".into()
            );
        }
        Err(first_cause.unwrap_or_else(|| row::wrong_count(1, columns.count, self.kind)))
    }

    /// A line is a row if both required fields are numbers, or if it adds up the rows above.
    fn check_shape<'a>(&self, row: Row<'a>) -> Result<Row<'a>, Fault> {
        let (_, fields, columns) = &row;
        if !(self.has_rows && names_a_total(&fields[columns.name])) {
            for (position, quantity) in
                columns.values[..2].iter().flatten().zip(self.kind.quantities)
            {
                quantity.parts(&fields[*position])?;
            }
        }
        Ok(row)
    }

    /// Takes note of how a row writes its numbers.
    pub fn learn(&mut self, fields: &[Cow<[u8]>], columns: Columns) {
        for (position, quantity) in columns.values.into_iter().zip(self.kind.quantities) {
            position
                .into_iter()
                .for_each(|at| self.convention.learn(quantity.split(&fields[at]).0));
        }
    }

    /// Learns from the first rows how their numbers are written, so that `1,898` is read alike
    /// above and below `0.642`.
    pub fn foresee<R: Record>(&mut self, ahead: &mut Input) -> Result<(), Fault> {
        let mut form = self.clone();
        while let Some(line) = ahead.next_line()?.filter(|it| it.number <= MOST_LINES_FORESEEN) {
            let had_rows = form.has_rows;
            // A fault is met again when the line is read for good.
            let _ = form.read::<R>(line);
            if had_rows && form.separator.is_none() {
                break;
            }
            self.convention = form.convention;
        }
        Ok(())
    }

    /// `line_of` says where the field at a position stands. None for a row that is left out.
    pub fn record<R: Record>(
        &mut self,
        fields: &[Cow<[u8]>],
        columns: Columns,
        line_of: impl Fn(usize) -> u64,
    ) -> Result<Option<R>, Fault> {
        let (name, line) = (&fields[columns.name], line_of(columns.name));
        if name.is_empty() || name.len() > LONGEST_NAME {
            let flaw = if name.is_empty() {
                "missing".into()
            } else {
                format!("longer than {LONGEST_NAME} bytes")
            };
            return Err(Fault::at(line, format!("the name is {flaw}")));
        }
        if self.has_rows && names_a_total(name) {
            self.notes.push(Fault::at(
                line,
                format!("{} is taken for a row of totals, and left out", excerpt(&**name)),
            ));
            return Ok(None);
        }
        if self.has_rows && AVERAGES.iter().any(|it| name.eq_ignore_ascii_case(it.as_bytes())) {
            let noun = self.kind.nouns[0];
            self.notes.push(Fault::at(
                line,
                format!(
                    "{} seems to sum up the other rows, but is taken for a {noun}",
                    excerpt(&**name)
                ),
            ));
        }
        self.apply_what_was_said()?;
        self.learn(fields, columns);
        let quantities = columns.values.into_iter().zip(self.kind.quantities).enumerate();
        let present =
            quantities.filter_map(|(at, (position, quantity))| Some((at, position?, quantity)));
        let convention = if self.kind.has_thousands {
            self.convention.with_thousands()
        } else {
            self.convention
        };
        let mut values = Values::default();
        for (at, position, quantity) in present.filter(|it| it.0 < 2 || !is_missing(&fields[it.1]))
        {
            let value = columns.unit_in_row(at, fields, self.kind).and_then(|unit| {
                let Scale { unit: usual, factor } = self.scales[at];
                let scale = Scale { unit: unit.map_or(usual, |it| it.size_or(usual)), factor };
                quantity.value(&fields[position], scale, &convention)
            });
            values[at] = Some(value.map_err(|cause| Fault::at(line_of(position), cause))?);
        }
        let record = R::new(name.to_vec().into(), values);
        if let Some(doubt) = record.doubt(values).filter(|_| !self.has_doubted_values) {
            self.notes.push(Fault::at(line, doubt));
            self.has_doubted_values = true;
        }
        self.has_rows = true;
        Ok(Some(record))
    }
}

fn usual_scales(kind: &Kind) -> [Scale; MOST_QUANTITIES] {
    std::array::from_fn(|at| Scale {
        unit: kind.quantities.get(at).map_or(1.0, |it| it.usual_unit),
        factor: 1.0,
    })
}
