//! Edit 4: drop Size, and move Developer to just after Name.

use super::{Layout, Step};
use crate::strategy::header::{Header, Role};
use crate::text::Fault;

pub fn lay_out(layout: &mut Layout, header: &Header) -> Result<(), Fault> {
    let name = header.require(Role::Name, Step::Columns.name())?;
    let developer = header.require(Role::Developer, Step::Columns.name())?;
    // Without Size, this edit has been applied before.
    if let Some(size) = header.find(Role::Size) {
        layout.columns.remove(layout.position_of(size));
    }
    let moved = layout.columns.remove(layout.position_of(developer));
    layout.columns.insert(layout.position_of(name) + 1, moved);
    Ok(())
}

/// Whether the edit changes a table with this header.
pub fn has_work(header: &Header) -> bool {
    header.find(Role::Size).is_some()
        || header.find(Role::Developer) != header.find(Role::Name).map(|at| at + 1)
}
