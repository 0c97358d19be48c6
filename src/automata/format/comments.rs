//! Gathers a pattern's name, author and comments, in whichever format they stand.

use bstr::ByteSlice;

use super::after;
use crate::automata::frame::{Comment, Topic};
use crate::text::fields::is_fence;
use crate::text::{Fault, Line, Monitor};

/// The most bytes of comments that are kept for one frame.
const MOST_TEXT: usize = 16 << 20;

/// Stands before a comment that would otherwise be read as part of the frame.
pub const QUOTE: &str = "> ";

/// Gathers the comments of a frame, if they are wanted.
pub struct Collector {
    /// Whether comments are kept. If not, the monitor is told of each one that is dropped.
    pub is_on: bool,
    pub monitor: &'static dyn Monitor,
    comments: Vec<Comment>,
    size: usize,
}

impl Collector {
    pub fn new(monitor: &'static dyn Monitor) -> Self {
        Self { is_on: false, monitor, comments: Vec::new(), size: 0 }
    }

    /// Adds a line of prose, with whichever mark of a comment it has.
    pub fn add(&mut self, line: Line) -> Result<(), Fault> {
        let text = without_nul(line.text);
        // DOS ends a file with a Ctrl-Z.
        let text = text.trim_ascii_end().trim_end_with(|character| character == '\x1a');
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
        let (topic, text) = titled.filter(|(_, text)| !text.is_empty()).unwrap_or((topic, text));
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

/// Replaces zero bytes by spaces. Output with a zero byte near its start would be refused as binary
/// when it is read back.
pub fn without_nul(text: &[u8]) -> Vec<u8> {
    text.replace("\0", " ")
}

/// A comment's topic, and its text after its mark and one space. Further spaces are kept, since
/// they may be part of a drawing.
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

/// The titles that tell a name and an author from other comments, in a format that has only one
/// mark.
pub const TITLES: [(Topic, &str); 2] = [(Topic::Name, "Name:"), (Topic::Author, "Author:")];
