//! Columns of `stats` over the generations, and their chart.

use crate::figure::chart::{Arrangement, Curve, Guide, MOST_PANELS, Panel, Span};
use crate::figure::{Chart, legible};
use crate::text::fields::Separator;
use crate::text::numerals::number;
use crate::text::{Fault, Input, console, excerpt, plural};

const MOST_POINTS: usize = 20_000_000;

/// Columns share a panel if none is more than this many times as large as another.
const WIDEST_RATIO: f64 = 25.0;

/// With more rows than this, the points are not marked.
const MOST_MARKED: usize = 60;

pub struct Timeline {
    separator: Separator,
    field_count: usize,
    /// The position of the generation in a row.
    clock: usize,
    /// The position of the number of barriers, and what that was in the row before.
    barriers: Option<(usize, Option<f64>)>,
    /// The generations at which that number changes.
    disturbances: Vec<Guide>,
    /// The name, the position and the points of each column that is drawn.
    series: Vec<(String, usize, Vec<(f64, f64)>)>,
}

/// The separator of a line, if it is a header of `stats`.
fn separator_of(header: &[u8]) -> Option<Separator> {
    let is_clock = |title: &std::borrow::Cow<[u8]>| title.eq_ignore_ascii_case(b"generation");
    let is_plain = !matches!(header.trim_ascii(), [b'#' | b'!', ..]);
    Separator::all_in(header)
        .find(|separator| is_plain && separator.split(header).iter().any(is_clock))
}

impl Timeline {
    /// `header` is that of `stats`.
    pub fn new(header: &[u8], wanted: &[String]) -> Result<Self, String> {
        let separator = separator_of(header).unwrap_or(Separator::Mark(b'\t'));
        let titles: Vec<_> = separator.split(header).iter().map(|title| legible(title)).collect();
        let find = |name: &str| {
            let position = titles.iter().position(|title| title.eq_ignore_ascii_case(name.trim()));
            position.ok_or_else(|| {
                format!("there is no column {}; choose from {}", excerpt(name), titles.join(", "))
            })
        };
        if wanted.len() > MOST_PANELS {
            return Err(format!("a chart is limited to {MOST_PANELS} columns"));
        }
        let series =
            wanted.iter().map(|name| find(name).map(|at| (titles[at].clone(), at, Vec::new())));
        Ok(Self {
            separator,
            field_count: titles.len(),
            clock: find("generation")?,
            barriers: find("barriers").ok().map(|at| (at, None)),
            disturbances: Vec::new(),
            series: series.collect::<Result<_, _>>()?,
        })
    }

    /// Reads the output of `stats`. None if the input is something else.
    pub fn read(input: &mut Input, wanted: &[String]) -> Result<Option<Self>, Fault> {
        let first_line = |ahead: &mut Input| -> Result<_, Fault> {
            ahead.skip_blank_lines()?;
            Ok(ahead.next_line()?.map(|line| (line.number, line.text.to_vec())))
        };
        let Some((start, header)) =
            input.look_ahead(first_line)?.filter(|line| separator_of(&line.1).is_some())
        else {
            return Ok(None);
        };
        let mut timeline = Self::new(&header, wanted).map_err(|cause| Fault::at(start, cause))?;
        while let Some(line) = input.next_line()? {
            if line.text != header && !line.text.iter().all(|byte| b" \t,;".contains(byte)) {
                timeline.add(line.text).map_err(|cause| line.fault(cause))?;
            }
        }
        Ok(Some(timeline))
    }

    pub fn add(&mut self, row: &[u8]) -> Result<(), String> {
        let fields = self.separator.split(row);
        if fields.len() != self.field_count {
            return Err(format!(
                "the row has {}, and the header has {}",
                plural(fields.len(), "field"),
                self.field_count
            ));
        }
        let value = |at: usize| {
            let value = number(&fields[at]).filter(|value| value.abs() < 1e200);
            value.ok_or_else(|| format!("{} is not a number", excerpt(&*fields[at])))
        };
        let (generation, count) = (value(self.clock)?, self.series.len());
        if let Some((position, before)) = &mut self.barriers
            && let now = value(*position)?
            && before.replace(now).is_some_and(|before| before != now)
        {
            self.disturbances.push(Guide::AtX(generation));
        }
        for (_, position, points) in &mut self.series {
            match points.last() {
                Some(last) if last.0 > generation => {
                    return Err("the generations do not rise; draw each run by itself".into());
                }
                _ if points.len() * count >= MOST_POINTS => {
                    return Err(format!(
                        "a chart is limited to {MOST_POINTS} points; thin them with --every"
                    ));
                }
                _ if *fields[*position] == *b"NA" => points.push((generation, f64::NAN)),
                _ => points.push((generation, value(*position)?)),
            }
        }
        console::advance(1);
        Ok(())
    }

    pub fn chart(self, title: Option<String>) -> Chart {
        let names: Vec<String> = self.series.iter().map(|series| series.0.clone()).collect();
        let curves: Vec<Curve> = self
            .series
            .into_iter()
            .enumerate()
            .map(|(series, it)| Curve { series, points: it.2 })
            .collect();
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
