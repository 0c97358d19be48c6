//! Runs the transcripts in the fixtures, the README, the guide and the man pages.
//! fixtures/README.md has the format. With `PIPELAB_REFRESH=1`, what the commands print replaces
//! what was expected.

use std::fs;
use std::path::Path;

use crate::shell::{OPTIONAL, Outcome, Shell, can_run, project};

/// How a kind of document sets a transcript apart from its prose.
struct Markup {
    opening: &'static str,
    closing: &'static str,
    /// Each character that needs an escape, and that escape.
    escapes: &'static [(&'static str, &'static str)],
    /// What goes before a line that starts with a dot.
    dot_guard: &'static str,
}

const MARKDOWN: Markup =
    Markup { opening: "```console", closing: "```", escapes: &[], dot_guard: "" };
const ROFF: Markup = Markup {
    opening: ".EX",
    closing: ".EE",
    escapes: &[("\\", r"\e"), ("-", r"\-"), ("'", r"\(aq"), ("^", r"\(ha")],
    dot_guard: r"\&",
};

impl Markup {
    fn escape(&self, line: &str) -> String {
        let guard = if line.starts_with('.') { self.dot_guard } else { "" };
        guard.to_owned()
            + &self
                .escapes
                .iter()
                .fold(line.to_owned(), |line, (plain, escape)| line.replace(plain, escape))
    }

    fn unescape(&self, line: &str) -> String {
        let line = line.strip_prefix(self.dot_guard).unwrap_or(line).to_owned();
        self.escapes.iter().rev().fold(line, |line, (plain, escape)| line.replace(escape, plain))
    }
}

fn transcribe(Outcome { stdout, stderr, status }: Outcome) -> Vec<String> {
    let mut lines: Vec<_> = stdout.split_terminator('\n').map(str::to_owned).collect();
    lines.extend(
        (!stdout.is_empty() && !stdout.ends_with('\n')).then(|| "[no line end]".to_owned()),
    );
    lines.extend(stderr.lines().map(|line| format!("[stderr] {line}")));
    lines.extend((status != 0).then(|| format!("[status {status}]")));
    lines
}

/// The optional programs that the commands of a transcript use.
fn optional_programs<'a>(transcript: impl Iterator<Item = &'a str>) -> Vec<&'static str> {
    let commands = transcript.filter(|line| line.starts_with(['$', '>']));
    let words: Vec<_> = commands.flat_map(|line| line.split([' ', '(', '|', ';'])).collect();
    OPTIONAL.into_iter().filter(|program| words.contains(program)).collect()
}

/// The document with the true outcome under each command, and a report on those that differ.
///
/// A transcript that needs a missing program is skipped whole, since its commands share files.
fn replay(document: &str, markup: &Markup, shell: &Shell) -> (String, Vec<String>) {
    let (mut replayed, mut reports) = (Vec::new(), Vec::new());
    let (mut lines, mut is_inside) = (document.lines().peekable(), false);
    while let Some(line) = lines.next() {
        replayed.push(line.to_owned());
        if line == markup.opening {
            let transcript = || lines.clone().take_while(|line| *line != markup.closing);
            let name = format!("the example '{}'", transcript().next().unwrap_or_default());
            is_inside = can_run(&markup.unescape(&name), &optional_programs(transcript()));
        }
        is_inside &= line != markup.closing;
        let Some(command) = line.strip_prefix("$ ").filter(|_| is_inside) else { continue };
        let mut script = markup.unescape(command);
        while let Some(more) = lines.next_if(|line| line.starts_with("> ") || *line == ">") {
            replayed.push(more.to_owned());
            script += &format!("\n{}", markup.unescape(more.get(2..).unwrap_or_default()));
        }
        let is_outcome = |line: &&str| !line.starts_with("$ ") && *line != markup.closing;
        let expected: Vec<_> = std::iter::from_fn(|| lines.next_if(is_outcome)).collect();
        let actual: Vec<_> =
            transcribe(shell.run(&script)).iter().map(|line| markup.escape(line)).collect();
        if actual != expected {
            reports.push(format!(
                "$ {script}\n--- expected\n{}\n--- actual\n{}",
                expected.join("\n"),
                actual.join("\n")
            ));
        }
        replayed.extend(actual);
    }
    (replayed.join("\n") + "\n", reports)
}

/// Checks the documents in a folder of the project whose extension is one of `extensions`.
fn check(folder: &str, extensions: &[&str], markup: &Markup) {
    let paths = fs::read_dir(project().join(folder)).unwrap().map(|entry| entry.unwrap().path());
    let is_document = |path: &Path| {
        extensions.iter().any(|wanted| path.extension().is_some_and(|ending| ending == *wanted))
    };
    let mut failures = Vec::new();
    let mut has_commands = false;
    for path in paths.filter(|path| is_document(path)) {
        let document = fs::read_to_string(&path).unwrap();
        has_commands |= document.contains(&format!("{}\n$ ", markup.opening));
        let shell = Shell::new(if folder.starts_with("fixtures") { folder } else { "." });
        let (replayed, reports) = replay(&document, markup, &shell);
        if std::env::var_os("PIPELAB_REFRESH").is_some() {
            fs::write(&path, replayed).unwrap();
        } else {
            failures.extend(reports.iter().map(|report| format!("{}:\n{report}", path.display())));
        }
    }
    assert!(has_commands, "no transcripts in {folder}");
    assert!(
        failures.is_empty(),
        "{}\n\nIf the change is meant: make refresh",
        failures.join("\n\n")
    );
}

macro_rules! fixtures {
    ($($test:ident: $folder:literal),*) => {$(
        #[test]
        fn $test() {
            check(concat!("fixtures/", $folder), &["md"], &MARKDOWN);
        }
    )*};
}

fixtures!(life: "life", ca_run: "ca-run", sudoku: "sudoku", birds: "birds", strategy: "strategy");

#[test]
fn readme() {
    check(".", &["md"], &MARKDOWN);
}

#[test]
fn guide() {
    check("docs", &["md"], &MARKDOWN);
}

#[test]
fn man_pages() {
    check("man", &["1", "5", "7"], &ROFF);
}

#[test]
fn a_wrong_output_error_or_status_is_reported() {
    let right = "```console\n$ echo a; echo b >&2\n> exit 3\na\n[stderr] b\n[status 3]\n```\n";
    let shell = Shell::new(".");
    assert_eq!(replay(right, &MARKDOWN, &shell), (right.to_owned(), vec![]));
    for (from, to) in [("\na\n", "\nc\n"), ("[stderr] b\n", ""), ("status 3", "status 1")] {
        let (replayed, reports) = replay(&right.replace(from, to), &MARKDOWN, &shell);
        assert_eq!((replayed.as_str(), reports.len()), (right, 1));
    }
}

#[test]
fn an_optional_program_is_found_in_any_command_of_a_transcript() {
    let transcript = "$ seq 3 >numbers\nmake\n$ cat numbers |\n>   parallel echo\n$ ls parallels";
    assert_eq!(optional_programs(transcript.lines()), ["parallel"]);
}
