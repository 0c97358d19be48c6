//! Turns the bytes of a file into text with LF line ends, for `Input`.
//!
//! The bytes are unpacked if they start as gzip does. They are then converted to UTF-8 if a
//! byte-order mark says that they are UTF-16. Last, every kind of line end becomes LF.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::newlines::UnixNewlines;

pub type Bytes = Box<dyn Read + Send>;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// A NUL among about this many bytes at the start shows that a file is no text.
const HEAD: usize = 64;

/// Undoes gzip, and any encoding that a byte-order mark names. Returns `None` if the result is not
/// text.
pub fn plain_text(mut bytes: Bytes) -> io::Result<Option<Bytes>> {
    let mut start = Vec::new();
    bytes.by_ref().take(2).read_to_end(&mut start)?;
    let is_gzip = start == GZIP;
    let bytes = Cursor::new(start).chain(bytes);
    let bytes: Bytes = if is_gzip { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    let mut text = BufReader::with_capacity(HEAD, UnixNewlines::new(text));
    // A pipe may have no more than its first line yet.
    let mut head = Vec::new();
    text.by_ref().take(HEAD as u64).read_until(b'\n', &mut head)?;
    let is_text = !head.contains(&0) && !text.buffer().contains(&0);
    Ok(is_text.then(|| Box::new(Cursor::new(head).chain(text)) as Bytes))
}

/// Decodes a name for a format that must be Unicode. Bytes that are not valid UTF-8 are taken for
/// Windows-1252.
pub fn as_text(name: &[u8]) -> Cow<'_, str> {
    let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0;
    str::from_utf8(name).map_or_else(legacy, Cow::from)
}
