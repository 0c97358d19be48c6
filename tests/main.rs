//! Tests of the five binaries, as a user runs them.

mod contract;
mod golden;
mod golly;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod make;
mod pictures;
mod play;
mod pty;
mod shell;
mod terminal;
mod timeliness;
