//! `ca-run rules`.

use anyhow::Result;
use clap::Args;

use crate::automata::Rule;
use crate::cli::automata::Loader;
use crate::cli::table::TableArgs;
use crate::figure::hex;
use crate::text::table::{Kind, columns};

#[derive(Args)]
pub struct RulesArgs {
    /// A rule, as for --rule
    rule: Option<String>,

    #[command(flatten)]
    pub table: TableArgs,
}

impl RulesArgs {
    pub fn run(&self, loader: &mut Loader) -> Result<()> {
        let (columns, rows): (_, Vec<Vec<String>>) = match &self.rule {
            None => {
                let row = |(name, rule): (&str, Rule)| {
                    let states: Vec<_> =
                        rule.states().map(|state| rule.state_name(state)).collect();
                    vec![name.to_owned(), rule.to_string(), states.join(" ")]
                };
                (
                    columns(Kind::Text, ["name", "rule", "states"]),
                    Rule::built_in().map(row).collect(),
                )
            }
            Some(text) => {
                let rule = loader.choose(text)?.rule;
                let row = |(state, &color)| {
                    let (name, category) = (rule.state_label(state), rule.category(state));
                    vec![state.to_string(), name, hex(color), category.unwrap_or("NA").to_owned()]
                };
                let columns = [
                    columns(Kind::Number, ["state"]),
                    columns(Kind::Text, ["name", "color"]),
                    columns(Kind::Word, ["category"]),
                ];
                (columns.concat(), rule.states().zip(&rule.colors).map(row).collect())
            }
        };
        let mut table = self.table.writer(loader.context, columns);
        rows.into_iter().try_for_each(|row| table.row(row))?;
        Ok(table.finish()?)
    }
}
