//! What a file or a user says of the shape of a board, and the [`Layout`] that follows from it.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use super::layout::Extra;
use super::size::{Boxes, Cell, Size};
use super::{Layout, Remedy};
use crate::text::{Fault, fault, require};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Classic,
    /// The two long diagonals are houses too.
    X,
    /// So are boxes that lie one cell from the edge and from each other.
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

/// The region of each cell. They are numbered from 0 as they first appear, and each has as many cells
/// as a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions(Arc<[u8]>);

impl Regions {
    /// Cells with equal labels are a region. What is wrong comes with a cell that shows it.
    pub fn of<T: PartialEq + Display>(labels: &[T]) -> Result<Self, (Cell, Fault)> {
        let count = labels.len();
        let size = Size::with_cell_count(count).ok_or_else(|| {
            (0, fault!("the regions have {count} cells, which is no square from 4x4 to 64x64"))
        })?;
        let mut regions: Vec<(Cell, usize)> = Vec::new();
        let mut number = |cell: Cell| {
            let known = regions.iter().position(|it| labels[it.0] == labels[cell]);
            let number = known.unwrap_or(regions.len());
            regions.extend(known.is_none().then_some((cell, 0)));
            regions[number].1 += 1;
            number as u8
        };
        let numbers = (0..count).map(&mut number).collect();
        // A slip makes one region too small and another too large. The smaller may be the slip itself.
        match regions.into_iter().filter(|it| it.1 != size.side()).min_by_key(|it| it.1) {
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

/// Each part may be left unsaid.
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

    /// Whether it says nothing but perhaps a size.
    #[inline]
    pub fn is_plain(&self) -> bool {
        matches!(self, Self { kind: None | Some(Kind::Classic), boxes: None, regions: None, .. })
    }

    /// What both say together, with the size that their boxes or regions imply.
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
            .map(|it| Size::with_side(it.0 * it.1).ok_or("a box has 4 to 64 cells"))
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

    /// For a board of `size`, which must be its own if it has one.
    pub fn layout(&self, size: Size) -> Result<Cow<'static, Layout>, Fault> {
        if self.lacks_regions() {
            return Err(fault!("a jigsaw needs a map of its regions").with(Remedy::NameRegions));
        }
        let (side, boxes) = (size.side(), self.boxes.or(size.usual_boxes()));
        let kind = self.kind.unwrap_or(Kind::Classic);
        if kind == Kind::Classic
            && self.regions.is_none()
            && boxes.is_some()
            && boxes == size.usual_boxes()
        {
            return Ok(Layout::classic(size));
        }
        let regions = self.regions.clone().or(boxes.map(Regions::boxes));
        let regions = regions
            .ok_or_else(|| fault!("a {size} board has no usual boxes").with(Remedy::NameBoxes))?;
        let (others, implied) = match (kind, boxes) {
            (Kind::Classic | Kind::Jigsaw, _) => (Vec::new(), Vec::new()),
            (Kind::X, _) => {
                let diagonal =
                    |first, step| ("diagonal", (0..side).map(|at| first + at * step).collect());
                (vec![diagonal(0, side + 1), diagonal(side - 1, side - 1)], Vec::new())
            }
            (Kind::Windoku, Some(Boxes(width, height))) if width == height => windows(width),
            (Kind::Windoku, _) => {
                return Err(fault!("windoku needs square boxes, as at the sizes 4, 9, 16 and 25"));
            }
        };
        let variant = match self.regions {
            Some(_) if kind == Kind::Classic => Self { kind: Some(Kind::Jigsaw), ..self.clone() },
            Some(_) => self.clone(),
            None => Self { kind: Some(kind), boxes, ..Self::default() },
        };
        Ok(Cow::Owned(Layout::new(
            Self { size: Some(size), ..variant },
            regions,
            &others,
            &implied,
        )))
    }
}

/// The windows, and the scattered groups that they leave: three rows hold each digit three times, so
/// what their two windows leave of them holds it once.
fn windows(width: usize) -> (Vec<Extra>, Vec<Extra>) {
    let side = width * width;
    // The lines between the windows count as one more band.
    let band =
        |line: usize| if line.is_multiple_of(width + 1) { width - 1 } else { line / (width + 1) };
    let group = |bands| {
        Vec::from_iter(
            (0..side * side).filter(|cell| (band(cell / side), band(cell % side)) == bands),
        )
    };
    let all = (0..side).map(|at| (at / width, at % width));
    let (whole, scattered): (Vec<_>, Vec<_>) =
        all.partition(|&(down, across)| down.max(across) < width - 1);
    let named = |all: Vec<_>| Vec::from_iter(all.into_iter().map(|bands| ("window", group(bands))));
    (named(whole), named(scattered))
}
