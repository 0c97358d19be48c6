//! Remembers where conflicts have been, so that the search branches there.
//!
//! A *choice* is a cell, whose options are its digits, or a digit of a house, whose options are its
//! places. The search takes the choice with the fewest options for its weight. A rule that fails
//! adds to the weights of its cells. A digit that has no place left in a house adds to its weight
//! there, and a little to its weight in every house. So a killer is searched cage by cage, and a
//! board of short thermometers digit by digit, without either being a special case.

use super::kernels::Conflict;
use super::program::{Culprit, Program};
use crate::bits::ones;

/// After this many conflicts all weights are halved, so that recent ones count more.
const HALF_LIFE: u32 = 10_000;

/// What a digit gains in all houses together: when it is homeless in one, and when a guess of it
/// has failed.
const FOR_HOMELESS_DIGIT: f32 = 3.0;
const FOR_GUESSED_DIGIT: f32 = 0.7;

/// What the lowest and the highest digit gain when an automaton fails. Sandwiches, skyscrapers and
/// between lines all turn on where those two are.
const FOR_OUTER_DIGITS: f32 = 10.0;

/// The cost of an option of the heaviest choice. Sixteen options of the highest cost fit 16 bits.
const LOWEST_COST: f32 = 16.0;
const HIGHEST_COST: u16 = 4000;

/// A digit of a house, as a choice.
#[derive(Clone, Copy)]
pub struct Place {
    pub cost: u16,
    pub house: usize,
    pub digit: usize,
}

pub struct Weights {
    cells: Vec<f32>,
    /// For each house and each digit.
    places: Vec<f32>,
    /// For each digit, summed over all houses.
    digits: Vec<f32>,
    conflicts: u32,
    /// What an option of each cell costs, which is in inverse proportion to the cell's weight.
    pub cell_costs: Vec<u16>,
    /// The places that have any weight to speak of, cheapest first.
    pub cheapest_places: Vec<Place>,
}

impl Weights {
    /// Before any conflict, the cells with the most rules on them weigh a little more.
    pub fn new(program: &Program) -> Self {
        let mut weights = Self {
            cells: vec![10.0; program.cell_count()],
            places: vec![0.0; program.house_count * program.side],
            digits: vec![0.0; program.side],
            conflicts: 0,
            cell_costs: vec![0; program.cell_count()],
            cheapest_places: Vec::new(),
        };
        let cages = (program.house_count..program.groups.len()).map(Culprit::Group);
        let links = (0..program.links.len()).map(Culprit::Link);
        for culprit in cages.chain(links).chain((0..program.limits.len()).map(Culprit::Limit)) {
            weights.share(program, culprit, 2.0);
        }
        weights
    }

    fn share(&mut self, program: &Program, culprit: Culprit, weight: f32) {
        let cells = program.cells_of(culprit);
        let share = weight / cells.len() as f32;
        cells.iter().for_each(|&cell| self.cells[usize::from(cell)] += share);
    }

    pub fn learn(&mut self, program: &Program, Conflict { culprit, homeless }: Conflict) {
        self.share(program, culprit, 1.0);
        match culprit {
            Culprit::Group(house) if house < program.house_count => {
                for digit in ones(homeless.into()) {
                    self.places[house * program.side + digit] += 1.0;
                    self.digits[digit] += FOR_HOMELESS_DIGIT;
                }
            }
            Culprit::Line(_) => {
                self.digits[0] += FOR_OUTER_DIGITS;
                self.digits[program.side - 1] += FOR_OUTER_DIGITS;
            }
            _ => {}
        }
        self.conflicts += 1;
        if self.conflicts.is_multiple_of(HALF_LIFE) {
            self.cells.iter_mut().for_each(|weight| *weight += 0.02);
            let all = self.cells.iter_mut().chain(&mut self.places).chain(&mut self.digits);
            all.for_each(|weight| *weight /= 2.0);
        }
    }

    pub fn learn_failed_guess(&mut self, digit: usize) {
        self.digits[digit] += FOR_GUESSED_DIGIT;
    }

    /// Brings the costs up to date with the weights.
    pub fn set_costs(&mut self, program: &Program) {
        let (side, houses) = (program.side, program.house_count as f32);
        let of_place = |at: usize| self.places[at] + self.digits[at % side] / houses;
        let all = self.cells.iter().copied().chain((0..self.places.len()).map(of_place));
        let heaviest = all.fold(0.0, f32::max);
        let cost = |weight: f32| ((LOWEST_COST * heaviest / weight) as u16).min(HIGHEST_COST);
        self.cell_costs = self.cells.iter().copied().map(cost).collect();
        let place = |at| Place { cost: cost(of_place(at)), house: at / side, digit: at % side };
        let places = (0..self.places.len()).map(place).filter(|place| place.cost < HIGHEST_COST);
        self.cheapest_places = places.collect();
        self.cheapest_places.sort_by_key(|place| place.cost);
    }
}
