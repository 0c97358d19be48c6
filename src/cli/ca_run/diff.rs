//! `ca-run diff`.

use anyhow::Result;
use clap::Args;

use crate::automata::format::FrameReader;
use crate::automata::study::diff::{Alignment, Diff};
use crate::automata::{Frame, Glyphs, RuleSpec};
use crate::cli::Answer;
use crate::cli::automata::{Loader, WorldArgs};
use crate::cli::console::Console;
use crate::cli::diff::{self, FILE, Listing};
use crate::text::diff::{Difference, Differences, NA, Side};
use crate::text::table::{Kind, columns};
use crate::text::{Fault, InFile, Input, Monitor, fault};

/// Two huge patterns may differ in more cells than any disk could list.
const MOST_LISTED: usize = 1_000_000;

#[derive(Args)]
#[group(skip)]
#[command(mut_args(|argument| match argument.get_id().as_str() {
    "expected" => argument.value_name("A"),
    "actual" => argument.value_name("B"),
    _ => argument,
}))]
pub struct DiffArgs {
    #[command(flatten)]
    pub diff: diff::DiffArgs,

    /// Ignore the position: move B to where A starts
    #[arg(long)]
    anywhere: bool,

    /// Compare every generation, not just the last frames
    #[arg(long)]
    all_frames: bool,

    #[command(flatten)]
    world: WorldArgs,
}

/// The frames of one input that are compared.
struct Frames<'a> {
    reader: FrameReader<'a>,
    name: String,
}

impl DiffArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<Answer> {
        let spec = self.world.spec(loader)?;
        let mut titles = columns(Kind::Number, ["x", "y", "a", "b"]);
        if self.all_frames || self.diff.actual.len() > 1 {
            titles.extend(
                [columns(Kind::Text, [FILE]), columns(Kind::Number, ["generation"])].concat(),
            );
        }
        let open = |input: Input| {
            let name = input.name().to_owned();
            let reader = loader.reader(input, Glyphs::default(), spec.clone())?;
            Ok::<_, Fault>(Frames { reader, name })
        };
        let listing = Listing { columns: titles, most: MOST_LISTED };
        self.diff.run(loader.context, listing, |[first, second], differences| {
            self.compare([open(first)?, open(second)?], &spec, differences)
        })
    }

    fn compare(
        &self,
        [mut firsts, mut seconds]: [Frames; 2],
        spec: &Option<RuleSpec>,
        differences: &mut Differences,
    ) -> Result<(), Fault> {
        let next = |frames: &mut Frames| self.next_frame(frames, spec).in_file(&frames.name);
        let (mut first, mut second) = (next(&mut firsts)?, next(&mut seconds)?);
        loop {
            match (&first, &second) {
                (None, None) => return Ok(()),
                (Some(a), Some(b)) if !self.all_frames => {
                    return self.compare_frames(a, b, differences);
                }
                (Some(a), Some(b)) if a.generation == b.generation => {
                    self.compare_frames(a, b, differences)?;
                    (first, second) = (next(&mut firsts)?, next(&mut seconds)?);
                }
                (Some(a), Some(b)) if a.generation > b.generation => {
                    differences.add(|| alone(Side::Actual, b))?;
                    second = next(&mut seconds)?;
                }
                (None, Some(b)) => {
                    differences.add(|| alone(Side::Actual, b))?;
                    second = next(&mut seconds)?;
                }
                (Some(a), _) => {
                    differences.add(|| alone(Side::Expected, a))?;
                    first = next(&mut firsts)?;
                }
            }
        }
    }

    /// The next frame to compare, changed as the flags say.
    fn next_frame(
        &self,
        frames: &mut Frames,
        spec: &Option<RuleSpec>,
    ) -> Result<Option<Frame>, Fault> {
        let reader = &mut frames.reader;
        let frame = if self.all_frames { reader.next_frame()? } else { Some(reader.last()?) };
        let Some(mut frame) = frame else { return Ok(None) };
        self.world.apply(spec.clone(), &mut frame).map_err(|fault| reader.locate(fault))?;
        Ok(Some(frame))
    }

    fn compare_frames(
        &self,
        a: &Frame,
        b: &Frame,
        differences: &mut Differences,
    ) -> Result<(), Fault> {
        let alignment = if self.anywhere { Alignment::ByCorner } else { Alignment::InPlace };
        let Some(diff) = Diff::of(a, b, alignment)? else { return Ok(()) };
        let describe = |((x, y), states): ((i64, i64), [_; 2])| {
            let place = [x, y].map(|coordinate| coordinate.to_string());
            at(b, Difference::new(place, states.map(|state: u8| state.to_string())))
        };
        let is_first = differences.count == 0u8.into();
        differences.add_many(diff.count(), diff.cells().map(describe))?;
        if diff.cells().next().is_none() && !self.diff.brief {
            Console.note(fault!("{} cells differ, some beyond 2^60; none is listed", diff.count()));
        }
        let note = diff.note.filter(|_| is_first && !self.diff.brief);
        note.into_iter().for_each(|note| Console.note(note));
        Ok(())
    }
}

fn alone(side: Side, frame: &Frame) -> Difference {
    at(frame, Difference::new([NA; 2], side.alone()))
}

/// Appends the generation of `frame`.
fn at(frame: &Frame, mut difference: Difference) -> Difference {
    difference.fields.push(frame.generation.to_string().into());
    difference
}
