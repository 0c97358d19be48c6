//! The questions that the viewer asks, and what it does with the answers.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};

use super::{Flavor, Origin, Viewer};
use crate::automata::format::writer::{Format, FrameWriter};
use crate::automata::world::patterns::{PATTERNS, Pattern};
use crate::automata::{Glyphs, Position, State};
use crate::text::{Fault, FaultKind, Output, excerpt};
use crate::tui::menu::Menu;

#[derive(Clone)]
pub enum Question {
    Pattern,
    Row(&'static Pattern),
    Column(&'static Pattern, i64),
    Setting,
    Alive,
    Dead,
    Density,
    Start,
    Brush,
    FileName,
    Replace(PathBuf),
}

/// A question that is on the screen, and the answer as far as it has been typed.
pub struct Dialog {
    pub question: Question,
    pub menu: Option<Menu>,
    pub text: String,
    pub answer: String,
    /// What was wrong with the previous answer.
    pub complaint: Option<String>,
}

impl Viewer {
    pub(super) fn ask(&mut self, question: Question) {
        let frame = self.world.frame();
        let Glyphs { alive, dead } = frame.glyphs.or(Glyphs::USUAL);
        let (alive, dead, density) = (alive.unwrap_or(' '), dead.unwrap_or(' '), self.density);
        let menu = match question {
            Question::Pattern => Some(Menu::new(
                "Pattern",
                PATTERNS
                    .iter()
                    .map(|pattern| format!("{:15} {}", pattern.name, pattern.description)),
            )),
            Question::Setting => {
                let entries = [
                    format!("Live cell: {alive}"),
                    format!("Dead cell: {dead}"),
                    format!("Random: {density}%"),
                ];
                Some(Menu::new("Settings", entries))
            }
            Question::Start => {
                Some(Menu::new("Set up from", self.origins().iter().map(Origin::name)))
            }
            Question::Brush => {
                let states = frame.rule.states().map(|state| frame.rule.state_label(state));
                Some(Menu { first: 0, ..Menu::new("Paint with", states) })
            }
            _ => None,
        };
        let text = match &question {
            Question::Row(pattern) => format!("Row of the {}'s top left corner", pattern.name),
            Question::Column(..) => "Its column".to_owned(),
            Question::Alive => "The character of a live cell".to_owned(),
            Question::Dead => "The character of a dead cell".to_owned(),
            Question::Density => "The percentage of live cells".to_owned(),
            Question::FileName => "Save as".to_owned(),
            Question::Replace(path) => format!("Replace {}? y or n", path.display()),
            _ => menu.as_ref().map(Menu::question).unwrap_or_default(),
        };
        self.dialog = Some(Dialog { question, menu, text, answer: String::new(), complaint: None });
    }

    /// Acts on an answer. A wrong answer gets the question again, unless the mistake may lie in an
    /// earlier answer of the same series.
    pub(super) fn answer(&mut self, dialog: Dialog) {
        if let Err(error) = self.act_on(&dialog) {
            let complaint = format!("{error:#}");
            if matches!(
                dialog.question,
                Question::Row(_) | Question::Column(..) | Question::Replace(_)
            ) {
                self.message = complaint;
            } else {
                self.dialog =
                    Some(Dialog { answer: String::new(), complaint: Some(complaint), ..dialog });
            }
        }
    }

    fn act_on(&mut self, dialog: &Dialog) -> Result<()> {
        let answer = dialog.answer.trim();
        let choice =
            dialog.menu.as_ref().map_or(Ok(0), |menu| menu.pick(answer)).map_err(Error::msg)?;
        let number = || {
            let number = answer.parse::<i32>().ok().map(i64::from);
            number.with_context(|| format!("{} is not a whole number", excerpt(answer)))
        };
        match &dialog.question {
            Question::Pattern => self.ask(Question::Row(&PATTERNS[choice])),
            Question::Row(pattern) => self.ask(Question::Column(pattern, number()?)),
            Question::Column(pattern, row) => {
                let position = Position::Grid { row: *row, column: number()? };
                self.world.edit().place(&pattern.cells().into(), position)?;
            }
            Question::Setting => {
                self.ask([Question::Alive, Question::Dead, Question::Density][choice].clone())
            }
            Question::Alive | Question::Dead => {
                let glyph = Glyphs::parse(if answer.is_empty() { &dialog.answer } else { answer })
                    .map_err(Error::msg)?;
                let mut glyphs = self.world.frame().glyphs;
                *(if let Question::Alive = dialog.question {
                    &mut glyphs.alive
                } else {
                    &mut glyphs.dead
                }) = Some(glyph);
                glyphs.pair().map_err(Error::msg)?;
                self.world.edit().glyphs = glyphs;
            }
            Question::Density => {
                self.density = crate::automata::percentage(answer).map_err(Error::msg)?
            }
            Question::Start => {
                self.start = self.origins()[choice];
                self.set_up(self.start)?;
            }
            Question::Brush => self.brush = choice as State,
            Question::FileName if Path::new(answer).is_file() => {
                self.ask(Question::Replace(answer.into()))
            }
            Question::FileName => {
                ensure!(!matches!(answer, "" | "-"), "expected the name of a file");
                self.save(Path::new(answer))?;
            }
            Question::Replace(path) if answer.starts_with(['y', 'Y']) => self.save(path)?,
            Question::Replace(_) => self.ask(Question::FileName),
        }
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            !["png", "gif", "pdf", "svg"].contains(&&*ending),
            "save as .rle, and draw that with 'ca-run render'"
        );
        let file = Output::create(path)?;
        match path.extension().and_then(Format::of_extension) {
            Some(format) => FrameWriter::new(format).write(self.world.frame(), &file),
            None => self.write(&file),
        }?;
        file.finish()?;
        self.message = format!("Saved in {}", path.display());
        Ok(())
    }

    /// Writes the world in the tool's own format, or as RLE if it has outgrown a grid.
    pub fn write(&self, output: &Output) -> Result<(), Fault> {
        let write = |format| FrameWriter::new(format).write(self.world.frame(), output);
        match (self.flavor == Flavor::Life).then(|| write(Format::Grid)) {
            Some(Err(fault)) if fault.kind() == FaultKind::Trouble => write(Format::Rle),
            Some(written) => written,
            None => write(Format::Rle),
        }
    }
}
