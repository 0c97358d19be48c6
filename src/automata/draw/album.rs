//! Lays frames out as a gallery of pictures, for `render`: which part of the world is shown, in
//! what colours, and with which labels and legend.

use super::picture::{Coverage, Fit, Viewport};
use super::theme::Theme;
use crate::automata::frame::Frame;
use crate::automata::world::Rect;
use crate::figure::{Color, Gallery, Mosaic, Tiling, legible};
use crate::text::{Fault, Monitor, fault};

/// The smallest cell, in pixels, that gets an outline. Smaller cells would be all lines, and their
/// hexagons mere dots.
const SMALLEST_OUTLINED: usize = 3;

/// An entry of a legend is cut off after this many characters.
const LONGEST_ENTRY: usize = 60;

/// What the user has asked for.
#[derive(Clone, Copy)]
pub struct Style {
    pub fit: Fit,
    pub theme: Theme,
    /// The part of the world to show, in the coordinates of RLE. None shows all frames whole.
    pub view: Option<Rect>,
    /// How many frames are shown at once, across and down.
    pub panels: (usize, usize),
    pub has_grid: bool,
    pub has_hexagons: bool,
    pub has_labels: bool,
    pub has_legend: bool,
}

/// The layout that all frames of one picture or animation share.
pub struct Album {
    pub gallery: Gallery,
    viewport: Viewport,
    theme: Theme,
}

impl Album {
    /// `frames` must not be empty.
    pub fn new(frames: &[Frame], style: Style, monitor: &dyn Monitor) -> Result<Self, Fault> {
        let mut coverage = Coverage::default();
        match style.view {
            Some(view) => {
                frames.iter().try_for_each(|frame| coverage.include_view(frame, view))?;
                if !coverage.is(view) {
                    monitor.note(fault!("the view is cut at the edge of the world"));
                }
            }
            None => frames.iter().try_for_each(|frame| coverage.include(frame))?,
        }
        let wants_outlines = style.has_grid || style.has_hexagons;
        let mut viewport = coverage.viewport(style.fit, style.panels, wants_outlines)?;
        if viewport.cells_per_dot() > 1 {
            monitor.note(fault!("each dot stands for {0}x{0} cells", viewport.cells_per_dot()));
        }
        let has_room = viewport.cells_per_dot() == 1 && viewport.scale >= SMALLEST_OUTLINED;
        if wants_outlines && !has_room {
            monitor.note(fault!(
                "a grid or hexagons need cells of {SMALLEST_OUTLINED} pixels, so they are left out"
            ));
        }
        let mut tiling = Tiling::Squares;
        if style.has_hexagons && has_room {
            let rule = &frames[0].rule;
            if !rule.may_be_hexagonal() {
                monitor.note(fault!(
                    "{rule} is not hexagonal, so the hexagons do not show its neighbours"
                ));
            }
            let is_free = |frame: &Frame| {
                style.view.is_none() && frame.world.width.is_none() && frame.world.height.is_none()
            };
            tiling = viewport.hexagons(if frames.iter().all(is_free) { frames } else { &[] })?;
        }
        let mut album = Self { gallery: Gallery::default(), viewport, theme: style.theme };
        let labelled = frames.iter().filter(|_| style.has_labels);
        album.gallery = Gallery {
            tiling,
            has_grid: style.has_grid && has_room,
            per_row: style.panels.0,
            labels: labelled.map(|frame| frame.generation.to_string()).collect(),
            label_prefix: "generation ",
            legend: if style.has_legend { album.legend(frames) } else { Vec::new() },
        };
        Ok(album)
    }

    pub fn mosaic(&self, frame: &Frame) -> Mosaic {
        let mosaic = self.viewport.mosaic(frame);
        Mosaic { palette: self.theme.apply(&mosaic.palette), ..mosaic }
    }

    /// An entry for each colour that can be seen, with the names of the states that have it.
    fn legend(&self, frames: &[Frame]) -> Vec<(Color, String)> {
        let mut legend = Vec::<(Color, Vec<String>)>::new();
        for frames in frames.chunk_by(|a, b| a.rule == b.rule) {
            let (rule, mut is_seen) = (&frames[0].rule, [false; 256]);
            let cells = frames.iter().flat_map(|frame| self.viewport.mosaic(frame).cells);
            cells.for_each(|state| is_seen[usize::from(state)] = true);
            let states = rule.states().zip(self.theme.apply(&rule.colors));
            for (state, color) in states.filter(|&(state, _)| is_seen[usize::from(state)]) {
                let name = legible(rule.state_label(state).as_bytes());
                match legend.iter_mut().find(|entry| entry.0 == color) {
                    Some((_, names)) if names.contains(&name) => {}
                    Some((_, names)) => names.push(name),
                    None => legend.push((color, vec![name])),
                }
            }
        }
        let shortened = |text: String| match text.char_indices().nth(LONGEST_ENTRY) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        };
        legend.into_iter().map(|(color, names)| (color, shortened(names.join(", ")))).collect()
    }
}
