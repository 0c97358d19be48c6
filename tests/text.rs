//! Users' text stays text: in a spreadsheet, on a terminal, in Markdown and in LaTeX.

use crate::pty::Pty;
use crate::shell::{Shell, lacks};

/// A shell with a table of birds, and one of games, that have these names.
fn with_names(names: &[&str]) -> Shell {
    let shell = Shell::new(".");
    let table = |titles: [&str; 3]| {
        let mut table = csv::Writer::from_writer(Vec::new());
        table.write_record(titles).unwrap();
        names.iter().for_each(|name| table.write_record([name, "0", "45"]).unwrap());
        table.into_inner().unwrap()
    };
    shell.write("birds", table(["name", "angle", "speed"]));
    shell.write("games", table(["Name", "Price", "Size"]));
    shell
}

const FORMULAS: [&str; 7] =
    ["=6*7", "+6*7", "@SUM(6*7)", "a,=6*7,b", "a;=6*7;b", "a\t=6*7\tb", "\"=6*7\""];

/// Each writes `=6*7` into a table, if it is given `--raw`.
const HOSTILE_TABLES: [&str; 12] = [
    "birds birds --samples 2 --planet Earth",
    "birds summary birds --planet Earth",
    "birds aim 1 birds --planet Earth",
    "birds list birds birds",
    "ca-run identify ./=6*7 =6*7",
    "ca-run census =6*7",
    "ca-run search --prefix =6*7, --soups 2",
    "ca-run rules Q.rule",
    "strategy --steps 2 games",
    "printf 'Name,Price,=6*7\\nGo,0,\"a\\n=6*7\"\\n' | strategy --steps 2",
    "sed 's/,0,/,free,/' games | strategy -q --steps 2 -o /dev/null --rejects /dev/stdout",
    "strategy --steps 2 games | strategy --steps 2",
];

fn with_formulas() -> Shell {
    let shell = with_names(&FORMULAS);
    shell.write("=6*7", "2o$2o!");
    shell.write(
        "Q.rule",
        "@RULE Q\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n@NAMES\n1 =6*7\n",
    );
    shell
}

#[test]
fn a_spreadsheet_computes_nothing_from_any_table() {
    if lacks(&["ssconvert"]) {
        return;
    }
    let shell = with_formulas();
    let has_computed = |command: &str| {
        let open =
            "LC_ALL=C.UTF-8 ssconvert -I Gnumeric_stf:stf_csvtab table.txt opened.csv 2>/dev/null";
        let cells =
            shell.output(&format!("{command} | cat >table.txt && {open} && cat opened.csv"));
        cells.split([',', '\n']).any(|cell| cell == "42")
    };
    assert!(has_computed("strategy --raw --steps 2 games"));
    for command in HOSTILE_TABLES {
        for format in ["tsv", "csv"] {
            assert!(!has_computed(&format!("{command} --to {format}")), "{command} {format}");
        }
    }
    assert!(!has_computed("strategy --steps 1 games"));
}

#[test]
fn no_cell_starts_a_formula_wherever_the_rows_are_split() {
    let shell = with_formulas();
    let has_formula = |command: &str| {
        let table = shell.output(command);
        let mut cells = table.split([',', ';', '\t', '\n']);
        cells.any(|cell| cell.trim_start_matches('"').starts_with(['=', '+', '@']))
    };
    for command in HOSTILE_TABLES {
        for format in ["tsv", "csv"] {
            assert!(!has_formula(&format!("{command} --to {format}")), "{command} {format}");
        }
        assert!(
            has_formula(&format!("{command} --raw")) || command.contains("| strategy --steps 2")
        );
    }
}

#[test]
fn a_mark_is_put_once_and_stays_out_of_other_formats() {
    let shell = with_formulas();
    let marked = shell.output("strategy --steps 1 games");
    assert_eq!(marked.matches('\'').count(), FORMULAS.len());
    assert_eq!(shell.output("strategy --steps 1 games | strategy --steps 1"), marked);
    for format in ["json", "markdown", "latex"] {
        for (first, second) in [
            ("strategy --steps 1 games", "strategy --steps 1"),
            ("ca-run census =6*7", "ca-run census"),
        ] {
            let table = shell.run(&format!("{first} | {second} --to {format}")).stdout;
            assert!(table.contains("=6") && !table.contains('\''), "{second}: {table}");
        }
    }
    let chart = shell.output("birds birds --planet Earth | birds plot --to text");
    assert!(chart.contains("=6*7") && !chart.contains('\''), "{chart}");
}

const HOSTILE_NAMES: [&str; 16] = [
    "#1 Mus",
    "Total",
    r"AC\DC\t\\",
    "\"Tower\"",
    "\"Open",
    "12\"",
    " a ",
    "a\tb",
    "a\nb",
    "a|b,c;d",
    "**a** $b$",
    "<br>&amp;",
    "=1+1",
    "---",
    r"\u{1b} a\|",
    "https://a.org/~a|b",
];

#[test]
fn every_table_is_read_back_with_the_same_names() {
    for first in 0..HOSTILE_NAMES.len() / 2 {
        let mut names = HOSTILE_NAMES;
        names.rotate_left(2 * first);
        let shell = with_names(&names);
        let json = "strategy --steps 1 --to json";
        let expected = shell.output(&format!("{json} games"));
        for format in ["tsv", "csv", "markdown"] {
            let again = shell.output(&format!("strategy --steps 1 games --to {format} | {json}"));
            assert_eq!(again, expected, "{format}");
        }
    }
    let shell = Shell::new(".");
    for name in HOSTILE_NAMES {
        shell.write("name", name);
        shell.write("planets", format!("name,gravity\n\"{}\",9\n", name.replace('"', "\"\"")));
        shell.write(&name.replace('/', ""), "2o$2o!");
        for (writer, reader) in [
            ("birds --speed 9 --angle 9,19 --planets planets", "birds plot --to svg"),
            (
                "birds summary --speed 9 --angle 9,19 --planets planets",
                "ca-run plot --x angle --y range --by planet --to svg",
            ),
            (
                "birds aim 1 --speed 9,19 --planets planets",
                "ca-run plot --x speed --y low_angle --by planet --to svg",
            ),
            (
                "ca-run identify -- \"$(tr -d / <name)\"",
                "ca-run plot --x period --y population --by file --to svg",
            ),
            ("ca-run search --soups 1 --prefix=\"$(cat name)\"", "ca-run census --to json"),
            ("ca-run census -- \"$(tr -d / <name)\"", "ca-run census --to json"),
        ] {
            let through = |format| {
                let writer = writer.replacen(" --", &format!(" --to {format} --"), 1);
                shell.run(&format!("{writer} | {reader}"))
            };
            let [tsv, csv, markdown] = ["tsv", "csv", "markdown"].map(through);
            assert_eq!(
                (tsv.status, &tsv.stdout),
                (0, &csv.stdout),
                "{name}: {writer}: {}",
                tsv.stderr
            );
            assert_eq!(tsv.stdout, markdown.stdout, "{name}: {writer}");
            if reader.contains("census") {
                assert_eq!(tsv.stdout, shell.output(&writer.replacen(" --", " --to json --", 1)));
            }
        }
    }
}

#[test]
fn no_control_character_of_a_name_reaches_a_terminal() {
    let name = r"a\033[2Jb\302\233c\007";
    let rule = format!(
        r"x = 1, y = 1, rule = Q\nA!\n@RULE Q\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@NAMES\n1 {name}\n"
    );
    let (birds, games) = (format!(r"{name}\t40\t45\n"), format!(r"Name,Price\n{name},0\n"));
    let pattern = format!(r"#C {name}\no!\n");
    for (input, command) in [
        (&birds, "birds --samples 2"),
        (&birds, "birds summary --to json"),
        (&birds, "birds plot --planet Earth"),
        (&birds, "birds plot --planet Earth --to svg"),
        (&games, "strategy --steps 1"),
        (&rule, "ca-run"),
        (&rule, "ca-run render --legend"),
        (&pattern, "ca-run convert --keep-comments --to grid"),
        (
            &format!(r"who\tgeneration\tpopulation\n{name}\t1\t5\nother\t2\t7\n"),
            "ca-run plot --by who",
        ),
    ] {
        let (shown, status) = Pty::start(&format!("printf '{input}' | {command}")).finish("");
        assert!(status == Some(0) && shown.contains("[2J"), "{command}: {shown:?}");
        assert!(!shown.contains("\x1b[2J") && !shown.contains(['\u{9b}', '\x07']), "{command}");
    }
}

#[test]
fn urls_survive_markdown_and_control_characters_do_not() {
    let links = ["https://a.org/~kim/a?x=1&y=2", "http://a.org/_a_|*b*", "https://a.org/plain"];
    let others =
        ["(https://a.org/~a).", "www.a.org/~a", "https://a.org/?a&amp;b", "https://a.org/a\tb"];
    let shell = with_names(&[&links[..], &others, &["a\x1b[2J\u{9b}"]].concat());
    let markdown = shell.output("strategy --steps 2 games --to markdown | tee table.md");
    assert!(!markdown.contains(|character: char| character.is_control() && character != '\n'));
    if lacks(&["cmark-gfm"]) {
        return;
    }
    let html = shell.output("cmark-gfm -e table -e autolink -e strikethrough table.md");
    let text = shell.output("cmark-gfm -e table -e autolink table.md | sed 's/<[^>]*>//g'");
    for name in links.iter().chain(&others) {
        assert!(text.lines().any(|line| line == name.replace('&', "&amp;")), "{name}\n{text}");
    }
    for link in links {
        assert!(html.contains(&format!(">{}</a>", link.replace('&', "&amp;"))), "{link}\n{html}");
    }
}

const TYPESET: &str = r"
    echo '\documentclass[12pt]{article}\begin{document}\input{table}\end{document}' >a.tex
    pdflatex -halt-on-error a.tex >/dev/null 2>&1 && pdftotext -layout a.pdf -";

#[test]
fn a_long_latex_table_has_all_its_rows_on_the_pages() {
    if lacks(&["pdflatex", "pdftotext"]) {
        return;
    }
    let fly = "birds --speed 90 --angle 30 --planet Earth --samples 141 --to latex -o table.tex";
    let text = Shell::new(".").output(&format!("{fly}{TYPESET}"));
    assert_eq!((text.matches("Earth").count(), text.matches("planet").count()), (141, 5));
}

#[test]
fn every_latin_letter_compiles_and_what_is_not_set_exactly_gets_a_note() {
    let exact = with_names(&["Gołąb Þórr Đorđe «ǎ» Cafe\u{301}"]);
    exact.output("birds list birds birds --to latex");
    for name in ["Nguyễn", "ħ", "Ἑρμῆς"] {
        let outcome = with_names(&[name, name]).run("birds list birds birds --to latex");
        assert!(outcome.stderr.lines().count() == 1 && outcome.stderr.contains("xelatex"));
    }
    if lacks(&["pdflatex", "pdftotext"]) {
        return;
    }
    let letters = Vec::from_iter(('\u{a1}'..'\u{370}').chain('\u{1e00}'..'\u{1f00}'));
    let names = Vec::from_iter(letters.chunks(20).map(String::from_iter));
    let shell = with_names(&Vec::from_iter(names.iter().map(String::as_str)));
    let text = shell.output(&format!("birds list birds birds -q --to latex -o table.tex{TYPESET}"));
    assert!(text.contains(&names.len().to_string()), "{text}");
}

#[test]
fn a_label_that_runs_from_right_to_left_gets_a_note_unless_it_is_in_svg() {
    let shell = with_names(&["שלום", "مرحبا"]);
    for command in ["birds plot birds", "sudoku generate | sudoku render --title שלום"] {
        for ending in ["png", "pdf"] {
            let said = shell.run(&format!("{command} -o a.{ending}")).stderr;
            assert!(said.contains("left to right"), "{command}: {said}");
        }
        shell.output(&format!("{command} -o a.svg"));
    }
}
