//! Handles the viewer's keys and mouse: typing into a dialog, the actions of the controls, panning
//! and zooming, and painting cells.

use anyhow::{Result, bail, ensure};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::controls::{self, Action};
use super::dialog::Question;
use super::screen::ClickTarget;
use super::{Flavor, Origin, SPEEDS, Viewer};
use crate::automata::world::Shape;
use crate::automata::world::patterns::Pattern;
use crate::automata::{Rect, State};

/// The number of generations that Go runs in `life`.
const CLASSIC_RUN: u64 = 300;

const LONGEST_ANSWER: usize = 4096;

impl Viewer {
    pub(super) fn press(&mut self, key: KeyEvent) -> Result<()> {
        match (key.modifiers - KeyModifiers::SHIFT, key.code) {
            (KeyModifiers::CONTROL, KeyCode::Char('c' | 'd')) => return self.act(Action::Quit),
            // Other control keys do nothing, so that Ctrl-Q does not act as Q, nor Ctrl-S as S.
            (KeyModifiers::CONTROL, KeyCode::Char(_)) => return Ok(()),
            _ => {}
        }
        self.message.clear();
        if let Some(mut dialog) = self.dialog.take() {
            match key.code {
                KeyCode::Esc => return Ok(()),
                KeyCode::Enter => {
                    self.answer(dialog);
                    return Ok(());
                }
                KeyCode::Backspace => drop(dialog.answer.pop()),
                KeyCode::Char(character) if dialog.answer.len() < LONGEST_ANSWER => {
                    dialog.answer.push(character)
                }
                _ => {}
            }
            self.dialog = Some(dialog);
            return Ok(());
        }
        match key.code {
            _ if self.flavor == Flavor::Life && self.remaining > 0 => self.remaining = 0,
            KeyCode::Left => self.camera.pan(-1, 0),
            KeyCode::Right => self.camera.pan(1, 0),
            KeyCode::Up => self.camera.pan(0, -1),
            KeyCode::Down => self.camera.pan(0, 1),
            KeyCode::Char(' ') => self.act(Action::Go)?,
            KeyCode::Char(character) => {
                let mut controls = self.menu().into_iter().chain(controls::common());
                match controls.find(|control| control.key == character.to_ascii_lowercase()) {
                    Some(control) => self.act(control.action)?,
                    None => bail!("'{character}' is not a choice; the keys are below"),
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn act(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Quit => self.has_quit = true,
            Action::Clean => self.set_up(Origin::Empty)?,
            Action::Random => self.set_up(Origin::Random)?,
            Action::Setup => self.set_up(self.start)?,
            Action::Glider => Pattern::named("glider")
                .into_iter()
                .for_each(|glider| self.ask(Question::Row(glider))),
            Action::Pattern => self.ask(Question::Pattern),
            Action::Settings => self.ask(Question::Setting),
            Action::ChooseStart => self.ask(Question::Start),
            Action::Brush => self.ask(Question::Brush),
            Action::Save => self.ask(Question::FileName),
            Action::One => {
                self.remaining = 0;
                self.world.step()?;
            }
            Action::Go if self.remaining > 0 => self.remaining = 0,
            Action::Go => {
                self.remaining = if self.flavor == Flavor::Life { CLASSIC_RUN } else { u64::MAX }
            }
            Action::ZoomIn => self.camera.zoom(1),
            Action::ZoomOut => self.camera.zoom(-1),
            Action::Fit => self.show_all()?,
            Action::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Slower => self.speed = self.speed.saturating_sub(1),
        }
        Ok(())
    }

    pub(super) fn point(&mut self, mouse: MouseEvent) -> Result<()> {
        let position = Position::new(mouse.column, mouse.row);
        let target = self
            .click_targets
            .iter()
            .find(|(area, _)| area.contains(position))
            .map(|&(_, target)| target);
        let state = |button| if button == MouseButton::Left { self.brush } else { 0 };
        match (mouse.kind, target) {
            (MouseEventKind::Down(_), Some(ClickTarget::Entry(number))) => {
                if let Some(dialog) = self.dialog.take() {
                    self.answer(super::Dialog { answer: number.to_string(), ..dialog });
                }
            }
            _ if self.dialog.is_some() => {}
            (MouseEventKind::Down(_), Some(ClickTarget::Button(action))) => {
                self.message.clear();
                self.act(action)?;
            }
            (MouseEventKind::Down(button), None) if self.camera.area.contains(position) => {
                let state = state(button);
                self.message.clear();
                self.stroke(position, position, state)?;
            }
            (MouseEventKind::Drag(button), _) => {
                let state = state(button);
                self.pen.map_or(Ok(()), |from| self.stroke(from, position, state))?;
            }
            (MouseEventKind::Up(_), _) => self.pen = None,
            (MouseEventKind::ScrollUp, _) => self.camera.zoom(1),
            (MouseEventKind::ScrollDown, _) => self.camera.zoom(-1),
            _ => {}
        }
        Ok(())
    }

    /// Paints the cells under every character on the line from `from` to `to`, so that a quick drag
    /// leaves no gaps.
    fn stroke(&mut self, from: Position, to: Position, state: State) -> Result<()> {
        ensure!(self.camera.is_near_enough_to_paint(), "zoom in to 1:64 or nearer to paint");
        self.pen = Some(to);
        let (world, area) = (self.world.frame().world, self.camera.area);
        let (dx, dy) = world.corner();
        let canvas = Rect::at_origin(area.width.into(), area.height.into())
            .translated(area.x.into(), area.y.into());
        let line = Shape::Line((from.x.into(), from.y.into()), (to.x.into(), to.y.into()));
        for characters in
            line.rows().map(|row| row.intersection(canvas)).filter(|row| !row.is_empty())
        {
            let cells = self
                .camera
                .cells_under(characters)
                .intersection(world.habitat().translated(dx, dy));
            if !cells.is_empty() {
                let corners =
                    Shape::Rect((cells.left, cells.top), (cells.right() - 1, cells.bottom() - 1));
                self.world.edit().paint(corners, state)?;
            }
        }
        Ok(())
    }
}
