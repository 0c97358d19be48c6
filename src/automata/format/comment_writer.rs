//! Writes a frame's comments. A comment that a reader would take for a header, for metadata or for
//! a line of a rule is quoted, so that it reads back as a comment.

use bstr::ByteSlice;

use super::comments::{QUOTE, TITLES};
use super::embedded;
use super::grid_header::Header;
use super::metadata::Metadata;
use crate::automata::frame::{Comment, Frame, Topic};

/// How a format marks its comments.
#[derive(Clone, Copy)]
pub enum Marks {
    /// `#N`, `#O` and `#C`.
    Rle,
    /// One mark for all comments. A name or an author gets a title after the mark.
    One(&'static str),
}

pub fn write(frame: &Frame, marks: Marks, text: &mut Vec<u8>) {
    for Comment { topic, text: comment } in &frame.comments {
        let title =
            TITLES.iter().find(|(known, _)| known == topic).map(|(_, title)| format!("{title} "));
        let (mark, title) = match (marks, topic) {
            (Marks::Rle, Topic::Name) => ("#N ", None),
            (Marks::Rle, Topic::Author) => ("#O ", None),
            (Marks::Rle, Topic::Other) => ("#C ", None),
            (Marks::One(mark), _) => (mark, title),
        };
        // A reader takes the first space for part of the mark.
        let mark =
            if comment.starts_with(b" ") && title.is_none() && mark == "!" { "! " } else { mark };
        let comment = [title.unwrap_or_default().as_bytes(), comment].concat();
        let mut line = [mark.as_bytes(), &comment].concat();
        let is_rule = line.starts_with(embedded::MARK.as_bytes())
            && (frame.rule.source.is_some() || comment.contains(&b'@'));
        let is_metadata = Metadata::default().read(&comment.to_str_lossy()) != Ok(false);
        if is_rule || is_metadata || Header::is_in(&line) {
            line.splice(mark.len()..mark.len(), QUOTE.bytes());
        }
        text.extend(line.trim_ascii_end().iter().chain(b"\n"));
    }
}
