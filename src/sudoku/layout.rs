//! Cells and their *houses*: the groups of cells that must hold every digit once.
//!
//! A [`Layout`] computes its tables once: the cells of each house, the houses of each cell, and the
//! *peers* of each cell, which are the cells that must differ from it. Peers share a house, or a
//! cage or another condition keeps them apart. Solvers and techniques ask only these tables and the
//! list of conditions, so they work for every variant.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::cell_set::{CellSet, LARGE, MEDIUM, SMALL};
use super::constraint::{Condition, Different, Primitive};
use super::digits::Digit;
use super::size::{Boxes, Cell, Size};
use super::{Regions, RuleSet, Variant};
use crate::bits::ones;

/// The number of a house. The rows come first, then the columns, the boxes and any others.
pub type House = usize;

/// A house besides the rows, columns and boxes.
#[derive(Clone, Debug)]
pub struct Extra {
    pub kind: &'static str,
    pub name: String,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    Row,
    Column,
}

impl Line {
    pub fn name(self) -> &'static str {
        ["row", "column"][self as usize]
    }

    pub fn crossing(self) -> Self {
        [Self::Column, Self::Row][self as usize]
    }
}

/// All that moves, solvers and techniques know of the shape of a board. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct Layout {
    pub size: Size,
    /// The side of `size`.
    side: u8,
    tables: Arc<Tables>,
}

/// All the tables follow from the variant.
impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.tables, &other.tables) || self.variant() == other.variant()
    }
}

impl Eq for Layout {}

#[derive(Debug)]
struct Tables {
    variant: Variant,
    regions: Regions,
    /// This layout with its implied houses added, if it has any.
    with_implied_houses: Option<Layout>,
    /// The cells of each house, one house after another.
    members: Vec<Cell>,
    /// The houses of each cell, and its position in each.
    houses: Vec<Box<[House]>>,
    positions: Vec<Box<[u8]>>,
    boxes_first: Vec<House>,
    /// The words of a [`CellSet`] for each house, and for the peers of each cell.
    house_sets: Vec<u64>,
    peer_sets: Vec<u64>,
    /// What each house is, such as `box`.
    kinds: Vec<&'static str>,
    names_of_extras: Vec<String>,
    /// One for each of the variant's constraints, and then those of its rules.
    conditions: Arc<[Condition]>,
}

impl Layout {
    /// A layout whose houses are the rows, the columns, `regions` and `others`. `variant` describes
    /// it in a user's terms. The `implied` houses are no rules, but follow from the rules. Every
    /// house must have as many cells as there are digits.
    pub(super) fn new(
        variant: Variant,
        regions: Regions,
        others: &[Extra],
        implied: &[Extra],
        conditions: Arc<[Condition]>,
    ) -> Self {
        let (size, side) = (regions.size(), regions.size().side());
        let box_of = |cell: Cell| usize::from(regions.numbers()[cell]);
        let mut members = vec![Vec::new(); 3 * side];
        for cell in 0..size.cell_count() {
            for house in [cell / side, side + cell % side, 2 * side + box_of(cell)] {
                members[house].push(cell);
            }
        }
        members.extend(others.iter().map(|extra| extra.cells.clone()));
        let mut houses = vec![Vec::new(); size.cell_count()];
        let mut positions = vec![Vec::new(); size.cell_count()];
        for (house, cells) in members.iter().enumerate() {
            assert_eq!(cells.len(), side, "a house has a cell for each digit");
            for (position, &cell) in (0..).zip(cells) {
                houses[cell].push(house);
                positions[cell].push(position);
            }
        }
        let third = if variant.regions.is_some() { "region" } else { "box" };
        let usual = [Line::Row.name(), Line::Column.name(), third].into_iter();
        let kinds =
            usual.flat_map(|kind| vec![kind; side]).chain(others.iter().map(|extra| extra.kind));
        let length = set_length(size);
        let mut house_sets = vec![0; members.len() * length];
        for (set, cells) in house_sets.chunks_mut(length).zip(&members) {
            cells.iter().for_each(|cell| set[cell / 64] |= 1 << (cell % 64));
        }
        let mut peer_sets = vec![0; size.cell_count() * length];
        for (cell, set) in peer_sets.chunks_mut(length).enumerate() {
            for house in &houses[cell] {
                set.iter_mut()
                    .zip(&house_sets[house * length..])
                    .for_each(|(set, word)| *set |= word);
            }
        }
        for primitive in conditions.iter().flat_map(|condition| &condition.primitives) {
            if let Primitive::Different(Different { cells, .. }) = primitive {
                for (cell, peer) in cells.iter().flat_map(|a| cells.iter().map(move |b| (a, b))) {
                    peer_sets[cell * length + peer / 64] |= 1 << (peer % 64);
                }
            }
        }
        for (cell, set) in peer_sets.chunks_mut(length).enumerate() {
            set[cell / 64] &= !(1 << (cell % 64));
        }
        let tables = Tables {
            houses: houses.into_iter().map(Vec::into_boxed_slice).collect(),
            positions: positions.into_iter().map(Vec::into_boxed_slice).collect(),
            boxes_first: (2 * side..3 * side)
                .chain(side..2 * side)
                .chain(0..side)
                .chain(3 * side..members.len())
                .collect(),
            members: members.concat(),
            house_sets,
            peer_sets,
            kinds: kinds.collect(),
            with_implied_houses: (!implied.is_empty()).then(|| {
                let all = [others, implied].concat();
                Self::new(variant.clone(), regions.clone(), &all, &[], conditions.clone())
            }),
            names_of_extras: others.iter().map(|extra| extra.name.clone()).collect(),
            conditions,
            variant,
            regions,
        };
        Self { size, side: side as u8, tables: Arc::new(tables) }
    }

    /// The layout with the squarest boxes and no extra houses. It is borrowed from a static table,
    /// so that threads do not contend for a reference count.
    pub fn classic(size: Size) -> Cow<'static, Self> {
        static LAYOUTS: [OnceLock<Layout>; 65] = [const { OnceLock::new() }; 65];
        Cow::Borrowed(LAYOUTS[size.side()].get_or_init(|| {
            let (rules, boxes) = (Some(RuleSet::CLASSIC), size.squarest_boxes());
            let variant = Variant { rules, boxes: Some(boxes), ..Variant::of(size) };
            Self::new(variant, Regions::boxes(boxes), &[], &[], Arc::default())
        }))
    }

    pub fn variant(&self) -> &Variant {
        &self.tables.variant
    }

    /// This layout with the houses that its rules only imply, if there are any. They make a search
    /// far shorter.
    pub fn with_implied_houses(&self) -> Option<&Self> {
        self.tables.with_implied_houses.as_ref()
    }

    /// The boxes, or the regions of a jigsaw.
    pub fn regions(&self) -> &Regions {
        &self.tables.regions
    }

    /// The boxes that get lines around them in text. A jigsaw is drawn as one large box.
    pub fn ruled(&self) -> Boxes {
        self.variant().boxes.unwrap_or(Boxes(self.size.side(), self.size.side()))
    }

    /// The rules besides the houses. Without any, a board is solved and rated as a classic one is.
    pub fn conditions(&self) -> &[Condition] {
        &self.tables.conditions
    }

    pub fn has_conditions(&self) -> bool {
        !self.conditions().is_empty()
    }

    pub fn primitives(&self) -> impl Iterator<Item = &Primitive> {
        self.conditions().iter().flat_map(|condition| &condition.primitives)
    }

    pub fn houses(&self) -> Range<House> {
        0..self.tables.kinds.len()
    }

    /// The houses in the order in which people search them: boxes, columns, rows and any others.
    #[inline]
    pub fn boxes_first(&self) -> impl Iterator<Item = House> {
        self.tables.boxes_first.iter().copied()
    }

    #[inline]
    pub fn is_box(&self, house: House) -> bool {
        (2 * usize::from(self.side)..3 * usize::from(self.side)).contains(&house)
    }

    /// Whether both are rows, or both boxes, and so on.
    pub fn are_alike(&self, a: House, b: House) -> bool {
        self.house_kind(a) == self.house_kind(b)
    }

    /// What a house is, such as `box` or `window`.
    pub fn house_kind(&self, house: House) -> &'static str {
        self.tables.kinds[house]
    }

    pub fn line(&self, line: Line, index: usize) -> House {
        line as usize * usize::from(self.side) + index
    }

    /// The name of a house, such as `box 2`.
    pub fn house_name(&self, house: House) -> String {
        let side = self.size.side();
        match house.checked_sub(3 * side) {
            Some(extra) => self.tables.names_of_extras[extra].clone(),
            None => format!("{} {}", self.tables.kinds[house], house % side + 1),
        }
    }

    #[inline]
    pub fn cells(&self, house: House) -> &[Cell] {
        let side = usize::from(self.side);
        &self.tables.members[house * side..][..side]
    }

    /// The houses of a cell: its row, its column, its box and then any others.
    #[inline]
    pub fn houses_of(&self, cell: Cell) -> &[House] {
        &self.tables.houses[cell]
    }

    /// Each house of a cell, and the cell's position in it.
    #[inline]
    pub fn houses_and_positions(&self, cell: Cell) -> impl Iterator<Item = (House, u8)> {
        self.houses_of(cell).iter().copied().zip(self.tables.positions[cell].iter().copied())
    }

    /// The number of words in a set of this layout's cells. It is the `W` to use with the two
    /// methods below.
    pub fn set_length(&self) -> usize {
        set_length(self.size)
    }

    #[inline]
    pub fn house_set<const W: usize>(&self, house: House) -> CellSet<W> {
        CellSet(self.tables.house_sets.as_chunks().0[house])
    }

    #[inline]
    pub fn peer_set<const W: usize>(&self, cell: Cell) -> CellSet<W> {
        CellSet(self.tables.peer_sets.as_chunks().0[cell])
    }

    /// The cells that must differ from `cell`, in reading order.
    pub fn peers(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let words = self.peer_words(cell).iter().enumerate();
        words.flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
    }

    /// Whether two marks cannot both be true.
    pub fn sees(&self, a: (Cell, Digit), b: (Cell, Digit)) -> bool {
        a != b && (a.0 == b.0 || a.1 == b.1 && self.are_peers(a.0, b.0))
    }

    #[inline]
    pub fn are_peers(&self, a: Cell, b: Cell) -> bool {
        self.peer_words(a)[b / 64] >> (b % 64) & 1 == 1
    }

    #[inline]
    fn peer_words(&self, cell: Cell) -> &[u64] {
        &self.tables.peer_sets[cell * self.set_length()..][..self.set_length()]
    }
}

fn set_length(size: Size) -> usize {
    [SMALL, MEDIUM].into_iter().find(|words| size.cell_count() <= 64 * words).unwrap_or(LARGE)
}
