//! The generations of one input of `life diff`, whether it is in one of our formats or is another
//! program's transcript.

use crate::automata::format::FrameReader;
use crate::automata::format::transcript::{Grid, Size, Transcript};
use crate::automata::frame::{Frame, Glyphs};
use crate::automata::rule::Rule;
use crate::automata::world::{Cells, Edge, Generation, Topology};
use crate::text::{Fault, InFile, Input, fault, require};

/// One generation, as it is shown in a grid.
#[derive(Clone)]
pub struct Snapshot {
    pub generation: Generation,
    /// Whether the input states the generation. If not, it was counted.
    pub is_numbered: bool,
    /// The cell in row 1, column 1 is (0, 0).
    pub cells: Cells,
    /// The size of the grid with any rim, if it has one.
    pub size: Option<Size>,
    /// Whether the input says where in its world the grid lies. A bare grid does not.
    pub is_placed: bool,
    /// Where the input does not say, this is Life on a plane.
    pub rule: Rule,
    pub world: Topology,
}

pub struct Source<'a> {
    name: String,
    reader: Reader<'a>,
}

enum Reader<'a> {
    Frames(FrameReader<'a>),
    Transcript { transcript: Transcript, input: Input, numbering: Numbering },
}

impl<'a> Source<'a> {
    /// `size` is that of the expected grids, if it is known. `frames` makes a reader for our formats.
    pub fn open(
        mut input: Input,
        named: Glyphs,
        size: Option<Size>,
        frames: impl FnOnce(Input) -> Result<FrameReader<'a>, Fault>,
    ) -> Result<Self, Fault> {
        let name = input.name().to_owned();
        let reader = match Transcript::detect(&mut input, named, size).in_file(&name)? {
            Some(transcript) => {
                Reader::Transcript { transcript, input, numbering: Numbering::new() }
            }
            None => Reader::Frames(frames(input)?),
        };
        Ok(Self { name, reader })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn next(&mut self) -> Result<Option<Snapshot>, Fault> {
        self.reader.next().in_file(&self.name)
    }
}

impl Reader<'_> {
    fn next(&mut self) -> Result<Option<Snapshot>, Fault> {
        match self {
            Self::Frames(reader) => {
                let Some(frame) = reader.next_frame()? else { return Ok(None) };
                Snapshot::of_frame(frame).map(Some).map_err(|fault| reader.locate(fault))
            }
            Self::Transcript { transcript, input, numbering } => {
                while let Some(grid) = transcript.next(input)? {
                    let line = grid.line;
                    if let Some(snapshot) =
                        numbering.number(grid).map_err(|fault| Fault::at(line, fault))?
                    {
                        return Ok(Some(snapshot));
                    }
                }
                Ok(None)
            }
        }
    }
}

impl Snapshot {
    fn of_frame(frame: Frame) -> Result<Self, Fault> {
        let Frame { generation, rule, world, cells, drawn, is_edge_assumed, .. } = frame;
        require!(
            rule.state_count == 2,
            "{rule} has more than two states; 'ca-run diff' compares such patterns"
        );
        let (rim, is_placed) = (world.edge.rim(), drawn.is_none() && !is_edge_assumed);
        Ok(Self {
            generation,
            is_numbered: is_placed || generation > 0 && !is_edge_assumed,
            cells: cells.into_listed()?.into_translated(rim, rim),
            size: world
                .width
                .zip(world.height)
                .map(|(width, height)| (width + 2 * rim, height + 2 * rim)),
            is_placed,
            rule,
            world,
        })
    }
}

/// Gives the grids of a transcript their generations.
struct Numbering {
    life: Rule,
    previous: Option<Snapshot>,
    /// Whether each title stands below its grid, and so above the next generation.
    has_titles_below: bool,
}

impl Numbering {
    fn new() -> Self {
        Self { life: Rule::life(), previous: None, has_titles_below: false }
    }

    /// Returns None for a generation that is only printed again, as a menu may do.
    fn number(
        &mut self,
        Grid { generation: title, cells, size, .. }: Grid,
    ) -> Result<Option<Snapshot>, Fault> {
        let mut generation = title.unwrap_or(0);
        if let Some(previous) = &self.previous {
            let is_start_titled_late =
                !previous.is_numbered && (previous.generation, title) == (0, Some(0));
            self.has_titles_below |= is_start_titled_late && cells != previous.cells;
            generation = match title {
                Some(title) => title.saturating_add(self.has_titles_below.into()),
                None => previous.generation.saturating_add(1),
            };
            if generation == previous.generation && cells == previous.cells {
                return Ok(None);
            } else if generation <= previous.generation {
                let before = previous.generation;
                return Err(fault!(
                    "generation {generation} follows generation {before}, so this is not one run"
                ));
            }
        }
        let world = size.map_or(Ok(Topology::INFINITE), |(width, height)| {
            Topology::of_grid(Edge::Plane, width, height)
        })?;
        let (is_numbered, rule) = (title.is_some(), self.life.clone());
        self.previous =
            Some(Snapshot { generation, is_numbered, cells, size, is_placed: false, rule, world });
        Ok(self.previous.clone())
    }
}
