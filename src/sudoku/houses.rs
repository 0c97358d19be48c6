//! Turns a [`Variant`] into a [`Layout`]. This is the one place that knows which houses each rule
//! adds.

use std::borrow::Cow;

use super::constraint::kinds::{CAGE, MARKS};
use super::constraint::{self, Condition, Primitive};
use super::layout::Extra;
use super::size::{Boxes, Cell, Size};
use super::{Layout, Regions, Remedy, Rule, RuleSet, Variant};
use crate::text::{Fault, fault, require};

impl Variant {
    /// The layout of a board of `size`. If the variant has a size, the two must be equal.
    pub fn layout(&self, size: Size) -> Result<Cow<'static, Layout>, Fault> {
        if self.lacks_regions() {
            return Err(fault!("a jigsaw needs a map of its regions").with(Remedy::NameRegions));
        }
        let boxes = self.boxes.or(size.usual_boxes());
        if boxes.is_some() && boxes == size.usual_boxes() && self.is_plain_but_for_boxes() {
            return Ok(Layout::classic(size));
        }
        let regions = self.regions.clone().or(boxes.map(Regions::boxes));
        let regions = regions
            .ok_or_else(|| fault!("a {size} board has no usual boxes").with(Remedy::NameBoxes))?;
        require!(
            !self.has(Rule::Killer) || self.constraints.iter().any(|cage| *cage.kind == CAGE),
            "a killer needs at least one cage, such as '# cage: 3 = r1c1 r1c2'"
        );
        let (mut others, implied) = self.houses_of_rules(size, boxes)?;
        let stated = self.constraints.iter().map(|constraint| constraint.condition(&regions));
        let mut conditions = Vec::from_iter(stated);
        others.extend(conditions.iter().filter_map(|condition| as_house(condition, size)));
        conditions.extend(constraint::conditions_of_neighbours(self, size));
        require!(
            conditions.is_empty() || size <= constraint::LARGEST_BOARD,
            "rules about neighbours need a board of at most {}",
            constraint::LARGEST_BOARD
        );
        let variant = self.in_standard_form(size, boxes);
        Ok(Cow::Owned(Layout::new(variant, regions, &others, &implied, conditions.into())))
    }

    /// The one way to describe this board, so that layouts are equal if their variants are.
    fn in_standard_form(&self, size: Size, boxes: Option<Boxes>) -> Self {
        // The cages themselves say that a board is a killer.
        let rules = self.rules.unwrap_or(RuleSet::CLASSIC).without(Rule::Killer);
        let negative = MARKS.iter().map(|mark| mark.kind);
        Self {
            size: Some(size),
            rules: Some(if self.regions.is_some() { rules | Rule::Jigsaw.into() } else { rules }),
            boxes: boxes.filter(|_| self.regions.is_none()),
            negative: negative.filter(|kind| self.negative.contains(kind)).collect(),
            ..self.clone()
        }
    }

    /// The houses that the rules add, and those that they only imply.
    fn houses_of_rules(
        &self,
        size: Size,
        boxes: Option<Boxes>,
    ) -> Result<(Vec<Extra>, Vec<Extra>), Fault> {
        let (side, mut stated, mut implied) = (size.side(), Vec::new(), Vec::new());
        if self.has(Rule::X) {
            let diagonal = |(first, step)| (0..side).map(|at| first + at * step).collect();
            stated
                .extend(numbered("diagonal", [(0, side + 1), (side - 1, side - 1)].map(diagonal)));
        }
        if self.has(Rule::Windoku) {
            let Boxes(width, _) = boxes
                .filter(|Boxes(width, height)| width == height)
                .ok_or("windoku needs square boxes, as at the sizes 4, 9, 16 and 25")?;
            let (whole, scattered) = windows(width);
            stated.extend(whole);
            implied.extend(scattered);
        }
        if self.has(Rule::DisjointGroups) {
            let Boxes(width, height) = boxes
                .filter(|_| self.regions.is_none())
                .ok_or("disjoint-groups needs boxes, and a jigsaw has none")?;
            let place = |cell: Cell| cell / side % height * width + cell % width;
            let group = |at| (0..size.cell_count()).filter(|&cell| place(cell) == at).collect();
            stated.extend(numbered("disjoint group", (0..side).map(group)));
        }
        Ok((stated, implied))
    }
}

fn numbered(kind: &'static str, houses: impl IntoIterator<Item = Vec<Cell>>) -> Vec<Extra> {
    let house = |(number, cells)| Extra { kind, name: format!("{kind} {number}"), cells };
    (1..).zip(houses).map(house).collect()
}

/// Cells that differ, and are as many as the digits, are a house.
fn as_house(condition: &Condition, size: Size) -> Option<Extra> {
    let differ = matches!(condition.primitives.first(), Some(Primitive::Different(_)));
    (differ && condition.cells.len() == size.side()).then(|| Extra {
        kind: "constraint",
        name: condition.name.clone(),
        cells: condition.cells.clone(),
    })
}

/// The windows of a windoku, and its implied houses.
///
/// Three rows hold each digit three times. Two windows lie within those rows, so the nine cells
/// that are left hold each digit once, and are an implied house. Here the windows are `A` to `D`:
///
/// ```text
/// e f f f e g g g e
/// h A A A h B B B h
/// h A A A h B B B h
/// h A A A h B B B h
/// e f f f e g g g e
/// i C C C i D D D i
/// i C C C i D D D i
/// i C C C i D D D i
/// e f f f e g g g e
/// ```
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
    let named = |all: Vec<_>| numbered("window", all.into_iter().map(group));
    (named(whole), named(scattered))
}
