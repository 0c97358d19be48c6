//! Reads run-length encoded patterns, and streams of extended RLE frames.

use bstr::ByteSlice;

use super::notes::{self, Notes};
use super::runs::{Dialect, Runs};
use super::{CUT, Rules, grid_header, lif, macrocell_reader, mcell, pairs, point, starts_with};
use crate::automata::cells::FARTHEST;
use crate::automata::{Frame, Generation, Rect, RuleSpec, World};
use crate::text::{Fault, Input, console, excerpt};

pub fn starts_frame(text: &[u8]) -> bool {
    starts_with(text.trim_ascii_start(), "#CXRLE")
}

/// Whether a line starts like `x = 3, y = 3`.
pub fn is_header(text: &[u8]) -> bool {
    let text = text.trim_ascii_start();
    starts_with(text, "x") && text[1..].trim_ascii_start().starts_with(b"=")
}

/// Skips the comment that follows a pattern. False if no frame comes after it.
pub fn find_next(input: &mut Input) -> Result<bool, Fault> {
    while let Some(line) = input.peek_line()? {
        if starts_frame(line.text) {
            return Ok(true);
        }
        if grid_header::Header::is_in(line.text) {
            return Err(line.fault("a grid follows RLE; a stream must keep to one format"));
        }
        if lif::is_mark(line.text)
            || [macrocell_reader::MARK, mcell::MARK].iter().any(|it| starts_with(line.text, it))
        {
            return Err(line.fault("another format follows RLE; a stream must keep to one"));
        }
        if !line.terminated && line.text.len() > 2 && b"#CXRLE".starts_with(line.text) {
            return Err(line.fault(CUT));
        }
        if is_header(line.text) {
            let warning =
                line.fault("this pattern is ignored: only a #CXRLE line starts another frame");
            console::note(warning.of_file(input.name()));
        }
        input.next_line()?;
    }
    Ok(false)
}

/// A frame and the line where it begins.
pub fn read(input: &mut Input, rules: &Rules) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let preamble = Preamble::read(input, rules)?;
    let (rule, world) = rules.or_default(preamble.rule.clone());
    let world = preamble.notes.world(world).map_err(|cause| Fault::at(start, cause))?;
    let mut body = Runs::new(Dialect::Rle, &rule, world, preamble.top_left(world));
    let (mut is_closed, mut is_blank) = (false, true);
    while !is_closed && let Some(line) = input.next_line()? {
        if starts_frame(line.text) {
            return Err(line.fault("a frame begins here, but the one before it has no '!'"));
        }
        if !line.is_blank() && !line.text.trim_ascii_start().starts_with(b"#") {
            is_blank = false;
            is_closed = body.read(line, 0)?;
        }
    }
    let promises_cells = preamble.size.is_none_or(|(width, height)| width > 0 && height > 0);
    if !is_closed && (preamble.is_extended || body.is_cut() || is_blank && promises_cells) {
        return Err(Fault::at(input.lines_read(), CUT));
    }
    let cells = body.into_cells(input.lines_read())?;
    let drawn = (world == World::INFINITE && preamble.position.is_none()).then(|| {
        let (bounds, (width, height)) = (cells.bounds(), preamble.size.unwrap_or_default());
        Rect::at_origin(width.max(bounds.right()), height.max(bounds.bottom()))
    });
    let (generation, cells) = (preamble.generation, cells.into());
    Ok((
        start,
        Frame { generation, seed: preamble.notes.seed, cells, drawn, ..Frame::empty(rule, world) },
    ))
}

/// The comments and the header line.
#[derive(Default)]
struct Preamble {
    is_extended: bool,
    position: Option<(i64, i64)>,
    generation: Generation,
    notes: Notes,
    size: Option<(i64, i64)>,
    rule: Option<RuleSpec>,
}

impl Preamble {
    fn read(input: &mut Input, rules: &Rules) -> Result<Self, Fault> {
        let mut preamble = Self::default();
        while preamble.size.is_none()
            && let Some(line) = input.peek_line()?
        {
            let text = line.text.trim_ascii();
            let read = if is_header(text) {
                preamble.read_header(&text.to_str_lossy(), rules)
            } else if text.starts_with(b"#") || text.is_empty() {
                preamble.read_comment(&text.to_str_lossy(), rules)
            } else {
                break;
            };
            read.map_err(|cause| line.fault(cause))?;
            input.next_line()?;
        }
        Ok(preamble)
    }

    fn read_comment(&mut self, text: &str, rules: &Rules) -> Result<(), String> {
        if starts_frame(text.as_bytes()) {
            self.is_extended = true;
            for (key, value) in pairs(text) {
                let bad = |what| format!("{} is not {what}", excerpt(value));
                match key.as_str() {
                    "pos" => {
                        self.position =
                            Some(point(value).ok_or_else(|| bad("a position X,Y within 2^60"))?)
                    }
                    "gen" => self.generation = notes::generation(value)?,
                    _ => {}
                }
            }
        } else if let Some(rule) = text.strip_prefix("#r ") {
            self.rule = Some(rules.spec(rule)?);
        } else if self.is_extended && starts_with(text.as_bytes(), "#C ") {
            self.notes.read(&text[3..])?;
        }
        Ok(())
    }

    fn read_header(&mut self, text: &str, rules: &Rules) -> Result<(), String> {
        let malformed =
            || format!("{} is not a header such as 'x = 3, y = 3, rule = B3/S23'", excerpt(text));
        let mut fields = text.splitn(3, ',').filter(|field| !field.trim().is_empty());
        let mut value_of = |name: &str| match fields.next().map(|field| field.split_once('=')) {
            None => Ok(None),
            Some(Some((key, value))) if key.trim().eq_ignore_ascii_case(name) => {
                Ok(Some(value.trim()))
            }
            Some(_) => Err(malformed()),
        };
        let side =
            |value: Option<&str>| value?.parse().ok().filter(|side| (0..=FARTHEST).contains(side));
        self.size = Some(side(value_of("x")?).zip(side(value_of("y")?)).ok_or_else(malformed)?);
        if let Some(rule) = value_of("rule")? {
            self.rule = Some(rules.spec(rule.trim_end_matches(','))?);
        }
        Ok(())
    }

    /// Where the first row starts, in the coordinates of `world`.
    fn top_left(&self, world: World) -> (i64, i64) {
        let (x, y) = match (self.position, self.size) {
            (Some(position), _) => position,
            (None, Some((width @ 1.., height @ 1..))) if world != World::INFINITE => {
                (-(width / 2), -(height / 2))
            }
            (None, _) => world.corner(),
        };
        (x - world.corner().0, y - world.corner().1)
    }
}
