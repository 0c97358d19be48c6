//! Cellular automata, for both `life` and `ca-run`.
//!
//! A [`Frame`] is one generation, with all that is needed to go on from it. `format` reads and
//! writes frames, `engine` computes them, and `history` decides which ones are shown.

mod cells;
mod contents;
mod edit;
pub mod engine;
pub mod fate;
pub mod format;
mod frame;
pub mod history;
pub mod paint;
pub mod patterns;
pub mod picture;
mod quadtree;
mod rect;
mod remedy;
mod rule;
pub mod timeline;
pub mod transport;
mod world;

pub use cells::Cells;
pub use contents::Contents;
pub use edit::{Flip, Rotation};
pub use frame::{Frame, Generation, Glyphs, percentage};
pub use rect::Rect;
pub use remedy::Remedy;
pub use rule::{Library, Rule, RuleSpec, State};
pub use world::{Edge, LONGEST_SIDE, World};
