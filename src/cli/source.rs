//! Opens a file or standard input, so that the output is not held up while it waits.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::Path;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::console::{self, Console};
use crate::text::{Fault, Input, Output, describe};

/// Opens `path`, where `-` is standard input. `output` is flushed before any wait.
pub fn open(path: &Path, output: &Output) -> Result<Input, Fault> {
    let (name, file) = if path == Path::new("-") {
        ("stdin".to_owned(), io::stdin().as_fd().try_clone_to_owned().map(File::from))
    } else {
        (path.display().to_string(), File::open(path))
    };
    let opened = file.and_then(|file| Ok((file.metadata()?, file)));
    match opened.map_err(|error| Fault::new(describe(&error)).of_file(&name))? {
        (metadata, file) if !metadata.is_file() => {
            Input::new(name, Box::new(Pipe { file, output: output.clone() }), &Console)
        }
        (metadata, _) if output.leads_to(&metadata) => {
            let cause = "the input is also the output; -o can replace a file that is read";
            Err(Fault::new(cause).of_file(&name))
        }
        (_, file) => Input::new(name, Box::new(file), &Console),
    }
}

/// A source that may keep us waiting.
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
