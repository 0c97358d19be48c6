//! Checks a run of Life against the expected one, for `life diff`.
//!
//! The generations of both are read in step. They are paired by their numbers where both inputs
//! state them, and otherwise in order. The cells of the first wrong generation are listed. The
//! generations round it are kept as evidence, from which `mistakes` names the cause.

mod mistakes;
mod program;
mod source;

use std::collections::VecDeque;

use self::mistakes::Pair;
use self::source::Snapshot;
pub use self::source::Source;
use crate::automata::format::transcript::Size;
use crate::automata::world::Cells;
use crate::text::diff::{Difference, Differences, NA, Side};
use crate::text::{Fault, Input, Monitor, fault, plural};

/// The evidence has at most this many generations and bytes, on either side of the first wrong one.
const EVIDENCE_GENERATIONS: usize = 100;
const EVIDENCE_BYTES: usize = 4 << 20;

/// `open` gets an input, and the size of the expected grids if that is known.
pub fn compare<'a>(
    [expected, actual]: [Input; 2],
    open: impl Fn(Input, Option<Size>) -> Result<Source<'a>, Fault>,
    differences: &mut Differences,
    monitor: &dyn Monitor,
) -> Result<(), Fault> {
    let mut expecteds = open(expected, None)?;
    let mut expected = expecteds.next()?;
    let mut actuals = open(actual, expected.as_ref().and_then(|first| first.size))?;
    let mut actual = actuals.next()?;
    let mut check = Check { differences, evidence: VecDeque::new(), wrong: None };
    loop {
        let is_extra =
            |found: &mut Snapshot| expected.as_ref().is_none_or(|right| found.comes_before(right));
        if let Some(extra) = actual.take_if(is_extra) {
            check.alone(Side::Actual, &extra)?;
            actual = actuals.next()?;
            continue;
        }
        let Some(right) = expected else { break };
        let found = actual.take_if(|found| !right.comes_before(found));
        if found.is_some() {
            actual = actuals.next()?;
        } else {
            check.alone(Side::Expected, &right)?;
        }
        check.add(Pair::new(right, found));
        expected = expecteds.next()?;
    }
    let later = check.finish()?;
    if later > 0 {
        let generations = plural(later, "later generation");
        monitor.note(fault!("the cells also differ in {generations}").of_file(actuals.name()));
    }
    Ok(())
}

impl Snapshot {
    fn comes_before(&self, other: &Self) -> bool {
        self.is_numbered && other.is_numbered && self.generation < other.generation
    }
}

struct Check<'a, 'b> {
    differences: &'a mut Differences<'b>,
    evidence: VecDeque<Pair>,
    wrong: Option<FirstWrong>,
}

/// What has happened since the first wrong generation. Its cells are listed at the end, when their
/// cause is known, and so the differences after them wait too.
struct FirstWrong {
    /// Its position in the evidence.
    position: usize,
    later_wrong_count: u64,
    /// The first of the later generations that only one side has, and the number of all.
    later_alone: Vec<Difference>,
    later_alone_count: u64,
}

impl Check<'_, '_> {
    fn alone(&mut self, side: Side, snapshot: &Snapshot) -> Result<(), Fault> {
        let describe = || Difference::new([&snapshot.generation.to_string(), NA, NA], side.alone());
        let Some(wrong) = &mut self.wrong else { return self.differences.add(describe) };
        wrong
            .later_alone
            .extend((wrong.later_alone.len() < self.differences.room()).then(describe));
        wrong.later_alone_count += 1;
        Ok(())
    }

    fn add(&mut self, pair: Pair) {
        let capacity = (EVIDENCE_BYTES / pair.memory()).clamp(1, EVIDENCE_GENERATIONS);
        match &mut self.wrong {
            Some(wrong) => {
                wrong.later_wrong_count += u64::from(pair.is_wrong());
                if self.evidence.len() > wrong.position + capacity {
                    return;
                }
            }
            None => {
                self.evidence.drain(..self.evidence.len().saturating_sub(capacity));
                self.wrong = pair.is_wrong().then(|| FirstWrong {
                    position: self.evidence.len(),
                    later_wrong_count: 0,
                    later_alone: Vec::new(),
                    later_alone_count: 0,
                });
            }
        }
        self.evidence.push_back(pair);
    }

    /// Lists the first wrong generation, and returns the number of later ones.
    fn finish(mut self) -> Result<u64, Fault> {
        let Some(wrong) = self.wrong else { return Ok(0) };
        let evidence = &*self.evidence.make_contiguous();
        let (pair, cause) = (&evidence[wrong.position], mistakes::cause(evidence));
        let generation = pair.expected.generation.to_string();
        if let Some(sizes) = pair.wrong_size {
            let sizes = sizes.map(|(width, height)| format!("{width}x{height}"));
            self.differences
                .add(|| Difference::new([&generation, NA, NA], sizes).because(cause.as_ref()))?;
        }
        let nothing = Cells::default();
        let (right, found) = (&pair.expected.cells, pair.actual.as_ref().unwrap_or(&nothing));
        let changed =
            right.combined(found, |right, found| if right == found { 0 } else { 1 + right });
        let cells = changed.points().zip(changed.states()).map(|((x, y), state)| {
            let values = if state == 2 { ["alive", "dead"] } else { ["dead", "alive"] };
            Difference::new([&generation, &(y + 1).to_string(), &(x + 1).to_string()], values)
                .because(cause.as_ref())
        });
        self.differences.add_many(changed.population(), cells)?;
        self.differences.add_many(wrong.later_alone_count, wrong.later_alone.into_iter())?;
        Ok(wrong.later_wrong_count)
    }
}
