//! The completion scripts, in the shells that they are for.

use crate::pty::Pty;
use crate::shell::lacks;

/// What is typed before Tab, and what the line then ends with.
const CASES: [(&str, &str); 10] = [
    ("ca-run adap", "adaptivity"),
    ("ca-run plot --x-l", "--x-label"),
    ("ca-run stats --to mark", "markdown"),
    ("life analyze --gener", "--generations"),
    ("life glid", "glider.txt"),
    ("life glider.txt --until", "--until-stable"),
    ("sudoku explain --gra", "--grade"),
    ("sudoku check glid", "glider.txt"),
    ("birds plot --vac", "--vacuum"),
    ("strategy --any", "--any-genre"),
];

/// `start` runs the shell, and `load` gives it the script of `$tool`.
fn check(shell: &str, start: &str, load: &str) {
    let tools = "life ca-run sudoku birds strategy";
    let scripts = format!("for tool in {tools}; do $tool --completions {shell} >_$tool; done");
    let mut pty = Pty::start(&format!("touch glider.txt; {scripts}; exec {start}"));
    pty.expect(&format!("{load}; echo rea''dy\r"), "ready");
    for (number, (typed, completed)) in CASES.into_iter().enumerate() {
        let kept = typed.rsplit_once(' ').unwrap().0;
        pty.expect(&format!("{typed}\t"), &format!("{kept} {completed}"));
        // Ctrl-U empties the line.
        pty.expect(&format!("\x15echo case''{number}\r"), &format!("case{number}"));
    }
}

#[test]
fn bash() {
    check("bash", "bash --norc -i", "for script in _*; do source $script; done");
}

#[test]
fn zsh() {
    if !lacks(&["zsh"]) {
        check(
            "zsh",
            "zsh -f -i",
            "bindkey -e; fpath=($PWD $fpath); autoload compinit; compinit -u",
        );
    }
}

#[test]
fn fish() {
    if !lacks(&["fish"]) {
        let shell = crate::shell::Shell::new(".");
        shell.write("glider.txt", "");
        for (typed, completed) in CASES {
            let tool = typed.split(' ').next().unwrap();
            let script = format!("{tool} --completions fish | source; complete -C \"{typed}\"");
            let offers = shell.output(&format!("fish --no-config -c '{script}'"));
            assert!(offers.starts_with(completed), "{typed}: {offers}");
        }
    }
}
