//! The table of `stats`: a row of figures for each frame.
//!
//! Every rule has the generation, population, width and height. A rule with more than two states
//! adds a count of each, and a traffic rule adds the columns of `traffic`.

use num_bigint::BigUint;

use super::traffic::{self, Meter};
use crate::automata::Remedy;
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::Generation;
use crate::automata::world::contents::Figures;
use crate::text::number::Fixed;
use crate::text::{Fault, fault};

/// Makes the rows of one table, and remembers what a row needs of earlier frames.
#[derive(Default)]
pub struct Table {
    /// The rule of the previous row.
    rule: Option<Rule>,
    meter: Meter,
}

/// With two states, the population says all that a count of each would.
fn has_counts(rule: &Rule) -> bool {
    rule.state_count > 2
}

pub fn titles(rule: &Rule) -> Vec<String> {
    let own = match rule.traffic {
        Some(_) => traffic::COLUMNS.map(String::from).to_vec(),
        None => rule
            .states()
            .skip(1)
            .filter(|_| has_counts(rule))
            .map(|state| rule.state_name(state))
            .collect(),
    };
    ["generation", "population", "width", "height"]
        .map(String::from)
        .into_iter()
        .chain(own)
        .collect()
}

/// The most telling column for a rule, and over how many generations a chart should average it.
/// Flow is noisy, and its real changes are slow.
pub fn headline(rule: &Rule) -> (&'static str, u32) {
    if rule.traffic.is_some() { ("flow", 20) } else { ("population", 1) }
}

/// A note if the frame's world makes its rule's figures meaningless.
pub fn caution(frame: &Frame) -> Option<Fault> {
    (frame.rule.traffic.is_some() && !frame.world.wraps_east())
        .then(|| Fault::new("items cannot come round again in this world").with(Remedy::UseTorus))
}

/// How many generations before a frame its row depends on.
pub fn lead_in(frame: &Frame) -> Generation {
    frame.rule.traffic.as_ref().and(frame.world.width).map_or(0, |width| width as Generation - 1)
}

impl Table {
    /// Reads a frame that gets no row, since later rows may depend on it.
    pub fn skip(&mut self, frame: &Frame) -> Result<(), Fault> {
        frame
            .rule
            .traffic
            .as_deref()
            .map_or(Ok(()), |traffic| self.meter.read(frame, traffic).map(drop))
    }

    pub fn row(&mut self, frame: &Frame) -> Result<Vec<String>, Fault> {
        let Frame { rule, generation, .. } = frame;
        if let Some(before) = self
            .rule
            .replace(rule.clone())
            .filter(|before| before != rule && titles(before) != titles(rule))
        {
            return Err(fault!(
                "at generation {generation}, {rule} has other columns than {before}"
            )
            .with(Remedy::ChooseFrames));
        }
        let Figures { counts, width, height } = frame.cells.figures(rule.state_count);
        let population: BigUint = counts.iter().sum();
        let own: Vec<String> = match rule.traffic.as_deref() {
            Some(traffic) => {
                let reading = self.meter.read(frame, traffic)?;
                let rate = |rate: Option<f64>| {
                    rate.map_or("NA".to_owned(), |rate| Fixed::new(3).text(rate))
                };
                let counts = [reading.channels, reading.items, reading.barriers]
                    .map(|count| count.to_string());
                let rates = [Some(reading.flow), reading.throughput, reading.items_per_channel()];
                counts.into_iter().chain(rates.map(rate)).collect()
            }
            None => counts.iter().filter(|_| has_counts(rule)).map(BigUint::to_string).collect(),
        };
        let figures = [(*generation).into(), population, width, height]
            .map(|figure: BigUint| figure.to_string());
        Ok(figures.into_iter().chain(own).collect())
    }
}
