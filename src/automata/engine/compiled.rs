//! Compiles a rule to the cheapest form that can compute it, for the engines with a bit per cell.

use super::gates::Table;
use super::lookup::Lookup;
use crate::automata::rule::Local;

/// The births and survivals of a rule with two states, or of a Generations rule.
#[derive(Clone)]
pub enum CompiledRule {
    /// Life, which has gates of its own.
    Conway,
    /// Any other rule that only counts its neighbours.
    Table(Table),
    /// A rule that depends on where its neighbours are.
    Lookup(Lookup),
}

impl CompiledRule {
    pub fn of(rule: &Local) -> Self {
        let Some(by_count) = rule.by_count() else { return Self::Lookup(Lookup::new(rule)) };
        let table = Table::new(by_count);
        if table == life() { Self::Conway } else { Self::Table(table) }
    }
}

/// Life as a general table.
pub fn life() -> Table {
    Table::new(|centre, count| count == 3 || (centre, count) == (1, 2))
}
