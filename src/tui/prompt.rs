//! Asks questions and reads answers line by line, for `birds play` and `sudoku play`. On a terminal
//! the line can be edited. Through a pipe, a script can give the answers.

use std::cell::RefCell;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, ensure};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::menu::Menu;
use crate::signals::{self, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use crate::text::{Output, printable};

const LONGEST_ANSWER: usize = 64 << 10;

pub struct Prompt<'a> {
    pub output: &'a Output,
    pub has_color: bool,
    /// The line editor, with its history. There is one only on a terminal.
    editor: Option<RefCell<DefaultEditor>>,
    warning: Warning,
}

/// A message that the next Ctrl-C or Ctrl-D prints in place of ending the dialogue.
#[derive(Clone, Default)]
struct Warning(Arc<Mutex<Option<&'static str>>>);

impl Warning {
    fn replace(&self, warning: Option<&'static str>) -> Option<&'static str> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), warning)
    }

    /// Prints the warning and clears it. Returns false if there is none.
    fn give(&self, output: &Output) -> bool {
        let Some(warning) = self.replace(None) else { return false };
        output.write(format!("{warning}\n")).and_then(|()| output.flush()).is_ok()
    }
}

impl<'a> Prompt<'a> {
    pub fn new(output: &'a Output, has_color: bool) -> Self {
        Self { output, has_color, editor: None, warning: Warning::default() }
    }

    /// Adds line editing, if the dialogue is on a terminal. The editor reads ahead, so anything
    /// typed after the last answer does not reach the next program.
    pub fn with_editor(self) -> Result<Self> {
        let is_dialogue =
            self.output.is_terminal() && io::stdin().is_terminal() && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
        let editor = is_dialogue.then(|| DefaultEditor::with_config(config)).transpose()?;
        // While the editor reads, the terminal is raw. At other times Ctrl-C is a signal, and no
        // key.
        if let Ok(settings) = tcgetattr(io::stdin()) {
            let (warning, output) = (self.warning.clone(), self.output.clone());
            signals::watch(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM], move |signal| {
                if signal != SIGINT || !warning.give(&output) {
                    let _ = tcsetattr(io::stdin(), OptionalActions::Now, &settings);
                    signals::die_of(signal);
                }
            })?;
        }
        Ok(Self { editor: editor.map(RefCell::new), ..self })
    }

    /// Sets or clears the warning that is given once if the user tries to leave.
    pub fn warn_before_leaving(&self, warning: Option<&'static str>) {
        self.warning.replace(warning);
    }

    pub fn say(&self, line: impl Display) -> Result<()> {
        Ok(self.output.write(format!("{line}\n"))?)
    }

    /// Prints an error and returns `None`, so that play can go on. Only a failure of the output
    /// itself stays an error.
    pub fn report_error<T>(&self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) if self.output.flush().is_err() => Err(error),
            Err(error) => self.say(printable(&format!("{error:#}"))).map(|()| None),
        }
    }

    /// Asks one question. Returns `None` at the end of the input.
    pub fn ask(&self, question: &str) -> Result<Option<String>> {
        let question = format!("{question}> ");
        loop {
            let answer = match &self.editor {
                Some(editor) => self.edit_line(&mut editor.borrow_mut(), &question)?,
                None => self.read_line(&question)?,
            };
            if answer.is_some() || !io::stdin().is_terminal() || !self.warning.give(self.output) {
                return Ok(answer);
            }
        }
    }

    fn edit_line(&self, editor: &mut DefaultEditor, question: &str) -> Result<Option<String>> {
        loop {
            self.output.flush()?;
            match editor.readline(question) {
                Ok(answer) => return Ok(Some(answer.trim().to_owned())),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => {
                    if !self.warning.give(self.output) && !signals::is_ignored(SIGINT) {
                        signals::die_of(SIGINT);
                    }
                }
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    self.say("That line is not UTF-8, and is skipped.")?;
                }
                Err(error) => return Err(error.into()),
            }
        }
    }

    fn read_line(&self, question: &str) -> Result<Option<String>> {
        self.output.write(question)?;
        self.output.flush()?;
        let mut line = Vec::new();
        io::stdin().lock().take(LONGEST_ANSWER as u64).read_until(b'\n', &mut line)?;
        ensure!(line.len() < LONGEST_ANSWER, "an answer is limited to 64 KiB");
        let answer =
            String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned();
        // A terminal has echoed the answer. Elsewhere this makes the output read as a dialogue.
        if line.is_empty() || !io::stdin().is_terminal() {
            self.say(printable(&answer))?;
        }
        Ok((!line.is_empty()).then_some(answer))
    }

    /// Asks until the answer is one of the menu's numbers, and returns the position of that entry.
    /// Returns `None` at the end of the input.
    pub(super) fn choose(&self, menu: &Menu) -> Result<Option<usize>> {
        self.say(format_args!("\n{}", menu.title))?;
        menu.lines().try_for_each(|line| self.say(line))?;
        while let Some(answer) = self.ask(&menu.question())? {
            if let Some(position) =
                self.report_error(menu.pick(&answer).map_err(anyhow::Error::msg))?
            {
                return Ok(Some(position));
            }
        }
        Ok(None)
    }
}
