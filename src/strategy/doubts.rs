//! Rows that are read in one way, and could be read in another. Each kind gets one note a file.

use super::date::YearPlace;
use crate::text::Fault;

/// How many lines come before a row, and what there is to say of it.
pub type Remark = (u64, String);

#[derive(Default)]
pub struct Doubts {
    /// The first quoted field whose lines are good rows too.
    pub swallowed_rows: Option<Remark>,
    /// The first date with two digits that could be the year at either end.
    pub short_date: Option<Remark>,
    /// Which [`YearPlace`]s the dates have had.
    places: [bool; 4],
}

impl Doubts {
    pub fn has_met(&self, place: YearPlace) -> bool {
        place == YearPlace::Plain || self.places[place as usize]
    }

    pub fn meet(&mut self, place: YearPlace) {
        self.places[place as usize] = true;
    }

    /// Adds those of a later run of lines, which has `lines_before` it.
    pub fn merge(&mut self, later: Self, lines_before: u64) {
        let shifted = |(lines, text): Remark| (lines_before + lines, text);
        self.swallowed_rows = self.swallowed_rows.take().or(later.swallowed_rows.map(shifted));
        self.short_date = self.short_date.take().or(later.short_date.map(shifted));
        self.places = std::array::from_fn(|at| self.places[at] | later.places[at]);
    }

    /// Other dates of a file may have shown that its short years come last.
    pub fn into_notes(self) -> impl Iterator<Item = Fault> {
        let is_settled = self.has_met(YearPlace::Last) && !self.has_met(YearPlace::First);
        let remarks = [self.swallowed_rows, self.short_date.filter(|_| !is_settled)];
        remarks.into_iter().flatten().map(|(lines, text)| Fault::at(lines + 1, text))
    }
}
