//! Rules in which a cell and its eight neighbours decide what the cell becomes.

use std::sync::{Arc, OnceLock};

use crate::automata::world::{Generation, State};

/// The states of a cell's neighbours, clockwise from the north.
pub type Ring = [State; 8];

/// Some of a cell's neighbours: bit `n` stands for position `n` of the [`Ring`].
pub type Neighbours = u8;

pub const MOORE: Neighbours = 0b1111_1111;
/// A sheared hexagon, which leaves out the north-east and the south-west.
pub const HEXAGONAL: Neighbours = 0b1101_1101;
pub const VON_NEUMANN: Neighbours = 0b0101_0101;

/// Where each position of the [`Ring`] lies, as (dx, dy).
pub const RING_OFFSETS: [(i64, i64); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The engines need nothing but this, from which they derive their tables and gates.
#[derive(Clone)]
pub struct Local {
    pub state_count: usize,
    transition: Arc<dyn Fn(State, Ring) -> State + Send + Sync>,
    /// The neighbours that the transition may depend on.
    pub neighbourhood: Neighbours,
    /// Whether only neighbours in state 1 matter, and every higher state just counts up to 0.
    pub ages: bool,
    /// If the rule differs in the odd generations, what it is then. It has two states.
    odd: Option<Arc<Self>>,
    /// A search starts thousands of engines, and each asks for all of these.
    outcomes: Arc<OnceLock<[[bool; 256]; 2]>>,
}

impl Local {
    /// `transition` must leave empty space empty.
    pub fn new(
        state_count: usize,
        neighbourhood: Neighbours,
        transition: impl Fn(State, Ring) -> State + Send + Sync + 'static,
    ) -> Self {
        Self {
            state_count,
            transition: Arc::new(transition),
            neighbourhood,
            ages: false,
            odd: None,
            outcomes: Arc::default(),
        }
    }

    /// Of the rules for the even and the odd generations, or of one for both.
    pub fn alternating(mut phases: impl Iterator<Item = Self>) -> Self {
        let even = phases.next().expect("a rule has a phase");
        Self { odd: phases.next().map(Arc::new), ..even }
    }

    pub fn phases(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.odd.as_deref())
    }

    pub fn alternates(&self) -> bool {
        self.odd.is_some()
    }

    /// The same rule, for an engine that takes `generation` for 0.
    pub fn starting_at(&self, generation: Generation) -> Self {
        match self.odd.as_deref().filter(|_| generation % 2 == 1) {
            Some(odd) => {
                Self::alternating([odd, &Self { odd: None, ..self.clone() }].into_iter().cloned())
            }
            None => self.clone(),
        }
    }

    pub fn aging(self) -> Self {
        Self { ages: true, ..self }
    }

    /// For a cell in state 0 and one in state 1, and each set of neighbours in state 1: whether it is
    /// in state 1 next.
    pub fn outcomes(&self) -> &[[bool; 256]; 2] {
        let lives = |centre, live: usize| {
            self.next(centre, std::array::from_fn(|at| (live >> at & 1) as State)) == 1
        };
        self.outcomes
            .get_or_init(|| [0, 1].map(|centre| std::array::from_fn(|live| lives(centre, live))))
    }

    /// The same by the number of those neighbours, if nothing else about them matters.
    pub fn by_count(&self) -> Option<impl Fn(u8, u32) -> bool + Copy> {
        let outcomes = self.outcomes();
        let by_count = |centre: u8, count: u32| outcomes[usize::from(centre)][(1 << count) - 1];
        let is_counted = |live: usize| {
            (0..2).all(|it| outcomes[usize::from(it)][live] == by_count(it, live.count_ones()))
        };
        (0..256).all(is_counted).then_some(by_count)
    }

    /// In an even generation.
    pub fn next(&self, centre: State, ring: Ring) -> State {
        (self.transition)(centre, ring)
    }
}

/// The neighbours whose state passes `test`.
pub fn those(ring: Ring, test: impl Fn(State) -> bool) -> Neighbours {
    ring.iter().rev().fold(0, |found, &state| found << 1 | u8::from(test(state)))
}
