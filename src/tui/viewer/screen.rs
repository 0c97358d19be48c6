//! Draws the viewer: figures, the world, a chart, a line for messages, and two lines of keys.

use ratatui::layout::{Constraint, Layout, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Paragraph, Wrap};

use super::controls::{self, Action, Control};
use super::{Flavor, SPEEDS, Viewer};
use crate::text::printable;

/// What a click can land on.
#[derive(Clone, Copy)]
pub enum ClickTarget {
    Button(Action),
    /// The entry of a menu with this number.
    Entry(usize),
}

const HINT: &str = "Space runs and pauses. The left mouse button paints, and the right one erases.";

impl Viewer {
    pub(super) fn draw(&mut self, screen: &mut ratatui::Frame) {
        // The classic world of `life` leaves no room for a chart of its own in 24 lines.
        let height = screen.area().height;
        let chart_height = match self.flavor {
            Flavor::Life => height.saturating_sub(24).min(5),
            Flavor::CaRun => (height / 6).min(5),
        };
        let heights = [Some(1), None, Some(chart_height), Some(1), Some(1), Some(1)];
        let [figures, world, chart, message, menu, keys] = Layout::vertical(
            heights.map(|height| height.map_or(Constraint::Fill(1), Constraint::Length)),
        )
        .areas(screen.area());

        self.camera.area = world;
        if !self.camera.is_moved_by_user {
            self.camera.fit(self.home_view);
        }
        self.camera.draw(self.world.frame(), self.palette, screen.buffer_mut());
        screen.render_widget(Line::from(self.figures()), figures);
        self.click_targets.clear();
        self.draw_controls(screen, menu, &self.menu(), "");
        self.draw_controls(screen, keys, &controls::common(), "arrows pan");

        let is_quiet = self.dialog.is_none() && self.message.is_empty();
        if chart_height > 0 || is_quiet && !self.world.chart.is_empty() {
            let area = if chart_height > 0 { chart } else { message };
            self.world.chart.draw(area, self.palette, screen.buffer_mut());
        }
        if self.dialog.is_some() {
            self.draw_dialog(screen, world.union(chart), message);
        } else if !is_quiet {
            draw_message(screen, &self.message, message);
        } else if let Some(words) = self.world.last_recovery() {
            draw_message(screen, &words, message);
        } else if chart_height > 0 || self.world.chart.is_empty() {
            screen.render_widget(HINT.dim(), message);
        }
    }

    fn figures(&self) -> String {
        let frame = self.world.frame();
        let pace = match (self.remaining, self.frame_rate) {
            (0, _) => "paused".to_owned(),
            (_, Some(rate)) => format!("{rate:.0} fps"),
            (_, None) => "running".to_owned(),
        };
        let (population, flipped) = (self.world.frame().population(), frame.flipped.unwrap_or(0));
        let recorded = if self.world.is_recorded() { "  REC" } else { "" };
        let (speed, scale) = (SPEEDS[self.speed], self.camera.scale());
        format!(
            "generation {}  population {population}  flipped {flipped}  {pace}  {speed}/s  \
             {scale}  {}{recorded}",
            frame.generation, frame.rule
        )
    }

    fn draw_controls(
        &mut self,
        screen: &mut ratatui::Frame,
        area: Area,
        controls: &[Control],
        hint: &'static str,
    ) {
        let mut line = Line::default();
        for Control { key, label, action } in controls {
            let is_lit = *action == Action::Go && self.remaining > 0;
            let is_button =
                matches!(action, Action::Setup | Action::Go) && self.flavor == Flavor::CaRun;
            let style = if is_lit { Style::new().reversed() } else { Style::new() };
            let (start, [open, close]) =
                (line.width() as u16, if is_button { ["[ ", " ]"] } else { ["", ""] });
            let parts =
                [Span::raw(open), key.to_string().bold(), Span::raw(format!(" {label}{close}"))];
            line.extend(parts.map(|part| part.patch_style(style)));
            let target = Area { x: area.x + start, width: line.width() as u16 - start, ..area };
            self.click_targets.push((target, ClickTarget::Button(*action)));
            line.push_span("  ");
        }
        line.push_span(hint);
        screen.render_widget(line, area);
    }

    fn draw_dialog(&mut self, screen: &mut ratatui::Frame, room: Area, line: Area) {
        let Some(dialog) = &self.dialog else { return };
        if let Some(menu) = &dialog.menu {
            let lines: Vec<String> = menu.lines().collect();
            let width =
                lines.iter().chain([&menu.title]).map(String::len).max().unwrap_or(0) as u16;
            // A menu that is too long for the screen gets several columns.
            let columns = lines.len().div_ceil(room.height.saturating_sub(2).max(1).into()).max(1);
            let (rows, pitch) = (lines.len().div_ceil(columns), width + 2);
            let area = room.centered(
                Constraint::Length(pitch.saturating_mul(columns as u16).saturating_add(2)),
                Constraint::Length(rows as u16 + 2),
            );
            let border = Block::bordered().title(format!(" {} ", menu.title));
            let inner = border.inner(area);
            screen.render_widget(Clear, area);
            screen.render_widget(border, area);
            let places = (inner.left()..inner.right())
                .step_by(pitch.into())
                .flat_map(|x| Area { x, width: pitch, ..inner }.intersection(inner).rows());
            self.click_targets.clear();
            for ((number, line), place) in (menu.first..).zip(lines).zip(places) {
                screen.render_widget(line, place);
                self.click_targets.push((place, ClickTarget::Entry(number)));
            }
        }
        if let Some(complaint) = &dialog.complaint {
            draw_message(screen, complaint, Area { y: line.y.saturating_sub(1), ..line });
        }
        let question = Line::from(vec![
            dialog.text.clone().bold(),
            " (Esc cancels): ".into(),
            dialog.answer.clone().into(),
        ]);
        // A long answer pushes the question off to the left.
        let hidden = (question.width() as u16 + 1).saturating_sub(line.width);
        screen.set_cursor_position(Position::new(
            line.x + question.width() as u16 - hidden.min(question.width() as u16),
            line.y,
        ));
        screen.render_widget(Paragraph::new(question).scroll((0, hidden)), line);
    }
}

/// A long message takes the lines above `line` too.
fn draw_message(screen: &mut ratatui::Frame, text: &str, line: Area) {
    let text = printable(text);
    let rows = crate::figure::wrap(&text, |part| Line::from(part).width() <= line.width.into())
        .len() as u16;
    let above = (rows - 1).min(line.y);
    let area =
        Area { y: line.y - above, height: line.height + above, ..line }.intersection(screen.area());
    screen.render_widget(Clear, area);
    screen.render_widget(Paragraph::new(text).bold().wrap(Wrap { trim: true }), area);
}
