//! What a command is given to work with.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};
use fearless_simd::Level;

use super::{Common, Tool, console, source, watcher};
use crate::simd;
use crate::text::batches::Threads;
use crate::text::{Input, Output, excerpt};
use crate::tui::{Prompt, abilities};

pub struct Context {
    pub output: Output,
    pub output_path: Option<PathBuf>,
    pub threads: Threads,
    pub level: Level,
    example: &'static str,
    /// The long names of the flags on the command line.
    flags: Vec<String>,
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

    /// Starts a dialogue, in which waiting is no work to show progress of.
    pub fn prompt(&self) -> Prompt<'_> {
        watcher::stop();
        Prompt::new(&self.output, self.has_color())
    }

    /// Opens a FILE operand. None, or `-`, is standard input.
    pub fn open(&self, path: Option<&Path>) -> Result<Input> {
        let path = path.unwrap_or(Path::new("-"));
        if path == Path::new("-") && io::stdin().is_terminal() {
            bail!("no input: name a file or use a pipe, as in: {}", self.example);
        }
        Ok(source::open(path, &self.output)?)
    }

    /// Creates the second output that a flag names.
    pub fn create_aside(&self, flag: &str, path: &Path, inputs: &[PathBuf]) -> Result<Output> {
        let stream = Path::new("-");
        let resolve = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let is_device = path.exists() && !path.is_file();
        let inputs = inputs.iter().map(PathBuf::as_path).filter(|&input| input != stream);
        let mut others = inputs.chain([self.output_path.as_deref().unwrap_or(stream)]);
        ensure!(
            is_device || !others.any(|other| resolve(other) == resolve(path)),
            "--{flag} needs a file of its own, not an input or the output"
        );
        Ok(Output::create(path)?.aside())
    }

    /// Opens each operand when its turn comes, or standard input if there is none.
    pub fn open_each(&self, paths: &[PathBuf]) -> impl Iterator<Item = Result<Input>> {
        (0..paths.len().max(1)).map(|index| self.open(paths.get(index).map(PathBuf::as_path)))
    }
}
