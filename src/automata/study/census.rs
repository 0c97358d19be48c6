//! How often each object was found, and where first.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::identify::gave_up;
use super::objects::{Code, Isotropic, Orbits, name_of};
use super::outcome::{Growth, Limits, Outcome, Subject};
use crate::automata::Remedy;
use crate::automata::engine::Settings;
use crate::automata::format::detect;
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::text::numerals::Numbers;
use crate::text::table::{self, Column, Header, Kind, Rows, Writer};
use crate::text::{Fault, Input, Wait, as_text, excerpt, fault, require};

pub const LIMITS: Limits =
    Limits { generations: 1_000_000, work: 2_000_000_000, population: u64::MAX };

const TITLES: [&str; 4] = ["apgcode", "count", "soup", "name"];

pub fn columns() -> Vec<Column> {
    let kinds = [Kind::Word, Kind::Number, Kind::Text, Kind::Word].into_iter().zip(TITLES);
    kinds.flat_map(|(kind, title)| table::columns(kind, [title])).collect()
}

/// The codes of what is no object, with their names. The first three are Catagolue's.
const LINEAR: (&str, &str) = ("zz_LINEAR", "linear growth");
const QUADRATIC: (&str, &str) = ("zz_QUADRATIC", "quadratic growth");
const EXPLOSIVE: (&str, &str) = ("zz_EXPLOSIVE", "explosion");
const UNSETTLED: (&str, &str) = ("PATHOLOGICAL", "unsettled");
const BOUND: (&str, &str) = ("zz_EDGE", "bound to the world's edge");

/// Gives `count` each object of an outcome, or else one code for the whole.
pub fn count_objects(
    outcome: &Outcome,
    rule: &Isotropic,
    orbits: &mut Orbits,
    mut count: impl FnMut(&Code),
) -> Result<(), Fault> {
    let (kind, times) = match outcome {
        Outcome::Settled(ash) => {
            for thing in &ash.things {
                orbits.objects(&thing.orbit, rule)?.iter().for_each(&mut count);
            }
            (BOUND, ash.bound_to_world)
        }
        Outcome::Gun(_) | Outcome::Growing(Growth::Linear) => (LINEAR, 1),
        Outcome::Growing(Growth::Quadratic) => (QUADRATIC, 1),
        Outcome::Exploded => (EXPLOSIVE, 1),
        Outcome::Unsettled(_) => (UNSETTLED, 1),
    };
    (0..times).for_each(|_| count(&kind.0.into()));
    Ok(())
}

struct Find {
    count: u128,
    soup: String,
}

#[derive(Default)]
pub struct Census {
    finds: HashMap<Code, Find>,
    /// Of the patterns that were added.
    rule: Option<Rule>,
}

impl Census {
    /// The sum is the same in whatever order its parts are added.
    pub fn add(&mut self, code: &Code, count: u64, soup: &str) {
        let new = || Find { count: 0, soup: soup.to_owned() };
        let find = self.finds.entry(code.clone()).or_insert_with(new);
        find.count += u128::from(count);
        if rank(soup) < rank(&find.soup) {
            soup.clone_into(&mut find.soup);
        }
    }

    /// Returns a note if the pattern was given up.
    pub fn add_pattern(
        &mut self,
        frame: Frame,
        name: &str,
        limits: Limits,
        settings: Settings,
    ) -> Result<Option<Fault>, Fault> {
        let world = frame.world;
        require!(
            world.is_straight(),
            "objects cannot be told apart in {world}, whose edges are shifted or twisted"
        );
        let subject = Subject::new(frame, settings)?;
        let mut orbits = subject.orbits();
        let rule = Isotropic::of(&orbits.rule)?;
        let (own, first) = (&orbits.rule, self.rule.get_or_insert_with(|| orbits.rule.clone()));
        if own != first {
            return Err(fault!(
                "a census is of one rule: this is {own}, and the first was {first}"
            )
            .with(Remedy::ChooseRule));
        }
        let outcome = subject.outcome(limits, &mut orbits)?;
        count_objects(&outcome, &rule, &mut orbits, |code| self.add(code, 1, name))?;
        Ok(if let Outcome::Unsettled(age) = outcome { Some(gave_up(age)) } else { None })
    }

    /// Adds `input` if it is a table. If it is none, returns false with nothing read.
    pub fn add_table(&mut self, input: &mut Input) -> Result<bool, Fault> {
        let is_row = |text: &[u8]| text.split(|&it| it == b'\t').next().is_some_and(is_code);
        let first = input.peek_line()?.map_or(&b""[..], |line| line.text);
        let is_for_documents =
            matches!(first, b"[" | b"[]") || first.starts_with(b"\\begin{tabular}");
        require!(
            !is_for_documents,
            "a table can be read as TSV, CSV or Markdown, not as JSON or LaTeX"
        );
        let header = match is_row(first) {
            true => Some(Header::assumed(&TITLES)),
            false => detect::table(input, TITLES[0])?,
        };
        // Two columns are a list of coordinates.
        let is_table = |header: &Header| {
            header.titles.len() > 2 || header.names().position(TITLES[0]).is_some()
        };
        let Some(header) = header.filter(is_table) else { return Ok(false) };
        let mut rows = Rows::under(header, input)?;
        let (titles, line) = (rows.header.names(), rows.header.line);
        let column = |title| titles.find(title).map_err(|cause| Fault::at(line, cause));
        let (code, count, soup) = (column(TITLES[0])?, column(TITLES[1])?, column(TITLES[2])?);
        if titles.0.iter().any(|title| !TITLES.contains(&&*title.to_lowercase())) {
            input.monitor().pass_over(line, "a column");
        }
        while rows.advance(input, Wait::Yes)? {
            let line = rows.line().number;
            let Some(row) = rows.row(input)? else { continue };
            let add = self.add_row(&row[code], &row[count], &row[soup]);
            add.map_err(|cause| Fault::at(line, cause))?;
        }
        Ok(true)
    }

    fn add_row(&mut self, code: &[u8], count: &[u8], soup: &[u8]) -> Result<(), Fault> {
        require!(is_code(code), "{} is not an apgcode", excerpt(code));
        self.add(&as_text(code).into(), read_count(count)?, &as_text(soup));
        Ok(())
    }

    /// `table` has our [`columns`].
    pub fn write(&self, mut table: Writer) -> Result<(), Fault> {
        self.rows().try_for_each(|row| table.row(row))?;
        table.finish()
    }

    /// The most frequent first, and then by code.
    pub fn rows(&self) -> impl Iterator<Item = [String; 4]> {
        let mut finds = Vec::from_iter(&self.finds);
        finds.sort_by_key(|&(code, find)| (Reverse(find.count), code));
        finds.into_iter().map(|(code, Find { count, soup })| {
            let others = [LINEAR, QUADRATIC, EXPLOSIVE, UNSETTLED, BOUND];
            let name = name_of(code).or(others.iter().find(|it| it.0 == &**code).map(|it| it.1));
            [code.to_string(), count.to_string(), soup.clone(), name.unwrap_or("NA").to_owned()]
        })
    }
}

/// Puts `bar_9` before `bar_10`.
fn rank(soup: &str) -> (&str, usize, &str) {
    (soup.trim_end_matches(|c: char| c.is_ascii_digit()), soup.len(), soup)
}

/// Also those that only apgsearch gives, such as `yl144_1_16_afb5` or `methuselah_25k`.
fn is_code(text: &[u8]) -> bool {
    let has_form = matches!(text, [b'x', b's' | b'p' | b'q', b'0'..=b'9', ..] | [b'y', b'l', ..])
        || ["ov_", "zz_", "methuselah_", "messless_", "megasized_"]
            .iter()
            .any(|it| text.starts_with(it.as_bytes()));
    has_form
        && text.contains(&b'_')
        && text.iter().all(|&it| it == b'_' || it.is_ascii_alphanumeric())
        || text == UNSETTLED.0.as_bytes()
}

/// A spreadsheet may have marked the thousands. With an exponent, it may have lost digits.
fn read_count(field: &[u8]) -> Result<u64, Fault> {
    let mantissa = field.iter().take_while(|it| !it.is_ascii_alphabetic());
    let limit = 10f64.powi(mantissa.filter(|it| it.is_ascii_digit()).count().min(15) as i32);
    let is_exact = |it: &f64| it.fract() == 0.0 && (0.0..limit).contains(it);
    let mut numbers = Numbers::default();
    numbers.expect_whole();
    let marked = numbers.read(field, 0)?.filter(is_exact);
    let count = as_text(field).parse().ok().or(marked.map(|it| it as u64));
    count.ok_or_else(|| fault!("the count {} is not a whole number in full", excerpt(field)))
}
