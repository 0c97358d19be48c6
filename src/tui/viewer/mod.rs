//! The full-screen viewer of `life play` and `ca-run play`.

mod chart;
mod controls;
mod dialog;
mod events;
mod input;
mod lens;
mod screen;
mod terminal;
mod world;

use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEventKind};
use ratatui::layout::{Position, Rect as Area};

use self::dialog::Dialog;
use self::events::Happening;
use self::lens::{Lens, Palette};
use self::screen::Spot;
use self::terminal::Terminal;
pub use self::terminal::{Tty, restore as restore_terminal};
use self::world::Playground;
use super::{abilities, banner};
use crate::automata::engine::Settings;
use crate::automata::{Frame, Rect, Start, State};
use crate::text::Output;

/// In generations a second.
const SPEEDS: [u32; 10] = [1, 3, 10, 30, 60, 120, 240, 600, 1800, 6000];
const FRAMES_A_SECOND: u32 = 60;

const SUSPEND: (KeyModifiers, KeyCode) = (KeyModifiers::CONTROL, KeyCode::Char('z'));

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

pub struct Viewer {
    flavor: Flavor,
    given: Option<Frame>,
    soup_area: Rect,
    density: f64,
    seed: u64,
    /// What SETUP uses.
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

    lens: Lens,
    /// What the lens shows until the user moves it.
    stage: Rect,
    palette: Palette,
    spots: Vec<(Area, Spot)>,
    message: String,
    dialog: Option<Dialog>,
    has_quit: bool,
    /// The one that has made it quit.
    signal: Option<i32>,
}

impl Viewer {
    pub fn new(setup: Setup) -> Result<Self> {
        let Setup { flavor, frame, is_given, area, density, seed, engine, recording } = setup;
        let has_true_color =
            std::env::var("COLORTERM").is_ok_and(|it| it == "truecolor" || it == "24bit");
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
            lens: Lens::new(flavor == Flavor::Life),
            stage: area,
            palette: match (abilities::may_use_color(), has_true_color) {
                (false, _) => Palette::None,
                (true, false) => Palette::Cube,
                (true, true) => Palette::True,
            },
            spots: Vec::new(),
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
        (self.stage, self.lens.is_moved) = (frame.world.extent(life).translated(dx, dy), false);
        Ok(())
    }

    /// Plays until the user quits, or a signal comes, which it returns. While it is paused, it
    /// sleeps until the next event.
    pub fn play(&mut self, tty: Tty) -> Result<Option<i32>> {
        let events = events::listen(&tty)?;
        let mut terminal = Terminal::take(tty)?;
        let (mut due, mut counted) = (Instant::now(), (Instant::now(), 0));
        while !self.has_quit {
            terminal.0.draw(|screen| self.draw(screen))?;
            if self.remaining == 0 {
                while !self.handle(events.recv()?, &mut terminal) {}
                (due, counted, self.frame_rate) = (Instant::now(), (Instant::now(), 0), None);
                continue;
            }
            let frames = SPEEDS[self.speed].min(FRAMES_A_SECOND);
            let period = Duration::from_secs(1) / frames;
            // A frame that is late is not made up for by hurrying the next.
            due = (due + period).max(Instant::now());
            let patience = || due.saturating_duration_since(Instant::now());
            while self.remaining > 0
                && !self.has_quit
                && let Ok(event) = events.recv_timeout(patience())
            {
                // At a slow pace, what the user does is shown without waiting for the next frame.
                if self.handle(event, &mut terminal) && frames < FRAMES_A_SECOND && !self.has_quit {
                    terminal.0.draw(|screen| self.draw(screen))?;
                }
            }
            self.run(SPEEDS[self.speed] / frames, due + period);
            counted.1 += 1;
            if counted.0.elapsed() >= Duration::from_secs(1) {
                self.frame_rate = Some(f64::from(counted.1) / counted.0.elapsed().as_secs_f64());
                counted = (Instant::now(), 0);
            }
        }
        Ok(self.signal)
    }

    pub fn finish_recording(&mut self) -> Result<()> {
        self.world.finish_recording()
    }

    /// Runs so many generations, or as many as there is time for.
    fn run(&mut self, generations: u32, deadline: Instant) {
        for _ in 0..u64::from(generations).min(if self.has_quit { 0 } else { self.remaining }) {
            self.remaining -= 1;
            let stepped = self.world.step();
            self.note(stepped);
            if self.remaining == 0 || Instant::now() > deadline {
                break;
            }
        }
    }

    /// False if the event changes nothing on the screen.
    fn handle(&mut self, happening: Happening, terminal: &mut Terminal) -> bool {
        let event = match happening {
            Happening::Input(event) => event,
            Happening::Signal(signal) => {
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
        self.note(result);
        true
    }

    /// What goes wrong in play pauses it, and loses nothing.
    fn note(&mut self, result: Result<()>) {
        if let Err(error) = result {
            (self.message, self.remaining) = (format!("{error:#}"), 0);
        }
    }
}
