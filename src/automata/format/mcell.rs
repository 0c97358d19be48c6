//! Reads the files of Mirek's Cellebration, in which every line starts with a keyword.

use bstr::ByteSlice;

use super::runs::{Dialect, Runs};
use super::{Rules, keyword, starts_with};
use crate::automata::{Cells, Frame, RuleSpec, World};
use crate::text::{Fault, Input, excerpt};

pub const MARK: &str = "#MCell";

/// The families whose rules are written as Golly writes them.
const KNOWN_GAMES: [&str; 3] = ["life", "generations", "larger than life"];

#[derive(Default)]
struct Header {
    /// Each with its line.
    game: Option<(u64, String)>,
    rule: Option<(u64, String)>,
    golly_rule: Option<(u64, String)>,
    board: Option<(u64, String)>,
    wraps: bool,
}

pub fn read(input: &mut Input, rules: &Rules) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let header = Header::read(input)?;
    let (rule, world) = rules.or_default(header.spec(rules)?);
    let world = header.board()?.unwrap_or(world);
    let mut runs = Runs::new(Dialect::MCell, &rule, World::INFINITE, (0, 0));
    while let Some(line) = input.next_line()? {
        let indent = line.text.len() - line.text.trim_ascii_start().len();
        match &*keyword(line.text).0 {
            "#L" => drop(runs.read(line, indent + 2)?),
            "#MCELL" => {
                return Err(line.fault("an MCell file holds one pattern; run each by itself"));
            }
            "#RULE" | "#GOLLY" | "#GAME" | "#BOARD" | "#WRAP" => {
                return Err(line.fault("this must come before the #L lines"));
            }
            word if word.is_empty() || word.starts_with('#') => {}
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

/// Blank rows and columns in front of the pattern push it off centre, as they do in Golly, unless
/// that would push it out of the world.
fn centred(cells: Cells, world: World) -> Option<Cells> {
    let bounds = cells.bounds();
    let offset = |side: Option<i64>, length: i64| side.map_or(0, |side| (side + 1 - length) / 2);
    let (dx, dy) = (offset(world.width, bounds.width), offset(world.height, bounds.height));
    let fits = |&(dx, dy): &(i64, i64)| world.habitat().contains(bounds.translated(dx, dy));
    let (dx, dy) = [(dx, dy), (dx - bounds.left, dy - bounds.top)].into_iter().find(fits)?;
    Some(cells.into_translated(dx, dy))
}

impl Header {
    fn read(input: &mut Input) -> Result<Self, Fault> {
        let mut header = Self::default();
        while let Some(line) = input.peek_line()? {
            let (word, value) = keyword(line.text);
            let entry = Some((line.number, value.to_str_lossy().into_owned()));
            match &*word {
                "#GAME" => header.game = entry,
                "#RULE" => header.rule = header.rule.or(entry),
                "#GOLLY" => header.golly_rule = entry,
                "#BOARD" => header.board = entry,
                "#WRAP" if matches!(value, b"0" | b"1") => header.wraps = value == b"1",
                "#WRAP" => return Err(line.fault("#WRAP must be 0 or 1")),
                _ if word == "#L" || !line.is_blank() && !starts_with(word.as_bytes(), "#") => {
                    break;
                }
                _ => {}
            }
            input.next_line()?;
        }
        Ok(header)
    }

    fn spec(&self, rules: &Rules) -> Result<Option<RuleSpec>, Fault> {
        let is_unknown = |(_, game): &&(u64, String)| !KNOWN_GAMES.contains(&&*game.to_lowercase());
        if let (None, Some((line, game))) =
            (&self.golly_rule, self.game.as_ref().filter(is_unknown))
        {
            let cause = format!(
                "MCell's {} rules are not supported; name the rule with --rule",
                excerpt(game)
            );
            let rule = rules.instead(cause).map_err(|cause| Fault::at(*line, cause))?;
            return Ok(Some(RuleSpec { rule, world: None }));
        }
        let named = self.golly_rule.as_ref().or(self.rule.as_ref());
        named
            .map(|(line, text)| rules.spec(text).map_err(|cause| Fault::at(*line, cause)))
            .transpose()
    }

    fn board(&self) -> Result<Option<World>, Fault> {
        let Some((line, size)) = &self.board else { return Ok(None) };
        let topology =
            format!("{}{}", if self.wraps { 'T' } else { 'P' }, size.replace(['x', 'X'], ","));
        let malformed =
            |_| Fault::at(*line, format!("{} is not a size such as 100x100", excerpt(size)));
        World::from_topology(&topology).map(Some).map_err(malformed)
    }
}
