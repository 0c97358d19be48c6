//! Makes random regions for a jigsaw, and a full board that fits them.
//!
//! Start from boxes, and let two neighbouring regions trade a cell each, over and over, as long as
//! both stay connected:
//!
//! ```text
//! A A B B        A A A B
//! A A B B   ->   A B B B
//! ```
//!
//! A trade that lengthens the borders is often refused, so the regions stay compact. Then search
//! for a full board, and start again if none is found. On a large board, or with further rules, that
//! search would take too long. There the full board is made first, and only cells with the same
//! digit are traded.

use crate::random::Random;
use crate::sudoku::size::Cell;
use crate::sudoku::solve::Solver;
use crate::sudoku::{Board, Regions, Rule, RuleSet, Size, Variant};

const LARGEST_SIDE_FOR_REGIONS_FIRST: usize = 9;

const TRIES_PER_CELL: usize = 60;
const MOST_DRAWINGS: usize = 1000;

/// A full board with random regions, which also keeps the other `rules`. Returns `None` if no full
/// board is found.
pub fn solved_jigsaw(
    size: Size,
    rules: RuleSet,
    solver: Solver,
    random: &mut Random,
) -> Option<Board> {
    let others = rules.without(Rule::Jigsaw);
    let boxes =
        Variant { rules: Some(others), boxes: Some(size.squarest_boxes()), ..Variant::default() };
    let boxes = boxes.layout(size).ok()?;
    let is_easy = size.side() <= LARGEST_SIDE_FOR_REGIONS_FIRST && others == RuleSet::CLASSIC;
    let solution = if is_easy || size.squarest_boxes().1 == 1 {
        None
    } else {
        Some(solver.random_solution(boxes.clone(), random, MOST_DRAWINGS)?)
    };
    (0..MOST_DRAWINGS).find_map(|_| {
        let mut map = Map { size, regions: boxes.regions().numbers().to_vec() };
        (0..TRIES_PER_CELL * size.cell_count())
            .for_each(|_| map.try_trade(solution.as_ref(), random));
        let regions = Regions::of(&map.regions).ok();
        let layout =
            Variant { rules: Some(rules), regions, ..Variant::default() }.layout(size).ok()?;
        match &solution {
            Some(solution) => Some(Board { layout, ..solution.clone() }),
            None => solver.random_solution(layout, random, 2),
        }
    })
}

struct Map {
    size: Size,
    regions: Vec<u8>,
}

impl Map {
    /// Picks two cells of neighbouring regions at random, and swaps their regions if the trade is
    /// allowed.
    fn try_trade(&mut self, solution: Option<&Board>, random: &mut Random) {
        let mut pick =
            |cells: Vec<Cell>| cells.get(random.below(cells.len() as u64) as usize).copied();
        let all = 0..self.regions.len();
        let Some(a) = pick(all.clone().collect()) else { return };
        let own = self.regions[a];
        let Some(other) =
            pick(self.size.neighbours(a).filter(|&cell| self.regions[cell] != own).collect())
        else {
            return;
        };
        let other = self.regions[other];
        let fits = |&b: &Cell| {
            self.regions[b] == other
                && self.touching(b, own) > 0
                && solution.is_none_or(|board| board.cells[a] == board.cells[b])
        };
        let Some(b) = pick(all.filter(fits).collect()) else { return };
        let before = self.touching(a, own) + self.touching(b, other);
        self.regions.swap(a, b);
        let lost = before.saturating_sub(self.touching(a, other) + self.touching(b, own));
        // Trades of equal digits are rare, so none is refused for lengthening the borders.
        let is_wanted = solution.is_some() || random.below(3u64.pow(lost as u32)) == 0;
        if !(is_wanted && self.is_connected(a) && self.is_connected(b)) {
            self.regions.swap(a, b);
        }
    }

    /// How many neighbours of `cell` are in `region`.
    fn touching(&self, cell: Cell, region: u8) -> usize {
        self.size.neighbours(cell).filter(|&neighbour| self.regions[neighbour] == region).count()
    }

    /// Whether the region of `cell` is in one piece.
    fn is_connected(&self, cell: Cell) -> bool {
        let (mut reached, mut at) = (vec![cell], 0);
        while let Some(&from) = reached.get(at) {
            for next in self.size.neighbours(from) {
                if self.regions[next] == self.regions[cell] && !reached.contains(&next) {
                    reached.push(next);
                }
            }
            at += 1;
        }
        reached.len() == self.size.side()
    }
}
