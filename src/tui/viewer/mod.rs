//! The full-screen viewer of `life play` and `ca-run play`.
//!
//! [`Viewer`] holds all the state, and its methods are spread over the files of this folder. Its
//! main loop is:
//!
//! ```text
//! until the user quits:
//!     draw the screen                                        (screen, camera, chart)
//!     handle events until the next frame is due              (events, input, dialog)
//!     unless paused, run the generations of one frame        (world)
//! ```

mod camera;
mod chart;
mod controls;
mod dialog;
mod events;
mod input;
mod screen;
mod terminal;
mod world;

use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::layout::{Position, Rect as Area};

use self::camera::{Camera, Palette};
use self::dialog::Dialog;
use self::events::ViewerEvent;
use self::screen::ClickTarget;
use self::terminal::Terminal;
pub use self::terminal::{Tty, restore as restore_terminal};
use self::world::Playground;
use super::{abilities, banner};
use crate::automata::engine::Settings;
use crate::automata::{Frame, Rect, Start, State};
use crate::text::Output;

/// The speeds to choose from, in generations per second.
const SPEEDS: [u32; 10] = [1, 3, 10, 30, 60, 120, 240, 600, 1800, 6000];
const FRAMES_A_SECOND: u32 = 60;

const SUSPEND: (KeyModifiers, KeyCode) = (KeyModifiers::CONTROL, KeyCode::Char('z'));

/// Which tool the viewer serves. The two differ in their menus and a few defaults.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Life,
    CaRun,
}

/// What a world can be set up from.
#[derive(Clone, Copy)]
enum Origin {
    File,
    Random,
    Empty,
    Drawing(Start),
}

impl Origin {
    fn name(&self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Random => "random",
            Self::Empty => "empty",
            Self::Drawing(start) => start.name,
        }
    }
}

/// What the command line gives the viewer to start with.
pub struct Setup {
    pub flavor: Flavor,
    /// The pattern that was given, or else an empty world.
    pub frame: Frame,
    pub is_given: bool,
    /// What a random fill covers, how densely, and with which seed the first time.
    pub area: Rect,
    pub density: f64,
    pub seed: u64,
    pub engine: Settings,
    /// Where each generation is written.
    pub recording: Option<Output>,
}

/// Counts frames, to measure the frame rate.
struct FrameCount {
    since: Instant,
    frames: u32,
}

impl FrameCount {
    fn start() -> Self {
        Self { since: Instant::now(), frames: 0 }
    }
}

pub struct Viewer {
    flavor: Flavor,
    given: Option<Frame>,
    soup_area: Rect,
    density: f64,
    seed: u64,
    /// What the SETUP button starts from.
    start: Origin,
    world: Playground,

    /// The generations still to run, which is 0 while paused.
    remaining: u64,
    /// A position in [`SPEEDS`].
    speed: usize,
    frame_rate: Option<f64>,
    brush: State,
    /// Where the mouse was, while it paints.
    pen: Option<Position>,

    camera: Camera,
    /// The part of the world that is shown until the user pans or zooms.
    home_view: Rect,
    palette: Palette,
    click_targets: Vec<(Area, ClickTarget)>,
    message: String,
    dialog: Option<Dialog>,
    has_quit: bool,
    /// The signal that has made the viewer quit, if one has.
    signal: Option<i32>,
}

impl Viewer {
    pub fn new(setup: Setup) -> Result<Self> {
        let Setup { flavor, frame, is_given, area, density, seed, engine, recording } = setup;
        let has_true_color =
            std::env::var("COLORTERM").is_ok_and(|value| value == "truecolor" || value == "24bit");
        let speed = frame.rule.pace;
        let mut viewer = Self {
            flavor,
            given: is_given.then(|| frame.clone()),
            soup_area: area,
            density,
            seed,
            start: if is_given { Origin::File } else { Origin::Random },
            world: Playground::new(frame, engine, recording),
            remaining: 0,
            speed: SPEEDS.partition_point(|&slower| slower < speed),
            frame_rate: None,
            brush: 1,
            pen: None,
            camera: Camera::new(flavor == Flavor::Life),
            home_view: area,
            palette: match (abilities::may_use_color(), has_true_color) {
                (false, _) => Palette::None,
                (true, false) => Palette::Indexed256,
                (true, true) => Palette::TrueColor,
            },
            click_targets: Vec::new(),
            message: match flavor {
                Flavor::Life => banner("life", "Conway's Game of Life; choose from the menu"),
                Flavor::CaRun => {
                    banner("ca-run", "run a cellular automaton, and paint in it with the mouse")
                }
            },
            dialog: None,
            has_quit: false,
            signal: None,
        };
        viewer.set_up(if flavor == Flavor::Life && !is_given {
            Origin::Empty
        } else {
            viewer.start
        })?;
        Ok(viewer)
    }

    fn origins(&self) -> Vec<Origin> {
        let drawings = self.world.frame().rule.starts.iter().copied();
        let file = self.given.as_ref().map(|_| Origin::File);
        file.into_iter()
            .chain([Origin::Random, Origin::Empty])
            .chain(drawings.map(Origin::Drawing))
            .collect()
    }

    fn set_up(&mut self, origin: Origin) -> Result<()> {
        let Frame { rule, world, .. } = self.world.frame().clone();
        let mut frame = Frame { seed: self.seed, ..Frame::empty(rule.clone(), world) };
        match origin {
            Origin::File => frame = self.given.clone().unwrap_or(frame),
            Origin::Empty => {}
            Origin::Drawing(start) => frame.cells = (start.draw)(world, self.seed)?.into(),
            Origin::Random => {
                frame = Frame::soup(rule, world, self.soup_area, self.density, self.seed)
                    .map_err(Error::msg)?;
            }
        }
        if matches!(origin, Origin::Random | Origin::Drawing(_)) {
            self.seed = self.seed.wrapping_add(1);
        }
        self.world.replace(frame);
        self.remaining = 0;
        self.show_all()
    }

    fn show_all(&mut self) -> Result<()> {
        let frame = self.world.frame();
        let (bounds, (dx, dy)) = (frame.cells.bounds()?, frame.world.corner());
        let life = if bounds.is_empty() { self.soup_area } else { bounds };
        (self.home_view, self.camera.is_moved_by_user) =
            (frame.world.extent(life).translated(dx, dy), false);
        Ok(())
    }

    /// Plays until the user quits or a signal comes, and returns that signal. While the viewer is
    /// paused, it sleeps until the next event.
    pub fn play(&mut self, tty: Tty) -> Result<Option<i32>> {
        let events = events::listen(&tty)?;
        let mut terminal = Terminal::take(tty)?;
        let (mut due, mut counted) = (Instant::now(), FrameCount::start());
        while !self.has_quit {
            terminal.0.draw(|screen| self.draw(screen))?;
            if self.remaining == 0 {
                while !self.handle(events.recv()?, &mut terminal) {}
                (due, counted, self.frame_rate) = (Instant::now(), FrameCount::start(), None);
                continue;
            }
            let frames = SPEEDS[self.speed].min(FRAMES_A_SECOND);
            let period = Duration::from_secs(1) / frames;
            // A frame that is late is not made up for by hurrying the next.
            due = (due + period).max(Instant::now());
            let time_left = || due.saturating_duration_since(Instant::now());
            while self.remaining > 0
                && !self.has_quit
                && let Ok(event) = events.recv_timeout(time_left())
            {
                // At a slow pace, what the user does is shown without waiting for the next frame.
                if self.handle(event, &mut terminal) && frames < FRAMES_A_SECOND && !self.has_quit {
                    terminal.0.draw(|screen| self.draw(screen))?;
                }
            }
            self.run(SPEEDS[self.speed] / frames, due + period);
            counted.frames += 1;
            if counted.since.elapsed() >= Duration::from_secs(1) {
                self.frame_rate =
                    Some(f64::from(counted.frames) / counted.since.elapsed().as_secs_f64());
                counted = FrameCount::start();
            }
        }
        Ok(self.signal)
    }

    pub fn finish_recording(&mut self) -> Result<()> {
        self.world.finish_recording()
    }

    /// Runs `generations` generations, or as many as fit before `deadline`.
    fn run(&mut self, generations: u32, deadline: Instant) {
        for _ in 0..u64::from(generations).min(if self.has_quit { 0 } else { self.remaining }) {
            self.remaining -= 1;
            let stepped = self.world.step();
            self.pause_on_error(stepped);
            if self.remaining == 0 || Instant::now() > deadline {
                break;
            }
        }
    }

    /// Handles one event. Returns false if it changes nothing on the screen.
    fn handle(&mut self, event: ViewerEvent, terminal: &mut Terminal) -> bool {
        let event = match event {
            ViewerEvent::Input(event) => event,
            ViewerEvent::Signal(signal) => {
                (self.has_quit, self.signal) = (true, Some(signal));
                return true;
            }
        };
        let result = match event {
            Event::Key(key) if (key.modifiers, key.code) == SUSPEND => terminal.suspend(),
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => self.point(mouse),
            Event::Resize(..) => Ok(()),
            _ => return false,
        };
        self.pause_on_error(result);
        true
    }

    /// Shows an error as a message and pauses, so that the user's world is not lost.
    fn pause_on_error(&mut self, result: Result<()>) {
        if let Err(error) = result {
            (self.message, self.remaining) = (format!("{error:#}"), 0);
        }
    }
}
