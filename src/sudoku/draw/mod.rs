//! Boards as pictures: one by itself, or many on the pages of a booklet.

mod board;
mod booklet;
mod evidence;

pub use self::board::Picture;
pub use self::booklet::{Booklet, Entry, Paper, figure};
