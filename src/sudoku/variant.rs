//! What a file or a user says about the shape of a board: its size, its kind, and its boxes or
//! regions. `houses.rs` turns that into a layout.

use std::fmt::Display;
use std::sync::Arc;

use super::size::{Boxes, Cell, Size};

use crate::text::{Fault, fault, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Classic,
    /// The two long diagonals are houses too.
    X,
    /// Extra boxes, called windows, are houses too. They lie one cell from the edge and from each
    /// other.
    Windoku,
    /// Regions of any shape stand for the boxes.
    Jigsaw,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Classic, Self::X, Self::Windoku, Self::Jigsaw];

    pub fn name(self) -> &'static str {
        ["classic", "x", "windoku", "jigsaw"][self as usize]
    }
}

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
    pub kind: Option<Kind>,
    pub boxes: Option<Boxes>,
    pub regions: Option<Regions>,
}

impl Variant {
    #[cfg(any(test, feature = "fuzzing"))]
    pub fn of(size: Size) -> Self {
        Self { size: Some(size), ..Self::default() }
    }

    /// Whether this says nothing that a classic board with the usual boxes would not have.
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self, Self { kind: None | Some(Kind::Classic), boxes: None, regions: None, .. })
    }

    /// Combines two descriptions of one board, and adds the size that their boxes or regions imply.
    /// Fails if they disagree.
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
        let kind = agreed(self.kind, other.kind, |a, b| {
            format!("the variant is both {} and {}", a.name(), b.name())
        })?;
        let boxes =
            agreed(self.boxes, other.boxes, |a, b| format!("the boxes are both {a} and {b}"))?;
        let regions = agreed(self.regions.clone(), other.regions.clone(), |_, _| {
            "the board has two different maps of regions".to_owned()
        })?;
        let has_regions = regions.is_some() || kind == Some(Kind::Jigsaw);
        require!(!has_regions || boxes.is_none(), "a board has either boxes or regions");
        require!(!has_regions || kind != Some(Kind::Classic), "a classic board has no regions");
        let of_boxes = boxes
            .map(|Boxes(width, height)| {
                Size::with_side(width * height).ok_or("a box has 4 to 64 cells")
            })
            .transpose()?;
        let sizes = [other.size, of_boxes, regions.as_ref().map(Regions::size)];
        let size = sizes.into_iter().try_fold(self.size, |a, b| {
            agreed(a, b, |a, b| format!("the board is both {a} and {b}"))
        })?;
        Ok(Self { size, kind, boxes, regions })
    }

    pub fn lacks_regions(&self) -> bool {
        self.kind == Some(Kind::Jigsaw) && self.regions.is_none()
    }
}
