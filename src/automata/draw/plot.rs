//! Makes a chart of the columns of one or more tables.

use super::columns::{Columns, Group};
use crate::automata::Remedy;
use crate::figure::Chart;
use crate::figure::chart::{Arrangement, Curve, Guide, Panel, Series, Span};
use crate::text::{Fault, Monitor, excerpt, fault, plural};

/// Columns share a panel if none is more than this many times as large as another.
const WIDEST_RATIO: f64 = 25.0;

/// With more rows than this, the points of a line are not marked.
const MOST_MARKED: usize = 60;

/// The most points that are drawn without a line. They cannot be thinned out as the points of a
/// line can.
const MOST_UNJOINED: usize = 100_000;

/// What the user has said about a chart's title and axes.
#[derive(Default)]
pub struct Design {
    pub title: Option<String>,
    pub x: Scale,
    pub y: Scale,
}

#[derive(Default)]
pub struct Scale {
    pub label: Option<String>,
    pub is_log: bool,
}

type Points = Vec<(f64, f64)>;

/// A chart of one or more tables, each of which comes with its name.
pub fn chart(
    tables: Vec<(String, Columns)>,
    design: Design,
    monitor: &dyn Monitor,
) -> Result<Chart, Fault> {
    let (x_title, y_titles) = tables[0].1.titles();
    let guides = tables.iter().flat_map(|(_, table)| &table.disturbances).map(|&x| Guide::AtX(x));
    let guides: Vec<_> = guides.collect();
    let (names, mut columns) = by_column(tables, y_titles.len());
    for (title, curves) in y_titles.iter().zip(&mut columns) {
        note_gaps(title, curves, &design, monitor);
    }
    let is_short = columns.iter().flatten().all(|curve| curve.points.len() <= MOST_MARKED);
    let has_markers = disconnect_unordered(&x_title, &mut columns, monitor)? || is_short;

    let x = design
        .x
        .span(&x_title, columns.iter().flatten().flat_map(|curve| &curve.points).map(|&(x, _)| x));
    let y = |title: &str, curves: &[Curve]| {
        let values = curves.iter().flat_map(|curve| &curve.points).map(|point| point.1);
        design.y.span(title, values.chain((!design.y.is_log).then_some(0.0)))
    };
    let panel = |title: &str, curves: Vec<Curve>| Panel {
        title: if design.y.label.is_some() && y_titles.len() > 1 {
            title.to_owned()
        } else {
            String::new()
        },
        x: x.clone(),
        y: y(title, &curves),
        guides: guides.clone(),
        curves,
    };
    // With one run, each column is a series. With several, each run is a series and each column is
    // a panel.
    let is_one_run = matches!(&names[..], [name] if name.is_empty());
    if is_one_run {
        (0..).zip(&mut columns).for_each(|(series, curves)| curves[0].series = series);
    }
    let sizes = columns.iter().map(|curves| y("", curves)).map(|span| span.high.max(-span.low));
    let sizes: Vec<f64> = sizes.filter(|&size| size > 0.0).collect();
    let are_alike =
        design.y.is_log || sizes.iter().all(|a| sizes.iter().all(|b| a / b <= WIDEST_RATIO));
    let panels = match is_one_run && are_alike && columns.len() > 1 {
        true => vec![Panel {
            title: String::new(),
            ..panel("value", columns.into_iter().flatten().collect())
        }],
        false => y_titles.iter().zip(columns).map(|(title, curves)| panel(title, curves)).collect(),
    };
    let title = design.title.clone().unwrap_or_else(|| {
        let mut title = format!("{} by {x_title}", y_titles.join(", "));
        // A symbol such as `y` or `vx` keeps its case.
        title
            .get_mut(..1)
            .filter(|_| y_titles[0].len() > 2)
            .into_iter()
            .for_each(str::make_ascii_uppercase);
        title
    });
    // A single series is named like its axis, and then needs no legend.
    let series = Series::all(match (is_one_run, &y_titles[..]) {
        (true, [title]) => vec![design.y.label.as_ref().unwrap_or(title).clone()],
        (true, _) => y_titles.clone(),
        (false, _) => names,
    });
    Ok(Chart {
        title,
        series,
        panels,
        arrangement: Arrangement::Stack,
        has_markers,
        has_one_scale: false,
    })
}

impl Scale {
    fn span(&self, title: &str, values: impl Iterator<Item = f64>) -> Span {
        Span { is_log: self.is_log, ..Span::of(self.label.as_deref().unwrap_or(title), values) }
    }
}

/// The name of each group of each table, and for each of the `count` columns a curve for each
/// group.
fn by_column(tables: Vec<(String, Columns)>, count: usize) -> (Vec<String>, Vec<Vec<Curve>>) {
    let (mut names, mut columns) = (Vec::new(), Vec::from_iter((0..count).map(|_| Vec::new())));
    let is_alone = tables.len() == 1;
    for (table, Columns { groups, .. }) in tables {
        for Group { name, curves } in groups {
            for (column, points) in columns.iter_mut().zip(curves) {
                column.push(Curve { series: names.len(), points, times: Vec::new() });
            }
            names.push(match (is_alone, name.is_empty()) {
                (true, _) => name,
                (false, true) => table.clone(),
                (false, false) => format!("{table}: {name}"),
            });
        }
    }
    (names, columns)
}

/// Removes the points that a logarithmic axis has no place for, and gives a note on all that cannot
/// be drawn.
fn note_gaps(title: &str, curves: &mut [Curve], design: &Design, monitor: &dyn Monitor) {
    let (title, mut count) = (excerpt(title), 0usize);
    let points = || curves.iter().flat_map(|curve| &curve.points);
    if points().next().is_some() && points().all(|point| point.1.is_nan()) {
        monitor.note(fault!("the column {title} is NA in every row, so it has no curve"));
    }
    for point in curves.iter_mut().flat_map(|curve| &mut curve.points) {
        if design.x.is_log && point.0 <= 0.0 || design.y.is_log && point.1 <= 0.0 {
            count += usize::from(!point.1.is_nan());
            *point = (if design.x.is_log && point.0 <= 0.0 { f64::NAN } else { point.0 }, f64::NAN);
        }
    }
    if count > 0 {
        let count = plural(count, "point");
        monitor.note(fault!("a logarithmic axis has no 0 or less, so {title} lacks {count}"));
    }
}

/// Where x goes back and forth, a line through the rows would mean nothing, so a gap is put after
/// each point. Returns whether any curve needed that.
fn disconnect_unordered(
    x_title: &str,
    columns: &mut [Vec<Curve>],
    monitor: &dyn Monitor,
) -> Result<bool, Fault> {
    let is_in_order = |points: &Points| {
        let x = || points.iter().map(|point| point.0).filter(|x| !x.is_nan());
        let is_generation = x_title.eq_ignore_ascii_case(super::columns::GENERATION_COLUMN);
        is_generation || x().is_sorted_by(|a, b| a < b) || x().is_sorted_by(|a, b| a > b)
    };
    let (title, mut count) = (excerpt(x_title), 0);
    for Curve { points, .. } in
        columns.iter_mut().flatten().filter(|curve| !is_in_order(&curve.points))
    {
        count += points.len();
        if count > MOST_UNJOINED {
            let limit = fault!(
                "the values of {title} repeat or turn back, and such a chart is limited to {MOST_UNJOINED} points"
            );
            return Err(limit.with(Remedy::GroupRows));
        }
        *points = points.iter().flat_map(|&point| [point, (f64::NAN, f64::NAN)]).collect();
    }
    if count > 0 {
        let note =
            fault!("the values of {title} repeat or turn back, so the points are not joined");
        monitor.note(note.with(Remedy::GroupRows));
    }
    Ok(count > 0)
}
