//! Chooses the cheapest way to compute a rule.

use super::gates::Table;
use super::lookup::Lookup;
use crate::automata::rule::Local;

/// How the births and survivals of a rule with two states, or one that ages, are computed.
pub enum Wiring {
    Conway,
    Table(Table),
    Lookup(Lookup),
}

impl Wiring {
    pub fn of(rule: &Local) -> Self {
        let Some(by_count) = rule.by_count() else { return Self::Lookup(Lookup::new(rule)) };
        let table = Table::new(by_count);
        if table == life() { Self::Conway } else { Self::Table(table) }
    }
}

pub fn life() -> Table {
    Table::new(|centre, count| count == 3 || (centre, count) == (1, 2))
}
