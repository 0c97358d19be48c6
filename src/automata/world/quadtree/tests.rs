//! Tests quadtrees against plain maps of cells.

use num_bigint::BigUint;
use proptest::collection::btree_map;
use proptest::prelude::*;
use proptest::sample::select;

use super::list::Unlistable;
use super::*;
use crate::automata::world::Cells;
use crate::automata::world::cells::FARTHEST;
use crate::testing::seeded;

proptest! {
    #![proptest_config(seeded(200))]
    #[test]
    fn a_tree_has_the_cells_and_the_figures_of_its_list(
        map in btree_map((-90..90i64, -20..20i64), 1..4u8, 0..80),
        (dx, dy) in (select(vec![0, 3, -1000, FARTHEST - 90]), select(vec![0, 77, 20 - FARTHEST])),
    ) {
        let cells = Cells::from_map(&map).translated(dx, dy);
        let tree = Quadtree::of(&cells);
        prop_assert_eq!(tree.bounds(), Some(cells.bounds()));
        prop_assert_eq!(tree.highest_state(), cells.highest_state());
        let count = |state| BigUint::from(map.values().filter(|&&other| other == state).count());
        prop_assert_eq!(tree.counts(4), [1, 2, 3].map(count));
        if tree.level > 6 {
            prop_assert_eq!(tree.word_count(), cells.words().len() as u64);
        }
        prop_assert_eq!(tree.cells(), Ok(cells));
    }
}

#[test]
fn a_full_square_is_measured_but_not_listed() {
    let mut builder = Builder::new();
    let leaf = builder.leaf([[1; 8]; 8]);
    let root = (LEAF_LEVEL..200).fold(leaf, |id, _| builder.branch([id; 4]));
    let tree = builder.finish(root, 200);
    assert_eq!(tree.counts(2), [BigUint::from(1u8) << 400]);
    assert_eq!(tree.extent()[2], num_bigint::BigInt::from(1) << 200);
    assert_eq!((tree.bounds(), tree.cells()), (None, Err(Unlistable::TooManyCells)));
}
