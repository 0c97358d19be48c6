//! Boards as pictures: one by itself, or many on the pages of a booklet.

mod board;
mod booklet;
mod constraints;
mod evidence;
mod grid;
mod outline;

pub use self::board::Picture;
pub use self::booklet::{Booklet, Entry, Paper, figure};
