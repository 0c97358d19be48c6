//! Turns every kind of line end into LF, so that no reader has to know the others.

use std::io::{self, Read};

use memchr::memchr;

/// CRs beyond this many in a row are line ends, whatever follows.
const MOST_PENDING_RETURNS: usize = 100;

/// Reads CRLF and CR as LF. Several CRs before an LF are one line end too: a file that was
/// converted twice has them.
pub struct UnixNewlines<R> {
    inner: R,
    /// The number of CRs whose meaning depends on the byte that follows.
    pending_returns: usize,
    /// Converted bytes that did not fit in the caller's buffer.
    overflow: io::Cursor<Vec<u8>>,
}

impl<R: Read> UnixNewlines<R> {
    pub fn new(inner: R) -> Self {
        Self { inner, pending_returns: 0, overflow: io::Cursor::default() }
    }

    fn convert(&mut self, mut rest: &[u8]) {
        self.overflow.set_position(0);
        let converted = self.overflow.get_mut();
        converted.clear();
        if rest.is_empty() {
            converted.resize(std::mem::take(&mut self.pending_returns), b'\n');
        }
        while let Some(&first) = rest.first() {
            if first == b'\r' {
                if self.pending_returns == MOST_PENDING_RETURNS {
                    converted.push(b'\n');
                } else {
                    self.pending_returns += 1;
                }
                rest = &rest[1..];
                continue;
            }
            if first != b'\n' {
                converted.resize(converted.len() + self.pending_returns, b'\n');
            }
            self.pending_returns = 0;
            let (plain, after) = rest.split_at(memchr(b'\r', rest).unwrap_or(rest.len()));
            converted.extend_from_slice(plain);
            rest = after;
        }
    }
}

impl<R: Read> Read for UnixNewlines<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let converted = self.overflow.read(buffer)?;
            if converted > 0 {
                return Ok(converted);
            }
            let length = self.inner.read(buffer)?;
            if self.pending_returns == 0 && memchr(b'\r', &buffer[..length]).is_none() {
                return Ok(length);
            }
            self.convert(&buffer[..length]);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{Trickle, seeded};

    proptest! {
        #![proptest_config(seeded(500))]
        #[test]
        fn any_read_size_gives_what_replacing_gives(text in "[a\r\n]{0,30}", size in 1..8usize) {
            let expected = regex::bytes::Regex::new("\r*\n|\r").unwrap();
            let expected = expected.replace_all(text.as_bytes(), b"\n");
            let mut converted = Vec::new();
            UnixNewlines::new(Trickle::new(&text, size)).read_to_end(&mut converted).unwrap();
            prop_assert_eq!(converted, expected.into_owned());
        }
    }
}
