//! Cellular automata, for both `life` and `ca-run`.
//!
//! A [`Frame`] is one generation, with all that is needed to go on from it. `format` reads and
//! writes frames, `engine` computes them, and `history` decides which ones are shown.

mod cells;
mod edit;
mod engine;
pub mod format;
mod frame;
pub mod history;
pub mod patterns;
mod rule;
mod world;

pub use cells::{Cells, Rect};
pub use edit::{Flip, Rotation};
pub use frame::{Frame, Generation, Glyphs};
pub use rule::{Rule, RuleSpec};
pub use world::{Edge, LONGEST_SIDE, World};
