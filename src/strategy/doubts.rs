//! Collects the rows that were read in one way but could be read in another, so that the user gets
//! a note. Each kind of doubt is noted once for each file.

use super::date::YearPlace;
use crate::text::Fault;

/// Something to tell the user about a row.
pub struct Remark {
    /// The number of lines before the row, in the text that was being read.
    pub lines_before: u64,
    pub text: String,
}

#[derive(Default)]
pub struct Doubts {
    /// The first quoted field whose lines would also be good rows, so that its quote may be a stray
    /// one.
    pub swallowed_rows: Option<Remark>,
    /// The first date with two digits that could be the year at either end.
    pub short_date: Option<Remark>,
    /// For each [`YearPlace`], whether some date has had its year there.
    places: [bool; 4],
}

impl Doubts {
    pub fn has_seen(&self, place: YearPlace) -> bool {
        place == YearPlace::Plain || self.places[place as usize]
    }

    pub fn record_seen(&mut self, place: YearPlace) {
        self.places[place as usize] = true;
    }

    /// Adds the doubts of a later block, which starts after `lines_before` lines.
    pub fn merge(&mut self, later: Self, lines_before: u64) {
        let shifted =
            |remark: Remark| Remark { lines_before: lines_before + remark.lines_before, ..remark };
        self.swallowed_rows = self.swallowed_rows.take().or(later.swallowed_rows.map(shifted));
        self.short_date = self.short_date.take().or(later.short_date.map(shifted));
        self.places = std::array::from_fn(|at| self.places[at] | later.places[at]);
    }

    /// The notes for a whole file. The doubt about a short date is dropped if the file's other
    /// dates show that years come last.
    pub fn into_notes(self) -> impl Iterator<Item = Fault> {
        let is_settled = self.has_seen(YearPlace::Last) && !self.has_seen(YearPlace::First);
        let remarks = [self.swallowed_rows, self.short_date.filter(|_| !is_settled)];
        remarks.into_iter().flatten().map(|remark| Fault::at(remark.lines_before + 1, remark.text))
    }
}
