//! The flags that decide how a game is rated, and whether it is approved.

use std::ops::RangeInclusive;

use clap::Args;

use crate::cli::values;
use crate::strategy::edits::approve::Criteria;

#[derive(Args)]
pub struct CriteriaArgs {
    /// The rating that is Neutral
    #[arg(long, value_name = "X", default_value = "2.5", value_parser = threshold)]
    pub threshold: f64,

    /// The genres to approve
    #[arg(long, value_name = "LIST", default_value = "Puzzle,Games")]
    genres: Vec<String>,

    /// Let one of those genres be enough
    #[arg(long)]
    any_genre: bool,

    /// The years to approve, or A- or -B
    #[arg(long, value_name = "A-B", default_value = "2010-2016", value_parser = years)]
    years: RangeInclusive<u16>,
}

impl CriteriaArgs {
    pub fn criteria(&self) -> Criteria {
        let genres = self.genres.iter().flat_map(|list| list.split(',')).map(str::trim);
        Criteria {
            genres: genres.filter(|genre| !genre.is_empty()).map(str::to_owned).collect(),
            takes_any_genre: self.any_genre,
            years: self.years.clone(),
        }
    }
}

fn threshold(text: &str) -> Result<f64, String> {
    values::finite(&text.replace(',', "."))
}

fn years(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let year = |end: &str, open: u16| match end.trim() {
        "" if text.contains(|c: char| c.is_ascii_digit()) => Some(open),
        end => end.parse().ok().filter(|year| *year == 0 || (1000..=9999).contains(year)),
    };
    let range = year(first, 0)
        .zip(year(last, 9999))
        .map(|(first, last)| first..=last)
        .filter(|range| !range.is_empty());
    range.ok_or_else(|| {
        "expected a year of four digits, or a range such as 2010-2016 or 2010-".to_owned()
    })
}
