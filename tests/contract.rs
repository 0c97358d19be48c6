//! What every tool does, checked for each of the five.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::shell::{Outcome, Shell};

struct Tool {
    name: &'static str,
    /// Prints a valid input.
    sample: &'static str,
    /// A pipeline that ends in the tool and would print without end.
    endless: &'static str,
    /// An input whose second line is wrong.
    malformed: &'static str,
}

const TOOLS: [Tool; 5] = [
    Tool {
        name: "life",
        sample: "life random --alive █",
        endless: "life random | life -n inf",
        malformed: "x..\n.?.\n",
    },
    Tool {
        name: "ca-run",
        sample: "ca-run random",
        endless: "ca-run random | ca-run -n inf",
        malformed: "x = 1, y = 1\n?!\n",
    },
    Tool {
        name: "sudoku",
        sample: "sudoku generate -n 3",
        endless: "(yes $(sudoku generate --to line) 2>&- || true) | sudoku",
        malformed: "1234\n12\n",
    },
    Tool {
        name: "birds",
        sample: "birds example birds; echo 'Ἑρμῆς,40,45'",
        endless: "(yes Hen,40,45 2>&- || true) | birds",
        malformed: "Hen,40,45\nOwl,fast,45\n",
    },
    Tool {
        name: "strategy",
        sample: "cat fixtures/strategy/dirty.csv",
        endless: "(cat fixtures/strategy/six.csv; yes Go,4,0,Me,1,Games,1/1/2011 2>&- || true) | strategy",
        malformed: "Name,Rating,Price,Developer,Genres,Original Release Date\nGo,4,free,Me,Games,1/1/2011\n",
    },
];

/// Runs `check` for each tool, in a folder with its sample in `good` and the other input in `bad`.
fn for_each_tool(check: impl Fn(&Shell, &str, &Tool)) {
    for tool in &TOOLS {
        let shell = Shell::new(".");
        shell.write("good", shell.output(tool.sample));
        shell.write("bad", tool.malformed);
        check(&shell, tool.name, tool);
    }
}

#[track_caller]
fn assert_trouble(shell: &Shell, script: &str, beginning: &str) {
    let Outcome { stderr, status, .. } = shell.run(script);
    assert_eq!((status, stderr.lines().count()), (2, 1), "{script}: {stderr}");
    assert!(stderr.starts_with(beginning), "{script}: {stderr}");
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn a_reader_that_leaves_ends_the_run_quietly() {
    for_each_tool(|shell, _, tool| {
        assert_eq!(shell.output(&format!("{} | head -1", tool.endless)).lines().count(), 1);
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_trouble() {
    for_each_tool(|shell, name, tool| {
        let message = format!("{name}: stdout: cannot write: no space");
        for arguments in ["good", "--help", "--version", "--completions bash"] {
            assert_trouble(shell, &format!("{name} {arguments} >/dev/full"), &message);
        }
        assert_trouble(shell, &format!("{} >/dev/full", tool.endless), &message);
        assert_trouble(
            shell,
            &format!("{name} good -o /dev/full"),
            &format!("{name}: /dev/full: "),
        );
    });
}

#[test]
fn malformed_input_is_named_by_file_and_line() {
    for_each_tool(|shell, name, _| {
        assert_trouble(shell, &format!("{name} bad"), &format!("{name}: bad:2:"));
        assert_trouble(shell, &format!("{name} - <bad"), &format!("{name}: stdin:2:"));
    });
}

#[test]
fn what_is_no_input_is_trouble() {
    for_each_tool(|shell, name, _| {
        let whole = gzip(shell.output("cat good").as_bytes());
        shell.write("cut.gz", &whole[..whole.len() - 5]);
        shell.write("blank", "\n \n");
        for file in ["/dev/null", "blank", "/dev/zero", "fixtures", "absent", "cut.gz"] {
            assert_trouble(shell, &format!("{name} {file}"), &format!("{name}: {file}:"));
        }
        let endless_line = format!("(tr '\\0' 1 </dev/zero 2>&- || true) | {name}");
        assert_trouble(shell, &endless_line, &format!("{name}: stdin:1: the line is longer"));
        assert_trouble(shell, &format!("{name} $'a\\nb\\e'"), &format!("{name}: a\\nb\\u{{1b}}: "));
    });
}

#[test]
fn usage_errors_are_one_line() {
    for_each_tool(|shell, name, _| {
        assert_trouble(
            shell,
            &format!("{name} --frobnicate"),
            &format!("{name}: unexpected argument"),
        );
        assert_trouble(shell, &format!("{name} -j 0 good"), &format!("{name}: invalid value '0'"));
        assert_trouble(
            shell,
            &format!("PIPELAB_SIMD=mmx {name} good"),
            &format!("{name}: PIPELAB_SIMD"),
        );
    });
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    for_each_tool(|shell, name, _| {
        let listing = shell.output("echo old >out; ls -A");
        assert_trouble(shell, &format!("{name} bad -o out"), name);
        assert_trouble(shell, &format!("{name} bad -o new"), name);
        assert_eq!(shell.output("cat out; ls -A"), format!("old\n{listing}"));
    });
}

#[test]
fn an_output_file_may_be_the_input_a_link_or_a_fifo() {
    for_each_tool(|shell, name, _| {
        let expected = shell.output(&format!("{name} good"));
        let fifo = format!("mkfifo fifo; {name} good -o fifo & cat fifo; wait $!; test -p fifo");
        assert_eq!(shell.output(&fifo), expected);
        let appended = format!("echo first >log; {name} good -o /dev/stdout >>log; cat log");
        assert_eq!(shell.output(&appended), format!("first\n{expected}"));
        let fresh = format!("umask 027; {name} good -o fresh; ls -l fresh | cut -c1-10");
        assert_eq!(shell.output(&fresh), "-rw-r-----\n");
        let in_place = format!(
            "chmod 604 good; ln -s good link; {name} good -o link; test -L link && cat good"
        );
        assert_eq!(shell.output(&in_place), expected);
        assert_eq!(shell.output("ls -l good | cut -c1-10"), "-rw----r--\n");
    });
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    for_each_tool(|shell, name, _| {
        let text = shell.output("cat good");
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let utf16 =
            |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
        let (first, second) = text.as_bytes().split_at(text.len() / 2);
        let variants = [
            ("CRLF", text.replace('\n', "\r\n").into_bytes()),
            ("CR", text.replace('\n', "\r").into()),
            ("a byte-order mark", format!("\u{feff}{text}").into()),
            ("no final newline", text.trim_end().into()),
            ("blank lines", format!("\n\n{text}\n\n").into()),
            ("trailing spaces", text.replace('\n', "  \n").into()),
            ("UTF-16LE", utf16(u16::to_le_bytes)),
            ("UTF-16BE", utf16(u16::to_be_bytes)),
            ("gzip in two members", [gzip(first), gzip(second)].concat()),
            ("gzipped UTF-16", gzip(&utf16(u16::to_le_bytes))),
        ];
        let expected = shell.output(&format!("{name} good"));
        for (way, bytes) in variants {
            shell.write("variant", bytes);
            assert_eq!(shell.output(&format!("{name} variant")), expected, "{name}, {way}");
            assert_eq!(
                shell.output(&format!("cat variant | {name}")),
                expected,
                "{name}, {way}, piped"
            );
        }
    });
}

#[test]
fn threads_and_instruction_sets_change_nothing() {
    let shell = Shell::new(".");
    for script in [
        "life random --size 200x70 | life -n 50 -j $J",
        "ca-run random --rule B36/S125 | ca-run -n 50 -j $J",
        "sudoku generate -n 600 -j $J --to line | tr 1 . | sudoku -j $J",
        "birds example birds | birds --samples 999 -j $J",
        "for i in $(seq 2000); do echo fixtures/strategy/dirty.csv; done | xargs cat | strategy -j $J",
    ] {
        let run = |level, threads| {
            shell.output(&format!("export PIPELAB_SIMD={level} J={threads}; {script}"))
        };
        let expected = run("baseline", 1);
        assert!(
            expected.len() > 10_000 && run("avx2", 2) == expected && run("avx512", 5) == expected,
            "{script}"
        );
    }
}

#[test]
fn each_tool_has_a_version_and_completions() {
    for_each_tool(|shell, name, _| {
        assert_eq!(
            shell.output(&format!("{name} --version")),
            format!("{name} {}\n", env!("CARGO_PKG_VERSION"))
        );
        for language in ["zsh", "fish"] {
            assert!(shell.output(&format!("{name} --completions {language}")).contains("quiet"));
        }
        let complete = format!(
            "source <({name} --completions bash); COMP_WORDS=({name} --qui); COMP_CWORD=1
             function=$(complete -p {name} | sed 's/.*-F \\([^ ]*\\).*/\\1/')
             $function {name} --qui {name}; echo $COMPREPLY"
        );
        assert_eq!(shell.output(&complete), "--quiet\n", "{name}");
    });
}

#[test]
fn a_file_is_not_read_while_it_is_appended_to() {
    for_each_tool(|shell, name, _| {
        let before = shell.output("cat good");
        assert_trouble(
            shell,
            &format!("{name} good >>good"),
            &format!("{name}: good: the input is also"),
        );
        assert_trouble(
            shell,
            &format!("{name} <good >>good"),
            &format!("{name}: stdin: the input is also"),
        );
        assert_eq!(shell.output("cat good"), before);
    });
}

#[test]
fn a_name_that_promises_another_format_gets_a_note() {
    for_each_tool(|shell, name, _| {
        let Outcome { stderr, status, .. } = shell.run(&format!("{name} good -o out.XLSX"));
        assert_eq!(
            (status, stderr),
            (0, format!("{name}: out.XLSX will not be a real .xlsx file; {name} writes none\n"))
        );
        shell.output(&format!("{name} good -o out.txt && cmp out.txt out.XLSX"));
    });
}
