//! Accounts for the drawing in a puzzle of f-puzzles.
//!
//! Some kinds were added to f-puzzles by its users, who draw each such constraint by hand as well.
//! Drawing is accepted only where it has exactly the cells of one of those. Anywhere else it may be
//! a rule that exists only as a picture.

use std::collections::BTreeSet;

use serde_json::Value;

use super::values::items;
use crate::text::{Fault, excerpt, fault};

pub const DRAWING: &str = "line circle text rectangle cage";
const DRAWN_BY_HAND: &str =
    "clone pipelab regionsumline renban skyscraper thermometer whispers xsum";

pub fn check_drawing(puzzle: &Value) -> Result<(), Fault> {
    let under = |keys: &'static str| {
        keys.split(' ').flat_map(|key| items(&puzzle[key]).iter().map(move |item| (key, item)))
    };
    let known = BTreeSet::from_iter(under(DRAWN_BY_HAND).flat_map(|(_, item)| sets_of_cells(item)));
    for (key, item) in under(DRAWING) {
        if let Some(stray) = sets_of_cells(item).find(|cells| !known.contains(cells)) {
            let first = excerpt(stray.first().unwrap_or(&""));
            return Err(fault!(
                "the '{key}' at {first} is only drawing, and may stand for a rule that would not be applied"
            ));
        }
    }
    Ok(())
}

/// The names in each list of cells that an item has.
fn sets_of_cells(item: &Value) -> impl Iterator<Item = BTreeSet<&str>> {
    let lists = ["cells", "cloneCells"].map(|key| items(&item[key])).into_iter();
    let lists = lists
        .chain(items(&item["lines"]).iter().map(items))
        .chain([std::slice::from_ref(&item["cell"])]);
    lists
        .map(|list| BTreeSet::from_iter(list.iter().filter_map(Value::as_str)))
        .filter(|set| !set.is_empty())
}
