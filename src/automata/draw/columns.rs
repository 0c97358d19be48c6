//! Gathers the columns of a table that `plot` is to draw. Any table will do, but in one from
//! `stats` the generations must rise, and changes in the number of barriers are marked.

use std::collections::HashMap;

use crate::automata::Remedy;
use crate::automata::format::detect;
use crate::figure::chart::MOST_PANELS;
use crate::figure::legible;
use crate::text::fields::is_missing;
use crate::text::numerals::{Numbers, in_doubt};
use crate::text::table::Rows;
use crate::text::table::header::Names;
use crate::text::{Fault, Input, Wait, excerpt, fault, require};

/// The title of the column that is usually the x axis.
pub const GENERATION_COLUMN: &str = "generation";

const MOST_POINTS: usize = 20_000_000;
const MOST_GROUPS: usize = 10_000;

/// The columns of `stats` that hold whole numbers. A point or comma in one of them separates
/// thousands, unless the column has fractions.
const COUNTS: [&str; 7] =
    [GENERATION_COLUMN, "population", "width", "height", "channels", "items", "barriers"];

/// The titles of the columns to draw.
pub struct Choice {
    pub x: String,
    pub y: Vec<String>,
    /// A column that splits the rows into groups, each of which gets its own curves.
    pub by: Option<String>,
}

/// The rows that share a value of [`Choice::by`], or else all rows.
pub struct Group {
    pub name: String,
    /// The points (x, y) for each y column. A missing value is NaN.
    pub curves: Vec<Vec<(f64, f64)>>,
}

/// The chosen columns of one table.
pub struct Columns {
    x: Column,
    y: Vec<Column>,
    /// The position of the column that groups the rows, and the index of the group for each of its
    /// values.
    by: Option<(usize, HashMap<Vec<u8>, usize>)>,
    /// The column with the number of barriers, and its value in the previous row.
    barriers: Option<(Column, Option<f64>)>,
    /// The generations at which the number of barriers changes.
    pub disturbances: Vec<f64>,
    pub groups: Vec<Group>,
    /// How many more points a chart may have.
    pub room: usize,
}

struct Column {
    position: usize,
    title: String,
    numbers: Numbers,
}

impl Column {
    fn new(titles: &Names, name: &str) -> Result<Self, Fault> {
        let position = titles.find(name)?;
        Ok(Self { position, title: titles.0[position].clone(), numbers: Numbers::default() })
    }

    fn is_generation(&self) -> bool {
        self.title.eq_ignore_ascii_case(GENERATION_COLUMN)
    }

    fn value(&mut self, fields: &[impl AsRef<[u8]>], line: u64) -> Result<f64, Fault> {
        let field = fields[self.position].as_ref();
        if is_missing(field) && !self.is_generation() {
            return Ok(f64::NAN);
        }
        let value = self.numbers.read(field, line)?.filter(|value| value.abs() < 1e200);
        value.ok_or_else(|| fault!("the {} {} is not a number", self.title, excerpt(field)))
    }
}

impl Columns {
    /// Finds the chosen columns among `titles`. The limit on points is shared with the tables
    /// `before` this one.
    pub fn new(titles: &Names, choice: &Choice, before: Option<&Self>) -> Result<Self, Fault> {
        require!(choice.y.len() <= MOST_PANELS, "a chart is limited to {MOST_PANELS} columns");
        let column = |name: &str| Column::new(titles, name);
        let x = column(&choice.x).map_err(|fault| fault.with(Remedy::ChooseColumns))?;
        let y = choice
            .y
            .iter()
            .map(|name| column(name).map_err(|fault| fault.with(Remedy::ChooseColumns)));
        let by = choice.by.as_deref().map(|name| titles.find(name)).transpose()?;
        let all = Group { name: String::new(), curves: vec![Vec::new(); choice.y.len()] };
        Ok(Self {
            barriers: column("barriers")
                .ok()
                .filter(|_| x.is_generation() && by.is_none())
                .map(|barriers| (barriers, None)),
            x,
            y: y.collect::<Result<_, _>>()?,
            by: by.map(|position| (position, HashMap::new())),
            disturbances: Vec::new(),
            groups: Vec::from_iter(by.is_none().then_some(all)),
            room: before.map_or(MOST_POINTS, |before| before.room),
        })
    }

    /// None if the input is no table.
    pub fn read(
        input: &mut Input,
        choice: &Choice,
        before: Option<&Self>,
    ) -> Result<Option<Self>, Fault> {
        let Some(header) = detect::table(input, &choice.x)? else { return Ok(None) };
        let mut rows = Rows::under(header, input)?;
        let titles = rows.header.names();
        let mut columns = Self::new(&titles, choice, before)
            .map_err(|fault| Fault::at(rows.header.line, fault))?;
        rows.series = columns.by.as_ref().map(|(position, _)| *position);
        let positions = Vec::from_iter(columns.all().map(|column| column.position));
        for (column, numbers) in columns.all().zip(rows.numbers(input, &positions)) {
            column.numbers = numbers;
            if titles.position(GENERATION_COLUMN).is_some()
                && COUNTS.contains(&&*column.title.to_lowercase())
            {
                column.numbers.expect_whole();
            }
        }
        let mut first_line = None;
        while rows.advance(input, Wait::Yes)? {
            let line = rows.line().number;
            if let Some(fields) = rows.row(input)? {
                first_line.get_or_insert(line);
                columns.add(&fields, line)?;
                input.monitor().advance(1);
            }
        }
        // If the first generation is written like `1.250`, the column could as well hold fractions.
        if let Some((line, field)) =
            columns.x.numbers.guess('.').filter(|_| columns.x.is_generation())
            && Some(*line) == first_line
        {
            return Err(Fault::at(*line, in_doubt(field)));
        }
        columns.all().filter_map(|column| column.numbers.note()).for_each(|note| input.note(note));
        Ok(Some(columns))
    }

    fn all(&mut self) -> impl Iterator<Item = &mut Column> {
        let barriers = self.barriers.iter_mut().map(|(column, _)| column);
        self.y.iter_mut().chain([&mut self.x]).chain(barriers)
    }

    pub fn add(&mut self, fields: &[impl AsRef<[u8]>], line: u64) -> Result<(), Fault> {
        self.add_row(fields, line).map_err(|fault| Fault::at(line, fault))
    }

    fn add_row(&mut self, fields: &[impl AsRef<[u8]>], line: u64) -> Result<(), Fault> {
        let (x, group) = (self.x.value(fields, line)?, self.group_of(fields)?);
        if let Some((column, before)) = &mut self.barriers
            && let now = column.value(fields, line)?
            && before.replace(now).is_some_and(|before| (before - now).abs() > 0.0)
        {
            self.disturbances.push(x);
        }
        let too_many =
            || fault!("a chart is limited to {MOST_POINTS} points").with(Remedy::FewerFrames);
        self.room = self.room.checked_sub(self.y.len()).ok_or_else(too_many)?;
        for (column, points) in self.y.iter_mut().zip(&mut self.groups[group].curves) {
            require!(
                !self.x.is_generation() || points.last().is_none_or(|last| last.0 <= x),
                "the generations do not rise; put each run in a file of its own"
            );
            let y = column.value(fields, line)?;
            points.push((x, if x.is_nan() { x } else { y }));
        }
        Ok(())
    }

    fn group_of(&mut self, fields: &[impl AsRef<[u8]>]) -> Result<usize, Fault> {
        let Some((position, numbers)) = &mut self.by else { return Ok(0) };
        let name = fields[*position].as_ref();
        if !numbers.contains_key(name) {
            require!(
                numbers.len() < MOST_GROUPS,
                "a chart is limited to {MOST_GROUPS} groups of rows"
            );
            numbers.insert(name.to_vec(), self.groups.len());
            self.groups.push(Group { name: legible(name), curves: vec![Vec::new(); self.y.len()] });
        }
        Ok(numbers[name])
    }

    /// The title of the x column and the titles of the y columns, as the table spells them.
    pub fn titles(&self) -> (String, Vec<String>) {
        (self.x.title.clone(), self.y.iter().map(|column| column.title.clone()).collect())
    }
}
