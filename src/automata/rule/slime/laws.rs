//! Slime's transition: what one cell becomes. Every question here is about the old generation. The
//! terms, such as *linked*, *feeder* and *shore*, are defined in pipelab-slime(7).
//!
//! An item moves only if both cells agree: the item *wishes* for a direction, and the cell there
//! *admits* a move in that direction. Both cells can work this out from what they see, so a move
//! never loses or doubles an item.

use fearless_simd::Simd;

use super::active::active_cells;
use super::cell::{Angle, Cell, Direction, ITEM};
use crate::automata::rule::Role;
use crate::automata::rule::traffic::{Chance, Chunk, Laws, Purpose, Site};
use crate::automata::world::State;

const DRIFT: Purpose = 2;
/// The tail of a worm withers more slowly than its tip grows.
const WITHER: Chance = Chance::new(3, 0.35);

/// A new tip takes the first of these that it can.
const STRAIGHTEST_FIRST: [Angle; 9] = [0, 1, -1, 2, -2, 3, -3, 4, -4];

/// The chances of the rare events. Tests raise them, to make the events common.
#[derive(Clone, Copy, Debug)]
pub struct Slime {
    /// A cell is picked, which makes a spore on background and lets a channel decay.
    pub spore: Chance,
    /// An item dies.
    pub death: Chance,
    /// A spore drops an item. Spores last only where there is little traffic, so an empty world
    /// fills quickly and a busy one does not overflow.
    pub birth: Chance,
    /// A stray starts a worm.
    pub root: Chance,
    /// A channel that no item uses breaks.
    pub decay: Chance,
}

impl Slime {
    pub const USUAL: Self = Self {
        spore: Chance::new(0, 4e-5),
        death: Chance::new(1, 3e-4),
        birth: Chance::new(4, 2.5e-3),
        root: Chance::new(5, 3e-4),
        decay: Chance::new(6, 0.05),
    };
}

impl Laws for Slime {
    const NAME: &str = "Slime";
    const STATE_COUNT: usize = Cell::ALL.len();

    fn byte(state: State) -> u8 {
        Cell::ALL[usize::from(state)].0
    }

    fn state(byte: u8) -> State {
        Cell(byte).state()
    }

    fn role(byte: u8) -> Role {
        let cell = Cell(byte);
        Role {
            is_channel: cell.angle().is_some(),
            has_item: cell.has_item(),
            is_barrier: cell == Cell::BARRIER,
        }
    }

    fn spontaneous_event(self) -> Chance {
        self.spore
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
        if site.sends_item() { site.wish().step().0 } else { 0 }
    }
}

impl Site<'_, Slime> {
    #[inline(always)]
    fn next(self) -> Cell {
        let cell = self.cell();
        if cell == Cell::BARRIER {
            return cell;
        }
        let has_item = if cell.has_item() { !self.sends_item() } else { self.gains_item() };
        match self.ground().loaded(has_item && !self.happens(self.laws().death)) {
            Cell::BACKGROUND if self.gains_spore() => Cell::SPORE,
            next => next,
        }
    }

    #[inline(always)]
    fn sends_item(self) -> bool {
        let wish = self.wish();
        self.ahead(wish).admitted() == Some(wish)
    }

    #[inline(always)]
    fn gains_item(self) -> bool {
        self.admitted().is_some_and(|way| self.behind(way).wish() == way)
            || self.cell() == Cell::SPORE && self.happens(self.laws().birth)
    }

    /// Where the item here wants to go: along its link if the cell there is free, and else its
    /// drift.
    #[inline(always)]
    fn wish(self) -> Direction {
        let onward = self.link().filter(|&way| !self.ahead(way).cell().has_item());
        onward.unwrap_or_else(|| self.drift())
    }

    /// The random direction of an item that cannot follow a channel. It is mostly north, so that a
    /// stray soon crosses a route. East and west are equally likely, so drifting adds no flow.
    #[inline(always)]
    fn drift(self) -> Direction {
        match self.draw(DRIFT) % 5 {
            0 => Direction::East,
            1 => Direction::West,
            _ => Direction::North,
        }
    }

    /// The direction of the one move that this cell admits. It does not ask whether a drifting item
    /// would rather follow its channel, because the other candidates could not see that far.
    #[inline(always)]
    fn admitted(self) -> Option<Direction> {
        if self.cell().has_item() || self.cell() == Cell::BARRIER {
            return None;
        }
        let loaded = Direction::ALL.into_iter().filter(|&way| self.behind(way).cell().has_item());
        let fed = loaded.clone().find(|&way| self.is_fed(way));
        fed.or_else(|| loaded.clone().find(|&way| self.behind(way).drift() == way))
    }

    /// What the cell becomes, apart from its item and a spore.
    #[inline(always)]
    fn ground(self) -> Cell {
        match self.cell().angle() {
            Some(angle) if self.cell().is_tip() || !self.withers(angle) => Cell::channel(angle),
            Some(_) => Cell::BACKGROUND,
            None => self.new_tip().map_or(Cell::BACKGROUND, Cell::tip),
        }
    }

    #[inline(always)]
    fn withers(self, angle: Angle) -> bool {
        let Slime { spore, decay, .. } = self.laws();
        !Direction::ALL.into_iter().any(|way| self.is_fed(way))
            || angle != 0 && !self.is_shore()
            // A turned channel withers at once. If it withered slowly too, worms would close into
            // loops round the world's height.
            || self.link().is_none() && (angle != 0 || self.happens(WITHER))
            || self.is_picked(spore) && self.happens(decay) && self.bits_in_sight() & ITEM == 0
    }

    /// The angle of the tip that grows in this cell, if one does.
    #[inline(always)]
    fn new_tip(self) -> Option<Angle> {
        let [east, north, _, south] = Direction::ALL.map(|way| self.ahead(way).cell());
        // Strays pile up under barriers. If all of them could take root, they would start so many
        // worms that none got through.
        let takes_root =
            self.cell().has_item() && !north.has_item() && self.happens(self.laws().root);
        if !takes_root && !Direction::ALL.into_iter().any(|way| self.ahead(way).cell().is_tip()) {
            return None;
        }
        if self.is_shore() {
            return STRAIGHTEST_FIRST.into_iter().find(|&angle| {
                let target = self.ahead(Direction::of(angle)).cell();
                target.is_tip() && target.continues(angle)
            });
        }
        let is_led = east.loaded(false) == Cell::tip(0) && !north.is_grown() && !south.is_grown();
        (is_led || takes_root).then_some(0)
    }

    /// Spores rise, and hop over an empty channel.
    #[inline(always)]
    fn gains_spore(self) -> bool {
        let [first, second] = [1, 2].map(|down| self.moved(0, down).cell());
        let hops = first.angle().is_some() && !first.has_item() && second == Cell::SPORE;
        matches!(self.cell(), Cell::BACKGROUND | Cell::SPORE)
            && (first == Cell::SPORE || hops || self.is_picked(self.laws().spore))
    }

    /// The direction of this channel, if it is linked to the cell that it points at.
    #[inline(always)]
    fn link(self) -> Option<Direction> {
        let angle = self.cell().angle()?;
        Some(Direction::of(angle)).filter(|&way| self.ahead(way).cell().continues(angle))
    }

    /// Whether a link leads here in this direction.
    #[inline(always)]
    fn is_fed(self, way: Direction) -> bool {
        let feeder = self.behind(way).cell().angle();
        feeder.is_some_and(|angle| Direction::of(angle) == way && self.cell().continues(angle))
    }

    #[inline(always)]
    fn is_shore(self) -> bool {
        self.bits_in_sight() & Cell::BARRIER.0 != 0
    }

    #[inline(always)]
    fn cell(self) -> Cell {
        Cell(self.byte())
    }

    #[inline(always)]
    fn ahead(self, way: Direction) -> Self {
        let (dx, dy) = way.step();
        self.moved(dx, dy)
    }

    #[inline(always)]
    fn behind(self, way: Direction) -> Self {
        let (dx, dy) = way.step();
        self.moved(-dx, -dy)
    }
}
