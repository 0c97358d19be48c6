//! Describes a kind of table: which quantities it may have, and which it needs. The readers of
//! headers and rows are driven by this, so the same code reads birds and planets.

use super::quantity::Quantity;
use super::unit::Dimension;

/// What a table of birds, or one of planets, holds.
pub struct Kind {
    /// What a row is, in English and in Dutch.
    pub nouns: [&'static str; 2],
    pub quantities: &'static [&'static Quantity],
    /// How many of the quantities may follow the name in a table without a header.
    pub untitled: usize,
    /// Each of these sets of quantities is enough to make a record.
    pub(super) needs: &'static [&'static [&'static Quantity]],
    /// The `needs` in words, for messages.
    pub required: &'static str,
    /// Whether each row is used as soon as it is read.
    pub is_streamed: bool,
}

impl Kind {
    pub fn is_needed(&self, quantity: &Quantity) -> bool {
        self.needs.iter().any(|set| set.contains(&quantity))
    }

    /// A quantity that the table lacks, or `None` if it `has` enough for a record.
    pub fn first_missing(&self, has: impl Fn(&'static Quantity) -> bool) -> Option<&Quantity> {
        let missing =
            self.needs.iter().map(|set| set.iter().copied().find(|quantity| !has(quantity)));
        missing.collect::<Option<Vec<_>>>()?.first().copied()
    }

    pub fn is_unit(&self, text: &str) -> bool {
        let mut dimensions = self.quantities.iter().map(|quantity| quantity.dimension);
        dimensions.any(|dimension| {
            dimension != Dimension::None && dimension.unit(text).is_some_and(|unit| !unit.is_ratio)
        })
    }
}
