//! The lines above a pattern that name its rule or its position. Every format reads them alike, and
//! in any spacing: `#R 23/36`, `#r<TAB>B36/S23`, `#R23/36`, `!Rule: HighLife`, `#P-3 4`.

use bstr::ByteSlice;

use super::{Rules, after, coordinate};
use crate::automata::Remedy;
use crate::automata::rule::RuleSpec;
use crate::text::{Fault, Input, Line, excerpt, fault};

pub const LATE_RULE: &str = "this rule is ignored: it must come before the cells";

/// The place that a `#P` or `#R` line names. None if the line is something else.
pub fn position(line: Line) -> Result<Option<(i64, i64)>, Fault> {
    let text = line.text.trim_ascii();
    let place = |keyword| pair(&after_keyword(text, keyword)?.to_str_lossy());
    if let Some(place) = place("P").or_else(|| place("R")) {
        return Ok(Some(place));
    }
    let Some(rest) = after(text, "#P") else { return Ok(None) };
    // `#P30 gun` and `#Puffer` are comments.
    let (numbers, words) =
        rest.split_at(rest.iter().position(u8::is_ascii_alphabetic).unwrap_or(rest.len()));
    match rest {
        [] => Ok(Some((0, 0))),
        _ if !words.is_empty() && pair(&numbers.to_str_lossy()).is_none() => Ok(None),
        _ => Err(line.fault("expected #P X Y, each within 2^60")),
    }
}

/// What follows `#` and `keyword`. There may be a space between the `#` and the keyword.
pub fn after_keyword<'a>(text: &'a [u8], keyword: &str) -> Option<&'a [u8]> {
    after(text.trim_ascii().strip_prefix(b"#")?.trim_ascii_start(), keyword)
}

/// Refuses a line that would move the cells, in a format that has no way to do so.
pub fn refuse_position(line: Line, format: &str) -> Result<(), Fault> {
    match position(line)? {
        None | Some((0, 0)) => Ok(()),
        Some(_) => Err(line.fault(format!("{format} cannot have a position"))),
    }
}

/// Reads `X Y`.
pub fn pair(text: &str) -> Option<(i64, i64)> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(coordinate);
    numbers.next()?.zip(numbers.next()?).filter(|_| numbers.next().is_none())
}

/// What the lines of one frame have said about its rule, from the most to the least explicit.
#[derive(Default)]
pub struct RuleLines {
    /// A rule that a header or a line such as `#R` names.
    named: Option<RuleSpec>,
    /// The line and text of a rule that a comment such as `Rule: HighLife` states. It counts unless
    /// a rule is `named`.
    remarked: Option<(u64, String)>,
    /// The line and text of a rule that a comment only mentions, or of a stated rule that we cannot
    /// read. It is never run, but the user gets a note.
    mentioned: Option<(u64, String)>,
}

/// The text of the rule, if this line is a directive that names one. `#Random` could be a comment,
/// so a name that is joined to its `#R` must look like a rule.
pub fn rule_text(text: &[u8], rules: &Rules) -> Option<String> {
    let text = text.trim_ascii();
    let rest = after_keyword(text, "RULE").or_else(|| after_keyword(text, "R"))?.to_str_lossy();
    let name = rest.trim_start_matches([' ', '\t', ':', '=']);
    let is_one_word = !name.contains(' ');
    let is_rule = match (after(text, "#R").is_some(), name.len() < rest.len()) {
        (true, true) => pair(name).is_none(),
        (true, false) => is_one_word && (name.contains('/') || name.len() > 3 && rules.knows(name)),
        (false, is_apart) => is_apart && name.contains('/') && rules.knows(name),
    };
    (is_rule && !name.is_empty()).then(|| rules.spelling(name).unwrap_or_else(|| name.to_owned()))
}

impl RuleLines {
    /// Looks at a comment or a title, and returns whether it is a directive that names the rule.
    pub fn read(&mut self, line: Line, rules: &Rules) -> Result<bool, Fault> {
        if let Some(text) = rule_text(line.text, rules) {
            return self.name(&text, rules).map(|()| true).map_err(|cause| line.fault(cause));
        }
        let text = line.text.to_str_lossy();
        let comment = text.trim_start_matches(['#', '!', '/', ' ', '\t']);
        // `#C` and `#D` are the marks of a comment too.
        let comment = comment
            .split_at_checked(2)
            .filter(|(mark, _)| mark.ends_with([' ', '\t']))
            .map_or(comment, |(_, rest)| rest.trim_start());
        let (word, rest) =
            comment.split_at(comment.find(|c: char| !c.is_alphabetic()).unwrap_or(comment.len()));
        let name =
            rest.trim_start_matches([' ', '\t', ':', '=']).trim_end_matches([' ', '\t', '.']);
        if ["rule", "rules"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
            && !name.is_empty()
        {
            let is_stated = word.len() == 4 && rest.trim_start().starts_with([':', '=']);
            match rules.spelling(name) {
                Some(name) => self.remark(line.number, &name),
                None if is_stated && !name.contains(' ') => self.remark(line.number, name),
                None if is_stated => self.mentioned = Some((line.number, name.to_owned())),
                None => {}
            }
        }
        let mut words = comment.split(|c: char| !c.is_alphanumeric() && !"/-".contains(c));
        let is_notation =
            |word: &&str| word.starts_with(['B', 'b']) && word.contains('/') && rules.knows(word);
        if self.mentioned.is_none() {
            self.mentioned = words.find(is_notation).map(|word| (line.number, word.to_owned()));
        }
        Ok(false)
    }

    /// Records a rule that counts unless a directive names another.
    pub fn remark(&mut self, line: u64, text: &str) {
        self.remarked = Some((line, text.to_owned()));
    }

    /// Records the rule that a header or a directive names. It is an error to name two different
    /// ones.
    pub fn name(&mut self, text: &str, rules: &Rules) -> Result<(), Fault> {
        let spec = rules.spec(text)?;
        let world = spec.world.or(self.named.as_ref().and_then(|earlier| earlier.world));
        if let Some(earlier) = self.named.as_ref().filter(|earlier| earlier.rule != spec.rule) {
            rules.instead(
                fault!("the file names two rules, {} and {}", earlier.rule, spec.rule)
                    .with(Remedy::ChooseRule),
            )?;
        }
        self.named = Some(RuleSpec { world, ..spec });
        Ok(())
    }

    /// A note for the user, if a comment has stated a rule and no cells follow.
    pub fn unused(&self) -> Option<Fault> {
        self.remarked.as_ref().map(|(line, _)| Fault::at(*line, LATE_RULE))
    }

    /// The rule of the frame, if it has one.
    pub fn finish(self, rules: &Rules, input: &mut Input) -> Result<Option<RuleSpec>, Fault> {
        match (self.named, self.remarked, self.mentioned) {
            (Some(spec), ..) => return Ok(Some(spec)),
            (_, Some((line, text)), _) => {
                return rules.spec(&text).map(Some).map_err(|cause| Fault::at(line, cause));
            }
            (.., Some((line, text))) if !rules.is_chosen() && !rules.is_life(&text) => {
                let note = fault!("only a comment names {}, so Life is run", excerpt(text))
                    .with(Remedy::ChooseRule);
                input.note(Fault::at(line, note));
            }
            _ => {}
        }
        Ok(None)
    }
}

/// Refuses a line that names a rule, where cells have been read already.
pub fn refuse_late_rule(line: Line, rules: &Rules) -> Result<(), Fault> {
    match rule_text(line.text, rules) {
        Some(_) => Err(line.fault("the rule must come before the cells")),
        None => Ok(()),
    }
}
