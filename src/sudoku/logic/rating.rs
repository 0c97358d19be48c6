//! How hard a step or a puzzle is: on Sukaku Explainer's scale, and as one of four grades.

use std::fmt;
use std::str::FromStr;

use crate::text::Fault;

/// A difficulty on Sukaku Explainer's scale, in tenths: `Rating(72)` is 7.2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub u8);

impl Rating {
    /// For a step whose technique is not on the scale.
    pub const NONE: Self = Self(0);

    /// Whether some technique has this rating. Only the low end of the scale has gaps.
    pub fn exists(self) -> bool {
        matches!(
            self.0,
            10 | 12 | 15 | 17 | 19 | 20 | 23 | 25 | 26 | 28 | 30 | 32 | 34 | 36 | 38 | 40..
        )
    }

    pub fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }

    /// Adds Sukaku Explainer's surcharge for the length of a chain. The length is counted in
    /// `statements`, each of which says that one mark is true or false.
    pub fn for_chain(self, statements: usize) -> Self {
        // Each tenth stands for a step in the series 4, 6, 8, 12, 16, 24 and so on.
        let lengths = (0..).map(|step| (4 + 2 * (step % 2)) << (step / 2));
        self.plus(lengths.take_while(|&length| statements > length + 2).count())
    }
}

impl FromStr for Rating {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (units, tenths) = text.split_once('.').unwrap_or((text, "0"));
        let tenths = format!("{units}{tenths}").parse().ok().filter(|_| tenths.len() == 1);
        tenths.map(Self).ok_or_else(|| "expected a rating such as 7.2".into())
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// The grade of a puzzle, which depends on the techniques that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The lowest and the highest rating that a puzzle of this grade can have.
    pub fn ratings(self) -> std::ops::RangeInclusive<Rating> {
        let [lowest, highest] = [[10, 23], [17, 54], [32, 54], [40, 97]][self as usize];
        Rating(lowest)..=Rating(highest)
    }

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}
