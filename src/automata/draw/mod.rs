//! Frames and their figures as pictures.

pub mod picture;
pub mod timeline;
