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
        let outcomes = rule.outcomes();
        let lives = |centre: u8, ring: u8| outcomes[usize::from(centre)][usize::from(ring)];
        let by_count = |centre: u8, count: u32| lives(centre, ((1u16 << count) - 1) as u8);
        let is_counted =
            |ring: u8| (0..2).all(|it| lives(it, ring) == by_count(it, ring.count_ones()));
        if !(0..=u8::MAX).all(is_counted) {
            return Self::Circuit(Circuit::new(lives));
        }
        let table = Table::new(by_count);
        if table == life() { Self::Conway } else { Self::Table(table) }
    }
}

pub fn life() -> Table {
    Table::new(|centre, count| count == 3 || (centre, count) == (1, 2))
}
