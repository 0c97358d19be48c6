//! Reads run-length encoded patterns, and streams of extended RLE frames.

use bstr::ByteSlice;

use super::grid_header;
use super::{pairs, point, starts_with};
use crate::automata::cells::FARTHEST;
use crate::automata::{Cells, Edge, Frame, Generation, Rect, Rule, RuleSpec, World};
use crate::text::{Fault, Input, Line, console, excerpt};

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
        if !line.terminated
            && !line.text.is_empty()
            && line.text.len() > 2
            && b"#CXRLE".starts_with(line.text)
        {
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

const CUT: &str = "the pattern stops before its end; is the stream cut short?";

/// A frame and the line where it begins.
pub fn read(input: &mut Input) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let preamble = Preamble::read(input)?;
    let world = preamble.world().map_err(|cause| Fault::at(start, cause))?;
    let (left, top) = preamble.top_left(world);
    let mut body = Body {
        world,
        habitat: world.habitat(),
        left,
        x: left,
        y: top,
        count: None,
        cells: Cells::default(),
    };
    let (mut is_closed, mut is_blank) = (false, true);
    while !is_closed && let Some(line) = input.next_line()? {
        if starts_frame(line.text) {
            return Err(line.fault("a frame begins here, but the one before it has no '!'"));
        }
        if !line.is_blank() && !line.text.trim_ascii_start().starts_with(b"#") {
            is_blank = false;
            is_closed = body.read(line)?;
        }
    }
    let promises_cells = preamble.size.is_none_or(|(width, height)| width > 0 && height > 0);
    if !is_closed && (preamble.is_extended || body.count.is_some() || is_blank && promises_cells) {
        return Err(Fault::at(input.lines_read(), CUT));
    }
    let drawn = (world == World::INFINITE && preamble.position.is_none()).then(|| {
        let (bounds, (width, height)) = (body.cells.bounds(), preamble.size.unwrap_or_default());
        Rect::at_origin(width.max(bounds.right()), height.max(bounds.bottom()))
    });
    let rule = preamble.rule.map_or(Rule::LIFE, |spec| spec.rule);
    Ok((
        start,
        Frame {
            generation: preamble.generation,
            cells: body.cells,
            drawn,
            ..Frame::empty(rule, world)
        },
    ))
}

/// The comments and the header line.
#[derive(Default)]
struct Preamble {
    is_extended: bool,
    position: Option<(i64, i64)>,
    generation: Generation,
    has_border: bool,
    size: Option<(i64, i64)>,
    rule: Option<RuleSpec>,
}

impl Preamble {
    fn read(input: &mut Input) -> Result<Self, Fault> {
        let mut preamble = Self::default();
        while preamble.size.is_none()
            && let Some(line) = input.peek_line()?
        {
            let text = line.text.trim_ascii();
            let read = if is_header(text) {
                preamble.read_header(&text.to_str_lossy())
            } else if text.starts_with(b"#") || text.is_empty() {
                preamble.read_comment(&text.to_str_lossy())
            } else {
                break;
            };
            read.map_err(|cause| line.fault(cause))?;
            input.next_line()?;
        }
        Ok(preamble)
    }

    fn read_comment(&mut self, text: &str) -> Result<(), String> {
        if starts_frame(text.as_bytes()) {
            self.is_extended = true;
            for (key, value) in pairs(text) {
                let bad = |what| format!("{} is not {what}", excerpt(value));
                match key.as_str() {
                    "pos" => {
                        self.position =
                            Some(point(value).ok_or_else(|| bad("a position X,Y within 2^60"))?)
                    }
                    "gen" => {
                        self.generation =
                            value.parse().map_err(|_| bad("a generation below 2^128"))?
                    }
                    _ => {}
                }
            }
        } else if let Some(rule) = text.strip_prefix("#r ") {
            self.rule = Some(rule.parse()?);
        } else if self.is_extended && text.eq_ignore_ascii_case("#C edge=border") {
            self.has_border = true;
        }
        Ok(())
    }

    fn read_header(&mut self, text: &str) -> Result<(), String> {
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
            self.rule = Some(rule.parse()?);
        }
        Ok(())
    }

    fn world(&self) -> Result<World, String> {
        match self.rule.as_ref().and_then(|spec| spec.world).unwrap_or(World::INFINITE) {
            world if !self.has_border => Ok(world),
            world @ World { edge: Edge::Plane, width: Some(_), height: Some(_) } => {
                Ok(World { edge: Edge::Border, ..world })
            }
            _ => Err("edge=border needs a rule that ends in :Pw,h".into()),
        }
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

/// The runs read so far.
struct Body {
    world: World,
    habitat: Rect,
    left: i64,
    x: i64,
    y: i64,
    /// A count that has yet to meet its letter, perhaps on the next line.
    count: Option<i64>,
    cells: Cells,
}

impl Body {
    /// True at the closing `!`.
    fn read(&mut self, line: Line) -> Result<bool, Fault> {
        let too_far =
            |offset| line.fault_at(offset, "the pattern reaches further than 2^60 from the origin");
        for (offset, &byte) in line.text.iter().enumerate() {
            if byte.is_ascii_digit() {
                let count = self.count.unwrap_or(0);
                if count >= FARTHEST / 10 {
                    return Err(too_far(offset));
                }
                self.count = Some(count * 10 + i64::from(byte - b'0'));
                continue;
            }
            let length = self.count.unwrap_or(1).max(1);
            match byte {
                b'b' | b'.' => self.x += length,
                b'o' | b'A' => {
                    let Self { x, y, habitat, .. } = *self;
                    if x < habitat.left
                        || x + length > habitat.right()
                        || y < habitat.top
                        || y >= habitat.bottom()
                    {
                        return Err(line
                            .fault_at(offset, format!("a live cell lies outside {}", self.world)));
                    }
                    self.cells.push_run(x, y, length).map_err(|error| error.at(line.number))?;
                    self.x += length;
                }
                b'$' => (self.x, self.y) = (self.left, self.y + length),
                b'!' => return Ok(true),
                b' ' | b'\t' => continue,
                _ => {
                    let found = excerpt(String::from_iter(line.text[offset..].chars().take(1)));
                    let cause = format!(
                        "{found} is not in the RLE of a two-state rule, which has b, o, $ and !"
                    );
                    return Err(line.fault_at(offset, cause));
                }
            }
            self.count = None;
            if self.x.max(self.y) > 2 * FARTHEST {
                return Err(too_far(offset));
            }
        }
        Ok(false)
    }
}
