//! Runs shell commands in a scratch folder, with the tools on the path.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

/// Only a command that hangs comes near this.
pub const PATIENCE: Duration = Duration::from_secs(180);

pub fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The test harness hides `eprintln!`, but not this.
pub fn tell(news: &str) {
    std::io::stderr().write_all(format!("{news}\n").as_bytes()).unwrap();
}

/// Programs that a test may use, and a machine need not have. `.ci/run` tests without them too.
pub const OPTIONAL: [&str; 9] = [
    "bgolly",
    "cmark-gfm",
    "fish",
    "make",
    "parallel",
    "pdflatex",
    "pdftotext",
    "ssconvert",
    "zsh",
];

/// Whether all of `programs` are installed. If not, this says that `what` is skipped.
pub fn can_run(what: &str, programs: &[&str]) -> bool {
    assert!(programs.iter().all(|program| OPTIONAL.contains(program)), "{programs:?}");
    let path = std::env::var_os("PATH").unwrap_or_default();
    let is_installed =
        |program| std::env::split_paths(&path).any(|folder| folder.join(program).is_file());
    let missing: Vec<_> =
        programs.iter().copied().filter(|&program| !is_installed(program)).collect();
    if !missing.is_empty() {
        tell(&format!("skipped {what}, which needs {}", missing.join(" and ")));
    }
    missing.is_empty()
}

/// Whether the running test must be skipped, for want of one of `programs`.
pub fn lacks(programs: &[&str]) -> bool {
    !can_run(std::thread::current().name().unwrap_or("a test"), programs)
}

#[derive(Debug, PartialEq, Eq)]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

/// A scratch folder that holds a copy of `fixtures`.
pub struct Shell {
    root: TempDir,
    pub folder: PathBuf,
}

impl Shell {
    /// `start` is where commands run, relative to the project.
    pub fn new(start: impl AsRef<Path>) -> Self {
        let root = TempDir::new().unwrap();
        copy_folder(&project().join("fixtures"), &root.path().join("fixtures"));
        Self { folder: root.path().join(start), root }
    }

    pub fn command(&self, script: &str) -> Command {
        let built = || Path::new(env!("CARGO_BIN_EXE_life")).parent().unwrap().to_owned();
        // platforms.sh names a folder of tools for another processor.
        let tools = std::env::var_os("PIPELAB_TEST_TOOLS").map_or_else(built, PathBuf::from);
        let mut command = Command::new("bash");
        command.args(["-o", "pipefail", "-c", script]).current_dir(&self.folder).env_clear();
        command
            .env("PATH", format!("{}:{}", tools.display(), std::env::var("PATH").unwrap()))
            .env("HOME", self.root.path())
            .env("LC_ALL", "C");
        command
    }

    pub fn run(&self, script: &str) -> Outcome {
        let output = assert_cmd::Command::from_std(self.command(script))
            .write_stdin("")
            .timeout(PATIENCE)
            .output()
            .unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status =
            output.status.code().unwrap_or_else(|| panic!("killed, or out of time: {script}"));
        Outcome { stdout: text(&output.stdout), stderr: text(&output.stderr), status }
    }

    /// The output of a command that must succeed in silence.
    pub fn output(&self, script: &str) -> String {
        let Outcome { stdout, stderr, status } = self.run(script);
        assert_eq!((status, stderr.as_str()), (0, ""), "{script}");
        stdout
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.folder.join(name), content).unwrap();
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
