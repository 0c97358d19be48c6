//! Frames and their figures as pictures.

pub mod columns;
pub mod picture;
pub mod plot;
