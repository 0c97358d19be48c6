//! Watches a pattern for a while, and proves from that that it has settled.

use foldhash::HashMap;

use crate::automata::study::objects::{Orbits, Run, Thing};
use crate::automata::world::Cells;
use crate::automata::world::cells::Word;
use crate::text::Fault;

pub struct Watch {
    pub start: Cells,
    pub generation: i64,
    /// The generations since.
    pub length: i64,
    /// The cells that have lived meanwhile, by the y and x of their word.
    envelope: HashMap<(i64, i64), u64>,
}

impl Watch {
    pub fn new(run: &Run) -> Self {
        let (start, generation) = (run.cells.clone(), run.generation);
        let mut watch = Self { start, generation, length: 0, envelope: HashMap::default() };
        watch.see(&run.cells);
        watch
    }

    fn see(&mut self, cells: &Cells) {
        for word in cells.words() {
            *self.envelope.entry((word.y, word.x)).or_default() |= word.bits;
        }
    }

    /// Goes on until it has lasted `length` generations.
    pub fn extend_to(&mut self, length: i64, run: &mut Run) -> Result<(), Fault> {
        while self.length < length {
            self.see(run.advance(1)?);
            self.length += 1;
        }
        Ok(())
    }

    pub fn envelope(&self) -> Cells {
        Cells::from_words(
            self.envelope.iter().map(|(&(y, x), &bits)| Word { y, x, bits }).collect(),
        )
    }

    /// What the pattern was made of at the start, if each group has come back since.
    pub fn things(&self, orbits: &mut Orbits) -> Result<Option<Vec<Thing>>, Fault> {
        orbits.things(&self.start, &self.envelope(), self.generation, self.length)
    }

    /// The same, if also no two of them can ever meet. The pattern's whole future is then known.
    pub fn ash(&self, orbits: &mut Orbits) -> Result<Option<Vec<Thing>>, Fault> {
        let distance = 2 * orbits.reach();
        // Things at one speed that were seen in all their pairs of phases have nothing new to come.
        let may_meet = |a: &Thing, b: &Thing| {
            let is_seen = super::common_period([a, b]).is_some_and(|it| it <= self.length);
            !(a.keeps_pace_with(b) && is_seen) && a.may_meet(b, self.generation, distance)
        };
        Ok(self.things(orbits)?.filter(|things| {
            let mut ships = things.iter().filter(|thing| thing.orbit.moves());
            !ships.any(|ship| things.iter().any(|other| may_meet(ship, other)))
        }))
    }
}
