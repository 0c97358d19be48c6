//! Recognises compression and encoding by content, and undoes them.

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::newlines::UnixNewlines;

pub type Bytes = Box<dyn Read + Send>;

#[derive(Clone, Copy)]
enum Wrapping {
    Gzip,
    Utf8Mark,
    Utf16,
    Unreadable(&'static str),
}

/// A signature comes before any that is a prefix of it.
const SIGNATURES: [(&[u8], Wrapping); 10] = [
    (b"\x1f\x8b", Wrapping::Gzip),
    (b"\xef\xbb\xbf", Wrapping::Utf8Mark),
    (b"\xff\xfe\0\0", Wrapping::Unreadable("this is UTF-32; save it as UTF-8")),
    (b"\xff\xfe", Wrapping::Utf16),
    (b"\xfe\xff", Wrapping::Utf16),
    (b"PK\x03\x04", Wrapping::Unreadable("this is a zip archive or a workbook; save it as text")),
    (b"\xd0\xcf\x11\xe0", Wrapping::Unreadable("this is an Office document; save it as text")),
    (b"\xfd7zXZ", Wrapping::Unreadable("this is compressed with xz; pipe it through xzcat")),
    (b"\x28\xb5\x2f\xfd", Wrapping::Unreadable("this is compressed; pipe it through zstdcat")),
    (b"BZh91AY", Wrapping::Unreadable("this is compressed with bzip2; pipe it through bzcat")),
];

/// More layers than a gzipped file that was gzipped again, with a byte-order mark inside.
const MOST_WRAPPINGS: usize = 5;

/// The text in `bytes`, with LF line ends and no byte-order mark.
pub fn plain_text(mut bytes: Bytes) -> io::Result<Bytes> {
    for _ in 0..MOST_WRAPPINGS {
        let head = read_head(&mut bytes)?;
        let signature = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
        let has_nul = head.contains(&0);
        let mut whole = Cursor::new(head).chain(bytes);
        bytes = match signature {
            None if has_nul => {
                return Err(io::Error::other(
                    "this is binary data, or UTF-16 without a byte-order mark; save it as UTF-8",
                ));
            }
            None => return Ok(Box::new(UnixNewlines::new(whole))),
            Some((_, Wrapping::Gzip)) => Box::new(Gunzip(MultiGzDecoder::new(whole))),
            Some((mark, Wrapping::Utf8Mark)) => {
                whole.get_mut().0.set_position(mark.len() as u64);
                Box::new(whole)
            }
            Some((_, Wrapping::Utf16)) => {
                Box::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(whole))
            }
            Some((_, Wrapping::Unreadable(cause))) => return Err(io::Error::other(*cause)),
        };
    }
    Err(io::Error::other("this is compressed too many times over; unpack it first"))
}

/// Reads enough to tell the signatures apart, and waits for no more than that.
fn read_head(bytes: &mut Bytes) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let mut piece = [0; 64];
    while SIGNATURES.iter().any(|(whole, _)| whole.len() > head.len() && whole.starts_with(&head)) {
        match bytes.read(&mut piece)? {
            0 => break,
            length => head.extend_from_slice(&piece[..length]),
        }
    }
    Ok(head)
}

/// Says that an error came from the compressed data.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the gzip data is cut short"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                io::Error::other("the gzip data is damaged")
            }
            _ => error,
        })
    }
}
