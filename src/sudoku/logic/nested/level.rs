//! The ladder of rules under which an assumption can be followed.

use crate::sudoku::logic::rating::Rating;

/// Each level from [`Level::NESTED`] on may assume further marks, under the rules of the level four
/// below it. So the ladder has no top, and every puzzle is solved on some rung.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    /// Only a unit that had two marks at the start makes a strong link.
    pub const CHAIN: Self = Self(0);
    /// A unit that loses all its marks is a conflict too.
    pub const MULTIPLE: Self = Self(1);
    /// Every unit makes a strong link, once it has one mark left.
    pub const DYNAMIC: Self = Self(2);
    /// Locked candidates, pairs and X-wings remove marks too.
    pub const PLUS: Self = Self(3);
    const NESTED: Self = Self(4);

    /// The levels at which a step is looked for, from the lowest.
    pub fn of_steps() -> impl Iterator<Item = Self> {
        (Self::PLUS.0..).map(Self)
    }

    /// The levels of the assumptions within an assumption, in the order in which they are tried.
    pub fn inner(self) -> impl Iterator<Item = Self> {
        let inner = self.0.checked_sub(Self::NESTED.0).map(Self);
        (inner == Some(Self::MULTIPLE)).then_some(Self::CHAIN).into_iter().chain(inner)
    }

    /// Whether a trial at this level starts just as one at the level below.
    pub fn extends_the_last(self) -> bool {
        self.inner().next() == Some(Self::CHAIN)
    }

    /// The name of a step, and its rating before its length is added.
    pub fn technique(self) -> (&'static str, Rating) {
        match self.inner().last() {
            None => ("dynamic chains plus", Rating(90)),
            Some(Self::CHAIN) => ("nested chains", Rating(95)),
            Some(Self::MULTIPLE) => ("nested multiple chains", Rating(100)),
            Some(_) => ("nested dynamic chains", Rating(105)),
        }
    }
}
