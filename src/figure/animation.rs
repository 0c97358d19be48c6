//! Moving pictures, as GIF.

use foldhash::HashMap;

use super::{Color, Mosaic};
use crate::text::Fault;

/// A GIF that loops, of mosaics that have one size.
pub struct Animation {
    encoder: gif::Encoder<Vec<u8>>,
    first_palette: Vec<Color>,
    previous: Option<Mosaic>,
    /// In hundredths of a second.
    delay: u16,
}

impl Animation {
    pub fn new(first: &Mosaic, milliseconds: u64) -> Result<Self, Fault> {
        let side = |cells: usize| {
            u16::try_from(cells * first.scale)
                .or(Err("a side of a GIF is limited to 65,535 pixels"))
        };
        let (width, height) = (side(first.width)?, side(first.height)?);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &first.palette.concat())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let mut animation =
            Self { encoder, first_palette: first.palette.clone(), previous: None, delay: 0 };
        animation.set_delay(milliseconds);
        Ok(animation)
    }

    /// How long each frame stays, from the next one on.
    pub fn set_delay(&mut self, milliseconds: u64) {
        // Browsers slow down anything that is quicker than two hundredths.
        self.delay = ((milliseconds + 5) / 10).clamp(2, u16::MAX.into()) as u16;
    }

    /// In milliseconds.
    pub fn delay(&self) -> u64 {
        10 * u64::from(self.delay)
    }

    /// Adds a frame, and returns the next bytes of the file. Only the box around the cells that
    /// have changed is stored.
    pub fn add(&mut self, mosaic: Mosaic) -> Result<Vec<u8>, Fault> {
        let (mut left, mut top, mut right, mut bottom) = (0, 0, mosaic.width, mosaic.height);
        if let Some(previous) =
            self.previous.as_ref().filter(|previous| previous.palette == mosaic.palette)
        {
            (left, top, right, bottom) = (right - 1, bottom - 1, 0, 0);
            for (y, (old, new)) in previous.rows().zip(mosaic.rows()).enumerate() {
                let differs = |&x: &usize| old[x] != new[x];
                if let Some((first, last)) =
                    (0..new.len()).find(differs).zip((0..new.len()).rfind(differs))
                {
                    (left, top, right, bottom) =
                        (left.min(first), top.min(y), right.max(last + 1), y + 1);
                }
            }
            (right, bottom) = (right.max(left + 1), bottom.max(top + 1));
        }
        let in_pixels = |cells: usize| (cells * mosaic.scale) as u16;
        self.encoder.write_frame(&gif::Frame {
            left: in_pixels(left),
            top: in_pixels(top),
            width: in_pixels(right - left),
            height: in_pixels(bottom - top),
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            palette: (mosaic.palette != self.first_palette).then(|| mosaic.palette.concat()),
            buffer: mosaic.pixels(left..right, top..bottom).into(),
            ..gif::Frame::default()
        })?;
        self.previous = Some(mosaic);
        Ok(std::mem::take(self.encoder.get_mut()))
    }

    /// Returns the last bytes of the file.
    pub fn finish(self) -> Result<Vec<u8>, Fault> {
        Ok(self.encoder.into_inner()?)
    }
}

impl From<gif::EncodingError> for Fault {
    fn from(error: gif::EncodingError) -> Self {
        Self::new(error)
    }
}

/// Reduces full-colour pixels to the nearest of a fixed list of colours. With the same list for
/// all frames, nothing flickers.
pub struct Palette {
    colors: Vec<Color>,
    nearest: HashMap<[u8; 4], u8>,
}

impl Palette {
    pub fn new(colors: Vec<Color>) -> Self {
        Self { colors, nearest: HashMap::default() }
    }

    pub fn mosaic(&mut self, canvas: &tiny_skia::Pixmap) -> Mosaic {
        let (pixels, _) = canvas.data().as_chunks::<4>();
        let mut cells = Vec::with_capacity(pixels.len());
        for run in pixels.chunk_by(|a, b| a == b) {
            let distance = |&at: &usize| -> u32 {
                self.colors[at]
                    .iter()
                    .zip(run[0])
                    .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
                    .sum()
            };
            let find = || (0..self.colors.len()).min_by_key(distance).unwrap_or(0) as u8;
            cells.resize(cells.len() + run.len(), *self.nearest.entry(run[0]).or_insert_with(find));
        }
        let (width, height) = (canvas.width() as usize, canvas.height() as usize);
        Mosaic { width, height, scale: 1, cells, palette: self.colors.clone() }
    }
}
