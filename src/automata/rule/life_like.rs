//! Rules of two states: `B3/S23`, `B2/S34H`, `B3/S2-i34q`, or a MAP.

use super::Definition;
use super::binary::{BOTTOM_UP, Binary};
use super::notation::Notation;
use crate::text::Fault;

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    Ok(Binary::parse(name, BOTTOM_UP)?.map(define))
}

pub fn life() -> Definition {
    define(Notation::of("3", "23"))
}

pub fn high_life() -> Definition {
    define(Notation::of("36", "23"))
}

pub fn seeds() -> Definition {
    define(Notation::of("2", ""))
}

pub fn day_and_night() -> Definition {
    define(Notation::of("3678", "34678"))
}

fn define(rule: impl Into<Binary>) -> Definition {
    let rule = rule.into();
    Definition::local(&rule.name, rule.local())
}
