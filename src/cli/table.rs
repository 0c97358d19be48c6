//! The flags of the commands that print a table.

use clap::Args;
use clap::builder::TypedValueParser;

use super::console::Console;
use super::{Context, values};
use crate::text::table::{Column, Format, Titles, Writer};

pub fn formats() -> impl TypedValueParser<Value = Format> {
    values::named(Format::ALL.map(|format| (format.name(), format)))
}

/// For a table that has no header in TSV.
#[derive(Args)]
pub struct FormatArgs {
    /// Print tsv, csv, markdown, latex or json
    #[arg(long, value_name = "FORMAT", default_value = "tsv", value_parser = formats())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    pub to: Format,
}

impl FormatArgs {
    pub fn writer<'a>(
        &self,
        context: &'a Context,
        titles: Titles,
        columns: Vec<Column>,
    ) -> Writer<'a> {
        Writer::new(&context.output, &Console, self.to, titles, columns)
    }
}

#[derive(Args)]
pub struct TableArgs {
    #[command(flatten)]
    pub format: FormatArgs,

    /// Leave out the header
    #[arg(long, hide_short_help = true)]
    no_header: bool,
}

impl TableArgs {
    /// `usual` says where the titles are, unless they are to be left out.
    pub fn titles(&self, context: &Context, usual: Titles) -> Titles {
        if self.format.to == Format::Json {
            context.note_idle("no-header", "on JSON, which has none");
        }
        if self.no_header { Titles::None } else { usual }
    }

    pub fn writer<'a>(&self, context: &'a Context, columns: Vec<Column>) -> Writer<'a> {
        self.format.writer(context, self.titles(context, Titles::Above), columns)
    }
}
