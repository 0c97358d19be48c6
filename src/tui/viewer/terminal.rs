//! Takes over the terminal, and gives it back however the run ends.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal};
use std::mem::ManuallyDrop;
use std::os::fd::AsFd;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result};
use crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::backend::CrosstermBackend;
use rustix::process::{Signal, kill_current_process_group};

use crate::tui::abilities;

/// The terminal, while it is in raw mode and needs restoring.
static TAKEN: Mutex<Option<File>> = Mutex::new(None);

/// The user's terminal, which is found even if the standard streams are redirected.
pub struct Tty(pub(super) File);

impl Tty {
    pub fn find() -> Result<Self> {
        let own = || File::options().read(true).write(true).open("/dev/tty").ok();
        let standard = [io::stdout().as_fd(), io::stderr().as_fd()]
            .map(|stream| stream.try_clone_to_owned().ok());
        let standard = standard
            .into_iter()
            .flatten()
            .find(|stream| stream.is_terminal() && io::stdin().is_terminal());
        let file = standard.map(File::from).or_else(own).filter(|_| abilities::can_animate());
        file.map(Self)
            .context("play needs a terminal that can move its cursor; in a pipeline, use 'run'")
    }
}

/// The terminal in raw mode. The inner value is never dropped, because that would print a complaint
/// and panic if the terminal has hung up.
pub struct Terminal(pub ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<File>>>>);

impl Terminal {
    pub fn take(Tty(mut file): Tty) -> Result<Self> {
        let writer = BufWriter::with_capacity(1 << 20, file.try_clone()?);
        let taken = Self(ManuallyDrop::new(ratatui::Terminal::new(CrosstermBackend::new(writer))?));
        *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) = Some(file.try_clone()?);
        enter(&mut file)?;
        Ok(taken)
    }

    /// Does what Ctrl-Z does outside raw mode, with the terminal given back until the job goes on.
    pub fn suspend(&mut self) -> Result<()> {
        if let Some(file) = &mut *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) {
            leave(file);
        }
        kill_current_process_group(Signal::TSTP)?;
        if let Some(file) = &mut *TAKEN.lock().unwrap_or_else(PoisonError::into_inner) {
            enter(file)?;
        }
        // The screen is blank now, and this makes the next frame draw all of it.
        let size = self.0.size()?;
        Ok(self.0.resize(size.into())?)
    }
}

fn enter(file: &mut File) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    execute!(
        file,
        EnterAlternateScreen,
        terminal::Clear(terminal::ClearType::All),
        EnableMouseCapture
    )
}

/// If the terminal has gone, there is nothing left to give back.
fn leave(file: &mut File) {
    let _ = execute!(file, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Gives the terminal back, if it is taken and no thread is in the middle of changing that.
pub fn restore() {
    if let Some(mut file) = TAKEN.try_lock().ok().and_then(|mut taken| taken.take()) {
        leave(&mut file);
    }
}
