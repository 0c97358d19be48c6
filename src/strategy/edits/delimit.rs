//! Edit 1: separate the fields with another delimiter. Genres are one field, so keep their commas.

use super::Layout;

pub fn lay_out(layout: &mut Layout, delimiter: u8) {
    layout.delimiter = delimiter;
}
