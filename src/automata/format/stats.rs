//! Writes a row of figures for each frame.

use num_bigint::BigUint;

use crate::automata::contents::Census;
use crate::automata::transport::{self, Meter};
use crate::automata::{Frame, Generation, Remedy, Rule};
use crate::text::number::Fixed;
use crate::text::{Fault, fault};

/// The rows of one table.
#[derive(Default)]
pub struct Table {
    /// That of the row before.
    rule: Option<Rule>,
    meter: Meter,
}

/// With two states, the population says all that a count of each would.
fn has_counts(rule: &Rule) -> bool {
    rule.state_count > 2
}

pub fn header(rule: &Rule) -> String {
    let own = match rule.transport() {
        Some(_) => transport::COLUMNS.map(String::from).to_vec(),
        None => rule
            .states()
            .skip(1)
            .filter(|_| has_counts(rule))
            .map(|it| rule.state_name(it))
            .collect(),
    };
    line(["generation", "population", "width", "height"].map(String::from).into_iter().chain(own))
}

/// How many generations before a frame its row depends on.
pub fn lead_in(frame: &Frame) -> Generation {
    frame.rule.transport().and(frame.world.width).map_or(0, |width| width as Generation - 1)
}

impl Table {
    /// Takes note of a frame that gets no row.
    pub fn skip(&mut self, frame: &Frame) -> Result<(), Fault> {
        frame.rule.transport().map_or(Ok(()), |laws| self.meter.read(frame, laws).map(drop))
    }

    pub fn row(&mut self, frame: &Frame) -> Result<String, Fault> {
        let Frame { rule, generation, .. } = frame;
        if let Some(before) =
            self.rule.replace(rule.clone()).filter(|it| it != rule && header(it) != header(rule))
        {
            return Err(fault!(
                "at generation {generation}, {rule} has other columns than {before}"
            )
            .with(Remedy::ChooseFrames));
        }
        let Census { counts, width, height } = frame.cells.census(rule.state_count);
        let population: BigUint = counts.iter().sum();
        let own: Vec<String> = match rule.transport() {
            Some(laws) => {
                let reading = self.meter.read(frame, laws)?;
                let rate =
                    |rate: Option<f64>| rate.map_or("NA".to_owned(), |it| Fixed::new(3).text(it));
                let counts = [reading.channels, reading.items, reading.barriers]
                    .map(|count| count.to_string());
                counts
                    .into_iter()
                    .chain([Some(reading.flow), reading.throughput].map(rate))
                    .collect()
            }
            None => counts.iter().filter(|_| has_counts(rule)).map(BigUint::to_string).collect(),
        };
        let figures =
            [(*generation).into(), population, width, height].map(|it: BigUint| it.to_string());
        Ok(line(figures.into_iter().chain(own)))
    }
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<_>>().join("\t") + "\n"
}
