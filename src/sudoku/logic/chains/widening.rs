//! Lets a forcing chain remove every mark that it can, so that it need not be given again for each.

use crate::sudoku::logic::marks::Marks;
use crate::sudoku::logic::step::{Branch, Evidence, Mark, Reason, Step};

/// Adds to a step that removes one mark the others for which the same proof holds.
pub fn widened<const W: usize>(mut step: Step, marks: &Marks<W>) -> Step {
    let (layout, &[removed]) = (marks.layout, &step.removed[..]) else { return step };
    let must_see = match &step.evidence {
        // The mark goes because it sees the last true mark of each branch.
        Evidence::Forcing { branches, .. } => branches.iter().map(Branch::last_truth).collect(),
        // The assumption serves only to make some marks false.
        Evidence::Contradiction(branch) if branch.end.mark != removed => {
            let mut used = Vec::new();
            add_falsehoods(branch, &mut used);
            used.retain(|&mark| layout.sees(mark, removed));
            Some(used)
        }
        _ => None,
    };
    let sees_all = |must_see: &[Mark], mark| must_see.iter().all(|&other| layout.sees(other, mark));
    if let Some(must_see) = must_see.filter(|must_see| sees_all(must_see, removed)) {
        let all = marks.among(marks.empty, layout.size.all_digits()).into_iter();
        step.removed.extend(all.filter(|&mark| mark != removed && sees_all(&must_see, mark)));
    }
    step
}

/// Adds the marks that a branch, or any lemma in it, relies on being false.
fn add_falsehoods(branch: &Branch, marks: &mut Vec<Mark>) {
    marks.extend(branch.links.iter().flat_map(|link| &link[0]).chain([&branch.end.mark]));
    for lemma in &branch.lemmas {
        match &lemma.reason {
            Reason::Pattern(links) => marks.extend(links.iter().flat_map(|link| &link[0])),
            Reason::Conflict(inner) => add_falsehoods(inner, marks),
        }
    }
}
