//! Pictures of frames, and charts of their figures.
//!
//! `picture` maps cells to dots, `theme` chooses their colours, and `album` lays several frames
//! out. `columns` reads a table, and `plot` makes a chart of it. The `figure` layer turns the
//! results into files.

pub mod album;
pub mod columns;
pub mod picture;
pub mod plot;
pub mod theme;
