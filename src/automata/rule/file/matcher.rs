//! Finds the first row of a rule table that a cell and its neighbours match, 64 rows at a time.
//!
//! For each column and state there is a bit per row, which says whether the row allows that state
//! there. The AND over the columns leaves the rows that match:
//!
//! ```text
//! row    centre  north            centre is 1:   1 1 0
//!  a     {0,1}   {2}              north is 0:    0 1 1
//!  b     {1}     {0,1}            AND:           0 1 0     row b decides
//!  c     {2}     {0}                             a b c
//! ```

use crate::automata::rule::State;

pub struct Matcher {
    column_count: usize,
    state_count: usize,
    /// The bits of the rows, indexed by group of 64 rows, then by column, then by state.
    allowed: Vec<u64>,
    outcomes: Vec<State>,
}

impl Matcher {
    pub fn new(column_count: usize, state_count: usize) -> Self {
        Self { column_count, state_count, allowed: Vec::new(), outcomes: Vec::new() }
    }

    /// Adds a row, given as the states that each column allows.
    pub fn push<'a>(&mut self, columns: impl Iterator<Item = &'a [State]>, outcome: State) {
        let (row, group_length) = (self.outcomes.len(), self.column_count * self.state_count);
        self.allowed.resize((row / 64 + 1) * group_length, 0);
        let group = &mut self.allowed[row / 64 * group_length..];
        for (allowed, states) in group.chunks_mut(self.state_count).zip(columns) {
            states.iter().for_each(|&state| allowed[usize::from(state)] |= 1 << (row % 64));
        }
        self.outcomes.push(outcome);
    }

    /// The outcome of the first row that `cells` match, if any does.
    pub fn outcome(&self, cells: impl Iterator<Item = State> + Clone) -> Option<State> {
        let groups = self.allowed.chunks(self.column_count * self.state_count);
        groups.enumerate().find_map(|(number, group)| {
            let columns = group.chunks(self.state_count).zip(cells.clone());
            let rows =
                columns.fold(u64::MAX, |rows, (allowed, state)| rows & allowed[usize::from(state)]);
            (rows != 0).then(|| self.outcomes[64 * number + rows.trailing_zeros() as usize])
        })
    }
}
