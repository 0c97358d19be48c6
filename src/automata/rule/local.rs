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

/// A rule of range 1, as a function. The engines derive their tables and gates from it, and need
/// nothing else.
#[derive(Clone)]
pub struct Local {
    pub state_count: usize,
    transition: Arc<dyn Fn(State, Ring) -> State + Send + Sync>,
    /// The neighbours that the transition may depend on.
    pub neighbourhood: Neighbours,
    /// Whether this is a Generations rule: only neighbours in state 1 matter, and a cell in a
    /// higher state moves on to the next state, and from the last to 0.
    pub ages: bool,
    /// The rule for the odd generations, if it differs. Only two-state rules have one.
    odd: Option<Arc<Self>>,
    /// A cache for [`outcomes`](Self::outcomes), because a search starts thousands of engines.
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

    /// Joins the rule for the even generations and the rule for the odd ones. If `phases` yields
    /// only one rule, it serves both.
    pub fn alternating(mut phases: impl Iterator<Item = Self>) -> Self {
        let even = phases.next().expect("a rule has a phase");
        Self { odd: phases.next().map(Arc::new), ..even }
    }

    /// The rule for the even generations, and then the one for the odd generations if it differs.
    pub fn phases(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.odd.as_deref())
    }

    pub fn alternates(&self) -> bool {
        self.odd.is_some()
    }

    /// This rule for an engine that starts at `generation`: the phases are swapped if it is odd.
    pub fn starting_at(&self, generation: Generation) -> Self {
        match self.odd.as_deref().filter(|_| generation % 2 == 1) {
            Some(odd) => {
                Self::alternating([odd, &Self { odd: None, ..self.clone() }].into_iter().cloned())
            }
            None => self.clone(),
        }
    }

    /// Marks this as a Generations rule. See [`ages`](Self::ages).
    pub fn aging(self) -> Self {
        Self { ages: true, ..self }
    }

    /// Whether a cell is in state 1 next. It is indexed by the cell's state, 0 or 1, and then by
    /// its set of neighbours in state 1.
    pub fn outcomes(&self) -> &[[bool; 256]; 2] {
        let lives = |centre, live: usize| {
            self.next(centre, std::array::from_fn(|at| (live >> at & 1) as State)) == 1
        };
        self.outcomes
            .get_or_init(|| [0, 1].map(|centre| std::array::from_fn(|live| lives(centre, live))))
    }

    /// The [`outcomes`](Self::outcomes) as a function of the cell's state and its number of live
    /// neighbours. None if it also matters where the neighbours are.
    pub fn by_count(&self) -> Option<impl Fn(u8, u32) -> bool + Copy> {
        let outcomes = self.outcomes();
        let by_count = |centre: u8, count: u32| outcomes[usize::from(centre)][(1 << count) - 1];
        let is_counted = |live: usize| {
            (0..2).all(|centre| {
                outcomes[usize::from(centre)][live] == by_count(centre, live.count_ones())
            })
        };
        (0..256).all(is_counted).then_some(by_count)
    }

    /// The next state of a cell, in an even generation.
    pub fn next(&self, centre: State, ring: Ring) -> State {
        (self.transition)(centre, ring)
    }
}

/// The neighbours whose state passes `test`.
pub fn neighbours_where(ring: Ring, test: impl Fn(State) -> bool) -> Neighbours {
    ring.iter().rev().fold(0, |found, &state| found << 1 | u8::from(test(state)))
}
