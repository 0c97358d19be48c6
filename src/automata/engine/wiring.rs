//! Chooses the cheapest gates that compute a rule.

use super::circuit::Circuit;
use super::gates::Table;
use crate::automata::rule::Local;

/// How the births and survivals of a rule with two states, or one that ages, are computed.
pub enum Wiring {
    Conway,
    Table(Table),
    Circuit(Circuit),
}

impl Wiring {
    pub fn of(rule: &Local) -> Self {
        let Some(by_count) = rule.by_count() else {
            let lives =
                |centre: u8, ring: u8| rule.outcomes()[usize::from(centre)][usize::from(ring)];
            return Self::Circuit(Circuit::new(lives));
        };
        let table = Table::new(by_count);
        if table == life() { Self::Conway } else { Self::Table(table) }
    }
}

pub fn life() -> Table {
    Table::new(|centre, count| count == 3 || (centre, count) == (1, 2))
}
