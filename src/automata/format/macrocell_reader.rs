//! Reads Golly's macrocell files, which hold a quadtree with a line for each node. Nodes are
//! numbered from 1 in the order of their lines, 0 is the empty node, and the last node is the root:
//!
//! ```text
//! [M2]
//! #R B3/S23
//! .*$..*$***$      node 1: a leaf of 8x8 cells, drawn row by row
//! 4 0 0 0 1        node 2: a square of side 2^4, whose quarters are nw, ne, sw and se
//! ```
//!
//! A file with more than two states has no drawn leaves. Its nodes go down to level 1, whose
//! quarters are states.

use bstr::ByteSlice;

use super::comments::Collector;
use super::directive::{self, RuleLines};
use super::metadata::{self, Metadata};
use super::{CUT, Rules, after, is_cut_mark, starts_with};
use crate::automata::frame::Frame;
use crate::automata::rule::Rule;
use crate::automata::world::quadtree::{
    Builder, EMPTY, HIGHEST_LEVEL, Id, LEAF_LEVEL, Leaf, MOST_NODES, Quadtree,
};
use crate::automata::world::{Contents, Topology};
use crate::text::fields::is_fence;
use crate::text::{Fault, Input, Line, excerpt, fault};

pub const MARK: &str = "[M2]";

/// The first line of the frames that we write. Such a frame states its number of lines.
pub const OWN_MARK: &str = "[M2] (pipelab)";

/// A node of the file.
#[derive(Clone, Copy)]
enum Square {
    /// A node that is smaller than a leaf. Its cells are the top left part of these rows.
    Small([[u8; 4]; 4]),
    Large(Id),
}

struct Nodes<'a> {
    rule: &'a Rule,
    builder: Builder,
    /// Each node so far, with its level. The file numbers them from 1.
    squares: Vec<(u32, Square)>,
}

/// The next frame and the line where it begins.
pub fn read(
    input: &mut Input,
    rules: &Rules,
    comments: &mut Collector,
) -> Result<(u64, Frame), Fault> {
    input.skip_blank_lines()?;
    let start = input.lines_read() + 1;
    let is_ours = input.next_line()?.is_some_and(|line| {
        line.text.starts_with(OWN_MARK.as_bytes()) || is_cut_mark(line, OWN_MARK)
    });
    let (mut rule_lines, mut metadata) = (RuleLines::default(), Metadata::default());
    while !metadata.is_complete_at(0)
        && let Some(line) = input.peek_line()?.filter(|line| is_remark(line.text))
    {
        let (text, wrong) = (line.text.trim_ascii(), |cause| line.fault(cause));
        if is_ours && !line.terminated && text != b"#C lines=0" {
            return Err(line.fault(CUT));
        } else if starts_with(text, "#FRAMES") {
            return Err(line.fault("Golly's timelines are not supported; save one frame"));
        } else if directive::position(line)?.is_some() {
            return Err(line.fault("a macrocell file cannot have a position; its root is centred"));
        } else if let Some(number) =
            after(text, "#G").filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
        {
            metadata.generation = metadata::generation(&number.to_str_lossy()).map_err(wrong)?;
        } else if !rule_lines.read(line, rules)?
            && !metadata
                .read(&after(text, "#C").unwrap_or_default().to_str_lossy())
                .map_err(wrong)?
        {
            comments.add(line)?;
        }
        input.next_line()?;
    }
    if is_ours && metadata.line_count.is_none() && input.peek_line()?.is_none() {
        return Err(Fault::at(input.lines_read(), CUT));
    }
    let (rule, world) = rules.or_default(rule_lines.finish(rules, input)?);
    let world = metadata.world(world).map_err(|cause| Fault::at(start, cause))?;

    let mut nodes = Nodes { rule: &rule, builder: Builder::new(), squares: Vec::new() };
    while !metadata.is_complete_at(nodes.squares.len())
        && let Some(line) = input.peek_line()?.filter(|line| !is_mark(line.text))
    {
        if is_remark(line.text) {
            directive::refuse_late_rule(line, rules)?;
            comments.add(line)?;
        } else {
            nodes.add(line).map_err(|fault| {
                if is_ours && !line.terminated { line.fault(CUT) } else { fault }
            })?;
        }
        input.next_line()?;
    }
    let at_end = |cause| Fault::at(input.lines_read(), cause);
    metadata.check_line_count(nodes.squares.len()).map_err(at_end)?;
    let mut cells = Contents::Folded(nodes.finish().map_err(at_end)?);
    if world != Topology::INFINITE {
        cells = world.adopt(&*cells.listed()?).map_err(|cause| Fault::at(start, cause))?.into();
    }
    Ok((
        start,
        Frame {
            generation: metadata.generation,
            seed: metadata.seed,
            cells,
            ..Frame::empty(rule.clone(), world)
        },
    ))
}

pub fn is_mark(text: &[u8]) -> bool {
    starts_with(text.trim_ascii(), MARK)
}

fn is_remark(text: &[u8]) -> bool {
    matches!(text.trim_ascii(), [] | [b'#', ..]) || is_fence(text)
}

impl Nodes<'_> {
    fn add(&mut self, line: Line) -> Result<(), Fault> {
        if self.squares.len() == MOST_NODES {
            return Err(line.fault("a macrocell file is limited to 2^24 nodes"));
        }
        let text = line.text.trim_ascii();
        let node = if text[0].is_ascii_digit() { self.branch(text) } else { self.drawing(text) };
        self.squares.push(node.map_err(|cause| line.fault(cause))?);
        Ok(())
    }

    /// Reads a leaf such as `.*$..*$***$`.
    fn drawing(&mut self, text: &[u8]) -> Result<(u32, Square), Fault> {
        let mut leaf = Leaf::default();
        for (y, row) in text.split(|&byte| byte == b'$').enumerate() {
            for (x, glyph) in row.chars().enumerate() {
                match glyph {
                    '.' => {}
                    '*' if x < 8 && y < 8 => leaf[y][x] = 1,
                    '*' => return Err("a leaf has a cell outside its 8x8".into()),
                    _ => {
                        return Err(fault!(
                            "{} is not in a leaf, which has ., * and $",
                            excerpt(glyph.to_string())
                        ));
                    }
                }
            }
        }
        Ok((LEAF_LEVEL, Square::Large(self.builder.leaf(leaf))))
    }

    /// Reads a level and four nodes or, at level 1, four states.
    fn branch(&mut self, text: &[u8]) -> Result<(u32, Square), Fault> {
        let text = text.to_str_lossy();
        let numbers: Result<Vec<u32>, _> = text.split_ascii_whitespace().map(str::parse).collect();
        let Ok(&[level @ 1..=HIGHEST_LEVEL, nw, ne, sw, se]) = numbers.as_deref() else {
            return Err(fault!("expected a level from 1 to {HIGHEST_LEVEL} and four numbers"));
        };
        let (mut leaf, mut quarters, half) =
            (Leaf::default(), [EMPTY; 4], 1 << (level.min(LEAF_LEVEL) - 1));
        for (at, number) in
            [nw, ne, sw, se].into_iter().enumerate().filter(|&(_, number)| number != 0)
        {
            match self.quarter(number, level)? {
                Square::Large(id) => quarters[at] = id,
                Square::Small(rows) => {
                    for (row, cells) in leaf[at / 2 * half..].iter_mut().zip(&rows[..half]) {
                        row[at % 2 * half..][..half].copy_from_slice(&cells[..half]);
                    }
                }
            }
        }
        let square = match level {
            ..LEAF_LEVEL => Square::Small(std::array::from_fn(|row| leaf[row].as_chunks().0[0])),
            LEAF_LEVEL => Square::Large(self.builder.leaf(leaf)),
            _ => Square::Large(self.builder.branch(quarters)),
        };
        Ok((level, square))
    }

    fn quarter(&self, number: u32, level: u32) -> Result<Square, Fault> {
        if level == 1 {
            return Ok(Square::Small([[self.rule.check_state(number)?; 4]; 4]));
        }
        match self.squares.get(number as usize - 1) {
            Some(&(below, square)) if below + 1 == level => Ok(square),
            Some((below, _)) => Err(fault!(
                "node {number} is of level {below}, so it is no quarter of level {level}"
            )),
            None => Err(fault!("there is no node {number} before this line")),
        }
    }

    fn finish(mut self) -> Result<Quadtree, Fault> {
        let Some((&(level, root), others)) = self.squares.split_last() else {
            return Ok(self.builder.finish(EMPTY, LEAF_LEVEL + 1));
        };
        if others.iter().any(|&(other_level, _)| other_level >= level) {
            return Err("the last node is not the one largest; is the file cut short?".into());
        }
        let side = 1 << level.min(LEAF_LEVEL);
        let cell = |row: usize, column: usize| match root {
            Square::Small(rows) => rows[row][column],
            Square::Large(id) => self.builder.cells(id)[row][column],
        };
        let root = match root {
            Square::Large(id) if level > LEAF_LEVEL => return Ok(self.builder.finish(id, level)),
            _ => {
                // The root is centred, so one that is no larger than a leaf lies across four
                // leaves.
                let mut leaves = [Leaf::default(); 4];
                for (row, column) in
                    (0..side).flat_map(|row| (0..side).map(move |column| (row, column)))
                {
                    let (y, x) = (8 - side / 2 + row, 8 - side / 2 + column);
                    leaves[y / 8 * 2 + x / 8][y % 8][x % 8] = cell(row, column);
                }
                leaves.map(|leaf| self.builder.leaf(leaf))
            }
        };
        let root = self.builder.branch(root);
        Ok(self.builder.finish(root, LEAF_LEVEL + 1))
    }
}
