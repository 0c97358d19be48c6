//! Rules that are named as a rule of two states and a suffix, such as `B36/S23History`.

use super::binary::{Binary, TOP_DOWN};
use super::notation::Notation;
use super::{Definition, history, investigator};
use crate::text::Fault;

/// A suffix, and the function that defines a rule from its name and its two-state rule.
type Family = (&'static str, fn(String, Binary) -> Definition);

const HISTORY: Family = ("History", history::history);
const SUPER: Family = ("Super", history::labelled);
const INVESTIGATOR: Family = ("Investigator", investigator::define);

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    for family @ (suffix, _) in [HISTORY, SUPER, INVESTIGATOR] {
        if let Some((base, end)) = name.split_at_checked(name.len().saturating_sub(suffix.len()))
            && end.eq_ignore_ascii_case(suffix)
            && let Some(base) = Binary::parse(base, TOP_DOWN)?
        {
            return Ok(Some(define(family, base.single_phase(suffix)?)));
        }
    }
    Ok(None)
}

fn define((suffix, define): Family, base: Binary) -> Definition {
    define(format!("{}{suffix}", if base.name == "B3/S23" { "Life" } else { &base.name }), base)
}

pub fn life_history() -> Definition {
    define(HISTORY, Notation::of("3", "23").into())
}

pub fn life_super() -> Definition {
    define(SUPER, Notation::of("3", "23").into())
}

pub fn life_investigator() -> Definition {
    define(INVESTIGATOR, Notation::of("3", "23").into())
}
