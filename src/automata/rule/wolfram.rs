//! Wolfram's elementary rules, such as `W110`. Each row is the generation after the row above it.

use super::binary::Binary;
use super::{Definition, Neighbours};
use crate::text::{Fault, fault};

/// North-west, north and north-east.
const ABOVE: Neighbours = 0b1000_0011;

pub fn parse(name: &str) -> Result<Option<Definition>, Fault> {
    let digits =
        name.strip_prefix(['W', 'w']).filter(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()));
    let Some(number) = digits.and_then(|digits| digits.parse::<u8>().ok()) else { return Ok(None) };
    if number % 2 == 1 {
        return Err(fault!(
            "odd Wolfram rules such as W{number}, where empty space comes alive, are not supported"
        ));
    }
    let rule = Binary::new(format!("W{number}"), ABOVE, |is_alive, live| {
        // The north-west, north and north-east cells are the binary digits of an index into the
        // bits of the rule's number. A live cell stays, as the record of its generation.
        is_alive || number >> (live >> 7 << 2 | (live & 1) << 1 | live >> 1 & 1) & 1 == 1
    });
    Ok(Some(Definition { grows_down: true, ..Definition::local(&rule.name, rule.local()) }))
}
