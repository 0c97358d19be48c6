//! What every command gets besides its flags: the output, the threads, and a safe way to open its
//! inputs.

use std::fmt::Display;
use std::fs::Metadata;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context as _, Result, bail};
use fearless_simd::Level;

use super::{Common, Tool, console, source, watcher};
use crate::simd;
use crate::text::batches::Threads;
use crate::text::{Fault, Input, Output, excerpt, fault, full_name};
use crate::tui::{Prompt, abilities};

pub struct Context {
    pub output: Output,
    pub output_path: Option<PathBuf>,
    pub threads: Threads,
    pub level: Level,
    example: &'static str,
    /// The long names of the flags on the command line.
    flags: Vec<String>,
    /// A second output, and the flag that names it.
    aside: OnceLock<(&'static str, Output)>,
}

impl Context {
    pub fn new<T: Tool>(output: Output, common: &Common, flags: Vec<String>) -> Result<Self> {
        let level = match std::env::var_os("PIPELAB_SIMD").filter(|cap| !cap.is_empty()) {
            None => Level::new(),
            Some(cap) => {
                simd::capped(&cap.to_string_lossy().to_lowercase()).with_context(|| {
                    let cap = excerpt(cap.as_encoded_bytes());
                    format!("PIPELAB_SIMD is {cap}; use one of {}", simd::CAPS.join(", "))
                })?
            }
        };
        Ok(Self {
            output,
            output_path: common.output.clone(),
            threads: Threads(common.threads),
            level,
            example: T::EXAMPLE,
            flags,
            aside: OnceLock::new(),
        })
    }

    /// Whether the user has given this flag, and not left it at its default.
    pub fn has_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag == name)
    }

    /// Says that a flag does nothing in this run, if the user has given it.
    pub fn note_idle(&self, flag: &str, why: impl Display) {
        if self.has_flag(flag) {
            console::note(format_args!("--{flag} has no effect {why}"));
        }
    }

    pub fn has_color(&self) -> bool {
        self.output.is_terminal() && abilities::may_use_color()
    }

    /// Starts an interactive session. No progress is shown while it waits for the user.
    pub fn prompt(&self) -> Prompt<'_> {
        watcher::stop();
        Prompt::new(&self.output, self.has_color())
    }

    /// Opens a FILE operand. None, or `-`, is standard input. The output may not replace it.
    pub fn open(&self, path: Option<&Path>) -> Result<Input> {
        self.open_for(path, None)
    }

    /// Like [`open`](Self::open), but `rewrite` gets the same kind of data, and may replace the file.
    pub fn open_for(&self, path: Option<&Path>, rewrite: Option<&Output>) -> Result<Input> {
        let path = path.unwrap_or(Path::new("-"));
        if path == Path::new("-") && io::stdin().is_terminal() {
            bail!("no input: name a file or use a pipe, as in: {}", self.example);
        }
        Ok(source::open(path, self, rewrite)?)
    }

    /// Opens each operand when its turn comes, or standard input if there is none.
    pub fn open_each(
        &self,
        paths: &[PathBuf],
        rewrite: Option<&Output>,
    ) -> impl Iterator<Item = Result<Input>> {
        (0..paths.len().max(1))
            .map(move |index| self.open_for(paths.get(index).map(PathBuf::as_path), rewrite))
    }

    /// Creates the second output that a flag names, before any input is opened.
    pub fn create_aside(&self, flag: &'static str, path: &Path) -> Result<Output> {
        let main = self.output_path.as_deref().unwrap_or(Path::new("-"));
        let is_shared = match path.metadata() {
            Ok(file) => {
                file.is_file() && (self.output.leads_to(&file) || self.output.replaces(&file))
            }
            Err(_) => full_name(path) == full_name(main),
        };
        if is_shared {
            return Err(shared(flag).into());
        }
        let aside = Output::create(path)?.aside();
        Ok(self.aside.get_or_init(|| (flag, aside)).1.clone())
    }

    /// Refuses an input that the second output would overwrite.
    pub fn check_aside(&self, input: &Metadata) -> Result<(), Fault> {
        match self.aside.get() {
            Some((flag, aside)) if aside.replaces(input) || aside.leads_to(input) => {
                Err(shared(flag))
            }
            _ => Ok(()),
        }
    }
}

fn shared(flag: &str) -> Fault {
    fault!("--{flag} needs a file of its own, not an input or the output")
}
