//! The live cells of a frame, either as a list or as a quadtree. [`Contents`] lets callers measure
//! and edit them without knowing which, so that a huge quadtree is listed only when it must be.

use std::borrow::Cow;

use num_bigint::BigUint;

use super::cells::MOST_WORDS;
use super::{Cells, Orientation, Rect, State};
use crate::automata::Remedy;
use crate::automata::world::quadtree::{Quadtree, Unlistable};
use crate::text::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Listed(Cells),
    /// A quadtree, which occurs only in an infinite world. It may be far too large to list.
    Folded(Quadtree),
}

/// How many cells a frame has, and how far they spread.
pub struct Figures {
    /// The number of cells in each state from 1 up.
    pub counts: Vec<BigUint>,
    pub width: BigUint,
    pub height: BigUint,
}

impl Contents {
    /// The cells as a list. It fails if a quadtree is too large to list.
    pub fn listed(&self) -> Result<Cow<'_, Cells>, Fault> {
        match self {
            Self::Listed(cells) => Ok(Cow::Borrowed(cells)),
            Self::Folded(tree) => Ok(Cow::Owned(tree.cells()?)),
        }
    }

    pub fn into_listed(self) -> Result<Cells, Fault> {
        match self {
            Self::Listed(cells) => Ok(cells),
            Self::Folded(tree) => Ok(tree.cells()?),
        }
    }

    pub fn bounds(&self) -> Result<Rect, Fault> {
        match self {
            Self::Listed(cells) => Ok(cells.bounds()),
            Self::Folded(tree) => Ok(tree.bounds().ok_or(Unlistable::TooFar)?),
        }
    }

    /// About how many bytes it takes.
    pub fn memory(&self) -> usize {
        match self {
            Self::Listed(cells) => cells.memory(),
            Self::Folded(tree) => tree.node_count() * 48,
        }
    }

    /// The cells as a quadtree.
    pub fn folded(&self) -> Cow<'_, Quadtree> {
        match self {
            Self::Listed(cells) => Cow::Owned(Quadtree::of(cells)),
            Self::Folded(tree) => Cow::Borrowed(tree),
        }
    }

    /// The cells, turned and flipped about the cell (0, 0).
    pub fn oriented(&self, orientation: Orientation) -> Result<Self, Fault> {
        Ok(match self {
            _ if orientation == Orientation::default() => self.clone(),
            Self::Listed(cells) if cells.population() <= MOST_WORDS as u64 => {
                cells.mapped(|point| orientation.apply(point))?.into()
            }
            _ => Self::Folded(self.folded().oriented(orientation)?),
        })
    }

    pub fn cropped(&self, area: Rect) -> Result<Self, Fault> {
        Ok(match self {
            Self::Listed(cells) => cells.cropped(area).into(),
            Self::Folded(tree) => Self::Folded(tree.cropped(area)?),
        })
    }

    /// Each cell is what `mix` makes of its states here and in `other`. Two dead cells stay dead.
    pub fn combined(&self, other: &Self, mix: fn(State, State) -> State) -> Result<Self, Fault> {
        Ok(match (self, other) {
            (Self::Listed(cells), Self::Listed(other)) => cells.combined(other, mix).into(),
            _ => Self::Folded(self.folded().combined(&other.folded(), mix)?),
        })
    }

    pub fn highest_state(&self) -> State {
        match self {
            Self::Listed(cells) => cells.highest_state(),
            Self::Folded(tree) => tree.highest_state(),
        }
    }

    pub fn figures(&self, state_count: usize) -> Figures {
        match self {
            Self::Listed(cells) => {
                let mut counts = vec![0; state_count];
                if state_count == 2 {
                    counts[1] = cells.population();
                } else {
                    cells.states().for_each(|state| counts[usize::from(state)] += 1);
                }
                let bounds = cells.bounds();
                Figures {
                    counts: counts[1..].iter().map(|&count| count.into()).collect(),
                    width: bounds.width.unsigned_abs().into(),
                    height: bounds.height.unsigned_abs().into(),
                }
            }
            Self::Folded(tree) => {
                let [_, _, width, height] = tree.extent().map(|number| number.into_parts().1);
                Figures { counts: tree.counts(state_count), width, height }
            }
        }
    }
}

impl From<Cells> for Contents {
    fn from(cells: Cells) -> Self {
        Self::Listed(cells)
    }
}

impl From<Unlistable> for Fault {
    fn from(why: Unlistable) -> Self {
        let why = match why {
            Unlistable::TooManyCells => {
                "is too large to list: the limit is 2^30 cells, in runs of 64"
            }
            Unlistable::TooFar => "reaches further than 2^60 from the origin",
        };
        Self::new(format!("the pattern {why}")).with(Remedy::DoNotList)
    }
}
