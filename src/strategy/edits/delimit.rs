//! Edit 1: separate the fields with another delimiter. A list of genres is one field, so it keeps
//! its commas.

use super::Layout;

pub fn lay_out(layout: &mut Layout, delimiter: u8) {
    layout.delimiter = delimiter;
}
