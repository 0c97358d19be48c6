//! Columns of `stats` over the generations, and their chart.

use bstr::ByteSlice;

use crate::automata::Remedy;
use crate::figure::chart::{Arrangement, Curve, Guide, MOST_PANELS, Panel, Span};
use crate::figure::{Chart, legible};
use crate::text::fields::{MOST_TITLE_LINES, Separator, is_filler};
use crate::text::numerals::{Convention, number};
use crate::text::{Fault, Input, Line, excerpt, fault, plural};

const MOST_POINTS: usize = 20_000_000;

/// Columns share a panel if none is more than this many times as large as another.
const WIDEST_RATIO: f64 = 25.0;

/// In these columns, a mark in a number stands between thousands, unless the column has fractions.
const COUNTS: [&str; 7] =
    ["generation", "population", "width", "height", "channels", "items", "barriers"];

/// With more rows than this, the points are not marked.
const MOST_MARKED: usize = 60;

pub struct Timeline {
    separator: Separator,
    titles: Vec<String>,
    /// Of each column of counts, once it has had a number.
    conventions: Vec<Option<Convention>>,
    /// The position of the generation in a row.
    clock: usize,
    /// The position of the number of barriers, and what that was in the row before.
    barriers: Option<(usize, Option<f64>)>,
    /// The generations at which that number changes.
    disturbances: Vec<Guide>,
    /// The position and the curve of each column that is drawn.
    series: Vec<(usize, Curve)>,
}

/// The separator of a line, if it is a header of `stats`.
fn separator_of(header: &[u8]) -> Option<Separator> {
    let is_clock = |title: &std::borrow::Cow<[u8]>| title.eq_ignore_ascii_case(b"generation");
    let marks = [b'\t', b';', b','].map(Separator::Mark);
    marks.into_iter().find(|mark| mark.is_in(header) && mark.split(header).iter().any(is_clock))
}

/// Reads a field in a column of counts, which has shown `so_far`. A table that starts with a
/// generation such as `1.250` may as well be one of fractions.
fn count(
    field: &[u8],
    so_far: &mut Option<Convention>,
    is_clock: bool,
) -> Result<Option<f64>, Fault> {
    let (as_fraction, as_whole) = (number(field), Convention::WHOLE.number(field)?);
    if is_clock && so_far.is_none() && as_fraction != as_whole && field.contains(&b'.') {
        return Err(fault!(
            "{} could be a fraction or have a mark for thousands; write it without the mark, or with four decimals",
            excerpt(field)
        ));
    }
    let convention = so_far.get_or_insert_default();
    convention.learn(field);
    Ok(if convention.has_fractions() { as_fraction } else { as_whole })
}

impl Timeline {
    /// `header` is that of `stats`.
    pub fn new(header: &[u8], wanted: &[String]) -> Result<Self, Fault> {
        let separator = separator_of(header).unwrap_or(Separator::Mark(b'\t'));
        let titles: Vec<_> =
            separator.split(header).iter().map(|title| legible(title).to_lowercase()).collect();
        let find = |name: &str| {
            let position = titles.iter().position(|title| title.eq_ignore_ascii_case(name.trim()));
            position.ok_or_else(|| {
                fault!("there is no column {}; choose from {}", excerpt(name), titles.join(", "))
            })
        };
        if wanted.len() > MOST_PANELS {
            return Err(fault!("a chart is limited to {MOST_PANELS} columns"));
        }
        let column =
            |(series, name): (_, &String)| Ok((find(name)?, Curve { series, points: Vec::new() }));
        let series = wanted.iter().enumerate().map(column).collect::<Result<_, Fault>>()?;
        Ok(Self {
            separator,
            conventions: vec![None; titles.len()],
            clock: find("generation")?,
            barriers: find("barriers").ok().map(|at| (at, None)),
            disturbances: Vec::new(),
            series,
            titles,
        })
    }

    /// Reads the output of `stats`. None if the input is something else.
    pub fn read(input: &mut Input, wanted: &[String]) -> Result<Option<Self>, Fault> {
        let find_header = |ahead: &mut Input| -> Result<_, Fault> {
            // Frames are told by their first line, and may have any words in their comments.
            let may_be_title = |line: &Line| {
                line.number <= MOST_TITLE_LINES + 1
                    && (line.text.find_byteset("!$=[").is_none() || line.text.starts_with(b"sep="))
            };
            while let Some(line) = ahead.next_line()?.filter(may_be_title) {
                if !line.text.starts_with(b"#") && separator_of(line.text).is_some() {
                    return Ok(Some((line.number, line.text.to_vec())));
                }
            }
            Ok(None)
        };
        let Some((start, header)) = input.look_ahead(find_header)? else { return Ok(None) };
        let mut timeline = Self::new(&header, wanted).map_err(|cause| Fault::at(start, cause))?;
        while let Some(line) = input.next_line()? {
            if line.number > start && line.text != header && !is_filler(line.text) {
                timeline.add(line.text).map_err(|cause| line.fault(cause))?;
                input.monitor().advance(1);
            }
        }
        Ok(Some(timeline))
    }

    pub fn add(&mut self, row: &[u8]) -> Result<(), Fault> {
        let fields = self.separator.split(row);
        if fields.len() != self.titles.len() {
            return Err(fault!(
                "the row has {}, and the header has {}",
                plural(fields.len(), "field"),
                self.titles.len()
            ));
        }
        let mut value = |at: usize| {
            let value = match COUNTS.contains(&&*self.titles[at]) {
                true => count(&fields[at], &mut self.conventions[at], at == self.clock)?,
                false => number(&fields[at]),
            };
            let value = value.filter(|value| value.abs() < 1e200);
            value.ok_or_else(|| {
                fault!("the {} {} is not a number", self.titles[at], excerpt(&*fields[at]))
            })
        };
        let (generation, count) = (value(self.clock)?, self.series.len());
        if let Some((position, before)) = &mut self.barriers
            && let now = value(*position)?
            && before.replace(now).is_some_and(|before| before != now)
        {
            self.disturbances.push(Guide::AtX(generation));
        }
        for (position, Curve { points, .. }) in &mut self.series {
            match points.last() {
                Some(last) if last.0 > generation => {
                    return Err("the generations do not rise; draw each run by itself".into());
                }
                _ if points.len() * count >= MOST_POINTS => {
                    return Err(fault!("a chart is limited to {MOST_POINTS} points")
                        .with(Remedy::FewerFrames));
                }
                _ if *fields[*position] == *b"NA" => points.push((generation, f64::NAN)),
                _ => points.push((generation, value(*position)?)),
            }
        }
        Ok(())
    }

    /// One for each column that has no curve.
    pub fn notes(&self) -> impl Iterator<Item = Fault> {
        let is_blank =
            |points: &[(f64, f64)]| !points.is_empty() && points.iter().all(|it| it.1.is_nan());
        let blank = self.series.iter().filter(move |(_, curve)| is_blank(&curve.points));
        blank.map(|(at, _)| {
            fault!(
                "the column {} is NA in every row, so it has no curve",
                excerpt(&self.titles[*at])
            )
        })
    }

    pub fn chart(self, title: Option<String>) -> Chart {
        let named = self.series.into_iter().map(|(at, curve)| (self.titles[at].clone(), curve));
        let (names, curves): (Vec<String>, Vec<Curve>) = named.unzip();
        let x = Span::of("generation", curves[0].points.iter().map(|point| point.0));
        let has_markers = curves[0].points.len() <= MOST_MARKED;
        let span = |label: &str, curves: &[Curve]| {
            Span::of(
                label,
                curves.iter().flat_map(|curve| &curve.points).map(|point| point.1).chain([0.0]),
            )
        };
        let sizes: Vec<f64> =
            curves.chunks(1).map(|curve| span("", curve).high).filter(|&high| high > 0.0).collect();
        let are_alike = sizes.iter().all(|a| sizes.iter().all(|b| a / b <= WIDEST_RATIO));
        let groups: Vec<Vec<Curve>> =
            if are_alike { vec![curves] } else { curves.into_iter().map(|it| vec![it]).collect() };
        let panel = |curves: Vec<Curve>| {
            let label = if let [curve] = &curves[..] { &names[curve.series] } else { "value" };
            Panel {
                title: String::new(),
                x: x.clone(),
                y: span(label, &curves),
                curves,
                guides: self.disturbances.clone(),
            }
        };
        let panels = groups.into_iter().map(panel).collect();
        let title = title.unwrap_or_else(|| {
            let mut title = names.join(", ") + " by generation";
            title.get_mut(..1).iter_mut().for_each(|initial| initial.make_ascii_uppercase());
            title
        });
        Chart { title, series: names, panels, arrangement: Arrangement::Stack, has_markers }
    }
}
