//! Compares a table of games with the expected one, for `strategy diff`.
//!
//! Columns are matched by their titles. Rows are aligned by their name, developer and price, so one
//! lost row is one difference. `mistakes` names the causes.

mod mistakes;
mod table;

use bstr::BString;

use self::mistakes::{Judge, WrongField};
use self::table::{Game, Table};
use super::edits::approve::Criteria;
use super::header::{Role, letters_of};
use super::record::{Outcome, Rest};
use super::values::{self, Price};
use crate::text::diff::align::{self, Streams};
use crate::text::diff::{Difference, Differences, NA, Side, skip_identical_lines};
use crate::text::fields::is_missing;
use crate::text::numerals::number;
use crate::text::{Fault, Input, as_text};

/// `threshold` and `criteria` are those with which the expected table was made.
pub fn compare(
    [expected, actual]: [Input; 2],
    threshold: f64,
    criteria: &Criteria,
    differences: &mut Differences,
) -> Result<(), Fault> {
    let (mut expected, mut actual) = (Table::open(expected)?, Table::open(actual)?);
    let columns = shared_columns(&expected, &actual);
    let is_key =
        |column: &&Column| matches!(column.role, Role::Name | Role::Developer | Role::Price);
    let has_name = columns.iter().any(|column| column.role == Role::Name);
    let keys = Vec::from_iter(columns.iter().filter(|column| is_key(column) || !has_name));
    expected.key_columns = keys.iter().map(|column| column.expected).collect();
    actual.key_columns = keys.iter().map(|column| column.actual).collect();
    let has_only_free = expected.starts_with_only_free();
    let judge = Judge { threshold, criteria };
    let mut tables = Tables { expected, actual, columns, judge, has_only_free, differences };
    tables.compare_headers()?;
    align::run(&mut tables)
}

/// A column that both tables have, and its position in each.
struct Column {
    role: Role,
    expected: usize,
    actual: usize,
}

fn shared_columns(expected: &Table, actual: &Table) -> Vec<Column> {
    let (mut columns, titles) =
        (Vec::<Column>::new(), [expected, actual].map(|table| &table.header.table.titles));
    for (position, &role) in expected.header.roles.iter().enumerate() {
        let is_same = |&other: &usize| {
            let has_same_title = letters_of(&titles[0][position]).eq(letters_of(&titles[1][other]));
            (has_same_title || role != Role::Other && role.is_like(actual.header.roles[other]))
                && columns.iter().all(|column| column.actual != other)
        };
        let found = (0..titles[1].len()).find(is_same);
        columns.extend(found.map(|other| Column { role, expected: position, actual: other }));
    }
    columns
}

/// Whether two fields mean the same, as `4` and `4.0` do.
fn agree(role: Role, expected: &[u8], actual: &[u8]) -> bool {
    let is_same_number = || number(expected).is_some() && number(expected) == number(actual);
    let are_missing = || is_missing(expected) && is_missing(actual);
    expected == actual
        || match role {
            Role::Stars | Role::Rating => {
                values::rating(expected).is_some()
                    && values::rating(expected) == values::rating(actual)
            }
            Role::Price if values::price(expected) == Some(Price::Zero) => {
                values::price(actual) == Some(Price::Zero)
            }
            Role::Price | Role::Size => is_same_number() || are_missing(),
            Role::Date => are_missing(),
            Role::Approved => expected.eq_ignore_ascii_case(actual),
            Role::Name | Role::Developer | Role::Genres | Role::Other => false,
        }
}

struct Tables<'a, 'b> {
    expected: Table,
    actual: Table,
    columns: Vec<Column>,
    judge: Judge<'a>,
    /// Whether the edit `free` seems to have been applied to the expected table.
    has_only_free: bool,
    differences: &'a mut Differences<'b>,
}

impl Tables<'_, '_> {
    fn compare_headers(&mut self) -> Result<(), Fault> {
        let Self { expected, actual, columns, differences, .. } = self;
        let line = actual.header.table.line.to_string();
        let mut add = |column: &[u8], values: [&[u8]; 2], cause: Option<String>| {
            differences
                .add(|| Difference::new([line.as_bytes(), b"", column], values).because(cause))
        };
        if let Some((right, found)) =
            expected.delimiter.zip(actual.delimiter).filter(|(right, found)| right != found)
        {
            let name =
                |delimiter: u8| if delimiter == b'\t' { b"tab".to_vec() } else { vec![delimiter] };
            add(b"(delimiter)", [&name(right), &name(found)], mistakes::of_delimiter(found))?;
        }
        if !columns.is_sorted_by_key(|column| column.actual) {
            let titles =
                [&expected, &actual].map(|table| bstr::join(",", &table.header.table.titles));
            add(
                b"(order)",
                [&titles[0], &titles[1]],
                mistakes::of_order(&expected.header, &actual.header),
            )?;
        }
        for column in
            columns.iter().filter(|column| column.role != actual.header.roles[column.actual])
        {
            let titles = [
                &expected.header.table.titles[column.expected],
                &actual.header.table.titles[column.actual],
            ];
            add(b"(title)", titles.map(|title| title.as_slice()), mistakes::of_title(column.role))?;
        }
        for (side, header) in [(Side::Expected, &expected.header), (Side::Actual, &actual.header)] {
            let is_shared = |at: usize| {
                columns.iter().any(|column| {
                    at == if side == Side::Expected { column.expected } else { column.actual }
                })
            };
            for at in (0..header.roles.len()).filter(|&at| !is_shared(at)) {
                add(
                    &header.table.titles[at],
                    side.alone().map(str::as_bytes),
                    mistakes::of_lone_column(side, header.roles[at]),
                )?;
            }
        }
        Ok(())
    }

    fn table(&self, side: Side) -> &Table {
        if side == Side::Expected { &self.expected } else { &self.actual }
    }

    fn name_of(&self, side: Side, game: &Game) -> BString {
        self.table(side).field(game, Role::Name).unwrap_or_default().into()
    }

    fn wrong_columns<'c>(
        &'c self,
        expected: &'c Game,
        actual: &'c Game,
    ) -> impl Iterator<Item = &'c Column> {
        self.columns.iter().filter(|column| {
            !agree(column.role, &expected.fields[column.expected], &actual.fields[column.actual])
        })
    }
}

impl Streams for Tables<'_, '_> {
    type Row = Game;

    fn read(&mut self, side: Side) -> Result<Option<Game>, Fault> {
        match side {
            Side::Expected => self.expected.next(),
            Side::Actual => self.actual.next(),
        }
    }

    /// Rows are alike if they have the same name, or differ in nothing else.
    fn are_alike(&self, expected: &Game, actual: &Game) -> bool {
        let wrong = Vec::from_iter(self.wrong_columns(expected, actual).map(|column| column.role));
        let has_name = self.columns.iter().any(|column| column.role == Role::Name);
        has_name && !wrong.contains(&Role::Name) || wrong.len() <= 1 && self.columns.len() > 2
    }

    fn pair(&mut self, expected: &Game, actual: &Game) -> Result<(), Fault> {
        let wrong = Vec::from_iter(
            self.wrong_columns(expected, actual)
                .map(|column| (column.role, column.expected, column.actual)),
        );
        if !wrong.is_empty() && !self.are_alike(expected, actual) {
            return self
                .alone(Side::Expected, expected)
                .and_then(|()| self.alone(Side::Actual, actual));
        }
        let name = self.name_of(Side::Expected, expected);
        for (role, right, found) in wrong {
            self.differences.add(|| {
                let (title, values) = (
                    &self.expected.header.table.titles[right],
                    [&expected.fields[right], &actual.fields[found]],
                );
                let wrong = WrongField {
                    role,
                    expected: &as_text(values[0]),
                    actual: &as_text(values[1]),
                    delimiter: self.actual.delimiter,
                    expected_game: self.expected.facts(expected),
                    actual_game: self.actual.facts(actual),
                };
                Difference::new([actual.line.to_string().as_bytes(), &name, title], values)
                    .because(self.judge.of_field(&wrong))
            })?;
        }
        Ok(())
    }

    fn moved(&mut self, expected: &Game, actual: &Game) -> Result<(), Fault> {
        let name = self.name_of(Side::Expected, expected);
        let place = [actual.line.to_string().into(), name, "(order)".into()];
        let lines = [expected, actual].map(|game| format!("line {}", game.line));
        self.differences.add(|| Difference::new::<BString, _>(place, lines))
    }

    fn alone(&mut self, side: Side, game: &Game) -> Result<(), Fault> {
        let (name, price) = (
            self.name_of(side, game),
            self.table(side).field(game, Role::Price).and_then(values::price),
        );
        let cause = price
            .filter(|_| self.has_only_free)
            .and_then(|price| mistakes::of_lone_row(side, price));
        let place = [game.line.to_string().into(), name, NA.into()];
        self.differences.add(|| Difference::new::<BString, _>(place, side.alone()).because(cause))
    }

    fn skip_identical(&mut self) -> Result<(), Fault> {
        let (Table { input, header, reader, .. }, actual) = (&mut self.expected, &mut self.actual);
        let is_written_alike = header.table.titles == actual.header.table.titles
            && header.table.dialect == actual.header.table.dialect;
        if !is_written_alike {
            return Ok(());
        }
        let is_record = |line: &[u8]| {
            matches!(reader.read(header, line, Rest::MayFollow), Some((_, Outcome::Good)))
        };
        skip_identical_lines([input, &mut actual.input], is_record, |_| {})
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;
    use crate::testing::seeded;
    use crate::text::diff::testing::{changes, check_skipping};

    proptest! {
        #![proptest_config(seeded(200))]
        #[test]
        fn skipping_identical_lines_changes_nothing(
            developers in vec(select(vec!["Fun", "\"Fun; 1\"", "12\" Fun", "\"Fun\n1\"", "\"\n\n1\""]), 6..30),
            changes in changes(),
        ) {
            let row = |(number, developer)| format!("Game {number};{developer};Positive;0\n");
            let developers = developers.into_iter().flat_map(|developer| [developer, "Plain"]);
            let rows = Vec::from_iter(developers.enumerate().map(row));
            let criteria = Criteria { genres: Vec::new(), takes_any_genre: false, years: 0..=0 };
            check_skipping("Name;Developer;Rating;Price\n", &rows, &changes, |inputs, differences| {
                compare(inputs, 2.5, &criteria, differences)
            });
        }
    }
}
