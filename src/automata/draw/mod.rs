//! Frames and their figures as pictures.

pub mod album;
pub mod columns;
pub mod picture;
pub mod plot;
pub mod theme;
