//! Gathers sampled flights, from TSV or as they are computed, and makes a chart of them.

use std::collections::HashMap;

use bstr::ByteSlice;

use super::choice::Choice;
use super::table::LONGEST_NAME;
use super::trajectory::{COLUMNS, Sampling, unescape};
use super::{Bird, Planet, Remedy, dutch_name};
use crate::figure::chart::{Arrangement, Curve, Guide, MOST_PANELS, Panel, Span};
use crate::figure::{Chart, legible};
use crate::text::fields::{MOST_TITLE_LINES, Separator, is_filler, names_a_total};
use crate::text::numerals::number;
use crate::text::{Fault, Input, excerpt, fault, plural};

const MOST_POINTS: usize = 10_000_000;
const MOST_FLIGHTS: usize = 200_000;

/// Names, numbered as they first come.
#[derive(Default)]
struct Names {
    numbers: HashMap<Vec<u8>, usize>,
    shown: Vec<String>,
}

impl Names {
    fn number(&mut self, name: &[u8]) -> usize {
        *self.numbers.entry(name.to_vec()).or_insert_with(|| {
            self.shown.push(legible(name));
            self.shown.len() - 1
        })
    }

    /// The one name, or how many there are.
    fn describe(&self, noun: &str) -> String {
        match &self.shown[..] {
            [name] => name.clone(),
            names => plural(names.len(), noun),
        }
    }
}

struct Track {
    planet: usize,
    bird: usize,
    launch_height: Option<f64>,
    /// Up to the first that is below the ground.
    points: Vec<(f64, f64)>,
}

#[derive(Default)]
pub struct Flights {
    planets: Names,
    birds: Names,
    tracks: Vec<Track>,
    point_count: usize,
}

impl Flights {
    pub fn fly(
        &mut self,
        sampling: Sampling,
        bird: &Bird,
        planets: &[Planet],
    ) -> Result<(), Fault> {
        for planet in planets {
            self.begin(&planet.name, &bird.name)?;
            for point in sampling.points(bird, planet, 0..sampling.samples) {
                if !self.add(point)? {
                    break;
                }
            }
        }
        Ok(())
    }

    fn begin(&mut self, planet: &[u8], bird: &[u8]) -> Result<(), Fault> {
        if self.tracks.len() == MOST_FLIGHTS {
            return Err(fault!("a plot is limited to {MOST_FLIGHTS} flights"));
        }
        if planet.len().max(bird.len()) > LONGEST_NAME {
            return Err(fault!("a name is longer than {LONGEST_NAME} bytes"));
        }
        let (planet, bird) = (self.planets.number(planet), self.birds.number(bird));
        self.tracks.push(Track { planet, bird, launch_height: None, points: Vec::new() });
        Ok(())
    }

    /// Adds a sample to the flight that was begun last. False if that has landed, and needs no more.
    fn add(&mut self, [time, x, y]: [f64; 3]) -> Result<bool, Fault> {
        let Some(track) = self.tracks.last_mut() else { return Ok(false) };
        if track.points.last().is_some_and(|last| last.1 < 0.0) && y < 0.0 {
            return Ok(false);
        }
        if self.point_count == MOST_POINTS {
            return Err(fault!("a plot is limited to {MOST_POINTS} samples above the ground"));
        }
        self.point_count += 1;
        track.launch_height = track.launch_height.or((time == 0.0).then_some(y));
        track.points.push((x, y));
        Ok(true)
    }

    /// Several birds on several planets get a panel for each planet.
    pub fn chart(self, title: Option<String>) -> Result<Chart, Fault> {
        let Self { planets, birds, tracks, .. } = self;
        let title = title.unwrap_or_else(|| match tracks.len() {
            0 => "No flights".to_owned(),
            count => {
                let noun = if count == 1 { "Flight" } else { "Flights" };
                format!("{noun} of {} on {}", birds.describe("bird"), planets.describe("planet"))
            }
        });
        let is_by_planet = birds.shown.len() == 1 && planets.shown.len() > 1;
        let has_panels = birds.shown.len() > 1 && planets.shown.len() > 1;
        let titles = if has_panels { planets.shown.clone() } else { vec![String::new()] };
        if titles.len() > MOST_PANELS {
            return Err(fault!("a plot has panels for at most {MOST_PANELS} planets")
                .with(Remedy::FewerPlanets));
        }
        let mut groups: Vec<Vec<Track>> = titles.iter().map(|_| Vec::new()).collect();
        tracks
            .into_iter()
            .for_each(|track| groups[if has_panels { track.planet } else { 0 }].push(track));
        let panel = |(title, tracks): (String, Vec<Track>)| {
            let in_air = || tracks.iter().flat_map(Track::in_air).chain([(0.0, 0.0)]);
            let x =
                Span { is_whole: false, ..Span::of("distance (m)", in_air().map(|point| point.0)) };
            let y = Span {
                is_whole: false,
                ..Span::of("height (m)", in_air().map(|point| point.1 * 1.03))
            };
            let mut guides: Vec<_> =
                tracks.iter().filter_map(|track| track.launch_height.map(Guide::AtY)).collect();
            guides.dedup();
            let curve = |track: Track| Curve {
                series: if is_by_planet { track.planet } else { track.bird },
                points: track.points,
            };
            // A bird that drops straight down is shown in the middle, not on the axis.
            let x = if x.low == x.high { Span { low: -1.0, high: 1.0, ..x } } else { x };
            Panel { title, x, y, guides, curves: tracks.into_iter().map(curve).collect() }
        };
        let panels = titles.into_iter().zip(groups).map(panel).collect();
        let series = if is_by_planet { planets.shown } else { birds.shown };
        Ok(Chart { title, series, panels, arrangement: Arrangement::Grid, has_markers: true })
    }
}

impl Track {
    /// The samples above the ground, and the points where the lines between samples meet it.
    fn in_air(&self) -> impl Iterator<Item = (f64, f64)> {
        let landings =
            self.points.windows(2).filter(|pair| pair[0].1 >= 0.0 && pair[1].1 < 0.0).map(|pair| {
                let ((x0, y0), (x1, y1)) = (pair[0], pair[1]);
                (x0 + (x1 - x0) * (y0 / (y0 - y1)), 0.0)
            });
        self.points.iter().copied().filter(|point| point.1 >= 0.0).chain(landings)
    }
}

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
                && !flights.tracks.is_empty()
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
                let [planet, bird] = [unescape(planet), unescape(bird)];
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
