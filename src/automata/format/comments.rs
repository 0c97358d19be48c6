//! Gathers a pattern's name, author and comments, in whichever format they stand.

use bstr::ByteSlice;

use super::after;
use crate::automata::frame::{Comment, Topic};
use crate::text::fields::is_fence;
use crate::text::{Fault, Line, Monitor};

/// Of one frame, in bytes.
const MOST_TEXT: usize = 16 << 20;

/// Stands before a comment that would otherwise be read as part of the frame.
pub const QUOTE: &str = "> ";

/// Gathers the comments of a frame, if they are wanted.
pub struct Collector {
    pub is_on: bool,
    pub monitor: &'static dyn Monitor,
    comments: Vec<Comment>,
    size: usize,
}

impl Collector {
    pub fn new(monitor: &'static dyn Monitor) -> Self {
        Self { is_on: false, monitor, comments: Vec::new(), size: 0 }
    }

    /// Takes a line that says nothing of the cells, with whichever mark it has.
    pub fn add(&mut self, line: Line) -> Result<(), Fault> {
        let text = without_nul(line.text);
        // DOS ends a file with a Ctrl-Z.
        let text = text.trim_ascii_end().trim_end_with(|it| it == '\x1a');
        if text.is_empty() || is_fence(text) {
            return Ok(());
        }
        if !self.is_on {
            self.monitor.pass_over(line.number, "this comment");
            return Ok(());
        }
        self.size += size_of::<Comment>() + text.len();
        if self.size > MOST_TEXT {
            return Err(line.fault("the comments that are kept are limited to 16 MiB a frame"));
        }
        let (topic, text) = unmarked(text);
        let titled = |(topic, title)| Some((topic, after(text, title)?.trim_ascii_start()));
        let titled = TITLES.into_iter().find_map(titled).filter(|_| topic == Topic::Other);
        let (topic, text) = titled.filter(|it| !it.1.is_empty()).unwrap_or((topic, text));
        if topic == Topic::Other || !text.is_empty() {
            self.comments.push(Comment { topic, text: text.to_vec() });
        }
        Ok(())
    }

    pub fn take(&mut self) -> Vec<Comment> {
        self.size = 0;
        std::mem::take(&mut self.comments)
    }
}

/// With a zero byte near its start, what we write would not be taken for text.
pub fn without_nul(text: &[u8]) -> Vec<u8> {
    text.replace("\0", " ")
}

/// The text of a line after its mark and one space. Further spaces may be part of a drawing.
fn unmarked(line: &[u8]) -> (Topic, &[u8]) {
    let start = line.trim_ascii_start();
    let (word, rest) = start.split_at(start.find_byteset(b" \t").unwrap_or(start.len()));
    let (topic, rest) = match (word, start) {
        (b"#N", _) => (Topic::Name, rest),
        (b"#O", _) => (Topic::Author, rest),
        (b"#C" | b"#c" | b"#D" | b"#d", _) => (Topic::Other, rest),
        (_, [b'#' | b'!' | b'%', rest @ ..] | [b'/', b'/', rest @ ..]) => (Topic::Other, rest),
        _ => return (Topic::Other, line),
    };
    (topic, rest.strip_prefix(b" ").unwrap_or(rest))
}

/// Where a format has only one mark, these tell a name and an author.
pub const TITLES: [(Topic, &str); 2] = [(Topic::Name, "Name:"), (Topic::Author, "Author:")];
