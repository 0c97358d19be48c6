//! Reads the files of Mirek's Cellebration (MCell), in which every line starts with a keyword.
//! `#GAME`, `#RULE`, `#BOARD` and `#WRAP` give the rule and the world, and `#L` lines hold the
//! cells as runs.

use bstr::ByteSlice;

use super::comments::Collector;
use super::runs::{Dialect, Runs};
use super::{Rules, after, directive};
use crate::automata::Remedy;
use crate::automata::frame::Frame;
use crate::automata::rule::RuleSpec;
use crate::automata::world::{Cells, Topology};
use crate::text::{Fault, Input, Line, excerpt, fault};

pub const MARK: &str = "#MCell";

/// The families whose rules are written as Golly writes them.
const KNOWN_GAMES: [&str; 3] = ["life", "generations", "larger than life"];

/// The rule tables by which MCell's own collection defines rules that we know, each with our name
/// for the rule.
const TABLES: [(&str, &str); 2] = [
    (
        "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3",
        "WireWorld",
    ),
    ("1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1", "Life"),
];

#[derive(Default)]
struct Header {
    /// Each of these values comes with the number of its line.
    game: Option<(u64, String)>,
    rule: Option<(u64, String)>,
    golly_rule: Option<(u64, String)>,
    board: Option<(u64, String)>,
    wraps: bool,
}

pub fn read(
    input: &mut Input,
    rules: &Rules,
    comments: &mut Collector,
) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let header = Header::read(input, comments)?;
    let (rule, world) = rules.or_default(header.spec(rules)?);
    let world = header.board()?.unwrap_or(world);
    let mut runs = Runs::new(Dialect::MCell, &rule, Topology::INFINITE, (0, 0));
    while let Some(line) = input.next_line()? {
        let indent = line.text.len() - line.text.trim_ascii_start().len();
        match keyword(line.text).0 {
            "#L" => drop(runs.read(line, indent + 2)?),
            "#MCELL" => {
                return Err(line.fault("an MCell file holds one pattern; run each by itself"));
            }
            "#RULE" | "#GOLLY" | "#GAME" | "#BOARD" | "#WRAP" => {
                return Err(line.fault("this must come before the #L lines"));
            }
            "#" => read_remark(line, comments)?,
            _ => return Err(line.fault("expected a line that starts with a keyword, such as #L")),
        }
    }
    if runs.is_cut() {
        return Err(Fault::at(input.lines_read(), super::CUT));
    }
    let cells = runs.into_cells(input.lines_read())?;
    let cells = centred(cells, world).ok_or_else(|| Fault::at(start, world.escape()))?;
    Ok((start, Frame { cells: cells.into(), ..Frame::empty(rule.clone(), world) }))
}

/// Only `#D` is prose. The other keywords are settings of the program.
fn read_remark(line: Line, comments: &mut Collector) -> Result<(), Fault> {
    directive::refuse_position(line, "an MCell file")?;
    match after(line.text.trim_ascii(), "#D") {
        Some([] | [b' ' | b'\t', ..]) => comments.add(line),
        _ if line.is_blank() => Ok(()),
        _ => {
            comments.monitor.pass_over(line.number, "this setting");
            Ok(())
        }
    }
}

/// The keyword that a line starts with, and its value, with or without a space between. The keyword
/// is `#` for any other comment or a blank line, and empty for a line without a `#`.
fn keyword(text: &[u8]) -> (&'static str, &[u8]) {
    const KEYWORDS: [&str; 7] = ["#MCELL", "#GAME", "#RULE", "#GOLLY", "#BOARD", "#WRAP", "#L"];
    let text = text.trim_ascii();
    let known = KEYWORDS.into_iter().find_map(|word| Some((word, after(text, word)?.trim_ascii())));
    known.unwrap_or((if matches!(text, [] | [b'#', ..]) { "#" } else { "" }, text))
}

/// Our spelling of a rule that MCell calls `rule`, in the family `game`.
fn translate(game: &str, rule: &str, rules: &Rules) -> Option<String> {
    let digits = |offset: u8| {
        let counts = rule.bytes().filter_map(|digit| digit.checked_sub(b'0' + offset));
        counts.filter(|&count| count <= 8).map(|count| char::from(b'0' + count)).collect::<String>()
    };
    match game {
        _ if !rule.contains(|c: char| c == '/' || c.is_ascii_digit())
            && let Some(name) = rules.spelling(rule) =>
        {
            Some(name)
        }
        _ if KNOWN_GAMES.contains(&game) => Some(rule.to_owned()),
        "rules table" => {
            TABLES.iter().find(|&&(table, _)| table == rule).map(|&(_, name)| name.to_owned())
        }
        // A vote counts the cell itself among its neighbours.
        "vote for life" if rule.bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(format!("B{}/S{}", digits(0), digits(1)))
        }
        _ => None,
    }
}

/// Centres a pattern in a bounded world. Blank rows and columns in front of it push it off centre,
/// as they do in Golly, unless that would push it out of the world.
fn centred(cells: Cells, world: Topology) -> Option<Cells> {
    let bounds = cells.bounds();
    let offset = |side: Option<i64>, length: i64| side.map_or(0, |side| (side + 1 - length) / 2);
    let (dx, dy) = (offset(world.width, bounds.width), offset(world.height, bounds.height));
    let fits = |&(dx, dy): &(i64, i64)| world.habitat().contains(bounds.translated(dx, dy));
    let (dx, dy) = [(dx, dy), (dx - bounds.left, dy - bounds.top)].into_iter().find(fits)?;
    Some(cells.into_translated(dx, dy))
}

impl Header {
    fn read(input: &mut Input, comments: &mut Collector) -> Result<Self, Fault> {
        let mut header = Self::default();
        while let Some(line) = input.peek_line()? {
            let (word, value) = keyword(line.text);
            let entry = Some((line.number, value.to_str_lossy().into_owned()));
            match word {
                "#GAME" => header.game = entry,
                "#RULE" => {
                    // A long table goes on over several lines.
                    let (_, text) = header.rule.get_or_insert((line.number, String::new()));
                    if text.is_empty() || text.ends_with(',') {
                        *text += &value.to_str_lossy();
                    }
                }
                "#GOLLY" => header.golly_rule = entry,
                "#BOARD" => header.board = entry,
                "#WRAP" if matches!(value, b"0" | b"1") => header.wraps = value == b"1",
                "#WRAP" => return Err(line.fault("#WRAP must be 0 or 1")),
                "#MCELL" => {}
                "#L" | "" => break,
                _ => read_remark(line, comments)?,
            }
            input.next_line()?;
        }
        Ok(header)
    }

    fn spec(&self, rules: &Rules) -> Result<Option<RuleSpec>, Fault> {
        let (game_line, game) =
            self.game.as_ref().map_or((0, "Life"), |(line, game)| (*line, game));
        let translated = |(line, rule): &(u64, String)| {
            Some((*line, translate(&game.to_lowercase(), rule, rules)?))
        };
        match self.golly_rule.clone().or_else(|| self.rule.as_ref().and_then(translated)) {
            Some((line, text)) => {
                rules.spec(&text).map(Some).map_err(|cause| Fault::at(line, cause))
            }
            None if game.eq_ignore_ascii_case("life") => Ok(None),
            None => {
                let cause = match KNOWN_GAMES.contains(&&*game.to_lowercase()) {
                    true => fault!("no #RULE says which rule of {} this is", excerpt(game)),
                    false => fault!("MCell's {} rules are not supported", excerpt(game)),
                };
                let cause = cause.with(Remedy::ChooseRule);
                let rule = rules.instead(cause).map_err(|cause| Fault::at(game_line, cause))?;
                Ok(Some(RuleSpec { rule, world: None }))
            }
        }
    }

    fn board(&self) -> Result<Option<Topology>, Fault> {
        let Some((line, size)) = &self.board else { return Ok(None) };
        let topology =
            format!("{}{}", if self.wraps { 'T' } else { 'P' }, size.replace(['x', 'X'], ","));
        let malformed =
            |_| Fault::at(*line, format!("{} is not a size such as 100x100", excerpt(size)));
        Topology::parse(&topology).map(Some).map_err(malformed)
    }
}
