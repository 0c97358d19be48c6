//! What one cell becomes. Everything that is asked of a cell is about the old generation.

use super::cell::{Arrow, Cell};
use super::dice::{Chance, Dice, Position, Purpose};
use crate::automata::world::Topology;

/// An open cell with nothing but closed ones ahead closes too.
const DEAD_END: Chance = Chance::of(0.5);
/// A channel that nothing leads to disappears.
const WITHER: Chance = Chance::of(0.9);
/// A channel whose item is held up looks for a better way.
const TURN_NEAR_CLOSED: Chance = Chance::of(0.25);
const TURN_IN_THE_OPEN: Chance = Chance::of(0.002);
/// A direction that is as good as any is kept.
const KEEP: Chance = Chance::of(0.9);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Laws {
    pub birth: Chance,
    pub death: Chance,
    /// Whether items only move along the channels that are there.
    pub is_frozen: bool,
}

impl Laws {
    pub const USUAL: Self =
        Self { birth: Chance::of(3e-6), death: Chance::of(2e-4), is_frozen: false };

    /// The control for experiments. Without death, only a disturbance can stop its flow.
    pub const FROZEN: Self = Self { birth: Chance::NEVER, death: Chance::NEVER, is_frozen: true };
}

/// The cells of a world, with a margin of two that shows what lies beyond each edge.
pub struct Field<'a> {
    pub cells: &'a [u8],
    pub stride: usize,
    pub size: (usize, usize),
    pub world: &'a Topology,
    pub dice: Dice,
    pub laws: Laws,
}

/// A cell in its place.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    field: &'a Field<'a>,
    index: usize,
    /// May lie in the margin.
    x: isize,
    y: isize,
}

impl<'a> Site<'a> {
    #[inline(always)]
    pub fn new(field: &'a Field, index: usize, (x, y): Position) -> Self {
        Self { field, index, x: x as isize, y: y as isize }
    }

    #[inline(always)]
    pub fn next(self) -> Cell {
        let cell = self.cell();
        match cell {
            Cell::BARRIER => cell,
            _ if self.field.laws.is_frozen && cell.is_channel() => {
                cell.loaded(if cell.has_item() {
                    !self.sends_item()
                } else {
                    self.has_loaded_feeder()
                })
            }
            _ if self.field.laws.is_frozen => cell,
            _ => {
                let keeps_item = cell.has_item() && !self.sends_item();
                let gains_item = !cell.has_item() && self.gains_item();
                let has_item =
                    (keeps_item || gains_item) && !self.gets(Purpose::Death, self.field.laws.death);
                self.ground(keeps_item, has_item).loaded(has_item)
            }
        }
    }

    /// Whether the item here leaves: a returning one to the west, and any other to its target.
    #[inline(always)]
    pub fn sends_item(self) -> bool {
        let Some(arrow) = self.cell().arrow() else { return self.moved(-1, 0).is_vacant() };
        let target = self.ahead(arrow);
        target.cell().is_channel()
            && !target.cell().has_item()
            && target.winner(Cell::has_item) == Some(arrow)
    }

    #[inline(always)]
    fn gains_item(self) -> bool {
        let (cell, Field { dice, laws, .. }) = (self.cell(), self.field);
        let is_born = || dice.birth(self.position(), laws.birth) == Some(self.position().0);
        (cell.is_channel() && self.has_loaded_feeder())
            || (self.moved(1, 0).cell() == Cell::RETURNING && self.is_vacant())
            || (!cell.is_channel() && is_born())
    }

    /// The ground under the cell, given whether its item stays and whether it will have one.
    #[inline(always)]
    fn ground(self, keeps_item: bool, has_item: bool) -> Cell {
        let cell = self.cell();
        let closed_ahead =
            Arrow::ALL.into_iter().filter(|&arrow| self.ahead(arrow).cell().is_closed()).count();
        if closed_ahead == 3 && (cell.is_closed() || self.gets(Purpose::DeadEnd, DEAD_END)) {
            return Cell::LEE;
        }
        if let Some(arrow) = cell.arrow() {
            let is_idle = !self.has_feeder(|_| true) && !cell.has_item() && !has_item;
            if is_idle && self.gets(Purpose::Wither, WITHER) {
                return Cell::BACKGROUND;
            }
            let target = self.ahead(arrow).cell();
            let is_held_up = keeps_item && target.is_channel();
            let impatience = if closed_ahead > 0 { TURN_NEAR_CLOSED } else { TURN_IN_THE_OPEN };
            let turns = target.is_closed() || is_held_up && self.gets(Purpose::Turn, impatience);
            return Cell::channel(if turns { self.aim(arrow) } else { arrow });
        }
        match self.winner(|_| true) {
            _ if has_item => Cell::channel(self.aim(Arrow::East)),
            Some(arrow) if cell == Cell::BACKGROUND => Cell::channel(self.aim(arrow)),
            _ => Cell::BACKGROUND,
        }
    }

    /// The best way ahead, with a leaning towards `old`.
    fn aim(self, old: Arrow) -> Arrow {
        let rank = |arrow: Arrow| match self.ahead(arrow) {
            site if site.cell().is_closed() => 0,
            site if !site.is_vacant() => 1,
            site if site.cell() == Cell::BACKGROUND => 2,
            _ => 3,
        };
        let top = Arrow::ALL.into_iter().map(rank).max();
        let mut best = Arrow::ALL.into_iter().filter(|&arrow| Some(rank(arrow)) == top);
        if Some(rank(old)) == top && self.gets(Purpose::Keep, KEEP) {
            return old;
        }
        let lot = self.field.dice.draw(self.position(), Purpose::Direction);
        best.nth((lot % best.clone().count() as u64) as usize).unwrap_or(old)
    }

    /// No barrier, no item, and none about to come in from the west.
    #[inline(always)]
    fn is_vacant(self) -> bool {
        self.cell() != Cell::BARRIER && !self.cell().has_item() && !self.has_loaded_feeder()
    }

    #[inline(always)]
    fn has_loaded_feeder(self) -> bool {
        self.has_feeder(Cell::has_item)
    }

    #[inline(always)]
    fn has_feeder(self, counts: impl Fn(Cell) -> bool) -> bool {
        Arrow::ALL.into_iter().fold(false, |found, arrow| found | self.is_fed(arrow, &counts))
    }

    /// Whether a channel that `counts` points here with this arrow.
    #[inline(always)]
    fn is_fed(self, arrow: Arrow, counts: impl Fn(Cell) -> bool) -> bool {
        let feeder = self.behind(arrow).cell();
        feeder.points(arrow) & counts(feeder)
    }

    /// The arrow of the feeder that draws the highest lot, among those that count.
    #[inline(always)]
    fn winner(self, counts: impl Fn(Cell) -> bool) -> Option<Arrow> {
        let feeders = Cell(
            Arrow::ALL.into_iter().map(|it| it as u8 * u8::from(self.is_fed(it, &counts))).sum(),
        );
        if feeders.0.count_ones() <= 1 {
            return feeders.arrow();
        }
        let lot =
            |&arrow: &Arrow| self.field.dice.draw(self.behind(arrow).position(), Purpose::Lot);
        Arrow::ALL.into_iter().filter(|&arrow| feeders.points(arrow)).max_by_key(lot)
    }

    #[inline(always)]
    fn gets(self, purpose: Purpose, chance: Chance) -> bool {
        self.field.dice.grants(self.position(), purpose, chance)
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell(self.field.cells[self.index])
    }

    #[inline(always)]
    fn ahead(self, arrow: Arrow) -> Self {
        self.moved(1, arrow.dy())
    }

    #[inline(always)]
    fn behind(self, arrow: Arrow) -> Self {
        self.moved(-1, -arrow.dy())
    }

    #[inline(always)]
    fn moved(self, dx: isize, dy: isize) -> Self {
        let index = self.index.wrapping_add_signed(dy * self.field.stride as isize + dx);
        Self { index, x: self.x + dx, y: self.y + dy, ..self }
    }

    /// A cell in the margin draws the lots of the cell that it shows.
    #[inline(always)]
    fn position(self) -> Position {
        let (width, height) = self.field.size;
        let own = (self.x as usize, self.y as usize);
        if own.0 < width && own.1 < height {
            return own;
        }
        let shown = self.field.world.resolve(self.x as i64, self.y as i64);
        shown.map_or(own, |(x, y)| (x as usize, y as usize))
    }
}
