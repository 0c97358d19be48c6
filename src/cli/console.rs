//! Standard error: diagnostics, notes and the progress line.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;

use indicatif::{HumanCount, ProgressBar, ProgressStyle};

use super::advice;
use crate::text::{Fault, Monitor, printable};
use crate::tui::abilities::can_animate;

/// The `Monitor` through which a domain sends notes and progress to standard error.
pub struct Console;

impl Monitor for Console {
    fn note(&self, note: Fault) {
        self::note(advice::explain(&note));
    }

    fn begin(&self, unit: &'static str, total: Option<u64>) {
        begin_task(unit, total);
    }

    fn advance(&self, units: u64) {
        advance(units);
    }
}

struct State {
    quiet: bool,
    /// What is being counted, and how many there will be if that is known.
    task: Option<(&'static str, Option<u64>)>,
    /// When the task began, if its speed is to be shown.
    started: Option<Instant>,
    bar: Option<ProgressBar>,
}

static STATE: Mutex<State> =
    Mutex::new(State { quiet: false, task: None, started: None, bar: None });
static TOOL: OnceLock<&str> = OnceLock::new();
static DONE: AtomicU64 = AtomicU64::new(0);
static WAITED: AtomicBool = AtomicBool::new(false);

fn console() -> MutexGuard<'static, State> {
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn set_tool(tool: &'static str) {
    TOOL.get_or_init(|| tool);
}

fn tool() -> &'static str {
    TOOL.get().unwrap_or(&"pipelab")
}

pub fn silence_notes() {
    console().quiet = true;
}

/// Prints `tool: message` as one line, whatever characters the message holds.
pub fn report(message: impl Display) {
    write_line(format!("{}: {}", tool(), printable(&message.to_string())));
}

/// Like [`report`], for when memory has run out or a thread has died.
pub fn report_at_once(message: &str) {
    let _ = writeln!(io::stderr(), "{}: {message}", tool());
}

/// Like [`report`], for a message that `-q` silences.
pub fn note(message: impl Display) {
    if !console().quiet {
        report(message);
    }
}

/// A note without the name of the tool in front, since scripts read it.
pub fn answer(line: String) {
    if !console().quiet {
        write_line(printable(&line));
    }
}

fn write_line(mut line: String) {
    line.push('\n');
    let mut console = console();
    console.erase_bar();
    // If standard error itself fails, there is nobody left to tell.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Starts counting `unit`s of work.
pub fn begin_task(unit: &'static str, total: Option<u64>) {
    let mut console = console();
    console.erase_bar();
    (console.task, console.started) = (Some((unit, total)), None);
    DONE.store(0, Relaxed);
}

/// Starts counting `unit`s of work, and also shows how many are done in a second.
pub fn begin_timed_task(unit: &'static str, total: u64) {
    begin_task(unit, Some(total));
    console().started = Some(Instant::now());
}

pub fn advance(units: u64) {
    DONE.fetch_add(units, Relaxed);
}

pub fn end_task() {
    let mut console = console();
    console.erase_bar();
    console.task = None;
}

pub fn note_waiting() {
    WAITED.store(true, Relaxed);
}

/// Whether the process has waited for a pipe since this function was last called.
pub fn take_waiting() -> bool {
    WAITED.swap(false, Relaxed)
}

/// Draws the progress line, where one is wanted.
pub fn show_progress() {
    let mut console = console();
    let Some((unit, total)) = console.task else { return };
    if console.quiet || !io::stderr().is_terminal() || !can_animate() {
        return;
    }
    let (tool, started, done) = (tool(), console.started, DONE.load(Relaxed));
    let bar = console.bar.get_or_insert_with(|| {
        let template = match total {
            Some(_) => format!("{tool}: [{{bar:24}}] {{human_pos}} of {{human_len}} {unit}{{msg}}"),
            None => format!("{tool}: {{human_pos}} {unit}"),
        };
        let style = ProgressStyle::with_template(&template).expect("the template is fixed");
        ProgressBar::new(total.unwrap_or(u64::MAX)).with_style(style.progress_chars("=> "))
    });
    if let Some(seconds) = started.map(|start| start.elapsed().as_secs_f64()) {
        bar.set_message(format!(", {} a second", HumanCount((done as f64 / seconds) as u64)));
    }
    bar.set_position(done);
}

pub fn hide_progress() {
    console().erase_bar();
}

impl State {
    fn erase_bar(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}
