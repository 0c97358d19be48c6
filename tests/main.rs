//! Tests of the five binaries, as a user runs them.

mod contract;
mod golden;
mod golly;
mod pictures;
mod play;
mod pty;
mod shell;
mod terminal;
mod timeliness;
