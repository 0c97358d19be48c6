//! Saves the table of a running search beside its output, so that a kill loses little.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use crate::automata::study::census::{self, Census};
use crate::text::table::{Format, Guard, Style, Titles, Writer};
use crate::text::{Fault, Output, Silent};

pub struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    last_saved: Instant,
}

impl Checkpoint {
    /// Fails if another search has left a checkpoint under this name.
    pub fn beside(output: &Path, interval: Duration) -> Result<Self> {
        let path = output.with_added_extension("part");
        ensure!(
            !path.exists(),
            "{} holds the table of a search that has not ended; rename or remove it",
            path.display()
        );
        Ok(Self { path, interval, last_saved: Instant::now() })
    }

    /// The table is always TSV, which `census` reads. `remark` becomes a comment below it.
    pub fn save_if_due(
        &mut self,
        census: &Census,
        remark: impl FnOnce() -> String,
    ) -> Result<(), Fault> {
        if self.last_saved.elapsed() < self.interval {
            return Ok(());
        }
        self.last_saved = Instant::now();
        let file = Output::create(&self.path)?;
        let style = Style { format: Format::Tsv, titles: Titles::Above, guard: Guard::Formulas };
        census.write(Writer::new(&file, &Silent, style, census::columns()))?;
        file.write(format!("# {}\n", remark()))?;
        file.finish()
    }

    /// Removes the checkpoint, once the whole table is in place.
    pub fn remove(self) {
        // A short search has saved nothing.
        let _ = std::fs::remove_file(self.path);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Input;

    #[test]
    fn a_checkpoint_is_saved_when_due_reads_back_and_is_not_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let (output, part) = (folder.path().join("s.tsv"), folder.path().join("s.tsv.part"));
        let mut census = Census::default();
        census.add(&"xs4_33".into(), 7, "a0");
        let mut checkpoint = Checkpoint::beside(&output, Duration::MAX).unwrap();
        checkpoint.save_if_due(&census, String::new).unwrap();
        assert!(!part.exists());

        checkpoint.interval = Duration::ZERO;
        checkpoint.save_if_due(&census, || "so far".to_owned()).unwrap();
        let text = std::fs::read_to_string(&part).unwrap();
        assert_eq!(text, "apgcode\tcount\tsoup\tname\nxs4_33\t7\ta0\tblock\n# so far\n");
        assert!(census.add_table(&mut Input::built_in(text.leak())).unwrap());
        assert_eq!(census.rows().next().unwrap()[1], "14");

        assert!(Checkpoint::beside(&output, Duration::ZERO).is_err());
        checkpoint.remove();
        assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    }
}
