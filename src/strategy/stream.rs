//! Runs the edits over one file after another, in blocks on all cores.
//!
//! A block is cut at a line end, which may lie inside a quoted field. Each thread assumes that its
//! block starts with a record, and reports a last record that may go on. In that rare case the next
//! block is done again, in order, with that unfinished record in front.

use std::collections::BTreeSet;

use bstr::BString;
use fearless_simd::Level;
use memchr::memchr_iter;

use super::doubts::{Doubts, Remark};
use super::edits::{Edits, Layout};
use super::fast::{FastReader, Plan};
use super::job::{Edited, Job};
use super::record::{RecordReader, Rest};
use super::sink::Sink;
use super::tally::Tally;
use crate::text::batches::{self, Threads};
use crate::text::{Block, Fault, Input, Monitor, Output};

/// A block, its index and its output fit in a core's own cache together.
pub const BLOCK_SIZE: usize = 256 << 10;

/// The settings of a run, which are the same for all its files.
pub struct Stream<'a> {
    pub edits: &'a Edits,
    /// The output that the sink writes to.
    pub output: &'a Output,
    /// Where bad rows go. If this is `None`, the first bad row ends the run.
    pub rejects: Option<&'a Output>,
    pub threads: Threads,
    /// The instruction set of the fast path, or None to do without that path.
    pub level: Option<Level>,
    pub block_size: usize,
    pub monitor: &'a dyn Monitor,
}

/// What has happened so far, in all files.
#[derive(Default)]
pub struct Summary {
    pub tally: Tally,
    pub first_bad: Option<Fault>,
    pub notes: Vec<Fault>,
    /// The delimiters that the files have.
    pub delimiters: BTreeSet<u8>,
    /// The doubts about the file that is being read.
    doubts: Doubts,
    /// The layout of the first file, which later files must match.
    layout: Option<Layout>,
    /// The header that was last written to the file of rejects.
    rejects_header: Option<BString>,
}

/// A block of input, with the working memory and the results of the thread that edits it.
#[derive(Default)]
struct Batch {
    block: Block,
    fast: FastReader,
    reader: RecordReader,
    result: Edited,
    /// The number of bytes of the block that belong to finished records.
    taken: usize,
}

/// The lines at the end of a block whose record goes on in the next block.
#[derive(Default)]
struct Unfinished {
    first_line: u64,
    text: Vec<u8>,
}

impl Stream<'_> {
    pub fn run(
        &self,
        mut input: Input,
        sink: &mut Sink,
        summary: &mut Summary,
    ) -> Result<(), Fault> {
        let name = input.name().to_owned();
        let job = self.begin(&mut input, sink, summary)?;
        let plan = self.level.and_then(|level| Plan::new(&job, level));
        let take_all =
            |fast: &mut FastReader, reader: &mut RecordReader, text: &[u8], result: &mut Edited| {
                result.clear();
                match &plan {
                    Some(plan) => fast.take_all(plan, &job, reader, text, result),
                    None => take_with_general_reader(&job, reader, text, Rest::MayFollow, result),
                }
            };

        let mut unfinished = Unfinished::default();
        let fill = |batch: &mut Batch| input.next_block(&mut batch.block, self.block_size);
        let work = |Batch { block, fast, reader, result, taken }: &mut Batch| {
            *taken = take_all(fast, reader, block.text(), result);
        };
        let deliver = |Batch { block, fast, reader, result, taken }: &mut Batch| {
            let mut joined = std::mem::take(&mut unfinished);
            let (mut text, mut first_line) = (block.text(), block.first_line);
            if !joined.text.is_empty() {
                joined.text.extend_from_slice(text);
                (text, first_line) = (&joined.text, joined.first_line);
                *taken = take_all(fast, reader, text, result);
            }
            if *taken < text.len() {
                let lines = memchr_iter(b'\n', &text[..*taken]).count() as u64;
                unfinished =
                    Unfinished { first_line: first_line + lines, text: text[*taken..].to_vec() };
            }
            self.deliver_result(&job, result, (&name, first_line), sink, summary)
        };
        batches::run(self.threads, self.output, fill, work, deliver)?;

        let mut result = Edited::default();
        take_with_general_reader(
            &job,
            &mut RecordReader::default(),
            &unfinished.text,
            Rest::Nothing,
            &mut result,
        );
        self.deliver_result(&job, &mut result, (&name, unfinished.first_line), sink, summary)?;
        let notes = std::mem::take(&mut summary.doubts).into_notes();
        summary.notes.extend(notes.map(|note| note.of_file(&name)));
        Ok(())
    }

    /// Reads a file's header and sets up its job. For the first file, also writes the header of the
    /// output.
    fn begin(
        &self,
        input: &mut Input,
        sink: &mut Sink,
        summary: &mut Summary,
    ) -> Result<Job<'_>, Fault> {
        let used = self.edits.steps.iter().flat_map(|step| step.roles()).copied().collect();
        let mut reader = RecordReader::default();
        let header = reader.read_header(input, self.edits.delimiter, used)?;
        summary.delimiters.insert(header.table.dialect.delimiter);
        let mut layout = self.edits.layout(&header)?;
        if let Some(first) = &summary.layout {
            layout =
                layout.aligned_with(first).map_err(|cause| Fault::at(header.table.line, cause))?;
        }
        let notation = sink.notation(&header, &mut layout);
        let job = Job::new(self.edits, header, layout, notation, self.rejects.is_none());
        if summary.layout.is_none() {
            summary.layout = Some(job.layout.clone());
            self.set_aside(&job, b"", summary)?;
            sink.begin(&job)?;
        }
        Ok(job)
    }

    /// Writes the rows of one block, and adds its counts and remarks to the summary.
    fn deliver_result(
        &self,
        job: &Job,
        result: &mut Edited,
        (name, first_line): (&str, u64),
        sink: &mut Sink,
        summary: &mut Summary,
    ) -> Result<(), Fault> {
        sink.write(result.buffer.text())?;
        summary.tally += job.complete(result.tally);
        summary.doubts.merge(std::mem::take(&mut result.doubts), first_line.saturating_sub(1));
        self.monitor.advance(result.tally.read());
        let Some(Remark { lines_before, text: cause }) = result.first_bad.take() else {
            return Ok(());
        };
        let line = first_line + lines_before;
        if job.is_strict {
            return Err(Fault::at(line, cause).with(super::Remedy::SetAside));
        }
        summary.first_bad.get_or_insert_with(|| Fault::at(line, cause).of_file(name));
        self.set_aside(job, &result.rejects, summary)
    }

    /// Writes bad rows to the file of rejects, under their own file's header.
    fn set_aside(&self, job: &Job, rows: &[u8], summary: &mut Summary) -> Result<(), Fault> {
        let Some(rejects) = self.rejects else { return Ok(()) };
        let header = &job.header;
        if summary.rejects_header.as_ref() != Some(&header.table.text) {
            let mut titles = Vec::new();
            job.writer.write_reject(header.table.dialect, &header.table.text, &mut titles);
            rejects.write([&titles[..], b"\n"].concat())?;
            summary.rejects_header = Some(header.table.text.clone());
        }
        rejects.write(rows)
    }
}

/// Edits the records of `text` without the fast reader, and returns the length of those that are
/// finished.
fn take_with_general_reader(
    job: &Job,
    reader: &mut RecordReader,
    text: &[u8],
    rest: Rest,
    result: &mut Edited,
) -> usize {
    let mut start = 0;
    while start < text.len()
        && let Some(next) = job.take_record(reader, text, start, rest, result)
    {
        start = next;
    }
    start
}
