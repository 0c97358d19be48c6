//! The keys of the viewer. Each is listed on the screen, where a click on it works too.

use super::{Flavor, Viewer};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Quit,
    Clean,
    Random,
    Glider,
    Pattern,
    Settings,
    One,
    Go,
    Setup,
    ChooseStart,
    Brush,
    ZoomIn,
    ZoomOut,
    Fit,
    Faster,
    Slower,
    Save,
}

pub struct Control {
    pub key: char,
    pub label: String,
    pub action: Action,
}

fn control((key, label, action): (char, &str, Action)) -> Control {
    Control { key, label: label.to_owned(), action }
}

impl Viewer {
    /// The keys that differ between `life` and `ca-run`.
    pub(super) fn menu(&self) -> Vec<Control> {
        let (start, brush) = (self.start.name(), self.world.frame().rule.state_label(self.brush));
        let (start, brush) = (format!("from: {start}"), format!("brush: {brush}"));
        let entries: &[_] = match self.flavor {
            Flavor::Life => &[
                ('1', "Stop", Action::Quit),
                ('2', "Clean", Action::Clean),
                ('3', "Random", Action::Random),
                ('4', "Glider", Action::Glider),
                ('5', "One", Action::One),
                ('6', "Go", Action::Go),
                ('7', "Pattern", Action::Pattern),
                ('8', "Settings", Action::Settings),
            ],
            Flavor::CaRun => &[
                ('s', "SETUP", Action::Setup),
                ('g', "GO", Action::Go),
                ('o', "One", Action::One),
                ('f', &start, Action::ChooseStart),
                ('b', &brush, Action::Brush),
            ],
        };
        entries.iter().copied().map(control).collect()
    }
}

/// The keys that both tools have.
pub fn common() -> Vec<Control> {
    let entries = [
        ('z', "zoom in", Action::ZoomIn),
        ('x', "out", Action::ZoomOut),
        ('a', "all", Action::Fit),
        ('+', "faster", Action::Faster),
        ('-', "slower", Action::Slower),
        ('w', "save", Action::Save),
        ('q', "quit", Action::Quit),
    ];
    entries.into_iter().map(control).collect()
}
