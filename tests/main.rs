//! Tests of the five binaries, as a user runs them.

mod completions;
mod contract;
mod diff;
mod golden;
mod golly;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod make;
mod menu;
mod pictures;
mod play;
mod pty;
mod replacing;
mod shell;
mod signals;
mod tables;
mod terminal;
mod text;
mod timeliness;
