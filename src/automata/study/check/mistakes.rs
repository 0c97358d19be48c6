//! The mistakes that `life diff` can name. Each is named only if making it gives the actual cells in
//! every generation of the evidence, which is the generations round the first wrong one.

use super::program::{Program, Sides};
use super::source::Snapshot;
use crate::automata::format::transcript::Size;
use crate::automata::world::{Cells, Edge, Rect, Topology};

/// Gets the evidence and the right program, and gives its own name if it explains them.
type Mistake = fn(&[Pair], Option<&Program>) -> Option<String>;

/// The first of these that explains the evidence is the cause.
const MISTAKES: [Mistake; 6] =
    [swapped_axes, numbered_one_off, never_updated, another_edge, updated_in_place, another_rule];

pub fn cause(evidence: &[Pair]) -> Option<String> {
    let right = right_program(evidence);
    MISTAKES.iter().find_map(|mistake| mistake(evidence, right.as_ref()))
}

/// An expected generation, and the actual cells if the other input has that generation.
pub struct Pair {
    pub expected: Snapshot,
    pub actual: Option<Cells>,
    /// The expected and the actual size, if they differ.
    pub wrong_size: Option<[Size; 2]>,
    /// Whether only the shapes are compared. That is so if the world is infinite, and one input does
    /// not say where its grid lies.
    ignores_position: bool,
}

impl Pair {
    pub fn new(expected: Snapshot, actual: Option<Snapshot>) -> Self {
        let is_adrift = |placed: &Snapshot, other: &Snapshot| {
            placed.is_placed && placed.size.is_none() && !other.is_placed
        };
        let Some(actual) = actual else {
            return Self { expected, actual: None, wrong_size: None, ignores_position: false };
        };
        let ignores_position = is_adrift(&expected, &actual) || is_adrift(&actual, &expected);
        let sizes = expected.size.zip(actual.size).filter(|(right, found)| right != found);
        let cells = if ignores_position {
            moved_onto(&actual.cells, &expected.cells)
        } else {
            actual.cells
        };
        Self { expected, actual: Some(cells), wrong_size: sizes.map(Into::into), ignores_position }
    }

    pub fn is_wrong(&self) -> bool {
        self.wrong_size.is_some() || !self.is_actually(&self.expected.cells)
    }

    pub fn memory(&self) -> usize {
        1 + self.expected.cells.memory() + self.actual.as_ref().map_or(0, Cells::memory)
    }

    /// Whether the actual cells, if there are any, are `cells`.
    fn is_actually(&self, cells: &Cells) -> bool {
        self.actual.as_ref().is_none_or(|actual| self.are_same(actual, cells))
    }

    fn are_same(&self, first: &Cells, second: &Cells) -> bool {
        if self.ignores_position { moved_onto(first, second) == *second } else { first == second }
    }
}

/// Moves `cells` so that their bounding box starts where that of `target` does.
fn moved_onto(cells: &Cells, target: &Cells) -> Cells {
    let (from, to) = (cells.bounds(), target.bounds());
    cells.translated(to.left - from.left, to.top - from.top)
}

/// The program that gives the expected output. None if the grids have the wrong size, which no change
/// to the program explains.
fn right_program(evidence: &[Pair]) -> Option<Program> {
    let Snapshot { rule, world, .. } = &evidence[0].expected;
    Program::of(rule, *world).filter(|_| evidence.iter().all(|pair| pair.wrong_size.is_none()))
}

/// Whether `program`, started from the first generation, prints the actual cells in all.
fn reproduces(program: Program, evidence: &[Pair]) -> bool {
    let first = &evidence[0].expected;
    let (mut cells, mut generation) = (first.cells.clone(), first.generation);
    evidence.iter().all(|pair| {
        let Some(next) = program.run(&cells, pair.expected.generation - generation) else {
            return false;
        };
        (cells, generation) = (next, pair.expected.generation);
        match first.size {
            Some((width, height)) => {
                pair.is_actually(&cells.cropped(Rect::at_origin(width, height)))
            }
            None => pair.is_actually(&cells),
        }
    })
}

fn swapped_axes(evidence: &[Pair], _: Option<&Program>) -> Option<String> {
    let is_swapped = |pair: &Pair| {
        pair.wrong_size.is_none_or(|[right, (width, height)]| right == (height, width))
            && pair
                .expected
                .cells
                .mapped(|(x, y)| (y, x))
                .is_ok_and(|cells| pair.is_actually(&cells))
    };
    evidence.iter().all(is_swapped).then(|| "rows and columns swapped".to_owned())
}

fn numbered_one_off(evidence: &[Pair], right: Option<&Program>) -> Option<String> {
    let program = right?;
    let step = |cells: &Cells| program.run(cells, 1);
    // A program that shows the start as it is, and then miscounts, is one off too.
    let evidence_from = usize::from(evidence.len() > 2 && !evidence[0].is_wrong());
    let mut pairs = evidence.iter().enumerate().skip(evidence_from);
    let is_ahead = |(_, pair): (usize, &Pair)| {
        step(&pair.expected.cells).is_some_and(|next| pair.is_actually(&next))
    };
    if pairs.clone().all(is_ahead) {
        return Some("generations numbered one off: each shows the next".to_owned());
    }
    let is_behind = |(at, pair): (usize, &Pair)| {
        let (Snapshot { generation, cells: right, .. }, Some(found)) =
            (&pair.expected, &pair.actual)
        else {
            return true;
        };
        let before = at.checked_sub(1).map(|at| &evidence[at].expected);
        match before.filter(|before| before.generation + 1 == *generation) {
            Some(before) => pair.is_actually(&before.cells),
            // A still life has many parents, such as itself beside a stray cell.
            None => {
                step(found).is_some_and(|next| pair.are_same(&next, right))
                    && step(right).is_some_and(|next| next != *right)
            }
        }
    };
    pairs
        .all(is_behind)
        .then(|| "generations numbered one off: each shows the one before".to_owned())
}

fn never_updated(evidence: &[Pair], _: Option<&Program>) -> Option<String> {
    let start = &evidence[0].expected.cells;
    let is_start = |pair: &Pair| pair.wrong_size.is_none() && pair.is_actually(start);
    evidence.iter().all(is_start).then(|| "the grid never changes".to_owned())
}

/// The right program with each other way to treat the edge, and the name of that way.
fn with_other_edges(evidence: &[Pair], right: &Program) -> Option<Vec<(Program, &'static str)>> {
    const SLIPS: [(Sides, &str); 3] = [
        (Sides::OuterCellsDie, "border"),
        (Sides::OuterCellsStay, "the outer cells are never updated"),
        (Sides::WrapBackwards, "only the top and the left wrap round, as the index -1 does"),
    ];
    let (width, height) = evidence[0].expected.size?;
    let edges = Edge::ALL.map(|edge| (edge, Sides::Right, edge.name()));
    let slips = SLIPS.map(|(sides, name)| (Edge::Plane, sides, name));
    let changed = |(edge, sides, name)| {
        let mut program = right.clone();
        (program.world, program.sides) = (Topology::of_grid(edge, width, height).ok()?, sides);
        Some((program, name))
    };
    Some(edges.into_iter().chain(slips).filter_map(changed).collect())
}

fn another_edge(evidence: &[Pair], right: Option<&Program>) -> Option<String> {
    let explains = |(program, name)| reproduces(program, evidence).then_some(name);
    with_other_edges(evidence, right?)?
        .into_iter()
        .find_map(explains)
        .map(|name| format!("another edge: {name}"))
}

fn updated_in_place(evidence: &[Pair], right: Option<&Program>) -> Option<String> {
    let explains = |mut program: Program| {
        program.is_in_place = true;
        reproduces(program, evidence)
    };
    if explains(right?.clone()) {
        return Some("cells updated in place".to_owned());
    }
    let (_, name) = with_other_edges(evidence, right?)?
        .into_iter()
        .find(|(program, _)| explains(program.clone()))?;
    Some(format!("cells updated in place; another edge: {name}"))
}

/// A Life-like rule: whether a cell lives next, by whether it lives now and by its number of live
/// neighbours.
type Counts = [[bool; 9]; 2];

fn with_counts(mut program: Program, counts: Counts) -> Program {
    program.outcomes =
        counts.map(|lives| std::array::from_fn(|set: usize| lives[set.count_ones() as usize]));
    program
}

/// Each case of a Life-like rule, as a state and a number of neighbours.
fn cases() -> impl Iterator<Item = (usize, usize)> {
    (0..2).flat_map(|state| (0..9).map(move |count| (state, count)))
}

/// Tries the rule that the actual generations show, and then each rule that differs from the right
/// one in a single case. The second way also works where generations are left out.
fn another_rule(evidence: &[Pair], program: Option<&Program>) -> Option<String> {
    let program = program?;
    let right: Counts =
        program.outcomes.map(|lives| std::array::from_fn(|count| lives[(1 << count) - 1]));
    let changed_in = |(state, count): (usize, usize)| {
        let mut counts = right;
        counts[state][count] ^= true;
        counts
    };
    let mut rules =
        [observed_rule(program, right, evidence)].into_iter().chain(cases().map(changed_in));
    let [birth, survival] = rules
        .find(|&counts| {
            counts != right && reproduces(with_counts(program.clone(), counts), evidence)
        })?
        .map(|lives| {
            String::from_iter((0..9).filter(|&count| lives[count]).map(|count| count.to_string()))
        });
    Some(format!("another rule: B{birth}/S{survival}"))
}

/// What became of the first cell that met each case. A case that no cell met is taken from `counts`.
fn observed_rule(program: &Program, mut counts: Counts, evidence: &[Pair]) -> Counts {
    for (state, count) in cases() {
        let mut only_this = [[false; 9]; 2];
        only_this[state][count] = true;
        let probe = with_counts(program.clone(), only_this);
        let outcome = |pairs: &[Pair]| {
            let (before, after) = (pairs[0].actual.as_ref()?, pairs[1].actual.as_ref()?);
            let is_next = pairs[0].expected.generation + 1 == pairs[1].expected.generation;
            let met = probe.run(before, 1).filter(|met| is_next && met.population() > 0)?;
            Some(met.intersection(after).population() > 0)
        };
        counts[state][count] =
            evidence.windows(2).find_map(outcome).unwrap_or(counts[state][count]);
    }
    counts
}
