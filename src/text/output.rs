//! Buffered output to standard output or a file. All results go through an [`Output`], which
//! threads can share.
//!
//! The first failure to write is remembered, and every later call returns it, so no error is lost.
//! A file is written as a draft, and replaces the old file only on [`Output::finish`].

use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Write};
use std::mem;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bstr::ByteSlice;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::atomic::{self, Replacement};
use super::{Fault, FaultKind, describe};

const BUFFER_SIZE: usize = 32 << 10;

fn unwritable(name: &str, error: &io::Error) -> Fault {
    Fault::of_kind(FaultKind::Unwritable, format_args!("{name}: cannot write: {}", describe(error)))
}

fn reader_gone() -> Fault {
    Fault::of_kind(FaultKind::ReaderGone, "the reader has gone away")
}

fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    (one.dev(), one.ino()) == (other.dev(), other.ino())
}

/// A handle on standard output or a file. Clones share one buffer.
///
/// Nothing is written on drop: end with [`Output::finish`] or [`Output::discard`].
#[derive(Clone)]
pub struct Output(Arc<Shared>);

struct Shared {
    name: String,
    file: File,
    is_terminal: bool,
    abandoned: AtomicBool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    pending: Vec<u8>,
    /// The first failure, which every later call repeats.
    failure: Option<Fault>,
    replacement: Option<Replacement>,
    /// Whether anything has been written since [`Output::take_activity`] was last called.
    has_new_text: bool,
    is_unused: bool,
    is_aside: bool,
}

impl Output {
    /// Opens `path`, where `-` is standard output. A file keeps its old content until `finish`.
    pub fn create(path: &Path) -> Result<Self, Fault> {
        let (name, opened) = if path == Path::new("-") {
            let stdout = io::stdout().as_fd().try_clone_to_owned();
            ("stdout".to_owned(), stdout.map(|stdout| (File::from(stdout), None)))
        } else {
            (path.display().to_string(), atomic::create(path))
        };
        let (file, replacement) = opened.map_err(|error| unwritable(&name, &error))?;
        Ok(Self::new(name, file, replacement))
    }

    /// Creates a file as on a system that cannot make a file without a name.
    #[cfg(test)]
    pub fn create_with_named_draft(path: &Path) -> Self {
        let (file, replacement) = atomic::named_draft(path.to_owned()).unwrap();
        Self::new(path.display().to_string(), file, Some(replacement))
    }

    fn new(name: String, file: File, replacement: Option<Replacement>) -> Self {
        let state = Mutex::new(State { replacement, ..State::default() });
        let (is_terminal, abandoned) = (file.is_terminal(), AtomicBool::new(false));
        Self(Arc::new(Shared { name, file, is_terminal, abandoned, state }))
    }

    pub fn is_terminal(&self) -> bool {
        self.0.is_terminal
    }

    /// Whether the output goes straight into this file.
    pub fn leads_to(&self, file: &Metadata) -> bool {
        self.0.file.metadata().is_ok_and(|own| is_same_file(&own, file))
    }

    /// Whether [`finish`](Self::finish) would put the output in the place of this file.
    pub fn replaces(&self, file: &Metadata) -> bool {
        let state = self.state();
        let old = state.replacement.as_ref().and_then(|draft| draft.target.metadata().ok());
        old.is_some_and(|old| is_same_file(&old, file))
    }

    /// Whether this becomes a file when it is finished, and is no stream or device.
    pub fn is_draft(&self) -> bool {
        self.state().replacement.is_some()
    }

    /// Makes every later call fail, so that no file is replaced.
    pub fn fail(&self, fault: Fault) {
        self.state().failure.get_or_insert(fault);
    }

    /// The columns and rows of the terminal, if this is one that knows them.
    pub fn terminal_size(&self) -> Option<(usize, usize)> {
        let size =
            rustix::termios::tcgetwinsize(&self.0.file).ok().filter(|size| size.ws_col > 0)?;
        Some((size.ws_col.into(), size.ws_row.into()))
    }

    /// Writes text, which must consist of whole characters. On a terminal, control characters are
    /// escaped, so that input cannot send it commands.
    pub fn write(&self, text: impl AsRef<[u8]>) -> Result<(), Fault> {
        match self.is_terminal() {
            true => self.write_with_controls(show_controls(text.as_ref())),
            false => self.write_with_controls(text),
        }
    }

    /// Writes without escaping, for the program's own colours and cursor moves. Any text from the
    /// user must be printable already.
    pub fn write_with_controls(&self, bytes: impl AsRef<[u8]>) -> Result<(), Fault> {
        let bytes = bytes.as_ref();
        let mut state = self.state();
        state.has_new_text |= !bytes.is_empty();
        if state.pending.len() + bytes.len() > BUFFER_SIZE {
            self.send_pending(&mut state);
        }
        if bytes.len() > BUFFER_SIZE / 2 && state.pending.is_empty() {
            self.send(&mut state, bytes);
        } else {
            state.pending.extend_from_slice(bytes);
        }
        state.failure.clone().map_or(Ok(()), Err)
    }

    pub fn flush(&self) -> Result<(), Fault> {
        let mut state = self.state();
        self.send_pending(&mut state);
        state.failure.clone().map_or(Ok(()), Err)
    }

    /// Flushes, for a caller that cannot report a failure. The next call will report it.
    pub fn flush_or_remember(&self) {
        self.send_pending(&mut self.state());
    }

    /// Flushes, and fails if the reader of the pipe has gone, even if there is nothing to write.
    pub fn check(&self) -> Result<(), Fault> {
        self.flush()?;
        if self.state().is_unused {
            return Ok(());
        }
        let mut watched = [PollFd::new(&self.0.file, PollFlags::empty())];
        let polled = poll(&mut watched, Some(&Timespec::default()));
        if polled.is_ok() && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP) {
            return Err(reader_gone());
        }
        Ok(())
    }

    /// Declares that the results go elsewhere, so that it does not matter if this output's reader
    /// leaves.
    pub fn leave_unused(&self) {
        self.state().is_unused = true;
    }

    /// Declares that this is not the main output. A broken pipe is then an error, and not a quiet
    /// end of the run.
    pub fn aside(self) -> Self {
        self.state().is_aside = true;
        self
    }

    /// Whether anything has been written since the last call.
    pub fn take_activity(&self) -> bool {
        mem::take(&mut self.state().has_new_text)
    }

    /// Declares the output complete, and puts a file in place.
    pub fn finish(&self) -> Result<(), Fault> {
        self.flush()?;
        let Some(replacement) = self.state().replacement.take() else { return Ok(()) };
        replacement.commit(&self.0.file).map_err(|error| unwritable(&self.0.name, &error))
    }

    /// Ends a failed run. A stream still gets what was right so far; a file stays as it was.
    pub fn discard(&self) {
        self.flush_or_remember();
        self.state().replacement = None;
    }

    /// Tells threads that wait for input that the run has failed.
    pub(super) fn abandon(&self) {
        self.0.abandoned.store(true, Ordering::Relaxed);
    }

    pub fn is_abandoned(&self) -> bool {
        self.0.abandoned.load(Ordering::Relaxed)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send_pending(&self, state: &mut State) {
        let mut pending = mem::take(&mut state.pending);
        self.send(state, &pending);
        pending.clear();
        state.pending = pending;
    }

    fn send(&self, state: &mut State, bytes: &[u8]) {
        if state.failure.is_none()
            && let Err(error) = BlockingWriter(&self.0.file).write_all(bytes)
        {
            state.failure = Some(match error.kind() {
                io::ErrorKind::BrokenPipe if !state.is_aside => reader_gone(),
                _ => unwritable(&self.0.name, &error),
            });
        }
    }
}

/// Escapes all control characters but the tab and the line end.
fn show_controls(text: &[u8]) -> Vec<u8> {
    let mut shown = Vec::with_capacity(text.len());
    for (start, end, character) in text.char_indices() {
        // A terminal that is not set to UTF-8 takes a lone byte for a character.
        let character = if end - start == 1 { text[start].into() } else { character };
        if character.is_control() && !matches!(character, '\t' | '\n') {
            shown.extend(character.escape_default().to_string().bytes());
        } else {
            shown.extend_from_slice(&text[start..end]);
        }
    }
    shown
}

/// Waits for a full pipe even if another program has made it non-blocking.
struct BlockingWriter<'a>(&'a File);

impl Write for BlockingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        loop {
            match self.0.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                    poll(&mut [PollFd::new(self.0, PollFlags::OUT)], None)?;
                }
                result => return result,
            }
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
