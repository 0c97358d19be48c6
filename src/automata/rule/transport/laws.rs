//! Transport's transition: what one cell becomes. Every question here is about the old generation.
//! The terms, such as *feeder*, *vacant* and *aim*, are defined in pipelab-transport(7).
//!
//! A cell is its *ground* and perhaps an item. First it is decided whether the cell will have an
//! item, and then what its ground becomes. When an item moves, the cell that it leaves and the cell
//! that it enters evaluate the same condition, so a move never loses or doubles an item.

use fearless_simd::Simd;

use super::active::active_cells;
use super::cell::{Arrow, Cell};
use crate::automata::rule::Role;
use crate::automata::rule::traffic::{Chance, Chunk, Laws, Purpose, Site};
use crate::automata::world::State;

/// The draw that decides between feeders.
const FEEDER_PRIORITY: Purpose = 2;
/// An open cell with nothing but closed ones ahead closes too.
const DEAD_END: Chance = Chance::new(3, 0.5);
/// A channel that nothing leads to disappears.
const WITHER: Chance = Chance::new(4, 0.9);
/// A channel whose item is held up looks for a better way.
const TURN_NEAR_CLOSED: Chance = Chance::new(5, 0.25);
const TURN_IN_THE_OPEN: Chance = Chance::new(5, 0.002);
/// A direction that is as good as any is kept.
const KEEP: Chance = Chance::new(6, 0.9);
/// The draw that chooses among equally good directions.
const DIRECTION: Purpose = 7;

#[derive(Clone, Copy, Debug)]
pub struct Transport {
    pub birth: Chance,
    pub death: Chance,
    /// Whether items only move along the channels that are there.
    pub is_frozen: bool,
}

impl Transport {
    pub const USUAL: Self =
        Self { birth: Chance::new(0, 3e-6), death: Chance::new(1, 2e-4), is_frozen: false };

    /// FrozenTransport. Items neither die nor are born, so only a disturbance can stop its flow.
    pub const FROZEN: Self = Self { birth: Chance::NEVER, death: Chance::NEVER, is_frozen: true };
}

impl Laws for Transport {
    const NAME: &str = "Transport";
    const STATE_COUNT: usize = 10;

    fn byte(state: State) -> u8 {
        Cell::of(state).0
    }

    fn state(byte: u8) -> State {
        Cell(byte).state()
    }

    fn role(byte: u8) -> Role {
        let cell = Cell(byte);
        Role {
            is_channel: cell.is_channel(),
            has_item: cell.has_item(),
            is_barrier: cell == Cell::BARRIER,
        }
    }

    fn spontaneous_event(self) -> Chance {
        self.birth
    }

    #[inline(always)]
    fn active_cells<S: Simd>(chunk: Chunk<S>) -> u64 {
        active_cells(chunk)
    }

    #[inline(always)]
    fn next(site: Site<Self>) -> u8 {
        site.next().0
    }

    fn eastward(site: Site<Self>) -> isize {
        match site.cell().is_channel() {
            true => site.sends_item().into(),
            false => -isize::from(!site.laws().is_frozen && site.sends_item()),
        }
    }
}

impl Site<'_, Transport> {
    #[inline(always)]
    fn next(self) -> Cell {
        let cell = self.cell();
        match cell {
            Cell::BARRIER => cell,
            _ if self.laws().is_frozen && cell.is_channel() => cell.loaded(if cell.has_item() {
                !self.sends_item()
            } else {
                self.has_loaded_feeder()
            }),
            _ if self.laws().is_frozen => cell,
            _ => {
                let keeps_item = cell.has_item() && !self.sends_item();
                let gains_item = !cell.has_item() && self.gains_item();
                let has_item = (keeps_item || gains_item) && !self.happens(self.laws().death);
                self.ground(keeps_item, has_item).loaded(has_item)
            }
        }
    }

    /// Whether the item here leaves: a returning one to the west, and any other to its target.
    #[inline(always)]
    fn sends_item(self) -> bool {
        let Some(arrow) = self.cell().arrow() else { return self.moved(-1, 0).is_vacant() };
        let target = self.ahead(arrow);
        target.cell().is_channel()
            && !target.cell().has_item()
            && target.winner(Cell::has_item) == Some(arrow)
    }

    #[inline(always)]
    fn gains_item(self) -> bool {
        let cell = self.cell();
        (cell.is_channel() && self.has_loaded_feeder())
            || (self.moved(1, 0).cell() == Cell::RETURNING && self.is_vacant())
            || (!cell.is_channel() && self.is_picked(self.laws().birth))
    }

    /// The ground under the cell, given whether its item stays and whether it will have one.
    #[inline(always)]
    fn ground(self, keeps_item: bool, has_item: bool) -> Cell {
        let cell = self.cell();
        let closed_ahead =
            Arrow::ALL.into_iter().filter(|&arrow| self.ahead(arrow).cell().is_closed()).count();
        if closed_ahead == 3 && (cell.is_closed() || self.happens(DEAD_END)) {
            return Cell::LEE;
        }
        if let Some(arrow) = cell.arrow() {
            let is_idle = !self.has_feeder(|_| true) && !cell.has_item() && !has_item;
            if is_idle && self.happens(WITHER) {
                return Cell::BACKGROUND;
            }
            let target = self.ahead(arrow).cell();
            let is_held_up = keeps_item && target.is_channel();
            let turn_chance = if closed_ahead > 0 { TURN_NEAR_CLOSED } else { TURN_IN_THE_OPEN };
            let turns = target.is_closed() || is_held_up && self.happens(turn_chance);
            return Cell::channel(if turns { self.aim(arrow) } else { arrow });
        }
        match self.winner(|_| true) {
            _ if has_item => Cell::channel(self.aim(Arrow::East)),
            Some(arrow) if cell == Cell::BACKGROUND => Cell::channel(self.aim(arrow)),
            _ => Cell::BACKGROUND,
        }
    }

    /// Chooses the best of the three ways ahead. If `old` is among the best, it is usually kept.
    fn aim(self, old: Arrow) -> Arrow {
        let rank = |arrow: Arrow| match self.ahead(arrow) {
            site if site.cell().is_closed() => 0,
            site if !site.is_vacant() => 1,
            site if site.cell() == Cell::BACKGROUND => 2,
            _ => 3,
        };
        let top = Arrow::ALL.into_iter().map(rank).max();
        let mut best = Arrow::ALL.into_iter().filter(|&arrow| Some(rank(arrow)) == top);
        if Some(rank(old)) == top && self.happens(KEEP) {
            return old;
        }
        let draw = self.draw(DIRECTION);
        best.nth((draw % best.clone().count() as u64) as usize).unwrap_or(old)
    }

    /// Whether the cell is no barrier, has no item, and has no loaded feeder.
    #[inline(always)]
    fn is_vacant(self) -> bool {
        self.cell() != Cell::BARRIER && !self.cell().has_item() && !self.has_loaded_feeder()
    }

    #[inline(always)]
    fn has_loaded_feeder(self) -> bool {
        self.has_feeder(Cell::has_item)
    }

    /// Whether a channel that passes the test `counts` points here.
    #[inline(always)]
    fn has_feeder(self, counts: impl Fn(Cell) -> bool) -> bool {
        Arrow::ALL.into_iter().fold(false, |found, arrow| found | self.is_fed(arrow, &counts))
    }

    /// Whether a channel that passes the test `counts` points here with this arrow.
    #[inline(always)]
    fn is_fed(self, arrow: Arrow, counts: impl Fn(Cell) -> bool) -> bool {
        let feeder = self.behind(arrow).cell();
        feeder.points(arrow) & counts(feeder)
    }

    /// The arrow of the feeder with the highest draw, among the feeders that pass the test
    /// `counts`.
    #[inline(always)]
    fn winner(self, counts: impl Fn(Cell) -> bool) -> Option<Arrow> {
        let feeders = Cell(
            Arrow::ALL
                .into_iter()
                .map(|arrow| arrow as u8 * u8::from(self.is_fed(arrow, &counts)))
                .sum(),
        );
        if feeders.0.count_ones() <= 1 {
            return feeders.arrow();
        }
        let draw = |&arrow: &Arrow| self.behind(arrow).draw(FEEDER_PRIORITY);
        Arrow::ALL.into_iter().filter(|&arrow| feeders.points(arrow)).max_by_key(draw)
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell(self.byte())
    }

    #[inline(always)]
    fn ahead(self, arrow: Arrow) -> Self {
        self.moved(1, arrow.dy())
    }

    #[inline(always)]
    fn behind(self, arrow: Arrow) -> Self {
        self.moved(-1, -arrow.dy())
    }
}
