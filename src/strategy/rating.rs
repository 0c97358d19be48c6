//! A rating in stars, and in words.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rating {
    Missing,
    Stars(f64),
    Graded(Grade),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Grade {
    #[default]
    Unrated,
    Negative,
    Neutral,
    Positive,
}

impl Grade {
    pub const ALL: [Self; 4] = [Self::Unrated, Self::Negative, Self::Neutral, Self::Positive];

    pub fn of(rating: Rating, threshold: f64) -> Self {
        match rating {
            Rating::Missing => Self::Unrated,
            Rating::Graded(grade) => grade,
            Rating::Stars(stars) if stars > threshold => Self::Positive,
            Rating::Stars(stars) if stars < threshold => Self::Negative,
            Rating::Stars(_) => Self::Neutral,
        }
    }

    pub fn word(self) -> &'static str {
        ["", "Negative", "Neutral", "Positive"][self as usize]
    }

    pub fn named(word: &[u8]) -> Option<Self> {
        Self::ALL.into_iter().find(|grade| word.eq_ignore_ascii_case(grade.word().as_bytes()))
    }
}
