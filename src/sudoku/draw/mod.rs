//! Boards as pictures: one by itself, or many on the pages of a booklet.

mod board;
mod booklet;
mod constraints;
mod evidence;
mod figure;
mod grid;
mod outline;
mod words;

pub use self::board::Picture;
pub use self::booklet::{Booklet, Entry};
pub use self::figure::figure;
