//! Lists the methods that suit a rule, a world and its cells. It starts nothing and reads no clock.
//!
//! docs/architecture.md has the same choice as a table.

use foldhash::HashSet;

use super::{Choice, Settings, whole_world};
use crate::automata::Remedy;
use crate::automata::frame::Frame;
use crate::automata::rule::Dynamics;
use crate::automata::world::cells::Word;
use crate::automata::world::{Cells, Contents, Generation, Topology};
use crate::text::{Fault, fault};

/// A *stretch* is the generations between two that the caller looks at. HashLife and the
/// whole-world engine gain nothing on stretches shorter than this.
pub const SHORTEST_LEAP: Generation = 16;

/// A quadtree whose list of cells would have more words than this is left to HashLife, even for
/// short stretches.
const LARGEST_TO_UNFOLD: u64 = 1 << 18;

/// A way to compute generations. Each has its own [`Stepper`](super::Stepper).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The `dense` engine.
    Tiles,
    WholeWorld,
    HashLife,
    Flat,
    /// The grid that a stochastic rule brings with it.
    Traffic,
}

/// The methods that a run may use.
#[derive(Debug, PartialEq, Eq)]
pub struct Candidates {
    /// The method to start with.
    pub first: Method,
    /// The method to start with if there is no memory for `first`.
    pub second: Option<Method>,
    /// Whether tiles and HashLife may take turns.
    pub may_try_hashlife: bool,
    /// The number of cells of the world, if it can be stepped whole.
    pub whole_area: Option<usize>,
}

impl Candidates {
    /// `stretch` is about how many generations lie between two that are looked at.
    pub fn of(frame: &Frame, settings: Settings, stretch: Generation) -> Result<Self, Fault> {
        let Frame { rule, world, cells, .. } = frame;
        let wants_hashlife = settings.choice == Choice::HashLife;
        if wants_hashlife && *world != Topology::INFINITE {
            return Err(
                fault!("HashLife needs an infinite world, not {world}").with(Remedy::AnyEngine)
            );
        }
        frame.check_world()?;
        let sides = match &rule.dynamics {
            Dynamics::Ranged(_) if wants_hashlife => {
                return Err(
                    fault!("HashLife needs a rule of range 1, not {rule}").with(Remedy::AnyEngine)
                );
            }
            Dynamics::Ranged(_) => return Ok(Self::only(Method::Flat)),
            Dynamics::Stochastic(_) => return Ok(Self::only(Method::Traffic)),
            Dynamics::Local(local) => whole_world::sides(local, *world),
        };
        let may_try_hashlife = settings.choice == Choice::Auto && *world == Topology::INFINITE;
        let suits_hashlife = || match cells {
            Contents::Folded(tree) if settings.choice == Choice::Auto => {
                stretch >= SHORTEST_LEAP
                    || tree.word_count() > LARGEST_TO_UNFOLD
                    || tree.bounds().is_none()
            }
            Contents::Listed(cells) if may_try_hashlife => would_waste_tiles(cells),
            _ => wants_hashlife,
        };
        // At least a quarter of the world's words hold a live cell.
        let is_crowded = |(width, height): (usize, usize)| {
            cells.listed().is_ok_and(|cells| 4 * cells.words().len() >= width.div_ceil(64) * height)
        };
        let (first, second) = match sides {
            _ if suits_hashlife() => (Method::HashLife, None),
            Some(sides) if stretch >= SHORTEST_LEAP && is_crowded(sides) => {
                (Method::WholeWorld, Some(Method::Tiles))
            }
            _ => (Method::Tiles, may_try_hashlife.then_some(Method::HashLife)),
        };
        let whole_area = sides.map(|(width, height)| width * height);
        Ok(Self { first, second, may_try_hashlife, whole_area })
    }

    fn only(first: Method) -> Self {
        Self { first, second: None, may_try_hashlife: false, whole_area: None }
    }
}

/// Whether `cells` would take a great many tiles, and leave nearly all rows of them empty.
fn would_waste_tiles(cells: &Cells) -> bool {
    const MANY_TILES: usize = 1 << 16;
    const FEW_ROWS: usize = 4;
    let words = cells.words();
    let tile_count = |band: &[Word]| band.iter().map(|word| word.x).collect::<HashSet<_>>().len();
    let bands = words.chunk_by(|a, b| a.y >> 6 == b.y >> 6);
    words.len() >= MANY_TILES
        && bands.map(tile_count).sum::<usize>() >= MANY_TILES.max(words.len() / FEW_ROWS)
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::automata::engine::tests::settings;
    use crate::automata::rule::Library;
    use crate::automata::world::Rect;

    #[test]
    fn each_job_starts_on_the_method_that_the_architecture_names() {
        for (rule, world, percent, stretch, expected) in [
            ("Life", "P0,0", 50.0, 1000, (Method::Tiles, Some(Method::HashLife))),
            ("Life", "T64,64", 50.0, 1000, (Method::WholeWorld, Some(Method::Tiles))),
            ("Life", "T64,64", 50.0, 1, (Method::Tiles, None)),
            ("Life", "T64,64", 0.0, 1000, (Method::Tiles, None)),
            ("WireWorld", "T64,64", 50.0, 1000, (Method::Tiles, None)),
            ("Life", "K64*,64", 50.0, 1000, (Method::Tiles, None)),
            ("R2,C0,S2-3,B3", "P0,0", 50.0, 1000, (Method::Flat, None)),
            ("Slime", "T64,64", 50.0, 1000, (Method::Traffic, None)),
        ] {
            let world = Topology::parse(world).unwrap();
            let area =
                Rect { left: -32, top: -32, width: 96, height: 96 }.intersection(world.habitat());
            let frame =
                Frame::soup(Library::default().rule(rule).unwrap(), world, area, percent, 0)
                    .unwrap();
            let found =
                Candidates::of(&frame, settings(Choice::Auto, Level::new()), stretch).unwrap();
            assert_eq!((found.first, found.second), expected, "{rule} in {world}");
        }
    }
}
