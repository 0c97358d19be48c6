//! Edit 3: put a word in place of the stars.

use super::{Column, Layout, Source, Step, Word};
use crate::strategy::header::{Header, Role};
use crate::text::Fault;

pub(super) fn lay_out(layout: &mut Layout, header: &Header) -> Result<(), Fault> {
    let position = layout.position_of(header.require(Role::Stars, Step::Rate.name())?);
    layout.columns[position] =
        Column { title: Role::Rating.title().into(), source: Source::Word(Word::Grade) };
    Ok(())
}
