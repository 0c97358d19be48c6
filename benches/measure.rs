//! Times whole processes, taking turns, and prints the medians.

use std::fs::File;
use std::io::{Write, stdout};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use tempfile::TempDir;

#[derive(Clone, Copy)]
pub struct Cost {
    /// In seconds.
    pub wall: f64,
    pub cpu: f64,
    pub megabytes: f64,
}

/// A scratch folder in which the tools are on the path.
pub struct Bench {
    folder: TempDir,
}

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self { folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))? })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let tools = Path::new(env!("CARGO_BIN_EXE_life")).with_file_name("");
        let own = tools.join(program);
        let mut command =
            Command::new(if own.is_file() { own.as_path() } else { Path::new(program) });
        let path = format!("{}:{}", tools.display(), std::env::var("PATH").unwrap_or_default());
        // Cargo's library path would make every start slower than a user's.
        command.env("PATH", path).env_remove("LD_LIBRARY_PATH");
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    /// Runs a script that must succeed, and returns its output.
    pub fn shell(&self, script: &str) -> Result<String> {
        let output = self.command("bash").args(["-e", "-o", "pipefail", "-c", script]).output()?;
        let (text, errors) =
            (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        ensure!(output.status.success(), "failed: {script}\n{text}{errors}");
        Ok(text.into_owned())
    }

    /// Runs each command `rounds` times, in turns so that a noisy moment hits all alike. A command
    /// is words between spaces, perhaps with `NAME=value` before and `<file` after them. Its output
    /// is discarded. `␣` is a space within a word.
    pub fn race<const N: usize>(&self, rounds: usize, commands: [&str; N]) -> Result<[Cost; N]> {
        self.race_to_status(0, rounds, commands)
    }

    /// Like [`race`](Self::race), for commands that must end with another `status` than 0.
    pub fn race_to_status<const N: usize>(
        &self,
        status: i32,
        rounds: usize,
        commands: [&str; N],
    ) -> Result<[Cost; N]> {
        let mut samples = [const { Vec::new() }; N];
        for _ in 0..rounds {
            for (command, samples) in commands.iter().zip(&mut samples) {
                samples.push(self.measure(command, status)?);
            }
        }
        let costs = samples.map(|samples| {
            let sorted = |figure: fn(&Cost) -> f64| {
                let mut figures: Vec<_> = samples.iter().map(figure).collect();
                figures.sort_by(f64::total_cmp);
                figures
            };
            let [wall, cpu] =
                [sorted(|cost| cost.wall), sorted(|cost| cost.cpu)].map(|all| all[rounds / 2]);
            Cost { wall, cpu, megabytes: sorted(|cost| cost.megabytes)[rounds - 1] }
        });
        for (command, Cost { wall, cpu, megabytes }) in commands.iter().zip(costs) {
            let (wall, cpu) = (wall * 1e3, cpu * 1e3);
            writeln!(stdout(), "  {wall:8.1} ms {cpu:8.1} ms CPU {megabytes:6.1} MB  {command}")?;
        }
        Ok(costs)
    }

    fn measure(&self, line: &str, wanted_status: i32) -> Result<Cost> {
        let (words, input) = line.split_once(" <").map_or((line, None), |(a, b)| (a, Some(b)));
        let mut words = words.split(' ').peekable();
        let setting =
            words.next_if(|word| word.contains('=')).and_then(|word| word.split_once('='));
        let mut command = self.command(words.next().unwrap_or_default());
        command
            .args(words.map(|word| word.replace('␣', " ")))
            .envs(setting)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if let Some(input) = input {
            command.stdin(File::open(self.path(input))?);
        }
        let started = Instant::now();
        let (status, usage) = reap(command.spawn()?);
        let wall = started.elapsed().as_secs_f64();
        ensure!(
            libc::WIFEXITED(status) && libc::WEXITSTATUS(status) == wanted_status,
            "failed: {line}"
        );
        let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
        let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
        let megabytes = usage.ru_maxrss as f64 * unit / 1e6;
        Ok(Cost { wall, cpu: seconds(usage.ru_utime) + seconds(usage.ru_stime), megabytes })
    }
}

/// Waits for a child, and returns its raw status and what it used. std offers only the status.
#[allow(unsafe_code)]
fn reap(child: std::process::Child) -> (i32, libc::rusage) {
    let mut status = -1;
    // SAFETY: `rusage` is integers, for which zero is valid, and both pointers outlive the call.
    unsafe {
        let mut usage = std::mem::zeroed();
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    }
}

pub fn print_heading(what: &str) -> Result<()> {
    Ok(writeln!(stdout(), " {what}")?)
}

pub fn print_ratio(what: &str, slower: f64, faster: f64) -> Result<()> {
    Ok(writeln!(stdout(), "  {:8.2} x  {what}", slower / faster)?)
}

pub fn print_rate(what: &str, amount: f64, seconds: f64) -> Result<()> {
    Ok(writeln!(stdout(), "  {:8.2}    {what}", amount / seconds)?)
}
