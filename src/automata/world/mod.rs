//! Cells, and the space that they live in. Nothing here knows a rule.

pub mod cells;
pub mod contents;
mod orientation;
pub mod patterns;
pub mod quadtree;
mod rect;
mod shape;
mod suffix;
mod topology;

pub use self::cells::Cells;
pub use self::contents::Contents;
pub use self::orientation::{Flip, Orientation};
pub use self::rect::Rect;
pub use self::shape::{Shape, Span};
pub use self::topology::{Edge, LARGEST_AREA, LONGEST_SIDE, Seam, Topology};

/// State 0 is dead, and all others count as live.
pub type State = u8;

pub type Generation = u128;
