//! Opens every input. It makes sure that no output overwrites the input by accident, and that
//! pending output is flushed before a read may block.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Context;
use super::console::{self, Console};
use crate::text::{Fault, Input, Monitor, Output, describe};

/// Marks the refusal of an input that the output would overwrite. Such a fault must end the run, even
/// where other unreadable inputs are passed over.
pub struct WouldLoseInput;

/// What messages call an input.
pub fn name_of(path: &Path) -> String {
    if path == Path::new("-") { "stdin".to_owned() } else { path.display().to_string() }
}

/// Opens `path`, where `-` is standard input. The only output that may replace the file is
/// `rewrite`, to which the command writes a new version of the same data.
pub fn open(path: &Path, context: &Context, rewrite: Option<&Output>) -> Result<Input, Fault> {
    let name = name_of(path);
    let file = if path == Path::new("-") {
        io::stdin().as_fd().try_clone_to_owned().map(File::from)
    } else {
        File::open(path)
    };
    let opened = file.and_then(|file| Ok((file.metadata()?, file)));
    let (metadata, file) = opened.map_err(|error| Fault::new(describe(&error)).of_file(&name))?;
    let refuse = |cause: &str| Err(Fault::new(cause).of_file(&name).with(WouldLoseInput));
    if !metadata.is_file() {
        return Input::new(name, Box::new(Pipe { file, output: context.output.clone() }), &Console);
    }
    if context.output.leads_to(&metadata) {
        return refuse("the input is also the output; -o can replace a file that is read");
    }
    context.check_aside(&metadata)?;
    match rewrite.filter(|output| output.replaces(&metadata)) {
        Some(output) => {
            let guard = Box::new(LossGuard { name: name.clone(), output: output.clone() });
            let mut input = Input::new(name, Box::new(file), Box::leak(guard))?;
            input.is_replaced = true;
            Ok(input)
        }
        None if context.output.replaces(&metadata) => {
            refuse("the output would replace this input, and lose it; write to another file")
        }
        None => Input::new(name, Box::new(file), &Console),
    }
}

/// The monitor for reading a file that `output` will replace. If the reader skips or has to assume
/// anything, the output fails, and the file stays.
struct LossGuard {
    name: String,
    output: Output,
}

impl Monitor for LossGuard {
    fn note(&self, note: Fault) {
        self.output.fail(
            note.of_file(&self.name).followed_by("; so it is not replaced; write to another file"),
        );
    }

    fn pass_over(&self, line: u64, what: &str) {
        let cause = format!("replacing the file would lose {what}; write to another file");
        self.output.fail(Fault::at(line, cause).of_file(&self.name));
    }
}

/// A source whose reads may block, such as a pipe or a terminal.
struct Pipe {
    file: File,
    output: Output,
}

impl Pipe {
    fn is_ready_within(&self, milliseconds: i64) -> bool {
        let timeout = Timespec { tv_sec: 0, tv_nsec: milliseconds * 1_000_000 };
        poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&timeout)) != Ok(0)
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.is_ready_within(0) {
            self.output.flush_or_remember();
            while !self.is_ready_within(50) {
                console::note_waiting();
                if self.output.is_abandoned() {
                    return Err(io::Error::other("reading stopped, because the run has failed"));
                }
            }
        }
        self.file.read(buffer)
    }
}
