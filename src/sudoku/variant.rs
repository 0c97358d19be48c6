//! What a file or a user says about a board: its size, its boxes or regions, its rules and its
//! constraints. `houses.rs` turns that into a layout.

use std::fmt::Display;
use std::sync::Arc;

use super::constraint::{Constraint, Kind};
use super::size::{Boxes, Cell, Size};
use super::{Rule, RuleSet};
use crate::text::{Fault, fault, require};

/// The region of each cell. They are numbered from 0 as they first appear, and each has as many
/// cells as a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions(Arc<[u8]>);

impl Regions {
    /// Makes a region of each group of cells with equal labels. A fault comes with a cell that
    /// shows it.
    pub fn of<T: PartialEq + Display>(labels: &[T]) -> Result<Self, (Cell, Fault)> {
        let count = labels.len();
        let size = Size::with_cell_count(count).ok_or_else(|| {
            (0, fault!("the regions have {count} cells, which is no square from 4x4 to 64x64"))
        })?;
        // The first cell of each region, and its number of cells.
        let mut regions: Vec<(Cell, usize)> = Vec::new();
        let mut number = |cell: Cell| {
            let known = regions.iter().position(|&(first, _)| labels[first] == labels[cell]);
            let number = known.unwrap_or(regions.len());
            regions.extend(known.is_none().then_some((cell, 0)));
            regions[number].1 += 1;
            number as u8
        };
        let numbers = (0..count).map(&mut number).collect();
        // A typo makes one region too small and another too large. The smaller region is reported,
        // since it may be the typo itself.
        match regions
            .into_iter()
            .filter(|&(_, cells)| cells != size.side())
            .min_by_key(|&(_, cells)| cells)
        {
            Some((first, cells)) => {
                let (label, cells, side) =
                    (&labels[first], crate::text::plural(cells, "cell"), size.side());
                Err((
                    first,
                    fault!(
                        "the region '{label}' has {cells}, and on a {size} board each has {side}"
                    ),
                ))
            }
            None => Ok(Self(numbers)),
        }
    }

    pub fn boxes(Boxes(width, height): Boxes) -> Self {
        let side = width * height;
        let number = |cell| (cell / side / height * height + cell % side / width) as u8;
        Self((0..side * side).map(number).collect())
    }

    pub fn size(&self) -> Size {
        Size::with_cell_count(self.0.len()).expect("regions fill a board")
    }

    pub fn numbers(&self) -> &[u8] {
        &self.0
    }
}

/// What is known of the shape of a board. Any part may be unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub size: Option<Size>,
    pub rules: Option<RuleSet>,
    pub boxes: Option<Boxes>,
    pub regions: Option<Regions>,
    pub constraints: Vec<Constraint>,
    /// The kinds of mark whose relation holds only where one is drawn.
    pub negative: Vec<&'static Kind>,
}

impl Variant {
    pub fn of(size: Size) -> Self {
        Self { size: Some(size), ..Self::default() }
    }

    /// Whether this says nothing that a classic board with the usual boxes would not have.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.boxes.is_none() && self.is_plain_but_for_boxes()
    }

    #[inline]
    pub fn is_plain_but_for_boxes(&self) -> bool {
        matches!(self.rules, None | Some(RuleSet::CLASSIC))
            && self.regions.is_none()
            && !self.has_constraints()
    }

    #[inline]
    pub fn has_constraints(&self) -> bool {
        !self.constraints.is_empty() || !self.negative.is_empty()
    }

    pub fn has(&self, rule: Rule) -> bool {
        self.rules.is_some_and(|rules| rules.contains(rule))
    }

    /// Combines two descriptions of one board, and adds the size that their boxes or regions imply.
    /// Fails if they disagree. Rules add up, except that a classic board has no others.
    pub fn and(&self, other: &Self) -> Result<Self, Fault> {
        fn agreed<T: PartialEq>(
            a: Option<T>,
            b: Option<T>,
            what: impl Fn(T, T) -> String,
        ) -> Result<Option<T>, Fault> {
            match (a, b) {
                (Some(a), Some(b)) if a != b => Err(Fault::new(what(a, b))),
                (a, b) => Ok(a.or(b)),
            }
        }
        let rules = match (self.rules, other.rules) {
            (Some(a), Some(b)) if ![a, b].contains(&RuleSet::CLASSIC) => Some(a | b),
            (a, b) => agreed(a, b, |a, b| format!("the variant is both {a} and {b}"))?,
        };
        let boxes =
            agreed(self.boxes, other.boxes, |a, b| format!("the boxes are both {a} and {b}"))?;
        let regions = agreed(self.regions.clone(), other.regions.clone(), |_, _| {
            "the board has two different maps of regions".to_owned()
        })?;
        let has_regions = regions.is_some() || self.has(Rule::Jigsaw) || other.has(Rule::Jigsaw);
        require!(!has_regions || boxes.is_none(), "a board has either boxes or regions");
        require!(!has_regions || rules != Some(RuleSet::CLASSIC), "a classic board has no regions");
        let of_boxes = boxes
            .map(|Boxes(width, height)| {
                Size::with_side(width * height).ok_or("a box has 4 to 64 cells")
            })
            .transpose()?;
        let sizes = [other.size, of_boxes, regions.as_ref().map(Regions::size)];
        let size = sizes.into_iter().try_fold(self.size, |a, b| {
            agreed(a, b, |a, b| format!("the board is both {a} and {b}"))
        })?;
        let constraints = [&self.constraints[..], &other.constraints].concat();
        let negative = [&self.negative[..], &other.negative].concat();
        Ok(Self { size, rules, boxes, regions, constraints, negative })
    }

    pub fn lacks_regions(&self) -> bool {
        self.has(Rule::Jigsaw) && self.regions.is_none()
    }
}
