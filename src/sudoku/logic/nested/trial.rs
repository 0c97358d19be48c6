//! Follows one assumption as far as its [`Level`] allows, and records why each mark is true or
//! false.
//!
//! ```text
//! until there is a conflict:
//!     follow the weak and strong links, breadth first
//!     if they stall: remove what locked candidates rule out, or else pairs and X-wings
//!     if those stall: remove every mark whose own assumption leads to a conflict
//!     if there is none: stop
//! ```
//!
//! Most removals play no part in the final conflict. So for an inner assumption only the position
//! is kept, and `proof.rs` works out the few proofs that are needed.

use super::level::Level;
use super::parallel;
use crate::sudoku::logic::graph::{Graph, Node, ONE_MARK, SETTLED, Unit};
use crate::sudoku::solve::Solver;

/// The marks that are left, on the board or under some assumptions.
#[derive(Clone)]
pub struct Position {
    /// For each mark, whether it is neither true nor false.
    pub is_open: Vec<bool>,
    tallies: Vec<u32>,
}

impl Position {
    pub fn of(graph: &Graph) -> Self {
        let tally = |unit| graph.units[unit].iter().map(|&node| ONE_MARK + u32::from(node)).sum();
        let tallies = (0..graph.units.len() as Unit).map(tally).collect();
        Self { is_open: vec![true; graph.marks.len()], tallies }
    }

    /// The number of open marks in a unit. It is large if one of its marks is true.
    #[inline]
    pub fn count(&self, unit: Unit) -> u32 {
        self.tallies[usize::from(unit)] / ONE_MARK
    }

    /// The other mark of a unit that has two.
    #[inline]
    pub fn partner(&self, unit: Unit, node: Node) -> Node {
        (self.tallies[usize::from(unit)] as Node).wrapping_sub(node)
    }
}

/// Why a mark is true, or why it is false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// It is not known to be.
    None,
    /// It was not open at the start.
    Given,
    Assumed,
    /// It sees this true mark.
    Rival(Node),
    /// It is the last of this unit.
    Last(Unit),
    /// The pattern of this number rules it out.
    Pattern(u16),
    /// In the stage of this number, its own assumption leads to a conflict.
    Refuted(u16),
}

/// One or two units, of which only some marks are left.
pub struct Pattern {
    pub units: [Unit; 2],
    pub left: [Node; 4],
}

/// A position in which inner assumptions were tried.
pub struct Stage {
    pub position: Position,
    pub level: Level,
}

pub struct Trial<'a> {
    pub graph: &'a Graph,
    pub level: Level,
    pub start: Node,
    pub before: &'a Position,
    pub now: Position,
    pub why_true: Vec<Cause>,
    pub why_false: Vec<Cause>,
    /// The marks that have become false, in order.
    pub falsified: Vec<Node>,
    /// How many of them have been followed along links, and looked at for each kind of pattern.
    followed: usize,
    pub seen_for_patterns: [usize; 2],
    pub patterns: Vec<Pattern>,
    pub stages: Vec<Stage>,
    /// A mark that is both true and false.
    pub conflict: Option<Node>,
    /// The last inner level that has found nothing, and the number of false marks at that time.
    stall: Option<(Level, usize)>,
}

/// What ends a trial early.
struct Conflict(Node);

impl<'a> Trial<'a> {
    pub fn new(graph: &'a Graph, before: &'a Position, start: Node) -> Self {
        let given = |&is_open: &bool| if is_open { Cause::None } else { Cause::Given };
        let mut trial = Self {
            graph,
            level: Level::CHAIN,
            start,
            before,
            now: before.clone(),
            why_true: vec![Cause::None; graph.marks.len()],
            why_false: before.is_open.iter().map(given).collect(),
            falsified: Vec::with_capacity(graph.marks.len()),
            followed: 0,
            seen_for_patterns: [0; 2],
            patterns: Vec::new(),
            stages: Vec::new(),
            conflict: None,
            stall: None,
        };
        trial.conflict = trial.make_true(start, Cause::Assumed).err().map(|Conflict(node)| node);
        trial
    }

    /// Goes on under the rules of `level`, until there is a conflict or nothing more follows. The
    /// solver is only asked for its instruction set and its time limit.
    pub fn run(&mut self, level: Level, solver: Solver) {
        self.level = level;
        while self.conflict.is_none() {
            match self.advance(solver) {
                Ok(true) => {}
                Ok(false) => return,
                Err(Conflict(node)) => self.conflict = Some(node),
            }
        }
    }

    /// Returns whether anything further has become false.
    fn advance(&mut self, solver: Solver) -> Result<bool, Conflict> {
        self.follow_links()?;
        let count = self.falsified.len();
        if self.level >= Level::PLUS {
            self.find_patterns();
        }
        for level in self.level.inner() {
            if self.falsified.len() == count && self.stall != Some((level, count)) {
                let refuted = self.refuted_marks(level, solver);
                let cause = Cause::Refuted(self.stages.len() as u16);
                self.stages.push(Stage { position: self.now.clone(), level });
                self.stall = Some((level, count));
                refuted.into_iter().for_each(|node| self.make_false(node, cause));
            }
        }
        Ok(self.falsified.len() > count)
    }

    fn refuted_marks(&self, level: Level, solver: Solver) -> Vec<Node> {
        if level <= Level::DYNAMIC {
            return parallel::refuted_marks(solver.level, self.graph, &self.now, level);
        }
        let is_refuted = |&node: &Node| {
            let mut inner = Trial::new(self.graph, &self.now, node);
            inner.run(level, solver);
            inner.conflict.is_some()
        };
        self.graph
            .nodes()
            .filter(|&node| self.now.is_open[usize::from(node)] && !solver.is_late())
            .filter(is_refuted)
            .collect()
    }

    fn follow_links(&mut self) -> Result<(), Conflict> {
        while let Some(&node) = self.falsified.get(self.followed) {
            self.followed += 1;
            for &unit in &self.graph.units_of[node] {
                let tally = &mut self.now.tallies[usize::from(unit)];
                *tally -= ONE_MARK + u32::from(node);
                let last = *tally as Node;
                match self.now.count(unit) {
                    1 if self.level >= Level::DYNAMIC || self.before.count(unit) == 2 => {
                        self.make_true(last, Cause::Last(unit))?
                    }
                    0 if self.level == Level::MULTIPLE => {
                        self.make_true(node, Cause::Last(unit))?
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn make_true(&mut self, node: Node, cause: Cause) -> Result<(), Conflict> {
        let at = usize::from(node);
        self.why_true[at] = cause;
        if !std::mem::take(&mut self.now.is_open[at]) {
            return Err(Conflict(node));
        }
        self.graph.units_of[node]
            .iter()
            .for_each(|&unit| self.now.tallies[usize::from(unit)] = SETTLED);
        self.graph.rivals[node]
            .iter()
            .for_each(|&rival| self.make_false(rival, Cause::Rival(node)));
        Ok(())
    }

    /// A mark that is true already has made all its rivals false, so this never meets one.
    #[inline]
    pub fn make_false(&mut self, node: Node, cause: Cause) {
        if std::mem::take(&mut self.now.is_open[usize::from(node)]) {
            self.why_false[usize::from(node)] = cause;
            self.falsified.push(node);
        }
    }
}
