//! The interactive front ends. They hold no rule, check or format of their own.

pub mod abilities;
pub mod birds;
mod menu;
mod prompt;
pub mod sudoku;
pub mod viewer;

pub use self::prompt::Prompt;

/// The line that each front end opens with.
fn banner(tool: &str, purpose: &str) -> String {
    format!("{tool} {}: {purpose}", env!("CARGO_PKG_VERSION"))
}
