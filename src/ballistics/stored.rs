//! Reads trajectories back.

use std::collections::HashMap;

use bstr::ByteSlice;

use super::choice::Choice;
use super::dutch_name;
use super::plot::Flights;
use super::trajectory::COLUMNS;
use crate::text::fields::{MOST_TITLE_LINES, Separator, is_filler, names_a_total};
use crate::text::numerals::number;
use crate::text::{Fault, Input, excerpt};

/// The layout of trajectory TSV, which may have been through a spreadsheet.
#[derive(Clone, Copy)]
pub struct Layout {
    separator: Separator,
    /// Where each of the [`COLUMNS`] is.
    positions: [usize; 5],
    /// The line of the header, below any titles.
    start: u64,
}

impl Layout {
    /// None if the input is not trajectories.
    pub fn detect(input: &mut Input) -> Result<Option<Self>, Fault> {
        input.look_ahead(Self::of_first_lines)
    }

    fn of_first_lines(input: &mut Input) -> Result<Option<Self>, Fault> {
        let mut is_first = true;
        while let Some(line) = input.next_line()?.filter(|line| line.number <= MOST_TITLE_LINES + 1)
        {
            if let Some(layout) = Self::of_header(line.text) {
                return Ok(Some(Self { start: line.number, ..layout }));
            }
            if !is_filler(line.text) && std::mem::take(&mut is_first) {
                // A table of birds has a speed in the second column, and never a mass of 0.
                let separator = Separator::Mark(b'\t');
                let numbers: Vec<_> =
                    separator.split(line.text).iter().map(|it| number(it)).collect();
                if let [_, None, Some(_), Some(_), Some(_)]
                | [_, _, Some(0.0), Some(0.0), Some(_)] = numbers[..]
                {
                    return Ok(Some(Self { separator, positions: [0, 1, 2, 3, 4], start: 0 }));
                }
            }
        }
        Ok(None)
    }

    fn of_header(text: &[u8]) -> Option<Self> {
        Separator::all_in(text).find_map(|separator| {
            let titles = separator.split(text.trim_start_with(|c| c == '#' || c == ' '));
            let [a, b, c, d, e] = COLUMNS.map(|column| {
                titles.iter().position(|it| it.eq_ignore_ascii_case(column.as_bytes()))
            });
            Some(Self { separator, positions: [a?, b?, c?, d?, e?], start: 0 })
        })
    }

    /// Reads the flights of the chosen planets and birds.
    pub fn read(mut self, input: &mut Input, choices: &mut [Choice; 2]) -> Result<Flights, Fault> {
        let (mut flights, mut verdicts) = (Flights::default(), [HashMap::new(), HashMap::new()]);
        let (mut names, mut last_time, mut is_chosen) =
            ([Vec::new(), Vec::new()], f64::INFINITY, false);
        let monitor = input.monitor();
        while let Some(line) = input.next_line()? {
            if line.number <= self.start {
                continue;
            }
            let fields = self.separator.split(line.text);
            let [planet, bird, numbers @ ..] =
                self.positions.map(|at| fields.get(at).map_or(&[][..], |it| it));
            if names != [planet, bird]
                && !flights.is_empty()
                && number(numbers[0]) != Some(0.0)
                && (names_a_total(planet) || names_a_total(bird))
            {
                let note = line.fault("this is taken for a row of totals, and left out");
                input.note(note);
                continue;
            }
            let [Some(time), Some(x), Some(y)] =
                numbers.map(|field| number(field).filter(|it| it.abs() < 1e150))
            else {
                match Self::of_header(line.text) {
                    Some(layout) => self = layout,
                    None if is_filler(line.text) => {}
                    None => {
                        return Err(line.fault(format!(
                            "expected numbers for t, x and y, in {}",
                            excerpt(line.text)
                        )));
                    }
                }
                continue;
            };
            monitor.advance(1);
            if time < std::mem::replace(&mut last_time, time) || names != [planet, bird] {
                names = [planet.to_vec(), bird.to_vec()];
                let [planet, bird] = [planet, bird].map(|it| self.separator.text_of(it));
                let mut wanted = |at: usize, name: &[u8]| {
                    *verdicts[at].entry(name.to_vec()).or_insert_with(|| {
                        choices[at].includes(&[name, if at == 0 { dutch_name(name) } else { name }])
                    })
                };
                is_chosen = wanted(0, &planet) & wanted(1, &bird);
                if is_chosen {
                    flights.begin(&planet, &bird).map_err(|cause| line.fault(cause))?;
                }
            }
            if is_chosen {
                flights.add([time, x, y]).map_err(|cause| line.fault(cause))?;
            }
        }
        Ok(flights)
    }
}
