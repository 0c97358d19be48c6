//! Turns every kind of line end into LF, so that no reader has to know the others.

use std::io::{self, Read};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};
use memchr::memchr;

use crate::bits::ones;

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
            let (mut done, mut used) = (0, 0);
            if self.pending_returns == 0 {
                if memchr(b'\r', &buffer[..length]).is_none() {
                    return Ok(length);
                }
                (done, used) =
                    dispatch!(Level::new(), simd => drop_returns(simd, &mut buffer[..length]));
            }
            self.convert(&buffer[used..length]);
            if done > 0 {
                return Ok(done + self.overflow.read(&mut buffer[done..])?);
            }
        }
    }
}

/// The fast path: closes the gaps of the CRs in place, 64 bytes at a time, for as long as each CR
/// comes before an LF. Returns the length of the result, and of the text that it was made from.
#[inline(always)]
fn drop_returns<S: Simd>(simd: S, text: &mut [u8]) -> (usize, usize) {
    let (mut done, mut used) = (0, 0);
    let lanes = u8x64::from_fn(simd, |lane| lane as u8);
    while let Some(window) = text[used..].first_chunk::<128>() {
        let mut bytes = u8x64::from_slice(simd, &window[..64]);
        let next = u8x64::from_slice(simd, &window[1..65]);
        let mut returns = bytes.simd_eq(b'\r').to_bitmask();
        if returns & !next.simd_eq(b'\n').to_bitmask() != 0 {
            break;
        }
        // The first gap is closed without a branch. If there is none, it lies beyond the lanes.
        bytes = lanes.simd_lt(returns.trailing_zeros() as u8).select(bytes, next);
        let mut count = usize::from(returns != 0);
        returns &= returns.wrapping_sub(1);
        for at in ones(returns) {
            let later = u8x64::from_slice(simd, &window[count + 1..][..64]);
            bytes = lanes.simd_lt((at - count) as u8).select(bytes, later);
            count += 1;
        }
        bytes.store_slice(&mut text[done..done + 64]);
        (done, used) = (done + 64 - count, used + 64);
    }
    (done, used)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::simd;
    use crate::testing::{Trickle, seeded};

    fn replaced(text: &[u8]) -> Vec<u8> {
        regex::bytes::Regex::new("\r*\n|\r").unwrap().replace_all(text, b"\n").into_owned()
    }

    const LINES: &str = "(([a-z]{0,90}\r\n|[a-z]{0,3}\r?\n){9,30}[a-z]{200}[\r\n]{0,3}){1,3}";

    proptest! {
        #![proptest_config(seeded(500))]
        #[test]
        fn any_read_size_gives_what_replacing_gives(
            (text, size) in prop_oneof![("[a\r\n]{0,30}", 1..8usize), (LINES, 100..3000usize)],
        ) {
            let mut converted = Vec::with_capacity(text.len());
            UnixNewlines::new(Trickle::new(&text, size)).read_to_end(&mut converted).unwrap();
            prop_assert_eq!(converted, replaced(text.as_bytes()));
        }

        #[test]
        fn the_fast_path_takes_ordinary_lines(text in LINES) {
            for level in simd::levels() {
                let mut bytes = text.clone().into_bytes();
                let (done, used) = dispatch!(level, simd => drop_returns(simd, &mut bytes));
                prop_assert!(used > 0 && bytes[used..] == text.as_bytes()[used..]);
                let all = [&bytes[..done], &replaced(&bytes[used..])].concat();
                prop_assert_eq!(all, replaced(text.as_bytes()));
            }
        }
    }
}
