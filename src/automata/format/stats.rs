//! Writes a row of figures for each frame.

use num_bigint::BigUint;

use crate::automata::contents::Census;
use crate::automata::{Frame, Rule};

/// With two states, the population says all that a count of each would.
fn has_counts(rule: &Rule) -> bool {
    rule.state_count > 2
}

pub fn header(rule: &Rule) -> String {
    let counts =
        rule.states().skip(1).filter(|_| has_counts(rule)).map(|state| rule.state_name(state));
    line(
        ["generation", "population", "width", "height"].map(String::from).into_iter().chain(counts),
    )
}

pub fn row(frame: &Frame) -> String {
    let Census { counts, width, height } = frame.cells.census(frame.rule.state_count);
    let population: BigUint = counts.iter().sum();
    let counts = counts.into_iter().filter(|_| has_counts(&frame.rule));
    let figures = [frame.generation.into(), population, width, height].into_iter().chain(counts);
    line(figures.map(|figure| figure.to_string()))
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<_>>().join("\t") + "\n"
}
