//! Cells, and the rows, columns and boxes that they lie in.

use std::fmt;
use std::sync::OnceLock;

use super::digits::{Digit, Digits};

/// The size of a board, kept as the side of its boxes: 2 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size(u8);

/// A position in reading order, from 0.
pub type Cell = usize;

/// A row, a column or a box: the rows come first, then the columns.
pub type Unit = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Row,
    Column,
    Box,
}

impl Kind {
    pub fn name(self) -> &'static str {
        ["row", "column", "box"][self as usize]
    }
}

/// Look-up tables, so that no inner loop divides.
pub struct Geometry {
    side: usize,
    members: Vec<Cell>,
    units: Vec<[Unit; 3]>,
}

impl Size {
    pub const FOUR: Self = Self(2);
    pub const NINE: Self = Self(3);
    pub const SIXTEEN: Self = Self(4);

    pub fn with_side(side: usize) -> Option<Self> {
        (2..=8).map(Self).find(|size| size.side() == side)
    }

    pub fn with_cell_count(count: usize) -> Option<Self> {
        (2..=8).map(Self).find(|size| size.cell_count() == count)
    }

    pub fn box_side(self) -> usize {
        self.0.into()
    }

    pub fn side(self) -> usize {
        self.box_side().pow(2)
    }

    pub fn cell_count(self) -> usize {
        self.side().pow(2)
    }

    pub fn all_digits(self) -> Digits {
        Digits(u64::MAX >> (64 - self.side()))
    }

    pub fn digits(self) -> impl Iterator<Item = Digit> {
        (0..self.side()).map(Digit::from_index)
    }

    pub fn geometry(self) -> &'static Geometry {
        static TABLES: [OnceLock<Geometry>; 9] = [const { OnceLock::new() }; 9];
        TABLES[self.box_side()].get_or_init(|| Geometry::new(self))
    }

    /// As in `r3c6`.
    pub fn cell_name(self, cell: Cell) -> String {
        format!("r{}c{}", cell / self.side() + 1, cell % self.side() + 1)
    }

    /// As in `box 2`.
    pub fn unit_name(self, unit: Unit) -> String {
        format!("{} {}", self.geometry().kind(unit).name(), unit % self.side() + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())
    }
}

impl Geometry {
    fn new(size: Size) -> Self {
        let (side, box_side) = (size.side(), size.box_side());
        let mut members = vec![Vec::new(); 3 * side];
        let mut units = Vec::new();
        for cell in 0..size.cell_count() {
            let (row, column) = (cell / side, cell % side);
            let own =
                [row, side + column, 2 * side + row / box_side * box_side + column / box_side];
            own.into_iter().for_each(|unit| members[unit].push(cell));
            units.push(own);
        }
        Self { side, members: members.concat(), units }
    }

    pub fn units(&self) -> std::ops::Range<Unit> {
        0..3 * self.side
    }

    pub fn unit(&self, kind: Kind, index: usize) -> Unit {
        kind as usize * self.side + index
    }

    pub fn kind(&self, unit: Unit) -> Kind {
        [Kind::Row, Kind::Column, Kind::Box][unit / self.side]
    }

    /// In reading order.
    pub fn cells(&self, unit: Unit) -> &[Cell] {
        &self.members[unit * self.side..][..self.side]
    }

    /// The row, the column and the box.
    pub fn units_of(&self, cell: Cell) -> [Unit; 3] {
        self.units[cell]
    }

    /// The other cells that share a unit with `cell`. A few come twice.
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.units[cell]
            .into_iter()
            .flat_map(|unit| self.cells(unit))
            .copied()
            .filter(move |&peer| peer != cell)
    }

    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        a != b && self.units[a].iter().zip(&self.units[b]).any(|(a, b)| a == b)
    }
}
