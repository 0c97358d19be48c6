//! Edit 2: keep the games that cost nothing.

use super::Step;
use crate::strategy::header::{Header, Role};
use crate::strategy::values::Price;
use crate::text::Fault;

pub(super) fn check(header: &Header) -> Result<(), Fault> {
    header.require(Role::Price, Step::Free.name()).map(drop)
}

/// A price that is missing is not zero.
pub fn keeps(price: Price) -> bool {
    price == Price::Zero
}
